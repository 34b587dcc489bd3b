// The lanes of a row as values of each type, and the loop that every piece of arithmetic shares.
#ifndef WARPLAB_PTX_INSTRUCTIONS_LANES_H
#define WARPLAB_PTX_INSTRUCTIONS_LANES_H

#include <math.h>
#include <string.h>

#include "ptx/program.h"

// gcc compiles such a function twice, and the loader picks the copy that the processor can run.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define ALSO_FOR(extension) __attribute__((target_clones(extension, "default")))
#else
#define ALSO_FOR(extension)
#endif
#define VECTORIZED ALSO_FOR("avx2")

#define EACH_LANE(l) for (uint32_t l = 0; (l) < LANES; (l)++) // NOLINT(bugprone-macro-parentheses)
#define EACH_ACTIVE_LANE(l, mask)                                                                  \
    for (uint32_t l##_left = (mask), l; l##_left && ((l) = first_lane(l##_left), 1);               \
         l##_left &= l##_left - 1) // NOLINT

static inline uint32_t first_lane(uint32_t mask) {
    return (uint32_t)__builtin_ctz(mask);
}

static inline uint32_t lane_count(uint32_t mask) {
    return mask == ALL_LANES ? LANES : (uint32_t)__builtin_popcount(mask);
}

// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be put in parentheses.
#define REINTERPRET(name, To, From)                                                                \
    static inline To name(From from) {                                                             \
        To to;                                                                                     \
        memcpy(&to, &from, sizeof to);                                                             \
        return to;                                                                                 \
    }
REINTERPRET(as_float, float, uint32_t)
REINTERPRET(float_bits, uint32_t, float)
REINTERPRET(as_double, double, uint64_t)
REINTERPRET(double_bits, uint64_t, double)

// The 16-bit floats are worked on as doubles. An unusual rounding is for conversions.
double widen_half(uint32_t bits, Type type);
uint32_t narrow_to_half(double value, Type type, Rounding rounding);

// The exponent and fraction of a small float with no sign. The value must not be too large for it.
uint32_t narrow_size(double value, int fraction_bits, int bias, Rounding rounding);

// For each of PTX's types: a C type of the same name, get_TYPE and put_TYPE.
#define NARROW_TYPE(name, C, from_bits, to_bits)                                                   \
    typedef C name;                                                                                \
    static inline name get_##name(const Row *rows, size_t l) {                                     \
        const uint32_t bits = rows->lane[l];                                                       \
        return from_bits;                                                                          \
    }                                                                                              \
    static inline void put_##name(Row *rows, size_t l, name value) {                               \
        rows->lane[l] = to_bits;                                                                   \
    }
#define WIDE_TYPE(name, C, from_bits, to_bits)                                                     \
    typedef C name;                                                                                \
    static inline name get_##name(const Row *rows, size_t l) {                                     \
        const uint64_t bits = rows[0].lane[l] | (uint64_t)rows[1].lane[l] << 32;                   \
        return from_bits;                                                                          \
    }                                                                                              \
    static inline void put_##name(Row *rows, size_t l, name value) {                               \
        rows[0].lane[l] = (uint32_t)(to_bits);                                                     \
        rows[1].lane[l] = (uint32_t)((to_bits) >> 32);                                             \
    }

NARROW_TYPE(u16, uint16_t, (uint16_t)bits, value)
NARROW_TYPE(s16, int16_t, (int16_t)bits, (uint32_t)value)
NARROW_TYPE(u32, uint32_t, bits, value)
NARROW_TYPE(s32, int32_t, (int32_t)bits, (uint32_t)value)
NARROW_TYPE(f16, double, widen_half(bits, F16), narrow_to_half(value, F16, TO_NEAREST))
NARROW_TYPE(bf16, double, widen_half(bits, BF16), narrow_to_half(value, BF16, TO_NEAREST))
NARROW_TYPE(f32, float, as_float(bits),
            value == value ? float_bits(value) : 0x7FFFFFFF) // A GPU's one NaN.
WIDE_TYPE(u64, uint64_t, bits, value)
WIDE_TYPE(s64, int64_t, (int64_t)bits, (uint64_t)value)
WIDE_TYPE(f64, double, as_double(bits), double_bits(value))

// Defines a Compute. The expression makes a result of type D from sources a, b and c of types A, B
// and C, and e, which is a u32.
#define DEFINE_COMPUTE(extension, id, D, A, B, C, expression)                                      \
    ALSO_FOR(extension)                                                                            \
    static void id(Row *restrict result, const Row *const *sources, const Instruction *op) {       \
        const Row *const rows[] = {sources[0], sources[1], sources[2], sources[3]};                \
        EACH_LANE (l) {                                                                            \
            const A a = get_##A(rows[0], l);                                                       \
            const B b = get_##B(rows[1], l);                                                       \
            const C c = get_##C(rows[2], l);                                                       \
            const u32 e = get_u32(rows[3], l);                                                     \
            (void)a, (void)b, (void)c, (void)e, (void)op;                                          \
            put_##D(result, l, (D)(expression));                                                   \
        }                                                                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)

__extension__ typedef unsigned __int128 u128;
__extension__ typedef __int128 s128;

// These ignore a NaN, and take -0 for less than +0.
static inline double lesser_of(double a, double b) {
    return a < b || b != b || (a == b && signbit(a)) ? a : b;
}

static inline double greater_of(double a, double b) {
    return a > b || b != b || (a == b && !signbit(a)) ? a : b;
}

// arithmetic.c: an instruction's Compute, with its rounding and other modifiers.
void compute(Row *result, const Row *const *sources, const Instruction *op);
void compute_modified(Row *result, const Row *const *sources, const Instruction *op);
void compute_halves(Row *result, const Row *const *sources, const Instruction *op);
Execute execute_arithmetic;

// A processor stalls if it loads a vector that it has just stored in smaller pieces, as memcpy may.
static inline void copy_row(Row *to, const void *from) {
    typedef uint32_t Vector __attribute__((vector_size(32), aligned(1), may_alias));
    for (size_t i = 0; i < sizeof(Row) / sizeof(Vector); i++) {
        const Vector part = ((const Vector *)from)[i];
        ((Vector *)to)[i] = part;
    }
}

static inline void fill_row(Row *row, uint32_t value) {
    EACH_LANE (l) {
        row->lane[l] = value;
    }
}

static inline void fill_rows(Row *rows, uint64_t value) {
    EACH_LANE (l) {
        put_u64(rows, l, value);
    }
}

#endif
