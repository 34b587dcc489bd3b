// Columns and cells in plain words. The caller frees each result.
#ifndef WARPLAB_RESULTS_PRINT_WORDS_H
#define WARPLAB_RESULTS_PRINT_WORDS_H

#include <stdbool.h>

#include "results/csv_table.h"

// "measured_gb_s" is "measured (GB/s)" above a column, and "bandwidth (GB/s)" on an axis. The
// table's lab may have better words, in its headings.txt.
char *column_heading(const CsvTable *csv, const char *column);
char *axis_label(const CsvTable *csv, const char *column);

// The same without the unit.
char *column_words(const CsvTable *csv, const char *column);
char *axis_words(const CsvTable *csv, const char *column);

// Has a column worded as `name` would be, in a table that borrows it for something else.
void set_column_alias(CsvTable *csv, const char *column, const char *name);

// Whether the chart's line is a bound that nothing is expected to reach, such as a roof.
bool charts_a_bound(const CsvTable *csv);

// Four significant digits for a number, and "-" for an empty cell.
char *display_cell(const char *cell);

// Whether a list with spaces between its items has this one.
bool lists_word(const char *list, const char *word);

#endif
