// Slow kernels, each with the kind of its first finding in a comment on that finding's line; and
// kernels that must get none, since they are good or no cure would gain much.
#include <cstdio>
#include <initializer_list>

#define THREAD (blockIdx.x * blockDim.x + threadIdx.x)
enum { SIDE = 128, COUNT = 1 << 18 };

__global__ void multiply_down_columns(const float *a, float *c, int n) {
    const int row = THREAD, column = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0;
    for (int k = 0; k < n; k++) {
        sum += a[row * n + k] * a[k * n + column]; // uncoalesced
    }
    c[row * n + column] = sum;
}
__global__ void multiply_along_rows(const float *a, float *c, int n) {
    const int column = THREAD, row = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0;
    for (int k = 0; k < n; k++) {
        sum += a[row * n + k] * a[k * n + column]; // repeated_loads
    }
    c[row * n + column] = sum;
}
__global__ void multiply_in_tiles(const float *a, float *c, int n) {
    __shared__ float left[16][16], right[16][16];
    const int x = threadIdx.x, y = threadIdx.y, column = THREAD, row = blockIdx.y * 16 + y;
    float sum = 0;
    for (int start = 0; start < n; start += 16) {
        left[y][x] = a[row * n + start + x];
        right[y][x] = a[(start + y) * n + column];
        __syncthreads();
        for (int k = 0; k < 16; k++) {
            sum += left[y][k] * right[k][x]; // repeated_loads
        }
        __syncthreads();
    }
    c[row * n + column] = sum;
}
__global__ void field_of_structs(const float *in, float *out, int) {
    out[THREAD] = in[4 * THREAD + 1]; // uncoalesced
}
__global__ void misaligned_copy(const float *in, float *out, int) {
    out[THREAD] = in[THREAD + 1];
}
__global__ void four_in_a_row(const float *in, float *out, int) {
    __shared__ float cells[1024];
    for (int k = 0; k < 4; k++) {
        cells[k * 256 + threadIdx.x] = in[THREAD] + k;
    }
    __syncthreads();
    const float *own = &cells[4 * threadIdx.x];
    out[THREAD] = own[0] + own[1] + own[2] + own[3];
}
__global__ void column_of_a_tile(const float *in, float *out, int) {
    __shared__ float tile[32][32];
    tile[threadIdx.x % 32][threadIdx.x / 32] = in[THREAD]; // bank_conflict
    __syncthreads();
    out[THREAD] = tile[0][0];
}
__global__ void indexed_bins(const float *in, float *out, int n) {
    float bins[8] = {};
    for (int i = 0; i < n / 8; i++) {
        bins[(THREAD + i * n / 3) % 8] += in[THREAD]; // indexed_array
    }
    out[THREAD] = bins[0] - bins[7];
}
__global__ void __launch_bounds__(256, 8) squeezed(const float *in, float *out, int n) { // spills
    float value[64], sum = 0;
#pragma unroll
    for (int i = 0; i < 64; i++) {
        value[i] = in[THREAD + 32 * i];
    }
#pragma unroll 1
    for (int i = 0; i < 64 * n / SIDE; i += 32) {
#pragma unroll
        for (int k = 0; k < 64; k++) {
            sum += value[k] = value[k] * sum + value[(k + 7) % 64];
        }
    }
    out[THREAD] = sum;
}
__global__ void one_lane_works(const float *in, float *out, int n) {
    float x = in[THREAD];
    for (int i = 0; i < (threadIdx.x % 32 ? 1 : n); i++) {
        x = __sinf(x) * x + __cosf(x); // divergence
    }
    out[THREAD] = x;
}
__global__ void whole_warps_work(const float *in, float *out, int n) {
    float x = in[THREAD];
    for (int i = 0; i < (threadIdx.x / 32 % 2 ? 1 : n); i++) {
        x = __sinf(x) * x + __cosf(x);
    }
    out[THREAD] = x;
}
__global__ void small_blocks(const float *in, float *out, int) { // partial_warps
    out[THREAD] = in[THREAD];
}
__global__ void one_warp_blocks(const float *in, float *out, int) { // small_blocks
    out[THREAD] = in[THREAD];
}
__global__ void clamped_window(const float *in, float *out, int n) {
    float sum = 0;
    for (int k = 0; k < n / 2; k++) {
        const int i = (int)THREAD + k * n - n;
        sum += in[min(max(i / 500, 0), n + k) * n + min(max(i % 500, 1), 4 * n - k)]; // bookkeeping
    }
    out[THREAD] = sum;
}
__global__ void one_shared_total(const float *in, float *out, int) {
    __shared__ float total;
    total = 0;
    __syncthreads();
    atomicAdd(&total, in[THREAD]); // atomic_contention
    __syncthreads();
    out[THREAD] = total;
}
__global__ void one_total(const float *in, float *out, int) {
    atomicAdd(out, in[THREAD]); // atomic_contention
}
__global__ void own_totals(const float *in, float *out, int) {
    atomicAdd(&out[THREAD], in[THREAD]);
}
__global__ void total_by_tree(const float *in, float *out, int) {
    __shared__ float part[256];
    part[threadIdx.x] = in[THREAD];
    for (int half = 128; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half) {
            part[threadIdx.x] += part[threadIdx.x + half];
        }
    }
    if (threadIdx.x == 0) {
        atomicAdd(out, part[0]);
    }
}
__global__ void total_by_remainders(const float *in, float *out, int) {
    __shared__ float part[256];
    part[threadIdx.x] = in[THREAD];
    for (unsigned step = 1; step < blockDim.x; step *= 2) {
        __syncthreads();
        if (threadIdx.x % (2 * step) == 0) {
            part[threadIdx.x] += part[threadIdx.x + step];
        }
    }
    if (threadIdx.x == 0) {
        out[blockIdx.x] = part[0];
    }
}
__global__ void total_by_shuffles(const float *in, float *out, int) {
    float sum = in[THREAD];
    for (int half = 16; half > 0; half /= 2) {
        sum += __shfl_down_sync(~0U, sum, half);
    }
    if (threadIdx.x % 32 == 0) {
        atomicAdd(out, sum); // atomic_contention
    }
}
__global__ void total_by_one_thread(const float *in, float *out, int n) {
    __shared__ float part[256];
    part[threadIdx.x] = in[THREAD];
    __syncthreads();
    if (threadIdx.x == 0) {
        float sum = 0;
        for (int i = 0; i < 2 * n; i++) {
            sum += part[i]; // lone_thread
        }
        out[blockIdx.x] = sum;
    }
}
__global__ void total_in_memory(const float *in, float *out, int n) {
    for (int i = 0; i < n / 8; i++) {
        out[THREAD] += in[THREAD + i * 32768]; // repeated_stores
    }
}
__global__ void all_store_the_total(const float *in, float *out, int) {
    float sum = in[THREAD];
    for (int half = 16; half > 0; half /= 2) {
        sum += __shfl_xor_sync(~0U, sum, half);
    }
    out[THREAD / 32] = sum;
}
__global__ void same_row_for_all(const float *in, float *out, int n) {
    float sum = 0;
    for (int i = 0; i < n / 4; i++) {
        sum += in[blockIdx.x * n + i];
    }
    out[blockIdx.x] = sum; // redundant_threads
}
__global__ void look_up(const float *in, float *out, int) {
    const unsigned index = (unsigned)in[THREAD] + THREAD * 2654435761U;
    out[THREAD] = in[index % COUNT] + in[index / 8 % COUNT]; // gather
}
__global__ void odd_and_even(const float *in, float *out, int n) {
    if (THREAD % 2) {
        out[THREAD] = __sinf(in[THREAD]);
    } else {
        out[THREAD + n] = in[THREAD + n] + 1;
    }
}
__global__ void squares_by_powf(const float *in, float *out, int) {
    float sum = 0;
    for (int k = 0; k < 4; k++) {
        sum += powf(in[THREAD] - 0.37f * k, 2); // costly_math
    }
    out[THREAD] = sum;
}
__global__ void remainders(const float *in, float *out, int n) {
    unsigned sum = 0;
    for (int k = 1; k <= 16; k++) {
        sum += THREAD % (n + k); // costly_math
    }
    out[THREAD] = in[THREAD] + sum;
}
__global__ void one_byte_each(const float *in, float *out, int) {
    ((char *)out)[THREAD] = ((const char *)in)[THREAD]; // little_in_flight
}
__global__ void one_heavy_block(const float *in, float *out, int n) { // uneven_blocks
    float x = in[THREAD];
    for (int i = 0; i < (blockIdx.x == 7 ? 16 * n : 1); i++) {
        x = x * x + 0.1f;
    }
    out[THREAD] = x;
}
__global__ void forgotten_f(const float *in, float *out, int) {
    float x = in[THREAD];
    for (int i = 0; i < 8; i++) {
        x = 0.3 * x + 0.1; // doubles
    }
    out[THREAD] = x;
}
__global__ void meant_doubles(const float *in, float *out, int) {
    ((double *)out)[THREAD] = 0.3 * ((const double *)in)[THREAD] + 0.1;
}
__global__ void widened_earlier(const float *in, float *out, int) {
    double x = in[THREAD];
    for (int i = 0; i < 40; i++) {
        x = x * x + 0.1; // doubles
    }
    out[THREAD] = x;
}
__global__ void doubles_with_a_float_step(const float *in, float *out, int n) {
    const double step = n * 0.001f;
    double x = ((const double *)in)[THREAD];
    for (int i = 0; i < 40; i++) {
        x = x * x + step;
    }
    ((double *)out)[THREAD] = x;
}
__global__ void printing(const float *in, float *out, int) {
    out[THREAD] = in[THREAD];
    if (THREAD == 0) {
        printf("%f\n", in[0]);
    }
}
__constant__ float weights[32];
__global__ void table_in_constants(const float *in, float *out, int) {
    out[THREAD] = in[THREAD] * weights[threadIdx.x % 32]; // constant_memory
}
__global__ void one_block(const float *in, float *out, int) { // few_blocks
    for (int i = threadIdx.x; i < COUNT; i += blockDim.x) {
        out[i] = in[i];
    }
}
__global__ void tiny_problem(const float *in, float *out, int) {
    out[THREAD] = in[THREAD];
}
__global__ void setting_up(const float *, float *out, int) {
    *out = 0;
}
__global__ void greedy_for_shared(const float *in, float *out, int n) { // occupancy
    __shared__ float cells[11000];
    cells[threadIdx.x + n] = in[THREAD];
    __syncthreads();
    float x = cells[63 - threadIdx.x + n];
    for (int i = 0; i < n; i++) {
        x = x * x + 0.1f;
    }
    out[THREAD] = x;
}
__global__ void greedy_but_busy(const float *in, float *out, int n) {
    __shared__ float cells[11000];
    cells[threadIdx.x + n] = in[THREAD];
    __syncthreads();
    float x = cells[255 - threadIdx.x + n];
    for (int i = 0; i < n; i++) {
        x = x * x + 0.1f;
    }
    out[THREAD] = x;
}

