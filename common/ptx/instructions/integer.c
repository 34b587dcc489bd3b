// Integer and bitwise arithmetic.
#include "ptx/state.h"

#define BITS (8 * sizeof a)

static inline s32 clamp_s32(s64 value) {
    return (s32)(value < INT32_MIN ? INT32_MIN : value > INT32_MAX ? INT32_MAX : value);
}

static inline s64 low_24(s32 value) {
    return (s32)((u32)value << 8) >> 8;
}

static inline u64 ones(u32 count) {
    return count < 64 ? (1ULL << count) - 1 : UINT64_MAX;
}

static inline u32 leading_zeros(u64 value, size_t bits) {
    return (u32)(value ? (size_t)__builtin_clzll(value) + bits - 64 : bits);
}

static u64 reversed(u64 value, size_t bits) {
    u64 result = 0;
    for (size_t i = 0; i < bits; i++) {
        result = result << 1 | (value >> i & 1);
    }
    return result;
}

// A signed field is filled out with its top bit.
static u64 field_of(u64 value, u32 start, u32 length, size_t bits, bool is_signed) {
    const u32 top = start + length - 1 < bits ? start + length - 1 : (u32)bits - 1;
    const u32 kept = start >= bits ? 0 : start + length > bits ? (u32)bits - start : length;
    const u64 fill = is_signed && length > 0 && (value >> top & 1) ? ~ones(kept) : 0;
    return (kept ? value >> start & ones(kept) : 0) | fill;
}

static u64 with_field(u64 field, u64 value, u32 start, u32 length) {
    return start < 64 ? (value & ~(ones(length) << start)) | (field & ones(length)) << start
                      : value;
}

// Each hex digit of `choice` names a byte of the two values, or with its top bit that byte's sign.
static u32 permuted(u32 a, u32 b, u32 choice) {
    u32 result = 0;
    for (u32 i = 0; i < 4; i++, choice >>= 4) {
        const u32 byte = (u32)(((u64)b << 32 | a) >> 8 * (choice & 7) & 0xFF);
        result |= (choice & 8 ? byte / 128 * 0xFF : byte) << 8 * i;
    }
    return result;
}

static inline u32 by_truth_table(u32 a, u32 b, u32 c, u32 table) {
    u32 result = 0;
    for (u32 i = 0; i < 8; i++) {
        result |= -(table >> i & 1) & (i & 4 ? a : ~a) & (i & 2 ? b : ~b) & (i & 1 ? c : ~c);
    }
    return result;
}

// Counts set bits from `base` on, upwards or, if `offset` is negative, downwards.
static u32 nth_set_bit(u32 mask, u32 base, s32 offset) {
    if (offset == 0) {
        return base < 32 && (mask >> base & 1) ? base : UINT32_MAX;
    }
    const s32 step = offset > 0 ? 1 : -1;
    for (u32 bit = base; bit < 32; bit += (u32)step) {
        offset -= mask >> bit & 1 ? step : 0;
        if (offset == 0) {
            return bit;
        }
    }
    return UINT32_MAX;
}

