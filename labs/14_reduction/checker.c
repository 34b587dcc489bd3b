// The right output and the goal of exercise 14.
#include "exercise/checker.h"

static Layout layout(Size size) {
    return (Layout){.inputs = {area_of(size)}, .outputs = 1, .covered = size};
}

static double expected(const Problem *problem, size_t index) {
    (void)index;
    uint32_t checksum = 0;
    for (size_t i = 0; i < area_of(problem->size); i++) {
        checksum ^= (uint32_t)input_at(problem, 0, i);
    }
    return checksum;
}

const Checker checker = {
    .kernel = "checksum",
    .parameters = "const int *words, int *out, int count",
    .integer_ranges = {1 << 30},
    .has_integer_output = true,
    .has_second_launch = true,
    .sizes = {{1, 1}, {33, 1}, {1026, 1}, {8192, 1}, {4200003, 1}},
    .timed_size = {1 << 26, 1},
    .layout = layout,
    .expected = expected,
    .goal = {.least_copy_share = 0.45},
};
