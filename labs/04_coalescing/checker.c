// The right output and the goal of exercise 04.
#include "exercise/checker.h"

static Layout layout(Size size) {
    const size_t samples = area_of(size);
    return (Layout){.inputs = {samples, samples}, .outputs = samples, .covered = size};
}

static double expected(const Problem *problem, size_t index) {
    return 0.25 * input_at(problem, 0, index) + 0.75 * input_at(problem, 1, index);
}

const Checker checker = {
    .kernel = "cross_fade",
    .parameters = "const float *first, const float *second, float *out, int samples",
    .sizes = {{1, 1}, {33, 1}, {8192, 1}, {8193, 1}, {200003, 1}},
    .timed_size = {1 << 25, 1},
    .layout = layout,
    .expected = expected,
    .absolute_tolerance = 1e-6,
    .goal = {.least_copy_share = 0.6},
};
