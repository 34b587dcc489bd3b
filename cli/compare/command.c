// warplab compare: several cards' results on the same axes.
#include <signal.h>
#include <stdio.h>

#include "base/installation.h"
#include "cli/commands.h"
#include "cli/compare/comparison.h"
#include "cli/compare/verdicts.h"
#include "lab/options.h"
#include "results/gnuplot.h"

typedef struct {
    Strings sources;
    Strings labs;
    const char *out;
    const char *plot_format;
    bool shows_plots;
} Request;

static void add_lab(TypedOption option, void *labs) {
    Strings all_labs = list_labs();
    strings_add(labs, find_lab(&all_labs, option.value));
    strings_free(&all_labs);
}

static void read_request(Arguments *arguments, Request *request) {
    const Option table[] = {
        {.help = "usage: warplab compare A B [C...] [OPTION...]\n\n"
                 "Draws two to six runs on the same axes, and lists their claims side by side.\n"
                 "Each is a results folder or a shipped recording, as in `warplab compare results\n"
                 "h100`.\n"},
        {.words = &request->sources},
        {"--lab", "LAB", "only this lab; may be given several times", .read = add_lab,
         &request->labs},
        {"--out", "DIR", "where the comparison goes", .text = &request->out},
        {"--plot", "svg|png|pdf", "also draw the plots in this format", .read = read_plot_format,
         (void *)&request->plot_format},
        {"--show", .help = "also open the plots in gnuplot's windows",
         .flag = &request->shows_plots},
        {0},
    };
    read_options(arguments, table);
    if (request->sources.count < 2 || request->sources.count > MOST_RUNS) {
        fail(STATUS_USAGE,
             "name 2 to %d results folders or recordings, not %zu, as in `warplab compare results "
             "h100`",
             MOST_RUNS, request->sources.count);
    }
}

int command_compare(Arguments *arguments) {
    signal(SIGPIPE, SIG_IGN); // finish_output reports a closed pipe.
    signal(SIGXFSZ, SIG_IGN);
    Request request = {.out = "results/compare"};
    read_request(arguments, &request);
    Comparison comparison =
        read_comparison(&request.sources, request.labs.count ? &request.labs : NULL);
    warn_without_gnuplot();
    const int status = write_comparison(request.out, &comparison, request.plot_format);
    if (status == STATUS_DONE) {
        for (size_t run = 0; run < comparison.run_count; run++) {
            printf("%s is %s\n", run_letter(run), request.sources.items[run]);
        }
        print_verdicts(&comparison);
        note("the comparison is in %s; open index.html there", request.out);
    }
    if (status == STATUS_DONE && request.shows_plots && have_gnuplot()) {
        show_plots("compare", request.out);
    }
    comparison_free(&comparison);
    strings_free(&request.labs);
    strings_free(&request.sources);
    return status;
}
