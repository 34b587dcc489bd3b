// Parallel-beam back-projection of a sinogram of 360 views onto an image of 768 by 768 pixels, with
// linear interpolation between detector cells.
#include "support.h"
#include <cmath>

constexpr int SIDE = 768;
constexpr int VIEWS = 360;
constexpr int CELLS = 1100; // wider than the image's diagonal
constexpr int GROUP = 8;
constexpr float PI = 3.14159265f;

__constant__ float2 directions[VIEWS];

// A thread per pixel, which works out each view's sine and cosine.
__global__ void backproject_naive(const float *sinogram, float *image, int views) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0;
    for (int view = 0; view < views; view++) {
        float angle = view * PI / views;
        float u = (x - SIDE / 2) * cosf(angle) + (y - SIDE / 2) * sinf(angle) + CELLS / 2;
        int cell = int(floorf(u));
        if (cell >= 0 && cell + 1 < CELLS) {
            float weight = u - cell;
            sum += (1 - weight) * sinogram[view * CELLS + cell] +
                   weight * sinogram[view * CELLS + cell + 1];
        }
    }
    image[y * SIDE + x] = sum;
}

__device__ float sample(const float *__restrict__ row, float u) {
    int cell = int(u);
    float left = row[cell];
    return left + (u - cell) * (row[cell + 1] - left);
}

// A thread per pixel and group of eight views, which adds to the image atomically.
__global__ void backproject_atomic(const float *__restrict__ sinogram, float *image) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
    float sum = 0;
    for (int k = 0; k < GROUP; k++) {
        int view = blockIdx.z * GROUP + k;
        float2 d = directions[view];
        sum += sample(sinogram + view * CELLS,
                      (x - SIDE / 2) * d.x + (y - SIDE / 2) * d.y + CELLS / 2);
    }
    atomicAdd(&image[y * SIDE + x], sum);
}

// Four pixels per thread, over a table that holds each cell's value beside its slope.
__global__ void backproject_slopes(const float2 *__restrict__ table, float *__restrict__ image) {
    int x = blockIdx.x * 32 + threadIdx.x, y = (blockIdx.y * blockDim.y + threadIdx.y) * 4;
    float px = x - SIDE / 2, py = y - SIDE / 2, sums[4] = {};
#pragma unroll 4
    for (int view = 0; view < VIEWS; view++) {
        float2 d = directions[view];
        float u = px * d.x + py * d.y + CELLS / 2;
#pragma unroll
        for (int k = 0; k < 4; k++, u += d.y) {
            int cell = int(u);
            float2 entry = table[view * CELLS + cell];
            sums[k] += entry.x + (u - cell) * entry.y;
        }
    }
    for (int k = 0; k < 4; k++)
        image[(y + k) * SIDE + x] = sums[k];
}

int main() {
    Random random(81);
    std::vector<float> values(VIEWS * CELLS);
    for (float &value : values)
        value = random.between(-1, 1);
    std::vector<float2> slopes(values.size()), angles(VIEWS);
    for (size_t i = 0; i + 1 < values.size(); i++)
        slopes[i] = make_float2(values[i], values[i + 1] - values[i]);
    for (int view = 0; view < VIEWS; view++)
        angles[view] = make_float2(std::cos(view * PI / VIEWS), std::sin(view * PI / VIEWS));
    CHECK(cudaMemcpyToSymbol(directions, angles.data(), VIEWS * sizeof(float2)));
    float *sinogram = upload(values);
    float2 *table = upload(slopes);
    float *image = device_array<float>(SIDE * SIDE), *sums = device_zeros<float>(SIDE * SIDE);

    RUN("backproject_naive",
        backproject_naive<<<dim3(SIDE / 16, SIDE / 16), dim3(16, 16)>>>(sinogram, image, VIEWS));
    RUN("backproject_atomic",
        backproject_atomic<<<dim3(SIDE / 256, SIDE, VIEWS / GROUP), 256>>>(sinogram, sums));
    RUN("backproject_slopes",
        backproject_slopes<<<dim3(SIDE / 32, SIDE / 16), dim3(32, 4)>>>(table, image));
}
