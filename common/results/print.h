// Tables and charts on a terminal.
#ifndef WARPLAB_RESULTS_PRINT_H
#define WARPLAB_RESULTS_PRINT_H

#include "results/csv_table.h"
#include "results/print_words.h"

enum { SCREEN_COLUMNS = 100, SCREEN_ROWS = 30 };

// Every column, and every row unless there are hundreds.
void print_table(const CsvTable *csv);

// What matters in a table. The lists have spaces between their items, and may be NULL.
typedef struct {
    const char *columns;
    const char *highlights; // Values of the chart's x.
    size_t lines;           // How many it may take.
    bool has_gains;         // Each row is a step, and gets its gain over the one before.
} Brief;

// The chart that the table's chart_ lines name, and a few of its rows and columns.
void print_brief(const CsvTable *csv, Brief brief);

// How many rows, from the first on, print_brief draws as curves; and how many curves they make.
size_t rows_on_show(const CsvTable *csv, size_t *curves);

// How many times as fast a row is as the one before, by a column of times or of rates.
double step_gain(const CsvTable *csv, size_t row, const char *column);

// The remaining functions are the parts of those two.

// The headings and then the rows, aligned. Headings take more lines if `width` calls for it.
Strings table_lines(const CsvTable *csv, size_t width);

// Gives some of a table's columns the keys from which their headings come.
void copy_keys(CsvTable *part, const CsvTable *whole);

// Whether the chart has a bar for each named case, and not curves over a number.
bool has_bars(const CsvTable *csv);

// Whether several bars would be too short to tell apart, so that all take a log scale.
bool has_log_bars(const CsvTable *csv);

// The row after the last of the curve that starts at `first`.
size_t curve_end(const CsvTable *csv, size_t first);

// A key, and then a line for each bar or `height` lines of curves, of the first `rows` rows. There
// are no lines without gnuplot, or if there is nothing to draw.
Strings chart_lines(const CsvTable *csv, size_t rows, size_t width, size_t height);

#endif
