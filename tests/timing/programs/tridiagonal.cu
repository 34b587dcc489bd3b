// Solves 20000 diagonally dominant tridiagonal systems of 256 unknowns, in double precision.
#include "support.h"

constexpr int SIZE = 256;

// The Thomas algorithm, a thread per system, each system contiguous, with local work arrays.
__global__ void tridiagonal_thomas(const double *a, const double *b, const double *c,
                                   const double *d, double *x, int systems) {
    int system = blockIdx.x * blockDim.x + threadIdx.x;
    if (system >= systems)
        return;
    int base = system * SIZE;
    double upper[SIZE], right[SIZE];
    upper[0] = c[base] / b[base];
    right[0] = d[base] / b[base];
    for (int i = 1; i < SIZE; i++) {
        double pivot = b[base + i] - a[base + i] * upper[i - 1];
        upper[i] = c[base + i] / pivot;
        right[i] = (d[base + i] - a[base + i] * right[i - 1]) / pivot;
    }
    x[base + SIZE - 1] = right[SIZE - 1];
    for (int i = SIZE - 2; i >= 0; i--)
        x[base + i] = right[i] - upper[i] * x[base + i + 1];
}

// The Thomas algorithm on arrays read as interleaved systems, with one reciprocal per row.
__global__ void tridiagonal_interleaved(const double *__restrict__ a, const double *__restrict__ b,
                                        const double *__restrict__ c, const double *__restrict__ d,
                                        double *__restrict__ work, double *__restrict__ x,
                                        int systems) {
    int system = blockIdx.x * blockDim.x + threadIdx.x;
    if (system >= systems)
        return;
    double upper = 0, right = 0;
#pragma unroll 4
    for (int i = 0; i < SIZE; i++) {
        int at = i * systems + system;
        double inverse = 1.0 / (b[at] - a[at] * upper);
        upper = c[at] * inverse;
        right = (d[at] - a[at] * right) * inverse;
        work[at] = upper;
        x[at] = right;
    }
#pragma unroll 4
    for (int i = SIZE - 2; i >= 0; i--) {
        int at = i * systems + system;
        right = x[at] - work[at] * right;
        x[at] = right;
    }
}

// Parallel cyclic reduction in shared memory, a block per contiguous system.
__global__ void tridiagonal_cyclic(const double *a, const double *b, const double *c,
                                   const double *d, double *x) {
    __shared__ double sa[SIZE], sb[SIZE], sc[SIZE], sd[SIZE];
    int i = threadIdx.x, at = blockIdx.x * SIZE + i;
    double lower = i > 0 ? a[at] : 0, middle = b[at], upper = i < SIZE - 1 ? c[at] : 0,
           right = d[at];
    for (int stride = 1; stride < SIZE; stride *= 2) {
        sa[i] = lower;
        sb[i] = middle;
        sc[i] = upper;
        sd[i] = right;
        __syncthreads();
        if (i >= stride) {
            double factor = -lower / sb[i - stride];
            lower = factor * sa[i - stride];
            middle += factor * sc[i - stride];
            right += factor * sd[i - stride];
        }
        if (i + stride < SIZE) {
            double factor = -upper / sb[i + stride];
            upper = factor * sc[i + stride];
            middle += factor * sa[i + stride];
            right += factor * sd[i + stride];
        }
        __syncthreads();
    }
    x[at] = right / middle;
}

int main() {
    const int systems = 20000, n = systems * SIZE;
    double *a = random_reals<double>(n, 61, -1, -0.9f);
    double *b = random_reals<double>(n, 62, 2.01f, 2.2f);
    double *c = random_reals<double>(n, 63, -1, -0.9f);
    double *d = random_reals<double>(n, 64);
    double *work = device_array<double>(n), *x = device_array<double>(n);

    RUN("tridiagonal_thomas",
        tridiagonal_thomas<<<blocks_for(systems, 128), 128>>>(a, b, c, d, x, systems));
    RUN("tridiagonal_interleaved",
        tridiagonal_interleaved<<<blocks_for(systems, 64), 64>>>(a, b, c, d, work, x, systems));
    RUN("tridiagonal_cyclic", tridiagonal_cyclic<<<systems, SIZE>>>(a, b, c, d, x));
}
