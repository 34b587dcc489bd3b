// The right output and the goal of exercise 02.
#include "exercise/checker.h"

enum { READINGS = 64 };

static Layout layout(Size size) {
    return (Layout){
        .inputs = {area_of(size) * READINGS}, .outputs = area_of(size), .covered = size};
}

static double expected(const Problem *problem, size_t sensor) {
    const size_t sensors = area_of(problem->size);
    double mean = 0;
    for (size_t k = 0; k < READINGS; k++) {
        mean += input_at(problem, 0, k * sensors + sensor) / READINGS;
    }
    double variance = 0;
    for (size_t k = 0; k < READINGS; k++) {
        const double distance = input_at(problem, 0, k * sensors + sensor) - mean;
        variance += distance * distance / READINGS;
    }
    return variance;
}

const Checker checker = {
    .kernel = "sensor_variance",
    .parameters = "const float *in, float *out, int sensors",
    .sizes = {{1, 1}, {33, 1}, {256, 1}, {10007, 1}},
    .timed_size = {1 << 20, 1},
    .layout = layout,
    .expected = expected,
    .absolute_tolerance = 1e-5,
    .goal = {.most_registers = 40, .no_local_memory = true, .least_speedup = 0.8},
};
