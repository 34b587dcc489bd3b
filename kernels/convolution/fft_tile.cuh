// How a tile gets into the threads' registers, from thread to thread, and out again. Thread t holds
// a line of the tile, which is column t / 2 or row t / 2: of each pixel there, it has half t % 2.
#ifndef WARPLAB_KERNELS_CONVOLUTION_FFT_TILE_CUH
#define WARPLAB_KERNELS_CONVOLUTION_FFT_TILE_CUH

#include "kernels/convolution/fft.h"
#include "kernels/convolution/parts.cuh"

// The FFT takes a tile for a ring, so a tile may start in any column. Pixel x always goes to column
// x % FFT_SIDE. If the image's rows start on cache lines, a warp's loads and stores then do too.
static __device__ __forceinline__ int x_in_column(int column, int left) {
    return left + ((column - left) & (FFT_SIDE - 1));
}

// Only the tiles at the top and the bottom of the image pay for clamping their rows. __ldcg keeps
// the tile out of L1, where it would push out the filter's spectrum.
static __device__ __forceinline__ void load_line(float2 *line, Image image, int left, int top) {
    const int x = clamp_to(x_in_column(threadIdx.x / 2, left), image.width);
    const int pitch = 2 * image.width;
    const float2 *column = (const float2 *)(image.in + x) + threadIdx.x % 2;
    if (top >= 0 && top + FFT_SIDE <= image.height) {
        column = rows_below(column, top, pitch);
#pragma unroll
        for (int y = 0; y < FFT_SIDE; y++, column += pitch) {
            line[y] = __ldcg(column);
        }
    } else {
#pragma unroll
        for (int y = 0; y < FFT_SIDE; y++) {
            line[y] = __ldcg(rows_below(column, clamp_to(top + y, image.height), pitch));
        }
    }
}

// Asks L2 for a later tile's worth of pixels, and does not wait for them. The blocks share out the
// image's rows as one long run, so that DRAM sees them in order.
static __device__ __forceinline__ void prefetch_later_tile(Image image, int size,
                                                           int blocks_ahead) {
    const int kept = fft_kept(size);
    const int share = kept * kept;
    const size_t first =
        (size_t)(blockIdx.y * kept + size / 2) * image.width + (blockIdx.x + blocks_ahead) * share;
    if (blocks_ahead == 0 || first + share > (size_t)image.width * image.height) {
        return;
    }
#if __CUDA_ARCH__ >= 900 // One instruction asks for a warp's whole quarter.
    if (threadIdx.x % 32 == 0) {
        const float4 *quarter = image.in + first + threadIdx.x / 32 * (share / 4);
        asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;"
                     :
                     : "l"(quarter), "r"(share / 4 * 16));
    }
#else // One asks for a line of 8 pixels.
#pragma unroll 1
    for (int pixel = threadIdx.x * 8; pixel < share; pixel += FFT_THREADS * 8) {
        asm volatile("prefetch.global.L2 [%0];" : : "l"(image.in + first + pixel));
    }
#endif
}

// Half a warp reads from four rows of `handed_in` at once, and all four would be in the same banks.
// Padding would cure that, but the tile already fills a T4's shared memory. So each of the four
// keeps its places in another order, which is called a swizzle.
static __device__ __forceinline__ int swizzled(int place, int row) {
    return place ^ (row % 4 * 2);
}

extern __shared__ float4 handed_in[][FFT_THREADS];

// A bit for each pair of columns that has outputs to keep. Like the columns, the bits form a ring.
static __device__ __forceinline__ uint32_t kept_pairs(int left, int kept) {
    const uint32_t pairs = (1U << kept / 2) - 1;
    return __funnelshift_l(pairs, pairs, left / 2);
}

// Stores a line's points two at a time. The lowest bit of `wanted` stands for its last two.
static __device__ __forceinline__ void hand_in(const float2 *line, uint32_t wanted = UINT32_MAX) {
#pragma unroll
    for (int pair = 0; pair < FFT_SIDE / 2; pair++) {
        if (wanted & (1U << (FFT_SIDE / 2 - 1 - pair))) {
            const float2 a = line[2 * pair], b = line[2 * pair + 1];
            handed_in[pair][swizzled(threadIdx.x, pair)] = {a.x, a.y, b.x, b.y};
        }
    }
}

// Threads that handed in columns get rows, and the other way round.
static __device__ __forceinline__ void take_crosswise(float2 *line) {
    const int pair = threadIdx.x / 4;
#pragma unroll
    for (int i = 0; i < FFT_SIDE; i++) {
        // The place of thread 2 * i + threadIdx.x % 2, written so that four addresses serve all.
        const float4 *two =
            &handed_in[pair][swizzled(i % 4 * 2 + threadIdx.x % 2, pair)] + i / 4 * 8;
        line[i] = ((const float2 *)two)[threadIdx.x / 2 % 2];
    }
}

// Stores the last `rows` points of a line, the last one on top. The FFT finishes its points in
// fours, one in each quarter, so stores in that order can start while it still works. __stcs makes
// them the first to leave L2, where the next tiles are waiting.
static __device__ __forceinline__ void store_line(const float2 *line, Image image, int x, int top,
                                                  int rows) {
    const unsigned pitch = 2 * image.width;
    float2 *column = rows_below((float2 *)(image.out + x) + threadIdx.x % 2, top, pitch);
#pragma unroll
    for (int first = 0; first < FFT_SIDE / 4; first++, column += pitch) {
        float2 *output = column;
#pragma unroll
        for (int y = first; y < FFT_SIDE; y += FFT_SIDE / 4, output += FFT_SIDE / 4 * pitch) {
            if (y < rows) {
                __stcs(output, line[FFT_SIDE - 1 - y]);
            }
        }
    }
}

#endif
