// Step 8 of lab 12: the same arithmetic, behind a tile copy that costs next to nothing.
#include <cuda_pipeline.h>

#include "kernels/convolution/parts.cuh"

enum { BLOCK_WIDTH = 32, BLOCK_HEIGHT = 4 };

template <int N> constexpr int TILE_WIDTH = BLOCK_WIDTH + 2 * EVEN_HALO(N);

// An asynchronous copy goes from global to shared memory without a register, so a thread has all
// of its pixels in flight at once. Before compute capability 8.0 it falls back on a plain copy.
// Returns the corner of this thread's part of the tile.
template <int N, int ROWS>
static __device__ __forceinline__ const float4 *copy_tile_async(const float4 *in, int width,
                                                                int height) {
    extern __shared__ float4 tile[];
    // A thread keeps to one column, which leaves only the row to clamp. The tile's height is even.
    const int thread = threadIdx.y * BLOCK_WIDTH + threadIdx.x;
    if (thread < 2 * TILE_WIDTH<N>) {
        const int x = blockIdx.x * BLOCK_WIDTH - EVEN_HALO(N) + thread % TILE_WIDTH<N>;
        const int top = blockIdx.y * BLOCK_HEIGHT * ROWS - N / 2 + thread / TILE_WIDTH<N>;
        const float4 *column = in + clamp_to(x, width);
#pragma unroll
        for (int y = 0; y < BLOCK_HEIGHT * ROWS + N - 1; y += 2) {
            const float4 *pixel = rows_below(column, clamp_to(top + y, height), width);
            __pipeline_memcpy_async(&tile[y * TILE_WIDTH<N> + thread], pixel, sizeof(float4));
        }
    }
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
    return &tile[threadIdx.y * ROWS * TILE_WIDTH<N> + threadIdx.x + EVEN_HALO(N) - N / 2];
}

template <int N>
__global__ void __launch_bounds__(BLOCK_WIDTH *BLOCK_HEIGHT, 1)
    convolve_async_tile(const float4 *in, float4 *out, int width, int height) {
    constexpr int ROWS = LONG_COLUMN_ROWS(N);
    float4 sum[ROWS] = {};
    filter_column<N, ROWS, TILE_WIDTH<N>>(copy_tile_async<N, ROWS>(in, width, height), sum);
    store_column<ROWS>(sum, out, width, height);
}

Launch async_tile_launch(Config config, const Picture *picture) {
#define PICK(N) picture->job.filter.size == N ? convolve_async_tile<N>:
    const auto kernel = FILTER_SIZES(PICK) nullptr;
#undef PICK
    const Image image = with_constant_filter(picture);
    return launch_of(kernel, config, [=](On on) {
        kernel<<<on.grid, on.block, on.smem>>>(image.in, image.out, image.width, image.height);
    });
}
