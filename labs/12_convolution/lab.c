// Lab 12: each step removes the bottleneck that the one before left, and the last changes the
// algorithm.
#include "lab.h"

#include <stdio.h>

#include "lab/counters.h"
#include "lab/predict.h"

static void plan(Run *run) {
    const int32_t width = unless_quick(run, knob(run, "width"), 33);
    const int32_t height = unless_quick(run, knob(run, "height"), 31);
    for (int32_t step = 0; step < STEP_COUNT; step++) {
        StepRow *row = add_row(run, &step_table);
        row->step = step;
        row->size = knob(run, "size");
        row->width = width;
        row->height = height;
    }
    for (int32_t size = 3; size <= LARGEST_FILTER; size += 2) {
        SizeRow *row = add_row(run, &size_table);
        row->size = size;
        row->width = width;
        row->height = height;
    }
    plan_fft(run, width, height);
}

static int32_t last_step(const Run *run) {
    const Rows paired = where(rows_of(run, &step_table), "step", STEP_PAIRED_OUTPUTS);
    return has_any(paired, "size") ? STEP_PAIRED_OUTPUTS : STEP_FFT;
}

static void predict_step(Run *run, StepRow *row) {
    const StepShape shape = step_shape(row->step, smaller(row->size, 1024));
    const int32_t threads = shape.width * shape.height;
    const int32_t bytes = tile_bytes(row->step, row->size);
    row->tile_bytes = bytes;
    const double resident = predict_blocks(run, describe_kernel(&row->facts, threads, bytes));
    row->occupancy_pct = occupancy_pct(run, resident, threads);
    if (!tile_fits(run, row->step, row->size)) {
        snprintf(row->bottleneck, sizeof row->bottleneck, "tile does not fit");
        return;
    }
    const Work work = step_work(run, row->step, row->size, row->width, row->height, resident);
    row->floor_ms = floor_ms(run, work);
    row->predicted_ms = predict_ms(run, work);
    name_bottleneck(run, work, row->bottleneck);
}

static void predict_counters(Run *run, const StepRow *row) {
    if ((row->step == STEP_TILE || row->step == last_step(run)) &&
        (row->step == STEP_PAIRED_OUTPUTS || tile_fits(run, row->step, row->size))) {
        predict_counter(run, COUNTER_OCCUPANCY_PCT, row->occupancy_pct, "%s",
                        step_names[row->step]);
        predict_counter(run, COUNTER_LOCAL_LOADS, 0, "%s", step_names[row->step]);
    }
}

static double predicted_best_ms(const Run *run, const SizeRow *row) {
    if (last_step(run) == STEP_PAIRED_OUTPUTS) {
        return ((const SizeRow *)saved_row(run, &size_table, row))->predicted_ms;
    }
    const Rows fft = where(rows_of(run, &crossing_table), "size", row->size);
    return tile_fits(run, STEP_FFT, row->size)
               ? lesser(row->predicted_direct_ms, last_of(fft, "predicted_ms"))
               : row->predicted_direct_ms;
}

static void predict(Run *run) {
    predict_fft(run);
    EACH_ROW (StepRow, row, run, step_table) {
        if (row->step == STEP_PAIRED_OUTPUTS) {
            *row = *(const StepRow *)saved_row(run, &step_table, row);
        } else {
            predict_step(run, row);
        }
        predict_counters(run, row);
    }
    EACH_ROW (SizeRow, row, run, size_table) {
        const Work work = least_work(row->size, row->width, row->height);
        row->flop_a_byte = 2 * work.fmas / work.dram_copied_bytes;
        row->roof_tflop_s = 2 * work.fmas / floor_ms(run, work) / 1e9;
        row->predicted_direct_ms =
            late_step_ms(run, STEP_ASYNC_TILE, row->size, row->width, row->height);
        row->predicted_ms = predicted_best_ms(run, row);
        name_bottleneck(run, work, row->bottleneck);
    }
}

static void judge_ladder(Run *run) {
    const Rows steps = rows_of(run, &step_table);
    const Rows last = where(steps, "step", last_step(run));
    const double gain =
        last_of(where(steps, "step", STEP_NAIVE), "measured_ms") / last_of(last, "measured_ms");
    const double last_pct = last_of(last, "occupancy_pct");
    claim_at_least(run, "ladder_speedup", "The last step is far faster than the first", gain, 2,
                   "x as fast");
    claim_at_most(run, "last_occupancy", "The last step has less occupancy than the 16x16 tile",
                  last_pct / last_of(where(steps, "step", STEP_TILE), "occupancy_pct"), 0.75,
                  "x the occupancy");
    set_finding(run, &step_table,
                "%dx%d: the last step is %.1fx as fast as the first, at %.0f%% occupancy",
                knob(run, "size"), knob(run, "size"), gain, last_pct);
}

