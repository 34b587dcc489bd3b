// Adding many pairs of 1024-bit integers, each stored as 32 consecutive words.
#include "support.h"

constexpr int N = 1 << 18, LIMBS = 32, BLOCK = 64;

// A thread per pair ripples the carry through global memory.
__global__ void bigadd_ripple(const unsigned *a, const unsigned *b, unsigned *sum) {
    int base = (blockIdx.x * blockDim.x + threadIdx.x) * LIMBS;
    unsigned long long carry = 0;
    for (int k = 0; k < LIMBS; k++) {
        carry += (unsigned long long)a[base + k] + b[base + k];
        sum[base + k] = unsigned(carry);
        carry >>= 32;
    }
}

// The same, staged through shared memory (unpadded) so that global accesses are coalesced.
__global__ void bigadd_staged(const unsigned *a, const unsigned *b, unsigned *sum) {
    __shared__ unsigned x[BLOCK * LIMBS], y[BLOCK * LIMBS];
    int t = threadIdx.x, base = blockIdx.x * BLOCK * LIMBS;
    for (int k = t; k < BLOCK * LIMBS; k += BLOCK) {
        x[k] = a[base + k];
        y[k] = b[base + k];
    }
    __syncthreads();
    unsigned long long carry = 0;
    for (int k = t * LIMBS; k < (t + 1) * LIMBS; k++) {
        carry += (unsigned long long)x[k] + y[k];
        x[k] = unsigned(carry);
        carry >>= 32;
    }
    __syncthreads();
    for (int k = t; k < BLOCK * LIMBS; k += BLOCK) {
        sum[base + k] = x[k];
    }
}

// A warp per pair, with all carries found at once from two ballots.
__global__ void bigadd_ballot(const unsigned *a, const unsigned *b, unsigned *sum) {
    int lane = threadIdx.x % 32, step = gridDim.x * blockDim.x;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < N * LIMBS; i += step) {
        unsigned x = a[i], s = x + b[i];
        unsigned makes = __ballot_sync(0xffffffffu, s < x);
        unsigned passes = __ballot_sync(0xffffffffu, s == ~0u);
        unsigned carries = ((makes | passes) + makes) ^ passes;
        sum[i] = s + (carries >> lane & 1);
    }
}

int main() {
    auto *a = random_integers<unsigned>(N * LIMBS, 1, 0xffffffffu);
    auto *b = random_integers<unsigned>(N * LIMBS, 2, 0xffffffffu);
    auto *sum = device_array<unsigned>(N * LIMBS);
    RUN("bigadd_ripple", bigadd_ripple<<<N / 256, 256>>>(a, b, sum));
    RUN("bigadd_staged", bigadd_staged<<<N / BLOCK, BLOCK>>>(a, b, sum));
    RUN("bigadd_ballot", bigadd_ballot<<<1056, 256>>>(a, b, sum));
}
