// When errors show, and what cooperative launches and host functions are refused. The program
// checks each result, and prints those that differ.
#include <cooperative_groups.h>
#include <cstdio>

#define EXPECT(wanted, ...)                                                                        \
    if (const cudaError_t got = (__VA_ARGS__); got != (wanted)) {                                  \
        printf("line %d: %s\n", __LINE__, cudaGetErrorName(got));                                  \
    }

__global__ void store(int *out) {
    *out = 1;
}

__global__ void reverse(int *values) {
    values[blockIdx.x] = blockIdx.x;
    cooperative_groups::this_grid().sync();
    values[gridDim.x + blockIdx.x] = values[gridDim.x - 1 - blockIdx.x];
}

int main() {
    int *values, first = 0;
    void *arguments[] = {&values};
    cudaMalloc(&values, 64);
    EXPECT(cudaSuccess, cudaLaunchCooperativeKernel(reverse, 8, 1, arguments));
    EXPECT(cudaSuccess, cudaMemcpy(&first, values + 8, 4, cudaMemcpyDeviceToHost));
    printf("%d", first);
    EXPECT(cudaErrorCooperativeLaunchTooLarge,
           cudaLaunchCooperativeKernel(store, 265, 1024, arguments));
    EXPECT(cudaErrorCooperativeLaunchTooLarge, cudaGetLastError());

    float ms;
    cudaEvent_t event;
    cudaEventCreate(&event);
    store<<<1, 1>>>(values);
    cudaEventRecord(event);
    EXPECT(cudaErrorNotReady, cudaEventElapsedTime(&ms, event, event));
    EXPECT(cudaSuccess, cudaGetLastError());
    const auto calls_cuda = [](void *) { EXPECT(cudaErrorNotPermitted, cudaDeviceSynchronize()); };
    cudaLaunchHostFunc(0, calls_cuda, nullptr);
    cudaGetLastError();

    EXPECT(cudaSuccess, cudaDeviceReset());
    EXPECT(cudaErrorInvalidValue, cudaFree(values));
    cudaGetLastError();
    EXPECT(cudaSuccess, cudaMalloc(&values, 64));
    store<<<1, 1>>>(nullptr);
    store<<<1, 1>>>((int *)((char *)values + 1));
    EXPECT(cudaSuccess, cudaGetLastError());
    EXPECT(cudaErrorIllegalAddress, cudaMemcpy(&first, values, 4, cudaMemcpyDeviceToHost));
    cudaGetLastError();
    EXPECT(cudaErrorIllegalAddress, cudaMemset(values, 0, 4));
    EXPECT(cudaSuccess, cudaDeviceReset());
    EXPECT(cudaErrorDevicesUnavailable, cudaMalloc(&values, 64));
}
