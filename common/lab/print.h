// What a lab prints. Each experiment takes one screen, and under --step three in turn: its
// question, its prediction and its result.
#ifndef WARPLAB_LAB_PRINT_H
#define WARPLAB_LAB_PRINT_H

#include "lab/options.h"
#include "lab/run_state.h"
#include "results/folder.h"

void print_lab_question(const Lab *lab);

// What comes before the measuring: the card, and under --step the first question and prediction.
// It prints nothing if the output is CSV or JSON.
void print_opening(const Run *run, const LabOptions *options);

// The rest: the experiments and the claims. Of a what-if, the questions and predictions alone.
void print_outcome(const Run *run, const LabResults *results, const LabOptions *options);

// pause.c: the pause between two screens of --step.
enum { PAUSE_LINES = 2 };

// Waits for Enter, and then clears a terminal. At the end of the input it goes straight on.
void wait_for_enter(const char *then);

#endif
