// The shape of an access is how its lanes' addresses lie relative to lane 0's. A kernel makes
// millions of accesses in a handful of shapes, so whatever follows from one is worked out once.
#ifndef WARPLAB_PTX_SHAPES_H
#define WARPLAB_PTX_SHAPES_H

#include "ptx/program.h"

typedef struct {
    _Alignas(64) uint64_t distance[LANES];
    uint32_t mask;
    int64_t lowest, highest; // Of the distances.
    uint64_t bits;           // Those that are set in any of them.
    int64_t stride;          // If all lanes are active and evenly spaced, or else -1.
    uint64_t hash;           // Of the distances and the mask.
} RequestShape;

enum { REMEMBERED_SHAPES = 256 };

// The result is one of `remembered`, and holds until the next call.
const RequestShape *find_shape(RequestShape *remembered, const uint64_t *address, uint32_t mask);

#endif
