// Programs whose time goes between their kernels. The argument picks one.
#include <cstdio>
#include <cstring>
#include <vector>

#define THREAD (blockIdx.x * blockDim.x + threadIdx.x)
enum { COUNT = 1 << 18, BYTES = COUNT * sizeof(float), BLOCKS = COUNT / 256 };

__global__ void __launch_bounds__(256) scale(float *__restrict__ values, // Changed in place.
                                             float factor, int count = COUNT) {
    if (THREAD < count) {
        values[THREAD] *= factor;
    }
}
__global__ void add(float *values, const float *more) {
    values[THREAD] += more[THREAD];
}
__global__ void reverse(const float *values, float *reversed) {
    reversed[THREAD] = values[COUNT - 1 - THREAD];
}

// Prints the microseconds between two events.
template <typename Work> static void print_time(Work work) {
    cudaEvent_t start, stop;
    float ms = 0;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventRecord(start);
    work();
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);
    cudaEventElapsedTime(&ms, start, stop);
    printf("%g ", 1000 * ms);
}

int main(int, char **words) {
    float *a, *b, *pinned;
    cudaMalloc(&a, BYTES);
    cudaMalloc(&b, BYTES);
    cudaMallocHost(&pinned, 2 * BYTES);
    memset(pinned, 0, 2 * BYTES);
    cudaMemset(a, 0, BYTES);
    cudaMemset(b, 0, BYTES);
    if (strcmp(words[1], "events") == 0) {
        cudaStream_t streams[2];
        cudaStreamCreate(&streams[0]);
        cudaStreamCreate(&streams[1]);
        print_time([&] { scale<<<BLOCKS, 256>>>(a, 0.5f); });
        print_time([&] {
            for (int i = 0; i < 3; i++) {
                scale<<<BLOCKS, 256>>>(i ? a : b, 0.5f, 100);
            }
        });
        for (const cudaStream_t second : streams) {
            print_time([&] {
                cudaMemcpyAsync(a, pinned, BYTES, cudaMemcpyDefault, streams[0]);
                cudaMemcpyAsync(pinned + COUNT, b, BYTES, cudaMemcpyDefault, second);
            });
        }
    } else if (strcmp(words[1], "copies") == 0) {
        std::vector<float> host(COUNT);
        for (int step = 0; step < 3; step++) {
            cudaMemcpy(a, host.data(), BYTES, cudaMemcpyHostToDevice);
            scale<<<BLOCKS, 256>>>(a, 2);
            cudaMemcpy(host.data(), a, BYTES, cudaMemcpyDeviceToHost);
        }
    } else {
        scale<<<BLOCKS, 256>>>(a, 2);
        add<<<BLOCKS, 256>>>(a, b);
        reverse<<<BLOCKS, 256>>>(a, b);
    }
    cudaDeviceSynchronize();
}
