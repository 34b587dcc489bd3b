// Occupancy as one figure of the kernel changes and the others stay.
#ifndef WARPLAB_CLI_OCCUPANCY_SWEEP_H
#define WARPLAB_CLI_OCCUPANCY_SWEEP_H

#include "base/text.h"
#include "cli/occupancy/answers.h"
#include "results/canvas.h"

typedef struct {
    int64_t value; // Threads, registers, or bytes of shared memory.
    Answer answer;
    bool is_marked; // The user's own point, or without --threads the recommended one.
} SweepPoint;

typedef struct {
    const Answer *own;
    SweepPoint *points; // In rising order. Each holds for every value above the one before it.
    size_t count;
} Curve;

// The caller frees `points`.
Curve sweep_curve(const Answer *own);

// In the requested format.
void print_curve(const Curve *curve);
void add_curve_csv(Text *csv, const Curve *curve);

// "yours" or "recommended".
const char *mark_words(const Curve *curve);

// The "# key: value" lines from which plots/occupancy.gp takes its title and its labels.
void add_plot_words(Text *csv, const Curve *curve);

// These write the file that --plot names, and return an exit status.
int plot_curve(const Curve *curve);
int plot_sm(const Answer *answer);

// sm_picture.c: an SM's resources as its blocks fill them, and the block that no longer fits.
// It has no caption.
Canvas sm_picture(const Answer *answer);

#endif
