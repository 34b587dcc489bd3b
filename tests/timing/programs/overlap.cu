// Flag each detection box that overlaps an earlier, better one.
#include "support.h"

constexpr int N = 8192;

__device__ bool clash(float4 a, float4 b) {
    float w = fmaxf(0, fminf(a.z, b.z) - fmaxf(a.x, b.x));
    float h = fmaxf(0, fminf(a.w, b.w) - fmaxf(a.y, b.y));
    float both = (a.z - a.x) * (a.w - a.y) + (b.z - b.x) * (b.w - b.y);
    return w * h / (both - w * h) > 0.5f;
}

// One thread per box, stopping at the first clash.
__global__ void overlap_serial(const float4 *box, int *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, j = 0;
    while (j < i && !clash(box[i], box[j])) {
        j++;
    }
    out[i] = j < i;
}

// One thread per pair.
__global__ void overlap_pairs(const float4 *box, int *out) {
    int j = blockIdx.x * 32 + threadIdx.x, i = blockIdx.y * 16 + threadIdx.y;
    if (j < i && clash(box[i], box[j])) {
        atomicOr(&out[i], 1);
    }
}

// One warp per box, voting after every 32 rivals.
__global__ void overlap_vote(const float4 *box, int *out) {
    int i = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32, hit = 0;
    float4 mine = box[i];
    for (int j = 0; j < i && !hit; j += 32) {
        hit = __any_sync(~0u, j + lane < i && clash(mine, box[j + lane]));
    }
    if (lane == 0) {
        out[i] = hit;
    }
}

int main() {
    Random r(1);
    std::vector<float4> host(N);
    for (float4 &b : host) {
        float x = r.between(0, 1000), y = r.between(0, 1000);
        b = {x, y, x + r.between(20, 90), y + r.between(20, 90)};
    }
    float4 *box = upload(host);
    int *out = device_zeros<int>(N), *flags = device_zeros<int>(N);
    RUN("overlap_serial", overlap_serial<<<N / 64, 64>>>(box, out));
    RUN("overlap_pairs", overlap_pairs<<<dim3(N / 32, N / 16), dim3(32, 16)>>>(box, flags));
    RUN("overlap_vote", overlap_vote<<<N / 8, 256>>>(box, out));
}
