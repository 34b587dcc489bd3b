// A launch's key, what it reads and writes, and what is kept of it for a repeat.
#include <stdlib.h>

#include "base/memory.h"
#include "cli/explain/queue/queue.h"
#include "cli/explain/repeats/repeats.h"
#include "ptx/program.h"

// What can be copied in a small part of the time of one unit of the executor's work.
enum { BYTES_PER_WORK = 32 };

static bool watch_access(void *work, const PtxGlobalAccess *access) {
    const bool wants_reads = add_kernel_footprint(work, access);
    if (!access->is_write || access->is_atomic) {
        note_read(access->buffer);
    }
    for (uint32_t lanes = access->is_write ? access->lanes : 0; lanes;) {
        size_t offset = 0;
        const size_t bytes = take_run_of_lanes(access, &lanes, &offset);
        note_write(access->buffer, offset, bytes);
    }
    return wants_reads;
}

// Work that is alone on the device has fewer footprints, so that is part of the key.
static Text key_of(const PtxLaunch *launch, const QueuedWork *work) {
    const Function *function = &launch->kernel->module->functions[launch->kernel->function];
    const uint64_t head[] = {(uintptr_t)launch->kernel, launch->dynamic_shared_bytes,
                             launch->is_cooperative, work->is_alone_on_device};
    Text key = {0};
    text_add_bytes(&key, (const char *)head, sizeof head);
    text_add_bytes(&key, (const char *)launch->grid, sizeof launch->grid);
    text_add_bytes(&key, (const char *)launch->block, sizeof launch->block);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        text_add_bytes(&key, launch->arguments[i], function->kernel_parameters[i].bytes);
    }
    return key;
}

KeptLaunch *repeat_launch(PtxLaunch *launch, QueuedWork *work) {
    Text key = key_of(launch, work);
    KeptLaunch *kept = repeat_or_record(&key);
    if (kept) {
        ptx_add_counts(launch->counts, &kept->counts, 1);
        text_add_bytes(launch->printed, text_string(&kept->printed), kept->printed.length);
        add_saved_footprints(work, &kept->footprints);
        return kept;
    }
    for (size_t i = 0; i < launch->memory->buffer_count; i++) {
        if (launch->memory->buffers[i]) {
            launch->memory->buffers[i]->was_fetched = false;
        }
    }
    launch->watcher = (PtxWatcher){watch_access, work};
    return NULL;
}

// The clock and the heap are input that no buffer holds. What a stray access does depends on the
// buffers around it.
static bool must_always_run(const PtxLaunch *launch, const PtxOutcome *outcome) {
    bool has_strayed = launch->faults->count == PTX_MOST_FAULTS;
    for (size_t i = 0; i < launch->faults->count; i++) {
        has_strayed |= launch->faults->items[i].kind <= PTX_MISALIGNED;
    }
    return outcome->last || outcome->error || has_strayed || launch->memory->has_used_heap ||
           ptx_kernel_reads_clock(launch->kernel);
}

static void free_kept_launch(void *data) {
    KeptLaunch *kept = data;
    ptx_counts_free(&kept->counts);
    text_free(&kept->printed);
    text_free(&kept->footprints);
    free(kept->time.line_us);
    free(kept);
}

KeptLaunch *keep_launch(const PtxLaunch *launch, const PtxOutcome *outcome) {
    for (size_t i = 0; i < launch->memory->buffer_count; i++) {
        if (launch->memory->buffers[i] && launch->memory->buffers[i]->was_fetched) {
            note_read(launch->memory->buffers[i]);
        }
    }
    KeptLaunch *kept = allocate(1, sizeof *kept);
    *kept = (KeptLaunch){*outcome, ptx_new_counts(launch->kernel->module)};
    kept->outcome.work = 0;
    ptx_add_counts(&kept->counts, launch->counts, 1);
    text_add_bytes(&kept->printed, text_string(launch->printed), launch->printed->length);
    save_footprints(launch->watcher.context, &kept->footprints);
    const size_t bytes = sizeof *kept + kept->printed.capacity + kept->footprints.capacity +
                         kept->counts.line_count * (sizeof(PtxLineCounts) + sizeof(double));
    const double worth = must_always_run(launch, outcome)
                             ? 0
                             : BYTES_PER_CALL + BYTES_PER_WORK * (double)outcome->work;
    if (!end_record(worth, (WorkResult){kept, bytes, free_kept_launch})) {
        free_kept_launch(kept);
        return NULL;
    }
    return kept;
}
