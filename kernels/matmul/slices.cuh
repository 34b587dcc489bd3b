// What the last two steps of lab 16 share. A block walks along k in slices, and each slice goes
// from global memory to registers, to shared memory and to registers again, in float4s.
#ifndef WARPLAB_KERNELS_MATMUL_SLICES_CUH
#define WARPLAB_KERNELS_MATMUL_SLICES_CUH

#include "kernels/matmul/ladder.h"

// All that can be tuned. The first five numbers are a MatmulShape.
template <int R, int C, int D, int TR, int TC, int LANES, int S> struct Tiling {
    static constexpr int ROWS = R, COLUMNS = C, DEPTH = D, THREAD_ROWS = TR, THREAD_COLUMNS = TC;
    static constexpr int LANES_ACROSS = LANES, LANES_DOWN = 32 / LANES; // A warp, over the tile.
    static constexpr int STRIP = S; // The order of a thread's FMAs: see add_products.

    static constexpr int THREADS = ROWS / THREAD_ROWS * COLUMNS / THREAD_COLUMNS;
    // As many blocks as leave a thread two registers per sum.
    static constexpr int BLOCKS_PER_SM = 65536 / (2 * ROWS * COLUMNS);
    static_assert(ROWS % (LANES_DOWN * TR) == 0 && COLUMNS % (LANES * TC) == 0 && TC % S == 0,
                  "the warps must cover the tile, and the strips a thread's sums");
};

// The block's tile starts at (left, top) of C, and the thread's first output at (x, y) of the tile.
struct Place {
    int left, top, x, y;
};

// A thread has squares of 4 x 4 outputs,
// and its neighbours' squares lie between them. Lanes come in pairs that want the same float4, so
// that a warp's load from shared memory takes two wavefronts instead of four.
template <typename T> static __device__ __forceinline__ Place find_place() {
    constexpr int WARPS_ACROSS = T::COLUMNS / T::THREAD_COLUMNS / T::LANES_ACROSS;
    const int warp = threadIdx.x / 32;
    const int pair = threadIdx.x % 32 / 2;
    const int across = pair % T::LANES_ACROSS;
    const int down = pair / T::LANES_ACROSS * 2 + threadIdx.x % 2;
    return {(int)blockIdx.x * T::COLUMNS, (int)blockIdx.y * T::ROWS,
            warp % WARPS_ACROSS * T::LANES_ACROSS * T::THREAD_COLUMNS + 4 * across,
            warp / WARPS_ACROSS * T::LANES_DOWN * T::THREAD_ROWS + 4 * down};
}

template <typename T> static inline Config tiles_covering(Product p) {
    const Extent grid = {tiles_in(p.n, T::COLUMNS), tiles_in(p.m, T::ROWS)};
    return {grid, {T::THREADS, 1}, 0, 0};
}

// One value of k in shared memory: a column of A and a row of B. A slice is DEPTH of these. The
// padding spreads a row of A, which is stored down the slice, over the banks.
template <typename T> struct __align__(16) Layer {
    float a[T::ROWS], b[T::COLUMNS], padding[4];
};

// Of four floats in a row, loads those from `first` up to `end`, and gives zeros for the others.
template <bool IS_ALIGNED>
static __device__ __forceinline__ float4 load4(const float *four, int first, int end) {
    if (IS_ALIGNED) {
        return first <= 0 ? *(const float4 *)four : float4{};
    }
    const auto one = [=](int i) { return first <= i && i < end ? four[i] : 0.0F; };
    return {one(0), one(1), one(2), one(3)};
}

