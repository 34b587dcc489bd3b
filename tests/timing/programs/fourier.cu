// The discrete Fourier transforms of 1200 complex signals of 1024 points.
#include "support.h"
#include <cmath>

constexpr int BITS = 10;
constexpr int POINTS = 1 << BITS;
constexpr float TAU = 6.28318531f;

__device__ float2 operator+(float2 a, float2 b) {
    return {a.x + b.x, a.y + b.y};
}
__device__ float2 operator-(float2 a, float2 b) {
    return {a.x - b.x, a.y - b.y};
}
__device__ float2 operator*(float2 a, float2 b) {
    return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

// The definition: a thread per frequency, with the hardware's sine and cosine.
__global__ void fourier_direct(const float2 *in, float2 *out) {
    int k = blockIdx.x * blockDim.x + threadIdx.x, base = blockIdx.y * POINTS;
    float2 sum = {0, 0};
    for (int j = 0; j < POINTS; j++) {
        float angle = -TAU / POINTS * (j * k % POINTS);
        sum = sum + in[base + j] * make_float2(__cosf(angle), __sinf(angle));
    }
    out[base + k] = sum;
}

// Radix-2 Cooley-Tukey in shared memory, after a bit reversal, computing each twiddle.
__global__ void fourier_radix2(const float2 *in, float2 *out) {
    __shared__ float2 data[POINTS];
    int t = threadIdx.x, base = blockIdx.x * POINTS;
    for (int i = t; i < POINTS; i += blockDim.x)
        data[__brev(i) >> (32 - BITS)] = in[base + i];
    __syncthreads();
    for (int span = 1; span < POINTS; span *= 2) {
        int k = t % span, i = (t / span) * 2 * span + k;
        float2 twiddle;
        sincosf(-TAU * k / (2 * span), &twiddle.y, &twiddle.x);
        float2 even = data[i], odd = data[i + span] * twiddle;
        data[i] = even + odd;
        data[i + span] = even - odd;
        __syncthreads();
    }
    for (int i = t; i < POINTS; i += blockDim.x)
        out[base + i] = data[i];
}

// Radix-4 Stockham between two shared buffers, with a table of twiddles.
__global__ void fourier_stockham(const float2 *__restrict__ in, const float2 *__restrict__ twiddles,
                                 float2 *__restrict__ out) {
    constexpr int QUARTER = POINTS / 4;
    __shared__ float2 buffers[2][POINTS];
    int t = threadIdx.x, base = blockIdx.x * POINTS;
    float2 v[4];
#pragma unroll
    for (int r = 0; r < 4; r++)
        v[r] = in[base + t + r * QUARTER];
#pragma unroll
    for (int pass = 0; pass < BITS / 2; pass++) {
        int span = 1 << (2 * pass), k = t & (span - 1);
        if (pass > 0) {
#pragma unroll
            for (int r = 1; r < 4; r++)
                v[r] = v[r] * twiddles[r * k * (QUARTER / span)];
        }
        float2 a = v[0] + v[2], b = v[0] - v[2], c = v[1] + v[3], d = v[1] - v[3];
        float2 turned = {d.y, -d.x};
        bool last = pass == BITS / 2 - 1;
        float2 *to = (last ? out + base : buffers[pass % 2]) + (t - k) * 4 + k;
        to[0] = a + c;
        to[span] = b + turned;
        to[2 * span] = a - c;
        to[3 * span] = b - turned;
        if (!last) {
            __syncthreads();
#pragma unroll
            for (int r = 0; r < 4; r++)
                v[r] = buffers[pass % 2][t + r * QUARTER];
        }
    }
}

int main() {
    const int signals = 1200;
    float2 *in = reinterpret_cast<float2 *>(random_reals(2 * signals * POINTS, 71));
    float2 *out = device_array<float2>(signals * POINTS);
    std::vector<float2> table(POINTS);
    for (int k = 0; k < POINTS; k++)
        table[k] = make_float2(std::cos(TAU * k / POINTS), -std::sin(TAU * k / POINTS));
    float2 *twiddles = upload(table);

    RUN("fourier_direct", fourier_direct<<<dim3(POINTS / 256, signals), 256>>>(in, out));
    RUN("fourier_radix2", fourier_radix2<<<signals, POINTS / 2>>>(in, out));
    RUN("fourier_stockham", fourier_stockham<<<signals, POINTS / 4>>>(in, twiddles, out));
}
