// Many answers, a row each: the kernels of a report, or one kernel on every generation.
#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"
#include "base/terminal.h"
#include "cli/occupancy/explain.h"
#include "cli/occupancy/grid.h"
#include "cli/occupancy/names.h"
#include "cli/occupancy/wording.h"

// A longer name gets a line of its own, so that one template does not widen all the rows.
enum { WIDEST_NAME = 40 };

static int32_t name_width(const Report *report) {
    int32_t width = (int32_t)strlen("(unnamed)");
    for (size_t i = 0; i < report->count; i++) {
        width = larger(width, (int32_t)strnlen(source_name(&report->kernels[i]), WIDEST_NAME));
    }
    return width;
}

static void print_header(const Questions *questions, int32_t width) {
    fputs(style(STYLE_BOLD), stdout);
    if (questions->report.count > 0) {
        printf("%-*s  %-8s ", width, "kernel", "compiled");
    }
    printf("%-5s%s %7s %5s %8s %6s %5s %9s%s  %s%s\n", "cc",
           questions->spans_generations ? " family   " : "", "threads", "regs", "shared", "blocks",
           "warps", "occupancy", questions->request->grid.count ? "    waves balance" : "",
           "limited by", style(STYLE_PLAIN));
}

static void print_spread(const Answer *answer) {
    WlWaves spread;
    if (find_spread(answer, &spread)) {
        printf(" %8s %7s", grouped(spread.waves).text, percent(spread.sm_balance).text);
    } else {
        printf(" %8s %7s", "-", "-");
    }
}

static void print_flag(Phrase words) {
    printf("  %s[%s]%s", style(STYLE_BAD), words.text, style(STYLE_PLAIN));
}

static void print_failure(const Answer *answer) {
    const int32_t largest = largest_block(answer);
    const char *error = launch_error_name(launch_error(answer));
    const bool block_fits = answer->result.fit == WL_FITS && !answer->block_breach;
    print_flag(phrase("%s: %s%s", fit_text(answer), error ? error : "does not compile",
                      block_fits ? ""
                      : largest  ? phrase("; at most %d threads fit", largest).text
                                 : "; no block size fits"));
}

static void print_flags(const Answer *answer) {
    const ReportedKernel *reported = answer->reported;
    const Phrase declared = declared_text(answer->declared);
    if (!can_launch(answer)) {
        print_failure(answer);
    }
    if (*declared.text) {
        printf("  [%s]", declared.text);
    }
    if (lacks_dynamic_size(answer)) {
        print_flag(phrase("dynamic shared memory is not counted"));
    }
    if (answer->result.needs_smem_opt_in) {
        print_flag(phrase("over 48 KB: needs the opt-in"));
    }
    if (answer->gpu.arch.is_estimated) {
        print_flag(phrase("estimated"));
    }
    if (reported && reported->local_bytes > 0) {
        print_flag(phrase("local memory: %s bytes", grouped(reported->local_bytes).text));
    }
    if (reported && (reported->spill_stores > 0 || reported->spill_loads > 0)) {
        print_flag(phrase("spills: %s bytes stored, %s bytes loaded",
                          grouped(reported->spill_stores).text,
                          grouped(larger(reported->spill_loads, 0)).text));
    }
    if (reported && reported->is_interleaved) {
        print_flag(phrase("interleaved"));
    }
}

static void print_row(const Questions *questions, const Answer *answer, int32_t width) {
    const WlOccupancy *result = &answer->result;
    if (answer->reported) {
        char *name = shown_name(answer->reported);
        const char *target = answer->reported->target.name;
        const bool is_long = strlen(name) > WIDEST_NAME;
        printf("%s%s%-*s  %-8s ", is_long ? name : "", is_long ? "\n" : "", width,
               is_long ? "" : name, *target ? target : "-");
        free(name);
    }
    printf("%-5s", capability_text(&answer->gpu.arch).text);
    if (questions->spans_generations) {
        printf(" %-9s", answer->gpu.arch.family);
    }
    printf(" %7d %5d %8s %6d %5d %9s", answer->kernel.threads, answer->kernel.registers,
           grouped(asked_smem(&answer->kernel)).text, result->blocks_per_sm, result->warps_per_sm,
           percent(result->occupancy).text);
    if (questions->request->grid.count > 0) {
        print_spread(answer);
    }
    printf("  %s", limiters_text(result, "+").text);
    print_flags(answer);
    putchar('\n');
}

static void print_footnotes(const Questions *questions, bool lacks_sm_count) {
    putchar('\n');
    if (questions->request->block.count == 0) {
        say(NULL, "Each row has the recommended block size; give --threads for your own.");
    }
    if (questions->spans_generations) {
        say(NULL, "The figures are the same in every row, but the compiler would choose registers "
                  "anew for each generation.");
    }
    if (questions->request->report) {
        say(NULL, "A report shows no __launch_bounds__, clusters or dynamic shared memory; give "
                  "the .cu file to have those checked.");
    }
    if (lacks_sm_count) {
        say(NULL,
            "Waves need the SM count, which is not known for every row; give --sms or --gpu.");
    }
    say(NULL,
        "Registers are per thread, shared memory is in bytes per block, and blocks and warps are "
        "per SM. For the working, ask about one %s.",
        questions->spans_generations ? "GPU with --cc"
                                     : "kernel on one architecture, with --kernel NAME and --cc");
    print_reminder();
}

void print_answers(const Questions *questions) {
    const int32_t width = name_width(&questions->report);
    bool lacks_sm_count = false;
    print_header(questions, width);
    for (size_t i = 0; i < answer_count(questions) && !ferror(stdout); i++) {
        const Answer answer = answer_at(questions, i);
        print_row(questions, &answer, width);
        lacks_sm_count |= questions->request->grid.count > 0 && answer.gpu.sm_count == 0;
    }
    print_footnotes(questions, lacks_sm_count);
}
