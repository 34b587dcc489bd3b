// Lab 16: a matrix product waits for its loads, until each loaded float feeds many FMAs.
#include "lab.h"

#include <stdio.h>

#include "kernels/matmul/ladder.h"
#include "lab/counters.h"
#include "lab/predict.h"

enum {
    LARGE_SIDE = 4096,
    QUICK_DIVISOR = 32,
    PAIRED_PASSES = 2, // A warp's load of float4s from shared memory, if its lanes come in pairs.
};

static const Product other_sizes[] = {
    {.m = 512, .n = 512, .k = 512},
    {.m = 1024, .n = 1024, .k = 1024},
    {.m = 1536, .n = 1536, .k = 1536},
    {.m = 2048, .n = 2048, .k = 2048},
    {.m = LARGE_SIDE - 1, .n = LARGE_SIDE - 1, .k = LARGE_SIDE - 1},
    {.m = LARGE_SIDE, .n = LARGE_SIDE, .k = LARGE_SIDE},
    {.m = LARGE_SIDE, .n = LARGE_SIDE, .k = 32},
    {.m = 256, .n = 256, .k = 8192},
};

double tflop_per_s(int32_t m, int32_t n, int32_t k, double ms) {
    return 2.0 * m * n * k / ms / 1e9;
}

static void plan(Run *run) {
    for (int32_t step = 0; step < MATMUL_STEP_COUNT; step++) {
        StepRow *row = add_row(run, &step_table);
        row->step = step;
        row->m = unless_quick(run, knob(run, "m"), 160);
        row->n = unless_quick(run, knob(run, "n"), 96);
        row->k = unless_quick(run, knob(run, "k"), 40);
        RoofRow *roof = add_row(run, &roof_table);
        roof->step = step;
    }
    for (size_t i = 0; i < COUNT_OF(other_sizes); i++) {
        const Product p = other_sizes[i];
        SizeRow *row = add_row(run, &size_table);
        row->m = unless_quick(run, p.m, p.m / QUICK_DIVISOR);
        row->n = unless_quick(run, p.n, p.n / QUICK_DIVISOR);
        row->k = unless_quick(run, p.k, p.k / QUICK_DIVISOR);
        snprintf(row->sizes, sizeof row->sizes, "%d x %d x %d", row->m, row->n, row->k);
    }
}

static int32_t threads_of(MatmulShape shape) {
    return shape.rows / shape.thread_rows * shape.columns / shape.thread_columns;
}

static double blocks_of(MatmulShape shape, Product p) {
    return (double)divide_up(p.m, shape.rows) * divide_up(p.n, shape.columns);
}

// What the inner loop asks of a warp, for one value of k.
typedef struct {
    double fmas, loads, passes;
} Turn;

static Turn turn_of(int32_t step, Product p) {
    const MatmulShape shape = matmul_shape(step);
    const double fmas = shape.thread_rows * shape.thread_columns;
    const double factors = shape.thread_rows + shape.thread_columns;
    switch (step) {
    case MATMUL_NAIVE:
        return (Turn){fmas, factors,
                      block_cost(WL_WARP_SIZE, 1, 0, (uint64_t)p.k, 0).l1_passes + 1};
    case MATMUL_COALESCED:
    case MATMUL_REGISTER_TILES:
        return (Turn){fmas, factors, factors};
    case MATMUL_SHARED_TILES: // The compiler reads A's row in float4s.
        return (Turn){fmas, 1 + 1.0 / 4, 1 + PAIRED_PASSES / 4.0};
    default:
        return (Turn){fmas, factors / 4, factors / 4 * PAIRED_PASSES};
    }
}

