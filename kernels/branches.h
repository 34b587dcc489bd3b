// Threads take one of several equally long paths: thread t takes path t / group % paths.
#ifndef WARPLAB_KERNELS_BRANCHES_H
#define WARPLAB_KERNELS_BRANCHES_H

#include "kernels/common.h"

enum {
    MOST_BRANCH_PATHS = 32,
    BRANCH_FMAS_PER_PASS = 32, // With more, 32 paths would overflow the instruction cache.

    // Outside the paths, as counted in the machine code.
    BRANCH_SETUP_INSTRUCTIONS = 68,
    BRANCH_INSTRUCTIONS_PER_TEST = 4,
};

typedef struct {
    int group;  // So many neighbouring threads take the same path.
    int paths;  // Up to MOST_BRANCH_PATHS.
    int passes; // The length of each.
} Branches;

C_LINKAGE Launch choose_code_launch(Config config, float *out, Branches job);
C_LINKAGE Launch choose_data_launch(Config config, float *out, Branches job);
C_LINKAGE double branches_reference(const void *branches, size_t index);

#endif
