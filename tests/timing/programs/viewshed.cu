// Decide which terrain cells can be seen from a mast in the middle.
#include "support.h"

constexpr int W = 768, C = W / 2;

template <class T> __device__ bool blocked(const float *h, int x, int y, int k, int n) {
    T f = T(k) / n;
    int px = C + int(f * (x - C)), py = C + int(f * (y - C));
    return h[py * W + px] > 30 + f * (h[y * W + x] + 2 - 30);
}

// Every step of every sight line, in double precision.
__global__ void viewshed_full(const float *h, int *out) {
    int x = blockIdx.x, y = threadIdx.x, n = max(abs(x - C), abs(y - C)), seen = 1;
    for (int k = 1; k < n; k++) {
        seen &= !blocked<double>(h, x, y, k, n);
    }
    out[y * W + x] = seen;
}

// Square tiles, stopping at the first obstacle.
__global__ void viewshed_early(const float *h, int *out) {
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    int n = max(abs(x - C), abs(y - C)), k = n - 1;
    while (k > 0 && !blocked<float>(h, x, y, k, n)) {
        k--;
    }
    out[y * W + x] = k <= 0;
}

// One warp per sight line.
__global__ void viewshed_warp(const float *h, int *out) {
    int x = blockIdx.x * 8 + threadIdx.y, y = blockIdx.y, lane = threadIdx.x;
    int n = max(abs(x - C), abs(y - C)), hit = 0;
    for (int k = n - 1; k > 0 && !hit; k -= 32) {
        hit = __any_sync(~0u, k > lane && blocked<float>(h, x, y, k - lane, n));
    }
    if (lane == 0) {
        out[y * W + x] = !hit;
    }
}

int main() {
    float *h = random_reals(W * W, 1, 0, 6);
    int *out = device_array<int>(W * W);
    RUN("viewshed_full", viewshed_full<<<W, W>>>(h, out));
    RUN("viewshed_early", viewshed_early<<<dim3(W / 16, W / 16), dim3(16, 16)>>>(h, out));
    RUN("viewshed_warp", viewshed_warp<<<dim3(W / 8, W), dim3(32, 8)>>>(h, out));
}
