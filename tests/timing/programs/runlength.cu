// Expand run-length coded data in which most runs are short and a few are long.
#include "support.h"
constexpr int R = 1 << 18;

// One thread writes each run.
__global__ void runlength_thread(const int *start, const int *value, int *out) {
    int r = blockIdx.x * blockDim.x + threadIdx.x;
    for (int i = start[r]; i < start[r + 1]; i++) {
        out[i] = value[r];
    }
}

// One block writes each run.
__global__ void runlength_block(const int *start, const int *value, int *out) {
    int end = start[blockIdx.x + 1], v = value[blockIdx.x];
    for (int i = start[blockIdx.x] + threadIdx.x; i < end; i += blockDim.x) {
        out[i] = v;
    }
}

// A warp loads 32 runs at once and then writes them together, one after another.
__global__ void runlength_warp(const int *start, const int *value, int *out) {
    int r = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % 32;
    int my_start = start[r], my_end = start[r + 1], my_value = value[r];
    for (int k = 0; k < 32; k++) {
        int first = __shfl_sync(~0u, my_start, k), end = __shfl_sync(~0u, my_end, k);
        int v = __shfl_sync(~0u, my_value, k);
        for (int i = first + lane; i < end; i += 32) {
            out[i] = v;
        }
    }
}

int main() {
    Random random(12);
    std::vector<int> host(R + 1);
    for (int r = 0; r < R; r++) {
        int limit = random.below(50) == 0 ? 3000 : 60;
        host[r + 1] = host[r] + 1 + random.below(limit);
    }
    int *start = upload(host), *value = random_integers(R, 13, 1000);
    int *out = device_array<int>(host[R]);
    RUN("runlength_thread", runlength_thread<<<R / 256, 256>>>(start, value, out));
    RUN("runlength_block", runlength_block<<<R, 64>>>(start, value, out));
    RUN("runlength_warp", runlength_warp<<<R / 256, 256>>>(start, value, out));
}
