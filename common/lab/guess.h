// What the class is asked to guess. Nothing here looks at a measurement.
#ifndef WARPLAB_LAB_GUESS_H
#define WARPLAB_LAB_GUESS_H

#include "lab/table.h"
#include "results/csv_table.h"

// Adds the lines that say what to sketch or to rank. `csv` is the table of `spec`.
void add_guess(Text *text, const TableSpec *spec, const CsvTable *csv);

// Tells plots/blank.gp where each row's name goes, so that a slide lists the cases as the screen
// does.
void set_guess_places(const TableSpec *spec, CsvTable *csv);

#endif
