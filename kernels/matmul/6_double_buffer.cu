// Step 6 of lab 16: every load is started long before its value is needed.
#include "kernels/matmul/slices.cuh"

// While one slice is multiplied, the next goes into the other of two buffers, and the one after
// that is on its way from global memory. So one barrier per slice is enough. The FMAs run one layer
// behind the reads of their factors, which leaves some work for the time after the barrier.
template <typename T, bool IS_ALIGNED>
__global__ void __launch_bounds__(T::THREADS, T::BLOCKS_PER_SM)
    multiply_double_buffered(Product p) {
    __shared__ Layer<T> slices[2][T::DEPTH];
    Layer<T> *in_use = slices[0], *spare = slices[1];
    const Place place = find_place<T>();
    Sums<T> sums = {};
    int slices_left = tiles_in(p.k, T::DEPTH);
    Carrier<T, IS_ALIGNED> carrier(p, place);
    const auto pass_on = [&](Layer<T> *slice) {
        carrier.store(slice);
        if (--slices_left > 0) {
            carrier.load(p);
        }
    };
    pass_on(in_use);
    __syncthreads();
    Factors<T> factors = read_factors(in_use[0], place);
    while (slices_left >= 0) {
#pragma unroll
        for (int layer = 1; layer <= T::DEPTH; layer++) {
            if (layer == T::DEPTH - 1) { // A layer early, so that the barrier need not wait for it.
                pass_on(spare);
            } else if (layer == T::DEPTH) {
                Layer<T> *const used_up = in_use;
                in_use = spare;
                spare = used_up;
                __syncthreads();
            }
            const Factors<T> next = read_factors(in_use[layer % T::DEPTH], place);
            add_products(sums, factors);
            factors = next;
        }
    }
    store_sums<T, IS_ALIGNED>(sums, p, place);
}

template <typename T, bool IS_ALIGNED> static Launch double_buffer_launch(Product p) {
    return launch_of(multiply_double_buffered<T, IS_ALIGNED>, tiles_covering<T>(p), [=](On on) {
        multiply_double_buffered<T, IS_ALIGNED><<<on.grid, on.block>>>(p);
    });
}

Launch matmul_double_buffer_launch(Product p) {
    return has_aligned_rows(p.n, p.k) ? double_buffer_launch<Tiling<TUNED_TILING>, true>(p)
                                      : double_buffer_launch<Tiling<TUNED_TILING>, false>(p);
}