// The busiest SM sets the time, so every SM is counted as if it had that many blocks (lab 09).
static Work step_work(const Run *run, int32_t step, Product p, const KernelFacts *facts) {
    const MatmulShape shape = matmul_shape(step);
    const double sm_blocks = ceil(blocks_of(shape, p) / run->device.sm_count);
    const double slices = divide_up(p.k, shape.depth);
    const double slice_floats = (double)shape.depth * (shape.rows + shape.columns);
    const Turn turn = turn_of(step, p);

    Work work = {.blocks = sm_blocks * run->device.sm_count,
                 .has_no_barrier = step < MATMUL_SHARED_TILES};
    const double turns = work.blocks * threads_of(shape) * slices * shape.depth;
    work.fmas = turns * turn.fmas;
    work.other_instructions = turns * turn.loads;
    work.l1_passes = turns / WL_WARP_SIZE * turn.passes;
    if (step >= MATMUL_SHARED_TILES) { // Each float of a slice is loaded once and stored once.
        const double floats = work.blocks * slices * slice_floats;
        const double width = step >= MATMUL_WIDE_LOADS ? 4 : 1;
        // A float4 that is not aligned takes four loads, each with the passes of the whole.
        const double loads = has_aligned_rows(p.n, p.k) ? 1 : width;
        work.other_instructions += floats / width * (loads + 1);
        work.l1_passes += floats / WL_WARP_SIZE * (loads + 1);
    }

    // L1 or the tiles serve a block's own repeats, and L2 those of different blocks.
    const double read_bytes = sizeof(float) * ((double)p.m + p.n) * p.k;
    const double written_bytes = sizeof(float) * (double)p.m * p.n;
    const bool is_cached = stays_in_l2(run, read_bytes + written_bytes);
    add_traffic(&work, is_cached, read_bytes, 0);
    work.l2_read_bytes = blocks_of(shape, p) * slices * slice_floats * sizeof(float);

    // A block waits for every slice, or with two buffers only for the first. At the end it has
    // no FMAs left to cover the writing of its outputs, at its SM's share of the rate.
    const double write_gb_s = is_cached ? run->ceilings.l2_write_gb_s : run->ceilings.copy_gb_s;
    const double write_ns = written_bytes / write_gb_s / sm_blocks;
    const double resident = predict_blocks(run, describe_kernel(facts, threads_of(shape), 0));
    const double waits = step == MATMUL_DOUBLE_BUFFER ? 1 : slices;
    add_waiting(run, &work, resident, waits * run->ceilings.l2_latency_ns + write_ns);
    return work;
}

static void predict_counters(Run *run, int32_t step, Product p) {
    const Turn turn = turn_of(step, p);
    if (step >= MATMUL_REGISTER_TILES) {
        predict_counter(run, COUNTER_WAVEFRONTS, turn.passes / turn.loads, "%s", step_names[step]);
        predict_counter(run, COUNTER_LOCAL_LOADS, 0, "%s", step_names[step]);
    }
    // One load of the two has a single address. A warp at a ragged edge would touch fewer sectors.
    if (step <= MATMUL_COALESCED && p.m % SMALL_TILE == 0 && p.n % SMALL_TILE == 0 && p.k >= 8) {
        const uint64_t stride = step == MATMUL_NAIVE ? (uint64_t)p.k : 1;
        const double sectors = block_cost(WL_WARP_SIZE, 1, 0, stride, 0).sectors + 1;
        predict_counter(run, COUNTER_SECTORS, sectors / turn.loads, "%s", step_names[step]);
    }
}

static void predict_step(Run *run, StepRow *row, RoofRow *roof) {
    const Product p = {.m = row->m, .n = row->n, .k = row->k};
    const int32_t threads = threads_of(matmul_shape(row->step));
    const Work work = step_work(run, row->step, p, &row->facts);
    row->occupancy_pct = predict_occupancy_pct(run, describe_kernel(&row->facts, threads, 0));
    row->predicted_ms = predict_ms(run, work);
    name_bottleneck(run, work, row->bottleneck);
    predict_counters(run, row->step, p);
    if (roof) {
        const Turn turn = turn_of(row->step, p);
        roof->flop_a_byte = 2 * WL_WARP_SIZE * turn.fmas / (turn.passes * WL_LINE_BYTES);
        roof->roof_tflop_s =
            lesser(roof->flop_a_byte * run->ceilings.shared_gb_s, run->ceilings.fma_gflop_s) / 1000;
        roof->predicted_tflop_s = tflop_per_s(p.m, p.n, p.k, row->predicted_ms);
    }
}

static RoofRow *roof_of(const Run *run, int32_t step) {
    EACH_ROW (RoofRow, row, run, roof_table) {
        if (row->step == step) {
            return row;
        }
    }
    return NULL;
}

static void predict(Run *run) {
    EACH_ROW (StepRow, row, run, step_table) {
        predict_step(run, row, roof_of(run, row->step));
    }
    EACH_ROW (SizeRow, row, run, size_table) {
        const Product p = {.m = row->m, .n = row->n, .k = row->k};
        row->grid_blocks = blocks_of(matmul_shape(MATMUL_DOUBLE_BUFFER), p);
        row->predicted_ms = predict_ms(run, step_work(run, MATMUL_DOUBLE_BUFFER, p, &row->facts));
        row->predicted_tflop_s = tflop_per_s(p.m, p.n, p.k, row->predicted_ms);
    }
}

