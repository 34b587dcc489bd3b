// The right output and the goal of exercise 17.
#include "exercise/checker.h"

enum { STEPS = 1400, DROP_SIZES = 1000 };

static Layout layout(Size size) {
    return (Layout){.inputs = {area_of(size)}, .outputs = area_of(size), .covered = size};
}

static double expected(const Problem *problem, size_t index) {
    const size_t number = (size_t)problem->first + index;
    const double drag = 0.5 + (double)(number % DROP_SIZES) / DROP_SIZES;
    double speed = input_at(problem, 0, index);
    for (int32_t step = 0; step < STEPS; step++) {
        speed += (1 - drag * speed * speed) / 1024;
    }
    return speed;
}

const Checker checker = {
    .kernel = "fall",
    .parameters = "const float *speeds, float *out, int count, int first",
    .sizes = {{1, 1}, {1301, 1}, {257, 1}, {4099, 1}},
    .timed_size = {1 << 24, 1},
    .layout = layout,
    .expected = expected,
    .absolute_tolerance = 1e-4, // Every step may round the same way.
    .goal = {.least_speedup = 1.4},
    .pipeline = {.least_speedup_over_pinned = 1.2},
};
