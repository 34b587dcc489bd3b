#include "lab.h"

#include "kernels/common.h"

const TableSpec spill_table = {
    .name = "main",
    .heading = "First cause: launch bounds buy occupancy with spills",
    .row_size = sizeof(SpillRow),
    .columns = {SETTING(SpillRow, demanded_blocks), SETTING(SpillRow, grid_blocks),
                SETTING(SpillRow, rounds), FACTS(SpillRow), PREDICTED(SpillRow, occupancy_pct),
                MEASURED(SpillRow, counted_blocks), PREDICTED(SpillRow, predicted_ms),
                TIMING(SpillRow)},
    .chart = {"occupancy_pct", "predicted_ms", "measured_ms"},
    .question = "Launch bounds force the occupancy up. By how much does the time change?",
    .brief = "occupancy_pct registers local_bytes predicted_ms measured_ms",
    .compiled_for = "demanded_blocks",
};

const TableSpec cache_table = {
    .name = "cache",
    .heading = "Second cause: one binary, the same work, and more tables than L1 holds",
    .row_size = sizeof(CacheRow),
    .columns = {SETTING(CacheRow, blocks_an_sm), SETTING(CacheRow, table_bytes),
                SETTING(CacheRow, gathers_a_thread), PREDICTED(CacheRow, occupancy_pct),
                MEASURED(CacheRow, counted_blocks), PREDICTED(CacheRow, predicted_hit_pct),
                PREDICTED(CacheRow, predicted_ms), TIMING(CacheRow),
                LATER_SETTING(CacheRow, tables)},
    .chart = {"occupancy_pct", "predicted_ms", "measured_ms"},
    .question = "Every 128 threads read a table of their own. At what occupancy does that hurt?",
    .brief = "occupancy_pct predicted_hit_pct predicted_ms measured_ms",
};

#define SHAPE_COLUMNS                                                                              \
    CHOICE(ShapeRow, indexing, NAMES(INDEXING_NAMES)), SETTING(ShapeRow, block_side),              \
        SETTING(ShapeRow, side), FACTS(ShapeRow), PREDICTED(ShapeRow, occupancy_pct),              \
        PREDICTED(ShapeRow, bottleneck), PREDICTED(ShapeRow, predicted_ms), TIMING(ShapeRow)

const TableSpec shape_table = {
    .name = "stencil",
    .heading = "The false cause: a finite-difference update over square blocks",
    .row_size = sizeof(ShapeRow),
    .columns = {SHAPE_COLUMNS},
    .chart = {"block_side", "predicted_ms", "measured_ms", "indexing"},
    .question = "Which square block runs a stencil fastest, and does the indexing matter?",
    .brief = "indexing block_side occupancy_pct bottleneck predicted_ms measured_ms",
    .compiled_for = "indexing",
};

const TableSpec cached_table = {
    .name = "shapes",
    .heading =
        "The same update down columns, by blocks of 256 threads, on an image that stays in L2",
    .row_size = sizeof(ShapeRow),
    .columns = {SHAPE_COLUMNS, SETTING(ShapeRow, block_height), SETTING(ShapeRow, repeats)},
    .chart = {"block_side", "predicted_ms", "measured_ms"},
    .question = "These blocks all have 256 threads. Does their width matter?",
    .brief = "block_side block_height occupancy_pct bottleneck predicted_ms measured_ms",
    .borrowed = {{"block_side", "block_width"}},
    .compiled_for = "indexing",
};
