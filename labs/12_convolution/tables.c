#include "lab.h"

// Each step names the lab that it applies.
const char *const step_names[] = {
    "naive",
    "shared tile (lab 04)",
    "constant weights (lab 05)",
    "unrolled (lab 03)",
    "column of 4 (lab 07)",
    "long column (lab 06)",
    "wider block (lab 08)",
    "async tile (lab 07)",
    "FFT (lab 03)",
    "paired outputs (lab 02)",
    NULL,
};

const TableSpec step_table = {
    .name = "main",
    .heading = "The ladder: one change per step",
    .row_size = sizeof(StepRow),
    .columns = {CHOICE(StepRow, step, step_names), SETTING(StepRow, size), SETTING(StepRow, width),
                SETTING(StepRow, height), FACTS(StepRow), PREDICTED(StepRow, tile_bytes),
                PREDICTED(StepRow, occupancy_pct), PREDICTED(StepRow, bottleneck),
                PREDICTED(StepRow, predicted_ms), TIMING(StepRow),
                COLUMN(StepRow, floor_ms, "bottleneck_ms", ROLE_PREDICTED)},
    .chart = {"step", "predicted_ms", "measured_ms"},
    .question = "Each step changes one thing in a convolution. Which steps gain the most?",
    .is_ladder = true,
    .brief = "step bottleneck predicted_ms measured_ms",
    .compiled_for = "step size",
};

const TableSpec size_table = {
    .name = "roofline",
    .heading = "The direct kernel and the faster method at every filter size, beside the card's "
               "roof and NPP",
    .row_size = sizeof(SizeRow),
    .columns = {SETTING(SizeRow, size), SETTING(SizeRow, width), SETTING(SizeRow, height),
                PREDICTED(SizeRow, flop_a_byte), PREDICTED(SizeRow, bottleneck),
                PREDICTED(SizeRow, roof_tflop_s), MEASURED(SizeRow, direct_tflop_s),
                MEASURED(SizeRow, effective_tflop_s), MEASURED(SizeRow, npp_tflop_s),
                PREDICTED(SizeRow, predicted_ms), TIMING(SizeRow), MEASURED(SizeRow, direct_ms),
                MEASURED(SizeRow, npp_ms), PREDICTED(SizeRow, predicted_direct_ms)},
    .chart = {"size", "roof_tflop_s", "direct_tflop_s"},
    .question = "How does the arithmetic rate change as the filter grows?",
    .brief = "size bottleneck roof_tflop_s direct_tflop_s effective_tflop_s npp_tflop_s",
    .highlights = "3 5 7 9 15 31",
};

const TableSpec crossing_table = {
    .name = "crossing",
    .heading = "The FFT at every filter size, beside the direct kernel and a plain copy",
    .row_size = sizeof(CrossingRow),
    .columns = {SETTING(CrossingRow, size), SETTING(CrossingRow, width),
                SETTING(CrossingRow, height), FACTS(CrossingRow),
                PREDICTED(CrossingRow, bottleneck), PREDICTED(CrossingRow, floor_ms),
                PREDICTED(CrossingRow, predicted_ms), TIMING(CrossingRow),
                PREDICTED(CrossingRow, predicted_direct_ms), MEASURED(CrossingRow, direct_ms)},
    .chart = {"size", "predicted_ms", "measured_ms"},
    .question = "From which filter size on does an FFT beat the direct kernel?",
    .task = "Sketch the time of each (ms) against the filter size.",
    .brief = "size floor_ms predicted_ms measured_ms predicted_direct_ms direct_ms",
    .highlights = "3 7 9 11 15 31",
    .compiled_for = ONE_KERNEL,
};

const TableSpec spoiled_table = {
    .name = "nan",
    .heading = "The output pixels that one NaN spoils, by FFT and in the direct kernel",
    .row_size = sizeof(SpoiledRow),
    .columns = {SETTING(SpoiledRow, size), SETTING(SpoiledRow, side), SETTING(SpoiledRow, place),
                PREDICTED(SpoiledRow, predicted_pixels), MEASURED(SpoiledRow, counted_pixels),
                PREDICTED(SpoiledRow, predicted_direct_pixels),
                MEASURED(SpoiledRow, direct_pixels)},
    .chart = {"size", "predicted_pixels", "counted_pixels"},
    .question = "One pixel of the image is NaN. How many pixels of the output are?",
    .task = "Sketch their number against the filter size, by FFT and in the direct kernel.",
    .brief = "size predicted_pixels counted_pixels predicted_direct_pixels direct_pixels",
    .highlights = "3 9 15 31",
};

const TableSpec error_table = {
    .name = "error",
    .heading = "The rounding error in parts per million, by FFT and in the direct kernel",
    .row_size = sizeof(ErrorRow),
    .columns = {SETTING(ErrorRow, size), PREDICTED(ErrorRow, predicted_error_ppm),
                MEASURED(ErrorRow, measured_error_ppm),
                PREDICTED(ErrorRow, predicted_direct_error_ppm),
                MEASURED(ErrorRow, direct_error_ppm)},
    .chart = {"size", "predicted_error_ppm", "measured_error_ppm"},
    .question = "Which is more accurate, the FFT or the direct kernel?",
    .task = "Sketch the rounding error of each against the filter size.",
    .brief = "size predicted_error_ppm measured_error_ppm direct_error_ppm",
    .highlights = "3 9 15 31",
};
