// The exponential moving averages of 48 series of 32768 samples: y[i] = DECAY * y[i - 1] + GAIN *
// x[i].
#include "support.h"

constexpr int LENGTH = 32768;
constexpr float DECAY = 0.995f;
constexpr float GAIN = 1 - DECAY;
constexpr int THREADS = 512;

// A thread per series.
__global__ void smoothing_serial(const float *x, float *y, int series, int length) {
    int s = blockIdx.x * blockDim.x + threadIdx.x;
    if (s >= series)
        return;
    float average = 0;
    for (int i = 0; i < length; i++) {
        average = DECAY * average + GAIN * x[s * length + i];
        y[s * length + i] = average;
    }
}

// A warp per series scans 32 samples at a time by shuffles, and carries the last one on.
__global__ void smoothing_warp(const float *__restrict__ x, float *__restrict__ y, int length) {
    int lane = threadIdx.x, base = blockIdx.x * length;
    float carry = 0, carry_weight = powf(DECAY, lane + 1);
    for (int i = lane; i < length; i += 32) {
        float value = GAIN * x[base + i], weight = DECAY;
        for (int offset = 1; offset < 32; offset *= 2) {
            float before = __shfl_up_sync(0xffffffff, value, offset);
            if (lane >= offset)
                value += weight * before;
            weight *= weight;
        }
        value += carry_weight * carry;
        y[base + i] = value;
        carry = __shfl_sync(0xffffffff, value, 31);
    }
}

// A block per series: each thread sums up a piece, the block scans the sums, and the pieces rerun.
__global__ void __launch_bounds__(THREADS)
    smoothing_pieces(const float *__restrict__ x, float *__restrict__ y) {
    constexpr int PIECE = LENGTH / THREADS;
    __shared__ float ends[THREADS];
    int t = threadIdx.x, first = blockIdx.x * LENGTH + t * PIECE;
    const float4 *in = reinterpret_cast<const float4 *>(x + first);
    float4 *out = reinterpret_cast<float4 *>(y + first);
    float average = 0;
    for (int q = 0; q < PIECE / 4; q++) {
        float4 v = in[q];
        average = DECAY * average + GAIN * v.x;
        average = DECAY * average + GAIN * v.y;
        average = DECAY * average + GAIN * v.z;
        average = DECAY * average + GAIN * v.w;
    }
    ends[t] = average;
    __syncthreads();
    float weight = powf(DECAY, PIECE);
    for (int offset = 1; offset < THREADS; offset *= 2) {
        float before = t >= offset ? ends[t - offset] : 0;
        __syncthreads();
        ends[t] += weight * before;
        weight *= weight;
        __syncthreads();
    }
    average = t > 0 ? ends[t - 1] : 0;
    for (int q = 0; q < PIECE / 4; q++) {
        float4 v = in[q];
        v.x = DECAY * average + GAIN * v.x;
        v.y = DECAY * v.x + GAIN * v.y;
        v.z = DECAY * v.y + GAIN * v.z;
        v.w = DECAY * v.z + GAIN * v.w;
        average = v.w;
        out[q] = v;
    }
}

int main() {
    const int series = 48;
    float *x = random_reals(series * LENGTH, 101);
    float *y = device_array<float>(series * LENGTH);

    RUN("smoothing_serial", smoothing_serial<<<blocks_for(series, 32), 32>>>(x, y, series, LENGTH));
    RUN("smoothing_warp", smoothing_warp<<<series, 32>>>(x, y, LENGTH));
    RUN("smoothing_pieces", smoothing_pieces<<<series, THREADS>>>(x, y));
}