static double gain(const Run *run, const char *column, int32_t before, int32_t after) {
    const Rows steps = rows_of(run, &step_table);
    return last_of(where(steps, "step", before), column) /
           last_of(where(steps, "step", after), column);
}

static void claim_gain(Run *run, const char *id, const char *claim, int32_t before, int32_t after,
                       double threshold) {
    claim_at_least(run, id, claim, gain(run, "measured_ms", before, after), threshold, "x as fast");
    expect_last_claim(run, gain(run, "predicted_ms", before, after),
                      "a product of these sizes has too few large tiles to share out evenly");
}

static void judge_ladder(Run *run) {
    claim_gain(run, "coalescing_gain", "Coalescing makes the naive kernel far faster", MATMUL_NAIVE,
               MATMUL_COALESCED, 2);
    claim_gain(run, "register_gain", "Tiles in registers are far faster than shared tiles alone",
               MATMUL_SHARED_TILES, MATMUL_REGISTER_TILES, 2);
    claim_gain(run, "tuning_gain", "Wide loads and double buffering gain some more",
               MATMUL_REGISTER_TILES, MATMUL_DOUBLE_BUFFER, 1.1);
    set_finding(run, &step_table,
                "Coalescing gains %.1fx, shared tiles %.1fx, register tiles %.1fx",
                gain(run, "measured_ms", MATMUL_NAIVE, MATMUL_COALESCED),
                gain(run, "measured_ms", MATMUL_COALESCED, MATMUL_SHARED_TILES),
                gain(run, "measured_ms", MATMUL_SHARED_TILES, MATMUL_REGISTER_TILES));
}

static void judge_roofline(Run *run) {
    const Rows tiles = where(rows_of(run, &roof_table), "step", MATMUL_SHARED_TILES);
    const double rate = last_of(tiles, "measured_tflop_s");
    claim_at_most(run, "shared_roof", "With one output per thread, shared memory caps the rate",
                  100 * rate / last_of(tiles, "roof_tflop_s"), 100, "% of the roof");
    set_finding(run, &roof_table, "One output per thread stops at %.0f%% of the FMA ceiling",
                1e5 * rate / run->ceilings.fma_gflop_s);
}

static void judge_sizes(Run *run) {
    const int32_t side = unless_quick(run, LARGE_SIDE, LARGE_SIDE / QUICK_DIVISOR);
    const Rows sizes = rows_of(run, &size_table);
    const Rows large = where(where(where(sizes, "m", side), "n", side), "k", side);
    const double ms = last_of(large, "measured_ms");
    const double share_pct = 1e5 * tflop_per_s(side, side, side, ms) / run->ceilings.fma_gflop_s;
    claim_at_least(run, "fma_rate", "On a large product the last step nears the FMA ceiling",
                   share_pct, 55, "% of the ceiling");
    if (has_any(sizes, "cublas_ms")) {
        const double lead = last_of(large, "cublas_ms") / ms;
        claim_at_least(run, "cublas_lead", "There it keeps up with cuBLAS", lead, 0.8, "x as fast");
        set_finding(run, &size_table, "At %d cubed, the last step is %.2fx as fast as cuBLAS", side,
                    lead);
    } else {
        set_finding(run, &size_table, "At %d cubed, the last step has %.0f%% of the FMA ceiling",
                    side, share_pct);
    }
}

static void judge(Run *run) {
    judge_ladder(run);
    judge_roofline(run);
    judge_sizes(run);
}

const Lab this_lab = {
    .name = "16_matmul",
    .title = "Matrix multiplication",
    .question = "My multiply uses shared tiles, so why is cuBLAS five times as fast?",
    .kernels = "multiply_shared_tiles multiply_register_tiles multiply_double_buffered",
    .tables = {&step_table, &roof_table, &size_table},
    .knobs = {{.name = "m",
               .help = "the rows of A and C, along the ladder",
               .usual = LARGE_SIDE,
               .lowest = 1,
               .highest = LARGE_SIDE},
              {.name = "n",
               .help = "the columns of B and C",
               .usual = LARGE_SIDE,
               .lowest = 1,
               .highest = LARGE_SIDE},
              {.name = "k",
               .help = "the columns of A, and the rows of B",
               .usual = 1024,
               .lowest = 1,
               .highest = LARGE_SIDE}},
    .plan = plan,
    .predict = predict,
    .judge = judge,
};
