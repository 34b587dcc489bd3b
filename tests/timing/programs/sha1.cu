// The SHA-1 state after each of 100000 records of 512 bytes (eight whole chunks, no padding).
#include "support.h"

constexpr int CHUNKS = 8;
constexpr int WORDS = 16 * CHUNKS;

struct State {
    uint32_t a, b, c, d, e;
};

__device__ State initial() {
    return {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0};
}

__device__ uint32_t rotate(uint32_t x, int bits) {
    return (x << bits) | (x >> (32 - bits));
}

__device__ uint32_t big_endian(uint32_t x) {
    return __byte_perm(x, 0, 0x0123);
}

__device__ void add(State &h, State s) {
    h = {h.a + s.a, h.b + s.b, h.c + s.c, h.d + s.d, h.e + s.e};
}

__device__ void mix(State &s, int round, uint32_t word) {
    uint32_t f;
    if (round < 20)
        f = ((s.b & s.c) | (~s.b & s.d)) + 0x5A827999;
    else if (round < 40)
        f = (s.b ^ s.c ^ s.d) + 0x6ED9EBA1;
    else if (round < 60)
        f = ((s.b & s.c) | (s.b & s.d) | (s.c & s.d)) + 0x8F1BBCDC;
    else
        f = (s.b ^ s.c ^ s.d) + 0xCA62C1D6;
    s = {rotate(s.a, 5) + f + s.e + word, s.a, rotate(s.b, 30), s.c, s.d};
}

// A port of the reference C code: byte loads, and a schedule of 80 words.
__global__ void sha1_reference(const uint8_t *data, State *out, int n, int rounds) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    State h = initial();
    for (int chunk = 0; chunk < CHUNKS; chunk++) {
        const uint8_t *p = data + (size_t(i) * CHUNKS + chunk) * 64;
        uint32_t w[80];
        for (int t = 0; t < 16; t++)
            w[t] = uint32_t(p[4 * t]) << 24 | p[4 * t + 1] << 16 | p[4 * t + 2] << 8 | p[4 * t + 3];
        for (int t = 16; t < rounds; t++)
            w[t] = rotate(w[t - 3] ^ w[t - 8] ^ w[t - 14] ^ w[t - 16], 1);
        State s = h;
        for (int t = 0; t < rounds; t++)
            mix(s, t, w[t]);
        add(h, s);
    }
    out[i] = h;
}

// Word loads, and a circular schedule of 16 words in shared memory.
__global__ void sha1_shared(const uint32_t *data, State *out, int n) {
    __shared__ uint32_t schedules[128][17];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    uint32_t *w = schedules[threadIdx.x];
    State h = initial();
    for (int chunk = 0; chunk < CHUNKS; chunk++) {
        for (int t = 0; t < 16; t++)
            w[t] = big_endian(data[i * WORDS + chunk * 16 + t]);
        State s = h;
#pragma unroll 4
        for (int t = 0; t < 80; t++) {
            if (t >= 16)
                w[t & 15] =
                    rotate(w[(t - 3) & 15] ^ w[(t - 8) & 15] ^ w[(t - 14) & 15] ^ w[t & 15], 1);
            mix(s, t, w[t & 15]);
        }
        add(h, s);
    }
    out[i] = h;
}

// Loads of 16 bytes, and all rounds unrolled so that the schedule stays in registers.
__global__ void sha1_unrolled(const uint4 *__restrict__ data, State *__restrict__ out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    State h = initial();
#pragma unroll 1
    for (int chunk = 0; chunk < CHUNKS; chunk++) {
        uint32_t w[16];
#pragma unroll
        for (int q = 0; q < 4; q++) {
            uint4 v = data[(i * CHUNKS + chunk) * 4 + q];
            w[4 * q] = big_endian(v.x);
            w[4 * q + 1] = big_endian(v.y);
            w[4 * q + 2] = big_endian(v.z);
            w[4 * q + 3] = big_endian(v.w);
        }
        State s = h;
#pragma unroll
        for (int t = 0; t < 80; t++) {
            if (t >= 16)
                w[t & 15] =
                    rotate(w[(t - 3) & 15] ^ w[(t - 8) & 15] ^ w[(t - 14) & 15] ^ w[t & 15], 1);
            mix(s, t, w[t & 15]);
        }
        add(h, s);
    }
    out[i] = h;
}

int main() {
    const int n = 100000;
    uint32_t *data = random_integers<uint32_t>(size_t(n) * WORDS, 21, 0xffffffffu);
    State *out = device_array<State>(n);

    RUN("sha1_reference",
        sha1_reference<<<blocks_for(n, 256), 256>>>(reinterpret_cast<uint8_t *>(data), out, n, 80));
    RUN("sha1_shared", sha1_shared<<<blocks_for(n, 128), 128>>>(data, out, n));
    RUN("sha1_unrolled",
        sha1_unrolled<<<blocks_for(n, 128), 128>>>(reinterpret_cast<uint4 *>(data), out, n));
}
