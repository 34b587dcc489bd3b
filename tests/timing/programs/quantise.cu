// Quantising half-precision weights to 8 bits, with one scale for each group of 128.
#include <cuda_fp16.h>

#include "support.h"

constexpr int GROUP = 128, GROUPS = 96 * 1024, N = GROUP * GROUPS;

// A thread per group makes two passes over it.
__global__ void quantise_thread(const __half *w, signed char *q, float *scales) {
    int g = blockIdx.x * blockDim.x + threadIdx.x;
    float top = 1e-6f;
    for (int k = 0; k < GROUP; k++) {
        top = fmaxf(top, fabsf(__half2float(w[g * GROUP + k])));
    }
    float scale = top / 127;
    scales[g] = scale;
    for (int k = 0; k < GROUP; k++) {
        q[g * GROUP + k] = (signed char)roundf(__half2float(w[g * GROUP + k]) / scale);
    }
}

// A block per group finds the largest magnitude with a shared atomic on the float's bits.
__global__ void quantise_block(const __half *w, signed char *q, float *scales) {
    __shared__ int top;
    int i = blockIdx.x * GROUP + threadIdx.x;
    if (threadIdx.x == 0) {
        top = __float_as_int(1e-6f);
    }
    __syncthreads();
    float value = __half2float(w[i]);
    atomicMax(&top, __float_as_int(fabsf(value)));
    __syncthreads();
    float scale = __int_as_float(top) / 127;
    q[i] = (signed char)roundf(value / scale);
    if (threadIdx.x == 0) {
        scales[blockIdx.x] = scale;
    }
}

// Sixteen lanes per group, with wide loads, paired arithmetic and packed stores.
__global__ void quantise_packed(const uint4 *w, uint2 *q, float *scales) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    uint4 raw = w[i];
    const __half2 *pair = reinterpret_cast<const __half2 *>(&raw);
    __half2 both = __habs2(pair[0]);
    for (int k = 1; k < 4; k++) {
        both = __hmax2(both, __habs2(pair[k]));
    }
    float top = fmaxf(fmaxf(__low2float(both), __high2float(both)), 1e-6f);
    for (int d = 8; d > 0; d /= 2) {
        top = fmaxf(top, __shfl_xor_sync(0xffffffffu, top, d));
    }
    float inverse = __fdividef(127, top);
    unsigned word[2] = {0, 0};
    for (int k = 0; k < 4; k++) {
        float2 f = __half22float2(pair[k]);
        unsigned low = __float2int_rn(f.x * inverse) & 255;
        unsigned high = __float2int_rn(f.y * inverse) & 255;
        word[k / 2] |= (low | high << 8) << (k % 2 * 16);
    }
    q[i] = make_uint2(word[0], word[1]);
    if (i % 16 == 0) {
        scales[i / 16] = top * (1.0f / 127);
    }
}

int main() {
    __half *w = random_reals<__half>(N, 1);
    auto *q = device_array<signed char>(N);
    float *scales = device_array<float>(GROUPS);
    RUN("quantise_thread", quantise_thread<<<GROUPS / 128, 128>>>(w, q, scales));
    RUN("quantise_block", quantise_block<<<GROUPS, GROUP>>>(w, q, scales));
    RUN("quantise_packed", quantise_packed<<<N / 8 / 256, 256>>>((uint4 *)w, (uint2 *)q, scales));
}
