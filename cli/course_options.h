// The options that the course's commands share.
#ifndef WARPLAB_CLI_COURSE_OPTIONS_H
#define WARPLAB_CLI_COURSE_OPTIONS_H

#include "base/arguments.h"
#include "exercise/catalog.h"
#include "exercise/machine.h"

typedef struct {
    Strings labs; // The words that are not options.
    const char *exercises;
    MachineOptions machine;
    int32_t jobs;
} CourseOptions;

CourseOptions default_course_options(void);

// Rows for a command's table of options.
Option exercises_option(CourseOptions *options);
Option cc_option(CourseOptions *options);
Option time_limit_option(CourseOptions *options);
Option jobs_option(CourseOptions *options);

// The exercises that were named, or all of them. This uses up `options->labs`.
Catalog chosen_exercises(CourseOptions *options);

// The same for a command that takes exactly one lab.
Catalog the_one_exercise(const Arguments *arguments, CourseOptions *options);

// Without a GPU, kernels are judged for a typical card of the capability that --cc names.
Machine open_course_machine(const CourseOptions *options);

#endif
