// Each thread takes one item, and loops for as many passes as that item needs.
#ifndef WARPLAB_KERNELS_UNEVEN_LOOPS_H
#define WARPLAB_KERNELS_UNEVEN_LOOPS_H

#include "kernels/common.h"

enum {
    UNEVEN_FMAS_PER_PASS = 128,
    UNEVEN_SETUP_INSTRUCTIONS = 25, // Outside the loop, as counted in the machine code.
};

typedef struct {
    int items, short_passes, long_passes;
    int long_pct; // The chance that an item is long.
} UnevenWork;

// These two fill and reorder an array on the host. Sorting puts the long items first.
C_LINKAGE void fill_mixed_passes(int32_t *passes, UnevenWork work);
C_LINKAGE void sort_passes(int32_t *passes, UnevenWork work);

C_LINKAGE Launch uneven_loops_launch(Config config, const int32_t *passes, float *out);
C_LINKAGE double uneven_loops_reference(const void *host_passes, size_t index);

#endif
