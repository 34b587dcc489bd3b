// Exercise 14: a checksum.
//
// The checksum of an array is the exclusive or (^) of all its words. The kernel is launched twice.
// In the first launch, block b leaves the checksum of its share in out[b]. In the second, a single
// block is given those results as its words, however many they are, and leaves theirs in out[0].
// The output is right and the loads are coalesced, yet the kernel is far slower than a copy.
//
// Goal: 45% of the card's copy rate or more, over both launches. The best answers reach over 80%.

// The launch. A block has BLOCK_X x BLOCK_Y threads and covers TILE_X x TILE_Y words.
constexpr int BLOCK_X = 256, BLOCK_Y = 1;
constexpr int TILE_X = BLOCK_X, TILE_Y = 1;
constexpr int BLOCKS_PER_SM = 8; // 0: as many blocks as it takes to cover them all.
constexpr int DYNAMIC_SHARED_BYTES = 0;

extern "C" __global__ void checksum(const int *words, int *out, int count) {
    __shared__ int tree[BLOCK_X];
    const int t = threadIdx.x;
    int result = 0;
    for (int first = blockIdx.x * TILE_X; first < count; first += gridDim.x * TILE_X) {
        tree[t] = first + t < count ? words[first + t] : 0;
        __syncthreads();
        for (int stride = 1; stride < BLOCK_X; stride *= 2) {
            if (t % (2 * stride) == 0) {
                tree[t] ^= tree[t + stride];
            }
            __syncthreads();
        }
        result ^= tree[0];
        __syncthreads(); // Before the next turn overwrites it.
    }
    if (t == 0) {
        out[blockIdx.x] = result;
    }
}
