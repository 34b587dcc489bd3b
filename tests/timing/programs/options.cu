// Black-Scholes prices of eight million European calls and puts.
#include "support.h"

constexpr float RATE = 0.02f;
constexpr float VOLATILITY = 0.3f;

// The formula as printed, in double precision.
__global__ void options_double(const float *spot, const float *strike, const float *years,
                               float *call, float *put, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    double s = spot[i], k = strike[i], t = years[i];
    double d1 = (log(s / k) + (RATE + 0.5 * VOLATILITY * VOLATILITY) * t) / (VOLATILITY * sqrt(t));
    double d2 = d1 - VOLATILITY * sqrt(t);
    double discounted = k * exp(-RATE * t);
    call[i] = s * normcdf(d1) - discounted * normcdf(d2);
    put[i] = discounted * normcdf(-d2) - s * normcdf(-d1);
}

// Single precision, the put from parity, and a grid-stride loop on a modest grid.
__global__ void options_float(const float *spot, const float *strike, const float *years,
                              float *call, float *put, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        float s = spot[i], k = strike[i], t = years[i];
        float spread = VOLATILITY * sqrtf(t);
        float d1 = (logf(s / k) + (RATE + 0.5f * VOLATILITY * VOLATILITY) * t) / spread;
        float discounted = k * expf(-RATE * t);
        float price = s * normcdff(d1) - discounted * normcdff(d1 - spread);
        call[i] = price;
        put[i] = price - s + discounted;
    }
}

__device__ float fast_cdf(float d) {
    float k = __fdividef(1.0f, 1.0f + 0.2316419f * fabsf(d));
    float series = k * (0.31938153f +
                        k * (-0.35656378f + k * (1.7814779f + k * (-1.821256f + k * 1.3302744f))));
    float tail = 0.39894228f * __expf(-0.5f * d * d) * series;
    return d > 0 ? 1.0f - tail : tail;
}

__device__ void fast_price(float s, float k, float t, float &call, float &put) {
    float inverse = rsqrtf(t) * (1.0f / VOLATILITY);
    float d1 = (__logf(__fdividef(s, k)) + (RATE + 0.5f * VOLATILITY * VOLATILITY) * t) * inverse;
    float d2 = d1 - VOLATILITY * VOLATILITY * t * inverse;
    float discounted = k * __expf(-RATE * t);
    call = s * fast_cdf(d1) - discounted * fast_cdf(d2);
    put = call - s + discounted;
}

// Intrinsics, a polynomial for the distribution, and four options per thread.
__global__ void options_fast(const float4 *__restrict__ spot, const float4 *__restrict__ strike,
                             const float4 *__restrict__ years, float4 *__restrict__ call,
                             float4 *__restrict__ put, int quads) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= quads)
        return;
    float4 s = spot[i], k = strike[i], t = years[i], c, p;
    fast_price(s.x, k.x, t.x, c.x, p.x);
    fast_price(s.y, k.y, t.y, c.y, p.y);
    fast_price(s.z, k.z, t.z, c.z, p.z);
    fast_price(s.w, k.w, t.w, c.w, p.w);
    call[i] = c;
    put[i] = p;
}

float4 *as_quads(float *values) {
    return reinterpret_cast<float4 *>(values);
}

int main() {
    const int n = 8000000;
    float *spot = random_reals(n, 1, 20, 80);
    float *strike = random_reals(n, 2, 25, 75);
    float *years = random_reals(n, 3, 0.25f, 5);
    float *call = device_array<float>(n), *put = device_array<float>(n);

    RUN("options_double",
        options_double<<<blocks_for(n, 256), 256>>>(spot, strike, years, call, put, n));
    RUN("options_float", options_float<<<480, 128>>>(spot, strike, years, call, put, n));
    RUN("options_fast", options_fast<<<blocks_for(n / 4, 256), 256>>>(
                            as_quads(spot), as_quads(strike), as_quads(years), as_quads(call),
                            as_quads(put), n / 4));
}
