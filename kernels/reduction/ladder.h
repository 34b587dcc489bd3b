// The sum of an array of floats, as a ladder of seven kernels.
#ifndef WARPLAB_KERNELS_REDUCTION_LADDER_H
#define WARPLAB_KERNELS_REDUCTION_LADDER_H

#include "kernels/common.h"

// All that there is to tune in the last two steps.
enum {
    WIDE_THREADS = 512, // Per block.
    WIDE_LOADS = 4,     // The float4s that a thread has in flight.
    MOST_BLOCKS = 2048, // A few waves, so that an SM that is done early gets more to do.
};

enum { WIDE_TILE = WIDE_THREADS * WIDE_LOADS * 4 }; // The floats that a block loads at a time.

#define VALUES_PER_THREAD(X) X(1) X(2) X(4) X(8) X(16)

enum {
    SUM_INTERLEAVED,
    SUM_PACKED,
    SUM_SEQUENTIAL,
    SUM_SHUFFLES,
    SUM_MANY_LOADS,
    SUM_WIDE_LOADS,
    SUM_ONE_LAUNCH,
    SUM_STEP_COUNT
};

typedef struct {
    int step;
    int threads; // Per block: a power of two from 32 to 1,024.
    int values;  // That a thread loads at a time.
} SumShape;

// The steps that have no choice of threads or of values ignore it.
static inline SumShape sum_shape(int step, int threads, int values) {
    const SumShape wide = {step, WIDE_THREADS, WIDE_LOADS * 4};
    const SumShape narrow = {step, threads, step == SUM_MANY_LOADS ? values : 1};
    return step >= SUM_WIDE_LOADS ? wide : narrow;
}

// The grid of one launch over `count` values. Each block leaves one partial sum.
static inline int sum_blocks(SumShape shape, int count) {
    const int tiles = (count - 1) / (shape.threads * shape.values) + 1;
    return shape.step >= SUM_WIDE_LOADS && tiles > MOST_BLOCKS ? MOST_BLOCKS : tiles;
}

// Whether that launch leaves the total.
static inline bool is_last_pass(SumShape shape, int count) {
    return shape.step == SUM_ONE_LAUNCH || sum_blocks(shape, count) == 1;
}

// Room for the partial sums of all the launches, in any shape.
static inline size_t partial_floats(int count) {
    return (size_t)count / 31 + 32;
}

typedef struct {
    const float *in; // On a multiple of 16 bytes, as is `partials`.
    int count;       // From 1 to 2^30.
    float *partials;
    unsigned *finished; // A count of blocks, which is 0 before and after.
    float *total;
} Sum;

// As many launches as it takes to get to the total, and the first of them alone.
C_LINKAGE Launch sum_launch(SumShape shape, Sum sum);
C_LINKAGE Launch first_pass_launch(SumShape shape, Sum sum);

// The steps, each in its own file. In all but the last, block b writes out[b].
C_LINKAGE Launch interleaved_launch(Config config, const float *in, float *out, int count);
C_LINKAGE Launch packed_launch(Config config, const float *in, float *out, int count);
C_LINKAGE Launch sequential_launch(Config config, const float *in, float *out, int count);
C_LINKAGE Launch shuffles_launch(Config config, const float *in, float *out, int count);
C_LINKAGE Launch many_loads_launch(Config config, int values, const float *in, float *out,
                                   int count);
C_LINKAGE Launch wide_loads_launch(Config config, const float *in, float *out, int count);
C_LINKAGE Launch one_launch_launch(Config config, Sum sum);

#endif
