// Sorts each of 3000 rows of 512 integers into a second array.
#include "support.h"

constexpr int LENGTH = 512;

// Odd-even transposition sort in shared memory, a thread per pair.
__global__ void rowsort_odd_even(const int *in, int *out) {
    __shared__ int keys[LENGTH];
    int t = threadIdx.x, base = blockIdx.x * LENGTH;
    keys[t] = in[base + t];
    keys[t + LENGTH / 2] = in[base + t + LENGTH / 2];
    __syncthreads();
    for (int phase = 0; phase < LENGTH; phase++) {
        int i = 2 * t + phase % 2;
        if (i + 1 < LENGTH && keys[i] > keys[i + 1]) {
            int larger = keys[i];
            keys[i] = keys[i + 1];
            keys[i + 1] = larger;
        }
        __syncthreads();
    }
    out[base + t] = keys[t];
    out[base + t + LENGTH / 2] = keys[t + LENGTH / 2];
}

// Bitonic sort in shared memory, a thread per key.
__global__ void rowsort_bitonic(const int *in, int *out) {
    __shared__ int keys[LENGTH];
    int t = threadIdx.x;
    keys[t] = in[blockIdx.x * LENGTH + t];
    __syncthreads();
    for (int size = 2; size <= blockDim.x; size *= 2) {
        for (int stride = size / 2; stride > 0; stride /= 2) {
            int partner = t ^ stride;
            if (partner > t) {
                int a = keys[t], b = keys[partner];
                bool ascending = (t & size) == 0;
                if ((a > b) == ascending) {
                    keys[t] = b;
                    keys[partner] = a;
                }
            }
            __syncthreads();
        }
    }
    out[blockIdx.x * LENGTH + t] = keys[t];
}

// Bitonic sort by one warp, with 16 keys in each lane's registers and shuffles between lanes.
__global__ void rowsort_registers(const int *__restrict__ in, int *__restrict__ out, int rows) {
    constexpr int EACH = LENGTH / 32;
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
    if (row >= rows)
        return;
    int keys[EACH];
#pragma unroll
    for (int k = 0; k < EACH; k++)
        keys[k] = in[row * LENGTH + k * 32 + lane];
#pragma unroll
    for (int level = 1; level <= 9; level++) {
#pragma unroll
        for (int step = level - 1; step >= 0; step--) {
            int stride = 1 << step;
#pragma unroll
            for (int k = 0; k < EACH; k++) {
                bool ascending = ((lane * EACH + k) & (1 << level)) == 0;
                if (stride >= EACH) {
                    int other = __shfl_xor_sync(0xffffffff, keys[k], stride / EACH);
                    bool lower = (lane & (stride / EACH)) == 0;
                    keys[k] = lower == ascending ? min(keys[k], other) : max(keys[k], other);
                } else if ((k & stride) == 0) {
                    int low = min(keys[k], keys[k | stride]), high = max(keys[k], keys[k | stride]);
                    keys[k] = ascending ? low : high;
                    keys[k | stride] = ascending ? high : low;
                }
            }
        }
    }
    int4 *mine = reinterpret_cast<int4 *>(out + row * LENGTH + lane * EACH);
#pragma unroll
    for (int k = 0; k < EACH; k += 4)
        mine[k / 4] = make_int4(keys[k], keys[k + 1], keys[k + 2], keys[k + 3]);
}

int main() {
    const int rows = 3000;
    int *in = random_integers(rows * LENGTH, 11, 1 << 30);
    int *out = device_array<int>(rows * LENGTH);

    RUN("rowsort_odd_even", rowsort_odd_even<<<rows, LENGTH / 2>>>(in, out));
    RUN("rowsort_bitonic", rowsort_bitonic<<<rows, LENGTH>>>(in, out));
    RUN("rowsort_registers", rowsort_registers<<<blocks_for(rows, 4), 128>>>(in, out, rows));
}
