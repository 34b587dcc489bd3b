// Kernels and host functions of every form that --call must reach, with no main.
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#define TILE 32
#define count 7 // Macros and names of the user's must not upset those of a call.
void random_array(float *, int);

// Nothing calls this, so it does no harm that no file defines what it uses.
void fill_in(float *values) {
    random_array(values, count);
}

static __global__ void relu(const float *__restrict__ x, float *__restrict__ y, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        y[i] = fmaxf(x[i], 0);
    }
}

extern "C" void solve(const float *input, float *output, int n) {
    relu<<<(n + 255) / 256, 256>>>(input, output, n);
}

namespace layers {
template <typename T, int BLOCK_SIZE> __global__ void sum(const T *in, T *out) {
    __shared__ T part_a[BLOCK_SIZE];
    part_a[threadIdx.x] = in[blockIdx.x * BLOCK_SIZE + threadIdx.x];
    for (int half = BLOCK_SIZE / 2; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half) {
            part_a[threadIdx.x] += part_a[threadIdx.x + half];
        }
    }
    if (threadIdx.x == 0) {
        out[blockIdx.x] = part_a[0];
    }
}
} // namespace layers

extern "C" __global__ void transpose(float *out, const float *in, int width, int height) {
    __shared__ float tile_a[TILE][TILE];
    const int x = blockIdx.x * TILE, y = blockIdx.y * TILE;
    tile_a[threadIdx.y][threadIdx.x] = in[(y + threadIdx.y) * width + x + threadIdx.x];
    __syncthreads();
    out[(x + threadIdx.y) * height + y + threadIdx.x] = tile_a[threadIdx.x][threadIdx.y];
}

__global__ void reverse(int *values, int stride) {
    extern __shared__ int staged[];
    staged[threadIdx.x] = values[threadIdx.x * stride];
    __syncthreads();
    values[threadIdx.x * stride] = staged[blockDim.x - 1 - threadIdx.x];
}

struct Particle {
    float3 place;
    int kind;
    half mass[2];
};

template <typename T> __device__ float last_of(T value) {
    return (float)value;
}
__device__ float last_of(float4 value) {
    return value.w;
}
__device__ float last_of(half2 value) {
    return value.y;
}
__device__ float last_of(Particle value) {
    return value.kind + (float)value.mass[1];
}

// Prints the whole numbers at or below the least and the greatest value.
template <typename T> __global__ void range(const T *__restrict__ values) {
    float least = INFINITY, greatest = -INFINITY;
    for (int i = 0; i < 4096; i++) {
        least = fminf(least, last_of(values[i]));
        greatest = fmaxf(greatest, last_of(values[i]));
    }
    printf("%g..%g ", floorf(least), floorf(greatest));
}
