// Merging two sorted arrays of integers into one.
#include "support.h"

constexpr int N = 1 << 22, TILE = 2048;

// How many of the first k outputs come from a.
__device__ int split(int k, const int *a, int m, const int *b, int n) {
    int low = max(0, k - n), high = min(k, m);
    while (low < high) {
        int mid = (low + high) / 2;
        if (a[mid] <= b[k - 1 - mid]) {
            low = mid + 1;
        } else {
            high = mid;
        }
    }
    return low;
}

__device__ void merge_run(int k, int count, const int *a, int m, const int *b, int n, int *out) {
    int i = split(k, a, m, b, n), j = k - i;
    for (int c = 0; c < count; c++) {
        if (j >= n || (i < m && a[i] <= b[j])) {
            out[k + c] = a[i++];
        } else {
            out[k + c] = b[j++];
        }
    }
}

// Every element finds its place by a binary search of the other array.
__global__ void merge_ranks(const int *a, const int *b, int *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, low = 0, high = N;
    bool second = blockIdx.y == 1;
    const int *other = second ? a : b;
    int value = second ? b[i] : a[i];
    while (low < high) {
        int mid = (low + high) / 2, seen = other[mid];
        if (seen < value || (second && seen == value)) {
            low = mid + 1;
        } else {
            high = mid;
        }
    }
    out[i + low] = value;
}

// Every thread finds where its 32 outputs start and merges them in sequence.
__global__ void merge_chunks(const int *a, const int *b, int *out) {
    merge_run((blockIdx.x * blockDim.x + threadIdx.x) * 32, 32, a, N, b, N, out);
}

// Every block merges a tile in shared memory and writes it out in order.
__global__ void merge_tiles(const int *a, const int *b, int *out) {
    __shared__ int in[TILE], merged[TILE], ends[2];
    int t = threadIdx.x, start = blockIdx.x * TILE;
    if (t < 2) {
        ends[t] = split(start + t * TILE, a, N, b, N);
    }
    __syncthreads();
    int i = ends[0], j = start - i, m = ends[1] - i;
    for (int k = t; k < TILE; k += 256) {
        in[k] = k < m ? a[i + k] : b[j + k - m];
    }
    __syncthreads();
    merge_run(t * 8, 8, in, m, in + m, TILE - m, merged);
    __syncthreads();
    for (int k = t; k < TILE; k += 256) {
        out[start + k] = merged[k];
    }
}

int *ascending(uint64_t seed) {
    Random random(seed);
    std::vector<int> host(N);
    int value = 0;
    for (int i = 0; i < N; i++) {
        host[i] = value += random.below(100);
    }
    return upload(host);
}

int main() {
    int *a = ascending(1), *b = ascending(2), *out = device_array<int>(2 * N);
    RUN("merge_ranks", merge_ranks<<<dim3(N / 256, 2), 256>>>(a, b, out));
    RUN("merge_chunks", merge_chunks<<<2 * N / 32 / 128, 128>>>(a, b, out));
    RUN("merge_tiles", merge_tiles<<<2 * N / TILE, 256>>>(a, b, out));
}
