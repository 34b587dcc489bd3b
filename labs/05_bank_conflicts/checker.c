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

static void sort_list(const Problem *problem, size_t list, double *values) {
    for (size_t k = 0; k < LENGTH; k++) {
        values[k] = input_at(problem, 0, k * area_of(problem->size) + list);
    }
    qsort(values, LENGTH, sizeof values[0], rising);
}

static double expected(const Problem *problem, size_t index) {
    const size_t lists = area_of(problem->size);
    double values[LENGTH];
    sort_list(problem, index % lists, values);
    return values[index / lists];
}

// When every output is compared, each list is sorted only once.
static void all_expected(const Problem *problem, double *outputs) {
    const size_t lists = area_of(problem->size);
    for (size_t list = 0; list < lists; list++) {
        double values[LENGTH];
        sort_list(problem, list, values);
        for (size_t k = 0; k < LENGTH; k++) {
            outputs[k * lists + list] = values[k];
        }
    }
}

// Sorting only moves values, so there is no tolerance.
const Checker checker = {
    .kernel = "sort_lists",
    .parameters = "const float *in, float *out, int lists",
    .sizes = {{1, 1}, {33, 1}, {128, 1}, {701, 1}},
    .timed_size = {1 << 19, 1},
    .layout = layout,
    .expected = expected,
    .all_expected = all_expected,
    .goal = {.no_local_memory = true, .least_speedup = 2.0},
};
