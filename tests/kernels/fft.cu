// The FFT convolution against the double-precision reference: every filter size, images that are
// thin or just past a tile, and how far a NaN spreads.
#include <cmath>

#include "kernels/convolution/9_fft.cu"
#include "kernels/convolution/fft.h"
#include "tests/kernels/convolution_reference.cuh"

static std::vector<float> convolve(const Convolution &job, const std::vector<float> &pixels) {
    float *in = upload(pixels);
    float *out = upload(std::vector<float>(pixels.size(), NAN));
    const Picture picture = {in, out, nullptr, job, 0, 1 << 30};
    const Launch launch = fft_launch({{}, {FFT_THREADS, 1}, FFT_SIDE * FFT_SIDE * 16}, &picture);
    CHECK(cudaFuncSetAttribute(launch.kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                               launch.dynamic_smem_bytes));
    launch.start(&launch);
    const std::vector<float> outputs = download(out, pixels.size());
    CHECK(cudaFree(in));
    CHECK(cudaFree(out));
    return outputs;
}

// Both the root mean square of the error and its worst, against those of the right outputs.
static bool is_right(int size, int width, int height) {
    const Convolution job = {width, height, seeded_filter(size)};
    const std::vector<float> got = convolve(job, seeded_floats(INPUT_SEED, 4UL * width * height));
    double squared_error = 0, squared = 0, worst = 0, largest = 0;
    for (size_t i = 0; i < got.size(); i++) {
        const double right = convolution_reference(&job, i);
        squared_error += (got[i] - right) * (got[i] - right);
        squared += right * right;
        worst = fmax(worst, fabs(got[i] - right));
        largest = fmax(largest, right);
    }
    const double error = sqrt(squared_error / squared);
    printf("%2dx%-2d on %3d x %3d: relative error %.1e, at worst %.1e\n", size, size, width, height,
           error, worst / largest);
    return error <= 1e-6 && worst / largest <= 1e-6;
}

static bool spoils_as_predicted(int size, int place) {
    const int side = 110;
    std::vector<float> pixels = seeded_floats(INPUT_SEED, 4 * side * side);
    pixels[4 * (place * side + place)] = NAN;
    const std::vector<float> got = convolve({side, side, seeded_filter(size)}, pixels);
    int spoiled[4] = {};
    for (size_t i = 0; i < got.size(); i++) {
        spoiled[i % 4] += std::isnan(got[i]);
    }
    const int along = fft_spoiled_along(side, size, place);
    printf("%2dx%-2d: a red NaN at %d spoils %d red and %d green outputs; predicted: %d of each\n",
           size, size, place, spoiled[0], spoiled[1], along * along);
    return spoiled[0] == along * along && spoiled[1] == spoiled[0] && spoiled[2] + spoiled[3] == 0;
}

int main() {
    int wrong = 0;
    // The second row of tiles ends on the image's last row, so it alone need not clamp.
    for (int size = 3; size <= LARGEST_FILTER; size += 2) {
        wrong += !is_right(size, fft_kept(size) + 3, fft_kept(size) + FFT_SIDE - size / 2);
    }
    for (const int size : {3, 15, 31}) {
        const int kept = fft_kept(size);
        const Extent images[] = {{1, 1},   {2, 3},       {1, 131},
                                 {131, 1}, {kept, kept}, {5, kept + FFT_SIDE - size / 2 - 1}};
        for (const Extent image : images) {
            wrong += !is_right(size, image.x, image.y);
        }
    }
    for (const int place : {0, 42, 43, 56, 57, 109}) {
        wrong += !spoils_as_predicted(15, place);
    }
    printf("%d wrong\n", wrong);
    return wrong > 0;
}
