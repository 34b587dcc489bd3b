// Great-circle distance from each customer to the nearest depot.
#include "support.h"

constexpr int N = 100000, D = 128;

// The textbook formula in double precision.
__global__ void haversine_double(const float2 *p, const float2 *d, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= N) {
        return;
    }
    double lat = p[i].x, lon = p[i].y, best = 1e9;
    for (int j = 0; j < D; j++) {
        double a = sin((lat - d[j].x) / 2), b = sin((lon - d[j].y) / 2);
        double h = a * a + cos(lat) * cos(double(d[j].x)) * b * b;
        best = fmin(best, 12742 * asin(sqrt(h)));
    }
    out[i] = best;
}

// Single precision, with the arcsine taken once.
__global__ void haversine_float(const float2 *p, const float2 *d, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= N) {
        return;
    }
    float lat = p[i].x, lon = p[i].y, c = cosf(lat), best = 1;
    for (int j = 0; j < D; j++) {
        float a = sinf((lat - d[j].x) / 2), b = sinf((lon - d[j].y) / 2);
        best = fminf(best, a * a + c * cosf(d[j].x) * b * b);
    }
    out[i] = 12742 * asinf(sqrtf(best));
}

// Fast sines, with depots and their cosines in shared memory.
__global__ void haversine_fast(const float2 *p, const float2 *d, float *out) {
    __shared__ float4 s[D];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    if (t < D) {
        s[t] = make_float4(d[t].x, d[t].y, __cosf(d[t].x), 0);
    }
    __syncthreads();
    if (i >= N) {
        return;
    }
    float lat = p[i].x, lon = p[i].y, c = __cosf(lat), best = 1;
    for (int j = 0; j < D; j++) {
        float4 q = s[j];
        float a = __sinf((lat - q.x) / 2), b = __sinf((lon - q.y) / 2);
        best = fminf(best, a * a + c * q.z * b * b);
    }
    out[i] = 12742 * asinf(sqrtf(best));
}

int main() {
    auto *p = (float2 *)random_reals(2 * N, 1), *d = (float2 *)random_reals(2 * D, 2);
    float *out = device_array<float>(N);
    RUN("haversine_double", haversine_double<<<blocks_for(N, 256), 256>>>(p, d, out));
    RUN("haversine_float", haversine_float<<<blocks_for(N, 256), 256>>>(p, d, out));
    RUN("haversine_fast", haversine_fast<<<blocks_for(N, 128), 128>>>(p, d, out));
}
