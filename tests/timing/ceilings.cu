// Measures the latencies and rates that common/timing needs beyond the labs' own ceilings.
// usage: nvcc -arch=native --extended-lambda tests/timing/ceilings.cu -o ceilings && ./ceilings
#include <cstdio>
#include <cstdlib>
#include <cuda_fp16.h>

#define CHECK(call)                                                                                \
    if (const cudaError_t error = (call)) {                                                        \
        fprintf(stderr, "%s on line %d\n", cudaGetErrorName(error), __LINE__);                     \
        exit(1);                                                                                   \
    }

enum { STEPS = 512, PASSES = 4 };
__constant__ int constant_zeros[16384];
__device__ int zeros[256];
__device__ float result;

// The clocks of one step, when each needs the one before. The last pass finds the caches warm.
template <typename T, typename Step> __global__ void chain(T value, Step step) {
    __shared__ int shared[32];
    shared[threadIdx.x % 32] = zeros[0];
    __syncthreads();
#pragma unroll 1
    for (int pass = 0; pass < PASSES; pass++) {
        const long long start = clock64();
#pragma unroll
        for (int i = 0; i < STEPS; i++) {
            value = step(value, shared);
        }
        zeros[1] = (float)value == -1;
        result = (float)(clock64() - start) / STEPS;
    }
}

// A loop whose branch waits for one multiply-add and a comparison.
__global__ void loop(float step, float end) {
    const long long start = clock64();
    float value = threadIdx.x * 0.001f;
#pragma unroll 1
    while (value < end) {
        value = fmaf(value, step, step);
    }
    result = (clock64() - start) / value;
}

// Every lane wants another word of a table in constant memory, from all over it.
__global__ void constant_turns(unsigned words) {
    const long long start = clock64();
    unsigned random = threadIdx.x / 32;
    int sum = 0;
#pragma unroll 16
    for (int i = 0; i < STEPS; i++) {
        random = random * 1664525 + 1013904223;
        sum += constant_zeros[(threadIdx.x * (random >> 18 | 1) + (random >> 8)) & (words - 1)];
    }
    __syncthreads();
    result = (float)(clock64() - start + sum) / STEPS / blockDim.x;
}

// All lanes read a table in constant memory together, in a loop, two words with each load.
__global__ void uniform_loads(int words, int rounds) {
    int sum = threadIdx.x;
    for (int round = 0; round < rounds; round++) {
        for (int i = 0; i < words; i++) {
            sum = sum * sum + constant_zeros[i];
        }
    }
    if (sum == -1) {
        result = 0;
    }
}

// The clocks of an SM for one warp's step, when 32 warps keep it busy.
template <typename Step> __global__ void crowd(Step step) {
    __shared__ int shared[1024];
    shared[threadIdx.x] = 0;
    __syncthreads();
    const long long start = clock64();
    int sum = 0;
#pragma unroll 4
    for (int i = 0; i < STEPS; i++) {
        sum += step(threadIdx.x + i, shared);
    }
    __syncthreads();
    result = (float)(clock64() - start + (sum == -1)) / STEPS / 32;
}

template <typename T> __global__ void add_to_one_word(T *word, T value) {
    if (threadIdx.x % 32 == 0) {
        atomicAdd(word + zeros[threadIdx.x], value);
    }
}

// Each lane writes one float, into a sector of another line.
__global__ void scatter(float *data, unsigned lines) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    data[i % lines * 32 + i / lines % 32] = i;
}

template <typename Launch>
static float print_clocks(const char *name, Launch launch, float less = 0) {
    float clocks;
    launch();
    launch();
    CHECK(cudaMemcpyFromSymbol(&clocks, result, sizeof clocks));
    printf("%s = %.1f\n", name, clocks - less);
    return clocks;
}

