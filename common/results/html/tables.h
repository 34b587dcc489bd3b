// Tables as parts of a page.
#ifndef WARPLAB_RESULTS_HTML_TABLES_H
#define WARPLAB_RESULTS_HTML_TABLES_H

#include "results/csv_table.h"

// "shown" or "not shown", told apart by more than colour.
void html_add_verdict(Text *page, const CsvTable *claims, size_t row);

// A lab's claims and their verdicts, behind a fold that says how many were shown.
void html_add_claims(Text *page, const CsvTable *claims);

// A table's rows behind a fold, with a link to STEM.csv, which has them all.
void html_add_data(Text *page, const CsvTable *csv, const char *stem, bool is_open);

#endif
