// Runs each kernel of workers.cu with 1, 2, 3 and 16 workers, and under several limits. All that
// comes of a launch must be the same, bit for bit, and the workers must really have run blocks.
// usage: ptx_workers FILE.ptx
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/seeded.h"
#include "ptx/launch.h"

enum { BLOCKS = 200, THREADS = 64, BYTES = sizeof(float) * 4 * BLOCKS * THREADS, ARRAYS = 3 };

typedef struct {
    uint8_t uses[ARRAYS][BYTES]; // For each byte, a bit for each way in which it was used.
    const PtxBuffer *arrays[ARRAYS];
} Footprints;

static bool watch(void *context, const PtxGlobalAccess *access) {
    Footprints *prints = context;
    for (size_t i = 0; i < ARRAYS; i++) {
        for (uint32_t l = 0; access->buffer == prints->arrays[i] && l < 32; l++) {
            for (uint32_t byte = 0; (access->lanes >> l & 1) && byte < access->bytes; byte++) {
                prints->uses[i][access->address[l] - access->buffer->address + byte] |=
                    (uint8_t)(1 << (access->is_write + 2 * access->is_atomic));
            }
        }
    }
    return true;
}

static void add_hash(Text *result, const char *name, const void *bytes, size_t count) {
    text_printf(result, "%s %" PRIx64 "\n", name, hash_bytes(0, bytes, count));
}

static void add_counts(Text *result, const PtxCounts *counts) {
    text_printf(result, "blocks %" PRIu64 ", warps %" PRIu64 "\n", counts->blocks, counts->warps);
    for (size_t i = 0; i < counts->line_count; i++) {
        const PtxLineCounts *line = &counts->lines[i];
        add_hash(result, "counts", line, offsetof(PtxLineCounts, worst));
        add_hash(result, "worst", line->worst.access.address, sizeof line->worst.access.address);
    }
}

static void add_profile(Text *result, const PtxProfile *profile) {
    for (size_t i = 0; i < profile->step_count; i++) {
        const PtxStep *step = &profile->steps[i];
        text_printf(result, "step %zu: kind %d, array %u, ", i, step->kind, step->array);
        add_hash(result, "figures", &step->runs, sizeof *step - offsetof(PtxStep, runs));
    }
    add_hash(result, "arrays", profile->arrays, profile->array_count * sizeof(PtxArray));
    add_hash(result, "totals", &profile->blocks,
             offsetof(PtxProfile, queue_turns) - offsetof(PtxProfile, blocks));
    add_hash(result, "queues", profile->queue_turns.entries,
             profile->queue_turns.capacity * sizeof(MapEntry));
}

// Returns how many blocks ran on workers.
static uint64_t run(const PtxKernel *kernel, PtxMemory *memory, PtxLimits limits, Text *result) {
    PtxBuffer *arrays[ARRAYS];
    Footprints *prints = allocate(1, sizeof *prints);
    const size_t buffers_before = memory->buffer_count;
    for (size_t i = 0; i < ARRAYS; i++) {
        prints->arrays[i] = arrays[i] = ptx_allocate(memory, BYTES, "an array");
    }
    for (uint32_t i = 0; i < BYTES / sizeof(float); i++) {
        ((float *)arrays[0]->data)[i] = (float)(seeded_bits(1, i) % 100000) / 7;
    }
    ptx_mark_unwritten(arrays[1]);
    PtxFaults faults = {0};
    PtxCounts counts = ptx_new_counts(kernel->module);
    PtxProfile profile = ptx_new_profile(kernel, (PtxCaches){1.5, 2.5, 1e6, 64, 512});
    const PtxOutcome outcome =
        ptx_run(&(PtxLaunch){.kernel = kernel,
                             .memory = memory,
                             .grid = {BLOCKS, 1, 1},
                             .block = {THREADS, 1, 1},
                             .arguments = (const void *[]){&arrays[0]->address, &arrays[1]->address,
                                                           &arrays[2]->address},
                             .sm_count = 7,
                             .blocks_per_sm = 2,
                             .faults = &faults,
                             .printed = result,
                             .most_printed = 1 << 20,
                             .counts = &counts,
                             .profile = &profile,
                             .watcher = {watch, prints}},
                &limits);
    text_printf(result,
                "error %d, work %" PRId64 ", %" PRIu64 " blocks of which %" PRIu64 " wrote\n",
                outcome.error, outcome.work, outcome.blocks_run, outcome.blocks_that_wrote);
    for (size_t i = 0; i < faults.count; i++) {
        text_printf(result, "fault: %s\n", faults.items[i].text);
    }
    add_counts(result, &counts);
    add_profile(result, &profile);
    add_hash(result, "footprints", prints->uses, sizeof prints->uses);
    for (size_t i = 0; i < ARRAYS; i++) {
        text_printf(result, "void %d, unwritten %zu, ", arrays[i]->is_void,
                    arrays[i]->unwritten_bytes);
        add_hash(result, "data", ptx_bytes_at(memory, arrays[i]->address, BYTES), BYTES);
        ptx_release(memory, arrays[i]);
    }
    memory->buffer_count = buffers_before; // So that the next run has the same addresses.
    ptx_profile_free(&profile);
    ptx_counts_free(&counts);
    free(prints);
    return outcome.blocks_on_workers;
}

