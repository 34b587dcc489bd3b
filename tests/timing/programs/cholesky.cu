// Find the log determinant of many 16 by 16 positive definite matrices by Cholesky factoring.
#include "support.h"
constexpr int N = 32768, M = 16;

// One thread per matrix, working in a local array of run-time size.
__global__ void cholesky_local(const double *in, double *out, int m) {
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    double l[M * M], sum = 0;
    for (int i = 0; i < m; i++) {
        for (int j = 0; j <= i; j++) {
            double s = in[(t * m + i) * m + j];
            for (int k = 0; k < j; k++) {
                s -= l[i * m + k] * l[j * m + k];
            }
            l[i * m + j] = i == j ? sqrt(s) : s / l[j * m + j];
        }
        sum += 2 * log(l[i * m + i]);
    }
    out[t] = sum;
}

// One block per matrix and one thread per entry.
__global__ void cholesky_block(const double *in, double *out) {
    __shared__ double a[M][M];
    int i = threadIdx.y, j = threadIdx.x;
    a[i][j] = in[(blockIdx.x * M + i) * M + j];
    __syncthreads();
    for (int k = 0; k < M - 1; k++) {
        if (j == k && i > k) {
            a[i][k] /= sqrt(a[k][k]);
        }
        __syncthreads();
        if (j > k && i >= j) {
            a[i][j] -= a[i][k] * a[j][k];
        }
        __syncthreads();
    }
    if (i == 0 && j == 0) {
        double product = 1;
        for (int k = 0; k < M; k++) {
            product *= a[k][k];
        }
        out[blockIdx.x] = log(product);
    }
}

// Half a warp per matrix, with a row in each thread's registers.
__global__ void cholesky_shuffle(const double *in, double *out) {
    int t = blockIdx.x * blockDim.x + threadIdx.x, id = t / M, row = t % M;
    double a[M], product = 1;
    for (int j = 0; j < M; j++) {
        a[j] = in[(id * M + j) * M + row];
    }
#pragma unroll
    for (int k = 0; k < M; k++) {
        double pivot = __shfl_sync(~0u, a[k], k, M), l = a[k] * rsqrt(pivot);
        product *= pivot;
#pragma unroll
        for (int j = k + 1; j < M; j++) {
            a[j] -= l * __shfl_sync(~0u, l, j, M);
        }
    }
    if (row == 0) {
        out[id] = log(product);
    }
}

int main() {
    Random random(4);
    std::vector<double> host(N * M * M);
    for (double *a = host.data(), *end = a + host.size(); a < end; a += M * M) {
        for (int i = 0; i < M; i++) {
            for (int j = 0; j < i; j++) {
                a[i * M + j] = a[j * M + i] = random.between(-1, 1);
            }
            a[i * M + i] = random.between(17, 20);
        }
    }
    double *in = upload(host), *out = device_array<double>(N);
    RUN("cholesky_local", cholesky_local<<<N / 128, 128>>>(in, out, M));
    RUN("cholesky_block", cholesky_block<<<N, dim3(M, M)>>>(in, out));
    RUN("cholesky_shuffle", cholesky_shuffle<<<N * M / 128, 128>>>(in, out));
}
