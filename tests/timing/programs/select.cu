// Appends the readings above a threshold (a fifth of 25 million) to a ring buffer, in any order.
// The ring holds more than one launch appends, so its tail never needs to be reset.
#include "support.h"

constexpr unsigned RING = 1 << 23;
constexpr int THREADS = 256;
constexpr int QUADS = 4;

// One atomic for each reading kept.
__global__ void select_atomic(const float *in, float *ring, unsigned *tail, float threshold,
                              int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && in[i] > threshold)
        ring[atomicAdd(tail, 1) % RING] = in[i];
}

// A Hillis-Steele scan of the flags in shared memory, and one atomic for each block.
__global__ void select_scan(const float *in, float *ring, unsigned *tail, float threshold, int n) {
    __shared__ int sums[THREADS];
    __shared__ unsigned base;
    int t = threadIdx.x, i = blockIdx.x * THREADS + t;
    float value = i < n ? in[i] : threshold;
    bool keep = value > threshold;
    sums[t] = keep;
    __syncthreads();
    for (int offset = 1; offset < THREADS; offset *= 2) {
        int before = t >= offset ? sums[t - offset] : 0;
        __syncthreads();
        sums[t] += before;
        __syncthreads();
    }
    if (t == 0)
        base = atomicAdd(tail, sums[THREADS - 1]);
    __syncthreads();
    if (keep)
        ring[(base + sums[t] - 1) % RING] = value;
}

// Sixteen readings per thread, packed in shared memory and written out together. Whole tiles only.
__global__ void select_staged(const float4 *__restrict__ in, float *__restrict__ ring,
                              unsigned *tail, float threshold) {
    __shared__ float kept[THREADS * QUADS * 4];
    __shared__ unsigned total, base;
    int t = threadIdx.x, lane = t % 32;
    if (t == 0)
        total = 0;
    float values[QUADS * 4];
#pragma unroll
    for (int q = 0; q < QUADS; q++) {
        float4 v = in[(blockIdx.x * QUADS + q) * THREADS + t];
        values[4 * q] = v.x;
        values[4 * q + 1] = v.y;
        values[4 * q + 2] = v.z;
        values[4 * q + 3] = v.w;
    }
    unsigned mine = 0;
#pragma unroll
    for (float value : values)
        mine += value > threshold;
    unsigned through = mine;
    for (int offset = 1; offset < 32; offset *= 2) {
        unsigned before = __shfl_up_sync(0xffffffff, through, offset);
        if (lane >= offset)
            through += before;
    }
    __syncthreads();
    unsigned start = lane == 31 ? atomicAdd(&total, through) : 0;
    unsigned at = __shfl_sync(0xffffffff, start, 31) + through - mine;
#pragma unroll
    for (float value : values)
        if (value > threshold)
            kept[at++] = value;
    __syncthreads();
    if (t == 0)
        base = atomicAdd(tail, total);
    __syncthreads();
    for (unsigned k = t; k < total; k += THREADS)
        ring[(base + k) % RING] = kept[k];
}

int main() {
    const int tile = THREADS * QUADS * 4, n = 6144 * tile;
    const float threshold = 0.8f;
    float *in = random_reals(n, 51, 0, 1);
    float *ring = device_array<float>(RING);
    unsigned *tail = device_zeros<unsigned>(1);

    RUN("select_atomic", select_atomic<<<n / THREADS, THREADS>>>(in, ring, tail, threshold, n));
    RUN("select_scan", select_scan<<<n / THREADS, THREADS>>>(in, ring, tail, threshold, n));
    RUN("select_staged", select_staged<<<n / tile, THREADS>>>(reinterpret_cast<float4 *>(in), ring,
                                                              tail, threshold));
}
