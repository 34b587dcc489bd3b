// What stands on each of a lab's screens. lecture.h puts them in order.
#ifndef WARPLAB_LAB_PRINT_H
#define WARPLAB_LAB_PRINT_H

#include "lab/options.h"
#include "lab/run_state.h"
#include "results/folder.h"

int lab_number(const Lab *lab);

void print_lab_question(const Lab *lab);
void print_card(const Run *run, bool is_full);

// An experiment's three screens. The first has the kernel's lines, and what to sketch or to rank.
void print_question(const Run *run, const Table *table);
void print_prediction(const Run *run, const Table *table, bool is_full);
void print_result(const Run *run, const Table *table, const LabResults *results, bool is_full);

// The claims, as one text for each screen that they fill under --step, and otherwise as one.
Strings claim_screens(const Run *run, const CsvTable *claims, const LabOptions *options);

#endif
