// A program for each bad ending, which its argument chooses. A comment marks the line to name.
#include <cassert>
#include <cstdio>
#include <cstring>
#include <vector>

__global__ void mark_middle(int *out) {
    if (blockIdx.x == gridDim.x / 2 && threadIdx.x == 0) {
        *out = 1;
    }
}

__attribute__((noinline)) static int overflow() { // stack
    char huge[1 << 28];
    return fgets(huge, sizeof huge, stdin) != nullptr;
}

int main(int, char **words) {
    if (strcmp(words[1], "stack") == 0) {
        return overflow();
    }
    if (strcmp(words[1], "memory") == 0) {
        return printf("%p", (void *)std::vector<char>(size_t{64} << 30).data());
    }
    int *out, value = 0;
    cudaMalloc(&out, sizeof value);
    mark_middle<<<1 << 30, 256>>>(out);
    cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost);
    assert(value == 1); // sampled
}
