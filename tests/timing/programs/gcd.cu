// Greatest common divisors of pairs of positive integers.
#include "support.h"

constexpr int N = 1 << 20;

// Euclid's method on 64-bit values.
__global__ void gcd_wide(const unsigned *x, const unsigned *y, unsigned *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    long long a = x[i] + 1LL, b = y[i] + 1LL;
    while (b != 0) {
        long long r = a % b;
        a = b;
        b = r;
    }
    out[i] = a;
}

// Stein's method, one bit at a time.
__global__ void gcd_bits(const unsigned *x, const unsigned *y, unsigned *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, k = 0;
    unsigned a = x[i] + 1, b = y[i] + 1;
    while (((a | b) & 1) == 0) {
        a >>= 1;
        b >>= 1;
        k++;
    }
    while (a != b) {
        while ((a & 1) == 0) {
            a >>= 1;
        }
        while ((b & 1) == 0) {
            b >>= 1;
        }
        if (a > b) {
            a -= b;
        } else if (b > a) {
            b -= a;
        }
    }
    out[i] = a << k;
}

// Stein's method, dropping all trailing zeros at once.
__global__ void gcd_ffs(const unsigned *x, const unsigned *y, unsigned *out) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < N; i += gridDim.x * blockDim.x) {
        unsigned a = x[i] + 1, b = y[i] + 1;
        int k = __ffs(a | b) - 1;
        a >>= __ffs(a) - 1;
        while (b != 0) {
            b >>= __ffs(b) - 1;
            unsigned low = min(a, b);
            b = max(a, b) - low;
            a = low;
        }
        out[i] = a << k;
    }
}

int main() {
    auto *x = random_integers<unsigned>(N, 1, 1u << 31);
    auto *y = random_integers<unsigned>(N, 2, 1u << 31);
    auto *out = device_array<unsigned>(N);
    RUN("gcd_wide", gcd_wide<<<N / 256, 256>>>(x, y, out));
    RUN("gcd_bits", gcd_bits<<<N / 128, 128>>>(x, y, out));
    RUN("gcd_ffs", gcd_ffs<<<528, 256>>>(x, y, out));
}
