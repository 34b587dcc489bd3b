// The order in which a lab's screens are shown, and the lecturer's way through them under --step.
// Where a lecture begins or goes only changes what is shown. A lab is always measured, judged and
// stored whole, and once. These functions print nothing if the output is CSV or JSON.
#ifndef WARPLAB_LAB_LECTURE_H
#define WARPLAB_LAB_LECTURE_H

#include "lab/options.h"
#include "lab/run_state.h"
#include "results/folder.h"

typedef struct {
    const Run *run;
    const LabOptions *options;
    const LabResults *results; // NULL until the lab has been measured.
    Strings claim_screens;
    size_t screen;
} Lecture;

// Each of the lab's experiments on a line, with its number. The caller frees it.
char *list_experiments(const Lab *lab);

// The place among the tables of the experiment that `word` names, as in "4.2". If the lab has no
// such experiment, this ends the program.
size_t find_experiment(const Lab *lab, const LabOptions *options, const char *word);

// Shows what comes before the measuring, and returns when a screen needs the results.
Lecture begin_lecture(const Run *run, const LabOptions *options);

// Goes on from there, and returns with the last screen on show, so that notes can go under it.
void continue_lecture(Lecture *lecture, const LabResults *results);

// Waits at the last screen, from which the lecturer may still go back.
void end_lecture(Lecture *lecture);

#endif
