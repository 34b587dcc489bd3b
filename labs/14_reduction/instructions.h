// A warp's instructions in lab 14's kernels, as CUDA 13.0 compiles them for compute capability 9.0.
// tests/labs/instructions.sh counts them again in the machine code.
#ifndef WARPLAB_LAB14_INSTRUCTIONS_H
#define WARPLAB_LAB14_INSTRUCTIONS_H

// The trees: each level, and all that is around the levels. The compiler turns a level's `if` into
// predicated instructions, which every warp issues, even with no lane active.
enum {
    INTERLEAVED_LEVEL = 33, // Most of them work out the %.
    AROUND_INTERLEAVED = 23,
    PACKED_LEVEL = 14,
    AROUND_PACKED = 22,
    SEQUENTIAL_LEVEL = 10,
    AROUND_SEQUENTIAL = 23,
    KOGGE_STONE_LEVEL = 13,
    AROUND_KOGGE_STONE = 27,
    BRENT_KUNG_LEVEL = 14, // On the way up. One on the way down has an instruction less.
    AROUND_BRENT_KUNG = 32,
};

// The shuffles. A block's first warp has more to do, since it also joins the warps' sums.
enum {
    AROUND_TESTED_LOADS =
        30,              // With the next, exact for step 4 and within 5% for each form of step 5.
    PER_TESTED_LOAD = 7, // The index, its test, the address, the load and the addition.
    AROUND_TILES = 44,   // In step 6. Step 7 is counted as the same.
    PER_TILE = 27,       // Four wide loads, 16 additions, an address and the loop.
    FIRST_WARP_OF_SUM = 24,
    SCAN_BY_SHUFFLES = 58,
    FIRST_WARP_OF_SCAN = 21,
};

#endif
