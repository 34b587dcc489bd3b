// The right output and the goal of exercise 11.
#include <math.h>

#include "exercise/checker.h"

enum { SAMPLES = 16 };

static Layout layout(Size size) {
    return (Layout){.inputs = {area_of(size)}, .outputs = area_of(size), .covered = size};
}

// A pixel counts by how near it is along each axis.
static double sample(const Problem *problem, double u, double v) {
    double sum = 0;
    for (int32_t corner = 0; corner < 4; corner++) {
        const int64_t column = (int64_t)floor(u) + corner % 2;
        const int64_t row = (int64_t)floor(v) + corner / 2;
        sum += (1 - fabs(u - (double)column)) * (1 - fabs(v - (double)row)) *
               clamped_pixel(problem, column, row);
    }
    return sum;
}

static double expected(const Problem *problem, size_t index) {
    const int32_t x = (int32_t)index % problem->size.width;
    const int32_t y = (int32_t)index / problem->size.width;
    double sum = 0;
    for (int32_t k = 0; k < SAMPLES; k++) {
        sum += sample(problem, 0.75 * y + 1.25 * k - 4, 0.75 * x + 0.25 * k - 2);
    }
    return sum / SAMPLES;
}

const Checker checker = {
    .kernel = "streak",
    .parameters = "const float *image, cudaTextureObject_t texture, float *out, int width, "
                  "int height",
    .has_texture = true,
    .sizes = {{1, 1}, {5, 67}, {131, 3}, {64, 64}, {157, 139}},
    .timed_size = {2048, 2048},
    .layout = layout,
    .expected = expected,
    .absolute_tolerance = 1e-3,
    .goal = {.least_speedup = 1.5},
};
