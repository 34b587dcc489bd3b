// Lab 12's last step: where the FFT overtakes the direct kernel, and what it costs.
#include "lab.h"

#include <float.h>

#include "kernels/convolution/fft.h"
#include "lab/predict.h"

enum { FFT_STAGES = 6 }; // Each stage doubles the length, from 1 to FFT_SIDE.

void plan_fft(Run *run, int32_t width, int32_t height) {
    for (int32_t size = 3; size <= LARGEST_FILTER; size += 2) {
        CrossingRow *crossing = add_row(run, &crossing_table);
        crossing->size = size;
        crossing->width = width;
        crossing->height = height;
        SpoiledRow *spoiled = add_row(run, &spoiled_table);
        spoiled->size = size;
        spoiled->side = SMALL_SIDE;
        spoiled->place = knob(run, "place");
        ErrorRow *error = add_row(run, &error_table);
        error->size = size;
    }
}

static void predict_crossing(const Run *run, CrossingRow *row) {
    const double image_bytes = (double)row->width * row->height * PIXEL_BYTES;
    row->floor_ms = floor_ms(run, (Work){.dram_copied_bytes = 2 * image_bytes});
    row->predicted_direct_ms =
        late_step_ms(run, STEP_ASYNC_TILE, row->size, row->width, row->height);
    if (tile_fits(run, STEP_FFT, row->size)) {
        const WlKernel kernel =
            describe_kernel(&row->facts, FFT_THREADS, tile_bytes(STEP_FFT, row->size));
        const Work work = step_work(run, STEP_FFT, row->size, row->width, row->height,
                                    predict_blocks(run, kernel));
        row->predicted_ms = predict_ms(run, work);
        name_bottleneck(run, work, row->bottleneck);
    }
}

static void predict_spoiled(SpoiledRow *row) {
    if (leaves_outputs(row->size) && row->side <= UINT16_MAX) {
        const int32_t reach = row->size / 2;
        const double direct =
            lesser(reach, row->place) + 1 + lesser(reach, row->side - 1.0 - row->place);
        row->predicted_direct_pixels = direct * direct;
        row->predicted_pixels = pow(fft_spoiled_along(row->side, row->size, row->place), 2);
    }
}

// A rounding errs evenly within a float's last place, and a typical float is sqrt(2) times the
// power of two below it. Roundings are independent, so it is their squares that add up.
static double error_ppm(double roundings) {
    return 1e6 * FLT_EPSILON / sqrt(12) / sqrt(2) * sqrt(roundings);
}

void predict_fft(Run *run) {
    EACH_ROW (CrossingRow, row, run, crossing_table) {
        predict_crossing(run, row);
    }
    EACH_ROW (SpoiledRow, row, run, spoiled_table) {
        predict_spoiled(row);
    }
    EACH_ROW (ErrorRow, row, run, error_table) {
        row->predicted_error_ppm = error_ppm(FFT_PASSES * FFT_STAGES + 1);
        // The direct sum grows from nothing, so its roundings count a third on average.
        row->predicted_direct_error_ppm = error_ppm((double)row->size * row->size / 3 + 1);
    }
}

// The size from which the FFT stays ahead. It is NaN if there is none, or if a time is missing.
static double crossing_size(Rows sizes, const char *fft_ms, const char *direct_ms) {
    double crossing = NAN;
    for (int32_t size = LARGEST_FILTER; size >= 3; size -= 2) {
        const Rows row = where(sizes, "size", size);
        const double lead_ms = last_of(row, direct_ms) - last_of(row, fft_ms);
        if (!(lead_ms > 0)) {
            return isnan(lead_ms) ? NAN : crossing;
        }
        crossing = size;
    }
    return crossing;
}

static void judge_speed(Run *run) {
    const Rows sizes = rows_of(run, &crossing_table);
    const Rows small = where(sizes, "size", 3);
    const Rows usual = where(sizes, "size", 15);
    const Rows large = where(sizes, "size", LARGEST_FILTER);
    const double speedup = last_of(large, "direct_ms") / last_of(large, "measured_ms");
    claim_at_least(run, "fft_speedup", "At 31x31 the FFT is far faster than the direct kernel",
                   speedup, 2, "x as fast");
    claim_at_most(run, "fft_growth", "By FFT, 15x15 takes little longer than 3x3",
                  last_of(usual, "measured_ms") / last_of(small, "measured_ms"), 1.6, "x as long");
    claim_at_least(run, "fft_copy_rate", "At 15x15 the FFT has half the speed of a copy, or more",
                   100 * last_of(usual, "floor_ms") / last_of(usual, "measured_ms"), 50,
                   "% of the ceiling");
    set_finding(run, &crossing_table,
                "The FFT leads from N = %.0f (predicted: %.0f), and is %.1fx as fast at 31x31",
                crossing_size(sizes, "measured_ms", "direct_ms"),
                crossing_size(sizes, "predicted_ms", "predicted_direct_ms"), speedup);
}

static void judge_costs(Run *run) {
    const Rows spoiled = rows_of(run, &spoiled_table);
    Agreement agreement = {0};
    compare_rows(&agreement, spoiled, "predicted_pixels", "counted_pixels");
    compare_rows(&agreement, spoiled, "predicted_direct_pixels", "direct_pixels");
    claim_at_least(run, "nan_reach", "A NaN spoils whole tiles, not just the filter's reach",
                   equal_points_pct(&agreement), 100, "% of points equal");
    const Rows usual = where(spoiled, "size", 15);
    set_finding(run, &spoiled_table,
                "At 15x15 one NaN spoils %.0f pixels by FFT, and %.0f directly",
                last_of(usual, "counted_pixels"), last_of(usual, "direct_pixels"));

    const Rows errors = rows_of(run, &error_table);
    const double worst_ppm = most_of(errors, "measured_error_ppm");
    claim_at_most(run, "fft_error", "The FFT is accurate at every filter size", worst_ppm, 1,
                  "parts per million");
    set_finding(run, &error_table,
                "The FFT errs by %.2f parts per million at most, the direct kernel by %.2f",
                worst_ppm, most_of(errors, "direct_error_ppm"));
}

void judge_fft(Run *run) {
    judge_speed(run);
    judge_costs(run);
}
