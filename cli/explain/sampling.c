#include "cli/explain/sampling.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/process.h"
#include "base/seeded.h"
#include "base/terminal.h"
#include "compiler/demangle.h"

// In the executor's units of work, of which it does some tens of millions per second. Counting work
// and not time gives the same report on every machine.
enum {
    PROBE_WORK = 2000000,    // By then it is clear how large a launch is.
    SAMPLE_WORK = 30000000,  // For a launch that is too large.
    KERNEL_WORK = 250000000, // For all of a kernel's launches, before they are sampled.
    BLOCK_WORK = 800000000,  // A block that needs more is taken to be endless.
    MOST_PRINTED = 8 << 20,  // CUDA's buffer is no larger.
};

typedef struct {
    const PtxLaunch *launch;
    PtxRun *run;
    int64_t block_work, budget, work;
    bool has_ended;
    double shown_at;
} Running;

static void show_progress(Running *running) {
    const double now = seconds_now();
    if (now - running->shown_at > 2) {
        char *name = demangle_briefly(running->launch->kernel->name);
        progress("%.40s: %" PRIu64 " of %" PRIu64 " blocks", name, running->launch->counts->blocks,
                 ptx_block_count(running->launch));
        running->shown_at = now;
        free(name);
    }
}

static void run_block(Running *running, uint64_t block) {
    running->budget = running->block_work;
    running->has_ended = !ptx_run_block(running->run, block);
    running->work += running->block_work - running->budget + 1;
    show_progress(running);
}

// One block from each of `count` equal stretches between `first` and `end`.
static void run_sample(Running *running, uint64_t first, uint64_t end, uint64_t count) {
    const uint64_t stretch = (end - first) / count;
    for (uint64_t i = 0; i < count && !running->has_ended; i++) {
        run_block(running, first + i * stretch + seeded_bits(0, i) % stretch);
    }
}

static void keep_counts(KernelEntry *kernel, PtxCounts *counts, uint64_t blocks) {
    kernel->blocks_run += counts->blocks;
    ptx_add_counts(&kernel->counts, counts,
                   counts->blocks ? (double)blocks / (double)counts->blocks : 0);
    memset(counts->lines, 0, counts->line_count * sizeof *counts->lines);
    *counts = (PtxCounts){counts->lines, counts->line_count};
}

// The first blocks run in any case, and so does the last, where a missing bounds check shows. If
// the rest are too many, a sample stands for them.
static void run_blocks(Running *running, Journal *journal, KernelEntry *kernel, bool runs_all) {
    PtxCounts *counts = running->launch->counts;
    const uint64_t blocks = ptx_block_count(running->launch);
    const bool is_spent = kernel->work > KERNEL_WORK && !runs_all;
    uint64_t next = 0;
    uint64_t sample = UINT64_MAX;
    while (next < blocks && !running->has_ended && sample >= blocks - 1 - next) {
        run_block(running, next++);
        const double each = (double)running->work / (double)next;
        if (!runs_all &&
            (is_spent || (running->work > PROBE_WORK &&
                          (double)kernel->work + each * (double)blocks > KERNEL_WORK))) {
            sample = (uint64_t)((kernel->launches == 1 ? SAMPLE_WORK
                                 : is_spent            ? 0
                                                       : PROBE_WORK) /
                                each) +
                     1;
        }
    }
    keep_counts(kernel, counts, next);
    kernel->sure_faults = journal->has_skipped_blocks ? kernel->sure_faults : kernel->faults.count;
    if (next < blocks && !running->has_ended) {
        const bool was_sure = !journal->has_skipped_blocks;
        journal->has_skipped_blocks = true;
        run_sample(running, next, blocks - 1, sample);
        keep_counts(kernel, counts, blocks - 1 - next);
        if (!running->has_ended) {
            run_block(running, blocks - 1);
            keep_counts(kernel, counts, 1);
        }
        // A block that never ended may have waited for one that was skipped.
        kernel->sure_faults =
            was_sure ? kernel->faults.count - running->has_ended : kernel->sure_faults;
    }
}

static void keep_shape(KernelEntry *kernel, const SimShape *shape, uint64_t instructions) {
    kernel->has_other_shapes |=
        kernel->launches > 1 && memcmp(shape, &kernel->shape, sizeof *shape) != 0;
    if (instructions >= kernel->most_instructions) {
        kernel->most_instructions = instructions;
        kernel->shape = *shape;
    }
}

LaunchEnding run_or_sample(const ExplainRequest *request, Journal *journal, KernelEntry *kernel,
                           const LaunchOrder *order) {
    const SimShape *shape = order->shape;
    static double shown_at;
    PtxCounts counts = ptx_new_counts(kernel->code->module);
    Running running = {.block_work = request->runs_all ? INT64_MAX : BLOCK_WORK,
                       .shown_at = shown_at > 0 ? shown_at : seconds_now()};
    PtxLaunch launch = {.kernel = kernel->code,
                        .memory = journal->memory,
                        .dynamic_shared_bytes = shape->dynamic_smem,
                        .arguments = (const void *const *)order->arguments,
                        .sm_count = request->card.sm_count,
                        .faults = &kernel->faults,
                        .printed = order->printed,
                        .most_printed = MOST_PRINTED,
                        .counts = &counts,
                        .counts_waits = true,
                        .finds_hidden_races = true,
                        .budget = &running.budget,
                        .is_cooperative = order->is_cooperative,
                        .watcher = order->watcher};
    for (size_t axis = 0; axis < 3; axis++) {
        launch.grid[axis] = (int32_t)shape->grid[axis];
        launch.block[axis] = (int32_t)shape->block[axis];
    }
    running.launch = &launch;
    running.run = ptx_start(&launch);
    const uint64_t before = ptx_total(&kernel->counts).instructions;
    run_blocks(&running, journal, kernel, request->runs_all);
    const PtxError error = ptx_error(running.run);
    ptx_finish(running.run);
    clear_progress();
    shown_at = running.shown_at;
    kernel->work += running.work;
    keep_shape(kernel, shape, ptx_total(&kernel->counts).instructions - before);
    ptx_counts_free(&counts);
    return (LaunchEnding){running.has_ended ? &kernel->faults.items[kernel->faults.count - 1]
                                            : NULL,
                          error, is_sampled(kernel)};
}
