#include "exercise/run/elements.h"

#include <math.h>
#include <pthread.h>

#include "base/children.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/phrase.h"
#include "base/text.h"
#include "gpu/service_kernels.h"

enum { MOST_THREADS = 16, LEAST_PER_THREAD = 1 << 16 };

size_t input_bytes(const Checker *rules, size_t input) {
    return rules->half_inputs[input] ? sizeof(Half) : sizeof(Word);
}

size_t output_bytes(const Checker *rules) {
    return rules->has_half_output ? sizeof(Half) : sizeof(Word);
}

bool has_halves(const Checker *rules) {
    bool has = rules->has_half_output;
    for (size_t i = 0; i < MOST_INPUTS; i++) {
        has |= rules->half_inputs[i];
    }
    return has;
}

bool has_scratch(const Checker *rules) {
    return rules->layout(rules->timed_size).scratch_bytes > 0;
}

Word output_word(const Checker *rules, const void *output, size_t index) {
    if (!rules->has_half_output) {
        return ((const Word *)output)[index];
    }
    const Half half = ((const Half *)output)[index];
    return half == (Half)POISON_WORD ? (Word){.bits = POISON_WORD}
                                     : (Word){.real = float_of_half(half)};
}

Word *output_words(const Checker *rules, const void *output, size_t count) {
    Word *words = allocate(count, sizeof(Word));
    for (size_t i = 0; i < count; i++) {
        words[i] = output_word(rules, output, i);
    }
    return words;
}

// Only an infinity may become one. NaN fails every comparison here.
static bool fits(const Problem *problem, size_t input, double value) {
    if (problem->integer_ranges[input]) {
        return value >= INT32_MIN && value <= INT32_MAX && value == (int32_t)value;
    }
    return isinf(value) ||
           fabsf((float)value) < (problem->half_inputs[input] ? ROUNDS_TO_INFINITE_HALF : INFINITY);
}

bool can_hold(const Problem *problem, size_t input, size_t index) {
    return fits(problem, input, unrounded_input_at(problem, input, index));
}

char *describe_unheld(const Problem *problem, size_t input, size_t index) {
    const Size size = problem->size;
    const double value = unrounded_input_at(problem, input, index);
    return format_string(
        "chooses %s for element %zu of .chosen_inputs[%zu], at size %d x %d%s. That input holds %s",
        isnan(value) ? "NaN" : phrase("%.10g", value).text, index, input, size.width, size.height,
        size.depth ? phrase(" x %d", size.depth).text : "",
        problem->integer_ranges[input] ? "ints, so choose a whole number that fits in 32 bits"
        : problem->half_inputs[input]
            ? "halves, so choose a number from -65504 to 65504, or an infinity"
            : "floats, so choose a number from -3.4e38 to 3.4e38, or an infinity");
}

size_t write_elements(const Problem *problem, size_t input, size_t first, size_t end, void *array) {
    // Most inputs are plain random floats, which always fit, and a check writes millions of them.
    if (!problem->chosen_inputs[input] && !problem->integer_ranges[input] &&
        !problem->half_inputs[input]) {
        const uint32_t seed = problem->seeds[input];
        for (size_t i = first; i < end; i++) {
            ((float *)array)[i] = seeded_float(seed, i);
        }
        return end;
    }
    for (size_t i = first; i < end; i++) {
        const double value = unrounded_input_at(problem, input, i);
        if (!fits(problem, input, value)) {
            return i;
        }
        if (problem->integer_ranges[input]) {
            ((int32_t *)array)[i] = (int32_t)value;
        } else if (problem->half_inputs[input]) {
            ((Half *)array)[i] = half_of((float)value);
        } else {
            ((float *)array)[i] = (float)value;
        }
    }
    return end;
}

typedef struct {
    const Problem *problem;
    size_t input, first, end, reached;
    void *array;
    pthread_t thread;
    bool has_thread;
} Stretch;

static void *write_stretch(void *context) {
    Stretch *own = context;
    own->reached = write_elements(own->problem, own->input, own->first, own->end, own->array);
    return NULL;
}

size_t write_input(const Problem *problem, size_t input, size_t end, void *array) {
    const size_t most = (size_t)smaller(allowed_processors(), MOST_THREADS);
    const size_t count = end / LEAST_PER_THREAD < most ? end / LEAST_PER_THREAD + 1 : most;
    Stretch stretches[MOST_THREADS];
    for (size_t i = 0; i < count; i++) {
        Stretch *own = &stretches[i];
        *own = (Stretch){problem, input, end * i / count, end * (i + 1) / count, .array = array};
        own->has_thread =
            i + 1 < count && pthread_create(&own->thread, NULL, write_stretch, own) == 0;
        if (!own->has_thread) {
            write_stretch(own);
        }
    }
    size_t reached = end;
    for (size_t i = count; i-- > 0;) {
        if (stretches[i].has_thread) {
            pthread_join(stretches[i].thread, NULL);
        }
        reached = stretches[i].reached < stretches[i].end ? stretches[i].reached : reached;
    }
    return reached;
}
