// Floating-point arithmetic. The approximate instructions are worked out exactly, which is within
// the error that PTX allows them.
#include <math.h>

#include "ptx/state.h"

// a * b + c for 16-bit floats, whose product a double holds exactly. If the sum is not exact, it is
// made odd, so that rounding it once more gives what rounding it only once would.
static double half_fma(double a, double b, double c) {
    const double product = a * b;
    const double sum = product + c;
    const double part = sum - product;
    const double error = (product - (sum - part)) + (c - part);
    const bool is_even = double_bits(sum) % 2 == 0;
    return isfinite(sum) && error != 0 && is_even ? nextafter(sum, error * INFINITY) : sum;
}

// div.approx multiplies by the reciprocal, and takes that for 0 if it is subnormal.
static inline bool has_no_reciprocal(double divisor, const Instruction *op) {
    return (op->modifiers & (APPROXIMATE | FULL_RANGE)) == APPROXIMATE && fabs(divisor) > 0x1p126;
}

// An f32x2 is two floats, one in each row of a wide register.
static void execute_two_floats(Warp *warp, const Instruction *op, uint32_t mask) {
    Instruction single = *op;
    single.type = single.source_type = F32;
    for (size_t i = 0; i < 2; i++) {
        const Row *const a = rows_of(warp, op->sources[0]) + i;
        const Row *const sources[] = {a, rows_of(warp, op->sources[1]) + i,
                                      rows_of(warp, op->sources[2]) + i, a};
        compute(&warp->result[i], sources, &single);
    }
    commit(warp, op->results[0], warp->result, mask);
}

// clang-format off
// X(id, name, types, operands, modifiers, D, A, B, C, expression), as in Form and DEFINE_COMPUTE.
#define BASIC(X, T, types, takes, fused) \
    X(add_##T, "add", types, "d=ab", takes, T, T, T, T, a + b) \
    X(sub_##T, "sub", types, "d=ab", takes, T, T, T, T, a - b) \
    X(mul_##T, "mul", types, "d=ab", takes, T, T, T, T, a * b) \
    X(fma_##T, "fma", types, "d=abc", takes, T, T, T, T, fused(a, b, c)) \
    X(neg_##T, "neg", types, "d=a", FLUSHES, T, T, T, T, -a) \
    X(abs_##T, "abs", types, "d=a", FLUSHES, T, T, T, T, fabs(a)) \
    X(min_##T, "min", types, "d=ab", FLUSHES, T, T, T, T, lesser_of(a, b)) \
    X(max_##T, "max", types, "d=ab", FLUSHES, T, T, T, T, greater_of(a, b)) \
    X(min_nan_##T, "min.NaN", types, "d=ab", FLUSHES, T, T, T, T, isunordered(a, b) ? NAN : lesser_of(a, b)) \
    X(max_nan_##T, "max.NaN", types, "d=ab", FLUSHES, T, T, T, T, isunordered(a, b) ? NAN : greater_of(a, b)) \
    X(ex2_##T, "ex2", types, "d=a", FLUSHES | APPROXIMATE, T, T, T, T, exp2(a)) \
    X(tanh_##T, "tanh", types, "d=a", FLUSHES | APPROXIMATE, T, T, T, T, tanh(a))

#define HALF(X, T, types) \
    BASIC(X, T, types, NEAREST | FLUSHES | SATURATES, half_fma) \
    X(relu_##T, "fma.relu", types, "d=abc", NEAREST | FLUSHES, T, T, T, T, half_fma(a, b, c) <= 0 ? 0 : half_fma(a, b, c))

// U is the unsigned type of the same size.
#define FULL(X, T, U, types, takes, fused, root) \
    BASIC(X, T, types, takes, fused) \
    X(mad_##T, "mad", types, "d=abc", takes, T, T, T, T, fused(a, b, c)) \
    X(div_##T, "div", types, "d=ab", (takes) | APPROXIMATE | FULL_RANGE, T, T, T, T, \
      a / (has_no_reciprocal(b, op) ? b * INFINITY : b)) \
    X(rcp_##T, "rcp", types, "d=a", (takes) | APPROXIMATE, T, T, T, T, 1 / a) \
    X(sqrt_##T, "sqrt", types, "d=a", (takes) | APPROXIMATE, T, T, T, T, root(a)) \
    X(rsqrt_##T, "rsqrt", types, "d=a", FLUSHES | APPROXIMATE, T, T, T, T, 1 / sqrt(a)) \
    X(copysign_##T, "copysign", types, "d=ab", 0, U, U, U, U, (a & ~((U)-1 / 2)) | (b & (U)-1 / 2)) \
    X(is_finite_##T, "testp.finite", types, "p=a", 0, u32, T, T, T, isfinite(a) != 0) \
    X(is_infinite_##T, "testp.infinite", types, "p=a", 0, u32, T, T, T, isinf(a) != 0) \
    X(is_number_##T, "testp.number", types, "p=a", 0, u32, T, T, T, !isnan(a)) \
    X(is_nan_##T, "testp.notanumber", types, "p=a", 0, u32, T, T, T, isnan(a) != 0) \
    X(is_normal_##T, "testp.normal", types, "p=a", 0, u32, T, T, T, isnormal(a) || a == 0) \
    X(is_subnormal_##T, "testp.subnormal", types, "p=a", 0, u32, T, T, T, fpclassify(a) == FP_SUBNORMAL)

#define FLOATING_FORMS(X) \
    FULL(X, f32, u32, F32, ROUNDS | FLUSHES | SATURATES, fmaf, sqrtf) \
    FULL(X, f64, u64, F64, ROUNDS | FLUSHES, fma, sqrt) \
    HALF(X, f16, F16 | F16X2) HALF(X, bf16, BF16 | BF16X2) \
    X(sin_f32, "sin", F32, "d=a", FLUSHES | APPROXIMATE, f32, f32, f32, f32, sinf(a)) \
    X(cos_f32, "cos", F32, "d=a", FLUSHES | APPROXIMATE, f32, f32, f32, f32, cosf(a)) \
    X(sin_turns, "sin.2pi", F32, "d=a", FLUSHES | APPROXIMATE, f32, f32, f32, f32, sin(2 * M_PI * fmod(a, 1))) \
    X(cos_turns, "cos.2pi", F32, "d=a", FLUSHES | APPROXIMATE, f32, f32, f32, f32, cos(2 * M_PI * fmod(a, 1))) \
    X(lg2_f32, "lg2", F32, "d=a", FLUSHES | APPROXIMATE, f32, f32, f32, f32, log2f(a))

#define AS_FUSED_FUNCTION(id, name, types, operands, modifiers, ...) DEFINE_COMPUTE("fma", id, __VA_ARGS__)
FLOATING_FORMS(AS_FUSED_FUNCTION) // NOLINT(performance-type-promotion-in-math-fn, misc-redundant-expression)

#define AS_FORM(id, name, types, operands, modifiers, ...) \
    {name, types, operands, modifiers, COMPUTES, execute_arithmetic, id},
#define TWO_FLOATS(name, operands) \
    {#name ".f32x2", UNTYPED, operands, ROUNDS | FLUSHES, COMPUTES, execute_two_floats, name##_f32},
const Form floating_forms[] = {
    FLOATING_FORMS(AS_FORM)
    TWO_FLOATS(add, "d=ab") TWO_FLOATS(sub, "d=ab") TWO_FLOATS(mul, "d=ab") TWO_FLOATS(fma, "d=abc")
    {0},
};
// clang-format on
