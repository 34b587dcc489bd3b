// Encode bytes as Base64 text.
#include "support.h"

constexpr int G = 1 << 23;

__device__ unsigned letter(unsigned v) {
    if (v < 26) {
        return 'A' + v;
    }
    if (v < 52) {
        return 'a' + v - 26;
    }
    if (v < 62) {
        return '0' + v - 52;
    }
    return v == 62 ? '+' : '/';
}

__device__ void group(const uint8_t *in, uint8_t *out, int g) {
    unsigned v = in[3 * g] << 16 | in[3 * g + 1] << 8 | in[3 * g + 2];
    for (int k = 0; k < 4; k++) {
        out[4 * g + k] = letter(v >> (18 - 6 * k) & 63);
    }
}

// One thread per line of 64 letters.
__global__ void base64_line(const uint8_t *in, uint8_t *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int g = 0; g < 16; g++) {
        group(in, out, i * 16 + g);
    }
}

// One thread per three bytes.
__global__ void base64_group(const uint8_t *in, uint8_t *out) {
    group(in, out, blockIdx.x * blockDim.x + threadIdx.x);
}

// Three words in and four words out, with the alphabet in shared memory.
__global__ void base64_words(const unsigned *in, uint4 *out) {
    __shared__ uint8_t s[64];
    if (threadIdx.x < 64) {
        s[threadIdx.x] = letter(threadIdx.x);
    }
    __syncthreads();
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned a = in[3 * i], b = in[3 * i + 1], c = in[3 * i + 2];
    auto four = [&](unsigned v) -> unsigned {
        return s[v >> 18 & 63] | s[v >> 12 & 63] << 8 | s[v >> 6 & 63] << 16 | s[v & 63] << 24;
    };
    out[i] = make_uint4(four(__byte_perm(a, b, 0x012)), four(__byte_perm(a, b, 0x345)),
                        four(__byte_perm(b, c, 0x234)), four(__byte_perm(b, c, 0x567)));
}

int main() {
    auto *in = random_integers<unsigned>(G / 4 * 3, 1, ~0u);
    auto *out = device_array<uint8_t>(4 * G);
    RUN("base64_line", base64_line<<<G / 16 / 256, 256>>>((uint8_t *)in, out));
    RUN("base64_group", base64_group<<<G / 128, 128>>>((uint8_t *)in, out));
    RUN("base64_words", base64_words<<<G / 4 / 256, 256>>>(in, (uint4 *)out));
}
