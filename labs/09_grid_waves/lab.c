// Lab 09: a grid ends when its busiest SM does, so time rises in steps.
#include "lab.h"

#include "kernels/fma_chains.h"
#include "lab/counters.h"
#include "lab/predict.h"
#include "warplab/waves.h"

enum { FMA_ROUNDS = 256, LINK_STEPS = 32768, SHORTER_BY = 16 };

static void add_grid(Run *run, int32_t bound_by, int32_t blocks) {
    GridRow *row = add_row(run, &grid_table);
    row->bound_by = bound_by;
    row->grid_blocks = blocks;
    row->threads = knob(run, "threads");
    row->steps = bound_by == THROUGHPUT_BOUND ? unless_quick(run, FMA_ROUNDS, 1)
                                              : unless_quick(run, LINK_STEPS, 64);
}

static void add_achieved(Run *run, int32_t blocks) {
    AchievedRow *row = add_row(run, &achieved_table);
    row->grid_blocks = blocks;
    row->threads = knob(run, "threads");
    row->steps = unless_quick(run, LINK_STEPS, 64);
}

static void add_cut(Run *run, int32_t cut, int32_t blocks, int32_t rounds) {
    CureRow *row = add_row(run, &cure_table);
    row->cut = cut;
    row->grid_blocks = blocks;
    row->threads = knob(run, "threads");
    row->steps = rounds;
}

static void plan(Run *run) {
    const int32_t sms = run->device.sm_count;
    const int32_t threads = knob(run, "threads");
    const int32_t resident = most_blocks_of(run, threads);
    const int32_t wave = sms * resident;
    for (int32_t bound_by = THROUGHPUT_BOUND; bound_by <= LATENCY_BOUND; bound_by++) {
        add_grid(run, bound_by, divide_up(sms, 4));
        add_grid(run, bound_by, divide_up(sms, 2));
        for (int32_t step = 1; step <= resident * knob(run, "waves"); step++) {
            add_grid(run, bound_by, step * sms);
            add_grid(run, bound_by, step * sms + 1);
        }
    }
    add_achieved(run, divide_up(sms, 2));
    add_achieved(run, sms);
    for (int32_t waves = 1; waves <= 4; waves++) {
        add_achieved(run, waves * wave);
        add_achieved(run, waves * wave + 1);
    }
    for (int32_t block = 0; block < wave + divide_up(sms, 4); block++) {
        ((TraceRow *)add_row(run, &trace_table))->block = block;
    }
    // Blocks x rounds is the same in all three.
    const int32_t unit = unless_quick(run, SHORTER_BY, 2);
    add_cut(run, ONE_TOO_MANY, sms + 1, unit * sms);
    add_cut(run, MANY_SMALL, unit * (sms + 1), sms);
    add_cut(run, ONE_AN_SM, sms, unit * (sms + 1));
}

// One block fills an SM's FMA pipes, so a second one only takes turns with it.
static double throughput_ms(const Run *run, int32_t blocks, int32_t threads, int32_t rounds) {
    const double busiest = (double)wl_waves(blocks, run->device.sm_count, 1).busiest_sm_blocks;
    return predict_ms(
        run, (Work){.fmas = busiest * run->device.sm_count * threads * rounds * FMAS_A_ROUND});
}

static WlWaves spread_of(const Run *run, int32_t blocks, WlKernel kernel) {
    return wl_waves(blocks, run->device.sm_count, wl_occupancy(&run->arch, &kernel).blocks_per_sm);
}

static void predict(Run *run) {
    const double link_ms = run->ceilings.shared_latency_clocks / run->ceilings.clock_ghz / 1e6;
    EACH_ROW (GridRow, row, run, grid_table) {
        const WlKernel kernel = describe_kernel(&row->facts, row->threads, 0);
        const WlWaves spread = spread_of(run, row->grid_blocks, kernel);
        row->blocks_an_sm = predict_blocks(run, kernel);
        row->waves = spread.waves ? (double)spread.waves : NAN;
        row->busiest_sm_blocks = spread.waves ? (double)spread.busiest_sm_blocks : NAN;
        row->predicted_ms =
            row->bound_by == LATENCY_BOUND
                ? predict_ms(run, (Work){.waiting_ms = row->waves * row->steps * link_ms})
                : throughput_ms(run, row->grid_blocks, row->threads, row->steps);
    }
    EACH_ROW (AchievedRow, row, run, achieved_table) {
        const WlKernel kernel = describe_kernel(&row->facts, row->threads, 0);
        const WlWaves spread = spread_of(run, row->grid_blocks, kernel);
        row->theoretical_pct = predict_occupancy_pct(run, kernel);
        row->predicted_pct = row->theoretical_pct * spread.wave_fill;
        // Nsight Compute averages over the time that an SM is busy, so it can be compared only
        // where all of them are busy throughout.
        if (row->grid_blocks == run->device.sm_count || spread.wave_fill == 1) {
            predict_counter(run, COUNTER_OCCUPANCY_PCT, row->predicted_pct, "%d blocks",
                            row->grid_blocks);
        }
    }
    EACH_ROW (CureRow, row, run, cure_table) {
        row->sm_balance_pct = 100 * wl_waves(row->grid_blocks, run->device.sm_count, 1).sm_balance;
        row->predicted_ms = throughput_ms(run, row->grid_blocks, row->threads, row->steps);
    }
}

