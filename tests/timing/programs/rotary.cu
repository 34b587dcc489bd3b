// Rotary position encoding of attention queries.
#include "support.h"

constexpr int T = 2048, H = 32, P = 64;

// One thread per head of a token.
__global__ void rotary_head(const float *in, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int p = 0; p < P; p++) {
        float angle = (i / H) * powf(10000.0f, -float(p) / P);
        int at = 2 * (i * P + p);
        float x = in[at], y = in[at + 1];
        out[at] = x * cosf(angle) - y * sinf(angle);
        out[at + 1] = x * sinf(angle) + y * cosf(angle);
    }
}

// One thread per pair, with angles in double precision.
__global__ void rotary_pair(const float2 *in, float2 *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    double angle = (i / (H * P)) * pow(10000.0, -double(i % P) / P);
    float s = sin(angle), c = cos(angle);
    float2 v = in[i];
    out[i] = make_float2(v.x * c - v.y * s, v.x * s + v.y * c);
}

// Each thread uses one angle for several heads.
__global__ void rotary_reuse(const float2 *__restrict__ in, float2 *__restrict__ out) {
    float s, c;
    sincosf(blockIdx.x * exp2f(-13.287712f * threadIdx.x / P), &s, &c);
    for (int h = threadIdx.y; h < H; h += 4) {
        int i = (blockIdx.x * H + h) * P + threadIdx.x;
        float2 v = in[i];
        out[i] = make_float2(v.x * c - v.y * s, v.x * s + v.y * c);
    }
}

int main() {
    float *in = random_reals(2 * T * H * P, 1), *out = device_array<float>(2 * T * H * P);
    RUN("rotary_head", rotary_head<<<T * H / 128, 128>>>(in, out));
    RUN("rotary_pair", rotary_pair<<<T * H * P / 256, 256>>>((float2 *)in, (float2 *)out));
    RUN("rotary_reuse", rotary_reuse<<<T, dim3(P, 4)>>>((float2 *)in, (float2 *)out));
}
