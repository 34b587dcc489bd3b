// The right output and the goal of exercise 16.
#include "exercise/checker.h"

static Layout layout(Size size) {
    return (Layout){.inputs = {(size_t)size.depth * (size_t)size.height,
                               (size_t)size.depth * (size_t)size.width},
                    .outputs = area_of(size),
                    .covered = size};
}

static double expected(const Problem *problem, size_t index) {
    const size_t width = (size_t)problem->size.width;
    const size_t height = (size_t)problem->size.height;
    double sum = 0;
    for (size_t k = 0; k < (size_t)problem->size.depth; k++) {
        const double gap = input_at(problem, 0, k * height + index / width) -
                           input_at(problem, 1, k * width + index % width);
        sum += gap * gap;
    }
    return sum;
}

const Checker checker = {
    .kernel = "distances",
    .parameters =
        "const float *queries, const float *points, float *out, int width, int height, int depth",
    .sizes = {{1, 1, 1}, {3, 261, 5}, {259, 2, 70}, {64, 64, 32}, {141, 135, 19}},
    .timed_size = {4096, 4096, 256},
    .layout = layout,
    .expected = expected,
    .relative_tolerance = 2e-5,
    .absolute_tolerance = 1e-5, // Leaves room for an answer that multiplies the square out.
    .goal = {.no_local_memory = true, .least_speedup = 2.5},
};
