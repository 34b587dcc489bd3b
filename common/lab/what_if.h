// A knob with no GPU: the lab is planned and predicted afresh for a recording's card. Nothing is
// measured or judged, and no table is stored, so no later command can take it for a run.
#ifndef WARPLAB_LAB_WHAT_IF_H
#define WARPLAB_LAB_WHAT_IF_H

#include "lab/options.h"
#include "lab/run_state.h"

// `recording` has been loaded and predicted. Figures, if they are wanted, go to `folder`. Returns
// the program's status.
int answer_what_if(const Run *recording, const int32_t knobs[MOST_KNOBS], const LabOptions *options,
                   const char *folder);

// borrowed_facts.c: gives each of the run's rows the facts of the recorded row that ran the same
// kernel. Where there is none, the nearest kernel stands in, and this returns true. A stand-in's
// local memory is not taken over, unless it has none.
bool borrow_facts(const Run *run, const Run *recording);

#endif
