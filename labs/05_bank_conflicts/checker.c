// The right output and the goal of exercise 05.
#include <stdlib.h>

#include "exercise/checker.h"

enum { LENGTH = 32 };

static Layout layout(Size size) {
    const size_t values = area_of(size) * LENGTH;
    return (Layout){.inputs = {values}, .outputs = values, .covered = size};
}

static int rising(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

static double expected(const Problem *problem, size_t index) {
    const size_t lists = area_of(problem->size);
    double values[LENGTH];
    for (size_t k = 0; k < LENGTH; k++) {
        values[k] = input_at(problem, 0, k * lists + index % lists);
    }
    qsort(values, LENGTH, sizeof values[0], rising);
    return values[index / lists];
}

// Sorting only moves values, so there is no tolerance.
const Checker checker = {
    .kernel = "sort_lists",
    .parameters = "const float *in, float *out, int lists",
    .sizes = {{1, 1}, {33, 1}, {128, 1}, {701, 1}},
    .timed_size = {1 << 19, 1},
    .layout = layout,
    .expected = expected,
    .goal = {.no_local_memory = true, .least_speedup = 2.0},
};
