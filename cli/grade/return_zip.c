// Both systems go by the numbers in a file's name, and pass over the student's name before them.
//
// Moodle takes NAME_ID_assignsubmission_file_/feedback.txt, and gives the student feedback.txt.
//
// Canvas takes NAME_USERID_FILEID_anything, where FILEID is a file that this user handed in. It
// attaches ours to a comment under the name of that file. So if the student handed in work.zip,
// ours must be a zip file too, or it would not open.
#include "cli/grade/return_zip.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/files.h"
#include "base/process.h"
#include "base/scratch.h"
#include "base/text_file.h"
#include "cli/grade/zip_names.h"

#define FEEDBACK "feedback.txt"
enum { MOST_ZIP_BYTES = 256 << 20, YEAR_2000 = 946684800 };

System system_to_return_to(const Download *download) {
    size_t counts[SYSTEM_COUNT] = {0};
    for (size_t i = 0; i < download->count; i++) {
        counts[download->students[i].system]++;
    }
    return 2 * counts[SYSTEM_CANVAS] >= download->count   ? SYSTEM_CANVAS
           : 2 * counts[SYSTEM_MOODLE] >= download->count ? SYSTEM_MOODLE
                                                          : SYSTEM_NONE;
}

// With a fixed date, the same marks always give the same zip file.
static void stage(const char *folder, const char *name, const Text *contents) {
    must_write_file(folder, name, contents);
    char *path = join_path(folder, name);
    const struct timeval date[] = {{.tv_sec = YEAR_2000}, {.tv_sec = YEAR_2000}};
    if (utimes(path, date) != 0) {
        fail(STATUS_FAILED, "cannot write %s (%s)", path, strerror(errno));
    }
    free(path);
}

// Packs these files of the folder. Returns NULL, or why it failed.
static const char *pack(const char *folder, const char *const *names, const char *level,
                        Text *zip) {
    static const char *const plain[] = {"ZIP=", "ZIPOPT=", "TZ=UTC", "LC_ALL=C.UTF-8", NULL};
    Strings words = {0};
    // -nw and "--" keep a name from being taken for a pattern or an option.
    strings_add_all(&words, (const char *const[]){"zip", "-qX", "-nw", level, ".zip", "--", NULL});
    strings_add_all(&words, names);
    Text said = {0};
    const int status = run_process(&(Process){.argv = (const char *const *)words.items,
                                              .folder = folder,
                                              .environment = plain,
                                              .output = &said,
                                              .collects_errors = true});
    char *path = join_path(folder, ".zip");
    const bool is_packed =
        status == STATUS_DONE && read_file(path, MOST_ZIP_BYTES, zip) && unlink(path) == 0;
    free(path);
    text_free(&said);
    strings_free(&words);
    return is_packed                       ? NULL
           : status == PROCESS_NOT_STARTED ? "the program zip is not installed; install it"
                                           : "zip failed; set TMPDIR to a folder with room";
}

// Underscores part the fields, and Canvas would take a name of digits, as in team_1, for the user.
static char *name_to_return_under(const Student *student) {
    Text name = {0};
    const bool is_digits = student->owner[strspn(student->owner, "0123456789")] == '\0';
    const bool seems_anonymous = same_string(student->owner, "anon") && !student->is_anonymous;
    text_add(&name, is_digits || seems_anonymous || *student->owner == '.' ? "by-" : "");
    char *short_name = format_string("%.60s", student->owner);
    text_add_printable(&name, short_name);
    free(short_name);
    for (char *c = strpbrk(name.bytes, "_\\"); c; c = strpbrk(c, "_\\")) {
        *c = '-';
    }
    text_printf(&name, "_%s", student->number);
    return text_release(&name);
}

// Why the system would drop this student's feedback, or give it to another; or NULL.
static const char *obstacle_for(const Student *student, System system, const Gradebook *gradebook) {
    if (student->system != system) {
        return "their name lacks the system's number";
    }
    if (system == SYSTEM_CANVAS && student->upload.id == 0) {
        return "Canvas takes a file only in reply to a file, and they handed in none";
    }
    return gradebook && has_anothers_number(gradebook, student)
               ? "the worksheet gives their number to someone else, who could get the file"
               : NULL;
}

// Adds the file's path in the folder to `names`. Returns NULL, or why zip failed.
static const char *stage_feedback(const char *folder, const Student *student, const Marks *marks,
                                  Strings *names) {
    Text feedback = feedback_text(student->name, marks);
    char *owner = name_to_return_under(student);
    const char *problem = NULL;
    if (student->system == SYSTEM_MOODLE) {
        char *inner = format_string("%s/%s_assignsubmission_file_", folder, owner);
        stage(inner, FEEDBACK, &feedback);
        strings_add_owned(names, join_path(file_name_of(inner), FEEDBACK));
        free(inner);
    } else {
        const bool is_zipped = student->upload.kind == UPLOAD_ZIP;
        Text zip = {0};
        if (is_zipped) {
            stage(folder, FEEDBACK, &feedback);
            problem = pack(folder, (const char *const[]){FEEDBACK, NULL}, "-0", &zip);
        }
        char *name = format_string("%s_%" PRIu64 "_feedback.%s", owner, student->upload.id,
                                   is_zipped ? "zip" : "txt");
        stage(folder, name, is_zipped ? &zip : &feedback);
        strings_add_owned(names, name);
        text_free(&zip);
    }
    free(owner);
    text_free(&feedback);
    return problem;
}

Text return_zip(const Download *download, const Marks *marks, const Gradebook *gradebook,
                Review *review) {
    const System system = system_to_return_to(download);
    char *folder = new_scratch_folder();
    Strings names = {0};
    const char *problem = NULL;
    for (size_t i = 0; i < download->count && !problem; i++) {
        const Student *student = &download->students[i];
        const char *obstacle = obstacle_for(student, system, gradebook);
        if (obstacle) {
            review_add(review, TOPIC_RETURN,
                       "%s: left out, since %s; send their " FEEDBACK " by hand", student->name,
                       obstacle);
            continue;
        }
        problem = stage_feedback(folder, student, &marks[i], &names);
        if (system == SYSTEM_CANVAS && student->upload.kind == UPLOAD_OTHER) {
            review_add(review, TOPIC_RETURN,
                       "%s: Canvas will name the feedback after their file, which is no text file; "
                       "tell them to open it as text",
                       student->name);
        }
    }
    Text zip = {0};
    if (!problem && names.count > 0) {
        problem = pack(folder, (const char *const *)names.items, "-6", &zip);
        flag_utf8_names(&zip);
    }
    if (problem) {
        text_free(&zip);
        review_add(review, TOPIC_RETURN, RETURN_ZIP " was not written: %s, and grade again",
                   problem);
    }
    strings_free(&names);
    remove_scratch_folder(folder);
    return zip;
}
