// Values that nothing wrote, and masks that do not match their callers, marked as in faults.cu.
// Both the read and the use are marked.
#include <cstdio>
#include <cuda_pipeline.h>
#include <initializer_list>

#define T threadIdx.x

// `data` is written, and `fresh` is as cudaMalloc left it.
#define KERNEL(name) __global__ void name(float *data, float *fresh, int n)

KERNEL(shared_never_written) {
    __shared__ float cells[65];
    cells[T] = n;
    __syncthreads();
    data[T] = cells[T + 1]; // uninitialised
}
KERNEL(shared_never_zeroed) {
    __shared__ float sums[64];
    ((volatile float *)sums)[T] += n; // uninitialised
    __syncthreads();
    data[T] = __shfl_xor_sync(~0U, sums[63 - T], 1); // uninitialised
}
KERNEL(bins_never_zeroed) {
    __shared__ int bins[4];
    atomicAdd(&bins[T % 4], 1); // uninitialised
    __syncthreads();
    data[T] = bins[0];
}
KERNEL(left_by_an_earlier_block) {
    __shared__ float cells[64];
    if (blockIdx.x == 0) {
        cells[T] = n;
    }
    __syncthreads();
    data[blockIdx.x * 64 + T] = cells[T]; // uninitialised
}
KERNEL(input_never_copied) {
    const float value = fresh[T]; // uninitialised
    data[T] = value + 1;          // uninitialised
}
KERNEL(sum_never_cleared) {
    atomicAdd(fresh, data[T]); // uninitialised
}
KERNEL(as_an_index) {
    const int index = ((int *)fresh)[T] & 1; // uninitialised
    data[T] = data[128 + index];             // uninitialised
}
KERNEL(decides_a_branch) {
    if (fresh[T] > 0) { // uninitialised
        atomicAdd(data, 1);
    }
}
KERNEL(through_an_asynchronous_copy) {
    __shared__ float cells[64];
    __pipeline_memcpy_async(&cells[T], &fresh[T], 4); // uninitialised
    __pipeline_commit();
    __pipeline_wait_prior(0);
    data[blockIdx.x * 64 + T] = cells[T]; // uninitialised
}
KERNEL(printed) {
    if (T == 0) {
        printf("%f\n", fresh[1]); // uninitialised
    }
}
KERNEL(local_array) {
    float own[64];
    own[n % 64] = T;
    data[T] = own[T]; // uninitialised
}
__device__ __noinline__ float doubled(float value) {
    return 2 * value;
}
KERNEL(through_a_call) {
    const float value = doubled(fresh[T]); // uninitialised
    data[T] = value;                       // uninitialised
}
KERNEL(sum_never_set) {
#pragma nv_diag_suppress 549
    float sum;
#pragma unroll 1
    for (int i = 0; i < n; i++) {
        sum += i; // uninitialised
    }
    data[T] = sum; // uninitialised
}
KERNEL(from_a_lane_that_has_exited) {
    if (T < 20) {
        data[T] = __shfl_down_sync(~0U, T, 1); // uninitialised
    }
}
KERNEL(from_a_lane_outside_the_mask) {
    const unsigned half = T % 32 < 16 ? 0xFFFF : 0xFFFF0000;
    data[T] = __shfl_xor_sync(half, T, 16); // uninitialised
}
KERNEL(caller_outside_its_mask) {
    data[T] = __ballot_sync(0xFFFF, T > 3); // mask
}
KERNEL(masks_that_differ) {
    __syncwarp(T % 32 < 16 ? ~0U : 0xFFFF0000); // mask
}

int main() {
    float *data, *fresh;
    cudaMalloc(&data, 256 * sizeof(float));
    for (const auto kernel :
         {shared_never_written, shared_never_zeroed, bins_never_zeroed, left_by_an_earlier_block,
          input_never_copied, sum_never_cleared, as_an_index, decides_a_branch,
          through_an_asynchronous_copy, printed, local_array, through_a_call, sum_never_set,
          from_a_lane_that_has_exited, from_a_lane_outside_the_mask, caller_outside_its_mask,
          masks_that_differ}) {
        cudaMemset(data, 0, 256 * sizeof(float));
        cudaMalloc(&fresh, 64 * sizeof(float));
        kernel<<<kernel == left_by_an_earlier_block ? 2 : 1, 64>>>(data, fresh, 1000);
        cudaFree(fresh);
    }
}
