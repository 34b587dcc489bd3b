// Right ways for threads and blocks to work together, which a careless check would take for faults.
// Each runs on input that varies, and on input that is all ones.
#include <cooperative_groups.h>
#include <cub/device/device_scan.cuh>
#include <cuda/atomic>

#include "support.cuh"

namespace cg = cooperative_groups;
enum { BLOCKS = 24, THREADS = 64, COUNT = BLOCKS * THREADS };
#define T threadIdx.x
#define B blockIdx.x
#define THREAD (B * THREADS + T)

// `out` and `scratch` start as zeros, and `fresh` is as cudaMalloc left it. Only `out` is printed.
#define KERNEL(name) __global__ void name(const int *in, int *out, int *scratch, int *fresh)

KERNEL(last_block_with_one_fence) {
    __shared__ bool is_last;
    fresh[THREAD] = in[THREAD];
    __syncthreads();
    if (T == 0) {
        __threadfence();
        is_last = atomicAdd(scratch, 1) == BLOCKS - 1;
    }
    __syncthreads();
    for (int i = T; is_last && i < COUNT; i += THREADS) {
        out[T] += fresh[i];
    }
    if (is_last && T == 0) {
        *scratch = 0;
    }
}

KERNEL(lock_for_each_thread) {
    while (atomicCAS(&scratch[T % 3], 0, 1) != 0) {
    }
    __threadfence();
    out[T % 3] += in[THREAD];
    __threadfence();
    atomicExch(&scratch[T % 3], 0);
}

KERNEL(lock_by_acquire_and_release) {
    cuda::atomic_ref<int, cuda::thread_scope_device> lock(*scratch);
    if (T == 0) {
        while (lock.exchange(1, cuda::memory_order_acquire)) {
        }
    }
    __syncthreads();
    out[T] += in[THREAD];
    __syncthreads();
    if (T == 0) {
        lock.store(0, cuda::memory_order_release);
    }
}

// The last block goes first, so every other one has to wait for a later one.
KERNEL(turns_from_the_end) {
    volatile int *turn = scratch;
    if (T == 0) {
        while (*turn != BLOCKS - 1 - B) {
        }
        __threadfence();
        *out = *out * 3 + in[B];
        __threadfence();
        *turn = BLOCKS - B;
    }
}

// A word holds a sum and, in its low bits, whether that is the block's own or a whole prefix.
KERNEL(decoupled_look_back) {
    volatile int *status = scratch;
    if (T == 0) {
        int before = 0;
        status[B] = in[B] * 4 + 1;
        for (int other = B - 1, word = 0; other >= 0 && word % 4 != 2; other--) {
            while ((word = status[other]) == 0) {
            }
            before += word / 4;
        }
        status[B] = (before + in[B]) * 4 + 2;
        out[B] = before;
    }
}

__device__ void grid_barrier(int *arrivals, int round) {
    __syncthreads();
    if (T == 0) {
        __threadfence();
        atomicAdd(arrivals, 1);
        while (*(volatile int *)arrivals < round * BLOCKS) {
        }
        __threadfence();
    }
    __syncthreads();
}
template <typename Barrier> __device__ void mix(const int *in, int *out, Barrier wait) {
    out[THREAD] = in[THREAD];
    for (int round = 0; round < 3; round++) {
        wait();
        const int other = out[(THREAD + 700) % COUNT];
        wait();
        out[THREAD] += other;
    }
}
KERNEL(barrier_by_hand) {
    int round = 0;
    mix(in, out, [&] { grid_barrier(scratch, ++round); });
}
KERNEL(cooperative_barrier) {
    mix(in, out, [] { cg::this_grid().sync(); });
}

KERNEL(flags_with_one_value) {
    if (in[THREAD] % 2) {
        out[0] = 1;
    }
    if (in[THREAD] % 2 && out[1] == 0) {
        out[1] = 1;
    }
    int sum = in[THREAD];
    for (int stride = 16; stride > 0; stride /= 2) {
        sum += __shfl_xor_sync(~0U, sum, stride);
    }
    out[2 + THREAD / 32] = sum;
    const int clamped = min(THREAD, 100);
    out[100 + clamped] = 3 * in[clamped];
}

