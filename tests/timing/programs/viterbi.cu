// Score of the best hidden state path for many observed sequences.
#include "support.h"

constexpr int N = 4096, S = 32, T = 48;

// One thread per sequence, with scores in local arrays.
__global__ void viterbi_thread(const float *a, const float *e, const int *obs, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float v[2][S] = {}, top = -1e30f;
    for (int t = 0; t < T; t++) {
        for (int s = 0; s < S; s++) {
            float m = -1e30f;
            for (int p = 0; p < S; p++) {
                m = fmaxf(m, v[t & 1][p] + a[s * S + p]);
            }
            v[~t & 1][s] = m + e[obs[i * T + t] * S + s];
        }
    }
    for (int s = 0; s < S; s++) {
        top = fmaxf(top, v[T & 1][s]);
    }
    out[i] = top;
}

// One block per sequence, with everything in shared memory.
__global__ void viterbi_block(const float *a, const float *e, const int *obs, float *out) {
    __shared__ float v[S], move[S][S];
    int i = blockIdx.x, s = threadIdx.x;
    for (int p = 0; p < S; p++) {
        move[p][s] = a[p * S + s];
    }
    v[s] = 0;
    __syncthreads();
    for (int t = 0; t < T; t++) {
        float m = -1e30f;
        for (int p = 0; p < S; p++) {
            m = fmaxf(m, v[p] + move[s][p]);
        }
        __syncthreads();
        v[s] = m + e[obs[i * T + t] * S + s];
        __syncthreads();
    }
    if (s == 0) {
        float top = v[0];
        for (int p = 1; p < S; p++) {
            top = fmaxf(top, v[p]);
        }
        out[i] = top;
    }
}

// One warp per sequence, using registers and shuffles.
__global__ void viterbi_warp(const float *a, const float *e, const int *obs, float *out) {
    int i = (blockIdx.x * blockDim.x + threadIdx.x) / 32, s = threadIdx.x % 32;
    float move[S], v = 0;
    for (int p = 0; p < S; p++) {
        move[p] = a[s * S + p];
    }
    for (int t = 0; t < T; t++) {
        float m = -1e30f;
#pragma unroll
        for (int p = 0; p < S; p++) {
            m = fmaxf(m, __shfl_sync(~0u, v, p) + move[p]);
        }
        v = m + e[obs[i * T + t] * S + s];
    }
    for (int d = 16; d > 0; d /= 2) {
        v = fmaxf(v, __shfl_xor_sync(~0u, v, d));
    }
    if (s == 0) {
        out[i] = v;
    }
}

int main() {
    float *a = random_reals(S * S, 1, -6, 0), *e = random_reals(64 * S, 2, -6, 0);
    int *obs = random_integers(N * T, 3, 64);
    float *out = device_array<float>(N);
    RUN("viterbi_thread", viterbi_thread<<<N / 32, 32>>>(a, e, obs, out));
    RUN("viterbi_block", viterbi_block<<<N, S>>>(a, e, obs, out));
    RUN("viterbi_warp", viterbi_warp<<<N / 8, 256>>>(a, e, obs, out));
}
