// The radiance that a thermal camera sees: Planck's law over 8 to 14 microns, for each pixel.
#include "support.h"

constexpr int N = 640 * 480, STEPS = 96;
constexpr double C1 = 1.191042e8, C2 = 14387.77, FROM = 8, STEP = 6.0 / STEPS;

// The textbook formula in double precision.
__global__ void planck_double(const float *kelvin, const float *response, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    double t = kelvin[i], sum = 0;
    for (int k = 0; k < STEPS; k++) {
        double length = FROM + (k + 0.5) * STEP;
        sum += response[k] * C1 / (pow(length, 5.0) * (exp(C2 / (length * t)) - 1));
    }
    out[i] = sum * STEP;
}

// A warp per pixel shares the wavelengths, in single precision.
__global__ void planck_warp(const float *kelvin, const float *response, float *out) {
    int i = blockIdx.x * blockDim.y + threadIdx.y;
    float t = kelvin[i], sum = 0;
    for (int k = threadIdx.x; k < STEPS; k += 32) {
        float length = float(FROM) + (k + 0.5f) * float(STEP), square = length * length;
        float grown = expm1f(float(C2) / (length * t));
        sum += response[k] * float(C1) / (square * square * length * grown);
    }
    for (int d = 16; d > 0; d /= 2) {
        sum += __shfl_down_sync(0xffffffffu, sum, d);
    }
    if (threadIdx.x == 0) {
        out[i] = sum * float(STEP);
    }
}

// Each block works out the wavelength terms once; the pixels use fast intrinsics.
__global__ void planck_fast(const float *kelvin, const float *response, float *out) {
    __shared__ float2 terms[STEPS];
    int k = threadIdx.x, i = blockIdx.x * blockDim.x + k;
    if (k < STEPS) {
        float length = float(FROM) + (k + 0.5f) * float(STEP);
        terms[k] = make_float2(response[k] * float(C1) / powf(length, 5), float(C2) / length);
    }
    __syncthreads();
    float cold = 1 / kelvin[i], sum = 0;
#pragma unroll 8
    for (int s = 0; s < STEPS; s++) {
        sum += __fdividef(terms[s].x, __expf(terms[s].y * cold) - 1);
    }
    out[i] = sum * float(STEP);
}

int main() {
    float *kelvin = random_reals(N, 1, 250, 450), *response = random_reals(STEPS, 2, 0.5f, 1);
    float *out = device_array<float>(N);
    RUN("planck_double", planck_double<<<N / 128, 128>>>(kelvin, response, out));
    RUN("planck_warp", planck_warp<<<N / 8, dim3(32, 8)>>>(kelvin, response, out));
    RUN("planck_fast", planck_fast<<<N / 256, 256>>>(kelvin, response, out));
}
