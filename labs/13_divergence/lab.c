// Lab 13: a warp's time is that of all the paths that its lanes take, and of its longest loop.
#include "lab.h"

#include "kernels/branches.h"
#include "kernels/uneven_loops.h"
#include "lab/counters.h"
#include "lab/predict.h"
#include "warplab/divergence.h"

enum { SHORT_PASSES = 4, FEW_LONG_PCT = 5 };

static const int32_t path_counts[] = {1, 2, 3, 4, 8, 12, 16, 24, MOST_BRANCH_PATHS};
static const int32_t groups[] = {1, 4, 8, 12, 16, 24, 31, 32, 33, 40, 48, 63, 64, 65, 80, 96};
static const int32_t long_pcts[] = {0, FEW_LONG_PCT, 10, 25, 50, 75, 100};

// Where some warps have more paths than others, they straggle at the end. A long grid hides that.
static BranchRow *add_branch_row(Run *run, const TableSpec *table, int32_t paths, int32_t group) {
    const int32_t blocks_per_sm = table == &group_table ? 384 : 96;
    BranchRow *row = add_row(run, table);
    row->paths = paths;
    row->group = group;
    row->threads = unless_quick(run, run->device.sm_count * blocks_per_sm, 8) * BLOCK_THREADS;
    row->passes = unless_quick(run, 128, 2);
    return row;
}

static void plan(Run *run) {
    for (int32_t chosen = BY_LANE; chosen <= NO_BRANCH; chosen++) {
        const int32_t group = chosen == BY_WARP ? WL_WARP_SIZE : 1;
        for (size_t i = 0; i < COUNT_OF(path_counts); i++) {
            add_branch_row(run, &path_table, path_counts[i], group)->chosen = chosen;
        }
    }
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        add_branch_row(run, &group_table, knob(run, "paths"), groups[i]);
    }
    for (int32_t order = MIXED; order <= SORTED; order++) {
        for (size_t i = 0; i < COUNT_OF(long_pcts); i++) {
            LoopRow *row = add_row(run, &loop_table);
            row->order = order;
            row->long_pct = long_pcts[i];
            // So many that even a few long items, once sorted, fill every SM.
            row->items = unless_quick(run, run->device.sm_count * 512, 8) * BLOCK_THREADS;
            row->short_passes = SHORT_PASSES;
            row->long_passes = unless_quick(run, knob(run, "passes"), 2 * SHORT_PASSES);
        }
    }
}

// An idle lane takes its turn like a busy one, so every thread is charged for all that its warp
// runs. Returns the lanes that are active in the average instruction.
static double predict_branches(const Run *run, BranchRow *row) {
    const bool has_branch = row->chosen != NO_BRANCH;
    const double warps = (double)row->threads / WL_WARP_SIZE;
    const double setup =
        BRANCH_SETUP_INSTRUCTIONS + has_branch * MOST_BRANCH_PATHS * BRANCH_INSTRUCTIONS_PER_TEST;
    row->paths_per_warp =
        wl_paths_run(row->threads, row->group, has_branch ? row->paths : 1) / warps;
    const double passes = row->paths_per_warp * row->passes;
    row->predicted_ms = predict_ms(
        run, (Work){.fmas = passes * BRANCH_FMAS_PER_PASS * row->threads,
                    .other_instructions = (setup + passes * LOOP_INSTRUCTIONS) * row->threads});
    const double per_pass = BRANCH_FMAS_PER_PASS + LOOP_INSTRUCTIONS;
    return WL_WARP_SIZE * (setup + row->passes * per_pass) / (setup + passes * per_pass);
}

static double mean_passes(const LoopRow *row, double long_share) {
    return long_share * row->long_passes + (1 - long_share) * row->short_passes;
}

// A warp of mixed items is short only if all its 32 items are. This too returns the active lanes.
static double predict_loops(const Run *run, LoopRow *row) {
    const double long_items = row->long_pct / 100.0;
    const double long_warps =
        row->order == SORTED ? long_items : 1 - pow(1 - long_items, WL_WARP_SIZE);
    const double passes = mean_passes(row, long_warps);
    const double setup = UNEVEN_SETUP_INSTRUCTIONS;
    Work work = {.blocks = (double)row->items / BLOCK_THREADS,
                 .fmas = passes * UNEVEN_FMAS_PER_PASS * row->items,
                 .other_instructions = (setup + passes * LOOP_INSTRUCTIONS) * row->items,
                 .has_no_barrier = true};
    add_streaming(run, &work, false, (double)row->items * sizeof(float),
                  most_blocks_of(run, BLOCK_THREADS));
    row->passes_per_warp = passes;
    row->predicted_ms = predict_ms(run, work);
    const double per_pass = UNEVEN_FMAS_PER_PASS + LOOP_INSTRUCTIONS;
    return WL_WARP_SIZE * (setup + mean_passes(row, long_items) * per_pass) /
           (setup + passes * per_pass);
}

