// What an exercise's checker.c provides: the kernel's name, the right output and the goal. It is
// plain C with no CUDA in it, and `warplab check` compiles it when it is needed, so an instructor's
// own checker works like the ones that ship. docs/exercises.md walks through one.
#ifndef WARPLAB_EXERCISE_CHECKER_H
#define WARPLAB_EXERCISE_CHECKER_H

#include <stdbool.h>

#include "base/half.h"
#include "base/seeded.h"

enum { MOST_INPUTS = 3, MOST_SIZES = 8 };

typedef struct {
    int32_t width;
    int32_t height;
    int32_t depth; // Only for a problem with three sizes, such as a matrix product.
} Size;

// The buffers of one size of problem, in elements.
typedef struct {
    size_t inputs[MOST_INPUTS]; // Those that the kernel does not take stay 0.
    size_t outputs;
    Size covered;         // What the grid must cover with tiles of TILE_X x TILE_Y.
    size_t scratch_bytes; // Memory for the kernel's own use, zeroed before every launch.
} Layout;

typedef struct Problem Problem;

// Gives an element of an input. Many threads call it at once, and it must always give the same for
// the same arguments. An infinity is allowed, and NaN is not.
typedef double InputRule(const Problem *problem, size_t input, size_t index);

// One launch's input. The seeds are fresh for every launch.
struct Problem {
    Size size;
    uint32_t seeds[MOST_INPUTS];
    int32_t integer_ranges[MOST_INPUTS]; // As in the Checker.
    int32_t first; // Of a pipeline's chunk: where it starts in the whole array. Otherwise 0.
    bool half_inputs[MOST_INPUTS]; // These too are as in the Checker.
    InputRule *chosen_inputs[MOST_INPUTS];
};

// From 0 up to, but not including, 1 or the input's integer range. An input holds these values
// unless it is chosen.
static inline double random_at(const Problem *problem, size_t input, size_t index) {
    const uint32_t seed = problem->seeds[input];
    const uint32_t range = (uint32_t)problem->integer_ranges[input];
    return range ? (double)(seeded_bits(seed, index) % range) : seeded_float(seed, index);
}

// From `low` up to `high`. It is not a whole number, even for an input of ints.
static inline double random_between(const Problem *problem, size_t input, size_t index, double low,
                                    double high) {
    return low + (high - low) * seeded_float(problem->seeds[input], index);
}

// An element of an input, before it is rounded to a float or a half.
static inline double unrounded_input_at(const Problem *problem, size_t input, size_t index) {
    InputRule *choose = problem->chosen_inputs[input];
    return choose ? choose(problem, input, index) : random_at(problem, input, index);
}

// An element of an input, exactly as the kernel gets it.
static inline double input_at(const Problem *problem, size_t input, size_t index) {
    const double value = unrounded_input_at(problem, input, index);
    if (problem->integer_ranges[input]) {
        return value;
    }
    return problem->half_inputs[input] ? float_of_half(half_of((float)value)) : (float)value;
}

static inline size_t area_of(Size size) {
    return (size_t)size.width * (size_t)size.height;
}

// An element of a first input of width x height. Beyond an edge, the edge repeats.
static inline double clamped_pixel(const Problem *problem, int64_t x, int64_t y) {
    const Size size = problem->size;
    const int64_t column = x < 0 ? 0 : x < size.width ? x : size.width - 1;
    const int64_t row = y < 0 ? 0 : y < size.height ? y : size.height - 1;
    return input_at(problem, 0, (size_t)(row * size.width + column));
}

// What a right kernel must also achieve. A field that is left out asks for nothing.
typedef struct {
    // The compiler's report and the model decide these, with no GPU.
    bool no_local_memory;
    bool whole_warps;
    bool block_for_every_sm; // At the timed size.
    int32_t most_registers;
    int32_t most_threads_per_block;
    int32_t most_threads_per_sm; // Asks for a fixed grid: BLOCKS_PER_SM blocks of so many threads.
    double least_occupancy;      // From 0 to 1.

    // Speed: at most one of these. A GPU measures it, and without one the model predicts it.
    double least_speedup;    // Over the starter.
    double least_copy_share; // Of the card's copy rate, counting the inputs and the output once.
} Goal;

// For an exercise that declares PINNED, CHUNKS and STREAMS, and whose time includes the copies. Its
// starter has pageable memory and one chunk. Its kernel maps a row to a row, and is passed a chunk
// of the input, that of the output, their length, and where they start in the whole array.
typedef struct {
    double least_speedup_over_pinned; // Over the starter with pinned memory. It takes overlap.
} PipelineGoal;

// The kernel is passed its inputs, then the texture if there is one, then the output, any scratch
// memory, the width, the height and the depth. It may leave out the sizes after the width.
typedef struct {
    const char *kernel;
    const char *parameters;
    bool has_texture; // Of the first input, width x height: clamped, and filtered linearly.

    Size sizes[MOST_SIZES]; // Small and awkward ones; every element is compared.
    Size timed_size;
    Layout (*layout)(Size size);
    double (*expected)(const Problem *problem, size_t index);
    double relative_tolerance;
    double absolute_tolerance; // The two are added.

    Goal goal;

    int32_t integer_ranges[MOST_INPUTS]; // An input that has one holds ints below it, not floats.
    bool has_integer_output;
    bool has_zeroed_output; // For a kernel that adds to it. Otherwise it must write every element.

    // For a reduction of one input to one value. In the first launch, block b writes out[b]. Then
    // one block of the same kernel is given those as its input, and their number as its width.
    bool has_second_launch;

    // In place of `expected`, where one output costs as much as all: adds to zeroed `outputs`.
    // If there are both, `expected` serves for samples.
    void (*all_expected)(const Problem *problem, double *outputs);

    PipelineGoal pipeline; // Beside a .least_speedup.

    // It decides how much work there is. So without a GPU, every kernel gets the same first input
    // at the timed size. The other inputs must matter to the output.
    bool first_input_steers;

    bool half_inputs[MOST_INPUTS]; // Such an input holds halves, not floats.
    bool has_half_output;

    // In place of random_at. With an integer range, an input can then hold any int.
    InputRule *chosen_inputs[MOST_INPUTS];
} Checker;

extern const Checker checker;

#endif
