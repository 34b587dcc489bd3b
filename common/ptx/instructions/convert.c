// cvt, between any two types. A warp's values go through one type that holds them all.
#include <math.h>

#include "ptx/state.h"

typedef struct {
    bool is_real;
    uint64_t whole[LANES]; // Sign-extended, if its type is signed.
    double real[LANES];
} Values;

static inline uint64_t extended(uint64_t bits, Type type) {
    const uint32_t spare = 64 - 8 * bytes_of(type);
    return type & SIGNED ? (uint64_t)((int64_t)(bits << spare) >> spare) : bits << spare >> spare;
}

VECTORIZED static void widen(Values *restrict values, const Row *rows, Type type) {
    values->is_real = type & FLOATS;
    if (type == F32) {
        EACH_LANE (l) {
            values->real[l] = get_f32(rows, l);
        }
    } else if (values->is_real) {
        EACH_LANE (l) {
            values->real[l] = type == F64 ? get_f64(rows, l) : widen_half(rows->lane[l], type);
        }
    } else {
        EACH_LANE (l) {
            values->whole[l] = extended(get_u64(rows, l), type);
        }
    }
}

// The caller has set the rounding, which the processor then applies.
VECTORIZED static void put_real(Row *restrict result, const Values *values, const Instruction *op) {
    const bool is_signed = op->source_type & SIGNED;
    EACH_LANE (l) {
        const uint64_t whole = values->whole[l];
        if (op->type == F32 && !values->is_real) {
            put_f32(result, l, is_signed ? (float)(int64_t)whole : (float)whole);
            continue;
        }
        // Rounding down, clang's code for an unsigned 0 gives -0, and its code for a signed one +0.
        const double real = values->is_real                    ? values->real[l]
                            : is_signed || (int64_t)whole >= 0 ? (double)(int64_t)whole
                                                               : (double)whole;
        if (op->type == F32) {
            put_f32(result, l, (float)real);
        } else if (op->type == F64) {
            put_f64(result, l, real);
        } else {
            result->lane[l] = narrow_to_half(real, op->type, op->rounding);
        }
    }
}

// A float that is out of range gives the nearest integer. So does an integer, with .sat.
VECTORIZED static void put_whole(Row *restrict result, const Values *values,
                                 const Instruction *op) {
    const Type type = op->type;
    if (!values->is_real && !(op->modifiers & SATURATES)) {
        EACH_LANE (l) {
            put_u64(result, l, extended(values->whole[l], type));
        }
        return;
    }
    const uint64_t highest = UINT64_MAX >> (64 - 8 * bytes_of(type) + ((type & SIGNED) != 0));
    const int64_t lowest = type & SIGNED ? -(int64_t)highest - 1 : 0;
    const double beyond = 2 * (double)((highest >> 1) + 1);
    const bool nan_is_lowest = bytes_of(type) == 8 || op->source_type == F64;
    EACH_LANE (l) {
        if (values->is_real) {
            const double real = values->real[l];
            put_u64(result, l,
                    isnan(real)
                        ? (nan_is_lowest ? extended(1ULL << (8 * bytes_of(type) - 1), type) : 0)
                    : real >= beyond         ? highest
                    : real <= (double)lowest ? (uint64_t)lowest
                    : real < 0               ? (uint64_t)(int64_t)real
                                             : (uint64_t)real);
        } else {
            const uint64_t whole = values->whole[l];
            const bool is_negative = (op->source_type & SIGNED) && (int64_t)whole < 0;
            put_u64(result, l,
                    is_negative       ? ((int64_t)whole < lowest ? (uint64_t)lowest : whole)
                    : whole > highest ? highest
                                      : whole);
        }
    }
}

// Applies .relu and .satfinite, which leave a NaN as it is.
static double limited(double value, double largest, const Instruction *op) {
    value = (op->modifiers & RECTIFIES) && value <= 0 ? 0 : value;
    return (op->modifiers & STAYS_FINITE) && fabs(value) > largest ? copysign(largest, value)
                                                                   : value;
}

VECTORIZED static void convert_one(Row *restrict result, const Row *source, const Instruction *op) {
    Values values;
    memset(&values, 0, op->source_type & FLOATS ? offsetof(Values, real) : 0);
    widen(&values, source, op->source_type);
    if (values.is_real && (op->modifiers & TO_WHOLE)) {
        EACH_LANE (l) {
            const double real = values.real[l];
            values.real[l] = op->rounding == TO_ZERO    ? trunc(real)
                             : op->rounding == DOWNWARD ? floor(real)
                             : op->rounding == UPWARD   ? ceil(real)
                                                        : nearbyint(real);
        }
    }
    if (values.is_real && (op->modifiers & (RECTIFIES | STAYS_FINITE))) {
        EACH_LANE (l) {
            values.real[l] =
                limited(values.real[l], op->type & (F16 | F16X2) ? 65504 : 0x1.FEp127, op);
        }
    }
    if (op->type & FLOATS) {
        put_real(result, &values, op);
    } else {
        put_whole(result, &values, op);
    }
}

