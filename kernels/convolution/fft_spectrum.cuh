// The filter's spectrum: the factor by which it multiplies each of the waves that make up a tile.
#ifndef WARPLAB_KERNELS_CONVOLUTION_FFT_SPECTRUM_CUH
#define WARPLAB_KERNELS_CONVOLUTION_FFT_SPECTRUM_CUH

#include <complex>

#include "kernels/convolution/fft.h"

// The wave with u periods across the tile and v down it is at [u / 2][v][u % 2]. So a thread loads
// two factors at once, and a warp's loads lie side by side.
struct __align__(16) Spectrum {
    float2 factors[FFT_SIDE / 2][FFT_SIDE][2];
};

static __device__ __forceinline__ float2 complex_product(float2 a, float2 b) {
    return {fmaf(a.x, b.x, -a.y * b.y), fmaf(a.y, b.x, a.x * b.y)};
}

static __device__ __forceinline__ void multiply_line(float2 *line, const Spectrum *spectrum) {
#pragma unroll
    for (int pair = 0; pair < FFT_SIDE / 2; pair++) {
        const float4 two = __ldg((const float4 *)spectrum->factors[pair][threadIdx.x / 2]);
        line[2 * pair] = complex_product(line[2 * pair], {two.x, two.y});
        line[2 * pair + 1] = complex_product(line[2 * pair + 1], {two.z, two.w});
    }
}

// The host does this once per filter, in double precision: along the filter's rows, and then down.
//
// Transforming twice multiplies by the number of points, which `scale` undoes, and takes point n
// to point -n. Counting the taps from -1 makes that -n - 1, which is the line in reverse. Across
// the tile they count from the filter's middle, so that an output stays in its pixel's column.
static inline Spectrum spectrum_of(const Filter *filter) {
    std::complex<double> turns[FFT_SIDE];
    for (int step = 0; step < FFT_SIDE; step++) {
        turns[step] = std::polar(1.0, 2 * M_PI * step / FFT_SIDE);
    }
    const auto wave = [&](int periods, int tap) {
        return turns[periods * (tap - 1 + FFT_SIDE) % FFT_SIDE];
    };
    const double scale = (double)filter->gain / (FFT_SIDE * FFT_SIDE);
    Spectrum spectrum;
    for (int u = 0; u < FFT_SIDE; u++) {
        std::complex<double> rows[LARGEST_FILTER] = {};
        for (int j = 0; j < filter->size; j++) {
            for (int i = 0; i < filter->size; i++) {
                const double weight = filter->weights[weight_index(filter->size, i, j)];
                rows[j] += scale * weight * wave(u, i - filter->size / 2);
            }
        }
        for (int v = 0; v < FFT_SIDE; v++) {
            std::complex<double> factor = 0;
            for (int j = 0; j < filter->size; j++) {
                factor += rows[j] * wave(v, j);
            }
            spectrum.factors[u / 2][v][u % 2] = {(float)factor.real(), (float)factor.imag()};
        }
    }
    return spectrum;
}

#endif
