#include "lab.h"

const char *const step_names[] = {
    "interleaved pairs", "packed threads", "sequential words", "shuffles",
    "many loads",        "wide loads",     "one launch",       NULL,
};

const char *const scan_names[] = {"Kogge-Stone", "Brent-Kung", "shuffles", NULL};

#define SUM_COLUMNS                                                                                \
    CHOICE(SumRow, step, step_names), SETTING(SumRow, threads),                                    \
        SETTING(SumRow, values_per_thread), SETTING(SumRow, length_floats), FACTS(SumRow),         \
        PREDICTED(SumRow, launches), PREDICTED(SumRow, bottleneck),                                \
        PREDICTED(SumRow, predicted_ms), PREDICTED(SumRow, predicted_gb_s), TIMING(SumRow),        \
        MEASURED(SumRow, measured_gb_s)

const TableSpec step_table = {
    .name = "main",
    .heading = "The ladder: the whole sum, in as many launches as it takes",
    .row_size = sizeof(SumRow),
    .columns = {SUM_COLUMNS, MEASURED(SumRow, cub_ms)},
    .chart = {"step", "predicted_ms", "measured_ms"},
    .question = "Each step changes one thing in the sum of an array. Which steps gain the most?",
    .is_ladder = true,
    .brief = "step bottleneck predicted_ms measured_ms cub_ms",
    .compiled_for = "step",
};

const TableSpec values_table = {
    .name = "values",
    .heading = "Step 5, against the values that a thread adds by itself",
    .row_size = sizeof(SumRow),
    .columns = {SUM_COLUMNS},
    .chart = {"values_per_thread", "predicted_gb_s", "measured_gb_s"},
    .question = "How does the rate change as each thread adds up more values before the tree?",
    .brief = "values_per_thread bottleneck predicted_gb_s measured_gb_s",
    .compiled_for = "values_per_thread",
};

const TableSpec length_table = {
    .name = "lengths",
    .heading = "The last step at every length, beside CUB",
    .row_size = sizeof(SumRow),
    .columns = {SUM_COLUMNS, MEASURED(SumRow, cub_ms)},
    .chart = {"length_floats", "predicted_ms", "measured_ms"},
    .question = "How does the time of a sum grow with the length of the array?",
    .brief = "length_floats predicted_ms measured_ms cub_ms",
    .highlights = "729 6561 531441 4782969 14348907 129140163",
    .compiled_for = ONE_KERNEL,
};

const TableSpec scan_table = {
    .name = "scan",
    .heading = "Running sums within each block, on an array that stays in L2",
    .row_size = sizeof(ScanRow),
    .columns = {CHOICE(ScanRow, scan, scan_names), SETTING(ScanRow, threads),
                SETTING(ScanRow, length_floats), SETTING(ScanRow, repeats), FACTS(ScanRow),
                PREDICTED(ScanRow, additions), PREDICTED(ScanRow, barriers),
                PREDICTED(ScanRow, block_wavefronts), PREDICTED(ScanRow, predicted_ms),
                TIMING(ScanRow)},
    .chart = {"scan", "predicted_ms", "measured_ms"},
    .question = "Which of three scans is the fastest, and does it make the fewest additions?",
    .brief = "scan additions barriers predicted_ms measured_ms",
    .compiled_for = "scan",
};
