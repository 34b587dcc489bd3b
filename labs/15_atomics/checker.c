// The right output and the goal of exercise 15.
#include "exercise/checker.h"

// At the timed size, an hour's total stays far below 2^31.
enum { HOURS = 24, LONGEST_SECONDS = 999 };

static Layout layout(Size size) {
    return (Layout){
        .inputs = {area_of(size), area_of(size)}, .outputs = (size_t)2 * HOURS, .covered = size};
}

static void all_expected(const Problem *problem, double *outputs) {
    for (size_t call = 0; call < area_of(problem->size); call++) {
        const size_t hour = (size_t)input_at(problem, 0, call);
        const double seconds = input_at(problem, 1, call);
        double *longest = &outputs[HOURS + hour];
        outputs[hour] += seconds;
        *longest = seconds > *longest ? seconds : *longest;
    }
}

const Checker checker = {
    .kernel = "tally_calls",
    .parameters = "const int *hours, const int *seconds, int *out, int calls",
    .integer_ranges = {HOURS, LONGEST_SECONDS + 1},
    .has_integer_output = true,
    .has_zeroed_output = true,
    .sizes = {{1, 1}, {33, 1}, {1025, 1}, {20011, 1}},
    .timed_size = {1 << 25, 1},
    .layout = layout,
    .all_expected = all_expected,
    .goal = {.least_speedup = 5},
};
