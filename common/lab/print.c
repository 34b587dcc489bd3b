#include "lab/print.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/escape.h"
#include "base/terminal.h"
#include "lab/as_results.h"
#include "lab/guess.h"
#include "results/html/wording.h"
#include "results/kernel_lines.h"
#include "results/print.h"

enum {
    PAUSE_LINES = 2,      // What --step adds to each screen.
    LINES_OF_CLAIMS = 18, // Their screen also has a title, and the notes that end a lab.
};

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

int lab_number(const Lab *lab) {
    return (int)strtol(lab->name, NULL, 10);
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

void print_card(const Run *run, bool is_full) {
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
                  format_string("%d.%td %s", lab_number(run->state->lab),
                                table - run->state->tables + 1,
                                spec->question ? spec->question : spec->heading));
    if (origin) {
        add_paragraph(&title, STYLE_DIM, format_string("[%s]", origin));
    }
    text_add(&title, "\n");
    free(origin);
    return title;
}

static void add_kernel_lines(Text *text, const Lab *lab, const CsvTable *csv) {
    Sources sources = read_sources();
    Strings lines = kernel_lines(&sources, csv, lab->kernels);
    for (size_t i = 0; i < lines.count; i++) {
        const bool is_caption = starts_with(lines.items[i], "//");
        text_printf(text, "%s%s%s\n", style(is_caption ? STYLE_DIM : STYLE_PLAIN), lines.items[i],
                    style(STYLE_PLAIN));
    }
    text_add(text, lines.count > 0 ? "\n" : "");
    strings_free(&lines);
    sources_free(&sources);
}

void print_question(const Run *run, const Table *table) {
    CsvTable csv = table_as_csv(run, table, false);
    Text text = experiment_title(run, table, NULL);
    add_kernel_lines(&text, run->state->lab, &csv);
    add_guess(&text, table->spec, &csv);
    print_and_free(&text);
    csv_free(&csv);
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
    print_brief(
        csv, (Brief){table->spec->brief, table->spec->highlights, lines, table->spec->is_ladder});
    print_and_free(&finding);
    if (is_full && csv_row_count(csv) > 0) {
        printf("\n%s\n", table->spec->heading);
        print_table(csv);
    }
}

void print_prediction(const Run *run, const Table *table, bool is_full) {
    CsvTable csv = table_as_csv(run, table, false);
    char *origin = copy_string(run->state->is_recorded ? "Prediction for a RECORDED card"
                                                       : "Prediction for this card");
    print_experiment(run, table, &csv, origin, NULL, is_full);
    csv_free(&csv);
}

void print_result(const Run *run, const Table *table, const LabResults *results, bool is_full) {
    print_experiment(run, table, &results->tables[table - run->state->tables],
                     copy_string(csv_get(&results->claims, "caption")), table->finding, is_full);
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

Strings claim_screens(const Run *run, const CsvTable *claims, const LabOptions *options) {
    Strings screens = {0};
    Text screen = {0};
    size_t used = 0;
    for (size_t i = 0; i < run->state->claim_count; i++) {
        char *value = claim_value(claims, i);
        Text lines = claim_lines(&run->state->claims[i], value, options->is_full);
        if (i > 0 && options->steps && used + count_lines(&lines) > LINES_OF_CLAIMS) {
            strings_add_owned(&screens, text_release(&screen));
        }
        if (screen.length == 0) {
            text_add(&screen, "\n");
            add_paragraph(&screen, STYLE_BOLD, copy_string("Claims"));
            add_paragraph(&screen, STYLE_DIM, format_string("[%s]", csv_get(claims, "caption")));
            used = 0;
        }
        used += count_lines(&lines);
        text_add(&screen, text_string(&lines));
        text_free(&lines);
        free(value);
    }
    if (screen.length > 0) {
        strings_add_owned(&screens, text_release(&screen));
    }
    return screens;
}
