// Embedding bags: add up the table rows that each sample names.
#include "support.h"

#include <cuda_fp16.h>
constexpr int ROWS = 160000, W = 128, B = 8192, K = 24;

// One thread per sample.
__global__ void bag_thread(const float *table, const int *ids, float *out) {
    int b = blockIdx.x * blockDim.x + threadIdx.x;
    for (int c = 0; c < W; c++) {
        float sum = 0;
        for (int k = 0; k < K; k++) {
            sum += table[ids[b * K + k] * W + c];
        }
        out[b * W + c] = sum;
    }
}

// One block per named row, adding into the output.
__global__ void bag_atomic(const float *table, const int *ids, float *out) {
    atomicAdd(&out[blockIdx.x / K * W + threadIdx.x], table[ids[blockIdx.x] * W + threadIdx.x]);
}

// One warp per sample, with wide loads.
__global__ void bag_warp(const float4 *table, const int *ids, float4 *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, b = i / 32, lane = i % 32;
    float4 s = make_float4(0, 0, 0, 0);
    for (int k = 0; k < K; k++) {
        float4 v = table[ids[b * K + k] * 32 + lane];
        s.x += v.x;
        s.y += v.y;
        s.z += v.z;
        s.w += v.w;
    }
    out[i] = s;
}

// A half-precision table, two columns per thread.
__global__ void bag_half(const __half2 *table, const int *ids, __half2 *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, b = i / 64;
    __half2 s = __float2half2_rn(0);
    for (int k = 0; k < K; k++) {
        s = __hadd2(s, table[ids[b * K + k] * 64 + i % 64]);
    }
    out[i] = s;
}

int main() {
    float *table = random_reals(ROWS * W, 1);
    auto *small = (__half2 *)random_integers<uint16_t>(ROWS * W, 2, 0x3c00);
    int *ids = random_integers(B * K, 3, ROWS);
    float *out = device_zeros<float>(B * W), *total = device_zeros<float>(B * W);
    RUN("bag_thread", bag_thread<<<B / 64, 64>>>(table, ids, out));
    RUN("bag_atomic", bag_atomic<<<B * K, W>>>(table, ids, total));
    RUN("bag_warp", bag_warp<<<B / 8, 256>>>((float4 *)table, ids, (float4 *)out));
    RUN("bag_half", bag_half<<<B / 4, 256>>>(small, ids, (__half2 *)out));
}
