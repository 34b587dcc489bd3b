// Thread 0 clears out[b] and warps atomicXor into it, with no barrier between.

constexpr int WORDS_PER_THREAD = 8;

// The launch. A block has BLOCK_X x BLOCK_Y threads and covers TILE_X x TILE_Y words.
constexpr int BLOCK_X = 256, BLOCK_Y = 1;
constexpr int TILE_X = BLOCK_X * WORDS_PER_THREAD, TILE_Y = 1;
constexpr int BLOCKS_PER_SM = 8; // 0: as many blocks as it takes to cover them all.
constexpr int DYNAMIC_SHARED_BYTES = 0;

constexpr int WARPS = BLOCK_X / 32;

__device__ int warp_checksum(int value) {
    for (int stride = 16; stride > 0; stride /= 2) {
        value ^= __shfl_down_sync(0xFFFFFFFF, value, stride);
    }
    return value;
}

extern "C" __global__ void checksum(const int *words, int *out, int count) {
    __shared__ int of_warp[WARPS];
    const int t = threadIdx.x;
    int result = 0;
    for (int first = blockIdx.x * TILE_X; first < count; first += gridDim.x * TILE_X) {
#pragma unroll
        for (int k = 0; k < WORDS_PER_THREAD; k++) {
            const int i = first + k * BLOCK_X + t;
            result ^= i < count ? words[i] : 0;
        }
    }

    result = warp_checksum(result);
    if (t == 0)
        out[blockIdx.x] = 0;
    if (t % 32 == 0)
        atomicXor(&out[blockIdx.x], result);
}
