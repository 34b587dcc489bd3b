// The "# key: value" lines that say where a run's numbers come from: the card, its ceilings, the
// knobs and how noisy it was.
#ifndef WARPLAB_LAB_PROVENANCE_H
#define WARPLAB_LAB_PROVENANCE_H

#include "lab/run_state.h"

void write_provenance(const Run *run, CsvTable *csv);

// Ends the program if something that the predictions need is missing or absurd.
void read_provenance(Run *run, const CsvTable *csv);

// Only the card and its ceilings. One that was not measured is NaN.
void read_card(Run *run, const CsvTable *csv);
void fill_missing_ceilings(Ceilings *own, const Ceilings *others);

// "Measured on ..." or "RECORDED on ...", with every caveat. The caller frees it.
char *describe_origin(const Run *run);

bool is_noisy(const Run *run);
bool is_throttled(const Run *run); // Its clock was over 5% slower at the end than at the start.
void round_ceilings_as_stored(Run *run);

#endif
