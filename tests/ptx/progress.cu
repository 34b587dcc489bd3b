// Loops that end and loops that do not, and launches that are sampled. The argument names one.
#include <cstdio>
#include <cstring>

__global__ void meet(int *arrivals) {
    if (threadIdx.x == 0) {
        atomicAdd(arrivals, 1);
        while (*(volatile int *)arrivals < gridDim.x) {
        }
    }
    __syncthreads();
}

__global__ void wait_for_nobody(volatile int *flag) {
    while (*flag == 0) {
    }
}

// Nothing in memory changes, and only the counter tells it from an endless loop.
__global__ void count_alone(int *data, long long passes) {
    float value = data[0];
#pragma unroll 1
    for (long long i = 0; i < passes; i++) {
        value = value / 2 + 1;
    }
    data[1] = value;
}

__global__ void large(int *data) {
    float value = threadIdx.x;
    for (int i = 0; i < 500; i++) {
        value = value / 2 + 1;
    }
    data[blockIdx.x * blockDim.x + threadIdx.x] = value;
}

__global__ void past_the_end(int *data) {
    data[data[5000] + (1 << 24)] = 1;
}

__global__ void also_past_the_end(int *data) {
    data[data[5000] + (1 << 24)] = 2;
}

int main(int, char **words) {
    const auto is = [&](const char *name) { return strcmp(words[1], name) == 0; };
    int *data, *other, sms, per_sm;
    cudaMalloc(&data, sizeof(int) << 24);
    cudaMalloc(&other, 8192 * sizeof(int));
    cudaMemset(data, 0, sizeof(int));
    cudaMemset(other, 0, 8192 * sizeof(int));
    cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&per_sm, meet, 256, 0);
    if (is("resident")) {
        count_alone<<<1, 1>>>(data, 3000000);
        meet<<<sms * per_sm, 256>>>(data);
    } else if (is("crowded")) {
        meet<<<sms * per_sm + 1, 256>>>(data);
    } else if (is("nobody")) {
        wait_for_nobody<<<2, 32>>>(data);
    } else {
        large<<<1 << 16, 256>>>(data);
        past_the_end<<<1, 1>>>(data);
        also_past_the_end<<<1, 1>>>(other);
    }
    cudaDeviceSynchronize();
}
