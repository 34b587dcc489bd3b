// Each block takes one unbroken share of the image. BUG: block * pixels is worked out in 32 bits,
// and wraps from block 128 on at the timed size, so the last shares are never written.
// The launch.
constexpr int BLOCK_X = 32, BLOCK_Y = 1;
constexpr int TILE_X = 1, TILE_Y = 1;
constexpr int BLOCKS_PER_SM = 1;
constexpr int DYNAMIC_SHARED_BYTES = 0;

constexpr int LEVELS = 256, BATCH = 16;

extern "C" __global__ void apply_curve(const float *image, const float *curve, float *out,
                                       int pixels) {
    const int begin = blockIdx.x * pixels / gridDim.x;
    const int end = (blockIdx.x + 1) * pixels / gridDim.x;
    for (int first = begin + threadIdx.x; first < end; first += BATCH * BLOCK_X) {
        float value[BATCH];
#pragma unroll
        for (int k = 0; k < BATCH; k++) {
            const int i = first + k * BLOCK_X;
            value[k] = i < end ? image[i] : 0.0f;
        }
#pragma unroll
        for (int k = 0; k < BATCH; k++)
            value[k] = curve[(int)(value[k] * LEVELS)];
#pragma unroll
        for (int k = 0; k < BATCH; k++) {
            if (first + k * BLOCK_X < end)
                out[first + k * BLOCK_X] = value[k];
        }
    }
}
