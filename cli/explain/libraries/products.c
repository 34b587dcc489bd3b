// cuBLAS's products: what each reads and writes, and whether it repeats an earlier one.
#include <stdlib.h>

#include "base/memory.h"
#include "cli/explain/libraries/operands.h"
#include "cli/explain/repeats/repeats.h"

// What can be copied in a part of the time of one multiply-add, and of the time that it takes to
// fetch one element.
#define BYTES_PER_TERM 0.1
#define BYTES_PER_ELEMENT 16.0

typedef struct {
    double alpha, beta;
    Matrices a, b, c;
} Factors;

static bool read_scalar(QueuedWork *work, const SimArray *array, double *value) {
    Matrices scalar = {*array, {1, 1, 1}};
    const bool is_found = open_input(work, &scalar);
    *value = scalar.data ? sim_number_at(scalar.data, array->type) : array->value;
    return is_found;
}

// With beta = 0 nothing reads C, so it may hold NaNs. So may A and B, if the host sees that alpha =
// 0.
static bool find_factors(QueuedWork *work, const SimProduct *product, Factors *factors) {
    bool is_found = read_scalar(work, &product->alpha, &factors->alpha);
    is_found &= read_scalar(work, &product->beta, &factors->beta);
    const int64_t k = factors->alpha != 0 || product->alpha.name ? product->k : 0;
    factors->a = (Matrices){product->a, {product->m, k, product->batches}};
    factors->b = (Matrices){product->b, {k, product->n, product->batches}};
    factors->c = (Matrices){product->c, {product->m, product->n, product->batches}};
    if (k > 0) {
        is_found &= open_input(work, &factors->a);
        is_found &= open_input(work, &factors->b);
    }
    if (factors->beta != 0) {
        is_found &= open_input(work, &factors->c);
    }
    return open_output(work, &factors->c) && is_found;
}

static void add_to_key(Text *key, const Matrices *operand) {
    const uint64_t place[] = {operand->array.address, operand->array.type};
    text_add_bytes(key, (const char *)place, sizeof place);
    text_add_bytes(key, (const char *)operand->array.steps, sizeof operand->array.steps);
    text_add_bytes(key, (const char *)operand->sizes, sizeof operand->sizes);
}

// A launch's key starts with its kernel, which is never null.
static Text key_of(const SimProduct *product, const Factors *factors) {
    const double head[] = {0, factors->alpha, factors->beta, product->sums_in_double};
    Text key = {0};
    text_add_bytes(&key, (const char *)head, sizeof head);
    add_to_key(&key, &factors->a);
    add_to_key(&key, &factors->b);
    add_to_key(&key, &factors->c);
    return key;
}

static void note_stretch(void *unused, PtxBuffer *buffer, size_t offset, size_t bytes) {
    (void)unused;
    note_write(buffer, offset, bytes);
}

static double multiply_and_keep(const SimProduct *product, const Factors *factors) {
    double *for_host = allocate(1, sizeof(double));
    Matrices c = factors->c;
    if (!c.buffer) {
        c.array.type = SIM_DOUBLE;
        c.data = (uint8_t *)for_host;
    }
    multiply(factors->alpha, &factors->a, &factors->b, factors->beta, &c, product->sums_in_double);
    const PtxBuffer *const inputs[] = {factors->a.buffer, factors->b.buffer,
                                       factors->beta != 0 ? c.buffer : NULL};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        if (inputs[i]) {
            note_read(inputs[i]);
        }
    }
    if (c.buffer) {
        each_stretch(&c, note_stretch, NULL);
    }
    const double m = (double)product->m, n = (double)product->n, k = (double)product->k;
    const double worth = (double)product->batches *
                         (BYTES_PER_TERM * m * n * k + BYTES_PER_ELEMENT * (m * k + k * n + m * n));
    const double result = *for_host;
    if (!end_record(worth + BYTES_PER_CALL, (WorkResult){for_host, sizeof(double), free})) {
        free(for_host);
    }
    return result;
}

double sim_multiply(const SimProduct *product) {
    sim_lock();
    LibraryCalls *calls = count_library_call(product->call);
    QueuedWork *work = begin_library_work(product->call, product->stream);
    Factors factors = {0};
    double result = 0;
    if (find_factors(work, product, &factors)) {
        Text key = key_of(product, &factors);
        const double *kept = repeat_or_record(&key);
        calls->repeats += kept != NULL;
        result = kept ? *kept : multiply_and_keep(product, &factors);
    } else {
        factors.c.data = NULL;
    }
    end_library_work(work, &factors.c);
    sim_unlock();
    return result;
}