static void show_difference(const char *wanted, const char *found) {
    size_t line = 0;
    for (size_t at = 0; wanted[at] == found[at]; at++) {
        line = wanted[at] == '\n' ? at + 1 : line;
    }
    printf("  in order: %.*s\n  here:     %.*s\n", (int)strcspn(wanted + line, "\n"), wanted + line,
           (int)strcspn(found + line, "\n"), found + line);
}

static bool is_same_on_any_workers(const PtxKernel *kernel, PtxMemory *memory, PtxLimits limits,
                                   uint64_t least_on_workers) {
    static const struct {
        int32_t workers;
        int64_t draft_work;
    } crews[] = {{2, 1500}, {3, 500}, {16, 100}};
    Text wanted = {0};
    limits.workers = 1;
    run(kernel, memory, limits, &wanted);
    bool is_right = true;
    for (size_t i = 0; i < COUNT_OF(crews); i++) {
        Text found = {0};
        limits.workers = crews[i].workers;
        limits.draft_work = crews[i].draft_work;
        const uint64_t on_workers = run(kernel, memory, limits, &found);
        if (!same_string(wanted.bytes, found.bytes)) {
            printf("%s differs on %d workers\n", kernel->name, limits.workers);
            show_difference(wanted.bytes, found.bytes);
            is_right = false;
        }
        if (on_workers < least_on_workers) {
            printf("%s ran only %" PRIu64 " blocks on %d workers\n", kernel->name, on_workers,
                   limits.workers);
            is_right = false;
        }
        text_free(&found);
    }
    text_free(&wanted);
    return is_right;
}

int main(int count, char **arguments) {
    static const PtxLimits whole = {.whole = INT64_MAX, .block = 300000};
    static const PtxLimits cut_short[] = {
        {.whole = 60000, .sample = 10000, .block = 300000},
        {.whole = INT64_MAX, .block = 300000, .most = 18000, .stops_at_fault = true}};
    Text file = {0};
    const char *text = count == 2 && read_file(arguments[1], 1 << 20, &file) ? file.bytes : NULL;
    PtxMemory memory = {.most_bytes = 1 << 24};
    PtxProblem problem = {0};
    PtxModule *module = text ? ptx_read(text, &memory, &(Strings){0}, &problem) : NULL;
    bool is_right = module != NULL;
    size_t kernels = 0;
    for (const char *at = module ? strstr(text, ".entry ") : NULL; at;
         at = strstr(at + 1, ".entry ")) {
        char *name = format_string("%.*s", (int)strcspn(at + 7, "("), at + 7);
        const PtxKernel *kernel = ptx_find_kernel(module, name);
        is_right &= is_same_on_any_workers(kernel, &memory, whole,
                                           starts_with(name, "ordered") ? 0 : BLOCKS / 8);
        const bool meets_limits =
            starts_with(name, "late_heavy") || starts_with(name, "late_stray");
        for (size_t i = 0; meets_limits && i < COUNT_OF(cut_short); i++) {
            is_right &= is_same_on_any_workers(kernel, &memory, cut_short[i], 1);
        }
        kernels++;
        free(name);
    }
    printf("%zu kernels\n", kernels);
    ptx_module_free(module);
    ptx_memory_free(&memory);
    text_free(&problem.words);
    text_free(&file);
    return is_right && kernels > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
