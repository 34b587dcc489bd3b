// The arithmetic of a product, for any types and steps.
//
// C is worked out a tile at a time. For each stretch of k, the parts of A and B that the tile needs
// are first copied into panels of floats or doubles, so the inner loop sees one type and one
// layout, and finds its data in the cache. That loop keeps a few columns of a strip of rows in
// registers.
//
// Each element is summed in the order of k, with fused multiply-adds, as a simple kernel sums it.
#include <math.h>
#include <string.h>

#include "cli/explain/libraries/operands.h"
#include "ptx/instructions/lanes.h"

enum {
    TILE = 256,
    PITCH = TILE + 16, // Rows that are a power of two apart would share the cache's sets.
    STRIP_BYTES = 64,
    STRIP_COLUMNS = 4,
};

typedef union {
    float floats[TILE][PITCH];
    double doubles[TILE][PITCH];
} Panel;

typedef struct {
    int64_t start, count;
} Range;

static inline double number_at(const uint8_t *bytes, SimType type) {
    union {
        uint16_t half;
        float narrow;
        double wide;
    } number;
    if (type == SIM_FLOAT) {
        memcpy(&number, bytes, sizeof number.narrow);
        return number.narrow;
    }
    if (type == SIM_DOUBLE) {
        memcpy(&number, bytes, sizeof number.wide);
        return number.wide;
    }
    memcpy(&number, bytes, sizeof number.half);
    return widen_half(number.half, type == SIM_HALF ? F16 : BF16);
}

double sim_number_at(const void *bytes, SimType type) {
    return number_at(bytes, type);
}

void sim_set_number_at(void *bytes, SimType type, double value) {
    if (type == SIM_DOUBLE) {
        memcpy(bytes, &value, sizeof value);
    } else if (type == SIM_FLOAT) {
        memcpy(bytes, &(float){(float)value}, sizeof(float));
    } else {
        const uint32_t half = narrow_to_half(value, type == SIM_HALF ? F16 : BF16, TO_NEAREST);
        memcpy(bytes, &(uint16_t){(uint16_t)half}, sizeof(uint16_t));
    }
}

static uint8_t *element_of(const Matrices *matrices, int64_t row, int64_t column, int64_t batch) {
    const int64_t *steps = matrices->array.steps;
    return matrices->data +
           (row * steps[SIM_ROWS] + column * steps[SIM_COLUMNS] + batch * steps[SIM_BATCHES]) *
               (int64_t)sim_bytes_of(matrices->array.type);
}

// The panel's first index runs along k, which is A's columns and B's rows.
static void fill_panel(Panel *panel, bool is_double, const Matrices *from, bool is_a, Range across,
                       Range along, int64_t batch) {
    for (int64_t p = 0; p < along.count; p++) {
        for (int64_t i = 0; i < across.count; i++) {
            const int64_t row = is_a ? across.start + i : along.start + p;
            const int64_t column = is_a ? along.start + p : across.start + i;
            const double value =
                from->data ? number_at(element_of(from, row, column, batch), from->array.type)
                           : from->array.value;
            if (is_double) {
                panel->doubles[p][i] = value;
            } else {
                panel->floats[p][i] = (float)value;
            }
        }
    }
}

// If the innermost loop were unrolled whole, gcc would not make vectors of it.
// A strip may reach past the tile's edge, where it sums what earlier tiles left in the panels.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define DEFINE_ADD_PRODUCTS(Real, member, multiply_add)                                            \
    ALSO_FOR("fma")                                                                                \
    static void add_##member(Panel *sums, const Panel *a, const Panel *b, int64_t rows,            \
                             int64_t columns, int64_t depth) {                                     \
        enum { STRIP_ROWS = STRIP_BYTES / sizeof(Real) };                                          \
        for (int64_t row = 0; row < rows; row += STRIP_ROWS) {                                     \
            for (int64_t column = 0; column < columns; column += STRIP_COLUMNS) {                  \
                Real strip[STRIP_COLUMNS][STRIP_ROWS];                                             \
                for (int64_t j = 0; j < STRIP_COLUMNS; j++) {                                      \
                    memcpy(strip[j], &sums->member[column + j][row], STRIP_BYTES);                 \
                }                                                                                  \
                for (int64_t p = 0; p < depth; p++) {                                              \
                    for (int64_t j = 0; j < STRIP_COLUMNS; j++) {                                  \
                        _Pragma("GCC unroll 2") for (int64_t i = 0; i < STRIP_ROWS; i++) {         \
                            strip[j][i] = multiply_add(a->member[p][row + i],                      \
                                                       b->member[p][column + j], strip[j][i]);     \
                        }                                                                          \
                    }                                                                              \
                }                                                                                  \
                for (int64_t j = 0; j < STRIP_COLUMNS; j++) {                                      \
                    memcpy(&sums->member[column + j][row], strip[j], STRIP_BYTES);                 \
                }                                                                                  \
            }                                                                                      \
        }                                                                                          \
    }
DEFINE_ADD_PRODUCTS(float, floats, fmaf)
DEFINE_ADD_PRODUCTS(double, doubles, fma)
// NOLINTEND(bugprone-macro-parentheses)

static Range tile_from(int64_t start, int64_t size) {
    return (Range){start, size - start < TILE ? size - start : TILE};
}

// Returns the sums, column by column.
static const Panel *sum_tile(const Matrices *a, const Matrices *b, Range rows, Range columns,
                             int64_t batch, bool is_double) {
    static Panel sums, of_a, of_b;
    for (int64_t j = 0; j < columns.count; j++) {
        memset(is_double ? (void *)sums.doubles[j] : sums.floats[j], 0,
               (size_t)rows.count * (is_double ? sizeof(double) : sizeof(float)));
    }
    for (int64_t p = 0; p < a->sizes[SIM_COLUMNS]; p += TILE) {
        const Range along = tile_from(p, a->sizes[SIM_COLUMNS]);
        fill_panel(&of_a, is_double, a, true, rows, along, batch);
        fill_panel(&of_b, is_double, b, false, columns, along, batch);
        (is_double ? add_doubles : add_floats)(&sums, &of_a, &of_b, rows.count, columns.count,
                                               along.count);
    }
    return &sums;
}

void multiply(double alpha, const Matrices *a, const Matrices *b, double beta, const Matrices *c,
              bool sums_in_double) {
    const int64_t m = c->sizes[SIM_ROWS], n = c->sizes[SIM_COLUMNS];
    const int64_t down = (m + TILE - 1) / TILE, across = (n + TILE - 1) / TILE;
    for (int64_t tile = 0; tile < down * across * c->sizes[SIM_BATCHES]; tile++) {
        const Range rows = tile_from(tile % down * TILE, m);
        const Range columns = tile_from(tile / down % across * TILE, n);
        const int64_t batch = tile / down / across;
        const Panel *sums = sum_tile(a, b, rows, columns, batch, sums_in_double);
        for (int64_t j = 0; j < columns.count; j++) {
            for (int64_t i = 0; i < rows.count; i++) {
                uint8_t *element = element_of(c, rows.start + i, columns.start + j, batch);
                const double sum = sums_in_double ? sums->doubles[j][i] : sums->floats[j][i];
                const double old = beta != 0 ? beta * number_at(element, c->array.type) : 0;
                sim_set_number_at(element, c->array.type, alpha * sum + old);
            }
        }
    }
}
