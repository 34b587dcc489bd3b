#include "lab/options.h"

#include <stdlib.h>
#include <string.h>

#include "results/folder.h"
#include "results/gnuplot.h"

LabOptions usual_lab_options(void) {
    return (LabOptions){.out = "results", .format = FORMAT_TABLE};
}

static void read_replay(TypedOption option, void *options) {
    if (!option.value && option.next_word && names_a_recording(option.next_word)) {
        fail(STATUS_USAGE, "to replay %s, write --replay=%s, with the equals sign",
             option.next_word, option.next_word);
    }
    ((LabOptions *)options)->replay = option.value ? option.value : DEFAULT_RECORDING;
}

Option *add_lab_options(Option *table, LabOptions *options) {
    const Option rows[LAB_OPTION_COUNT] = {
        {"--out", "DIR", "where the results go", .text = &options->out},
        device_option(&options->device),
        {"--replay", "[=GPU|DIR]", "replay a recording (h100, h200) or a results folder",
         .read = read_replay, options},
        {"--quick", .help = "small sizes, for sanitizers and smoke tests",
         .flag = &options->is_quick},
        format_option(&options->format),
        {"--counters", .help = "also read the hardware's counters, with Nsight Compute",
         .flag = &options->reads_counters},
        {"--full", .help = "print every row and column, and each claim's test",
         .flag = &options->is_full},
        {"--step", .help = "one screen at a time: each question, its prediction, its result",
         .flag = &options->steps},
        {"--plot", "svg|png|pdf",
         "draw the plots in this format, each with a \"guess first\" figure",
         .read = read_plot_format, (void *)&options->plot_format},
        {"--show", .help = "also open the plots in gnuplot's windows",
         .flag = &options->shows_plots},
    };
    memcpy(table, rows, sizeof rows);
    return table + LAB_OPTION_COUNT;
}

Device choose_source(LabOptions *options) {
    if (options->replay) {
        return (Device){0};
    }
    const DeviceQuery query = query_device(options->device);
    if (query.status == DEVICE_NONE || query.status == DEVICE_NOT_BUILT) {
        note("%s: replaying a recording of an H100", query.problem);
        options->replay = DEFAULT_RECORDING;
    } else if (query.status != DEVICE_READY) {
        fail(query.status == DEVICE_BAD_INDEX ? STATUS_USAGE : STATUS_FAILED,
             "%s. Meanwhile, --replay shows a recording", query.problem);
    }
    return query.device;
}

void warn_without_gnuplot(void) {
    // The variable tells the labs under `warplab run` that this has been said.
    static const char said[] = "WARPLAB_KNOWS_NO_GNUPLOT";
    if (!getenv(said) && !have_gnuplot()) {
        note("gnuplot is missing, so there are tables and CSV files but no plots; " GNUPLOT_CURE);
        (void)setenv(said, "1", 1); // If this fails, it is only said again.
    }
}
