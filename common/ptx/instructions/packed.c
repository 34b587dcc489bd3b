// Integer arithmetic on the bytes or halves of a register, for the SIMD and DPX intrinsics. nvcc
// builds most of those from ordinary instructions, and these are the rest.
#include "ptx/state.h"

// Part `index` of a value that is cut into parts of 8 or 16 bits.
static inline s32 part_of(u32 value, u32 bits, u32 index, bool is_signed) {
    const u32 at_top = value << (32 - bits * (index + 1));
    return is_signed ? (s32)at_top >> (32 - bits) : (s32)(at_top >> (32 - bits));
}

// Of the parts of a, and as many bytes of b. The instruction's two types say which are signed.
static inline u32 dot_product(u32 a, u32 bits, u32 b, const Instruction *op) {
    u32 sum = 0;
    for (u32 i = 0; i < 32 / bits; i++) {
        sum +=
            (u32)(part_of(a, bits, i, op->type == S32) * part_of(b, 8, i, op->source_type == S32));
    }
    return sum;
}

// The distances between the parts of a and b, `apart` bits apart. With 0 that is their sum.
static inline u32 distances(u32 a, u32 b, u32 bits, u32 apart, const Instruction *op) {
    const bool is_signed = op->source_type == S32;
    u32 result = 0;
    for (u32 i = 0; i < 32 / bits; i++) {
        const s32 difference = part_of(a, bits, i, is_signed) - part_of(b, bits, i, is_signed);
        result += (u32)(difference < 0 ? -difference : difference) << i * apart;
    }
    return result;
}

static inline s32 plus(s32 a, s32 b) {
    return a + b;
}

static inline s32 least(s32 a, s32 b) {
    return a < b ? a : b;
}

static inline s32 most(s32 a, s32 b) {
    return a > b ? a : b;
}

static inline s32 least_rectified(s32 a, s32 b) {
    return most(least(a, b), 0);
}

static inline s32 most_rectified(s32 a, s32 b) {
    return most(most(a, b), 0);
}

// clang-format off
#define BY_HALVES(operation, is_signed) \
    ((u16)operation(part_of(a, 16, 0, is_signed), part_of(b, 16, 0, is_signed)) | \
     (u32)operation(part_of(a, 16, 1, is_signed), part_of(b, 16, 1, is_signed)) << 16)

// X(id, name, types, first types, operands, expression), as in Form and DEFINE_COMPUTE.
#define PACKED_FORMS(X) \
    X(add_signed, "add.s16x2", UNTYPED, 0, "d=ab", BY_HALVES(plus, true)) \
    X(add_unsigned, "add.u16x2", UNTYPED, 0, "d=ab", BY_HALVES(plus, false)) \
    X(min_signed, "min.s16x2", UNTYPED, 0, "d=ab", BY_HALVES(least, true)) \
    X(min_unsigned, "min.u16x2", UNTYPED, 0, "d=ab", BY_HALVES(least, false)) \
    X(max_signed, "max.s16x2", UNTYPED, 0, "d=ab", BY_HALVES(most, true)) \
    X(max_unsigned, "max.u16x2", UNTYPED, 0, "d=ab", BY_HALVES(most, false)) \
    X(min_relu_halves, "min.s16x2.relu", UNTYPED, 0, "d=ab", BY_HALVES(least_rectified, true)) \
    X(max_relu_halves, "max.s16x2.relu", UNTYPED, 0, "d=ab", BY_HALVES(most_rectified, true)) \
    X(min_relu, "min.relu", S32, 0, "d=ab", least_rectified((s32)a, (s32)b)) \
    X(max_relu, "max.relu", S32, 0, "d=ab", most_rectified((s32)a, (s32)b)) \
    X(dp4a, "dp4a", U32 | S32, U32 | S32, "d=abc", c + dot_product(a, 8, b, op)) \
    X(dp2a_low, "dp2a.lo", U32 | S32, U32 | S32, "d=abc", c + dot_product(a, 16, b, op)) \
    X(dp2a_high, "dp2a.hi", U32 | S32, U32 | S32, "d=abc", c + dot_product(a, 16, b >> 16, op)) \
    X(distances_2, "vabsdiff2", U32, U32, "d=abc", distances(a, b, 16, 16, op)) \
    X(distances_4, "vabsdiff4", U32, U32, "d=abc", distances(a, b, 8, 8, op)) \
    X(distance_sum_2, "vabsdiff2.add", U32 | S32, U32 | S32, "d=abc", c + distances(a, b, 16, 0, op)) \
    X(distance_sum_4, "vabsdiff4.add", U32 | S32, U32 | S32, "d=abc", c + distances(a, b, 8, 0, op)) \
    /* CUB used these three until version 3. */ \
    X(add_three, "vadd.add", U32, U32, "d=abc", a + b + c) \
    X(shift_left_add, "vshl.clamp.add", U32, U32, "d=abc", (b < 32 ? a << b : 0) + c) \
    X(shift_right_add, "vshr.clamp.add", U32, U32, "d=abc", (b < 32 ? a >> b : 0) + c)

#define AS_FUNCTION(id, name, types, first_types, operands, expression) \
    DEFINE_COMPUTE("avx2", id, u32, u32, u32, u32, expression)
PACKED_FORMS(AS_FUNCTION)

#define AS_FORM(id, name, types, first_types, operands, expression) \
    {name, types, operands, 0, COMPUTES, execute_arithmetic, id, first_types},
const Form packed_forms[] = {PACKED_FORMS(AS_FORM) {0}};
// clang-format on
