// Alternates between waiting for DRAM and arithmetic, with or without block-wide barriers.
#ifndef WARPLAB_KERNELS_LOAD_THEN_COMPUTE_H
#define WARPLAB_KERNELS_LOAD_THEN_COMPUTE_H

#include "kernels/common.h"

enum { COMPUTE_FMAS_A_STEP = 96 }; // They take about as long as the load, on any card.

// A step also has four accesses, two waits, an instruction for its address, and three additions.
enum { COMPUTE_OTHERS_PER_STEP = 10 };

typedef struct {
    int threads; // In the whole grid.
    int steps;
    float one; // Passed in, so that the compiler cannot drop the multiplication.
} Alternation;

// It needs a float of dynamic shared memory for each thread.
C_LINKAGE Launch load_then_compute_launch(Config config, bool has_barriers, const float *in,
                                          float *out, Alternation job);
C_LINKAGE double load_then_compute_reference(const void *alternation, size_t index);

#endif
