// The right output and the goal of exercise 13.
#include <math.h>

#include "exercise/checker.h"

enum { LAMPS = 512 };

static Layout layout(Size size) {
    const size_t points = area_of(size);
    return (Layout){.inputs = {points, points, LAMPS}, .outputs = points, .covered = size};
}

static double expected(const Problem *problem, size_t index) {
    if (input_at(problem, 0, index) >= 0.0625) {
        return 0;
    }
    const double x = input_at(problem, 1, index);
    double light = 0;
    for (size_t lamp = 0; lamp < LAMPS; lamp++) {
        light += fmax(0, 0.25 - fabs(x - input_at(problem, 2, lamp)));
    }
    return light;
}

const Checker checker = {
    .kernel = "light_points",
    .parameters =
        "const float *depth, const float *position, const float *lamps, float *out, int points",
    .sizes = {{1, 1}, {33, 1}, {4096, 1}, {9209, 1}},
    .timed_size = {1 << 24, 1},
    .layout = layout,
    .expected = expected,
    .relative_tolerance = 1e-4,
    .goal = {.least_speedup = 3.0},
    .first_input_steers = true,
};
