// Raise many small permutations to the power 256 by repeated squaring.
#include "support.h"

constexpr int N = 16384, L = 128, STEPS = 8;

// One thread per permutation, in local arrays.
__global__ void compose_local(const int *in, int *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, p[L], q[L];
    for (int j = 0; j < L; j++) {
        p[j] = in[i * L + j];
    }
    for (int s = 0; s < STEPS; s++) {
        for (int j = 0; j < L; j++) {
            q[j] = p[p[j]];
        }
        for (int j = 0; j < L; j++) {
            p[j] = q[j];
        }
    }
    for (int j = 0; j < L; j++) {
        out[i * L + j] = p[j];
    }
}

// Each thread follows one element through every step.
__global__ void compose_chase(const int *in, int *out) {
    int at = threadIdx.x;
    for (int s = 0; s < 1 << STEPS; s++) {
        at = in[blockIdx.x * L + at];
    }
    out[blockIdx.x * L + threadIdx.x] = at;
}

// One block squares a permutation in shared memory.
__global__ void compose_shared(const int *in, int *out) {
    __shared__ int p[2][L];
    int t = threadIdx.x, v = in[blockIdx.x * L + t];
    for (int s = 0; s < STEPS; s++) {
        p[s & 1][t] = v;
        __syncthreads();
        v = p[s & 1][v];
    }
    out[blockIdx.x * L + t] = v;
}

int main() {
    Random r(1);
    std::vector<int> host(N * L);
    for (int i = 0; i < N * L; i++) {
        host[i] = i % L;
        std::swap(host[i], host[i - r.below(i % L + 1)]);
    }
    int *in = upload(host), *out = device_array<int>(N * L);
    RUN("compose_local", compose_local<<<N / 128, 128>>>(in, out));
    RUN("compose_chase", compose_chase<<<N, L>>>(in, out));
    RUN("compose_shared", compose_shared<<<N, L>>>(in, out));
}
