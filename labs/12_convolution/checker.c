// The right output and the goal of exercise 12.
#include "exercise/checker.h"

enum { SIDE = 15, TAPS = SIDE * SIDE, RADIUS = SIDE / 2 };

static Layout layout(Size size) {
    return (Layout){.inputs = {area_of(size), TAPS}, .outputs = area_of(size), .covered = size};
}

static double expected(const Problem *problem, size_t index) {
    const int64_t x = (int64_t)index % problem->size.width;
    const int64_t y = (int64_t)index / problem->size.width;
    double sum = 0;
    for (int64_t tap = 0; tap < TAPS; tap++) {
        sum += clamped_pixel(problem, x + tap % SIDE - RADIUS, y + tap / SIDE - RADIUS) *
               input_at(problem, 1, (size_t)tap);
    }
    return sum;
}

const Checker checker = {
    .kernel = "match_pattern",
    .parameters = "const float *image, const float *pattern, float *out, int width, int height",
    .sizes = {{1, 1}, {4, 131}, {135, 3}, {64, 64}, {157, 139}},
    .timed_size = {4096, 4096},
    .layout = layout,
    .expected = expected,
    .relative_tolerance = 2e-5,
    .goal = {.no_local_memory = true, .least_speedup = 2.5},
};
