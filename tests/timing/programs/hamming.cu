// Match each 256-bit image descriptor to its nearest in a database, by Hamming distance.
#include "support.h"
constexpr int Q = 8192, B = 2048;

// One thread per query, comparing a byte at a time.
__global__ void hamming_bytes(const uint8_t *query, const uint8_t *base, int *match) {
    int q = blockIdx.x * blockDim.x + threadIdx.x, best = 1 << 30;
    for (int b = 0; b < B; b++) {
        int d = 0;
        for (int k = 0; k < 32; k++) {
            d += __popc(query[q * 32 + k] ^ base[b * 32 + k]);
        }
        best = min(best, d * B + b);
    }
    match[q] = best % B;
}

// One block per query, comparing words; threads agree through a shared atomic.
__global__ void hamming_block(const unsigned *query, const unsigned *base, int *match) {
    __shared__ int best;
    if (threadIdx.x == 0) {
        best = 1 << 30;
    }
    __syncthreads();
    for (int b = threadIdx.x; b < B; b += blockDim.x) {
        int d = 0;
        for (int k = 0; k < 8; k++) {
            d += __popc(query[blockIdx.x * 8 + k] ^ base[b * 8 + k]);
        }
        atomicMin(&best, d * B + b);
    }
    __syncthreads();
    if (threadIdx.x == 0) {
        match[blockIdx.x] = best % B;
    }
}

__device__ int differing(uint4 a, uint4 b) {
    return __popc(a.x ^ b.x) + __popc(a.y ^ b.y) + __popc(a.z ^ b.z) + __popc(a.w ^ b.w);
}

// One warp per two queries, with wide loads.
__global__ void hamming_warp(const uint4 *query, const uint4 *base, int *match) {
    int q = (blockIdx.x * blockDim.x + threadIdx.x) / 32 * 2, lane = threadIdx.x % 32;
    uint4 mine[4];
    int best[2] = {1 << 30, 1 << 30};
    for (int k = 0; k < 4; k++) {
        mine[k] = query[q * 2 + k];
    }
    for (int b = lane; b < B; b += 32) {
        uint4 low = base[2 * b], high = base[2 * b + 1];
        for (int j = 0; j < 2; j++) {
            int d = differing(mine[2 * j], low) + differing(mine[2 * j + 1], high);
            best[j] = min(best[j], d * B + b);
        }
    }
    for (int j = 0; j < 2; j++) {
        int least = __reduce_min_sync(~0u, best[j]);
        if (lane == 0) {
            match[q + j] = least % B;
        }
    }
}

int main() {
    uint8_t *q = random_integers<uint8_t>(Q * 32, 5, 256);
    uint8_t *b = random_integers<uint8_t>(B * 32, 6, 256);
    int *match = device_array<int>(Q);
    RUN("hamming_bytes", hamming_bytes<<<Q / 64, 64>>>(q, b, match));
    RUN("hamming_block", hamming_block<<<Q, 256>>>((unsigned *)q, (unsigned *)b, match));
    RUN("hamming_warp", hamming_warp<<<Q / 16, 256>>>((uint4 *)q, (uint4 *)b, match));
}
