// What every piece of arithmetic shares: its modifiers, and 16-bit floats.
#include <fenv.h>
#include <math.h>

#include "ptx/state.h"

typedef struct {
    int fraction_bits, bias;
} HalfFormat;

static HalfFormat format_of(Type type) {
    return type & (F16 | F16X2) ? (HalfFormat){10, 15} : (HalfFormat){7, 127};
}

double widen_half(uint32_t bits, Type type) {
    const HalfFormat format = format_of(type);
    const uint32_t one = 1U << format.fraction_bits;
    const uint32_t fraction = bits % one;
    const int exponent = (int)((bits & 0x7FFF) / one);
    const double size =
        exponent == 2 * format.bias + 1
            ? (fraction ? NAN : INFINITY)
            : (exponent ? one + fraction : 2 * fraction) *
                  as_double((uint64_t)(1023 + exponent - format.bias - format.fraction_bits) << 52);
    return bits & 0x8000 ? -size : size;
}

static int exponent_of(double value) {
    return (int)(double_bits(value) >> 52 & 0x7FF) - 1023;
}

static bool goes_towards_zero(double value, Rounding rounding) {
    return rounding == TO_ZERO || rounding == (signbit(value) ? UPWARD : DOWNWARD);
}

uint32_t narrow_size(double value, int fraction_bits, int bias, Rounding rounding) {
    const int exponent = exponent_of(value) < 1 - bias ? 1 - bias : exponent_of(value);
    // In units of the last place. One that rounds up to the next power of two carries by itself.
    const double units = fabs(value) * as_double((uint64_t)(1023 - exponent + fraction_bits) << 52);
    const double whole = floor(units);
    const bool is_odd = (uint32_t)whole % 2;
    const bool goes_out = rounding == TO_NEAREST
                              ? units - whole > 0.5 || (units - whole == 0.5 && is_odd)
                              : !goes_towards_zero(value, rounding) && units > whole;
    return ((uint32_t)(exponent + bias - 1) << fraction_bits) + (uint32_t)whole + goes_out;
}

uint32_t narrow_to_half(double value, Type type, Rounding rounding) {
    if (isnan(value)) {
        return 0x7FFF;
    }
    const HalfFormat format = format_of(type);
    const uint32_t infinity = (uint32_t)(2 * format.bias + 1) << format.fraction_bits;
    const uint32_t size = exponent_of(value) <= format.bias
                              ? narrow_size(value, format.fraction_bits, format.bias, rounding)
                              : infinity - (goes_towards_zero(value, rounding) && !isinf(value));
    return size | (signbit(value) ? 0x8000U : 0);
}

// .ftz makes zero of what is too small for a normal exponent.
static void flush(Row *row, Type type) {
    if (type == F64) {
        EACH_LANE (l) {
            put_u64(row, l,
                    get_u64(row, l) & (row[1].lane[l] & 0x7FF00000 ? UINT64_MAX : 1ULL << 63));
        }
        return;
    }
    const uint32_t exponent = type == F32              ? 0x7F800000
                              : type & (F16 | F16X2)   ? 0x7C00
                              : type & (BF16 | BF16X2) ? 0x7F80
                                                       : 0;
    const uint32_t sign = type == F32 ? 0x80000000 : 0x8000;
    EACH_LANE (l) {
        row->lane[l] &= !exponent || (row->lane[l] & exponent) ? UINT32_MAX : sign;
    }
}

static double saturated(double value) {
    return value > 1 ? 1 : value > 0 ? value : 0;
}

static void saturate(Row *rows, Type type) {
    EACH_LANE (l) {
        if (type == F32) {
            put_f32(rows, l, (float)saturated(get_f32(rows, l)));
        } else if (type == F64) {
            put_f64(rows, l, saturated(get_f64(rows, l)));
        } else if (type & FLOATS) {
            rows->lane[l] =
                narrow_to_half(saturated(widen_half(rows->lane[l], type)), type, TO_NEAREST);
        }
    }
}

void compute_modified(Row *result, const Row *const *sources, const Instruction *op) {
    static const int modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
    const bool flushes = (op->modifiers & FLUSHES) &&
                         (op->source_type == F32 || !starts_with(op->form->name, "cvt"));
    Row flushed[3][2];
    const Row *inputs[] = {sources[0], sources[1], sources[2], sources[3]};
    if (flushes) {
        memset(flushed, 0, sizeof flushed);
    }
    for (size_t i = 0; flushes && i < 3; i++) {
        memcpy(flushed[i], sources[i], (op->source_type == F64 ? 2 : 1) * sizeof(Row));
        flush(flushed[i], op->source_type);
        inputs[i] = flushed[i];
    }
    // Setting the processor's rounding is slow, and rounding to a whole number does without.
    const bool sets_rounding = op->rounding != TO_NEAREST && !(op->modifiers & TO_WHOLE);
    if (sets_rounding) {
        fesetround(modes[op->rounding]);
    }
    op->form->compute(result, inputs, op);
    if (sets_rounding) {
        fesetround(FE_TONEAREST);
    }
    if ((op->modifiers & FLUSHES) && !op->comparison &&
        (op->type == F32 || op->type == op->source_type)) {
        flush(result, op->type);
    }
    if (op->modifiers & SATURATES) {
        saturate(result, op->type);
    }
}

// An f16x2 is two values, and result[1] gets the upper one's.
void compute_halves(Row *result, const Row *const *sources, const Instruction *op) {
    Row upper[3];
    EACH_LANE (l) {
        for (size_t i = 0; i < 3; i++) {
            upper[i].lane[l] = sources[i]->lane[l] >> 16;
        }
    }
    compute_modified(&result[0], sources, op);
    compute_modified(&result[1], (const Row *const[]){&upper[0], &upper[1], &upper[2], sources[3]},
                     op);
}

void compute(Row *result, const Row *const *sources, const Instruction *op) {
    if (op->source_type & PAIRS) {
        compute_halves(result, sources, op);
        EACH_LANE (l) {
            result->lane[l] = (result[0].lane[l] & 0xFFFF) | result[1].lane[l] << 16;
        }
    } else if (op->rounding != TO_NEAREST || (op->modifiers & (FLUSHES | SATURATES))) {
        compute_modified(result, sources, op);
    } else {
        op->form->compute(result, sources, op);
    }
}

VECTORIZED void execute_arithmetic(Warp *warp, const Instruction *op, uint32_t mask) {
    const Row *const sources[] = {rows_of(warp, op->sources[0]), rows_of(warp, op->sources[1]),
                                  rows_of(warp, op->sources[2]), rows_of(warp, op->sources[3])};
    if ((op->type | op->source_type) & (F16 | BF16 | PAIRS)) {
        *warp->run->launch.budget -= MEMORY_COST;
    }
    compute(warp->result, sources, op);
    commit(warp, op->results[0], warp->result, mask);
}
