#include "lab/print.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/escape.h"
#include "base/terminal.h"
#include "lab/as_results.h"
#include "lab/counters.h"
#include "results/html/wording.h"
#include "results/print.h"

enum { LINES_OF_CLAIMS = 18 }; // Their screen also has a title, and the notes that end a lab.

static size_t count_lines(const Text *text) {
    size_t lines = 0;
    for (size_t i = 0; i < text->length; i++) {
        lines += text->bytes[i] == '\n';
    }
    return lines;
}

// Wraps `words` and frees them.
static void add_paragraph(Text *text, Style look, char *words) {
    Text printable = {0};
    text_add_printable(&printable, words);
    text_add(text, style(look));
    text_add_wrapped(text, "", "", text_string(&printable));
    text_add(text, style(STYLE_PLAIN));
    text_free(&printable);
    free(words);
}

static void print_and_free(Text *text) {
    fputs(text_string(text), stdout);
    text_free(text);
}

void print_lab_question(const Lab *lab) {
    printf("\n%s==== Lab %.2s: %s ====%s\n\n", style(STYLE_BOLD), lab->name, lab->title,
           style(STYLE_PLAIN));
    print_wrapped("", "", lab->question);
}

static void add_ceiling(Text *text, const char *name, double value, int decimals,
                        const char *unit) {
    if (isnan(value)) {
        text_printf(text, "%s not recorded", name);
    } else {
        text_printf(text, "%s %.*f %s", name, decimals, value, unit);
    }
}

static void print_card(const Run *run, bool is_full) {
    const Device *device = &run->device;
    const Ceilings *card = &run->ceilings;
    Text text = {0};
    text_printf(&text, "%s: compute capability %d.%d, %d SMs.", device->name, device->sizes.major,
                device->sizes.minor, device->sm_count);
    putchar('\n');
    print_wrapped("", "", text_string(&text));
    text_free(&text);
    add_ceiling(&text, "Ceilings: read", card->read_gb_s, 0, "GB/s");
    add_ceiling(&text, ", copy", card->copy_gb_s, 0, "GB/s");
    add_ceiling(&text, ", FMA", card->fma_gflop_s / 1000, 1, "TFLOP/s");
    if (is_full) {
        add_ceiling(&text, ".\nLatency: FMA", card->fma_latency_clocks, 1, "clocks");
        add_ceiling(&text, ", DRAM", card->dram_latency_ns, 0, "ns");
        add_ceiling(&text, ".\nDRAM fetch:", card->fetch_bytes, 0, "bytes");
        add_ceiling(&text, ". Dispatch floor:", card->dispatch_ns, 2, "ns per block");
    }
    text_add(&text, ".\n");
    if (run->arch.is_estimated) {
        add_paragraph(&text, STYLE_PLAIN,
                      format_string("This card is not in the model's table. Its sizes come from "
                                    "the device, and its rounding rules from %s.",
                                    run->arch.family));
    }
    print_and_free(&text);
}

// The experiment's number and its question, and under them `origin`, which this frees.
static Text experiment_title(const Run *run, const Table *table, char *origin) {
    const TableSpec *spec = table->spec;
    Text title = {0};
    text_add(&title, "\n");
    add_paragraph(&title, STYLE_BOLD,
                  format_string("%ld.%td %s", strtol(run->state->lab->name, NULL, 10),
                                table - run->state->tables + 1,
                                spec->question ? spec->question : spec->heading));
    if (origin) {
        add_paragraph(&title, STYLE_DIM, format_string("[%s]", origin));
    }
    text_add(&title, "\n");
    free(origin);
    return title;
}

// The different cells of a column, with commas between.
static char *list_values(const CsvTable *csv, const char *column) {
    Strings seen = {0};
    Text list = {0};
    for (size_t row = 0; row < csv_row_count(csv); row++) {
        if (!strings_contain(&seen, csv_cell(csv, row, column))) {
            char *cell = display_cell(csv_cell(csv, row, column));
            text_printf(&list, "%s%s", seen.count ? ", " : "", cell);
            strings_add(&seen, csv_cell(csv, row, column));
            free(cell);
        }
    }
    strings_free(&seen);
    return text_release(&list);
}

// The question, and what to sketch or to rank.
static void print_question(const Run *run, const Table *table, const CsvTable *csv) {
    const Chart *chart = &table->spec->chart;
    Text text = experiment_title(run, table, NULL);
    if (chart->x && csv_row_count(csv) > 0) {
        char *y = axis_label(csv, chart->measured);
        char *x = has_bars(csv) ? list_values(csv, chart->x) : axis_label(csv, chart->x);
        add_paragraph(&text, STYLE_PLAIN,
                      has_bars(csv) ? format_string("Guess first. Rank these by %s: %s.", y, x)
                                    : format_string("Guess first. Sketch %s against %s.", y, x));
        free(x);
        free(y);
    } else {
        text_add(&text, "Guess first.\n");
    }
    if (chart->series && csv_row_count(csv) > 0) {
        char *name = isnan(csv_number(csv, 0, chart->series)) ? copy_string("these cases")
                                                              : axis_label(csv, chart->series);
        char *values = list_values(csv, chart->series);
        add_paragraph(&text, STYLE_PLAIN, format_string("Compare %s: %s.", name, values));
        free(values);
        free(name);
    }
    print_and_free(&text);
}

