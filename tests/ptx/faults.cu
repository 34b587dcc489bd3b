// Each kernel has one fault. A comment names its kind on the line where it must be reported; one
// that has two sides may be reported at either of its lines, and must name the other.
#include <cassert>
#include <cuda_pipeline.h>
#include <initializer_list>

#define T threadIdx.x

__global__ void global_past_end(float *data, int n) {
    data[blockIdx.x * 64 + T + (blockIdx.x == 1 && T == 63) * n] = 1; // out_of_bounds
}
__global__ void global_before_start(float *data, int n) {
    data[T + 64] = data[(int)T - 1]; // out_of_bounds
}
__global__ void shared_into_neighbour(float *data, int n) {
    __shared__ float first[64], second[64];
    first[T] = second[T] = n;
    __syncthreads();
    data[T] = first[T + 1] + second[63 - T]; // out_of_bounds
}
__global__ void dynamic_too_small(float *data, int n) {
    extern __shared__ float cells[];
    cells[T] = n; // out_of_bounds
}
__global__ void local_past_end(float *data, int n) {
    float own[8] = {};
    own[n % 8] = 1;
    data[T] = own[T]; // out_of_bounds
}
__constant__ float table[8];
__global__ void constant_past_end(float *data, int n) {
    data[T] = table[T]; // out_of_bounds
}
__global__ void misaligned_global(float *data, int n) {
    data[T + 64] = __ldg((const float4 *)(data + 1)).y; // misaligned
}
__global__ void misaligned_shared(float *data, int n) {
    __shared__ double cells[65];
    *(double *)((char *)&cells[T] + n % 3) = n; // misaligned
    data[T] = *(volatile char *)&cells[0] * 0;
}
__global__ void read_after_write(float *data, int n) {
    __shared__ float cells[64];
    cells[T] = T;            // race
    data[T] = cells[T ^ 32]; // race
}
__global__ void write_after_read(float *data, int n) {
    __shared__ float cells[64];
    cells[T] = T;
    __syncthreads();
    data[T] = cells[63 - T];                // race
    ((volatile float *)cells)[T] = n + 0.5; // race
}
__global__ void chosen_by_one_thread(float *data, int n) {
    __shared__ float cells[64];
    cells[T] = T + n; // race
    float sum = data[T];
    if (T == 40) {
        sum += cells[0]; // race
    }
    data[T] = sum;
}
__global__ void two_writers(float *data, int n) {
    __shared__ float cell;
    cell = T; // race
    __syncthreads();
    data[T] = cell;
}
__global__ void within_a_warp(float *data, int n) {
    __shared__ volatile float cells[64];
    cells[T] = T;           // race
    data[T] = cells[T ^ 1]; // race
}
__global__ void syncwarp_is_too_little(float *data, int n) {
    __shared__ float cells[64];
    cells[T] = T; // race
    __syncwarp();
    data[T] = cells[(T + 1) % 64]; // race
}
__global__ void syncwarp_of_others(float *data, int n) {
    __shared__ float cells[64];
    cells[T] = T; // race
    __syncwarp(T % 32 < 16 ? 0xFFFF : 0xFFFF0000);
    data[T] = cells[T ^ 16]; // race
}
__global__ void atomic_beside_plain(float *data, int n) {
    __shared__ int count;
    count = 0;
    __syncthreads();
    atomicAdd(&count, 1); // race
    data[T] = count;      // race
}
__global__ void one_byte_shared(float *data, int n) {
    __shared__ char cells[64];
    cells[T] = T;
    __syncthreads();
    cells[T / 2] = T + n; // race
    __syncthreads();
    data[T] = cells[T];
}
__global__ void copy_not_awaited(float *data, int n) {
    __shared__ float cells[64];
    __pipeline_memcpy_async(&cells[T], &data[T], 4); // race
    __pipeline_commit();
    __syncthreads();
    data[T + 64] = cells[T]; // race
}
__global__ void barrier_in_two_places(float *data, int n) {
    if (T < 32) {
        data[T] = 1;
        __syncthreads(); // barrier
        data[T + 64] = 2;
    } else {
        atomicAdd(data + 100, n);
        __syncthreads(); // barrier
        atomicAdd(data + 101, T);
    }
}
__global__ void barrier_in_uneven_loop(float *data, int n) {
#pragma unroll 1
    for (int i = T; i < 100; i += 64) {
        data[i] = n;
        __syncthreads(); // barrier
    }
    data[T] += 1;
    __syncthreads(); // barrier
    data[T + 64] += 1;
}
__global__ void false_claim(float *data, int n) {
    assert(T < 60); // trap
}
__global__ void endless(float *data, int n) {
    // clang-format off
    for (int i = T; i < n; i += n / 2000) { data[T] += 1; __syncthreads(); } // endless
    // clang-format on
}

int main() {
    float *data;
    for (const auto kernel : {global_past_end,       global_before_start,
                              shared_into_neighbour, dynamic_too_small,
                              local_past_end,        constant_past_end,
                              misaligned_global,     misaligned_shared,
                              read_after_write,      write_after_read,
                              chosen_by_one_thread,  two_writers,
                              within_a_warp,         syncwarp_is_too_little,
                              syncwarp_of_others,    atomic_beside_plain,
                              one_byte_shared,       copy_not_awaited,
                              barrier_in_two_places, barrier_in_uneven_loop,
                              false_claim,           endless}) {
        cudaMalloc(&data, 128 * sizeof(float));
        cudaMemset(data, 0, 128 * sizeof(float));
        kernel<<<kernel == global_past_end ? 2 : 1, 64, 64>>>(data, 1000);
    }
}
