// The explanation, for a terminal.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "base/terminal.h"
#include "cli/explain/explanation.h"
#include "cli/occupancy/wording.h"

enum { WIDEST_NAME = 48 };

static void add_row(Text *to, RowKind kind, const char *row) {
    text_add(to, style(kind == ROW_WASTE    ? STYLE_BAD
                       : kind == ROW_SOURCE ? STYLE_PLAIN
                                            : STYLE_DIM));
    text_add_printable(to, row);
    text_printf(to, "%s\n", style(STYLE_PLAIN));
}

static void print_title(const char *title) {
    Text text = {0};
    text_add_printable(&text, title);
    printf("\n%s==== %s ====%s\n", style(STYLE_BOLD), text_string(&text), style(STYLE_PLAIN));
    text_free(&text);
}

static void print_list(const char *title, const Strings *sentences) {
    if (sentences->count > 0) {
        print_title(title);
    }
    for (size_t i = 0; i < sentences->count; i++) {
        print_wrapped("- ", "  ", sentences->items[i]);
    }
}

static void print_findings(const ExplainedKernel *kernel, const KernelFindings *findings) {
    for (size_t i = 0; i < findings->count; i++) {
        const KernelFinding *finding = &findings->items[i];
        char *heading = finding_heading(kernel, finding);
        char *words = format_string("%s. %s", heading, finding->text);
        print_wrapped(phrase("%zu. ", i + 1).text, "   ", words);
        print_wrapped("   Cure: ", "         ", finding->cure);
        printf("   Gain: %s\n   Lab:  %s\n", finding_gain(kernel, finding).text, finding->lab);
        free(words);
        free(heading);
    }
}

// With no row, the headings.
static void print_time_row(const Explanation *explanation, const TimeRow *row, int name_width) {
    Text text = {0};
    for (TimeColumn column = 0; column < TIME_COLUMNS; column++) {
        const Phrase cell = row ? time_cell(row, column) : phrase("%s", time_headings[column]);
        if (column != COLUMN_MEASURED || explanation->has_measured_times) {
            text_add_printable(
                &text, (column == COLUMN_NAME ? phrase("%-*.*s", name_width, name_width, cell.text)
                        : column == COLUMN_BOUND
                            ? phrase("  %s", cell.text)
                            : phrase(" %*s", column == COLUMN_CALLS ? 6 : 9, cell.text))
                           .text);
        }
    }
    puts(text_string(&text));
    text_free(&text);
}

static void print_times(const Explanation *explanation) {
    int width = 0;
    for (size_t i = 0; i < explanation->row_count; i++) {
        const int length = (int)strnlen(explanation->rows[i].name.text, WIDEST_NAME);
        width = length > width ? length : width;
    }
    print_title(TIMES_TITLE);
    print_time_row(explanation, NULL, width);
    for (size_t i = 0; i < explanation->row_count; i++) {
        print_time_row(explanation, &explanation->rows[i], width);
    }
    char *words = times_note(explanation);
    puts("");
    print_wrapped("", "", words);
    free(words);
    if (explanation->findings.count > 0) {
        puts("");
    }
    print_findings(NULL, &explanation->findings);
}

static void print_kernel(const ExplainedKernel *kernel) {
    print_title(kernel->brief_name);
    print_wrapped("", "", kernel->launch);
    if (kernel->entry->times.count > 0) {
        char *words = where_time_goes(kernel->entry);
        print_wrapped("", "", words);
        free(words);
    }
    Text text = {0};
    add_listing(kernel, add_row, &text);
    if (kernel->hardware.is_known) {
        text_add(&text, "\n");
        add_counter_table(&kernel->entry->counts, &kernel->hardware, &text);
    }
    printf("\n%s\n", text_string(&text));
    text_free(&text);
    print_findings(kernel, &kernel->entry->findings);
    if (kernel->entry->findings.count == 0 && kernel->verdict) {
        print_wrapped("", "", kernel->verdict);
    }
}

void print_explanation(const Explanation *explanation) {
    if (explanation->journal->has_skipped_blocks) {
        char *notice = sampling_notice(explanation->journal);
        puts("");
        print_wrapped("", "", notice);
        free(notice);
    }
    print_list("Faults", &explanation->faults);
    print_list(DOUBTS_TITLE, &explanation->doubts);
    if (explanation->row_count > 0) {
        print_times(explanation);
    }
    print_list("Notes", &explanation->notes);
    for (size_t i = 0; i < explanation->kernel_count; i++) {
        print_kernel(&explanation->kernels[i]);
    }
    puts("");
    for (size_t i = 0; i < explanation->caveats.count; i++) {
        print_wrapped("", "", explanation->caveats.items[i]);
    }
}
