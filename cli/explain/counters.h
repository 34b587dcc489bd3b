// --counters: the same program on the GPU, under Nsight Compute.
#ifndef WARPLAB_CLI_EXPLAIN_COUNTERS_H
#define WARPLAB_CLI_EXPLAIN_COUNTERS_H

#include "cli/explain/journal.h"

enum { HARDWARE_COUNTS = 6 };

typedef struct {
    bool is_known;
    double values[HARDWARE_COUNTS]; // Summed over the kernel's launches.
    double mean_us;                 // Of one launch, or 0.
} HardwareCounts;

// Appends what ncu prints. If it cannot be run, this says why, and the explanation goes on without.
void read_hardware_counters(const ExplainRequest *request, const Program *program, Text *report);

HardwareCounts hardware_counts(const char *report, const char *symbol);
const char *hardware_count_key(size_t index);
void add_counter_table(const PtxCounts *ours, const HardwareCounts *theirs, Text *text);

#endif