static void predict(Run *run) {
    EACH_ROW (BranchRow, row, run, path_table) {
        predict_branches(run, row);
    }
    EACH_ROW (BranchRow, row, run, group_table) {
        const double lanes = predict_branches(run, row);
        if (row->group == 1 || row->group == WL_WARP_SIZE || row->group == WL_WARP_SIZE + 1) {
            predict_counter(run, COUNTER_ACTIVE_LANES, lanes, BRANCH_KEY, row->paths, row->group);
        }
    }
    EACH_ROW (LoopRow, row, run, loop_table) {
        const double lanes = predict_loops(run, row);
        if (row->long_pct == FEW_LONG_PCT) {
            predict_counter(run, COUNTER_ACTIVE_LANES, lanes, LOOP_KEY, order_name(row),
                            row->long_pct);
        }
    }
}

static double ms_where(Rows rows, const char *column, int32_t value) {
    return last_of(where(rows, column, value), "measured_ms");
}

static void judge_branches(Run *run) {
    const Rows most_paths = where(rows_of(run, &path_table), "paths", MOST_BRANCH_PATHS);
    const double no_branch = ms_where(most_paths, "chosen", NO_BRANCH);
    const double by_lane = ms_where(most_paths, "chosen", BY_LANE) / no_branch;
    const double by_warp = ms_where(most_paths, "chosen", BY_WARP) / no_branch;
    claim_at_least(run, "lane_slowdown", "A warp whose lanes take 32 paths pays for them all",
                   by_lane, 24, "x the time with no branch");
    claim_at_most(run, "warp_slowdown", "A branch that whole warps take is all but free", by_warp,
                  1.2, "x the time with no branch");
    set_finding(run, &path_table,
                "32 paths take %.0fx the time if lanes choose, and %.2fx if whole warps do",
                by_lane, by_warp);

    const Rows sizes = rows_of(run, &group_table);
    const double straddling =
        ms_where(sizes, "group", WL_WARP_SIZE + 1) / ms_where(sizes, "group", WL_WARP_SIZE);
    claim_at_least(run, "straddle_slowdown", "Groups of 33 threads are slower than groups of 32",
                   straddling, 1.5, "x the time");
    set_finding(run, &group_table,
                "Groups must line up with warps: those of 33 take %.2fx the time of those of 32",
                straddling);

    Agreement agreement = {0};
    compare_rows(&agreement, rows_of(run, &path_table), "predicted_ms", "measured_ms");
    compare_rows(&agreement, sizes, "predicted_ms", "measured_ms");
    claim_at_most(run, "path_error", "The paths per warp predict the time",
                  worst_error_pct(&agreement), 20, "% off at worst");
}

static void judge_loops(Run *run) {
    const Rows few_long = where(rows_of(run, &loop_table), "long_pct", FEW_LONG_PCT);
    const double gain = ms_where(few_long, "order", MIXED) / ms_where(few_long, "order", SORTED);
    claim_at_least(run, "sort_speedup", "With a few long items, sorted work is much faster", gain,
                   3, "x the speed");
    set_finding(run, &loop_table, "With %d%% of the items long, sorted work runs %.1fx as fast",
                FEW_LONG_PCT, gain);

    Agreement agreement = {0};
    compare_rows(&agreement, rows_of(run, &loop_table), "predicted_ms", "measured_ms");
    claim_at_most(run, "loop_error", "Each warp's longest loop predicts the time",
                  worst_error_pct(&agreement), 20, "% off at worst");
}

static void judge(Run *run) {
    judge_branches(run);
    judge_loops(run);
}

const Lab this_lab = {
    .name = "13_divergence",
    .title = "Divergence",
    .question = "Each thread takes only one side of a branch, so why does it cost both? Which "
                "branches are free, and what cures the others?",
    .kernels = "choose_code choose_data uneven_loops",
    .tables = {&path_table, &group_table, &loop_table},
    .knobs = {{.name = "paths",
               .help = "the paths that groups of threads choose among",
               .usual = 4,
               .lowest = 2,
               .highest = MOST_BRANCH_PATHS},
              {.name = "passes",
               .help = "passes of a long item's loop, where a short one has 4",
               .usual = 128,
               .lowest = 32,
               .highest = 256}},
    .plan = plan,
    .predict = predict,
    .judge = judge,
};
