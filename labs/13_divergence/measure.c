#include "lab/measure.h"

#include <stdlib.h>

#include "kernels/branches.h"
#include "kernels/uneven_loops.h"
#include "lab.h"

void inspect(Run *run) {
    (void)run; // These kernels have too few registers for that to matter.
}

static Launch measure_branches(Gpu *gpu, float *out, BranchRow *row) {
    const Branches job = {row->group, row->paths, row->passes};
    const Config config = {{row->threads / BLOCK_THREADS}, {BLOCK_THREADS}};
    const bool has_branch = row->chosen != NO_BRANCH;
    const Launch launch = (has_branch ? choose_code_launch : choose_data_launch)(config, out, job);
    row->time = verify_and_time(gpu, &launch,
                                &(Expected){.what = has_branch ? "choose_code" : "choose_data",
                                            .output = out,
                                            .count = (size_t)row->threads,
                                            .reference = branches_reference,
                                            .context = &job});
    return launch;
}

static void measure_loops(const Run *run, Gpu *gpu) {
    const size_t items = (size_t)most_of(rows_of(run, &loop_table), "items");
    int32_t *host_passes = allocate(items, sizeof *host_passes);
    int32_t *passes = gpu_allocate(gpu, items * sizeof *passes);
    float *out = gpu_floats(gpu, items);
    EACH_ROW (LoopRow, row, run, loop_table) {
        const UnevenWork work = {row->items, row->short_passes, row->long_passes, row->long_pct};
        fill_mixed_passes(host_passes, work);
        if (row->order == SORTED) {
            sort_passes(host_passes, work);
        }
        gpu_upload(passes, host_passes, items * sizeof *passes);
        const Launch launch = uneven_loops_launch(
            (Config){{row->items / BLOCK_THREADS}, {BLOCK_THREADS}}, passes, out);
        row->time = verify_and_time(gpu, &launch,
                                    &(Expected){.what = "uneven_loops",
                                                .output = out,
                                                .count = items,
                                                .reference = uneven_loops_reference,
                                                .context = host_passes});
        offer_to_profiler(run, &launch, LOOP_KEY, order_name(row), row->long_pct);
    }
    free(host_passes);
}

void measure(Run *run, Gpu *gpu) {
    float *out = gpu_floats(gpu, (size_t)most_of(rows_of(run, &group_table), "threads"));
    progress("timing paths, chosen by lane and by warp");
    EACH_ROW (BranchRow, row, run, path_table) {
        measure_branches(gpu, out, row);
    }
    progress("timing groups of threads that share a path");
    EACH_ROW (BranchRow, row, run, group_table) {
        const Launch launch = measure_branches(gpu, out, row);
        offer_to_profiler(run, &launch, BRANCH_KEY, row->paths, row->group);
    }
    progress("timing uneven loops, mixed and sorted");
    measure_loops(run, gpu);
}
