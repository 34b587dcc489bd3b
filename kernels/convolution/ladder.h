// An N x N filter on an RGBA float image with clamped edges, as a ladder of nine kernels.
#ifndef WARPLAB_KERNELS_CONVOLUTION_LADDER_H
#define WARPLAB_KERNELS_CONVOLUTION_LADDER_H

#include "kernels/common.h"

enum { LARGEST_FILTER = 31 };

#define FILTER_SIZES(X)                                                                            \
    X(3) X(5) X(7) X(9) X(11) X(13) X(15) X(17) X(19) X(21) X(23) X(25) X(27) X(29) X(31)

// out(x, y) = gain * the sum of weight(i, j) * in(x + i - size / 2, y + j - size / 2).
typedef struct {
    float weights[LARGEST_FILTER * (LARGEST_FILTER + 1)];
    float gain;
    int size;
} Filter;

// A column of the filter is padded to an even length with a zero, so that one instruction fetches
// two weights.
HOST_AND_DEVICE int weight_index(int size, int i, int j) {
    return i * (size + 1) + j;
}

enum {
    STEP_NAIVE,
    STEP_TILE,
    STEP_CONSTANT_WEIGHTS,
    STEP_UNROLLED,
    STEP_SHORT_COLUMN,
    STEP_LONG_COLUMN,
    STEP_WIDE_BLOCK,
    STEP_ASYNC_TILE,
    STEP_FFT,
    STEP_COUNT
};

enum {
    FFT_SIDE = 64,              // Of the last step's tile, in pixels, with its halo.
    FFT_THREADS = 2 * FFT_SIDE, // A pixel is two complex numbers: red + i green, blue + i alpha.
};

// A block of width x height threads, each of which computes a column of `rows` outputs.
typedef struct {
    int width, height, rows;
    int tile_width, tile_height; // In pixels; 0 for no tile.
} StepShape;

// Large filters take shorter columns, so that their tile still fits the 64 KB of a T4.
#define LONG_COLUMN_ROWS(size) ((size) <= 17 ? 14 : 8)

// The asynchronous copy widens an odd halo by a pixel, so that a row starts on a sector's edge.
#define EVEN_HALO(size) (((size) / 2 + 1) / 2 * 2)

static inline StepShape step_shape(int step, int size) {
    StepShape shape = {16, 16, 1, 0, 0};
    if (step == STEP_FFT) {
        const StepShape lines = {FFT_THREADS, 1, FFT_SIDE, FFT_SIDE, FFT_SIDE};
        return lines;
    }
    if (step == STEP_SHORT_COLUMN) {
        shape.rows = 4;
    } else if (step >= STEP_LONG_COLUMN) {
        shape.width = step >= STEP_WIDE_BLOCK ? 32 : 16;
        shape.height = 4;
        shape.rows = LONG_COLUMN_ROWS(size);
    }
    if (step >= STEP_TILE) {
        shape.tile_width = shape.width + 2 * (step >= STEP_ASYNC_TILE ? EVEN_HALO(size) : size / 2);
        shape.tile_height = shape.height * shape.rows + size - 1;
    }
    return shape;
}

// Seeded weights, so that the filter is neither separable nor symmetric.
C_LINKAGE Filter seeded_filter(int size);

typedef struct {
    int width, height;
    Filter filter;
} Convolution;

typedef struct {
    const float *in;
    float *out;
    Filter *global_filter; // A copy of the job's, on the device.
    Convolution job;
    int sm_count, l2_bytes; // Of the card, for the last step's prefetch.
} Picture;

// Also puts the filter on the device: in the step's constant memory, or as its spectrum.
C_LINKAGE Launch convolution_launch(int step, const Picture *picture);

// The steps, each in its own file.
C_LINKAGE Launch naive_launch(Config config, const Picture *picture);
C_LINKAGE Launch tile_launch(Config config, const Picture *picture);
C_LINKAGE Launch constant_weights_launch(Config config, const Picture *picture);
C_LINKAGE Launch unrolled_launch(Config config, const Picture *picture);
C_LINKAGE Launch short_column_launch(Config config, const Picture *picture);
C_LINKAGE Launch long_column_launch(Config config, const Picture *picture);
C_LINKAGE Launch wide_block_launch(Config config, const Picture *picture);
C_LINKAGE Launch async_tile_launch(Config config, const Picture *picture);
C_LINKAGE Launch fft_launch(Config config, const Picture *picture);

C_LINKAGE double convolution_reference(const void *convolution, size_t index);

// Where to check a large image: every other sample lies within a filter's reach of an edge.
C_LINKAGE size_t convolution_sample(const void *convolution, size_t sample);

#endif
