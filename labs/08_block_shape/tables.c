#include "lab.h"

#include "kernels/common.h"

#define SHAPE_COLUMNS(cost_name)                                                                   \
    SETTING(ShapeRow, curve), SETTING(ShapeRow, n), SETTING(ShapeRow, width),                      \
        SETTING(ShapeRow, height), CHOICE(ShapeRow, indexing, NAMES(INDEXING_NAMES)),              \
        SETTING(ShapeRow, blocks), SETTING(ShapeRow, repeats), FACTS(ShapeRow),                    \
        PREDICTED(ShapeRow, occupancy_pct),                                                        \
        COLUMN(ShapeRow, cost_a_block, cost_name, ROLE_PREDICTED),                                 \
        PREDICTED(ShapeRow, bottleneck), PREDICTED(ShapeRow, predicted_ms), TIMING(ShapeRow)

const TableSpec bank_table = {
    .name = "main",
    .heading = "Bank conflicts alone: a shared tile, as tile[y][x] and as tile[x][y]",
    .row_size = sizeof(ShapeRow),
    .columns = {SHAPE_COLUMNS("block_wavefronts")},
    .chart = {"n", "predicted_ms", "measured_ms", "curve"},
    .question = "Wide or tall: which blocks read a tile of shared memory faster?",
    .brief = "indexing width height block_wavefronts predicted_ms measured_ms",
    .highlights = "4 16",
    .compiled_for = ONE_KERNEL,
};

const TableSpec sector_table = {
    .name = "coalescing",
    .heading = "Coalescing alone: adding up a stack of frames that stays in L2",
    .row_size = sizeof(ShapeRow),
    .columns = {SHAPE_COLUMNS("block_sectors"), LATER_SETTING(ShapeRow, frames),
                PREDICTED(ShapeRow, block_lines)},
    .chart = {"n", "predicted_ms", "measured_ms", "curve"},
    .question = "Wide or tall: which blocks read an image in global memory faster?",
    .brief = "indexing width height block_lines predicted_ms measured_ms",
    .highlights = "4 16",
    .compiled_for = ONE_KERNEL,
};

const TableSpec warp_table = {
    .name = "warps",
    .heading = "Partial warps alone: the same arithmetic, and no memory",
    .row_size = sizeof(ShapeRow),
    .columns = {SHAPE_COLUMNS("block_warps")},
    .chart = {"n", "predicted_ms", "measured_ms", "curve"},
    .question = "With no memory traffic at all, does a block's size or shape change the time?",
    .brief = "width height block_warps predicted_ms measured_ms",
    .highlights = "1 8 16 32",
    .compiled_for = ONE_KERNEL,
};

const TableSpec tuning_table = {
    .name = "tuning",
    .heading = "The autotuner: every legal block shape for lab 06's update, one run each",
    .row_size = sizeof(TuningRow),
    .columns = {SETTING(TuningRow, width), SETTING(TuningRow, height),
                MEASURED(TuningRow, measured_ms)},
    .question = "We time a stencil with every legal block shape. Where is the fastest?",
    .task = "Name a width and a height.",
};

const TableSpec choice_table = {
    .name = "choice",
    .heading = "The autotuner's winner against cudaOccupancyMaxPotentialBlockSize's size",
    .row_size = sizeof(ChoiceRow),
    .columns = {CHOICE(ChoiceRow, chosen_by,
                       NAMES("autotuner", "API as a row", "API as a tile", "habit")),
                SETTING(ChoiceRow, side), MEASURED(ChoiceRow, width), MEASURED(ChoiceRow, height),
                PREDICTED(ChoiceRow, floor_ms), TIMING(ChoiceRow)},
    .chart = {"chosen_by", "floor_ms", "measured_ms"},
    .question = "How far behind the autotuner's winner are the occupancy API's size and 16x16?",
    .brief = "chosen_by width height floor_ms measured_ms",
};
