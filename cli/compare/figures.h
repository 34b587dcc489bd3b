// Lays a comparison out as figures. Each is a table with all that plots/compare.gp needs to draw
// it: the points as rows, and the titles and ranges as "# key: value" lines.
#ifndef WARPLAB_CLI_COMPARE_FIGURES_H
#define WARPLAB_CLI_COMPARE_FIGURES_H

#include "cli/compare/comparison.h"

#define COMPARE_PREFIX "compare_" // Of every file's name, so that none can pass for a lab's.

typedef struct {
    CsvTable *csvs; // The line "# figure:" has the name of its files, without the ending.
    size_t count;
} Figures;

Figures lay_out_figures(const Comparison *comparison);
void figures_free(Figures *figures);

// page.c: the plots are taken from `folder`, if they are there. The caller frees the page.
char *comparison_as_page(const char *folder, const Comparison *comparison, const Figures *figures);

#endif
