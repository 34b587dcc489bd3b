// Pose vertices by blending four bone transforms each.
#include "support.h"

constexpr int N = 1 << 20, BONES = 192;
__constant__ float4 fixed_bones[BONES * 3];

__device__ float dot(float4 m, float4 p) {
    return m.x * p.x + m.y * p.y + m.z * p.z + m.w;
}

__device__ float4 pose(const float4 *bones, float4 p, uchar4 id, float4 weight) {
    int b[4] = {id.x, id.y, id.z, id.w};
    float w[4] = {weight.x, weight.y, weight.z, weight.w}, r[3] = {};
    for (int k = 0; k < 4; k++) {
        for (int c = 0; c < 3; c++) {
            r[c] += w[k] * dot(bones[b[k] * 3 + c], p);
        }
    }
    return make_float4(r[0], r[1], r[2], 1);
}

// Bones in global memory.
__global__ void skin_global(float4 *bones, float4 *p, uchar4 *id, float4 *w, float4 *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = pose(bones, p[i], id[i], w[i]);
}

// Bones in constant memory.
__global__ void skin_constant(float4 *p, uchar4 *id, float4 *w, float4 *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = pose(fixed_bones, p[i], id[i], w[i]);
}

// Bones in shared memory, with a few long-lived blocks.
__global__ void skin_shared(float4 *bones, float4 *p, uchar4 *id, float4 *w, float4 *out) {
    __shared__ float4 s[BONES * 3];
    for (int j = threadIdx.x; j < BONES * 3; j += blockDim.x) {
        s[j] = bones[j];
    }
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < N; i += gridDim.x * blockDim.x) {
        out[i] = pose(s, p[i], id[i], w[i]);
    }
}

int main() {
    Random r(1);
    std::vector<float> host(BONES * 12);
    for (float &v : host) {
        v = r.between(-1, 1);
    }
    CHECK(cudaMemcpyToSymbol(fixed_bones, host.data(), BONES * 48));
    auto *bones = (float4 *)upload(host), *p = (float4 *)random_reals(4 * N, 2);
    auto *w = (float4 *)random_reals(4 * N, 3, 0, 0.5f), *out = device_array<float4>(N);
    auto *id = (uchar4 *)random_integers<uint8_t>(4 * N, 4, BONES);
    RUN("skin_global", skin_global<<<N / 256, 256>>>(bones, p, id, w, out));
    RUN("skin_constant", skin_constant<<<N / 256, 256>>>(p, id, w, out));
    RUN("skin_shared", skin_shared<<<264, 512>>>(bones, p, id, w, out));
}
