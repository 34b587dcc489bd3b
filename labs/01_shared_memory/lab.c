// Lab 01: a block's shared memory decides how many blocks share an SM.
#include "lab.h"

#include "kernels/serial_sum.h"
#include "lab/counters.h"
#include "lab/predict.h"
#include "warplab/latency.h"

static void add_stair(Run *run, int32_t threads, int32_t smem_bytes) {
    StairRow *row = add_row(run, &stair_table);
    row->threads = threads;
    row->smem_bytes = smem_bytes;
}

// The last byte that keeps each number of blocks, and the first that loses one.
static void plan_staircase(Run *run, int32_t threads) {
    add_stair(run, threads, 0);
    for (int32_t blocks = most_blocks_of(run, threads); blocks >= 2; blocks--) {
        add_stair(run, threads, most_smem_for(run, blocks));
        add_stair(run, threads, most_smem_for(run, blocks) + 1);
    }
    add_stair(run, threads, most_smem_for(run, 1));
}

static void plan_carveouts(Run *run, int32_t threads, int32_t smem_bytes) {
    static const int32_t percents[] = {0, 5, 10, 25, 50, 75, 100};
    for (size_t i = 0; i < COUNT_OF(percents); i++) {
        CarveoutRow *row = add_row(run, &carveout_table);
        row->threads = threads;
        row->smem_bytes = smem_bytes;
        row->carveout_pct = percents[i];
    }
}

static void plan(Run *run) {
    const int32_t threads = knob(run, "threads");
    plan_staircase(run, threads);
    if (!run->is_quick) {
        plan_staircase(run, threads == 128 ? 256 : 128);
        plan_staircase(run, threads == 512 ? 256 : 512);
    }

    for (int32_t blocks = 2; blocks <= unless_quick(run, 8, 2); blocks++) {
        HiddenRow *row = add_row(run, &hidden_table);
        const int32_t unit = run->arch.smem_alloc_unit;
        row->blocks = blocks;
        row->even_share_bytes = run->arch.smem_per_sm / blocks / unit * unit;
    }

    plan_carveouts(run, 256, knob(run, "smem"));
    plan_carveouts(run, 32, 0);

    const int32_t floats_a_block = threads * SERIAL_SUM_STEPS;
    for (int32_t blocks = 1; blocks <= most_blocks_of(run, threads); blocks++) {
        SpeedRow *row = add_row(run, &speed_table);
        row->threads = threads;
        row->smem_bytes = most_smem_for(run, blocks);
        row->floats =
            unless_quick(run, large_array_floats(run), 1 << 16) / floats_a_block * floats_a_block;
    }
}

static void predict(Run *run) {
    EACH_ROW (StairRow, row, run, stair_table) {
        row->predicted_blocks =
            predict_blocks(run, describe_kernel(&row->facts, row->threads, row->smem_bytes));
    }
    EACH_ROW (HiddenRow, row, run, hidden_table) {
        // Where a block may not have even its share, that cap shows up here too.
        row->predicted_hidden_bytes = row->even_share_bytes - most_smem_for(run, row->blocks);
    }
    EACH_ROW (CarveoutRow, row, run, carveout_table) {
        WlKernel kernel = describe_kernel(&row->facts, row->threads, row->smem_bytes);
        kernel.prefers_carveout = true;
        kernel.carveout_percent = row->carveout_pct;
        row->predicted_blocks = predict_blocks(run, kernel);
    }
    // Each resident thread has one float in flight. Little's law (lab 07) gives the rate if the
    // latency stays as it is, but it rises as DRAM gets busy.
    EACH_ROW (SpeedRow, row, run, speed_table) {
        const double blocks =
            predict_blocks(run, describe_kernel(&row->facts, row->threads, row->smem_bytes));
        const double bytes_in_flight = blocks * row->threads * run->device.sm_count * sizeof(float);
        const double bytes = (double)row->floats * sizeof(float);
        Work work = {.blocks = (double)row->floats / SERIAL_SUM_STEPS / row->threads,
                     .dram_read_bytes = bytes,
                     .has_no_barrier = true};
        add_waiting(run, &work, blocks, SERIAL_SUM_STEPS * run->ceilings.dram_latency_ns);
        row->occupancy_pct = occupancy_pct(run, blocks, row->threads);
        row->littles_law_gb_s = wl_sustained_rate(run->ceilings.read_gb_s,
                                                  run->ceilings.dram_latency_ns, bytes_in_flight);
        row->predicted_gb_s = gb_per_s(bytes, predict_ms(run, work));
        predict_counter(run, COUNTER_OCCUPANCY_PCT, row->occupancy_pct, "%d bytes",
                        row->smem_bytes);
    }
}

