// Erasure coding: four parity shards from ten data shards, in the field of 256 elements.
#include "support.h"

constexpr int DATA = 10, PARITY = 4, BYTES = 1 << 21, WORDS = BYTES / 4;
__constant__ uint8_t weights[PARITY][DATA];

// A thread per parity byte multiplies by shifting and adding.
__global__ void erasure_bytes(const uint8_t *data, uint8_t *parity) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, p = blockIdx.y;
    uint8_t sum = 0;
    for (int d = 0; d < DATA; d++) {
        uint8_t a = data[d * BYTES + i], b = weights[p][d];
        while (b != 0) {
            if (b & 1) {
                sum ^= a;
            }
            a = (a << 1) ^ (a & 0x80 ? 0x1D : 0);
            b >>= 1;
        }
    }
    parity[p * BYTES + i] = sum;
}

// Products by logarithms kept in shared memory, all four parities at once.
__global__ void erasure_logs(const uint8_t *data, const uint8_t *field, uint8_t *parity) {
    __shared__ uint8_t tables[768]; // 256 logarithms, then 512 powers
    for (int k = threadIdx.x; k < 768; k += blockDim.x) {
        tables[k] = field[k];
    }
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < BYTES; i += gridDim.x * blockDim.x) {
        uint8_t sum[PARITY] = {};
        for (int d = 0; d < DATA; d++) {
            int a = data[d * BYTES + i];
            if (a == 0) {
                continue;
            }
            for (int p = 0; p < PARITY; p++) {
                sum[p] ^= tables[256 + tables[a] + tables[weights[p][d]]];
            }
        }
        for (int p = 0; p < PARITY; p++) {
            parity[p * BYTES + i] = sum[p];
        }
    }
}

// Four bytes to a word, with each doubling shared by the four parities.
__global__ void erasure_words(const unsigned *data, unsigned *parity) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned sum[PARITY] = {};
    for (int d = 0; d < DATA; d++) {
        unsigned a = data[d * WORDS + i];
#pragma unroll
        for (int bit = 0; bit < 8; bit++) {
            for (int p = 0; p < PARITY; p++) {
                if (weights[p][d] >> bit & 1) {
                    sum[p] ^= a;
                }
            }
            a = ((a & 0x7F7F7F7Fu) << 1) ^ ((a >> 7 & 0x01010101u) * 0x1D);
        }
    }
    for (int p = 0; p < PARITY; p++) {
        parity[p * WORDS + i] = sum[p];
    }
}

int main() {
    std::vector<uint8_t> tables(768, 0);
    for (int k = 0, x = 1; k < 512; k++) {
        tables[256 + k] = x;
        if (k < 255) {
            tables[x] = k;
        }
        x = (x << 1) ^ (x & 0x80 ? 0x11D : 0);
    }
    uint8_t cauchy[PARITY][DATA];
    for (int p = 0; p < PARITY; p++) {
        for (int d = 0; d < DATA; d++) {
            cauchy[p][d] = tables[511 - tables[(DATA + p) ^ d]];
        }
    }
    CHECK(cudaMemcpyToSymbol(weights, cauchy, sizeof(cauchy)));
    auto *words = random_integers<unsigned>(DATA * WORDS, 1, 0xffffffffu);
    auto *out = device_array<unsigned>(PARITY * WORDS);
    uint8_t *data = (uint8_t *)words, *parity = (uint8_t *)out, *field = upload(tables);
    RUN("erasure_bytes", erasure_bytes<<<dim3(BYTES / 256, PARITY), 256>>>(data, parity));
    RUN("erasure_logs", erasure_logs<<<528, 512>>>(data, field, parity));
    RUN("erasure_words", erasure_words<<<WORDS / 256, 256>>>(words, out));
}
