// Integer data and a zeroed output: out[v] is how many of the values are v.
#include "exercise/checker.h"

enum { BINS = 256 };

static Layout layout(Size size) {
    return (Layout){.inputs = {area_of(size)}, .outputs = BINS, .covered = size};
}

static void all_expected(const Problem *problem, double *outputs) {
    for (size_t i = 0; i < area_of(problem->size); i++) {
        outputs[(size_t)input_at(problem, 0, i)]++;
    }
}

const Checker checker = {
    .kernel = "histogram",
    .parameters = "const int *values, int *out, int count",
    .integer_ranges = {BINS},
    .has_integer_output = true,
    .has_zeroed_output = true,
    .sizes = {{1, 1}, {257, 1}, {10007, 1}},
    .timed_size = {1 << 25, 1},
    .layout = layout,
    .all_expected = all_expected,
    .goal = {.least_speedup = 5},
};
