#include "lab.h"

const TableSpec path_table = {
    .name = "main",
    .heading = "Time against the number of paths, of which each thread takes one",
    .row_size = sizeof(BranchRow),
    .columns = {CHOICE(BranchRow, chosen, NAMES("by lane", "by warp", "no branch")),
                SETTING(BranchRow, paths), SETTING(BranchRow, group), SETTING(BranchRow, threads),
                SETTING(BranchRow, passes), PREDICTED(BranchRow, paths_per_warp),
                PREDICTED(BranchRow, predicted_ms), TIMING(BranchRow)},
    .chart = {"paths", "predicted_ms", "measured_ms", "chosen"},
    .question = "Each thread takes one of several equal paths. Does it matter how they are chosen?",
    .brief = "chosen paths paths_per_warp predicted_ms measured_ms",
    .highlights = "1 2 32",
};

const TableSpec group_table = {
    .name = "groups",
    .heading = "Time against the size of the groups of neighbouring threads that share a path",
    .row_size = sizeof(BranchRow),
    .columns = {SETTING(BranchRow, group), SETTING(BranchRow, paths), SETTING(BranchRow, threads),
                SETTING(BranchRow, passes), PREDICTED(BranchRow, paths_per_warp),
                PREDICTED(BranchRow, predicted_ms), TIMING(BranchRow)},
    .chart = {"group", "predicted_ms", "measured_ms"},
    .question = "Groups of neighbouring threads share a path. Is a larger group always faster?",
    .brief = "group paths_per_warp predicted_ms measured_ms",
    .highlights = "1 8 16 32 33 48 64",
};

const TableSpec loop_table = {
    .name = "loops",
    .heading = "Short and long loops, mixed or sorted beforehand; the sort is not timed",
    .row_size = sizeof(LoopRow),
    .columns = {CHOICE(LoopRow, order, NAMES("mixed", "sorted")), SETTING(LoopRow, long_pct),
                SETTING(LoopRow, items), SETTING(LoopRow, short_passes),
                SETTING(LoopRow, long_passes), PREDICTED(LoopRow, passes_per_warp),
                PREDICTED(LoopRow, predicted_ms), TIMING(LoopRow)},
    .chart = {"long_pct", "predicted_ms", "measured_ms", "order"},
    .question = "Some items need a far longer loop than the rest. Does their order matter?",
    .brief = "order long_pct passes_per_warp predicted_ms measured_ms",
    .highlights = "0 5 25 100",
};
