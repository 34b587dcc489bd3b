// The counts that a goal can be held against, and the lines to blame for them.
#ifndef WARPLAB_EXERCISE_RUN_COUNTED_H
#define WARPLAB_EXERCISE_RUN_COUNTED_H

#include "ptx/counts.h"

// The line of source that has the most of something.
typedef struct {
    int32_t number; // 0 if no line has any.
    PtxTraffic traffic;
    uint64_t instructions;
    double active_lanes;
} BlamedLine;

// What a launch did at the timed size, scaled up from the blocks that ran.
// Each PtxTraffic is of loads and stores together.
typedef struct {
    uint64_t blocks, blocks_run, outputs;
    uint64_t writing_blocks; // Of the whole launch; all of them, unless that is known to be less.
    bool is_per_element; // Of a common result: `outputs` are then the elements that were covered.
    uint64_t instructions, loads, atomics, loaded_sectors;
    PtxTraffic global, shared;
    uint64_t waits, fetched_sectors;
    BlamedLine for_sectors, for_wavefronts, for_loads, for_atomics, for_instructions;
} Counted;

Counted summarize_counts(const PtxModule *module, const PtxCounts *counts, uint64_t outputs);

#endif