int main() {
    float *in, *out;
    cudaMalloc(&in, 4 * COUNT * sizeof(float));
    cudaMalloc(&out, 2 * COUNT * sizeof(float));
    cudaMemset(in, 0, 4 * COUNT * sizeof(float));
    cudaMemset(out, 0, 2 * COUNT * sizeof(float));
    const dim3 tile(16, 16);
    multiply_down_columns<<<dim3(16, 16), tile>>>(in, out, 256);
    for (const auto kernel : {multiply_along_rows, multiply_in_tiles}) {
        kernel<<<dim3(20, 20), tile>>>(in, out, 320);
    }
    for (const auto kernel : {field_of_structs,
                              misaligned_copy,
                              four_in_a_row,
                              column_of_a_tile,
                              indexed_bins,
                              squeezed,
                              one_lane_works,
                              whole_warps_work,
                              one_total,
                              own_totals,
                              total_by_tree,
                              total_by_remainders,
                              widened_earlier,
                              doubles_with_a_float_step,
                              total_by_shuffles,
                              forgotten_f,
                              meant_doubles,
                              printing,
                              table_in_constants,
                              greedy_but_busy,
                              total_by_one_thread,
                              total_in_memory,
                              all_store_the_total,
                              same_row_for_all,
                              look_up,
                              odd_and_even,
                              squares_by_powf,
                              remainders,
                              one_heavy_block,
                              clamped_window,
                              one_shared_total}) {
        kernel<<<COUNT / 256, 256>>>(in, out, SIDE);
    }
    small_blocks<<<COUNT / 8, 8>>>(in, out, SIDE);
    one_byte_each<<<8 * COUNT / 256, 256>>>(in, out, SIDE);
    one_warp_blocks<<<COUNT / 32, 32>>>(in, out, SIDE);
    one_block<<<1, 256>>>(in, out, SIDE);
    tiny_problem<<<4, 256>>>(in, out, SIDE);
    setting_up<<<1, 1>>>(in, out, SIDE);
    greedy_for_shared<<<COUNT / 64, 64>>>(in, out, SIDE);
    cudaDeviceSynchronize();
}
