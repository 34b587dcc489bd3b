// Transposed scratch in one __device__ array for all blocks.

constexpr int LENGTH = 32;

// The launch. A block has BLOCK_X x BLOCK_Y threads and covers TILE_X x TILE_Y lists.
constexpr int BLOCK_X = 128, BLOCK_Y = 1;
constexpr int TILE_X = BLOCK_X, TILE_Y = 1;
constexpr int BLOCKS_PER_SM = 0; // 0: as many blocks as it takes to cover them all.
constexpr int DYNAMIC_SHARED_BYTES = 0;

__device__ float scratch[LENGTH][BLOCK_X];
extern "C" __global__ void sort_lists(const float *in, float *out, int lists) {
    // No thread touches another's row, so no barrier is due.
    const int list = blockIdx.x * TILE_X + threadIdx.x;
    if (list >= lists) {
        return;
    }
    for (int k = 0; k < LENGTH; k++) {
        const float value = in[k * lists + list];
        int place = k;
        while (place > 0 && scratch[place - 1][threadIdx.x] > value) {
            scratch[place][threadIdx.x] = scratch[place - 1][threadIdx.x];
            place--;
        }
        scratch[place][threadIdx.x] = value;
    }
    for (int k = 0; k < LENGTH; k++) {
        out[k * lists + list] = scratch[k][threadIdx.x];
    }
}
