#include "lab/measure.h"

#include <stdlib.h>

#include "gpu/ceilings.h"
#include "gpu/peers/cub_histogram.h"
#include "lab.h"

typedef struct {
    int32_t *values, *counts;
    int32_t *right_counts; // On the host.
    void *workspace;       // CUB's.
    size_t workspace_bytes;
} Arrays;

static const TableSpec *const tables[] = {&bin_table, &skew_table, &step_table};

void measure_more_ceilings(Run *run, Gpu *gpu) {
    gpu_measure_atomic_ceilings(gpu, &run->ceilings);
}

void inspect(Run *run) {
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        EACH_ROW (HistogramRow, row, run, *tables[i]) {
            row->facts = gpu_kernel_facts(histogram_launch(row->step, 1, (Histogram){0}).kernel);
        }
    }
}

static double rate_of(const HistogramRow *row, Timing time) {
    return gb_per_s((double)row->values * sizeof(int32_t), time.ms);
}

// CUB is held to the same reference, so that both do the same job.
static Timing time_cub(Gpu *gpu, const Arrays *arrays, const HistogramRow *row, Expected expected) {
    const CubHistogram job = {arrays->values, arrays->counts,    row->values,
                              row->bins,      arrays->workspace, arrays->workspace_bytes};
    expected.what = "CUB's histogram";
    gpu_poison_output(&expected);
    queue_cub_histogram(&job);
    gpu_check_output(gpu, &expected);
    return gpu_time_call(gpu, queue_cub_histogram, &job);
}

static void measure_row(const Run *run, Gpu *gpu, const Arrays *arrays, bool may_be_key,
                        HistogramRow *row) {
    const Launch fill = sample_launch(sample_of(row), arrays->values);
    gpu_run(&fill);
    count_sample(sample_of(row), arrays->right_counts);
    const Expected expected = {.what = step_names[row->step],
                               .output = (float *)arrays->counts,
                               .count = (size_t)row->bins,
                               .reference = histogram_reference,
                               .context = arrays->right_counts,
                               .samples = (size_t)row->bins,
                               .holds_integers = true};
    Histogram job = {arrays->values, arrays->counts, row->values, row->bins};
    const Launch launch = histogram_launch(row->step, row->blocks, job);
    row->time = verify_and_time(gpu, &launch, &expected);
    row->measured_gb_s = rate_of(row, row->time);
    if (row->step == WIDE_LOADS && have_cub_histogram()) {
        row->cub_gb_s = rate_of(row, time_cub(gpu, arrays, row, expected));
    }
    if (may_be_key) {
        job.keeps_counts = true; // The profiler must see one kernel.
        const Launch alone = histogram_launch(row->step, row->blocks, job);
        offer_to_profiler(run, &alone, KEY_KERNEL(row));
    }
}

// CUB keeps a copy of the bins per block, and picks its kernel and its grid by their number.
static size_t most_workspace_bytes(int32_t values) {
    size_t most = 1;
    for (int32_t bins = 1; bins <= MOST_OWN_BINS; bins *= 2) {
        const size_t bytes = cub_histogram_workspace_bytes(values, bins);
        most = bytes > most ? bytes : most;
    }
    return most;
}

void measure(Run *run, Gpu *gpu) {
    const int32_t values = (int32_t)most_of(rows_of(run, &bin_table), "values");
    Arrays arrays = {.right_counts = allocate(MOST_BINS, sizeof(int32_t)),
                     .workspace_bytes = most_workspace_bytes(values)};
    arrays.values = gpu_allocate(gpu, (size_t)values * sizeof(int32_t));
    arrays.counts = gpu_allocate(gpu, MOST_BINS * sizeof(int32_t));
    arrays.workspace = gpu_allocate(gpu, arrays.workspace_bytes);
    const char *const doing[] = {"sweeping the bins", "sweeping the skew", "climbing the ladder"};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        progress("%s%s", doing[i],
                 have_cub_histogram() ? ", beside CUB" : " (this build has no CUB)");
        EACH_ROW (HistogramRow, row, run, *tables[i]) {
            measure_row(run, gpu, &arrays, tables[i] == &bin_table, row);
        }
    }
    free(arrays.right_counts);
}
