// Each warp publishes its checksum, and the last block to take a ticket combines them all; the
// other blocks answer zero. BUG: thread 0 takes the ticket with no barrier before it, so the
// block's other warps may not have published yet, fence or no fence.
constexpr int WORDS_PER_THREAD = 8;
// The launch.
constexpr int BLOCK_X = 256, BLOCK_Y = 1;
constexpr int TILE_X = BLOCK_X * WORDS_PER_THREAD, TILE_Y = 1;
constexpr int BLOCKS_PER_SM = 8;
constexpr int DYNAMIC_SHARED_BYTES = 0;

constexpr int WARPS = BLOCK_X / 32;

__device__ volatile unsigned partial[4096 * WARPS];
__device__ unsigned tickets;

extern "C" __global__ void checksum(const int *words, int *out, int count) {
    __shared__ bool is_last;
    __shared__ unsigned total;
    const int t = threadIdx.x;
    unsigned result = 0;
    for (int first = blockIdx.x * TILE_X; first < count; first += gridDim.x * TILE_X) {
#pragma unroll
        for (int k = 0; k < WORDS_PER_THREAD; k++) {
            const int i = first + k * BLOCK_X + t;
            result ^= i < count ? words[i] : 0;
        }
    }
    result = __reduce_xor_sync(~0u, result);
    if (t % 32 == 0)
        partial[blockIdx.x * WARPS + t / 32] = result;
    __threadfence();
    if (t == 0) {
        total = 0;
        is_last = atomicInc(&tickets, gridDim.x - 1) == gridDim.x - 1;
        __threadfence();
    }
    __syncthreads();
    if (is_last) {
        result = 0;
        for (int i = t; i < gridDim.x * WARPS; i += BLOCK_X)
            result ^= partial[i];
        atomicXor(&total, result);
    }
    __syncthreads();
    if (t == 0)
        out[blockIdx.x] = total;
}
