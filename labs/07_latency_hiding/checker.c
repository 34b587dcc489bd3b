// The right output and the goal of exercise 07.
#include "exercise/checker.h"

enum { LEVELS = 256 };

static Layout layout(Size size) {
    return (Layout){.inputs = {area_of(size), LEVELS}, .outputs = area_of(size), .covered = size};
}

static double expected(const Problem *problem, size_t index) {
    return input_at(problem, 1, (size_t)(input_at(problem, 0, index) * LEVELS));
}

const Checker checker = {
    .kernel = "apply_curve",
    .parameters = "const float *image, const float *curve, float *out, int pixels",
    .sizes = {{1, 1}, {129, 1}, {65536, 1}, {1000003, 1}},
    .timed_size = {1 << 25, 1},
    .layout = layout,
    .expected = expected,
    .goal = {.most_threads_per_sm = 32, .no_local_memory = true, .least_speedup = 2.0},
};
