// A lab's knobs on the command line.
#ifndef WARPLAB_LAB_KNOBS_H
#define WARPLAB_LAB_KNOBS_H

#include "base/arguments.h"
#include "lab/run_state.h"

enum { KNOB_WORDS_BYTES = 256 };

// What a knob's row in a table of options points to.
typedef struct {
    const Knob *knob;
    int32_t *value;
    bool is_given;
    char name[KNOB_WORDS_BYTES], values[KNOB_WORDS_BYTES], help[2 * KNOB_WORDS_BYTES];
} KnobOption;

// Writes a row for each of the run's knobs from `table` on, and returns the place after them.
Option *add_knob_options(Option *table, RunState *state, KnobOption knobs[MOST_KNOBS]);

// Appends --NAME=VALUE for each knob.
void add_knob_arguments(const RunState *state, Strings *arguments);

#endif
