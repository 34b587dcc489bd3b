#include "lab.h"

const TableSpec stair_table = {
    .name = "main",
    .heading = "Resident blocks per SM, on both sides of every cliff",
    .row_size = sizeof(StairRow),
    .columns = {SETTING(StairRow, threads), SETTING(StairRow, smem_bytes), FACTS(StairRow),
                PREDICTED(StairRow, predicted_blocks), MEASURED(StairRow, counted_blocks),
                MEASURED(StairRow, api_blocks)},
    .chart = {"smem_bytes", "predicted_blocks", "counted_blocks", "threads"},
    .question = "How does occupancy fall as each block asks for more shared memory?",
    .brief = "threads smem_bytes predicted_blocks counted_blocks",
    .compiled_for = ONE_KERNEL,
};

const TableSpec hidden_table = {
    .name = "hidden",
    .heading = "The hidden cost: an even share of the SM, against the largest request that works",
    .row_size = sizeof(HiddenRow),
    .columns = {SETTING(HiddenRow, blocks), SETTING(HiddenRow, even_share_bytes),
                MEASURED(HiddenRow, largest_bytes), PREDICTED(HiddenRow, predicted_hidden_bytes),
                MEASURED(HiddenRow, measured_hidden_bytes)},
    .question = "If N blocks split an SM's shared memory evenly, do all N of them fit?",
    .task = "Sketch the even share less the largest request that fits (bytes), against N.",
    .brief = "blocks even_share_bytes largest_bytes predicted_hidden_bytes measured_hidden_bytes",
};

const TableSpec carveout_table = {
    .name = "carveout",
    .heading = "The carve-out: how much of the L1 a kernel prefers as shared memory",
    .row_size = sizeof(CarveoutRow),
    .columns = {SETTING(CarveoutRow, threads), SETTING(CarveoutRow, smem_bytes),
                SETTING(CarveoutRow, carveout_pct), FACTS(CarveoutRow),
                PREDICTED(CarveoutRow, predicted_blocks), MEASURED(CarveoutRow, counted_blocks),
                MEASURED(CarveoutRow, api_blocks)},
    .chart = {"carveout_pct", "predicted_blocks", "counted_blocks", "threads"},
    .question = "How many blocks fit when a kernel prefers less shared memory and more L1?",
    .brief = "threads smem_bytes carveout_pct predicted_blocks counted_blocks",
    .highlights = "0 10 25 100",
    .compiled_for = ONE_KERNEL,
};

const TableSpec speed_table = {
    .name = "speed",
    .heading = "A latency-bound kernel as shared memory takes its occupancy away",
    .row_size = sizeof(SpeedRow),
    .columns = {SETTING(SpeedRow, threads), SETTING(SpeedRow, smem_bytes),
                SETTING(SpeedRow, floats), FACTS(SpeedRow), PREDICTED(SpeedRow, occupancy_pct),
                PREDICTED(SpeedRow, predicted_gb_s), MEASURED(SpeedRow, measured_gb_s),
                TIMING(SpeedRow), PREDICTED(SpeedRow, littles_law_gb_s)},
    .chart = {"occupancy_pct", "predicted_gb_s", "measured_gb_s"},
    .question = "How fast does a kernel that waits on memory run as its occupancy falls?",
    .brief = "smem_bytes occupancy_pct predicted_gb_s measured_gb_s",
    .compiled_for = ONE_KERNEL,
};
