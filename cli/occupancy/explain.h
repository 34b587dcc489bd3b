// The default output: one answer, with its reasons.
#ifndef WARPLAB_CLI_OCCUPANCY_EXPLAIN_H
#define WARPLAB_CLI_OCCUPANCY_EXPLAIN_H

#include "cli/occupancy/answers.h"

void explain(const Answer *answer);

// Its parts, in the order of printing.
void print_question(const Answer *answer);
void print_working(const Answer *answer);
void print_advice(const Answer *answer);
void print_refusal(const Answer *answer);
void print_notes(const Answer *answer);
void print_reminder(void);

// table.c: many answers, a row each: the kernels of a report, or one kernel on every generation.
void print_answers(const Questions *questions);

#endif
