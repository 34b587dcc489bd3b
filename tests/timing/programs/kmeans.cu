// Assign each of many 16-dimensional points to the nearest of 64 cluster centres.
#include "support.h"
constexpr int N = 300000, D = 16, K = 64;

// One thread per point and centre; an atomic keeps the best distance and label together.
__global__ void kmeans_pairs(const float *p, const float *c, unsigned long long *best) {
    int t = blockIdx.x * blockDim.x + threadIdx.x, i = t / K, k = t % K;
    if (i >= N) {
        return;
    }
    float s = 0;
    for (int d = 0; d < D; d++) {
        float e = p[i * D + d] - c[k * D + d];
        s += e * e;
    }
    atomicMax(&best[i], ~((unsigned long long)__float_as_uint(s) << 32 | k));
}

// One thread per point, with sizes known only at run time.
__global__ void kmeans_plain(const float *p, const float *c, int *label, int dims, int centres) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, arg = 0;
    if (i >= N) {
        return;
    }
    float best = 1e30f;
    for (int k = 0; k < centres; k++) {
        float s = 0;
        for (int d = 0; d < dims; d++) {
            float e = p[i * dims + d] - c[k * dims + d];
            s += e * e;
        }
        if (s < best) {
            best = s;
            arg = k;
        }
    }
    label[i] = arg;
}

template <int P> __device__ void assign(const float *p, const float *c, int *label) {
    __shared__ float centre[K * D];
    for (int j = threadIdx.x; j < K * D; j += blockDim.x) {
        centre[j] = c[j];
    }
    __syncthreads();
    int first = (blockIdx.x * blockDim.x + threadIdx.x) * P, arg[P] = {};
    if (first >= N) {
        return;
    }
    float x[P][D], best[P];
    for (int j = 0; j < P; j++) {
        best[j] = 1e30f;
        for (int d = 0; d < D; d++) {
            x[j][d] = p[(first + j) * D + d];
        }
    }
    for (int k = 0; k < K; k++) {
#pragma unroll
        for (int j = 0; j < P; j++) {
            float s = 0;
            for (int d = 0; d < D; d++) {
                float e = x[j][d] - centre[k * D + d];
                s += e * e;
            }
            if (s < best[j]) {
                best[j] = s;
                arg[j] = k;
            }
        }
    }
    for (int j = 0; j < P; j++) {
        label[first + j] = arg[j];
    }
}

// The point stays in registers and the centres in shared memory.
__global__ void kmeans_shared(const float *p, const float *c, int *l) {
    assign<1>(p, c, l);
}

// Four points per thread share each centre that is read.
__global__ void kmeans_four(const float *p, const float *c, int *l) {
    assign<4>(p, c, l);
}

int main() {
    int n = N;
    float *p = random_reals(n * D, 1), *c = random_reals(K * D, 2);
    auto *best = device_zeros<unsigned long long>(n);
    int *label = device_array<int>(n);
    RUN("kmeans_pairs", kmeans_pairs<<<blocks_for(n * K, 256), 256>>>(p, c, best));
    RUN("kmeans_plain", kmeans_plain<<<blocks_for(n, 256), 256>>>(p, c, label, D, K));
    RUN("kmeans_shared", kmeans_shared<<<blocks_for(n, 256), 256>>>(p, c, label));
    RUN("kmeans_four", kmeans_four<<<blocks_for(n, 512), 128>>>(p, c, label));
}
