// warplab start: makes the learner's own copy of an exercise and its worksheet.
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/files.h"
#include "base/text_file.h"
#include "cli/commands.h"
#include "cli/course_options.h"
#include "cli/points.h"
#include "cli/progress.h"
#include "cli/worksheet/questions.h"

// The name is claimed first, with O_EXCL, so that not even a race can overwrite a learner's file.
static void create_unless_there(const char *lab, const char *name, const char *contents) {
    char *folder = work_path(lab, "");
    char *path = work_path(lab, name);
    const int claim = make_folders(folder) ? open(path, O_WRONLY | O_CREAT | O_EXCL, 0666) : -1;
    if (claim < 0 && errno == EEXIST) {
        printf("kept  %s (it was already there)\n", path);
    } else if (claim >= 0 && close(claim) == 0 && write_file(path, contents, strlen(contents))) {
        printf("made  %s\n", path);
    } else {
        const int error = errno;
        if (claim >= 0) {
            unlink(path);
        }
        free(folder);
        fail(STATUS_FAILED,
             "cannot write %s (%s); make room, or go to a folder that you may write to", path,
             strerror(error));
    }
    free(path);
    free(folder);
}

static void start_lab(const Exercise *exercise, const char *student) {
    char *starter = must_read_text_file(exercise->starter);
    create_unless_there(exercise->lab, "exercise.cu", starter);
    free(starter);
    if (exercise->questions) {
        QuestionSet questions = load_question_set(exercise->questions, exercise->lab, student);
        Text worksheet = blank_worksheet(&questions, exercise->lab, student);
        create_unless_there(exercise->lab, "worksheet.txt", text_string(&worksheet));
        text_free(&worksheet);
        question_set_free(&questions);
    }
}

// The ID must come back from the worksheet exactly as it went in.
static void require_usable_id(const char *student, const char *private_folder) {
    Points points = load_points(NULL, private_folder);
    char *line = format_string("student = %s", student);
    Text printable = {0};
    text_add_printable(&printable, line);
    KeyValues pairs = parse_key_values(text_string(&printable));
    const bool survives = same_string(value_of(&pairs, "student"), student);
    const bool is_missing = points.has_personal_worksheets && !*student;
    key_values_free(&pairs);
    text_free(&printable);
    free(line);
    points_free(&points);
    if (!survives) {
        fail(STATUS_USAGE, "--student takes one line of plain text, with no space at either end");
    }
    if (is_missing) {
        fail(STATUS_USAGE, "in this course each student has other numbers; add --student and the "
                           "ID that your instructor gave you");
    }
}

int command_start(Arguments *arguments) {
    CourseOptions options = default_course_options();
    const char *student = "";
    const Option table[] = {
        {.help = "usage: warplab start LAB... [OPTION...]\n\n"
                 "Copies a lab's exercise and worksheet to work/NN_name/ below the current\n"
                 "folder. A file that is already there is never overwritten.\n"},
        {"--student", "ID", "draw the worksheet's numbers for this student", .text = &student},
        {.words = &options.labs},
        exercises_option(&options),
        {0},
    };
    read_options(arguments, table);
    if (options.labs.count == 0) {
        fail(STATUS_USAGE, "name a lab, as in `warplab start 1`; `warplab list` shows them");
    }
    require_usable_id(student, options.exercises);
    Catalog catalog = chosen_exercises(&options);
    for (size_t i = 0; i < catalog.count; i++) {
        start_lab(&catalog.items[i], student);
    }
    printf("\nThe goal is at the top of exercise.cu. `warplab check %.2s` marks your work, and\n"
           "`warplab hint %.2s` helps if you are stuck.\n",
           catalog.items[0].lab, catalog.items[0].lab);
    catalog_free(&catalog);
    return STATUS_DONE;
}
