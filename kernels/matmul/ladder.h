// The matrix product C = A B in single precision, as a ladder of six kernels.
#ifndef WARPLAB_KERNELS_MATMUL_LADDER_H
#define WARPLAB_KERNELS_MATMUL_LADDER_H

#include "kernels/common.h"

// A has m rows of k floats, B has k rows of n, and C has m rows of n. Each starts where cudaMalloc
// put it. Indices are ints, which allows 2^30 floats per matrix and 2^20 per side.
typedef struct {
    const float *a, *b;
    float *c;
    int m, n, k;
} Product;

enum { A_SEED = INPUT_SEED, B_SEED };

enum {
    MATMUL_NAIVE,
    MATMUL_COALESCED,
    MATMUL_SHARED_TILES,
    MATMUL_REGISTER_TILES,
    MATMUL_WIDE_LOADS,
    MATMUL_DOUBLE_BUFFER,
    MATMUL_STEP_COUNT
};

enum {
    MATMUL_UNROLL = 8, // Steps 1 and 2 have the loads of so many k under way together.
    SMALL_TILE = 32,   // The side of a block's outputs in steps 1 to 3.
    LARGE_TILE = 128,  // The same in steps 4 and 5,
    THREAD_TILE = 8,   // where this is the side of a thread's outputs,
    SLICE_DEPTH = 8,   // and shared memory holds so many k.
};

// A block computes a tile of rows x columns outputs, and takes `depth` values of k at a time. Each
// of its threads has thread_rows x thread_columns of those outputs.
typedef struct {
    int rows, columns, depth, thread_rows, thread_columns;
} MatmulShape;

// The last step's shape, and its whole Tiling. tests/bench/matmul_shapes.cu ranks others.
#define TUNED_SHAPE 128, 256, 8, 16, 8
#define TUNED_TILING TUNED_SHAPE, 8, 8

static inline MatmulShape matmul_shape(int step) {
    const MatmulShape plain = {SMALL_TILE, SMALL_TILE, MATMUL_UNROLL, 1, 1};
    const MatmulShape small = {SMALL_TILE, SMALL_TILE, SMALL_TILE, 1, 1};
    const MatmulShape large = {LARGE_TILE, LARGE_TILE, SLICE_DEPTH, THREAD_TILE, THREAD_TILE};
    const MatmulShape shapes[MATMUL_STEP_COUNT] = {plain, plain, small,
                                                   large, large, {TUNED_SHAPE}};
    return shapes[step];
}

HOST_AND_DEVICE int tiles_in(int length, int tile) {
    return (length - 1) / tile + 1;
}

// Blocks of side x side threads, one for each tile x tile outputs.
static inline Config square_tiles(int along_x, int along_y, int tile, int side) {
    const Config config = {{tiles_in(along_x, tile), tiles_in(along_y, tile)}, {side, side}, 0, 0};
    return config;
}

// A float4 must start at a multiple of 16 bytes, and so must every row that is read in float4s.
static inline bool has_aligned_rows(int n, int k) {
    return n % 4 == 0 && k % 4 == 0;
}

C_LINKAGE Launch matmul_launch(int step, Product product);

// The steps, each in its own file.
C_LINKAGE Launch matmul_naive_launch(Product product);
C_LINKAGE Launch matmul_coalesced_launch(Product product);
C_LINKAGE Launch matmul_shared_tiles_launch(Product product);
C_LINKAGE Launch matmul_register_tiles_launch(Product product);
C_LINKAGE Launch matmul_wide_loads_launch(Product product);
C_LINKAGE Launch matmul_double_buffer_launch(Product product);

// For an A and a B that were filled from their seeds.
C_LINKAGE double matmul_reference(const void *product, size_t index);

#endif
