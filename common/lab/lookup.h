// Looks values up in a table, by the names of its columns. Any value that depends on a cell or a
// row that was not recorded is NaN. No claim passes on a NaN, and no finding is printed with one.
//
//     const Rows strides = rows_of(run, &stride_table);
//     const double dense = last_of(where(strides, "stride_floats", 1), "measured_gb_s");
#ifndef WARPLAB_LAB_LOOKUP_H
#define WARPLAB_LAB_LOOKUP_H

#include "lab/lab.h"

enum { MOST_CONDITIONS = 4 };

// Some of a table's rows.
typedef struct {
    const struct Table *table;
    struct {
        const Column *column;
        double lowest, highest;
    } conditions[MOST_CONDITIONS];
    size_t condition_count;
} Rows;

Rows rows_of(const Run *run, const TableSpec *spec);
Rows where(Rows rows, const char *column, double value);
Rows between(Rows rows, const char *column, double lowest, double highest);

double first_of(Rows rows, const char *column);
double last_of(Rows rows, const char *column);
double least_of(Rows rows, const char *column);
double most_of(Rows rows, const char *column);

// Whether any of the rows has a value there, for a measurement that is optional as a whole.
bool has_any(Rows rows, const char *column);

// False for a table that the first release lacked, when its results are replayed. Claims about such
// a table are then left out.
bool was_run(const Run *run, const TableSpec *later_table);

// A replayed row with the predictions that its file had, for what the lab no longer models.
const void *saved_row(const Run *run, const TableSpec *spec, const void *row);

// Adds the rows' points to an agreement.
void compare_rows(Agreement *agreement, Rows rows, const char *predicted, const char *measured);

// A whole-number field for use in arithmetic: NaN if it was not recorded.
double recorded(int32_t whole);

// Use these in place of fmin and fmax, which drop a NaN.
double lesser(double a, double b);
double greater(double a, double b);

#endif
