// The right output and the goal of exercise 09.
#include "exercise/checker.h"

enum { TERMS = 256 };

static Layout layout(Size size) {
    return (Layout){.inputs = {area_of(size), (size_t)size.height * TERMS},
                    .outputs = area_of(size),
                    .covered = size};
}

static double expected(const Problem *problem, size_t index) {
    const size_t curve = index / (size_t)problem->size.width;
    const double at = input_at(problem, 0, index);
    double value = 0;
    for (size_t term = 0; term < TERMS; term++) {
        value = value * at + input_at(problem, 1, curve * TERMS + term);
    }
    return value;
}

const Checker checker = {
    .kernel = "evaluate_curves",
    .parameters = "const float *x, const float *coefficients, float *out, int points, int curves",
    .sizes = {{1, 1}, {33, 7}, {1024, 2}, {5003, 3}},
    .timed_size = {1 << 18, 4},
    .layout = layout,
    .expected = expected,
    .relative_tolerance = 1e-4,
    .goal = {.block_for_every_sm = true, .least_speedup = 3.0},
};
