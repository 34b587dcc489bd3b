// CUB reduces each block's share. The last block to take an acquire-release ticket combines all the
// shares and answers with the whole checksum; the others answer zero.
#include <cub/block/block_reduce.cuh>
#include <cuda/atomic>

constexpr int WORDS_PER_THREAD = 8;
// The launch.
constexpr int BLOCK_X = 256, BLOCK_Y = 1;
constexpr int TILE_X = BLOCK_X * WORDS_PER_THREAD, TILE_Y = 1;
constexpr int BLOCKS_PER_SM = 8;
constexpr int DYNAMIC_SHARED_BYTES = 0;

__device__ int partial[4096];
__device__ unsigned tickets;

struct Xor {
    __device__ int operator()(int a, int b) const {
        return a ^ b;
    }
};

extern "C" __global__ void checksum(const int *words, int *out, int count) {
    using Reduce = cub::BlockReduce<int, BLOCK_X>;
    __shared__ Reduce::TempStorage storage;
    const int t = threadIdx.x;
    int result = 0;
    for (int first = blockIdx.x * TILE_X; first < count; first += gridDim.x * TILE_X) {
#pragma unroll
        for (int k = 0; k < WORDS_PER_THREAD; k++) {
            const int i = first + k * BLOCK_X + t;
            result ^= i < count ? words[i] : 0;
        }
    }
    result = Reduce(storage).Reduce(result, Xor());
    bool is_last = false;
    if (t == 0) {
        partial[blockIdx.x] = result;
        cuda::atomic_ref<unsigned, cuda::thread_scope_device> counter(tickets);
        is_last = counter.fetch_add(1, cuda::memory_order_acq_rel) == gridDim.x - 1;
        if (is_last)
            counter.store(0, cuda::memory_order_relaxed);
    }
    result = 0;
    if (__syncthreads_or(is_last)) {
        for (int i = t; i < gridDim.x; i += BLOCK_X)
            result ^= partial[i];
        result = Reduce(storage).Reduce(result, Xor());
    }
    if (t == 0)
        out[blockIdx.x] = result;
}
