// warplab list: the labs, and how far the learner has come with each.
#include <stdio.h>
#include <stdlib.h>

#include "base/files.h"
#include "base/key_values.h"
#include "base/terminal.h"
#include "base/text_file.h"
#include "cli/commands.h"
#include "cli/course_options.h"
#include "cli/progress.h"
#include "cli/worksheet/marking.h"

// A result counts only while the file is the one that was checked.
static const char *exercise_state(const Exercise *exercise, bool *has_passed) {
    if (!exercise->starter) {
        return "has none";
    }
    char *path = work_path(exercise->lab, "exercise.cu");
    const bool is_started = is_file(path);
    Text source = {0};
    read_text_file(path, &source);
    const Progress progress = load_progress(exercise->lab);
    const bool is_current = progress.fingerprint == fingerprint(0, text_string(&source));
    text_free(&source);
    free(path);

    *has_passed = is_started && is_current && progress.outcome == PASSED;
    return !is_started                  ? "not started"
           : progress.fingerprint == 0  ? "started"
           : !is_current                ? "edited since its check"
           : progress.outcome == PASSED ? "passed"
           : progress.outcome == FAILED ? "failed"
                                        : "not fully checked";
}

static void print_worksheet_state(const Exercise *exercise) {
    char *path = work_path(exercise->lab, "worksheet.txt");
    if (exercise->questions && is_file(path)) {
        WorksheetMarks marks = mark_worksheet(exercise, path, NULL, false);
        printf("%zu of %zu right%s\n", marks.right, marks.asked,
               marks.withheld > 0 ? ", and the rest is your instructor's to mark" : "");
        text_free(&marks.feedback);
    } else {
        puts(exercise->questions ? "not started" : "has none");
    }
    free(path);
}

int command_list(Arguments *arguments) {
    CourseOptions options = default_course_options();
    const Option table[] = {
        {.help = "usage: warplab list [LAB...] [OPTION...]\n\n"
                 "Shows the labs, what `warplab check` last said of each exercise in work/, and\n"
                 "how much of each worksheet is right.\n"},
        {.words = &options.labs},
        exercises_option(&options),
        {0},
    };
    read_options(arguments, table);
    Catalog catalog = open_catalog(options.exercises);
    keep_labs(&catalog, &options.labs);
    printf("%s%-24s %-24s worksheet%s\n", style(STYLE_BOLD), "lab", "exercise", style(STYLE_PLAIN));
    for (size_t i = 0; i < catalog.count; i++) {
        bool has_passed = false;
        const char *state = exercise_state(&catalog.items[i], &has_passed);
        printf("%-24s %s%-24s%s ", catalog.items[i].lab,
               style(has_passed ? STYLE_GOOD : STYLE_PLAIN), state, style(STYLE_PLAIN));
        print_worksheet_state(&catalog.items[i]);
    }
    strings_free(&options.labs);
    catalog_free(&catalog);
    return STATUS_DONE;
}
