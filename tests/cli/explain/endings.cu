// A program for each bad ending, which its argument chooses. A comment marks the line to name.
#include <cassert>
#include <cstdio>
#include <cstring>
#include <vector>

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

__global__ void mark_middle(int *out) {
    if (blockIdx.x == gridDim.x / 2 && threadIdx.x == 0) {
        *out = 1;
    }
}

__attribute__((noinline)) static int overflow() { // stack
    char huge[1 << 28];
    return fgets(huge, sizeof huge, stdin) != nullptr;
}

__global__ void work_long() {
    for (int k = 0; k < 1 << 30; k++) {
        __nanosleep(0);
    }
}

static void *give_up(void *reason) {
    usleep(200000);
    assert(reason); // thread
    return nullptr;
}

__global__ void greet() {
    printf("hello\n");
}

int main(int, char **words) {
    if (strcmp(words[1], "stack") == 0) {
        return overflow();
    }
    if (strcmp(words[1], "memory") == 0) {
        return printf("%p", (void *)std::vector<char>(size_t{64} << 30).data());
    }
    if (strcmp(words[1], "thread") == 0) {
        pthread_t other;
        pthread_create(&other, nullptr, give_up, nullptr);
        work_long<<<1, 1>>>();
        return pthread_join(other, nullptr);
    }
    if (strcmp(words[1], "fork") == 0) {
        greet<<<1, 1>>>();
        if (fork() == 0) {
            exit(0);
        }
        wait(nullptr);
        return cudaDeviceSynchronize();
    }
    int *out, value = 0;
    cudaMalloc(&out, sizeof value);
    mark_middle<<<1, 256>>>(out); // A warm-up.
    cudaMemset(out, 0, sizeof value);
    mark_middle<<<strcmp(words[1], "whole") == 0 ? 1 << 21 : 1 << 30, 256>>>(out);
    cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost);
    assert(value == 1); // sampled
}
