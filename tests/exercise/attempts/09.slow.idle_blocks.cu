// Many blocks, but only the first of each curve works.

// The launch. A block has BLOCK_X x BLOCK_Y threads and covers TILE_X x TILE_Y, in points
// and curves. This tile is longer than any curve.
constexpr int BLOCK_X = 256, BLOCK_Y = 1;
constexpr int TILE_X = 256, TILE_Y = 1;
constexpr int BLOCKS_PER_SM = 0; // 0: as many blocks as it takes to cover them all.
constexpr int DYNAMIC_SHARED_BYTES = 0;

constexpr int TERMS = 256;

extern "C" __global__ void evaluate_curves(const float *x, const float *coefficients, float *out,
                                           int points, int curves) {
    const int curve = blockIdx.y;
    if (blockIdx.x != 0)
        return;
    for (int point = threadIdx.x; point < points; point += BLOCK_X) {
        const float at = x[curve * points + point];
        float value = 0.0f;
        for (int term = 0; term < TERMS; term++) {
            value = value * at + coefficients[curve * TERMS + term];
        }
        out[curve * points + point] = value;
    }
}