static void judge_staircase(Run *run) {
    Agreement stairs = {0};
    compare_rows(&stairs, rows_of(run, &stair_table), "predicted_blocks", "counted_blocks");
    claim_at_least(run, "staircase", "The blocks counted per SM equal the model on every staircase",
                   equal_points_pct(&stairs), 100, "% of points");
    set_finding(run, &stair_table,
                "One more byte costs a whole block: the model is right at %.0f of %d points",
                equal_points(&stairs), stairs.points);

    const Rows searches = rows_of(run, &hidden_table);
    Agreement hidden = {0};
    compare_rows(&hidden, searches, "predicted_hidden_bytes", "measured_hidden_bytes");
    claim_at_least(run, "hidden_cost",
                   "A search on the hardware finds the model's hidden cost per block",
                   equal_points_pct(&hidden), 100, "% of points");
    set_finding(run, &hidden_table, "A block is charged %.0f bytes more than it asks for",
                last_of(searches, "measured_hidden_bytes"));
}

static void judge_carveout(Run *run) {
    const Rows carveouts = rows_of(run, &carveout_table);
    Agreement with_smem = {0};
    compare_rows(&with_smem, between(carveouts, "smem_bytes", 1, INFINITY), "predicted_blocks",
                 "counted_blocks");
    const Rows exception = where(where(carveouts, "smem_bytes", 0), "carveout_pct", 0);
    const double counted = last_of(exception, "counted_blocks");
    const double by_rule = last_of(exception, "predicted_blocks");
    claim_at_least(run, "carveout", "A smaller carve-out holds fewer blocks, as the model says",
                   equal_points_pct(&with_smem), 100, "% of points");
    claim_at_least(
        run, "carveout_exception",
        "With no shared memory and a 0% carve-out, the hardware holds more than the rule",
        counted / by_rule, 1.5, "x the blocks");
    expect_last_claim(
        run, most_blocks_of(run, WL_WARP_SIZE) / by_rule,
        "it reserves no shared memory per block, so the rule already allows every block");
    set_finding(
        run, &carveout_table,
        "With no shared memory at 0%%, NVIDIA's rule says %.0f blocks and the SM holds %.0f",
        by_rule, counted);
}

static void judge(Run *run) {
    judge_staircase(run);
    judge_carveout(run);

    const Rows speeds = rows_of(run, &speed_table);
    const double slowdown = last_of(speeds, "measured_gb_s") / first_of(speeds, "measured_gb_s");
    claim_at_least(run, "latency_slowdown",
                   "A latency-bound kernel is slower with one block per SM", slowdown, 1.5,
                   "x the time");
    set_finding(run, &speed_table,
                "With one block per SM, a latency-bound kernel takes %.1fx as long", slowdown);
}

const Lab this_lab = {
    .name = "01_shared_memory",
    .title = "Shared memory",
    .question =
        "I made my shared tile a little larger, and my occupancy dropped. Why, and does it matter?",
    .kernels = "serial_sum took_census",
    .tables = {&stair_table, &hidden_table, &carveout_table, &speed_table},
    .knobs = {{.name = "threads",
               .help = "threads per block, on the first staircase and for speed",
               .usual = 256,
               .lowest = 32,
               .highest = 1024,
               .step = 32},
              {.name = "smem",
               .help = "bytes of shared memory per block, in the carve-out experiment",
               .usual = 14400,
               .lowest = 1,
               .highest = 49152}},
    .plan = plan,
    .predict = predict,
    .judge = judge,
};
