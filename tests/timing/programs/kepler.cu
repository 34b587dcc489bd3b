// Solve Kepler's equation for many orbits.
#include "support.h"

constexpr int N = 1 << 21;

// Bisection in double precision.
__global__ void kepler_bisect(const float *mean, const float *ecc, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    double m = mean[i], e = ecc[i], low = 0, high = 3.1416;
    for (int k = 0; k < 24; k++) {
        double x = (low + high) / 2;
        if (x - e * sin(x) > m) {
            high = x;
        } else {
            low = x;
        }
    }
    out[i] = low;
}

// Fixed-point steps until the answer settles.
__global__ void kepler_fixed(const float *mean, const float *ecc, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float m = mean[i], e = ecc[i], x = m, old = -1;
    for (int k = 0; k < 200 && fabsf(x - old) > 1e-5f; k++) {
        old = x;
        x = m + e * sinf(x);
    }
    out[i] = x;
}

// Six Newton steps with fast functions.
__global__ void kepler_newton(const float *mean, const float *ecc, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float m = mean[i], e = ecc[i], x = m + 0.85f * e;
    for (int k = 0; k < 6; k++) {
        x -= __fdividef(x - e * __sinf(x) - m, 1 - e * __cosf(x));
    }
    out[i] = x;
}

int main() {
    float *m = random_reals(N, 1, 0, 3.14f), *e = random_reals(N, 2, 0, 0.9f);
    float *out = device_array<float>(N);
    RUN("kepler_bisect", kepler_bisect<<<N / 256, 256>>>(m, e, out));
    RUN("kepler_fixed", kepler_fixed<<<N / 1024, 1024>>>(m, e, out));
    RUN("kepler_newton", kepler_newton<<<N / 256, 256>>>(m, e, out));
}
