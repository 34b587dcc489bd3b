// Evaluate many degree-15 Bezier curves, each at 256 evenly spaced places.
#include "support.h"
#include <cuda_fp16.h>
constexpr int CURVES = 8192, P = 16, S = 256;

// The Bernstein sum as it is written in books.
__global__ void bezier_powers(const float2 *control, float2 *out, int points) {
    float t = (threadIdx.x + 0.5f) / S, choose = 1;
    float2 sum = {0, 0};
    for (int k = 0; k < points; k++) {
        float w = choose * powf(t, float(k)) * powf(1 - t, float(points - 1 - k));
        float2 c = control[blockIdx.x * points + k];
        sum.x += w * c.x;
        sum.y += w * c.y;
        choose = choose * (points - 1 - k) / (k + 1);
    }
    out[blockIdx.x * S + threadIdx.x] = sum;
}

// De Casteljau's method in a local array, for any degree up to 15.
__global__ void bezier_casteljau(const float2 *control, float2 *out, int points) {
    float t = (threadIdx.x + 0.5f) / S;
    float2 p[P];
    for (int k = 0; k < points; k++) {
        p[k] = control[blockIdx.x * points + k];
    }
    for (int n = points - 1; n > 0; n--) {
        for (int k = 0; k < n; k++) {
            p[k].x += t * (p[k + 1].x - p[k].x);
            p[k].y += t * (p[k + 1].y - p[k].y);
        }
    }
    out[blockIdx.x * S + threadIdx.x] = p[0];
}

// The same method unrolled, with both coordinates in one pair of halves.
__global__ void bezier_half(const float2 *control, float2 *out) {
    __shared__ __half2 shared[P];
    if (threadIdx.x < P) {
        shared[threadIdx.x] = __float22half2_rn(control[blockIdx.x * P + threadIdx.x]);
    }
    __syncthreads();
    __half2 t = __float2half2_rn((threadIdx.x + 0.5f) / S), p[P];
    for (int k = 0; k < P; k++) {
        p[k] = shared[k];
    }
#pragma unroll
    for (int n = P - 1; n > 0; n--) {
#pragma unroll
        for (int k = 0; k < n; k++) {
            p[k] = __hfma2(t, __hsub2(p[k + 1], p[k]), p[k]);
        }
    }
    out[blockIdx.x * S + threadIdx.x] = __half22float2(p[0]);
}

int main() {
    float2 *control = (float2 *)random_reals(2 * CURVES * P, 21);
    float2 *out = device_array<float2>(CURVES * S);
    RUN("bezier_powers", bezier_powers<<<CURVES, S>>>(control, out, P));
    RUN("bezier_casteljau", bezier_casteljau<<<CURVES, S>>>(control, out, P));
    RUN("bezier_half", bezier_half<<<CURVES, S>>>(control, out));
}
