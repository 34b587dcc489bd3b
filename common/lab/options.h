// The options that every lab takes, and that `warplab run` passes on.
#ifndef WARPLAB_LAB_OPTIONS_H
#define WARPLAB_LAB_OPTIONS_H

#include "base/arguments.h"
#include "gpu/device.h"

typedef struct {
    const char *out;
    const char *replay; // A recording's name or a folder; NULL to measure.
    const char *plot_format;
    const char *experiment; // Where the screens begin, as in "4.2"; NULL for the lab's opening.
    Format format;
    int32_t device;
    bool is_quick;
    bool is_full;
    bool steps;
    bool shows_plots;
    bool reads_counters;
    bool is_one_of_several; // `warplab run` will link up the pages after the last.
} LabOptions;

LabOptions usual_lab_options(void);

// Writes their rows from `table` on, and returns the place after them.
enum { LAB_OPTION_COUNT = 10 };
Option *add_lab_options(Option *table, LabOptions *options);

// Decides between measuring and replaying. With no GPU it says so and sets `replay`; with a GPU
// that cannot be used it ends the program, since a replay would hide a fault that has a cure.
Device choose_source(LabOptions *options);

// Says so, if there will be no plots.
void warn_without_gnuplot(void);

#endif
