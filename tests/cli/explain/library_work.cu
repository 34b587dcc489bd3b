// cuBLAS and cuRAND beside other work. A line that ends in a kind of fault has one, and no other
// line has any. The program checks its results itself.
#include <cmath>
#include <cstdio>
#include <vector>

// No toolkit has these, so warplab must supply its own, as it does to one that lacks the libraries.
#include <../../runtime/include/cublasLt.h>
#include <../../runtime/include/curand.h>

#define EXPECT(claim)                                                                              \
    if (!(claim)) {                                                                                \
        printf("WRONG on line %d\n", __LINE__);                                                    \
    }

static cublasHandle_t h;
static const float zero = 0, one = 1;
static const cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;

__global__ void fill(float *to, float value) {
    to[blockIdx.x * blockDim.x + threadIdx.x] = value;
}

template <typename Real> static Real *upload(const std::vector<Real> &values) {
    Real *array = nullptr;
    cudaMalloc(&array, values.size() * sizeof(Real));
    cudaMemcpy(array, values.data(), values.size() * sizeof(Real), cudaMemcpyDefault);
    return array;
}

static float *filled(float value, size_t count = 16) {
    return upload(std::vector<float>(count, value));
}

static float *fresh() {
    float *array = nullptr;
    cudaMalloc(&array, 16 * sizeof(float));
    return array;
}

static float get(const float *from) {
    float value = 0;
    cudaMemcpy(&value, from, sizeof value, cudaMemcpyDefault);
    return value;
}

// Each side is a little more than one tile of the CPU's product.
template <typename Real, typename Gemm> static void across_tiles(Gemm gemm) {
    const int m = 259, n = 261, k = 263;
    const Real alpha = 2, beta = -1;
    std::vector<Real> a(k * m), b(k * n), c(m * n, 5);
    for (int i = 0; i < k * n; i++) {
        b[i] = i % 13 - 6;
        a[i % (k * m)] = i % 17 - 8;
    }
    Real *result = upload(c);
    gemm(h, T, N, m, n, k, &alpha, upload(a), k, upload(b), k, &beta, result, m);
    cudaMemcpy(c.data(), result, c.size() * sizeof(Real), cudaMemcpyDefault);
    int wrong = 0;
    for (int i = 0; i < m * n; i += 5) {
        Real sum = 0;
        for (int p = 0; p < k; p++) {
            sum += a[i % m * k + p] * b[i / m * k + p];
        }
        wrong += c[i] != 2 * sum - 5;
    }
    EXPECT(wrong == 0);
}

// Of each loop's five calls of cublasSgemv and cublasSdot, three are repeats. No axpy is.
static void repeats() {
    float *a = filled(1), *x = filled(2), *y = fresh(), *sum = filled(0), dot = 0;
    for (int round = 0; round < 5; round++) {
        fill<<<1, 4>>>(x, round < 3 ? 2 : 3);
        cudaMemset(y, round, 16 * sizeof(float));
        cublasSgemv(h, N, 4, 4, &one, a, 4, x, 1, &zero, y, 1);
        cublasSdot(h, 4, a, 1, x, 1, &dot);
        cublasSaxpy(h, 4, &one, a, 1, sum, 1);
        EXPECT(get(y + 3) == (round < 3 ? 8 : 12) && dot == get(y) && get(sum) == round + 1);
    }
}

static void times() {
    float *a = filled(1), *c = fresh(), before = 0, across = 0, after = 0;
    cudaEvent_t events[4];
    for (int i = 0; i < 4; i++) {
        cudaEventCreate(&events[i]);
        cudaEventRecord(events[i]);
        if (i == 1) {
            cublasSgemm(h, N, N, 4, 4, 4, &one, a, 4, a, 4, &zero, c, 4);
        }
        fill<<<1, 16>>>(c, 1);
    }
    cudaDeviceSynchronize();
    cudaEventElapsedTime(&before, events[0], events[1]);
    cudaEventElapsedTime(&across, events[1], events[2]);
    cudaEventElapsedTime(&after, events[2], events[3]);
    EXPECT(before > 0 && std::isnan(across) && after > 0);
}

static void faults() {
    float *a = filled(1), *c = filled(0), *managed, host[16];
    curandGenerator_t generator;
    cudaStream_t stream, other;
    cudaStreamCreate(&stream);
    cudaStreamCreate(&other);
    cudaMallocManaged(&managed, sizeof host);
    curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);

    cublasSgemm(h, N, N, 4, 4, 4, &one, a, 4, a, 4, &one, fresh(), 4);  // uninitialised
    cublasSgemm(h, N, N, 4, 4, 4, &one, fresh(), 4, a, 4, &zero, c, 4); // uninitialised
    cublasSgemm(h, N, N, 4, 4, 4, &one, a, 5, a, 4, &zero, c, 4);       // out_of_bounds
    cublasSgemm(h, N, N, 4, 2, 4, &one, a, 2, a, 4, &zero, c, 4);       // call
    curandGenerateUniform(generator, c, sizeof host);                   // out_of_bounds
    curandGenerateNormal(generator, c, 3, 0, 1);                        // call

    // Only the rows that it was asked for are written, or read.
    float *part = fresh();
    cublasSgemm(h, N, N, 2, 4, 4, &one, a, 4, a, 4, &zero, part, 4);
    cublasSgemm(h, N, N, 2, 4, 4, &one, part, 4, a, 4, &zero, c, 4);
    EXPECT(get(c) == 16);
    cudaMemcpy(host, part + 2, 2 * sizeof(float), cudaMemcpyDefault); // uninitialised

    curandGenerateUniform(generator, managed, 16); // missing_wait
    EXPECT(managed[3] > 0);                        // missing_wait

    cublasSetStream(h, stream);
    cublasSgemm(h, N, N, 2, 4, 4, &one, a, 4, a, 4, &zero, c, 4); // stream_race
    fill<<<1, 2, 0, other>>>(c + 2, 0);
    fill<<<1, 2, 0, other>>>(c + 4, 0); // stream_race
    cudaDeviceSynchronize();
    cublasSetStream(h, nullptr);
}

// What follows from a sampled launch is void, until it is overwritten whole.
__global__ void overruns(float *word) {
    word[*word < 1e9F ? 1 : 0] = 0; // doubtful
}
__global__ void overruns_surely(float *word) {
    word[*word < 1e9F ? 1 : 0] = 0; // out_of_bounds
}

__global__ void too_large(float *to) {
    to[threadIdx.x] = 1;
}

static void after_sampling() {
    float *sampled = filled(0, 32), *good = filled(1), *word = filled(0, 1);
    for (int round = 0; round < 3; round++) { // The last two are repeats, and as void as the first.
        cudaMemset(sampled, 0, 32 * sizeof(float));
        too_large<<<1 << 30, 32>>>(sampled);
    }
    cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
    cublasSgemm(h, N, N, 1, 1, 4, good, sampled, 1, good, 4, filled(0), word, 1);
    overruns<<<1, 1>>>(word);
    cublasSgemm(h, N, N, 1, 1, 4, good, good, 1, good, 4, filled(0), word, 1);
    overruns_surely<<<1, 1>>>(word);
}

int main() {
    cublasLtHandle_t unused;
    EXPECT(!cublasCreate(&h) && !cublasLtCreate(&unused) && !cublasLtDestroy(unused));
    across_tiles<float>(cublasSgemm);
    across_tiles<double>(cublasDgemm);
    repeats();
    times();
    faults();
    after_sampling();
}
