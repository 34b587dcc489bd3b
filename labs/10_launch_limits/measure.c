#include "lab/measure.h"

#include <stdio.h>

#include "base/text.h"
#include "kernels/halve_image.h"
#include "kernels/live_values.h"
#include "lab.h"

enum { LIMIT_BLOCKS = 2, MOST_LIMIT_THREADS = 2048 };

static void inspect_limits(Run *run, const TableSpec *table) {
    EACH_ROW (LimitRow, row, run, *table) {
        row->facts = gpu_kernel_facts(capped_kernel(row->register_cap));
    }
}

void inspect(Run *run) {
    EACH_ROW (HalvingRow, row, run, halving_table) {
        row->facts = gpu_kernel_facts(halve_kernel(row->kernel));
    }
    inspect_limits(run, &register_table);
    inspect_limits(run, &smem_table);
}

// Looks at both what the output says and what the error check says.
static void try_launch(Gpu *gpu, const Launch *launch, const Expected *expected, Outcome *outcome) {
    gpu_poison_output(expected);
    snprintf(outcome->error, sizeof outcome->error, "%s", gpu_try_run(launch));
    const size_t unwritten = gpu_count_poison(gpu, expected->output, expected->count);
    outcome->written_pct = 100.0 * (double)(expected->count - unwritten) / (double)expected->count;
    if (same_string(outcome->error, "cudaSuccess")) {
        gpu_check_output(gpu, expected);
    }
}

static void measure_halving(const Run *run, Gpu *gpu, HalvingRow *row) {
    const size_t floats = (size_t)row->side * (size_t)row->side * 4;
    const float *in = gpu_seeded_floats(gpu, floats * 4, INPUT_SEED);
    float *out = gpu_floats(gpu, floats);
    const Extent block = {WL_WARP_SIZE, row->threads / WL_WARP_SIZE};
    const Halving job = {row->kernel, row->side};
    const Launch launch =
        halve_launch((Config){grid_covering(row->side, row->side, block), block}, in, out, job);
    try_launch(gpu, &launch,
               &(Expected){.what = "halve",
                           .output = out,
                           .count = floats,
                           .reference = halve_reference,
                           .context = &job},
               &row->outcome);
    offer_to_profiler(run, &launch, "%s at %d threads", halving_names[row->kernel], row->threads);
    gpu_free_buffers(gpu);
}

static void measure_limits(Run *run, Gpu *gpu, const TableSpec *table) {
    const float *in =
        gpu_seeded_floats(gpu, (size_t)MOST_LIVE_VALUES * LIVE_VALUES_PITCH, INPUT_SEED);
    float *out = gpu_floats(gpu, (size_t)LIMIT_BLOCKS * MOST_LIMIT_THREADS);
    EACH_ROW (LimitRow, row, run, *table) {
        const LiveValues job = {capped_value_count(row->register_cap), 1};
        Launch launch = capped_launch((Config){{LIMIT_BLOCKS}, {row->threads}, row->smem_bytes},
                                      row->register_cap, in, out, job.rounds);
        launch.skips_opt_in = row->opt_in == WITHOUT_OPT_IN;
        try_launch(gpu, &launch,
                   &(Expected){.what = "mix_live_values",
                               .output = out,
                               .count = (size_t)(LIMIT_BLOCKS * row->threads),
                               .reference = live_values_reference,
                               .context = &job},
                   &row->outcome);
    }
}

void measure(Run *run, Gpu *gpu) {
    progress("halving the image");
    EACH_ROW (HalvingRow, row, run, halving_table) {
        measure_halving(run, gpu, row);
    }
    progress("mapping which launches run");
    measure_limits(run, gpu, &register_table);
    measure_limits(run, gpu, &smem_table);
}
