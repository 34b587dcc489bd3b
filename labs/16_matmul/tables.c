#include "lab.h"

const char *const step_names[] = {
    "naive", "coalesced", "shared tiles", "register tiles", "wide loads", "double buffering", NULL,
};

const TableSpec step_table = {
    .name = "main",
    .heading = "The ladder: six kernels for one product",
    .row_size = sizeof(StepRow),
    .columns = {CHOICE(StepRow, step, step_names), SETTING(StepRow, m), SETTING(StepRow, n),
                SETTING(StepRow, k), FACTS(StepRow), PREDICTED(StepRow, occupancy_pct),
                PREDICTED(StepRow, bottleneck), PREDICTED(StepRow, predicted_ms), TIMING(StepRow)},
    .chart = {"step", "predicted_ms", "measured_ms"},
    .question = "Six kernels do the same multiply-adds. Which steps gain the most?",
    .is_ladder = true,
    .brief = "step bottleneck predicted_ms measured_ms",
    .compiled_for = "step",
};

const TableSpec roof_table = {
    .name = "roofline",
    .heading = "The same steps under the roof that L1 and shared memory set",
    .row_size = sizeof(RoofRow),
    .columns = {CHOICE(RoofRow, step, step_names), PREDICTED(RoofRow, flop_a_byte),
                PREDICTED(RoofRow, roof_tflop_s), PREDICTED(RoofRow, predicted_tflop_s),
                MEASURED(RoofRow, measured_tflop_s)},
    .chart = {"step", "predicted_tflop_s", "measured_tflop_s"},
    .question = "How does the rate change as a loaded float feeds more multiply-adds?",
    .task = "Sketch the arithmetic rate (TFLOP/s) against the FLOP per byte that is loaded.",
    .brief = "step flop_a_byte roof_tflop_s predicted_tflop_s measured_tflop_s",
};

const TableSpec size_table = {
    .name = "sizes",
    .heading = "The last step at other sizes (M x N x K), beside cuBLAS",
    .row_size = sizeof(SizeRow),
    .columns = {SETTING(SizeRow, sizes), SETTING(SizeRow, m), SETTING(SizeRow, n),
                SETTING(SizeRow, k), FACTS(SizeRow), PREDICTED(SizeRow, grid_blocks),
                PREDICTED(SizeRow, predicted_tflop_s), MEASURED(SizeRow, measured_tflop_s),
                MEASURED(SizeRow, cublas_tflop_s), PREDICTED(SizeRow, predicted_ms),
                TIMING(SizeRow), MEASURED(SizeRow, cublas_ms)},
    .chart = {"sizes", "predicted_tflop_s", "measured_tflop_s"},
    .question = "The last step was tuned for one large product. Which sizes suit it badly?",
    .brief = "sizes grid_blocks predicted_tflop_s measured_tflop_s cublas_tflop_s",
};
