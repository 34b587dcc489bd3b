#include "lab.h"

const char *const step_names[] = {"global bins", "bins per block", "few blocks", "wide loads",
                                  NULL};

#define HISTOGRAM_COLUMNS                                                                          \
    CHOICE(HistogramRow, step, step_names), SETTING(HistogramRow, bins),                           \
        SETTING(HistogramRow, skew_pct), SETTING(HistogramRow, values),                            \
        SETTING(HistogramRow, blocks), FACTS(HistogramRow), PREDICTED(HistogramRow, l2_turns),     \
        PREDICTED(HistogramRow, busiest_queue_turns), PREDICTED(HistogramRow, wavefronts),         \
        PREDICTED(HistogramRow, predicted_gb_s), MEASURED(HistogramRow, measured_gb_s),            \
        TIMING(HistogramRow), MEASURED(HistogramRow, cub_gb_s)

const TableSpec bin_table = {
    .name = "main",
    .heading = "A histogram of evenly spread values, against its number of bins",
    .row_size = sizeof(HistogramRow),
    .columns = {HISTOGRAM_COLUMNS},
    .chart = {"bins", "predicted_gb_s", "measured_gb_s", "step"},
    .question = "Is a histogram faster with few bins or with many?",
    .brief = "step bins predicted_gb_s measured_gb_s cub_gb_s",
    .highlights = "1 32 256 262144",
    .compiled_for = "step",
};

const TableSpec skew_table = {
    .name = "skew",
    .heading = "A histogram of 4,096 bins, as more of the values fall into one of them",
    .row_size = sizeof(HistogramRow),
    .columns = {HISTOGRAM_COLUMNS},
    .chart = {"skew_pct", "predicted_gb_s", "measured_gb_s", "step"},
    .question = "What happens to the speed as more of the values fall into one of 4,096 bins?",
    .brief = "step skew_pct predicted_gb_s measured_gb_s cub_gb_s",
    .highlights = "0 10 100",
    .compiled_for = "step",
};

const TableSpec step_table = {
    .name = "ladder",
    .heading = "From global atomics to the speed of a read: one change per step",
    .row_size = sizeof(HistogramRow),
    .columns = {HISTOGRAM_COLUMNS},
    .chart = {"step", "predicted_gb_s", "measured_gb_s"},
    .question = "Each step changes one thing in a histogram. Which steps gain the most?",
    .is_ladder = true,
    .brief = "step blocks predicted_gb_s measured_gb_s cub_gb_s",
    .compiled_for = "step",
};
