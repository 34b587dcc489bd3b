// Lab 07: latency is hidden by work in flight, and more warps are only one way to have more.
#include "lab.h"

#include "kernels/load_then_compute.h"
#include "lab/counters.h"
#include "lab/predict.h"
#include "warplab/latency.h"

enum { EQUAL_THREADS_AN_SM = 1024, FLOAT4_BYTES = 16 };

static const int32_t warp_counts[] = {4, 8, 12, 16, 24, 32, 48, 64};

static void plan_curves(Run *run, int32_t chains, int32_t loads) {
    for (size_t i = 0; i < COUNT_OF(warp_counts) && warp_counts[i] <= run->arch.max_warps_per_sm;
         i++) {
        // Shared memory that nothing uses sets the occupancy. The grids are long, so that an SM
        // always has as many warps as it may hold.
        const int32_t blocks = warp_counts[i] / WARPS_A_SMALL_BLOCK;
        const bool is_full = blocks == most_blocks_of(run, SMALL_BLOCK);
        const int32_t smem_bytes = is_full ? 0 : most_smem_for(run, blocks + 1) + 1;

        FmaRow *fma = add_row(run, &fma_table);
        fma->chains = chains;
        fma->warps_an_sm = warp_counts[i];
        fma->smem_bytes = smem_bytes;
        fma->blocks = unless_quick(run, run->device.sm_count * 48, 8);
        fma->rounds = unless_quick(run, 256, 2);

        CopyRow *copy = add_row(run, &copy_table);
        copy->loads_a_thread = loads;
        copy->smem_bytes = smem_bytes;
        copy->floats = unless_quick(run, large_array_floats(run), 1 << 15);
    }
}

static void plan(Run *run) {
    plan_curves(run, 1, 1);
    plan_curves(run, 2, 4);
    plan_curves(run, knob(run, "chains"), knob(run, "loads"));
    for (int32_t waits = WITHOUT_BARRIERS; waits <= WITH_BARRIERS; waits++) {
        for (int32_t threads = 64; threads <= EQUAL_THREADS_AN_SM; threads *= 2) {
            BlockRow *row = add_row(run, &block_table);
            row->waits = waits;
            row->threads = threads;
            row->fmas_per_step = COMPUTE_FMAS_A_STEP;
            row->blocks_an_sm = EQUAL_THREADS_AN_SM / threads;
            row->steps = unless_quick(
                run, large_array_floats(run) / run->device.sm_count / EQUAL_THREADS_AN_SM, 2);
        }
    }
}

// Warps that wait for each other form a group, which loads and then computes. Only the other
// groups' arithmetic can cover its wait.
static Work alternation_work(const Run *run, const BlockRow *row) {
    const Ceilings *card = &run->ceilings;
    const double steps = (double)EQUAL_THREADS_AN_SM * run->device.sm_count * row->steps;
    // The value comes from DRAM, and then goes into shared memory and out again.
    const double wait_ns =
        card->dram_latency_ns + 2 * card->shared_latency_clocks / card->clock_ghz;
    return (Work){.fmas = steps * (row->fmas_per_step ? row->fmas_per_step : 128),
                  .other_instructions = steps * (COMPUTE_OTHERS_PER_STEP + LOOP_INSTRUCTIONS),
                  .dram_read_bytes = steps * sizeof(float),
                  .waiting_ms = row->steps * wait_ns / 1e6,
                  .groups = row->blocks_an_sm,
                  .has_no_barrier = row->waits != WITH_BARRIERS};
}

