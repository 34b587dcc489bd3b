// A swirl effect: each pixel is resampled from a place turned by an angle that fades with radius.
#include "support.h"

constexpr int S = 2048;
constexpr float MID = S / 2, TWIST = 3.0f, FADE = 1.0f / 900;

__device__ float bilinear(const float *in, float u, float v) {
    if (u < 0 || v < 0 || u >= S - 1 || v >= S - 1) {
        return 0;
    }
    int x = int(u), y = int(v);
    float fx = u - x, fy = v - y;
    const float *p = in + y * S + x;
    return (1 - fy) * ((1 - fx) * p[0] + fx * p[1]) + fy * ((1 - fx) * p[S] + fx * p[S + 1]);
}

__device__ float2 source(int x, int y) {
    float dx = x - MID, dy = y - MID, s, c;
    __sincosf(TWIST * __expf(-FADE * sqrtf(dx * dx + dy * dy)), &s, &c);
    return make_float2(MID + c * dx - s * dy, MID + s * dx + c * dy);
}

// A thread per row of the image.
__global__ void swirl_rows(const float *in, float *out) {
    int y = blockIdx.x * blockDim.x + threadIdx.x;
    for (int x = 0; x < S; x++) {
        float2 p = source(x, y);
        out[y * S + x] = bilinear(in, p.x, p.y);
    }
}

// A thread per pixel goes through polar coordinates in double precision.
__global__ void swirl_polar(const float *in, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    double dx = i % S - MID, dy = i / S - MID, r = sqrt(dx * dx + dy * dy);
    double angle = atan2(dy, dx) + TWIST * exp(-FADE * r);
    out[i] = bilinear(in, MID + r * cos(angle), MID + r * sin(angle));
}

// Square tiles, a rotation matrix and fast single-precision functions.
__global__ void swirl_tiles(const float *__restrict__ in, float *__restrict__ out) {
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    float2 p = source(x, y);
    out[y * S + x] = bilinear(in, p.x, p.y);
}

// The texture unit interpolates, and each thread makes four pixels.
__global__ void swirl_texture(cudaTextureObject_t in, float *out) {
    int x = blockIdx.x * 32 + threadIdx.x;
    for (int k = 0; k < 4; k++) {
        int y = blockIdx.y * 32 + k * 8 + threadIdx.y;
        float2 p = source(x, y);
        out[y * S + x] = tex2D<float>(in, p.x + 0.5f, p.y + 0.5f);
    }
}

int main() {
    float *in = random_reals(S * S, 1, 0, 1), *out = device_array<float>(S * S);
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypePitch2D;
    resource.res.pitch2D.devPtr = in;
    resource.res.pitch2D.desc = cudaCreateChannelDesc<float>();
    resource.res.pitch2D.width = resource.res.pitch2D.height = S;
    resource.res.pitch2D.pitchInBytes = S * sizeof(float);
    cudaTextureDesc sampling = {};
    sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeBorder;
    sampling.filterMode = cudaFilterModeLinear;
    sampling.readMode = cudaReadModeElementType;
    RUN("swirl_rows", swirl_rows<<<S / 32, 32>>>(in, out));
    RUN("swirl_polar", swirl_polar<<<S * S / 256, 256>>>(in, out));
    RUN("swirl_tiles", swirl_tiles<<<dim3(S / 16, S / 16), dim3(16, 16)>>>(in, out));
    cudaTextureObject_t texture = 0;
    CHECK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
    RUN("swirl_texture", swirl_texture<<<dim3(S / 32, S / 32), dim3(32, 8)>>>(texture, out));
}
