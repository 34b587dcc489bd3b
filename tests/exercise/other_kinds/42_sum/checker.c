// A second launch: out[0] is the sum of the values.
#include "exercise/checker.h"

static Layout layout(Size size) {
    return (Layout){.inputs = {area_of(size)}, .outputs = 1, .covered = size};
}

static double expected(const Problem *problem, size_t index) {
    (void)index;
    double sum = 0;
    for (size_t i = 0; i < area_of(problem->size); i++) {
        sum += input_at(problem, 0, i);
    }
    return sum;
}

const Checker checker = {
    .kernel = "sum",
    .parameters = "const float *values, float *out, int count",
    .has_second_launch = true,
    .sizes = {{1, 1}, {257, 1}, {70001, 1}},
    .timed_size = {1 << 25, 1},
    .layout = layout,
    .expected = expected,
    .relative_tolerance = 1e-5,
    .goal = {.least_speedup = 2},
};