// clang-format off
// X(id, name, types, operands, D, A, B, C, expression), as in Form and DEFINE_COMPUTE.
// T is the type, and W one twice as wide. What may overflow is unsigned, so that C lets it wrap.
#define ARITHMETIC(X, T, W, types) \
    X(min_##T, "min", types, "d=ab", T, T, T, T, a < b ? a : b) \
    X(max_##T, "max", types, "d=ab", T, T, T, T, a > b ? a : b) \
    X(mul_hi_##T, "mul.hi", types, "d=ab", T, T, T, T, (W)a * b >> BITS) \
    X(mad_hi_##T, "mad.hi", types, "d=abc", T, T, T, T, (u64)((W)a * b >> BITS) + (u64)c) \
    X(div_##T, "div", types, "d=ab", T, T, T, T, b == 0 ? (T)-1 : (T)-1 < 1 && b == (T)-1 ? (T)-(u64)a : (T)(a / b)) \
    X(rem_##T, "rem", types, "d=ab", T, T, T, T, b == 0 ? (T)-1 : (T)-1 < 1 && b == (T)-1 ? 0 : (T)(a % b)) \
    X(sad_##T, "sad", types, "d=abc", T, T, T, T, (u64)c + (a < b ? (u64)b - (u64)a : (u64)a - (u64)b))

// Those that do not care about signs.
#define WRAPPING(X, size) \
    X(sub_##size, "sub", U##size | S##size, "d=ab", u##size, u##size, u##size, u##size, a - b) \
    X(mul_##size, "mul.lo", U##size | S##size, "d=ab", u##size, u##size, u##size, u##size, 1U * a * b) \
    X(mad_##size, "mad.lo", U##size | S##size, "d=abc", u##size, u##size, u##size, u##size, 1U * a * b + c) \
    X(neg_##size, "neg", S##size, "d=a", u##size, u##size, u##size, u##size, -a) \
    X(abs_##size, "abs", S##size, "d=a", u##size, s##size, u##size, u##size, a < 0 ? -(u##size)a : (u##size)a) \
    X(and_##size, "and", B##size, "d=ab", u##size, u##size, u##size, u##size, a & b) \
    X(or_##size, "or", B##size, "d=ab", u##size, u##size, u##size, u##size, a | b) \
    X(xor_##size, "xor", B##size, "d=ab", u##size, u##size, u##size, u##size, a ^ b) \
    X(not_##size, "not", B##size, "d=a", u##size, u##size, u##size, u##size, ~a) \
    X(cnot_##size, "cnot", B##size, "d=a", u##size, u##size, u##size, u##size, a == 0) \
    X(shl_##size, "shl", B##size, "d=ab", u##size, u##size, u32, u32, b < BITS ? a << b : 0) \
    X(shr_u##size, "shr", B##size | U##size, "d=ab", u##size, u##size, u32, u32, b < BITS ? a >> b : 0) \
    X(shr_s##size, "shr", S##size, "d=ab", s##size, s##size, u32, u32, a >> (b < BITS ? b : BITS - 1))

#define WIDENING(X, T, W, types) \
    X(mul_wide_##T, "mul.wide", types, "d=ab", W, T, T, W, (W)a * b) \
    X(mad_wide_##T, "mad.wide", types, "d=abc", W, T, T, W, (u64)((W)a * b) + (u64)c)

#define BIT_FIELDS(X, size) \
    X(popc_##size, "popc", B##size, "d=a", u32, u##size, u32, u32, __builtin_popcountll(a)) \
    X(clz_##size, "clz", B##size, "d=a", u32, u##size, u32, u32, leading_zeros(a, BITS)) \
    X(brev_##size, "brev", B##size, "d=a", u##size, u##size, u32, u32, reversed(a, BITS)) \
    X(bfind_u##size, "bfind", U##size, "d=a", u32, u##size, u32, u32, BITS - 1 - leading_zeros(a, BITS)) \
    X(bfind_s##size, "bfind", S##size, "d=a", u32, s##size, u32, u32, \
      BITS - 1 - leading_zeros((u##size)(a < 0 ? ~a : a), BITS)) \
    X(shiftamt_##size, "bfind.shiftamt", U##size, "d=a", u32, u##size, u32, u32, \
      a ? leading_zeros(a, BITS) : UINT32_MAX) \
    X(shiftamt_s##size, "bfind.shiftamt", S##size, "d=a", u32, s##size, u32, u32, \
      a == 0 || a == -1 ? UINT32_MAX : leading_zeros((u##size)(a < 0 ? ~a : a), BITS)) \
    X(bfe_u##size, "bfe", U##size, "d=abc", u##size, u##size, u32, u32, \
      field_of(a, b & 0xFF, c & 0xFF, BITS, false)) \
    X(bfe_s##size, "bfe", S##size, "d=abc", u##size, u##size, u32, u32, \
      field_of(a, b & 0xFF, c & 0xFF, BITS, true)) \
    X(bfi_##size, "bfi", B##size, "d=abce", u##size, u##size, u##size, u32, \
      with_field(a, b, c & 0xFF, e & 0xFF))

#define PRODUCTS_OF_24(X, T, types, product) \
    X(mul24_##T, "mul24.lo", types, "d=ab", T, T, T, T, product) \
    X(mad24_##T, "mad24.lo", types, "d=abc", T, T, T, T, (u32)(product) + (u32)c) \
    X(mul24_hi_##T, "mul24.hi", types, "d=ab", T, T, T, T, (product) >> 16) \
    X(mad24_hi_##T, "mad24.hi", types, "d=abc", T, T, T, T, (u32)((product) >> 16) + (u32)c)

// A mode of prmt is four ordinary choices, of which c picks one.
#define PERMUTING(X, mode, choices) \
    X(prmt_##mode, "prmt." #mode, B32, "d=abc", u32, u32, u32, u32, \
      permuted(a, b, (u32)((u64)(choices) >> c % 4 * 16)))

#define INTEGER_FORMS(X) \
    X(add_32, "add", U32 | S32, "d=ab", u32, u32, u32, u32, a + b) \
    X(add_16, "add", U16 | S16, "d=ab", u16, u16, u16, u16, a + b) \
    WRAPPING(X, 32) WRAPPING(X, 64) WRAPPING(X, 16) \
    WIDENING(X, s32, s64, S32) WIDENING(X, u32, u64, U32) \
    WIDENING(X, s16, s32, S16) WIDENING(X, u16, u32, U16) \
    ARITHMETIC(X, s32, s64, S32) ARITHMETIC(X, u32, u64, U32) \
    ARITHMETIC(X, s64, s128, S64) ARITHMETIC(X, u64, u128, U64) \
    ARITHMETIC(X, s16, s32, S16) ARITHMETIC(X, u16, u32, U16) \
    BIT_FIELDS(X, 32) BIT_FIELDS(X, 64) \
    X(add_sat, "add.sat", S32, "d=ab", s32, s32, s32, s32, clamp_s32((s64)a + b)) \
    X(sub_sat, "sub.sat", S32, "d=ab", s32, s32, s32, s32, clamp_s32((s64)a - b)) \
    PRODUCTS_OF_24(X, s32, S32, low_24(a) * low_24(b)) \
    PRODUCTS_OF_24(X, u32, U32, (u64)(a & 0xFFFFFF) * (b & 0xFFFFFF)) \
    X(shf_left, "shf.l.wrap", B32, "d=abc", u32, u32, u32, u32, ((u64)b << 32 | a) << c % 32 >> 32) \
    X(shf_right, "shf.r.wrap", B32, "d=abc", u32, u32, u32, u32, ((u64)b << 32 | a) >> c % 32) \
    X(shf_left_clamp, "shf.l.clamp", B32, "d=abc", u32, u32, u32, u32, \
      ((u64)b << 32 | a) << (c < 32 ? c : 32) >> 32) \
    X(shf_right_clamp, "shf.r.clamp", B32, "d=abc", u32, u32, u32, u32, \
      ((u64)b << 32 | a) >> (c < 32 ? c : 32)) \
    X(bmsk_clamp, "bmsk.clamp", B32, "d=ab", u32, u32, u32, u32, a < 32 ? ones(b < 32 ? b : 32) << a : 0) \
    X(bmsk_wrap, "bmsk.wrap", B32, "d=ab", u32, u32, u32, u32, ones(b % 32) << a % 32) \
    X(szext_clamp, "szext.clamp", U32 | S32, "d=ab", u32, u32, u32, u32, \
      field_of(a, 0, b < 32 ? b : 32, 32, op->type == S32)) \
    X(szext_wrap, "szext.wrap", U32 | S32, "d=ab", u32, u32, u32, u32, \
      field_of(a, 0, b % 32, 32, op->type == S32)) \
    X(prmt, "prmt", B32, "d=abc", u32, u32, u32, u32, permuted(a, b, c)) \
    PERMUTING(X, f4e, 0x6543543243213210) PERMUTING(X, b4e, 0x0123701267015670) \
    PERMUTING(X, rc8, 0x3333222211110000) PERMUTING(X, rc16, 0x3232101032321010) \
    PERMUTING(X, ecl, 0x3333322232113210) PERMUTING(X, ecr, 0x3210221011100000) \
    X(fns, "fns", B32, "d=abc", u32, u32, u32, s32, nth_set_bit(a, b, c)) \
    X(lop3, "lop3", B32, "d=abce", u32, u32, u32, u32, by_truth_table(a, b, c, e))

#define AS_FUNCTION(id, name, types, operands, ...) DEFINE_COMPUTE("avx2", id, __VA_ARGS__)
INTEGER_FORMS(AS_FUNCTION)
// clang-format on

// Every address is such a sum. A row at a time, it needs no halves put together and taken apart.
VECTORIZED static void add_64(Row *restrict result, const Row *const *sources,
                              const Instruction *op) {
    (void)op;
    const Row *a = sources[0], *b = sources[1];
    EACH_LANE (l) {
        const uint32_t low = a[0].lane[l] + b[0].lane[l];
        result[0].lane[l] = low;
        result[1].lane[l] = a[1].lane[l] + b[1].lane[l] + (low < a[0].lane[l]);
    }
}

// Predicates are 0 or 1, and may be negated on the way in.
static void execute_logic(Warp *warp, const Instruction *op, uint32_t mask) {
    const Row *a = rows_of(warp, op->sources[0]);
    const Row *b = rows_of(warp, op->sources[1]);
    Row inputs[2];
    EACH_LANE (l) {
        inputs[0].lane[l] = a->lane[l] ^ op->sources[0].is_negated;
        inputs[1].lane[l] = b->lane[l] ^ op->sources[1].is_negated;
    }
    op->form->compute(warp->result, (const Row *const[]){&inputs[0], &inputs[1], a, a}, op);
    commit(warp, op->results[0], warp->result, mask);
}

// Arithmetic on numbers of several words, as in "addc.cc": the "c" takes a carry in, and ".cc"
// passes one on. A multiply-add adds its third source to what the form computes.
static void execute_with_carry(Warp *warp, const Instruction *op, uint32_t mask) {
    const char *name = op->form->name;
    const bool is_wide = bytes_of(op->type) == 8;
    const Row *first = rows_of(warp, op->sources[0]);
    const Row *second = rows_of(warp, op->sources[1]);
    Row product[2] = {0};
    if (op->form->compute) {
        op->form->compute(product, (const Row *const[]){first, second, first, first}, op);
        first = product;
        second = rows_of(warp, op->sources[2]);
    }
    EACH_LANE (l) {
        const u128 a = is_wide ? get_u64(first, l) : get_u32(first, l);
        const u128 b = (u128)(is_wide ? get_u64(second, l) : get_u32(second, l)) +
                       (name[3] == 'c' ? warp->specials[SPECIAL_CARRY].lane[l] : 0);
        const u128 total = starts_with(name, "sub") ? a - b : a + b;
        put_u64(warp->result, l, (u64)total);
        warp->result[2].lane[l] = (u32)(total >> (is_wide ? 64 : 32)) & 1;
    }
    commit(warp, op->results[0], warp->result, mask);
    if (ends_with(name, ".cc")) {
        commit(warp, (Operand){SPECIAL_CARRY, IN_SPECIALS}, &warp->result[2], mask);
    }
}

// clang-format off
#define AS_FORM(id, name, types, operands, ...) {name, types, operands, 0, COMPUTES, execute_arithmetic, id},
#define CARRYING(before, after, types, operands, product) \
    {before after ".cc", types, operands, 0, COMPUTES, execute_with_carry, product}, \
    {before "c" after, types, operands, 0, COMPUTES, execute_with_carry, product}, \
    {before "c" after ".cc", types, operands, 0, COMPUTES, execute_with_carry, product},

const Form integer_forms[] = {
    INTEGER_FORMS(AS_FORM)
    {"add", U64 | S64, "d=ab", 0, COMPUTES, execute_arithmetic, add_64},
    {"and", PRED, "p=!!", 0, COMPUTES, execute_logic, and_32},
    {"or", PRED, "p=!!", 0, COMPUTES, execute_logic, or_32},
    {"xor", PRED, "p=!!", 0, COMPUTES, execute_logic, xor_32},
    {"not", PRED, "p=!", 0, COMPUTES, execute_logic, cnot_32},
    CARRYING("add", "", U32 | S32 | U64 | S64, "d=ab", NULL)
    CARRYING("sub", "", U32 | S32 | U64 | S64, "d=ab", NULL)
    CARRYING("mad", ".lo", U32 | S32, "d=abc", mul_32) CARRYING("mad", ".lo", U64 | S64, "d=abc", mul_64)
    CARRYING("mad", ".hi", U32, "d=abc", mul_hi_u32) CARRYING("mad", ".hi", S32, "d=abc", mul_hi_s32)
    CARRYING("mad", ".hi", U64, "d=abc", mul_hi_u64) CARRYING("mad", ".hi", S64, "d=abc", mul_hi_s64)
    {0},
};
// clang-format on
