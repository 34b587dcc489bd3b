// A launch as one pass over its arrays: what it moves and computes, and whether the next launch
// could be fused with it.
#ifndef WARPLAB_TIMING_PASSES_H
#define WARPLAB_TIMING_PASSES_H

#include "timing/prediction.h"

enum { MOST_PASS_ARRAYS = 8 };

// An array of which each word is read, or written, by one thread, in the order of the threads.
typedef struct {
    uint64_t first_address; // That of the first thread.
    double bytes;
    bool is_read, is_written;
    char name[sizeof((PtxArray){0}).name];
} StreamedArray;

typedef struct {
    Prediction prediction;
    double flops;                           // A fused multiply-add is two.
    double bytes;                           // Each that it reads and each that it writes, once.
    StreamedArray arrays[MOST_PASS_ARRAYS]; // None if its threads work together.
    size_t array_count;
} Pass;

bool threads_work_together(const PtxKernel *kernel); // By shared memory, shuffles or atomics.

Pass pass_of(const TimedLaunch *launch, const PtxKernel *kernel, const PtxCounts *counts,
             Prediction prediction);

// What `earlier` writes and `later` reads in the same order, or NULL.
const StreamedArray *handed_on(const Pass *earlier, const Pass *later);

// The two as one kernel, which keeps that array's values in registers.
Pass fuse_passes(const Pass *earlier, const Pass *later);

#endif