// NPP is optional, but a claim about every size needs every size.
static void judge_npp(Run *run) {
    const Rows sizes = rows_of(run, &size_table);
    double least_lead = INFINITY;
    for (int32_t size = 3; size <= LARGEST_FILTER; size += 2) {
        const Rows row = where(sizes, "size", size);
        least_lead = lesser(least_lead, last_of(row, "npp_ms") / last_of(row, "measured_ms"));
    }
    if (has_any(sizes, "npp_ms")) {
        claim_at_least(run, "npp_lead", "The faster method is ahead of NPP at every size",
                       least_lead, 1, "x as fast at worst");
    }
}

static const char *why_not(const Run *run) {
    const int32_t bytes = tile_bytes(STEP_ASYNC_TILE, 15);
    return most_smem_for(run, 2) < bytes
               ? "only one tile fits an SM, so loading it cannot overlap the arithmetic"
               : "its DRAM or its shared memory is too slow to keep the FMA units fed";
}

static void judge(Run *run) {
    judge_ladder(run);

    const Rows large = where(rows_of(run, &size_table), "size", 15);
    const Rows small = where(rows_of(run, &size_table), "size", 3);
    const double pixels = last_of(large, "width") * last_of(large, "height");
    const double ceiling_ms =
        floor_ms(run, (Work){.fmas = pixels * convolution_flop(15, 1, 1) / 2});
    const double direct_pct = 100 * ceiling_ms / last_of(large, "direct_ms");
    const double effective_pct = 100 * ceiling_ms / last_of(large, "measured_ms");
    const double copy_pct = 100 *
                            gb_per_s(2 * pixels * PIXEL_BYTES, last_of(small, "measured_ms")) /
                            run->ceilings.copy_gb_s;
    claim_at_least(run, "direct_rate", "At 15x15 the direct kernel nears the FMA ceiling",
                   direct_pct, 70, "% of the ceiling");
    expect_last_claim(run, 100 * ceiling_ms / last_of(large, "predicted_direct_ms"), why_not(run));
    claim_at_least(run, "effective_rate",
                   "Counting the FMAs that it saves, the last step does better", effective_pct, 75,
                   "% of the ceiling");
    expect_last_claim(run, 100 * ceiling_ms / last_of(large, "predicted_ms"),
                      last_step(run) == STEP_FFT
                          ? "its DRAM is so slow that a plain copy takes longer than the FMAs"
                          : why_not(run));
    claim_at_least(run, "copy_rate", "At 3x3 the faster method nears the copy ceiling", copy_pct,
                   75, "% of the ceiling");
    judge_npp(run);
    set_finding(run, &size_table,
                "15x15 reaches %.0f%% of the FMA ceiling, and an effective %.0f%% with fewer FMAs",
                direct_pct, effective_pct);
    if (last_step(run) == STEP_FFT) {
        judge_fft(run);
    }
}

const Lab this_lab = {
    .name = "12_convolution",
    .title = "Convolution",
    .question = "Put it all together: how fast can a 15x15 RGBA convolution go?",
    .kernels = "filter_column copy_tile_async convolve_fft split_radix",
    .tables = {&step_table, &size_table, &crossing_table, &spoiled_table, &error_table},
    .knobs = {{.name = "size",
               .help = "the filter's side, along the ladder",
               .usual = 15,
               .lowest = 3,
               .highest = LARGEST_FILTER,
               .step = 2},
              {.name = "width",
               .help = "the image's width, in pixels",
               .usual = 4096,
               .lowest = 1,
               .highest = 6144},
              {.name = "height",
               .help = "the image's height, in pixels",
               .usual = 4096,
               .lowest = 1,
               .highest = 6144},
              {.name = "place",
               .help = "the NaN's row and column, in an image of 256 x 256",
               .usual = SMALL_SIDE / 2,
               .lowest = 0,
               .highest = SMALL_SIDE - 1}},
    .plan = plan,
    .predict = predict,
    .judge = judge,
};
