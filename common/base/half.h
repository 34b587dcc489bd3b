// Half precision (FP16) for C, which has no such type: a sign, 5 bits of exponent and 10 of
// fraction.
#ifndef WARPLAB_BASE_HALF_H
#define WARPLAB_BASE_HALF_H

#include <string.h>

#include "base/seeded.h"

typedef uint16_t Half; // The bits of CUDA's __half.

enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7C00, HALF_NAN = 0x7FFF, HALF_LEAST_NORMAL = 0x400 };
#define ROUNDS_TO_INFINITE_HALF 65520.0F

// The nearest half, and the even one of two that are as near.
HOST_AND_DEVICE Half half_of(float value) {
    const float size = fabsf(value);
    const uint32_t sign = signbit(value) ? HALF_SIGN : 0;
    if (!(size < ROUNDS_TO_INFINITE_HALF)) {
        return (Half)(isnan(value) ? (uint32_t)HALF_NAN : sign | HALF_INFINITY);
    }
    if (size < 0x1p-14F) {
        return (Half)(sign | (uint32_t)rintf(size * 0x1p24F));
    }
    uint32_t bits;
    memcpy(&bits, &size, sizeof bits);
    bits -= (127U - 15U) << 23; // The exponents' biases differ.
    return (Half)(sign | (bits + 0xFFF + (bits >> 13 & 1)) >> 13);
}

HOST_AND_DEVICE float float_of_half(Half bits) {
    const uint32_t size = bits & (HALF_SIGN - 1U);
    const uint32_t widened = (size << 13) + ((127U - 15U) << 23);
    float value;
    memcpy(&value, &widened, sizeof value);
    if (size < HALF_LEAST_NORMAL) {
        value = (float)size * 0x1p-24F;
    } else if (size >= HALF_INFINITY) {
        value = size == HALF_INFINITY ? INFINITY : NAN;
    }
    return bits & HALF_SIGN ? -value : value;
}

#endif
