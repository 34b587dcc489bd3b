// Solve a batch of 0/1 knapsack problems by dynamic programming.
#include "support.h"
constexpr int P = 300, ITEMS = 128, C = 4096;

// One block per problem, with two rows in global memory.
__global__ void knapsack_global(const int *weight, const int *value, int *rows, int *best) {
    int *a = rows + blockIdx.x * 2 * C, *b = a + C;
    for (int c = threadIdx.x; c < C; c += blockDim.x) {
        a[c] = 0;
    }
    __syncthreads();
    for (int i = blockIdx.x * ITEMS; i < (blockIdx.x + 1) * ITEMS; i++) {
        for (int c = threadIdx.x; c < C; c += blockDim.x) {
            b[c] = c >= weight[i] ? max(a[c], a[c - weight[i]] + value[i]) : a[c];
        }
        __syncthreads();
        int *old = a;
        a = b;
        b = old;
    }
    if (threadIdx.x == 0) {
        best[blockIdx.x] = a[C - 1];
    }
}

// The rows are in shared memory, and each thread takes 16 neighbouring capacities.
__global__ void knapsack_chunks(const int *weight, const int *value, int *best) {
    __shared__ int row[2][C];
    int first = threadIdx.x * 16;
    for (int j = 0; j < 16; j++) {
        row[0][first + j] = 0;
    }
    __syncthreads();
    for (int i = 0; i < ITEMS; i++) {
        int w = weight[blockIdx.x * ITEMS + i], v = value[blockIdx.x * ITEMS + i];
        const int *a = row[i & 1];
        for (int c = first; c < first + 16; c++) {
            row[~i & 1][c] = c >= w ? max(a[c], a[c - w] + v) : a[c];
        }
        __syncthreads();
    }
    if (threadIdx.x == 0) {
        best[blockIdx.x] = row[ITEMS & 1][C - 1];
    }
}

// Each thread keeps eight interleaved capacities in registers.
__global__ void knapsack_registers(const int *weight, const int *value, int *best) {
    __shared__ int row[2][C];
    int mine[8] = {};
    for (int i = 0; i < ITEMS; i++) {
        int w = weight[blockIdx.x * ITEMS + i], v = value[blockIdx.x * ITEMS + i];
        for (int j = 0; j < 8; j++) {
            row[i & 1][j * 512 + threadIdx.x] = mine[j];
        }
        __syncthreads();
        for (int j = 0; j < 8; j++) {
            int c = j * 512 + int(threadIdx.x) - w;
            if (c >= 0) {
                mine[j] = max(mine[j], row[i & 1][c] + v);
            }
        }
    }
    if (threadIdx.x == 511) {
        best[blockIdx.x] = mine[7];
    }
}

int main() {
    int *w = random_integers(P * ITEMS, 10, 300), *v = random_integers(P * ITEMS, 11, 1000);
    int *rows = device_array<int>(P * 2 * C), *best = device_array<int>(P);
    RUN("knapsack_global", knapsack_global<<<P, 256>>>(w, v, rows, best));
    RUN("knapsack_chunks", knapsack_chunks<<<P, 256>>>(w, v, best));
    RUN("knapsack_registers", knapsack_registers<<<P, 512>>>(w, v, best));
}
