// The reference for lab 12, and the way to its kernels.
#include "kernels/convolution/ladder.h"

enum { FILTER_SEED = 12, PLACE_SEED = 13 };

Filter seeded_filter(int size) {
    Filter filter = {};
    double total = 0;
    for (int i = 0; i < size; i++) {
        for (int j = 0; j < size; j++) {
            filter.weights[weight_index(size, i, j)] =
                seeded_float(FILTER_SEED, (size_t)i * size + j);
            total += filter.weights[weight_index(size, i, j)];
        }
    }
    filter.gain = (float)(1 / total); // The image keeps its brightness.
    filter.size = size;
    return filter;
}

double convolution_reference(const void *convolution, size_t index) {
    const Convolution *job = (const Convolution *)convolution;
    const int size = job->filter.size;
    const int x = (int)(index / 4 % job->width);
    const int y = (int)(index / 4 / job->width);
    double sum = 0;
    for (int i = 0; i < size; i++) {
        for (int j = 0; j < size; j++) {
            const size_t column = max(0, min(x + i - size / 2, job->width - 1));
            const size_t row = max(0, min(y + j - size / 2, job->height - 1));
            sum += job->filter.weights[weight_index(size, i, j)] *
                   input_value((row * job->width + column) * 4 + index % 4);
        }
    }
    return sum * job->filter.gain;
}

// `end` is 0 for anywhere, 1 for near the start and 2 for near the end.
static size_t place_along(int length, int reach, size_t end, uint32_t bits) {
    const size_t inward = bits % (end ? min(reach, length) : length);
    return end == 2 ? length - 1 - inward : inward;
}

size_t convolution_sample(const void *convolution, size_t sample) {
    const Convolution *job = (const Convolution *)convolution;
    // Odd samples go round the four edges and the four corners; the first eight lie right on them.
    const size_t region = sample % 2 ? 1 + sample / 2 % 8 : 0;
    const int reach = sample < 16 ? 1 : job->filter.size / 2 + 1;
    const size_t x =
        place_along(job->width, reach, region % 3, seeded_bits(PLACE_SEED, 3 * sample));
    const size_t y =
        place_along(job->height, reach, region / 3, seeded_bits(PLACE_SEED, 3 * sample + 1));
    return (y * job->width + x) * 4 + seeded_bits(PLACE_SEED, 3 * sample + 2) % 4;
}

Launch convolution_launch(int step, const Picture *picture) {
    static Launch (*const launches[STEP_COUNT])(Config, const Picture *) = {
        naive_launch,      tile_launch,         constant_weights_launch,
        unrolled_launch,   short_column_launch, long_column_launch,
        wide_block_launch, async_tile_launch,   fft_launch};
    const StepShape shape = step_shape(step, picture->job.filter.size);
    const int rows = shape.height * shape.rows;
    const Config config = {{(picture->job.width + shape.width - 1) / shape.width,
                            (picture->job.height + rows - 1) / rows},
                           {shape.width, shape.height},
                           shape.tile_width * shape.tile_height * (int)sizeof(float4),
                           0};
    return launches[step](config, picture);
}
