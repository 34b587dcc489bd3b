#include "exercise/run/rules.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "base/memory.h"
#include "gpu/service_kernels.h"

bool end_run_as(RunResult *result, RunStage stage, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(result->fault, sizeof result->fault, format, values);
    va_end(values);
    result->stage = stage;
    return false;
}

uint32_t fresh_seed(void) {
    uint32_t seed = 0;
    if (getrandom(&seed, sizeof seed, 0) != sizeof seed) {
        fail(STATUS_FAILED, "the system gives no random numbers (%s)", strerror(errno));
    }
    return seed;
}

Problem fresh_problem(const Checker *rules, Size size) {
    Problem problem = {.size = size};
    for (size_t i = 0; i < MOST_INPUTS; i++) {
        problem.seeds[i] = fresh_seed();
        problem.integer_ranges[i] = rules->integer_ranges[i];
        problem.half_inputs[i] = rules->half_inputs[i];
        problem.chosen_inputs[i] = rules->chosen_inputs[i];
    }
    return problem;
}

void refuse_input(RunResult *result, const Problem *problem, size_t input, size_t index) {
    char *flaw = describe_unheld(problem, input, index);
    end_run_as(result, RUN_BAD_INPUT, "%s", flaw);
    free(flaw);
    _Exit(STATUS_USAGE);
}

bool is_poison(Word value) {
    return value.bits == POISON_WORD;
}

bool poison_means_unwritten(const Checker *rules) {
    return !rules->has_zeroed_output && !rules->has_integer_output;
}

static double value_of_output(const Checker *rules, Word word) {
    return rules->has_integer_output ? (double)word.integer : (double)word.real;
}

// Written so that a NaN, for which every comparison is false, is not close.
static bool is_close(const Checker *rules, double value, double expected) {
    return isinf(expected)
               ? value == expected
               : fabs(value - expected) <=
                     rules->absolute_tolerance + rules->relative_tolerance * fabs(expected);
}

static void describe(const Checker *rules, Word word, size_t index, double expected, Text *fault) {
    const double value = value_of_output(rules, word);
    const int digits = rules->has_integer_output ? 10 : rules->has_half_output ? 5 : 8;
    text_printf(fault, "out[%zu] ", index);
    if (is_poison(word) && !rules->has_zeroed_output) {
        text_add(fault, rules->has_integer_output ? "was never written, or was set to -1"
                                                  : "was never written");
    } else if (isnan(value)) {
        text_printf(fault, "is NaN and should be %.*g", digits, expected);
    } else {
        text_printf(fault, "is %.*g and should be %.*g", digits, value, digits, expected);
    }
}

bool outputs_are_right(const BackEnd *back_end, const Problem *problem, const Word *values,
                       const size_t *indices, size_t count) {
    const Checker *rules = back_end->rules;
    double *all = NULL;
    if (rules->all_expected && !(indices && rules->expected)) {
        all = allocate(rules->layout(problem->size).outputs, sizeof(double));
        rules->all_expected(problem, all);
    }
    Text first = {0};
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t index = indices ? indices[i] : i;
        const double expected = all ? all[index] : rules->expected(problem, index);
        if (!is_close(rules, value_of_output(rules, values[i]), expected) && wrong++ == 0) {
            describe(rules, values[i], index, expected, &first);
        }
    }
    if (wrong > 0) {
        end_run_as(back_end->result, RUN_WRONG, "%s; wrong: %zu of %zu %s", text_string(&first),
                   wrong, count, indices ? "samples" : "outputs");
    }
    text_free(&first);
    free(all);
    return wrong == 0;
}

bool partials_are_written(const BackEnd *back_end, size_t unwritten, size_t blocks) {
    return unwritten == 0 ||
           end_run_as(back_end->result, RUN_WRONG,
                      "%zu of the first launch's %zu blocks never wrote out[blockIdx.x]", unwritten,
                      blocks);
}

bool try_problem(BackEnd *back_end, const Problem *problem) {
    const size_t outputs = back_end->rules->layout(problem->size).outputs;
    Word *values = back_end->launch(back_end, problem);
    const bool is_right = values && outputs_are_right(back_end, problem, values, NULL, outputs);
    free(values);
    return is_right;
}

bool try_size(BackEnd *back_end, Size size) {
    const Problem problem = fresh_problem(back_end->rules, size);
    back_end->result->size = size;
    return has_pipeline(back_end->rules) ? try_chunks(back_end, size)
                                         : try_problem(back_end, &problem);
}

bool try_small_sizes(BackEnd *back_end) {
    Size sizes[MOST_SIZES + 1];
    const size_t count = list_sizes(back_end->rules, sizes) - 1;
    bool is_right = true;
    for (size_t i = 0; i < count && is_right; i++) {
        is_right = try_size(back_end, sizes[i]);
    }
    return is_right;
}

size_t choose_samples(size_t outputs, uint32_t seed, size_t *indices, size_t most) {
    const size_t count = outputs < most ? outputs : most;
    for (size_t i = 0; i < count; i++) {
        const size_t at_an_end = i % 2 ? outputs - 1 - i / 2 : i / 2;
        const bool is_in_turn = i < count / 8 || count == outputs;
        indices[i] = is_in_turn ? at_an_end : seeded_bits(seed, i) % outputs;
    }
    return count;
}
