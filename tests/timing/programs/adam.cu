// Take one Adam optimiser step, writing the new weights and moments to separate arrays.
#include "support.h"
#include <cuda_fp16.h>
constexpr int N = 1 << 22;
struct State {
    float w, m, v;
};

// An array of structures, with the bias corrections found by pow in every thread.
__global__ void adam_textbook(const State *in, const float *grad, State *out, int step) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    State s = in[i];
    s.m = 0.9 * s.m + 0.1 * grad[i];
    s.v = 0.999 * s.v + 0.001 * grad[i] * grad[i];
    double m = s.m / (1 - pow(0.9, double(step))), v = s.v / (1 - pow(0.999, double(step)));
    s.w -= 0.001 * m / (sqrt(v) + 1e-8);
    out[i] = s;
}

__device__ State update(State s, float g, float rate) {
    s.m = 0.9f * s.m + 0.1f * g;
    s.v = 0.999f * s.v + 0.001f * g * g;
    s.w -= rate * s.m / (sqrtf(s.v) + 1e-8f);
    return s;
}

// Separate planes and a grid-stride loop, with the corrections folded into the rate.
__global__ void adam_stride(const float *in, const float *grad, float *out, float rate) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < N; i += gridDim.x * blockDim.x) {
        State s = update({in[i], in[N + i], in[2 * N + i]}, grad[i], rate);
        out[i] = s.w;
        out[N + i] = s.m;
        out[2 * N + i] = s.v;
    }
}

// Moments and gradients are stored as halves, and each thread takes two weights.
__global__ void adam_half(const float2 *w, const __half2 *h, float2 *out, __half2 *moments,
                          float rate) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float2 x = w[i], m = __half22float2(h[i]), v = __half22float2(h[N / 2 + i]);
    float2 g = __half22float2(h[N + i]);
    State a = update({x.x, m.x, v.x}, g.x, rate), b = update({x.y, m.y, v.y}, g.y, rate);
    out[i] = make_float2(a.w, b.w);
    moments[i] = __floats2half2_rn(a.m, b.m);
    moments[N / 2 + i] = __floats2half2_rn(a.v, b.v);
}

int main() {
    float *in = random_reals(3 * N, 14, 0.01f, 1), *grad = random_reals(N, 15);
    float *out = device_array<float>(3 * N);
    Random random(16);
    std::vector<uint16_t> bits(3 * N); // halves from 1/16 to 1
    uint16_t *raw = bits.data();
    for (int i = 0; i < 3 * N; i++) {
        raw[i] = 0x2c00 + random.below(0x1000);
    }
    __half2 *h = (__half2 *)upload(bits), *moments = (__half2 *)(out + N);
    RUN("adam_textbook", adam_textbook<<<N / 256, 256>>>((State *)in, grad, (State *)out, 100));
    RUN("adam_stride", adam_stride<<<132, 256>>>(in, grad, out, 0.00031f));
    RUN("adam_half",
        adam_half<<<N / 512, 256>>>((float2 *)in, h, (float2 *)out, moments, 0.00031f));
}
