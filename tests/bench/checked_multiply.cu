// A 1024^3 multiply that checks all of its results, for whole.sh. Its argument names the kernel.
#include <cstdio>
#include <cstring>
#include <ctime>
#include <vector>

constexpr int N = 1024, TILE = 16;

__global__ void naive(const float *a, const float *b, float *c, int n) {
    const int column = blockIdx.x * TILE + threadIdx.x, row = blockIdx.y * TILE + threadIdx.y;
    float sum = 0;
    for (int k = 0; k < n; k++) {
        sum += a[row * n + k] * b[k * n + column];
    }
    c[row * n + column] = sum;
}

__global__ void tiled(const float *a, const float *b, float *c, int n) {
    __shared__ float left[TILE][TILE], right[TILE][TILE];
    const int x = threadIdx.x, y = threadIdx.y;
    const int column = blockIdx.x * TILE + x, row = blockIdx.y * TILE + y;
    float sum = 0;
    for (int start = 0; start < n; start += TILE) {
        left[y][x] = a[row * n + start + x];
        right[y][x] = b[(start + y) * n + column];
        __syncthreads();
        for (int k = 0; k < TILE; k++) {
            sum += left[y][k] * right[k][x];
        }
        __syncthreads();
    }
    c[row * n + column] = sum;
}

static double seconds(clockid_t clock) {
    timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec + 1e-9 * now.tv_nsec;
}

int main(int, char **words) {
    std::vector<float> inputs(2 * N * N), found(N * N), wanted(N * N);
    for (unsigned i = 0; i < inputs.size(); i++) {
        inputs[i] = i * 2654435761U >> 28; // Small whole numbers, so that the sums are exact.
    }
    float *a;
    cudaMalloc(&a, 2 * N * N * sizeof(float));
    float *b = a + N * N, *c;
    cudaMalloc(&c, N * N * sizeof(float));
    cudaMemcpy(a, inputs.data(), inputs.size() * sizeof(float), cudaMemcpyHostToDevice);

    // In explain, a launch takes this thread's time only for what workers cannot do.
    const double own = seconds(CLOCK_THREAD_CPUTIME_ID), all = seconds(CLOCK_PROCESS_CPUTIME_ID);
    (strcmp(words[1], "tiled") == 0
         ? tiled
         : naive)<<<dim3(N / TILE, N / TILE), dim3(TILE, TILE)>>>(a, b, c, N);
    printf("serial share %f\n",
           (seconds(CLOCK_THREAD_CPUTIME_ID) - own) / (seconds(CLOCK_PROCESS_CPUTIME_ID) - all));

    cudaMemcpy(found.data(), c, found.size() * sizeof(float), cudaMemcpyDeviceToHost);
    for (int row = 0; row < N; row++) {
        for (int k = 0; k < N; k++) {
            for (int column = 0; column < N; column++) {
                wanted[row * N + column] += inputs[row * N + k] * inputs[(N + k) * N + column];
            }
        }
    }
    puts(found == wanted ? "PASSED" : "FAILED");
    return found != wanted;
}
