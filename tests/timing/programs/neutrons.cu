// Monte Carlo transport of three million neutrons through a slab: how many are reflected, absorbed
// and transmitted. The tallies add up over launches.
#include "support.h"

constexpr float THICKNESS = 8;
constexpr float ABSORPTION = 0.03f;

enum Fate { REFLECTED, ABSORBED, TRANSMITTED, FLYING };

__device__ uint32_t scramble(uint32_t x) {
    x = (x ^ x >> 16) * 0x7FEB352Du;
    x = (x ^ x >> 15) * 0x846CA68Bu;
    return x ^ x >> 16;
}

// In (0, 1], from a xorshift generator.
__device__ float uniform(uint32_t &state) {
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    return ((state >> 8) + 1) * (1.0f / 16777216.0f);
}

// A thread per neutron, in double precision, with an atomic at the end of each history.
__global__ void neutrons_history(unsigned *tallies, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    uint32_t state = scramble(i + 1);
    double depth = 0, cosine = 1;
    while (true) {
        depth -= cosine * log(double(uniform(state)));
        if (depth < 0) {
            atomicAdd(&tallies[REFLECTED], 1);
            break;
        }
        if (depth > THICKNESS) {
            atomicAdd(&tallies[TRANSMITTED], 1);
            break;
        }
        if (uniform(state) < ABSORPTION) {
            atomicAdd(&tallies[ABSORBED], 1);
            break;
        }
        cosine = 2.0 * uniform(state) - 1.0;
    }
}

// Single precision, a grid-stride loop over histories, and tallies in shared memory.
__global__ void neutrons_shared(unsigned *tallies, int n) {
    __shared__ unsigned counts[3];
    if (threadIdx.x < 3)
        counts[threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        uint32_t state = scramble(i + 1);
        float depth = 0, cosine = 1;
        Fate fate = FLYING;
        while (fate == FLYING) {
            depth -= cosine * logf(uniform(state));
            if (depth < 0)
                fate = REFLECTED;
            else if (depth > THICKNESS)
                fate = TRANSMITTED;
            else if (uniform(state) < ABSORPTION)
                fate = ABSORBED;
            else
                cosine = 2 * uniform(state) - 1;
        }
        atomicAdd(&counts[fate], 1);
    }
    __syncthreads();
    if (threadIdx.x < 3)
        atomicAdd(&tallies[threadIdx.x], counts[threadIdx.x]);
}

// One flat loop in which a lane starts its next neutron at once, with tallies in registers.
__global__ void neutrons_regenerate(unsigned *tallies, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    uint32_t state = scramble(i + 1);
    unsigned counts[3] = {};
    float depth = 0, cosine = 1;
    while (i < n) {
        depth -= cosine * __logf(uniform(state));
        bool back = depth<0, through = depth> THICKNESS, caught = uniform(state) < ABSORPTION;
        float scattered = 2 * uniform(state) - 1;
        bool ended = back | through | caught;
        counts[REFLECTED] += back;
        counts[TRANSMITTED] += through;
        counts[ABSORBED] += caught & !back & !through;
        depth = ended ? 0 : depth;
        cosine = ended ? 1 : scattered;
        i += ended ? gridDim.x * blockDim.x : 0;
    }
#pragma unroll
    for (int fate = 0; fate < 3; fate++) {
        unsigned sum = __reduce_add_sync(0xffffffff, counts[fate]);
        if (threadIdx.x % 32 == 0)
            atomicAdd(&tallies[fate], sum);
    }
}

int main() {
    const int n = 3000000;
    unsigned *tallies = device_zeros<unsigned>(3);

    RUN("neutrons_history", neutrons_history<<<blocks_for(n, 256), 256>>>(tallies, n));
    RUN("neutrons_shared", neutrons_shared<<<1024, 256>>>(tallies, n));
    RUN("neutrons_regenerate", neutrons_regenerate<<<264, 256>>>(tallies, n));
}
