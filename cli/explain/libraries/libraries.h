// The work of cuBLAS and cuRAND, which is done on the CPU. runtime/cublas.c and runtime/curand.c
// check each call's arguments, and then ask for one of these.
#ifndef WARPLAB_CLI_EXPLAIN_LIBRARIES_LIBRARIES_H
#define WARPLAB_CLI_EXPLAIN_LIBRARIES_LIBRARIES_H

#include "../simulator.h"

typedef enum { SIM_HALF, SIM_BFLOAT16, SIM_FLOAT, SIM_DOUBLE, SIM_UNSIGNED } SimType;

static inline size_t sim_bytes_of(SimType type) {
    return type == SIM_DOUBLE ? 8 : type >= SIM_FLOAT ? 4 : 2;
}

enum { SIM_ROWS, SIM_COLUMNS, SIM_BATCHES, SIM_AXES };

// Matrices in the device's memory. A vector or a scalar is one with fewer rows or columns.
typedef struct {
    const char *name; // The parameter's. With none, every element is `value`.
    uint64_t address;
    SimType type;
    int64_t steps[SIM_AXES]; // In elements.
    double value;
} SimArray;

// C = alpha A B + beta C, for each of the batches. A is m by k, and B is k by n. gemv, axpy and dot
// are such products too.
typedef struct {
    const char *call;
    SimStream *stream;
    int64_t m, n, k, batches;
    SimArray alpha, a, b, beta, c;
    bool sums_in_double;
} SimProduct;

// If C has no name it is one number for the host, and is returned.
double sim_multiply(const SimProduct *product);

double sim_number_at(const void *bytes, SimType type);
void sim_set_number_at(void *bytes, SimType type, double value);

typedef enum { SIM_BITS, SIM_UNIFORM, SIM_NORMAL, SIM_LOG_NORMAL } SimDistribution;

// Each number depends only on the sequence and on its own place in that.
typedef struct {
    const char *call;
    SimStream *stream; // NULL for a generator on the host, whose output is the host's too.
    uint64_t sequence, first;
    SimDistribution distribution;
    double mean, deviation;
    SimArray output;
    size_t count;
    bool is_in_pairs; // The numbers are stored two at a time.
} SimDraw;

void sim_draw(const SimDraw *draw);

#endif
