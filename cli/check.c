// warplab check: tells a learner whether their kernel and their predictions are right, and why.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/key_values.h"
#include "base/terminal.h"
#include "base/text_file.h"
#include "cli/commands.h"
#include "cli/course_options.h"
#include "cli/progress.h"
#include "cli/worksheet/marking.h"
#include "exercise/kernel_check.h"

static char *worksheet_beside(const char *file) {
    return format_string("%.*sworksheet.txt", (int)(file_name_of(file) - file), file);
}

// False if an answer is wrong. A blank one is no fault, since the worksheet may be left for later.
static bool check_worksheet(const Exercise *exercise, const char *path) {
    WorksheetMarks marks = mark_worksheet(exercise, path, NULL, true);
    printf("%sMarking %s%s\n%s", style(STYLE_BOLD), path, style(STYLE_PLAIN),
           text_string(&marks.feedback));
    text_free(&marks.feedback);
    return !marks.has_fault;
}

// An earlier verdict on the same file stands unless this one can tell as much, or has found a
// fault.
static void remember(const char *lab, const char *source, const Verdict *verdict) {
    const Progress before = load_progress(lab);
    const Progress now = {.hints_shown = before.hints_shown,
                          .outcome = whole_outcome(verdict),
                          .is_timed = verdict->used_gpu,
                          .fingerprint = fingerprint(0, source)};
    const bool tells_as_much = now.outcome != NOT_CHECKED && (now.is_timed || !before.is_timed);
    if (before.fingerprint != now.fingerprint || before.outcome == NOT_CHECKED || tells_as_much ||
        ran_wrongly(verdict)) {
        save_progress(lab, &now);
    }
}

static Verdict report_on_kernel(const Catalog *catalog, const CourseOptions *options,
                                const char *path, const char *source) {
    Machine machine = open_course_machine(options);
    char *card = describe_card(&machine);
    printf("%sChecking %s%s for %s\n", style(STYLE_BOLD), path, style(STYLE_PLAIN), card);
    if (machine.level == LEVEL_CPU) {
        printf("It runs on the CPU: %s.\n", machine.shortfall);
    }
    fflush(stdout);
    KernelCheck *check = prepare_checks(&machine, catalog, 1);
    Verdict verdict = check_kernel(check, source);
    Text report = {0};
    text_add_verdict(&report, &verdict, true);
    fputs(text_string(&report), stdout);
    text_free(&report);
    close_checks(check, 1);
    free(card);
    close_machine(&machine);
    return verdict;
}

static bool check_both(const Catalog *catalog, const CourseOptions *options, const char *file,
                       bool is_work) {
    const Exercise *exercise = &catalog->items[0];
    char *source = must_read_text_file(file);
    char *worksheet = worksheet_beside(file);
    bool is_sound = true;
    if (exercise->questions && is_file(worksheet)) {
        is_sound = check_worksheet(exercise, worksheet);
        putchar('\n');
    }
    Verdict verdict = report_on_kernel(catalog, options, file, source);
    if (is_work) {
        remember(exercise->lab, source, &verdict);
    }
    is_sound &= whole_outcome(&verdict) != FAILED;
    verdict_free(&verdict);
    free(worksheet);
    free(source);
    return is_sound;
}

static bool check_worksheet_alone(const Exercise *exercise, const char *file) {
    char *path = worksheet_beside(file);
    if (!exercise->questions) {
        fail(STATUS_USAGE, "%s has no worksheet; leave out --worksheet", exercise->lab);
    }
    if (!is_file(path)) {
        fail(STATUS_USAGE, "there is no %s; `warplab start %.2s` makes one", path, exercise->lab);
    }
    const bool is_sound = check_worksheet(exercise, path);
    free(path);
    return is_sound;
}

int command_check(Arguments *arguments) {
    CourseOptions options = default_course_options();
    const char *file = NULL;
    bool is_worksheet_only = false;
    const Option table[] = {
        {.help = "usage: warplab check LAB [OPTION...]\n\n"
                 "Marks work/NN_name/worksheet.txt, then compiles and checks exercise.cu beside\n"
                 "it. Without a GPU the kernel runs on the CPU, and its speed is\n"
                 "predicted. The exit status is 1 if a fault was found.\n"},
        {"--file", "FILE", "check this file, and the worksheet.txt beside it if there is one",
         .text = &file},
        {"--worksheet", .help = "mark the worksheet only", .flag = &is_worksheet_only},
        {.words = &options.labs},
        exercises_option(&options),
        cc_option(&options),
        device_option(&options.machine.device_index),
        time_limit_option(&options),
        {0},
    };
    read_options(arguments, table);
    Catalog catalog = the_one_exercise(arguments, &options);
    const Exercise *exercise = &catalog.items[0];
    char *work = work_path(exercise->lab, "exercise.cu");
    bool is_sound = false;
    if (is_worksheet_only) {
        is_sound = check_worksheet_alone(exercise, file ? file : work);
    } else if (file || access(work, F_OK) == 0) {
        is_sound = check_both(&catalog, &options, file ? file : work, !file);
    } else {
        printf("There is no %s below this folder, so this checks the starter.\n"
               "`warplab start %.2s` makes your own copy.\n\n",
               work, exercise->lab);
        is_sound = check_both(&catalog, &options, exercise->starter, false);
    }
    free(work);
    catalog_free(&catalog);
    return is_sound ? STATUS_DONE : STATUS_FAILED;
}
