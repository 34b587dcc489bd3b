// An orthographic ray cast: the height of the nearest sphere under every pixel.
#include "support.h"

constexpr int W = 1280, H = 960, COUNT = 256;
__constant__ float4 scene[COUNT]; // centre and radius

__device__ float hit(float4 s, float x, float y) {
    float dx = x - s.x, dy = y - s.y, left = s.w * s.w - dx * dx - dy * dy;
    if (left > 0) {
        return s.z + sqrtf(left);
    }
    return 0;
}

// Every pixel tries every sphere in global memory and updates the image as it goes.
__global__ void spheres_global(const float4 *spheres, float *image) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    image[i] = 0;
    for (int s = 0; s < COUNT; s++) {
        float z = hit(spheres[s], i % W, i / W);
        if (z > image[i]) {
            image[i] = z;
        }
    }
}

// The scene is in constant memory and each thread casts four rays, one below the other.
__global__ void spheres_constant(float *image) {
    int x = blockIdx.x * 16 + threadIdx.x, y = (blockIdx.y * 8 + threadIdx.y) * 4;
    float best[4] = {0, 0, 0, 0};
    for (int s = 0; s < COUNT; s++) {
        float4 sphere = scene[s];
        if (fabsf(x - sphere.x) >= sphere.w) {
            continue;
        }
        for (int k = 0; k < 4; k++) {
            best[k] = fmaxf(best[k], hit(sphere, x, y + k));
        }
    }
    for (int k = 0; k < 4; k++) {
        image[(y + k) * W + x] = best[k];
    }
}

// Each 16 by 16 tile first lists the spheres that can touch it.
__global__ void spheres_culled(const float4 *spheres, float *image) {
    __shared__ float4 list[COUNT];
    __shared__ int length;
    int t = threadIdx.y * 16 + threadIdx.x, x0 = blockIdx.x * 16, y0 = blockIdx.y * 16;
    if (t == 0) {
        length = 0;
    }
    __syncthreads();
    float4 s = spheres[t];
    if (fabsf(s.x - (x0 + 8)) < s.w + 8 && fabsf(s.y - (y0 + 8)) < s.w + 8) {
        list[atomicAdd(&length, 1)] = s;
    }
    __syncthreads();
    int x = x0 + threadIdx.x, y = y0 + threadIdx.y;
    float best = 0;
    for (int k = 0; k < length; k++) {
        best = fmaxf(best, hit(list[k], x, y));
    }
    image[y * W + x] = best;
}

int main() {
    Random random(1);
    std::vector<float4> host(COUNT);
    for (float4 &s : host) {
        s.x = random.between(0, W);
        s.y = random.between(0, H);
        s.z = random.between(1, 500);
        s.w = random.between(20, 140);
    }
    CHECK(cudaMemcpyToSymbol(scene, host.data(), COUNT * sizeof(float4)));
    float4 *spheres = upload(host);
    float *image = device_array<float>(W * H);
    RUN("spheres_global", spheres_global<<<W * H / 256, 256>>>(spheres, image));
    RUN("spheres_constant", spheres_constant<<<dim3(W / 16, H / 32), dim3(16, 8)>>>(image));
    RUN("spheres_culled", spheres_culled<<<dim3(W / 16, H / 16), dim3(16, 16)>>>(spheres, image));
}
