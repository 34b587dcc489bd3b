// What inspect() would ask of the compiled kernels, taken from a recording instead.
#include "lab/what_if.h"
#include "results/print_words.h"

typedef struct {
    const Table *table;
    size_t row;
} Place;

static bool chooses_kernel(const TableSpec *spec, const Column *column) {
    return spec->compiled_for ? lists_word(spec->compiled_for, column->name)
                              : column->role == ROLE_SETTING;
}

// 0 for the same kernel, and infinite if they differ in more than a whole number.
static double distance(Place a, Place b) {
    double sum = 0;
    for (const Column *column = a.table->spec->columns; column->name; column++) {
        if (!chooses_kernel(a.table->spec, column)) {
            continue;
        }
        const void *first = row_field(a.table, a.row, column);
        const void *second = row_field(b.table, b.row, column);
        if (column->type == TYPE_LABEL) {
            sum += same_string(first, second) ? 0 : INFINITY;
        } else if (column->type == TYPE_REAL) {
            sum += fabs(*(const double *)first - *(const double *)second);
        } else {
            const double gap = fabs((double)*(const int32_t *)first - *(const int32_t *)second);
            sum += column->choices && gap > 0 ? INFINITY : gap;
        }
    }
    return sum;
}

// Two tables run one family of kernels if they have the same columns, and the same ones choose it.
static bool share_kernels(const TableSpec *a, const TableSpec *b) {
    bool is_same = a->compiled_for && b->compiled_for && *a->compiled_for &&
                   same_string(a->compiled_for, b->compiled_for) && a->row_size == b->row_size;
    for (size_t i = 0; is_same && a->columns[i].name; i++) {
        is_same = b->columns[i].name && same_string(a->columns[i].name, b->columns[i].name) &&
                  a->columns[i].offset == b->columns[i].offset;
    }
    return a == b || is_same;
}

// Its table is NULL if no kernel is like this one.
static Place nearest_to(Place wanted, const RunState *recording) {
    Place nearest = {0};
    double least = INFINITY;
    for (size_t i = 0; i < recording->table_count; i++) {
        Place place = {&recording->tables[i], 0};
        const bool is_related = share_kernels(wanted.table->spec, place.table->spec);
        for (; is_related && place.row < place.table->count; place.row++) {
            if (distance(wanted, place) < least) {
                least = distance(wanted, place);
                nearest = place;
            }
        }
    }
    return nearest;
}

// Returns whether the row has only a stand-in's facts.
static bool borrow_for(Place place, const RunState *recording) {
    Place lender = {0};
    bool is_stand_in = false;
    for (const Column *column = place.table->spec->columns; column->name; column++) {
        if (column->role != ROLE_FACT || column->type != TYPE_WHOLE) {
            continue;
        }
        lender = lender.table ? lender : nearest_to(place, recording);
        if (!lender.table) {
            return false;
        }
        is_stand_in = distance(place, lender) > 0;
        const int32_t fact = *(const int32_t *)row_field(lender.table, lender.row, column);
        if (!is_stand_in || fact == 0 || !same_string(column->name, "local_bytes")) {
            *(int32_t *)row_field(place.table, place.row, column) = fact;
        }
    }
    return is_stand_in;
}

bool borrow_facts(const Run *run, const Run *recording) {
    bool has_stand_ins = false;
    for (size_t i = 0; i < run->state->table_count; i++) {
        for (Place place = {&run->state->tables[i], 0}; place.row < place.table->count;
             place.row++) {
            has_stand_ins |= borrow_for(place, recording->state);
        }
    }
    return has_stand_ins;
}
