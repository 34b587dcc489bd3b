// Blends round Gaussian splats, front to back, into an image of 1280 by 720 pixels. Each tile of 16
// by 16 pixels has its own list, longer towards the middle of the image.
#include "support.h"
#include <cmath>
#include <cuda_fp16.h>

constexpr int WIDTH = 1280;
constexpr int HEIGHT = 720;
constexpr int TILE = 16;
constexpr int ACROSS = WIDTH / TILE;
constexpr int DOWN = HEIGHT / TILE;
constexpr float FAINT = 1.0f / 255;

// The position is measured from the tile's corner.
struct alignas(16) Splat {
    float x, y, sharpness, opacity, red, green, blue, depth;
};

// A thread per pixel reads the list from global memory, skips faint splats and stops when opaque.
__global__ void splats_direct(const Splat *splats, const int *starts, float4 *image) {
    int tile = blockIdx.y * ACROSS + blockIdx.x;
    float4 pixel = {0, 0, 0, 1};
    for (int k = starts[tile]; k < starts[tile + 1]; k++) {
        float dx = splats[k].x - threadIdx.x, dy = splats[k].y - threadIdx.y;
        float alpha = splats[k].opacity * expf(-splats[k].sharpness * (dx * dx + dy * dy));
        if (alpha < FAINT)
            continue;
        pixel.x += pixel.w * alpha * splats[k].red;
        pixel.y += pixel.w * alpha * splats[k].green;
        pixel.z += pixel.w * alpha * splats[k].blue;
        pixel.w *= 1 - alpha;
        if (pixel.w < FAINT)
            break;
    }
    image[(blockIdx.y * TILE + threadIdx.y) * WIDTH + blockIdx.x * TILE + threadIdx.x] = pixel;
}

// The block fetches batches into shared memory, and leaves once all its pixels are opaque.
__global__ void splats_batched(const Splat *__restrict__ splats, const int *__restrict__ starts,
                               float4 *__restrict__ image) {
    __shared__ Splat batch[TILE * TILE];
    int tile = blockIdx.y * ACROSS + blockIdx.x, t = threadIdx.y * TILE + threadIdx.x;
    int end = starts[tile + 1];
    float4 pixel = {0, 0, 0, 1};
    for (int base = starts[tile]; base < end; base += TILE * TILE) {
        if (__syncthreads_and(pixel.w < FAINT))
            break;
        int count = min(TILE * TILE, end - base);
        if (t < count)
            batch[t] = splats[base + t];
        __syncthreads();
        for (int k = 0; k < count && pixel.w >= FAINT; k++) {
            Splat s = batch[k];
            float dx = s.x - threadIdx.x, dy = s.y - threadIdx.y;
            float weight = pixel.w * s.opacity * __expf(-s.sharpness * (dx * dx + dy * dy));
            pixel.x += weight * s.red;
            pixel.y += weight * s.green;
            pixel.z += weight * s.blue;
            pixel.w -= weight;
        }
    }
    image[(blockIdx.y * TILE + threadIdx.y) * WIDTH + blockIdx.x * TILE + threadIdx.x] = pixel;
}

struct alignas(16) PackedSplat {
    half2 position, shape, red_green, blue_depth;
};

// Half precision without branches: 64 threads per tile, each with two pairs of pixels.
__global__ void splats_half(const Splat *__restrict__ splats, const int *__restrict__ starts,
                            float4 *__restrict__ image) {
    __shared__ PackedSplat batch[64];
    int tile = blockIdx.y * ACROSS + blockIdx.x, t = threadIdx.x;
    int x = t % 8 * 2, y = t / 8 * 2, end = starts[tile + 1];
    half2 xs = __floats2half2_rn(x, x + 1);
    half2 ys[2], red[2], green[2], blue[2], clear[2];
    for (int r = 0; r < 2; r++) {
        ys[r] = __float2half2_rn(y + r);
        red[r] = green[r] = blue[r] = __float2half2_rn(0);
        clear[r] = __float2half2_rn(1);
    }
    for (int base = starts[tile]; base < end; base += 64) {
        int count = min(64, end - base);
        if (t < count) {
            Splat s = splats[base + t];
            batch[t] = {__floats2half2_rn(s.x, s.y),
                        __floats2half2_rn(-1.442695f * s.sharpness, s.opacity),
                        __floats2half2_rn(s.red, s.green), __floats2half2_rn(s.blue, s.depth)};
        }
        __syncthreads();
#pragma unroll 4
        for (int k = 0; k < count; k++) {
            PackedSplat s = batch[k];
            half2 dx = __low2half2(s.position) - xs;
#pragma unroll
            for (int r = 0; r < 2; r++) {
                half2 dy = __high2half2(s.position) - ys[r];
                half2 falloff = h2exp2(__low2half2(s.shape) * __hfma2(dy, dy, dx * dx));
                half2 weight = clear[r] * __high2half2(s.shape) * falloff;
                red[r] = __hfma2(weight, __low2half2(s.red_green), red[r]);
                green[r] = __hfma2(weight, __high2half2(s.red_green), green[r]);
                blue[r] = __hfma2(weight, __low2half2(s.blue_depth), blue[r]);
                clear[r] -= weight;
            }
        }
        __syncthreads();
    }
    for (int r = 0; r < 2; r++) {
        float4 *to = image + (blockIdx.y * TILE + y + r) * WIDTH + blockIdx.x * TILE + x;
        to[0] = make_float4(__low2float(red[r]), __low2float(green[r]), __low2float(blue[r]),
                            __low2float(clear[r]));
        to[1] = make_float4(__high2float(red[r]), __high2float(green[r]), __high2float(blue[r]),
                            __high2float(clear[r]));
    }
}

int main() {
    Random random(111);
    std::vector<Splat> host_splats;
    std::vector<int> host_starts = {0};
    for (int tile = 0; tile < ACROSS * DOWN; tile++) {
        float dx = tile % ACROSS - ACROSS / 2, dy = tile / ACROSS - DOWN / 2;
        int count = 20 + random.below(60) + int(800 * std::exp(-(dx * dx + dy * dy) / 250));
        for (int k = 0; k < count; k++) {
            host_splats.push_back({random.between(-4, 20), random.between(-4, 20),
                                   random.between(0.02f, 0.3f), random.between(0.05f, 0.5f),
                                   random.between(0, 1), random.between(0, 1), random.between(0, 1),
                                   float(k)});
        }
        host_starts.push_back(int(host_splats.size()));
    }
    Splat *splats = upload(host_splats);
    int *starts = upload(host_starts);
    float4 *image = device_array<float4>(WIDTH * HEIGHT);
    dim3 tiles(ACROSS, DOWN), pixels(TILE, TILE);

    RUN("splats_direct", splats_direct<<<tiles, pixels>>>(splats, starts, image));
    RUN("splats_batched", splats_batched<<<tiles, pixels>>>(splats, starts, image));
    RUN("splats_half", splats_half<<<tiles, 64>>>(splats, starts, image));
}