// Some steps need one plain instruction as well, whose clocks are `less`.
template <typename T, typename Step>
static float print_latency(const char *name, T value, Step step, float less = 0, int threads = 32) {
    return print_clocks(
        name, [&] { chain<<<1, threads>>>(value, step); }, less);
}

template <typename Launch> static float ns_each(double count, Launch launch) {
    cudaEvent_t start, end;
    float ms;
    CHECK(cudaEventCreate(&start));
    CHECK(cudaEventCreate(&end));
    launch();
    CHECK(cudaEventRecord(start));
    launch();
    CHECK(cudaEventRecord(end));
    CHECK(cudaEventSynchronize(end));
    CHECK(cudaEventElapsedTime(&ms, start, end));
    return ms * 1e6 / count;
}

#define STEP(T, ...) [] __device__(T x, int *shared) -> T { return __VA_ARGS__; }

int main() {
    cudaDeviceProp card;
    CHECK(cudaGetDeviceProperties(&card, 0));
    printf("gpu = %s\n", card.name);
    float *data;
    CHECK(cudaMalloc(&data, 16 << 20));
    CHECK(cudaMemset(data, 0, 16 << 20));
    int *words = (int *)data;

    const float step = print_latency("fp32_clocks", 0.5f, STEP(float, fmaf(x, x, 0.1f)));
    print_latency("fp64_clocks", 0.5, STEP(double, fma(x, x, 0.1)));
    print_latency("fp16_clocks", __float2half(0.5f), STEP(half, __hfma(x, x, x)));
    print_latency("special_clocks", 0.5f, STEP(float, __uint_as_float(__popc(__float_as_uint(x)))));
    print_latency("shuffle_clocks", 1, STEP(int, __shfl_xor_sync(~0U, x ^ threadIdx.x, 1)), step);
    print_latency("shared_clocks", 0, STEP(int, *(int *)((char *)shared + x)));
    print_latency(
        "l1_clocks", 0, [=] __device__(int x, int *) { return __ldg(words + x); }, step);
    print_latency("constant_clocks", 0,
                  STEP(int, *(int *)((char *)constant_zeros + (x & threadIdx.x))), step);
    print_latency("barrier_clocks", 0, STEP(int, (__syncthreads(), x)), 0, 256);
    print_clocks("loop_clocks", [] { loop<<<1, 32>>>(1, 10000); });
    for (unsigned kib = 1; kib <= 64; kib *= 2) {
        char name[64];
        snprintf(name, sizeof name, "constant_turn_clocks_in_%u_kib", kib);
        print_clocks(name, [&] { constant_turns<<<card.multiProcessorCount, 1024>>>(256 * kib); });
    }
    const auto print_crowd = [](const char *name, auto step) {
        print_clocks(name, [=] { crowd<<<1, 1024>>>(step); });
    };
    print_crowd("match_clocks_for_32_values", STEP(int, __match_any_sync(~0U, x)));
    print_crowd("shared_float_add_clocks", STEP(int, atomicAdd((float *)shared + x % 1024, 1.0f)));
    print_crowd("shared_float_add_clocks_for_32_turns",
                STEP(int, atomicAdd((float *)shared + (x - threadIdx.x % 32) % 1024, 1.0f)));

    const int warps = 1 << 20, lines = 1 << 17;
    for (int bytes = 128; bytes <= 2048; bytes *= 2) {
        const int blocks = 16 * card.multiProcessorCount, loads = 2048;
        printf("uniform_load_ns_in_%d_bytes = %.2f\n", bytes, ns_each(16 * 8 * loads, [&] {
                   uniform_loads<<<blocks, 256>>>(bytes / 4, loads * 8 / bytes);
               }));
    }
    printf("float_turn_ns = %.3f\n",
           ns_each(warps, [&] { add_to_one_word<<<warps / 8, 256>>>(data, 1.0f); }));
    printf("scattered_writes_per_ns = %.1f\n",
           1 / ns_each(256.0 * lines, [&] { scatter<<<lines, 256>>>(data, lines); }));
}