// A thread's share of a slice, on its way from global to shared memory. Two lanes take one sector
// of a row of A. Beyond the edges of C it reads the last row or column again, which needs no test
// in the loop and feeds only sums that are never stored.
template <typename T, bool IS_ALIGNED> struct Carrier {
    static constexpr int A_GAP = T::THREADS / 2, A_ROWS = T::ROWS / A_GAP;
    static constexpr int B_GAP = T::THREADS / (T::COLUMNS / 4), B_ROWS = T::DEPTH / B_GAP;
    static_assert(A_GAP * A_ROWS == T::ROWS && T::DEPTH % 8 == 0 &&
                      B_ROWS * T::THREADS * 4 == T::DEPTH * T::COLUMNS &&
                      B_ROWS * B_GAP == T::DEPTH,
                  "the threads must share a slice evenly");

    const int a_row = threadIdx.x / 2, a_layer = threadIdx.x % 2 * 4;
    const int b_layer = threadIdx.x / (T::COLUMNS / 4);
    const int b_column = threadIdx.x % (T::COLUMNS / 4) * 4;
    const float *a_from[A_ROWS], *b_from;
    int columns_left;
    float4 a[A_ROWS][T::DEPTH / 8], b[B_ROWS];

    // Loads the first slice. Where the depth does not divide p.k, that is the short one: it starts
    // at a negative k. So no later slice needs a test.
    __device__ Carrier(Product p, Place place) {
        const int k = p.k - tiles_in(p.k, T::DEPTH) * T::DEPTH;
#pragma unroll
        for (int i = 0; i < A_ROWS; i++) {
            a_from[i] = p.a + min(place.top + a_row + i * A_GAP, p.m - 1) * p.k + k + a_layer;
        }
        const int column = min(place.left + b_column, p.n - (IS_ALIGNED ? 4 : 1));
        b_from = p.b + (k + b_layer) * p.n + column;
        columns_left = p.n - column;
        load<true>(p, -k);
    }

    // Loads the next slice. The first one has zeros for its `missing` layers.
    template <bool IS_FIRST = false> __device__ void load(Product p, int missing = 0) {
#pragma unroll
        for (int i = 0; i < A_ROWS; i++) {
#pragma unroll
            for (int j = 0; j < T::DEPTH / 8; j++) {
                const int first = IS_FIRST ? missing - a_layer - 8 * j : 0;
                a[i][j] = load4<IS_ALIGNED>(a_from[i] + 8 * j, first, 4);
            }
            a_from[i] += T::DEPTH;
        }
#pragma unroll
        for (int i = 0; i < B_ROWS; i++) {
            const bool is_missing = IS_FIRST && b_layer + i * B_GAP < missing;
            b[i] = load4<IS_ALIGNED>(b_from, is_missing ? 4 : 0, columns_left);
            b_from += B_GAP * p.n;
        }
    }

    __device__ void store(Layer<T> *slice) const {
#pragma unroll
        for (int i = 0; i < A_ROWS; i++) {
#pragma unroll
            for (int j = 0; j < T::DEPTH / 8; j++) {
                Layer<T> *four = slice + a_layer + 8 * j;
                four[0].a[a_row + i * A_GAP] = a[i][j].x;
                four[1].a[a_row + i * A_GAP] = a[i][j].y;
                four[2].a[a_row + i * A_GAP] = a[i][j].z;
                four[3].a[a_row + i * A_GAP] = a[i][j].w;
            }
        }
#pragma unroll
        for (int i = 0; i < B_ROWS; i++) {
            *(float4 *)&slice[b_layer + i * B_GAP].b[b_column] = b[i];
        }
    }
};

// What one thread needs of a layer.
template <typename T> struct __align__(16) Factors {
    float a[T::THREAD_ROWS], b[T::THREAD_COLUMNS];
};

template <typename T>
static __device__ __forceinline__ Factors<T> read_factors(const Layer<T> &layer, Place place) {
    Factors<T> factors;
#pragma unroll
    for (int i = 0; i < T::THREAD_ROWS; i += 4) {
        *(float4 *)&factors.a[i] = *(const float4 *)&layer.a[place.y + i * T::LANES_DOWN];
    }
#pragma unroll
    for (int j = 0; j < T::THREAD_COLUMNS; j += 4) {
        *(float4 *)&factors.b[j] = *(const float4 *)&layer.b[place.x + j * T::LANES_ACROSS];
    }
    return factors;
}

template <typename T> using Sums = float[T::THREAD_ROWS][T::THREAD_COLUMNS];

// An FMA has three operands, and the register file delivers two per clock. So the order snakes, to
// and fro in strips of STRIP columns, and each FMA reuses a factor of the one before.
template <typename T>
static __device__ __forceinline__ void add_products(Sums<T> &sums, const Factors<T> &factors) {
    const auto snake = [](int step, int length) {
        return step / length % 2 ? length - 1 - step % length : step % length;
    };
#pragma unroll
    for (int step = 0; step < T::THREAD_ROWS * T::THREAD_COLUMNS; step++) {
        const int i = snake(step / T::STRIP, T::THREAD_ROWS);
        const int j = step / T::STRIP / T::THREAD_ROWS * T::STRIP + snake(step, T::STRIP);
        sums[i][j] = fmaf(factors.a[i], factors.b[j], sums[i][j]);
    }
}

// A float4 is stored from four aligned registers, which would tie each sum to the register bank of
// its factor from B. Adding zero makes a copy, and leaves the compiler free to keep the two apart.
template <typename T, bool IS_ALIGNED>
static __device__ __forceinline__ void store_sums(const Sums<T> &sums, Product p, Place place) {
#pragma unroll
    for (int i = 0; i < T::THREAD_ROWS; i++) {
        const int row = place.top + place.y + i / 4 * 4 * T::LANES_DOWN + i % 4;
#pragma unroll
        for (int j = 0; j < T::THREAD_COLUMNS; j += IS_ALIGNED ? 4 : 1) {
            const int column = place.left + place.x + j / 4 * 4 * T::LANES_ACROSS + j % 4;
            const float *sum = &sums[i][j];
            if (row < p.m && column < p.n) {
                float *out = &p.c[row * p.n + column];
                if (IS_ALIGNED) {
                    *(float4 *)out = {sum[0] + 0.0F, sum[1] + 0.0F, sum[2] + 0.0F, sum[3] + 0.0F};
                } else {
                    *out = *sum;
                }
            }
        }
    }
}

#endif
