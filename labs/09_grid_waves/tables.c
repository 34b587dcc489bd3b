#include "lab.h"

const TableSpec grid_table = {
    .name = "main",
    .heading = "Time against the number of blocks in the grid",
    .row_size = sizeof(GridRow),
    .columns = {CHOICE(GridRow, bound_by, NAMES("throughput", "latency")),
                SETTING(GridRow, grid_blocks), SETTING(GridRow, threads), SETTING(GridRow, steps),
                FACTS(GridRow), PREDICTED(GridRow, blocks_an_sm), PREDICTED(GridRow, waves),
                PREDICTED(GridRow, busiest_sm_blocks), PREDICTED(GridRow, predicted_ms),
                TIMING(GridRow)},
    .chart = {"grid_blocks", "predicted_ms", "measured_ms", "bound_by"},
    .question = "How does the time grow as we add blocks to the grid, one at a time?",
    .brief = "bound_by grid_blocks waves busiest_sm_blocks predicted_ms measured_ms",
    .compiled_for = "bound_by",
};

const TableSpec achieved_table = {
    .name = "achieved",
    .heading = "Theoretical against achieved occupancy, from every block's own start and end",
    .row_size = sizeof(AchievedRow),
    .columns = {SETTING(AchievedRow, grid_blocks), SETTING(AchievedRow, threads),
                SETTING(AchievedRow, steps), FACTS(AchievedRow),
                PREDICTED(AchievedRow, theoretical_pct), PREDICTED(AchievedRow, predicted_pct),
                MEASURED(AchievedRow, achieved_pct)},
    .chart = {"grid_blocks", "predicted_pct", "achieved_pct"},
    .question = "How much of its theoretical occupancy does a grid of each size achieve?",
    .brief = "grid_blocks theoretical_pct predicted_pct achieved_pct",
    .compiled_for = ONE_KERNEL,
};

const TableSpec trace_table = {
    .name = "timeline",
    .heading = "Which block ran on which SM, and when",
    .row_size = sizeof(TraceRow),
    .columns = {SETTING(TraceRow, block), MEASURED(TraceRow, sm), MEASURED(TraceRow, slot),
                MEASURED(TraceRow, start_ms), MEASURED(TraceRow, end_ms)},
    .question = "A grid has a few more blocks than the card holds. When is each SM busy?",
    .task = "Sketch a stripe for each SM, against time.",
};

const TableSpec cure_table = {
    .name = "cure",
    .heading = "The cure: the same FMAs, cut up three ways",
    .row_size = sizeof(CureRow),
    .columns = {CHOICE(CureRow, cut,
                       NAMES("one block too many", "many short blocks", "one block an SM")),
                SETTING(CureRow, grid_blocks), SETTING(CureRow, threads), SETTING(CureRow, steps),
                PREDICTED(CureRow, sm_balance_pct), PREDICTED(CureRow, predicted_ms),
                TIMING(CureRow)},
    .chart = {"cut", "predicted_ms", "measured_ms"},
    .question = "The same arithmetic is cut up in three ways. What does one block too many cost?",
    .brief = "cut grid_blocks predicted_ms measured_ms",
};
