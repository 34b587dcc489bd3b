// The right output and the goal of exercise 06.
#include <string.h>

#include "exercise/checker.h"

enum { SPECIES = 10, RATES = SPECIES * SPECIES, YEARS = 200 };

static Layout layout(Size size) {
    return (Layout){
        .inputs = {area_of(size) * RATES}, .outputs = area_of(size) * SPECIES, .covered = size};
}

static double expected(const Problem *problem, size_t index) {
    const size_t habitats = area_of(problem->size);
    double rate[RATES];
    double now[SPECIES];
    for (size_t k = 0; k < RATES; k++) {
        rate[k] = 0.2 * input_at(problem, 0, k * habitats + index % habitats);
        now[k % SPECIES] = 1;
    }
    for (int32_t year = 0; year < YEARS; year++) {
        double next[SPECIES] = {0};
        for (size_t j = 0; j < SPECIES; j++) {
            for (size_t i = 0; i < SPECIES; i++) {
                next[i] += rate[i * SPECIES + j] * now[j];
            }
        }
        memcpy(now, next, sizeof now);
    }
    return now[index / habitats];
}

const Checker checker = {
    .kernel = "grow_populations",
    .parameters = "const float *rates, float *out, int habitats",
    .sizes = {{1, 1}, {33, 1}, {513, 1}},
    .timed_size = {1 << 18, 1},
    .layout = layout,
    .expected = expected,
    .relative_tolerance = 1e-4,
    .absolute_tolerance = 1e-30, // A population can dwindle past what a float holds.
    .goal = {.no_local_memory = true, .least_speedup = 1.5},
};
