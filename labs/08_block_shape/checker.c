// The right output and the goal of exercise 08.
#include "exercise/checker.h"

static Layout layout(Size size) {
    return (Layout){.inputs = {area_of(size), (size_t)size.height, (size_t)size.width},
                    .outputs = area_of(size),
                    .covered = size};
}

static double expected(const Problem *problem, size_t cell) {
    const size_t columns = (size_t)problem->size.width;
    return input_at(problem, 0, cell) * input_at(problem, 1, cell / columns) +
           input_at(problem, 2, cell % columns);
}

const Checker checker = {
    .kernel = "rescale_table",
    .parameters = "const float *table, const float *row_gain, const float *column_offset, "
                  "float *out, int columns, int rows",
    .sizes = {{1, 1}, {3, 101}, {1031, 2}, {256, 256}, {517, 389}},
    .timed_size = {8192, 4096},
    .layout = layout,
    .expected = expected,
    .absolute_tolerance = 1e-6,
    .goal = {.whole_warps = true, .least_copy_share = 0.5},
};
