// Two requests have the same pattern if one is the other shifted by whole lines, or in shared
// memory by whole words. They then have the same price, which is worked out once.
#ifndef WARPLAB_PTX_CHECKS_PATTERNS_H
#define WARPLAB_PTX_CHECKS_PATTERNS_H

#include "ptx/access.h"

// The lines of global memory that a request uses, in the order of its lanes.
typedef struct {
    uint32_t count;
    uint8_t sectors[LANES];   // A bit for each.
    uint64_t distance[LANES]; // In lines, from that of lane 0's address.
} LinesUsed;

typedef struct {
    uint64_t key;
    PtxTrafficKind kind;
    WlCost cost;
    int32_t passes; // Through L1, shared memory or the constant cache.
    LinesUsed lines;
} PricedRequest;

// The request that line_counts.c has just priced.
const PricedRequest *last_priced(const PtxRun *run);

void find_lines(const Access *access, uint32_t lanes, LinesUsed *lines);

#endif
