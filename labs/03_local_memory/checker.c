// The right output and the goal of exercise 03.
#include "exercise/checker.h"

enum { TAPS = 32 };

static Layout layout(Size size) {
    return (Layout){
        .inputs = {area_of(size)}, .outputs = area_of(size), .covered = {size.width, 1}};
}

static double expected(const Problem *problem, size_t index) {
    const size_t channels = (size_t)problem->size.width;
    double sum = 0;
    for (size_t age = 0; age < TAPS && age <= index / channels; age++) {
        sum += input_at(problem, 0, index - age * channels) / (double)(age + 1);
    }
    return sum;
}

const Checker checker = {
    .kernel = "add_echo",
    .parameters = "const float *in, float *out, int channels, int steps",
    .sizes = {{1, 1}, {33, 31}, {128, 64}, {1001, 101}},
    .timed_size = {1 << 18, 96},
    .layout = layout,
    .expected = expected,
    .relative_tolerance = 1e-5,
    .absolute_tolerance = 1e-6,
    .goal = {.no_local_memory = true, .least_speedup = 0.8},
};
