#include "ptx/counts.h"

#include <stdlib.h>

#include "base/memory.h"
#include "ptx/program.h"

PtxCounts ptx_new_counts(const PtxModule *module) {
    return (PtxCounts){.lines = allocate(module->line_count, sizeof(PtxLineCounts)),
                       .line_count = module->line_count};
}

void ptx_counts_free(PtxCounts *counts) {
    free(counts->lines);
    *counts = (PtxCounts){0};
}

static void add(uint64_t *sum, uint64_t more, double times) {
    *sum += (uint64_t)((double)more * times + 0.5);
}

void ptx_add_line(PtxLineCounts *sum, const PtxLineCounts *more, double times) {
    if (more->worst.lanes && (!sum->worst.lanes || more->worst.excess > sum->worst.excess)) {
        sum->worst = more->worst;
    }
    add(&sum->instructions, more->instructions, times);
    add(&sum->lanes, more->lanes, times);
    add(&sum->doubles, more->doubles, times);
    add(&sum->widenings, more->widenings, times);
    for (size_t kind = 0; kind < PTX_TRAFFIC_KINDS; kind++) {
        add(&sum->traffic[kind].requests, more->traffic[kind].requests, times);
        add(&sum->traffic[kind].actual, more->traffic[kind].actual, times);
        add(&sum->traffic[kind].ideal, more->traffic[kind].ideal, times);
    }
}

void ptx_add_counts(PtxCounts *counts, const PtxCounts *more, double times) {
    for (size_t i = 0; i < more->line_count; i++) {
        if (more->lines[i].instructions) {
            ptx_add_line(&counts->lines[i], &more->lines[i], times);
        }
    }
    add(&counts->blocks, more->blocks, times);
    add(&counts->warps, more->warps, times);
}

PtxLineCounts ptx_total(const PtxCounts *counts) {
    PtxLineCounts total = {0};
    for (size_t i = 0; i < counts->line_count; i++) {
        ptx_add_line(&total, &counts->lines[i], 1);
    }
    return total;
}

PtxLine ptx_kernel_line(const PtxKernel *kernel) {
    const PtxModule *module = kernel->module;
    return module->lines[module->code[module->functions[kernel->function].first].line];
}
