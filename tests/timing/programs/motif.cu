// Count the places where a 16-letter motif occurs in DNA with at most five mismatches.
#include "support.h"
constexpr int N = 1 << 24, M = 16, LIMIT = 5;

// One thread per position, which gives up once there are too many mismatches.
__global__ void motif_early(const uint8_t *text, const uint8_t *motif, unsigned *count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, wrong = 0;
    for (int k = 0; k < M && wrong <= LIMIT; k++) {
        wrong += text[i + k] != motif[k];
    }
    if (wrong <= LIMIT) {
        atomicAdd(count, 1);
    }
}

// The text is staged in shared memory, and each block adds its count once.
__global__ void motif_tile(const uint8_t *text, const uint8_t *motif, unsigned *count) {
    __shared__ uint8_t tile[512 + M], wanted[M];
    int t = threadIdx.x, i = blockIdx.x * 512 + t, wrong = 0;
    tile[t] = text[i];
    if (t < M) {
        tile[512 + t] = text[i + 512];
        wanted[t] = motif[t];
    }
    __syncthreads();
    for (int k = 0; k < M; k++) {
        wrong += tile[t + k] != wanted[k];
    }
    int found = __syncthreads_count(wrong <= LIMIT);
    if (t == 0 && found) {
        atomicAdd(count, found);
    }
}

__device__ unsigned pack(uint4 v) {
    unsigned words[4] = {v.x, v.y, v.z, v.w}, bits = 0;
    for (int k = 0; k < 4; k++) {
        bits |= (words[k] * 0x01041040u >> 24) << (8 * k);
    }
    return bits;
}

// Letters are packed into two bits each, and a thread checks 16 positions.
__global__ void motif_packed(const uint4 *text, const uint4 *motif, unsigned *count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned low = pack(text[i]), high = pack(text[i + 1]), wanted = pack(*motif), found = 0;
    for (int k = 0; k < 16; k++) {
        unsigned x = __funnelshift_r(low, high, 2 * k) ^ wanted;
        found += __popc((x | x >> 1) & 0x55555555u) <= LIMIT;
    }
    found = __reduce_add_sync(~0u, found);
    if (threadIdx.x % 32 == 0 && found) {
        atomicAdd(count, found);
    }
}

int main() {
    uint8_t *text = random_integers<uint8_t>(N + M, 19, 4);
    uint8_t *motif = random_integers<uint8_t>(M, 20, 4);
    unsigned *count = device_zeros<unsigned>(1);
    RUN("motif_early", motif_early<<<N / 256, 256>>>(text, motif, count));
    RUN("motif_tile", motif_tile<<<N / 512, 512>>>(text, motif, count));
    RUN("motif_packed", motif_packed<<<N / 4096, 256>>>((uint4 *)text, (uint4 *)motif, count));
}
