// The explanation, for a terminal.
#include <stdio.h>
#include <stdlib.h>

#include "base/escape.h"
#include "base/terminal.h"
#include "cli/explain/explanation.h"
#include "cli/occupancy/wording.h"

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

static void print_kernel(const ExplainedKernel *kernel) {
    print_title(kernel->brief_name);
    print_wrapped("", "", kernel->launch);
    Text text = {0};
    add_listing(kernel, add_row, &text);
    if (kernel->hardware.is_known) {
        text_add(&text, "\n");
        add_counter_table(&kernel->entry->counts, &kernel->hardware, &text);
    }
    printf("\n%s\n", text_string(&text));
    text_free(&text);
    for (size_t i = 0; i < kernel->findings.count; i++) {
        const KernelFinding *finding = &kernel->findings.items[i];
        char *heading = finding_heading(kernel, finding);
        char *words = format_string("%s. %s", heading, finding->text);
        print_wrapped(phrase("%zu. ", i + 1).text, "   ", words);
        print_wrapped("   Cure: ", "         ", finding->cure);
        printf("   Lab:  %s\n", finding->lab);
        free(words);
        free(heading);
    }
    if (kernel->findings.count == 0) {
        puts(kernel->verdict);
    }
}

void print_explanation(const Explanation *explanation) {
    if (explanation->journal->has_skipped_blocks) {
        puts("");
        print_wrapped("", "", SAMPLING_NOTICE);
    }
    print_list("Faults", &explanation->faults);
    print_list(DOUBTS_TITLE, &explanation->doubts);
    print_list("Notes", &explanation->notes);
    for (size_t i = 0; i < explanation->kernel_count; i++) {
        print_kernel(&explanation->kernels[i]);
    }
    puts("");
    for (size_t i = 0; i < explanation->caveats.count; i++) {
        print_wrapped("", "", explanation->caveats.items[i]);
    }
}
