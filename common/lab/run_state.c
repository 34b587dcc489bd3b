#include "lab/run_state.h"

#include <stdlib.h>

#include "lab/counters.h"

void start_run(Run *run, RunState *state, const Lab *lab) {
    *state = (RunState){.lab = lab};
    *run = (Run){.state = state};
    for (const TableSpec *const *spec = lab->tables; *spec; spec++) {
        state->tables[state->table_count++].spec = *spec;
    }
    state->tables[state->table_count++].spec = &counter_table;
    for (size_t i = 0; lab->knobs[i].name; i++) {
        state->knobs[i] = lab->knobs[i].usual;
    }
}

void end_run(Run *run) {
    for (size_t i = 0; i < run->state->table_count; i++) {
        free(run->state->tables[i].rows);
        free(run->state->tables[i].saved_rows);
        free(run->state->tables[i].finding);
    }
    free(run->state->claims);
}

int32_t knob(const Run *run, const char *name) {
    const Knob *knobs = run->state->lab->knobs;
    for (size_t i = 0; knobs[i].name; i++) {
        if (same_string(knobs[i].name, name)) {
            return run->state->knobs[i];
        }
    }
    fail(STATUS_FAILED, "the lab has no knob '%s'; add it to this_lab.knobs", name);
}

bool knob_accepts(const Knob *knob, int64_t value) {
    for (const int32_t *choice = knob->choices; *choice; choice++) {
        if (*choice == value) {
            return true;
        }
    }
    return !knob->choices[0] && value >= knob->lowest && value <= knob->highest &&
           (value - knob->lowest) % larger(knob->step, 1) == 0;
}

Table *find_table(const Run *run, const TableSpec *spec) {
    for (size_t i = 0; i < run->state->table_count; i++) {
        if (run->state->tables[i].spec == spec) {
            return &run->state->tables[i];
        }
    }
    fail(STATUS_FAILED, "the lab has no table '%s'; add it to this_lab.tables", spec->name);
}

void *row_field(const Table *table, size_t row, const Column *column) {
    return table->rows + row * table->spec->row_size + column->offset;
}

void *add_row(Run *run, const TableSpec *spec) {
    Table *table = find_table(run, spec);
    table->rows = grow_array(table->rows, table->count, spec->row_size);
    for (const Column *column = spec->columns; column->name; column++) {
        void *field = row_field(table, table->count, column);
        if (column->role != ROLE_SETTING && column->type == TYPE_REAL) {
            *(double *)field = NAN;
        } else if (column->role != ROLE_SETTING && column->type == TYPE_WHOLE) {
            *(int32_t *)field = NOT_RECORDED;
        }
    }
    return table->rows + table->count++ * spec->row_size;
}

size_t row_count(const Run *run, const TableSpec *spec) {
    return find_table(run, spec)->count;
}

void *next_row(const Run *run, const TableSpec *spec, const void *row) {
    const Table *table = find_table(run, spec);
    const size_t next = row ? (size_t)((const char *)row - table->rows) / spec->row_size + 1 : 0;
    return next < table->count ? table->rows + next * spec->row_size : NULL;
}

void round_as_stored(const Run *run) {
    for (size_t i = 0; i < run->state->table_count; i++) {
        const Table *table = &run->state->tables[i];
        for (const Column *column = table->spec->columns; column->name; column++) {
            const bool is_stored = column->type == TYPE_REAL && column->role != ROLE_PREDICTED;
            for (size_t row = 0; is_stored && row < table->count; row++) {
                double *field = row_field(table, row, column);
                *field = as_stored(*field);
            }
        }
    }
}
