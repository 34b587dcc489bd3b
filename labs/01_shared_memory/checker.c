// The right output and the goal of exercise 01.
#include "exercise/checker.h"

enum { ROW = 512, PASSES = 16 };

static Layout layout(Size size) {
    return (Layout){
        .inputs = {area_of(size) * ROW}, .outputs = area_of(size) * ROW, .covered = size};
}

// Repeated passes of (1, 2, 1) / 4 add up to one pass with binomial weights.
static double expected(const Problem *problem, size_t index) {
    const size_t start = index - index % ROW;
    const size_t reach = 2 * (size_t)PASSES;
    double weight = 1.0 / (double)(1ULL << reach);
    double sum = 0;
    for (size_t k = 0; k <= reach; k++) {
        sum += weight * input_at(problem, 0, start + (index + ROW - PASSES + k) % ROW);
        weight *= (double)(reach - k) / (double)(k + 1);
    }
    return sum;
}

const Checker checker = {
    .kernel = "smooth_rows",
    .parameters = "const float *in, float *out, int rows",
    .sizes = {{1, 1}, {3, 1}, {257, 1}},
    .timed_size = {16384, 1},
    .layout = layout,
    .expected = expected,
    .relative_tolerance = 1e-5,
    .goal = {.least_occupancy = 0.75,
             .most_threads_per_block = 128,
             .no_local_memory = true,
             .least_speedup = 0.8},
};
