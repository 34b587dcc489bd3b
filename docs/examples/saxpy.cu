// The worked example of docs/timing.md.
#include <cstdio>

__global__ void saxpy(int n, float a, const float *x, float *y) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        y[i] = a * x[i] + y[i];
    }
}

int main() {
    const int n = 1 << 24;
    float *x, *y;
    if (cudaMalloc(&x, n * sizeof *x) || cudaMemset(x, 0, n * sizeof *x) ||
        cudaMalloc(&y, n * sizeof *y) || cudaMemset(y, 0, n * sizeof *y)) {
        fprintf(stderr, "%s\n", cudaGetErrorString(cudaGetLastError()));
        return 1;
    }
    saxpy<<<n / 256, 256>>>(n, 2, x, y);
    return cudaGetLastError() || cudaDeviceSynchronize();
}
