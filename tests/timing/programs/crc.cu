// CRC-32 of many packets of equal length.
#include "support.h"

constexpr int N = 65536, L = 512;

__device__ unsigned eight_bits(unsigned c) {
    for (int k = 0; k < 8; k++) {
        c = (c & 1) ? (c >> 1) ^ 0xEDB88320u : c >> 1;
    }
    return c;
}

// Bit by bit, loading single bytes.
__global__ void crc_bitwise(const uint8_t *in, unsigned *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned c = ~0u;
    for (int j = 0; j < L; j++) {
        c = eight_bits(c ^ in[i * L + j]);
    }
    out[i] = ~c;
}

// A byte at a time, with remainders in shared memory.
__global__ void crc_bytewise(const unsigned *in, unsigned *out) {
    __shared__ unsigned s[256];
    s[threadIdx.x] = eight_bits(threadIdx.x);
    __syncthreads();
    unsigned i = blockIdx.x * 256 + threadIdx.x, c = ~0u;
    for (int j = 0; j < L / 4; j++) {
        c ^= in[i * (L / 4) + j];
        for (int k = 0; k < 4; k++) {
            c = s[c & 255] ^ (c >> 8);
        }
    }
    out[i] = ~c;
}

// Four bytes at a time, with packets interleaved by word.
__global__ void crc_sliced(const unsigned *in, unsigned *out) {
    __shared__ unsigned s[4][256];
    unsigned v = threadIdx.x, i = blockIdx.x * 256 + v, c = ~0u;
    for (int k = 0; k < 4; k++) {
        s[k][threadIdx.x] = v = eight_bits(v);
    }
    __syncthreads();
    for (int j = 0; j < L / 4; j++) {
        c ^= in[j * N + i];
        c = s[3][c & 255] ^ s[2][c >> 8 & 255] ^ s[1][c >> 16 & 255] ^ s[0][c >> 24];
    }
    out[i] = ~c;
}

int main() {
    auto *in = random_integers<unsigned>(N * L / 4, 1, ~0u), *out = device_array<unsigned>(N);
    RUN("crc_bitwise", crc_bitwise<<<N / 128, 128>>>((uint8_t *)in, out));
    RUN("crc_bytewise", crc_bytewise<<<N / 256, 256>>>(in, out));
    RUN("crc_sliced", crc_sliced<<<N / 256, 256>>>(in, out));
}