KERNEL(read_before_an_atomic) {
    __shared__ int largest;
    if (T == 0) {
        largest = 0;
    }
    __syncthreads();
    const int value = in[THREAD];
    if (value > largest) {
        atomicMax(&largest, value);
    }
    __syncthreads();
    if (largest > out[0]) {
        atomicMax(&out[0], largest);
    }
    for (int old = out[1], expected = ~old; old != expected;) {
        expected = old;
        old = atomicCAS(&out[1], expected, expected + value % 2);
    }
}

// Row k and column k are stored again as they are, while others read them.
KERNEL(floyd_and_warshall) {
    __shared__ int distance[8][8];
    const int i = T / 8, j = T % 8;
    distance[i][j] = i == j ? 0 : (T * 37 + B) % 19;
    __syncthreads();
    for (int k = 0; k < 8; k++) {
        distance[i][j] = min(distance[i][j], distance[i][k] + distance[k][j]);
        __syncthreads();
    }
    out[THREAD] = distance[i][j];
}

KERNEL(unwritten_and_dropped) {
    __shared__ int tile[THREADS];
    int own[8];
    tile[T] = fresh[T];
    own[T % 8] = in[THREAD];
    int value = T < 8 ? own[T] : tile[T];
    if (T < 8) {
        for (int stride = 4; stride > 0; stride /= 2) {
            value += __shfl_down_sync(0xFF, value, stride);
        }
    }
    if (T == 0) {
        out[B] = value;
    }
}

KERNEL(barrier_in_two_roles) {
    __shared__ int cells[32];
    if (T < 32) {
        cells[T] = in[THREAD];
        __barrier_sync(0);
        scratch[THREAD] = 1;
    } else {
        scratch[THREAD] = 2;
        __barrier_sync(0);
        out[THREAD] = cells[63 - T];
    }
}

KERNEL(long_loop_in_one_thread) {
    for (int i = 0; THREAD == 0 && i < 300000; i++) {
        *out = *out * 5 + ((volatile int *)in)[i % 7];
    }
}

#define RUN(kernel)                                                                                \
    CHECK(cudaMemset(out, 0, COUNT * sizeof(int)));                                                \
    CHECK(cudaMemset(scratch, 0, COUNT * sizeof(int)));                                            \
    CHECK(cudaMalloc(&fresh, COUNT * sizeof(int)));                                                \
    CHECK(cudaLaunchCooperativeKernel(kernel, BLOCKS, THREADS, arguments));                        \
    print_exact(#kernel, download(out, COUNT));                                                    \
    CHECK(cudaFree(fresh))

static void run_all(const std::vector<int> &values) {
    int *in = upload(values), *out = upload(values), *scratch = upload(values), *fresh;
    void *arguments[] = {&in, &out, &scratch, &fresh};
    RUN(last_block_with_one_fence);
    RUN(lock_for_each_thread);
    RUN(lock_by_acquire_and_release);
    RUN(turns_from_the_end);
    RUN(decoupled_look_back);
    RUN(barrier_by_hand);
    RUN(cooperative_barrier);
    RUN(flags_with_one_value);
    RUN(read_before_an_atomic);
    RUN(floyd_and_warshall);
    RUN(unwritten_and_dropped);
    RUN(barrier_in_two_roles);
    RUN(long_loop_in_one_thread);

    size_t bytes = 0;
    CHECK(cub::DeviceScan::InclusiveSum(nullptr, bytes, in, out, values.size()));
    CHECK(cudaMalloc(&fresh, bytes));
    CHECK(cub::DeviceScan::InclusiveSum(fresh, bytes, in, out, values.size()));
    print_exact("library_scan", download(out, values.size()));
}

int main() {
    std::vector<int> values(50000, 1);
    run_all(values);
    for (size_t i = 0; i < values.size(); i++) {
        values[i] = seeded_bits(1, i) % 1000;
    }
    run_all(values);
}
