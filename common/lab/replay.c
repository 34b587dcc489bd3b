// Loads a recording in place of plan, inspect and measure.
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/memory.h"
#include "lab/provenance.h"
#include "lab/run_state.h"
#include "results/folder.h"

enum { LARGEST_WHOLE = 1 << 30 };

static bool read_choice(const Column *column, const char *cell, int32_t *field) {
    for (int32_t i = 0; column->choices[i]; i++) {
        if (same_string(column->choices[i], cell)) {
            *field = i;
            return true;
        }
    }
    return false;
}

static bool read_cell(const Column *column, const char *cell, void *field) {
    if (column->type == TYPE_LABEL) {
        const bool fits = strlen(cell) < sizeof(Label);
        memcpy(field, cell, fits ? strlen(cell) + 1 : 0);
        return fits;
    }
    if (column->choices) {
        return read_choice(column, cell, field);
    }
    double number = 0;
    if (!parse_real(cell, &number)) {
        return false;
    }
    if (column->type == TYPE_REAL) {
        *(double *)field = number;
        return true;
    }
    const bool is_whole = number >= 0 && number <= LARGEST_WHOLE && number == floor(number);
    *(int32_t *)field = is_whole ? (int32_t)number : NOT_RECORDED;
    return is_whole;
}

_Noreturn static void refuse_cell(const CsvTable *csv, size_t row, const char *column,
                                  const char *cell) {
    if (!cell) {
        fail(STATUS_USAGE,
             "%s:%zu: the column %s is missing, and it says what this row measured; " RESTORE,
             csv->path, csv->row_lines[row], column);
    }
    fail(STATUS_USAGE, "%s:%zu: '%s' is no value for the column %s; " RESTORE, csv->path,
         csv->row_lines[row], cell, column);
}

// A row means nothing without its settings. Any other cell may be missing: it is "not recorded".
static void load_rows(Run *run, const Table *table, const CsvTable *csv) {
    for (size_t row = 0; row < csv_row_count(csv); row++) {
        add_row(run, table->spec);
        for (const Column *column = table->spec->columns; column->name; column++) {
            const char *found = csv_cell(csv, row, column->name);
            const char *cell = found ? found : "";
            if (column->role == ROLE_PREDICTED || (!found && column->is_later) ||
                (!*cell && column->role != ROLE_SETTING)) {
                continue;
            }
            if (!read_cell(column, cell, row_field(table, row, column))) {
                refuse_cell(csv, row, column->name, found);
            }
        }
    }
}

static void load_saved_predictions(Table *table, const CsvTable *csv) {
    const size_t row_size = table->spec->row_size;
    table->saved_rows = allocate(table->count, row_size);
    for (size_t row = 0; row < table->count; row++) {
        char *saved =
            memcpy(table->saved_rows + row * row_size, table->rows + row * row_size, row_size);
        for (const Column *column = table->spec->columns; column->name; column++) {
            const char *cell = csv_cell(csv, row, column->name);
            if (column->role == ROLE_PREDICTED && cell) {
                (void)read_cell(column, cell, saved + column->offset); // Or it stays a gap.
            }
        }
    }
}

static bool read_if_present(const char *folder, const Run *run, const Table *table, CsvTable *csv) {
    char *path = table_path(folder, run->state->lab->name, table->spec->name);
    const bool is_present = is_file(path);
    Text error = {0};
    const bool is_good = !is_present || csv_read(path, csv, &error);
    free(path);
    if (!is_good) {
        fail(STATUS_USAGE, "%s", text_string(&error));
    }
    return is_present;
}

bool load_recording(Run *run, const char *folder) {
    RunState *state = run->state;
    CsvTable csvs[MOST_TABLES + 1] = {0};
    const CsvTable *first = NULL;
    const int lock = lock_folder(folder, false);
    for (size_t i = 0; i < state->table_count; i++) {
        if (!read_if_present(folder, run, &state->tables[i], &csvs[i])) {
            continue;
        }
        if (!first) {
            first = &csvs[i];
            read_provenance(run, first);
        }
        Text error = {0};
        if (!same_run(first, &csvs[i], &error)) {
            fail(STATUS_USAGE, "%s", text_string(&error));
        }
        state->is_edited |= csvs[i].is_edited;
        load_rows(run, &state->tables[i], &csvs[i]);
        load_saved_predictions(&state->tables[i], &csvs[i]);
    }
    unlock_folder(lock);
    state->is_recorded = true;
    for (size_t i = 0; i < state->table_count; i++) {
        csv_free(&csvs[i]);
    }
    return first != NULL;
}
