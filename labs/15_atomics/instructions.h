// A warp's instructions in lab 15's kernels, as CUDA 13.0 compiles them for compute capability 9.0.
// tests/labs/instructions.sh counts them again in the machine code.
#ifndef WARPLAB_LAB15_INSTRUCTIONS_H
#define WARPLAB_LAB15_INSTRUCTIONS_H

enum {
    GLOBAL_BINS_WARP = 16,
    BLOCK_BINS_WARP = 26,
    CLEAR_AND_MERGE = 45, // More, in a warp of step 2 whose lanes each clear and merge a bin.
    FEW_BLOCKS_PASS = 7,  // The loops are so long that what is around them is left out.
    WIDE_LOADS_PASS = 44,
};

#endif
