// What is certain after a sampled launch. A line that ends in "sure" or "doubtful" has such a
// fault, and no other line has any. With an argument, the host never sees the launch's results.
#include <cstdio>

enum { COUNT = 1 << 28 };
static const auto up = cudaMemcpyHostToDevice, down = cudaMemcpyDeviceToHost;

__global__ void too_large(int *out) {
    out[blockIdx.x * blockDim.x + threadIdx.x] = 1;
}

// Each goes one past the end, whether it reads a 1 or the 0 that a skipped block leaves.
#define OVERRUNS(name)                                                                             \
    __global__ void name(int *word) {                                                              \
        word[*word < 2 ? 1 : 0] = 0;                                                               \
    }
OVERRUNS(unrelated)        // sure
OVERRUNS(copied)           // doubtful
OVERRUNS(through_the_host) // doubtful
OVERRUNS(beside_the_range) // sure
OVERRUNS(fetched_again)    // sure
OVERRUNS(overwritten)      // sure

int main(int count, char **) {
    int *large, *good, *word, host[2] = {};
    const auto fresh = [&] { return cudaMalloc(&word, 4), word; };
    cudaMalloc(&large, COUNT * sizeof(int));
    cudaMalloc(&good, 4);
    cudaMemset(good, 0, 4);
    too_large<<<COUNT / 256, 256>>>(large);
    puts("FAILED");
    if (count > 1) {
        cudaMemcpy(host, good, 4, down);
        return 3;
    }
    unrelated<<<1, 1>>>(good);

    cudaMemcpy(fresh(), large + COUNT / 3, 4, cudaMemcpyDeviceToDevice);
    copied<<<1, 1>>>(word);
    cudaMemset(word, 0, 4);
    overwritten<<<1, 1>>>(word);

    cudaMemcpy(host, large + COUNT / 3, 4, down);
    cudaMemcpy(fresh(), host, 4, up);
    through_the_host<<<1, 1>>>(word);
    cudaMemcpy(fresh(), host + 1, 4, up);
    beside_the_range<<<1, 1>>>(word);
    cudaMemcpy(host, good, 4, down);
    cudaMemcpy(fresh(), host, 4, up);
    fetched_again<<<1, 1>>>(word);
    return 3;
}
