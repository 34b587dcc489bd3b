// Reads the shared maximum first, and skips the atomic when it cannot win.

// The launch. With BLOCKS_PER_SM = 0, the grid has a block of BLOCK_X x BLOCK_Y threads for every
// TILE_X calls. Otherwise it has that many blocks for each SM, and the kernel must loop.
constexpr int BLOCK_X = 256, BLOCK_Y = 1;
constexpr int TILE_X = BLOCK_X, TILE_Y = 1;
constexpr int BLOCKS_PER_SM = 4;
constexpr int DYNAMIC_SHARED_BYTES = 0;

constexpr int HOURS = 24;

extern "C" __global__ void tally_calls(const int *hours, const int *seconds, int *out, int calls) {
    __shared__ int total[HOURS], longest[HOURS];
    if (threadIdx.x < HOURS) {
        total[threadIdx.x] = longest[threadIdx.x] = 0;
    }
    __syncthreads();
    for (int i = blockIdx.x * BLOCK_X + threadIdx.x; i < calls; i += gridDim.x * BLOCK_X) {
        const int hour = hours[i], length = seconds[i];
        atomicAdd(&total[hour], length);
        if (length > longest[hour])
            atomicMax(&longest[hour], length);
    }
    __syncthreads();
    if (threadIdx.x < HOURS) {
        atomicAdd(&out[threadIdx.x], total[threadIdx.x]);
        atomicMax(&out[HOURS + threadIdx.x], longest[threadIdx.x]);
    }
}
