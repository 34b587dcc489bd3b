// Run the Fermat primality test, to four bases, on many odd 31-bit numbers.
#include "support.h"
constexpr int N = 1 << 19;

// Products are reduced with the 64-bit remainder operator.
__global__ void fermat_remainder(const unsigned *in, int *prime) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, ok = 1;
    unsigned n = in[i] | 0x40000001u;
    for (int base = 2; base < 6; base++) {
        uint64_t r = 1, b = base;
        for (unsigned e = n - 1; e; e >>= 1) {
            if (e & 1) {
                r = r * b % n;
            }
            b = b * b % n;
        }
        ok &= r == 1;
    }
    prime[i] = ok;
}

__device__ unsigned times(unsigned a, unsigned b, unsigned n, double inverse) {
    unsigned q = unsigned(double(a) * double(b) * inverse);
    long long r = (long long)a * b - (long long)q * n;
    return unsigned(r < 0 ? r + n : r >= n ? r - n : r);
}

// The quotient is estimated in double precision, and a failed base ends the test.
__global__ void fermat_double(const unsigned *in, int *prime) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, ok = 1;
    unsigned n = in[i] | 0x40000001u;
    double inverse = 1.0 / n;
    for (int base = 2; base < 6 && ok; base++) {
        unsigned r = 1, b = base;
        for (unsigned e = n - 1; e; e >>= 1) {
            if (e & 1) {
                r = times(r, b, n, inverse);
            }
            b = times(b, b, n, inverse);
        }
        ok = r == 1;
    }
    prime[i] = ok;
}

__device__ unsigned mont(unsigned a, unsigned b, unsigned n, unsigned inverse) {
    unsigned high = __umulhi(a, b), m = __umulhi(a * b * inverse, n);
    return high < m ? high - m + n : high - m;
}

// Montgomery products, with the four bases advancing side by side.
__global__ void fermat_montgomery(const unsigned *in, int *prime) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned n = in[i] | 0x40000001u, inverse = n, one = (0u - n) % n, r[4], b[4];
    for (int j = 0; j < 4; j++) {
        inverse *= 2 - n * inverse;
    }
    for (int j = 0; j < 4; j++) {
        r[j] = one;
        b[j] = ((j ? b[j - 1] : one) + one) % n;
    }
    for (unsigned e = n - 1; e; e >>= 1) {
        for (int j = 0; j < 4; j++) {
            if (e & 1) {
                r[j] = mont(r[j], b[j], n, inverse);
            }
            b[j] = mont(b[j], b[j], n, inverse);
        }
    }
    prime[i] = r[0] == one && r[1] == one && r[2] == one && r[3] == one;
}

int main() {
    unsigned *in = random_integers<unsigned>(N, 3, 1u << 30);
    int *prime = device_array<int>(N);
    RUN("fermat_remainder", fermat_remainder<<<N / 256, 256>>>(in, prime));
    RUN("fermat_double", fermat_double<<<N / 256, 256>>>(in, prime));
    RUN("fermat_montgomery", fermat_montgomery<<<N / 128, 128>>>(in, prime));
}
