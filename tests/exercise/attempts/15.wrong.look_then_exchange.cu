// Blocks tally in shared memory and merge once. BUG: the maximum is merged by an atomic look and
// then an atomic exchange. Between the two another block can put in a longer call, which is then
// lost. The launch.
constexpr int BLOCK_X = 256, BLOCK_Y = 1;
constexpr int TILE_X = BLOCK_X, TILE_Y = 1;
constexpr int BLOCKS_PER_SM = 4;
constexpr int DYNAMIC_SHARED_BYTES = 0;

constexpr int HOURS = 24;

extern "C" __global__ void tally_calls(const int *hours, const int *seconds, int *out, int calls) {
    __shared__ int total[HOURS], longest[HOURS];
    const int t = threadIdx.x;
    if (t < HOURS)
        total[t] = longest[t] = 0;
    __syncthreads();
    for (int i = blockIdx.x * BLOCK_X + t; i < calls; i += gridDim.x * BLOCK_X) {
        const int hour = hours[i], length = seconds[i];
        atomicAdd(&total[hour], length);
        atomicMax(&longest[hour], length);
    }
    __syncthreads();
    if (t < HOURS) {
        atomicAdd(&out[t], total[t]);
        if (longest[t] > atomicAdd(&out[HOURS + t], 0))
            atomicExch(&out[HOURS + t], longest[t]);
    }
}