static void judge_staircases(Run *run) {
    const int32_t sms = run->device.sm_count;
    const Rows busy = where(rows_of(run, &grid_table), "bound_by", THROUGHPUT_BOUND);
    const Rows waiting = where(rows_of(run, &grid_table), "bound_by", LATENCY_BOUND);
    const double one_more = last_of(where(busy, "grid_blocks", sms + 1), "measured_ms") /
                            last_of(where(busy, "grid_blocks", sms), "measured_ms");
    Agreement throughput = {0};
    Agreement latency = {0};
    compare_rows(&throughput, busy, "predicted_ms", "measured_ms");
    compare_rows(&latency, waiting, "predicted_ms", "measured_ms");
    claim_at_least(run, "one_more_block",
                   "One block more than there are SMs nearly doubles the time", one_more, 1.7,
                   "x the time");
    claim_at_most(run, "throughput_error", "A throughput-bound kernel steps at every SM count",
                  worst_error_pct(&throughput), 15, "% off at worst");
    claim_at_most(run, "latency_error", "A latency-bound kernel steps at every full wave",
                  worst_error_pct(&latency), 15, "% off at worst");
    set_finding(run, &grid_table, "Time rises in steps: %d blocks take %.2fx as long as %d",
                sms + 1, one_more, sms);
}

static void judge_achieved(Run *run) {
    const Rows grids = rows_of(run, &achieved_table);
    const double wave = (double)run->device.sm_count * most_blocks_of(run, knob(run, "threads"));
    const Rows one_past = where(grids, "grid_blocks", wave + 1);
    Agreement achieved = {0};
    compare_rows(&achieved, grids, "predicted_pct", "achieved_pct");
    claim_at_most(run, "achieved_error",
                  "Achieved occupancy is the theoretical one times the waves' fill",
                  worst_error_pct(&achieved), 15, "% off at worst");
    set_finding(run, &achieved_table,
                "One block past a wave, %.0f%% occupancy in theory is %.0f%% in fact",
                last_of(one_past, "theoretical_pct"), last_of(one_past, "achieved_pct"));
}

static void judge(Run *run) {
    judge_staircases(run);
    judge_achieved(run);

    const Rows traces = rows_of(run, &trace_table);
    set_finding(run, &trace_table,
                "A few blocks too many keep the card nearly idle for %.0f%% of the time",
                100 * (1 - least_of(traces, "end_ms") / most_of(traces, "end_ms")));

    const Rows cuts = rows_of(run, &cure_table);
    const double gain = last_of(where(cuts, "cut", ONE_TOO_MANY), "measured_ms") /
                        greater(last_of(where(cuts, "cut", MANY_SMALL), "measured_ms"),
                                last_of(where(cuts, "cut", ONE_AN_SM), "measured_ms"));
    claim_at_least(run, "cure_speedup",
                   "Many short blocks, or an even share for each SM, remove the tail", gain, 1.5,
                   "x as fast");
    set_finding(run, &cure_table, "The same work, cut to suit the SMs, is about %.1fx as fast",
                gain);
}

const Lab this_lab = {
    .name = "09_grid_waves",
    .title = "Grid waves",
    .question = "The profiler warns that my grid is no multiple of the SM count. Does it matter?",
    .kernels = "follow_links",
    .tables = {&grid_table, &achieved_table, &trace_table, &cure_table},
    .knobs = {{.name = "threads",
               .help = "threads per block",
               .usual = 512,
               .lowest = 256,
               .highest = 1024,
               .step = 128},
              {.name = "waves",
               .help = "how many full waves the sweep covers",
               .usual = 2,
               .lowest = 1,
               .highest = 4}},
    .plan = plan,
    .predict = predict,
    .judge = judge,
};