static void convert(Row *restrict result, const Row *const *sources, const Instruction *op) {
    if (!(op->type & PAIRS)) {
        convert_one(result, sources[0], op);
        return;
    }
    Row upper[2];
    convert_one(upper, sources[0], op);
    convert_one(result, sources[1], op);
    EACH_LANE (l) {
        result->lane[l] |= upper->lane[l] << 16;
    }
}

// The two kinds of 8-bit float come in pairs. e5m2 is the top of an f16. e4m3 has no infinity, so
// its last exponent holds numbers, all but one NaN.
static u32 to_byte(double value, bool is_e5m2, const Instruction *op) {
    value = limited(value, is_e5m2 ? 57344 : 448, op);
    return isnan(value) ? 0x7F
                        : narrow_size(value, is_e5m2 ? 2 : 3, is_e5m2 ? 15 : 7, TO_NEAREST) |
                              (signbit(value) ? 0x80U : 0);
}

static u32 from_byte(u32 byte, bool is_e5m2, const Instruction *op) {
    const double value = is_e5m2 ? widen_half(byte << 8, F16)
                         : (byte & 0x7F) == 0x7F
                             ? NAN
                             : 256 * widen_half((byte & 0x80) << 8 | (byte & 0x7F) << 7, F16);
    return narrow_to_half(limited(value, INFINITY, op), F16, TO_NEAREST);
}

// From two floats, the upper one first, or from a pair of halves.
static u32 to_bytes(u32 a, u32 b, bool is_e5m2, const Instruction *op) {
    const bool is_pair = op->source_type == F16X2;
    return to_byte(is_pair ? widen_half(a >> 16, F16) : as_float(a), is_e5m2, op) << 8 |
           to_byte(is_pair ? widen_half(a, F16) : as_float(b), is_e5m2, op);
}

static u32 from_bytes(u32 a, bool is_e5m2, const Instruction *op) {
    return from_byte(a >> 8 & 0xFF, is_e5m2, op) << 16 | from_byte(a & 0xFF, is_e5m2, op);
}

// A tf32 is a float without its last 13 bits. .rna rounds a tie away from zero.
static u32 to_tf32(f32 value) {
    return (float_bits(value) + (isfinite(value) ? 0x1000 : 0)) & ~0x1FFFU;
}

// For a form that takes its pairs apart itself.
static void execute_whole(Warp *warp, const Instruction *op, uint32_t mask) {
    const Row *const a = rows_of(warp, op->sources[0]);
    *warp->run->launch.budget -= MEMORY_COST;
    op->form->compute(warp->result, (const Row *const[]){a, rows_of(warp, op->sources[1]), a, a},
                      op);
    commit(warp, op->results[0], warp->result, mask);
}

// clang-format off
DEFINE_COMPUTE("avx2", to_e4m3, u32, u32, u32, u32, to_bytes(a, b, false, op))
DEFINE_COMPUTE("avx2", to_e5m2, u32, u32, u32, u32, to_bytes(a, b, true, op))
DEFINE_COMPUTE("avx2", from_e4m3, u32, u32, u32, u32, from_bytes(a, false, op))
DEFINE_COMPUTE("avx2", from_e5m2, u32, u32, u32, u32, from_bytes(a, true, op))
DEFINE_COMPUTE("avx2", round_to_tf32, u32, f32, u32, u32, to_tf32(a))
DEFINE_COMPUTE("avx2", from_bf16, u32, u32, u32, u32, a << 16) // Even a NaN keeps its bits.

enum { LIMITS = RECTIFIES | STAYS_FINITE };

// The 8-bit types are part of the name, so the operands and .satfinite tell the two ways apart.
#define BYTE_FORMS(kind) \
    {"cvt." #kind "x2", F32, "d=ab", NEAREST | LIMITS, COMPUTES, execute_whole, to_##kind}, \
    {"cvt." #kind "x2", F16X2, "d=a", NEAREST | RECTIFIES, COMPUTES, execute_whole, from_##kind}, \
    {"cvt." #kind "x2", F16X2, "d=a", NEAREST | LIMITS, COMPUTES, execute_whole, to_##kind},

const Form conversion_forms[] = {
    {"cvt", BF16, "d=a", 0, COMPUTES, execute_arithmetic, from_bf16, F32},
    {"cvt", SCALARS, "d=a", ROUNDS | TO_WHOLE | FLUSHES | SATURATES, COMPUTES, execute_arithmetic, convert, SCALARS},
    {"cvt", F32, "d=a", ROUNDS | LIMITS, COMPUTES, execute_arithmetic, convert, F16 | BF16},
    {"cvt", F32, "d=ab", ROUNDS | LIMITS, COMPUTES, execute_arithmetic, convert, PAIRS},
    {"cvt.rna.tf32", F32, "d=a", 0, COMPUTES, execute_arithmetic, round_to_tf32},
    BYTE_FORMS(e4m3) BYTE_FORMS(e5m2)
    {0},
};
// clang-format on
