// An instruction mostly repeats its last request, shifted. The price is then the same, as long as
// the shift is a whole number of sectors, or in shared memory of words.
#ifndef WARPLAB_PTX_CHECKS_PATTERNS_H
#define WARPLAB_PTX_CHECKS_PATTERNS_H

#include "ptx/access.h"

typedef struct {
    uint64_t distance[LANES]; // From the first lane's address.
    uint32_t mask, phase;
    PtxTrafficKind kind;
    WlCost cost;
    int32_t passes; // Through L1, shared memory or the constant cache.
} PricedRequest;

// That of the request which line_counts.c has just priced.
const PricedRequest *pattern_of(const PtxRun *run, const Access *access);

#endif
