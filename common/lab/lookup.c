#include "lab/lookup.h"

#include "base/text.h"
#include "lab/run_state.h"

double recorded(int32_t whole) {
    return whole == NOT_RECORDED ? NAN : (double)whole;
}

double lesser(double a, double b) {
    return a < b || isnan(a) ? a : b;
}

double greater(double a, double b) {
    return a > b || isnan(a) ? a : b;
}

static const Column *column_named(const Table *table, const char *name) {
    for (const Column *column = table->spec->columns; column->name; column++) {
        if (column->type != TYPE_LABEL && same_string(column->name, name)) {
            return column;
        }
    }
    fail(STATUS_FAILED, "the table '%s' has no column of numbers '%s'", table->spec->name, name);
}

static double cell(const Table *table, size_t row, const Column *column) {
    const void *field = row_field(table, row, column);
    return column->type == TYPE_REAL ? *(const double *)field : recorded(*(const int32_t *)field);
}

Rows rows_of(const Run *run, const TableSpec *spec) {
    return (Rows){.table = find_table(run, spec)};
}

Rows between(Rows rows, const char *column, double lowest, double highest) {
    if (rows.condition_count == MOST_CONDITIONS) {
        fail(STATUS_FAILED, "a look-up takes at most %d conditions", MOST_CONDITIONS);
    }
    rows.conditions[rows.condition_count].column = column_named(rows.table, column);
    rows.conditions[rows.condition_count].lowest = lowest;
    rows.conditions[rows.condition_count++].highest = highest;
    return rows;
}

Rows where(Rows rows, const char *column, double value) {
    return between(rows, column, value, value);
}

// Advances `row` to the next one that meets the conditions, and gives its value in a column. If a
// condition's own cell was not recorded, the row might meet it, so it is given with the value NaN.
static bool next_value(const Rows *rows, const char *column, size_t *row, double *value) {
    const Column *wanted = column_named(rows->table, column);
    while (*row < rows->table->count) {
        bool is_chosen = true;
        *value = cell(rows->table, *row, wanted);
        for (size_t i = 0; i < rows->condition_count; i++) {
            const double tested = cell(rows->table, *row, rows->conditions[i].column);
            is_chosen &=
                !(tested < rows->conditions[i].lowest) && !(tested > rows->conditions[i].highest);
            *value = isnan(tested) || isnan(rows->conditions[i].lowest) ? NAN : *value;
        }
        ++*row;
        if (is_chosen) {
            return true;
        }
    }
    return false;
}

static double fold(const Rows *rows, const char *column, double (*keep)(double kept, double next)) {
    size_t row = 0;
    double kept = NAN;
    if (!next_value(rows, column, &row, &kept)) {
        return NAN;
    }
    for (double value = NAN; next_value(rows, column, &row, &value);) {
        kept = keep(kept, value);
    }
    return kept;
}

static double earlier(double kept, double next) {
    (void)next;
    return kept;
}

static double later(double kept, double next) {
    (void)kept;
    return next;
}

double first_of(Rows rows, const char *column) {
    return fold(&rows, column, earlier);
}

double last_of(Rows rows, const char *column) {
    return fold(&rows, column, later);
}

double least_of(Rows rows, const char *column) {
    return fold(&rows, column, lesser);
}

double most_of(Rows rows, const char *column) {
    return fold(&rows, column, greater);
}

bool has_any(Rows rows, const char *column) {
    return !isnan(fold(&rows, column, fmax));
}

void compare_rows(Agreement *agreement, Rows rows, const char *predicted, const char *measured) {
    const Column *column = column_named(rows.table, measured);
    size_t row = 0;
    for (double value = NAN; next_value(&rows, predicted, &row, &value);) {
        compare_point(agreement, value, cell(rows.table, row - 1, column));
    }
    agreement->lacks_data |= rows.table->count == 0;
}

bool was_run(const Run *run, const TableSpec *later_table) {
    return row_count(run, later_table) > 0 || !run->state->has_assumed_ceilings;
}

const void *saved_row(const Run *run, const TableSpec *spec, const void *row) {
    const Table *table = find_table(run, spec);
    return table->saved_rows ? table->saved_rows + ((const char *)row - table->rows) : row;
}