static void predict(Run *run) {
    const Ceilings *card = &run->ceilings;
    const double fmas_a_clock = card->fma_gflop_s / 2 / card->clock_ghz / run->device.sm_count;
    EACH_ROW (FmaRow, row, run, fma_table) {
        const double a_warp = (double)WL_WARP_SIZE * row->chains;
        const double rate =
            wl_sustained_rate(fmas_a_clock, card->fma_latency_clocks, a_warp * row->warps_an_sm);
        row->occupancy_pct = occupancy_pct(run, row->warps_an_sm, WL_WARP_SIZE);
        row->warps_needed = wl_warps_needed(fmas_a_clock, card->fma_latency_clocks, a_warp);
        row->predicted_pct = 100 * rate / fmas_a_clock;
        if (row->chains == 1 && row->warps_an_sm <= 8) {
            predict_counter(run, COUNTER_OCCUPANCY_PCT, row->occupancy_pct, "%d warps of %d chain",
                            row->warps_an_sm, row->chains);
        }
    }
    // A warp holds its place first for its loads and then for its stores, so both count.
    const double sm_gb_s = card->copy_gb_s / run->device.sm_count;
    EACH_ROW (CopyRow, row, run, copy_table) {
        const double blocks =
            predict_blocks(run, describe_kernel(&row->facts, SMALL_BLOCK, row->smem_bytes));
        const double a_warp = (double)WL_WARP_SIZE * FLOAT4_BYTES * row->loads_a_thread;
        const double in_flight = a_warp * blocks * WARPS_A_SMALL_BLOCK;
        row->occupancy_pct = occupancy_pct(run, blocks, SMALL_BLOCK);
        row->warps_needed = wl_warps_needed(sm_gb_s, card->dram_latency_ns, a_warp);
        row->littles_law_pct =
            100 * wl_sustained_rate(sm_gb_s, card->dram_latency_ns, in_flight) / sm_gb_s;
        const double bytes = (double)row->floats * sizeof(float);
        Work work = {.blocks = bytes / a_warp / WARPS_A_SMALL_BLOCK, .has_no_barrier = true};
        add_streaming(run, &work, false, bytes, blocks);
        row->predicted_pct = 100 * gb_per_s(2 * bytes, predict_ms(run, work)) / card->copy_gb_s;
    }
    EACH_ROW (BlockRow, row, run, block_table) {
        row->occupancy_pct = occupancy_pct(run, row->blocks_an_sm, row->threads);
        row->floor_ms = floor_ms(run, alternation_work(run, row));
        row->predicted_ms = predict_ms(run, alternation_work(run, row));
    }
}

// The third curve, which the knobs set, is the last in its table.
static void judge_curves(Run *run) {
    const Rows fmas = rows_of(run, &fma_table);
    const double fma_pct = last_of(where(fmas, "warps_an_sm", 4), "measured_pct");
    Agreement arithmetic = {0};
    compare_rows(&arithmetic, fmas, "predicted_pct", "measured_pct");
    claim_at_least(run, "fma_at_4_warps",
                   "With independent chains, 4 warps per SM nearly reach the FMA ceiling", fma_pct,
                   80, "% of the ceiling");
    claim_at_most(run, "fma_error", "Little's law predicts the arithmetic",
                  worst_error_pct(&arithmetic), 20, "% off at worst");
    set_finding(run, &fma_table,
                "With %d chains per thread, %.3g%% occupancy gives %.0f%% of the FMA ceiling",
                knob(run, "chains"), occupancy_pct(run, 4, WL_WARP_SIZE), fma_pct);

    const Rows copies = where(rows_of(run, &copy_table), "loads_a_thread", knob(run, "loads"));
    const double copy_pct = last_of(where(copies, "counted_warps", 8), "measured_pct");
    claim_at_least(run, "copy_at_8_warps",
                   "With many loads in flight, 8 warps per SM nearly reach the copy ceiling",
                   copy_pct, 80, "% of the ceiling");
    set_finding(run, &copy_table,
                "With %d loads per thread, %.3g%% occupancy gives %.0f%% of the copy ceiling",
                knob(run, "loads"), occupancy_pct(run, 8, WL_WARP_SIZE), copy_pct);
}

static double large_over_small(const Run *run, int32_t waits) {
    const Rows sizes = where(rows_of(run, &block_table), "waits", waits);
    return last_of(where(sizes, "threads", EQUAL_THREADS_AN_SM), "measured_ms") /
           last_of(where(sizes, "threads", SMALL_BLOCK), "measured_ms");
}

static void judge(Run *run) {
    judge_curves(run);

    const double without = large_over_small(run, WITHOUT_BARRIERS);
    const double with = large_over_small(run, WITH_BARRIERS);
    claim_at_most(run, "size_without_barriers",
                  "Without barriers, one large block is as good as eight small", without, 1.1,
                  "x the time");
    claim_at_least(run, "size_with_barriers", "With barriers, the large block is slower", with,
                   1.15, "x the time");
    set_finding(run, &block_table,
                "One large block takes %.2fx the time of eight with barriers, %.2fx without", with,
                without);
}

const Lab this_lab = {
    .name = "07_latency_hiding",
    .title = "Latency hiding",
    .question =
        "Does 33% occupancy mean 33% of the speed? How much is enough? Do many small blocks "
        "hide latency better than a few large ones?",
    .kernels = "fma_chains batched_copy",
    .tables = {&fma_table, &copy_table, &block_table},
    .knobs = {{.name = "chains",
               .help = "independent FMA chains per thread, on the third curve",
               .usual = 4,
               .choices = {4, 8}},
              {.name = "loads",
               .help = "float4 loads in flight per thread, on the third curve",
               .usual = 16,
               .choices = {2, 8, 16}}},
    .plan = plan,
    .predict = predict,
    .judge = judge,
};
