#include "lab/as_results.h"

#include "base/memory.h"
#include "lab/counters.h"
#include "lab/guess.h"
#include "lab/provenance.h"
#include "results/print_words.h"

static void add_cell(CsvTable *csv, const Column *column, const void *field) {
    if (column->type == TYPE_LABEL) {
        strings_add(&csv->cells, field);
    } else if (column->type == TYPE_REAL) {
        csv_add_number(csv, *(const double *)field);
    } else if (column->choices) {
        strings_add(&csv->cells, column->choices[*(const int32_t *)field]);
    } else {
        const int32_t whole = *(const int32_t *)field;
        csv_add_number(csv, whole == NOT_RECORDED ? NAN : (double)whole);
    }
}

static void describe_chart(const Chart *chart, CsvTable *csv) {
    if (chart->x) {
        csv_set(csv, "chart_x", chart->x);
        csv_set(csv, "chart_predicted", chart->predicted);
        csv_set(csv, "chart_measured", chart->measured);
        csv_set(csv, "chart_series", chart->series ? chart->series : "");
    }
}

static CsvTable start_csv(const Run *run, const char *table) {
    CsvTable csv = {0};
    csv_set(&csv, "lab", run->state->lab->name);
    csv_set(&csv, "table", table);
    write_provenance(run, &csv);
    if (run->state->is_what_if) {
        const char *caveats = csv_get(&csv, "caveats");
        csv_set(&csv, "source", "predicted");
        csv_set_owned(&csv, "caption",
                      format_string("PREDICTED for %s, not measured%s%s", run->device.name,
                                    *caveats ? "; its recording has " : "", caveats));
    }
    return csv;
}

CsvTable table_as_csv(const Run *run, const Table *table, bool with_measured) {
    const TableSpec *spec = table->spec;
    CsvTable csv = start_csv(run, spec->name);
    csv_set(&csv, "heading", spec->heading);
    csv_set(&csv, "question", spec->question ? spec->question : "");
    csv_set(&csv, "finding", table->finding ? table->finding : spec->heading);
    describe_chart(&spec->chart, &csv);
    for (size_t i = 0; i < COUNT_OF(spec->borrowed) && spec->borrowed[i].column; i++) {
        set_column_alias(&csv, spec->borrowed[i].column, spec->borrowed[i].meaning);
    }
    for (const Column *column = spec->columns; column->name; column++) {
        if (with_measured || column->role != ROLE_MEASURED) {
            strings_add(&csv.header, column->name);
        }
    }
    for (size_t row = 0; row < table->count; row++) {
        for (const Column *column = spec->columns; column->name; column++) {
            if (with_measured || column->role != ROLE_MEASURED) {
                add_cell(&csv, column, row_field(table, row, column));
            }
        }
    }
    set_guess_places(spec, &csv);
    return csv;
}

static CsvTable claims_as_csv(const Run *run, const char *tables) {
    static const char *const header[] = {"id",   "claim",     "measured", "unit",
                                         "test", "threshold", "verdict",  "not_expected"};
    const RunState *state = run->state;
    CsvTable csv = start_csv(run, "claims");
    csv_set(&csv, "title", state->lab->title);
    csv_set(&csv, "question", state->lab->question);
    csv_set(&csv, "kernels", state->lab->kernels);
    csv_set(&csv, "tables", tables);
    for (size_t i = 0; i < COUNT_OF(header); i++) {
        strings_add(&csv.header, header[i]);
    }
    for (size_t i = 0; i < state->claim_count; i++) {
        const Claim *claim = &state->claims[i];
        strings_add(&csv.cells, claim->id);
        strings_add(&csv.cells, claim->claim);
        csv_add_number(&csv, claim->measured);
        strings_add(&csv.cells, claim->unit);
        strings_add(&csv.cells, claim->is_upper_bound ? "at most" : "at least");
        csv_add_number(&csv, claim->threshold);
        strings_add(&csv.cells, is_shown(claim) ? "shown" : "not shown");
        strings_add(&csv.cells, claim->not_expected ? claim->not_expected : "");
    }
    return csv;
}

LabResults run_as_results(const Run *run) {
    const RunState *state = run->state;
    LabResults results = {.tables = allocate(state->table_count, sizeof(CsvTable))};
    Text names = {0};
    for (size_t i = 0; i < state->table_count; i++) {
        const Table *table = &state->tables[i];
        if (table->spec != &counter_table || has_counts(run)) {
            results.tables[results.table_count++] = table_as_csv(run, table, !state->is_what_if);
            text_printf(&names, "%s%s", names.length ? " " : "", table->spec->name);
        }
    }
    results.claims = claims_as_csv(run, text_string(&names));
    text_free(&names);
    return results;
}
