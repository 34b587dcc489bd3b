// Motion estimation: the best of 16 by 16 shifts for each 16 by 16 block of a video frame.
#include "support.h"

constexpr int W = 1920, H = 1088, PITCH = W + 16, ACROSS = W / 16, DOWN = H / 16;

// A thread per block of the frame tries every shift.
__global__ void motion_serial(const uint8_t *frame, const uint8_t *past, unsigned *out) {
    int b = blockIdx.x * blockDim.x + threadIdx.x;
    if (b >= ACROSS * DOWN) {
        return;
    }
    int x0 = b % ACROSS * 16, y0 = b / ACROSS * 16;
    unsigned best = ~0u;
    for (int shift = 0; shift < 256; shift++) {
        const uint8_t *moved = past + (y0 + shift / 16) * PITCH + x0 + shift % 16;
        unsigned cost = 0;
        for (int y = 0; y < 16; y++) {
            for (int x = 0; x < 16; x++) {
                cost += abs(frame[(y0 + y) * W + x0 + x] - moved[y * PITCH + x]);
            }
        }
        best = min(best, cost << 8 | shift);
    }
    out[b] = best;
}

// A thread per shift, with the block and its search window in shared memory.
__global__ void motion_window(const uint8_t *frame, const uint8_t *past, unsigned *out) {
    __shared__ uint8_t block[16][16], window[32][32];
    __shared__ unsigned best;
    int tx = threadIdx.x, ty = threadIdx.y, t = ty * 16 + tx;
    int x0 = blockIdx.x * 16, y0 = blockIdx.y * 16;
    block[ty][tx] = frame[(y0 + ty) * W + x0 + tx];
    for (int k = t; k < 1024; k += 256) {
        window[k / 32][k % 32] = past[(y0 + k / 32) * PITCH + x0 + k % 32];
    }
    if (t == 0) {
        best = ~0u;
    }
    __syncthreads();
    unsigned cost = 0;
    for (int y = 0; y < 16; y++) {
        for (int x = 0; x < 16; x++) {
            cost += abs(block[y][x] - window[ty + y][tx + x]);
        }
    }
    atomicMin(&best, cost << 8 | t);
    __syncthreads();
    if (t == 0) {
        out[blockIdx.y * ACROSS + blockIdx.x] = best;
    }
}

// Four pixels at a time with the video instructions, and one global atomic per warp.
__global__ void motion_simd(const unsigned *frame, const unsigned *past, unsigned *out) {
    __shared__ unsigned block[16][4], window[32][8];
    int t = threadIdx.x, dx = t % 16, dy = t / 16, x0 = blockIdx.x * 4, y0 = blockIdx.y * 16;
    if (t < 64) {
        block[t / 4][t % 4] = frame[(y0 + t / 4) * (W / 4) + x0 + t % 4];
    }
    window[t / 8][t % 8] = past[(y0 + t / 8) * (PITCH / 4) + x0 + t % 8];
    __syncthreads();
    unsigned cost = 0;
    for (int y = 0; y < 16; y++) {
        const unsigned *row = &window[dy + y][dx / 4];
        for (int x = 0; x < 4; x++) {
            cost += __vsadu4(block[y][x], __funnelshift_r(row[x], row[x + 1], dx % 4 * 8));
        }
    }
    unsigned best = __reduce_min_sync(0xffffffffu, cost << 8 | t);
    if (t % 32 == 0) {
        atomicMin(&out[blockIdx.y * ACROSS + blockIdx.x], best);
    }
}

int main() {
    auto *frame = random_integers<uint8_t>(W * H, 1, 256);
    auto *past = random_integers<uint8_t>(PITCH * (H + 16), 2, 256);
    auto *out = device_array<unsigned>(ACROSS * DOWN);
    dim3 grid(ACROSS, DOWN);
    RUN("motion_serial", motion_serial<<<blocks_for(ACROSS * DOWN, 32), 32>>>(frame, past, out));
    RUN("motion_window", motion_window<<<grid, dim3(16, 16)>>>(frame, past, out));
    CHECK(cudaMemset(out, 0xff, ACROSS * DOWN * sizeof(unsigned)));
    RUN("motion_simd", motion_simd<<<grid, 256>>>((unsigned *)frame, (unsigned *)past, out));
}
