#include "cli/grade/layouts.h"

#include <regex.h>
#include <stdlib.h>

#define CANVAS_FILE "_([1-9][0-9]*_|text\\.html$|link\\.html$)"
#define CANVAS_USER "_(LATE_|late_)?([1-9][0-9]*)" CANVAS_FILE

// Of the places where a pattern fits, POSIX takes the first: what follows is the student's to name.
static bool find(const char *name, const char *pattern, regmatch_t groups[4]) {
    regex_t compiled;
    if (regcomp(&compiled, pattern, REG_EXTENDED) != 0) {
        fail(STATUS_FAILED, "out of memory; close other programs");
    }
    const bool is_found = regexec(&compiled, name, 4, groups, 0) == 0;
    regfree(&compiled);
    return is_found;
}

// The groups are LATE, the ID and the file, and were found `skipped` bytes into the name.
static Label canvas_label(const char *name, int skipped, const regmatch_t groups[4]) {
    const uint64_t file_id = strtoull(name + skipped + groups[3].rm_so, NULL, 10);
    return (Label){.system = SYSTEM_CANVAS,
                   .owner_end = skipped + groups[0].rm_so,
                   .id_start = skipped + groups[2].rm_so,
                   .id_end = skipped + groups[2].rm_eo,
                   .file_start = skipped + (file_id ? groups[3].rm_eo : groups[3].rm_so),
                   .file_id = file_id,
                   .is_late = groups[1].rm_so >= 0};
}

Label read_label(const char *name) {
    regmatch_t groups[4];
    // LATE_anon_Ab3Xy_FILEID_work.zip
    if (!ends_with(name, "/") && find(name, "^(LATE_)?anon_([A-Za-z0-9]{5})" CANVAS_FILE, groups)) {
        Label label = canvas_label(name, 0, groups);
        label.owner_start = label.is_late ? groups[1].rm_eo : 0;
        label.owner_end = label.id_start - 1;
        label.is_anonymous = true;
        return label;
    }
    // FULL NAME_ID_assignsubmission_file/ or FULL NAME_ID_assignsubmission_file_work.zip
    if (find(name, "_([0-9]+)_assignsubmission_[a-z]+_?/?", groups) && groups[0].rm_so > 0) {
        return (Label){.system = SYSTEM_MOODLE,
                       .owner_end = groups[0].rm_so,
                       .id_start = groups[1].rm_so,
                       .id_end = groups[1].rm_eo,
                       .file_start = groups[0].rm_eo};
    }
    // TITLE_USER_attempt_2026-01-31-12-00-00_work.zip
    if (find(name, "_attempt_[0-9]{4}(-[0-9]{2}){5}", groups) && groups[0].rm_so > 0) {
        return (Label){.system = SYSTEM_BLACKBOARD,
                       .owner_end = groups[0].rm_so,
                       .file_start = groups[0].rm_so + 1};
    }
    // NAME_LATE_USERID_FILEID_work.zip
    if (!ends_with(name, "/") && find(name, CANVAS_USER, groups) && groups[0].rm_so > 0) {
        return canvas_label(name, 0, groups);
    }
    return (Label){0};
}

Label read_group_label(const char *name, Label first) {
    regmatch_t groups[4];
    const bool may_be_groups = first.system == SYSTEM_CANVAS && !first.is_late &&
                               !first.is_anonymous &&
                               find(name + first.id_end, "^" CANVAS_USER, groups);
    return may_be_groups ? canvas_label(name, first.id_end, groups) : (Label){0};
}
