// Lab 17: the kernel between the two copies. It only has to take a while.
#include "kernels/relax.h"

constexpr float FEED = 1.0F / 4096;

// At each step, a value loses a small share of itself and gains a little. No element needs another,
// so the array can be cut into chunks anywhere.
__global__ void relax(const float *in, float *out, int count, int steps, float keep) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count) {
        return;
    }
    float value = in[i];
#pragma unroll 1
    for (int step = 0; step < steps; step += RELAX_ROUND) {
#pragma unroll
        for (int k = 0; k < RELAX_ROUND; k++) {
            value = fmaf(value, keep, FEED); // With three registers, an FMA may take two clocks.
        }
    }
    out[i] = value;
}

// However many steps there are, about a third of the input is left, so it still shows.
static float keep_for(int steps) {
    return 1 - 1.0F / steps;
}

static int blocks_for(int count) {
    return (count + RELAX_THREADS - 1) / RELAX_THREADS;
}

// The fourth place between <<< and >>> is the stream's. The third is for dynamic shared memory.
void relax_chunk(const void *context, Chunk chunk, cudaStream_t stream) {
    const int steps = *(const int *)context;
    const int blocks = blocks_for(chunk.count);
    relax<<<blocks, RELAX_THREADS, 0, stream>>>(chunk.in, chunk.out, chunk.count, steps,
                                                keep_for(steps));
}

Launch relax_launch(const float *in, float *out, int count, int steps) {
    const Config config = {{blocks_for(count), 1}, {RELAX_THREADS, 1}, 0, 0};
    return launch_of(relax, config, [=](On on) {
        relax<<<on.grid, on.block>>>(in, out, count, steps, keep_for(steps));
    });
}

double relax_reference(const void *context, size_t index) {
    const int steps = *(const int *)context;
    const double keep = keep_for(steps);
    const double balance = FEED / (1 - keep);
    return balance + (input_value(index) - balance) * pow(keep, steps);
}