// One screen: the title, the chart and the table, and what was `found`, if anything. Frees
// `origin`.
static void print_experiment(const Run *run, const Table *table, const CsvTable *csv, char *origin,
                             const char *found, bool is_full) {
    Text title = experiment_title(run, table, origin);
    Text finding = {0};
    if (found) {
        add_paragraph(&finding, STYLE_GOOD, format_string("=> %s", found));
    }
    const size_t lines = SCREEN_ROWS - PAUSE_LINES - count_lines(&title) - count_lines(&finding);
    print_and_free(&title);
    print_brief(csv, (Brief){table->spec->brief, table->spec->highlights, lines});
    print_and_free(&finding);
    if (is_full && csv_row_count(csv) > 0) {
        printf("\n%s\n", table->spec->heading);
        print_table(csv);
    }
}

static bool has_prediction(const Table *table) {
    for (const Column *column = table->spec->columns; column->name; column++) {
        if (column->role == ROLE_PREDICTED) {
            return true;
        }
    }
    return false;
}

// The screens that lead up to a result. In a what-if, the prediction is the result.
static void lead_up_to(const Run *run, const Table *table, const LabOptions *options) {
    const RunState *state = run->state;
    CsvTable csv = table_as_csv(run, table, false);
    print_question(run, table, &csv);
    if (has_prediction(table)) {
        wait_for_enter("for the prediction");
    }
    if (has_prediction(table) && !state->is_what_if) {
        char *origin = copy_string(state->is_recorded ? "Prediction for a RECORDED card"
                                                      : "Prediction for this card");
        print_experiment(run, table, &csv, origin, NULL, options->is_full);
    }
    if (!state->is_what_if) {
        wait_for_enter(state->is_recorded       ? "to see the recording"
                       : table == state->tables ? "to measure"
                                                : "for the measurement");
    }
    csv_free(&csv);
}

void print_opening(const Run *run, const LabOptions *options) {
    if (options->format != FORMAT_TABLE) {
        return;
    }
    print_card(run, options->is_full);
    if (options->steps) {
        lead_up_to(run, run->state->tables, options);
    }
}

// A claim that is shown needs its test only in the full output.
static Text claim_lines(const Claim *claim, const char *value, bool is_full) {
    const bool shown = is_shown(claim);
    Text words = {0};
    text_printf(&words, "%s: %s", claim->claim, value);
    if (is_full || !shown) {
        text_printf(&words, "; the test is %s %g", claim->is_upper_bound ? "at most" : "at least",
                    claim->threshold);
    }
    if (claim->not_expected) {
        text_printf(&words, ". The effect is not expected on this card: %s.", claim->not_expected);
    }
    const Style look = shown ? STYLE_GOOD : claim->not_expected ? STYLE_PLAIN : STYLE_BAD;
    char *verdict = format_string("  %s%-9s%s  ", style(look), shown ? "shown" : "not shown",
                                  style(STYLE_PLAIN));
    Text lines = {0};
    text_add_wrapped(&lines, verdict, "             ", text_string(&words));
    free(verdict);
    text_free(&words);
    return lines;
}

static void print_claims(const Run *run, const CsvTable *claims, const LabOptions *options) {
    size_t used = 0;
    for (size_t i = 0; i < run->state->claim_count; i++) {
        char *value = claim_value(claims, i);
        Text lines = claim_lines(&run->state->claims[i], value, options->is_full);
        free(value);
        if (i == 0 || (options->steps && used + count_lines(&lines) > LINES_OF_CLAIMS)) {
            if (options->steps) {
                wait_for_enter(i == 0 ? "for the claims" : "for more claims");
            }
            Text title = {0};
            text_add(&title, "\n");
            add_paragraph(&title, STYLE_BOLD, copy_string("Claims"));
            add_paragraph(&title, STYLE_DIM, format_string("[%s]", csv_get(claims, "caption")));
            print_and_free(&title);
            used = 0;
        }
        used += count_lines(&lines);
        print_and_free(&lines);
    }
}

void print_outcome(const Run *run, const LabResults *results, const LabOptions *options) {
    const char *origin = csv_get(&results->claims, "caption");
    for (size_t i = 0; i < results->table_count; i++) {
        const Table *table = &run->state->tables[i];
        const bool is_counters = table->spec == &counter_table;
        if ((run->state->is_what_if && !has_prediction(table)) ||
            (is_counters && !options->reads_counters && !options->is_full)) {
            continue;
        }
        if (options->steps && i > 0) {
            wait_for_enter("for the next question");
            lead_up_to(run, table, options);
        }
        print_experiment(run, table, &results->tables[i], copy_string(origin), table->finding,
                         options->is_full);
    }
    print_claims(run, &results->claims, options);
}
