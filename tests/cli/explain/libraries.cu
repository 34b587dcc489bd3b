// nvcc -std=c++17 -arch=sm_90 libraries.cu -lcublas -lcurand -o libraries && ./libraries
//
// What cuBLAS and the host's cuRAND answer to good and bad arguments. All values are small whole
// numbers, so no rounding shows, and of random numbers only their properties are printed. Each part
// runs in a process of its own, since some crash or lose the device.
#include <cmath>
#include <cstdio>
#include <cstring>
#include <vector>

#include <cublas_v2.h>
#include <curand.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LENGTH = 128 };

// An array on the device, of small numbers that depend on `seed`, or of NaNs if that is 0.
struct Array {
    cudaDataType type;
    void *data = nullptr;

    explicit Array(int seed, cudaDataType type = CUDA_R_32F) : type(type) {
        cudaMalloc(&data, LENGTH * sizeof(double));
        fill(seed);
    }
    ~Array() {
        cudaFree(data);
    }
    static void put(void *to, cudaDataType type, int i, double value) {
        if (type == CUDA_R_64F) {
            ((double *)to)[i] = value;
        } else if (type == CUDA_R_16F) {
            ((__half *)to)[i] = __float2half((float)value);
        } else if (type == CUDA_R_16BF) {
            ((__nv_bfloat16 *)to)[i] = __float2bfloat16((float)value);
        } else {
            ((float *)to)[i] = (float)value;
        }
    }
    void fill(int seed) const {
        std::vector<char> host(LENGTH * sizeof(double));
        for (int i = 0; i < LENGTH; i++) {
            put(host.data(), type, i, seed ? (i * i * seed + 3 * i + seed) % 11 % 5 - 1 : NAN);
        }
        cudaMemcpy(data, host.data(), host.size(), cudaMemcpyHostToDevice);
        cudaDeviceSynchronize();
    }
    void print(int count) const {
        std::vector<char> host(LENGTH * sizeof(double));
        cudaDeviceSynchronize();
        if (cudaError_t error = cudaMemcpy(host.data(), data, host.size(), cudaMemcpyDefault)) {
            printf(" CUDA error %d", (int)error);
            return;
        }
        for (int i = 0; i < count; i++) {
            const void *from = host.data();
            const double value = type == CUDA_R_64F   ? ((double *)from)[i]
                                 : type == CUDA_R_16F ? __half2float(((__half *)from)[i])
                                 : type == CUDA_R_16BF
                                     ? __bfloat162float(((__nv_bfloat16 *)from)[i])
                                     : ((float *)from)[i];
            printf(std::isnan(value) ? " nan" : " %g", value + 0.0);
        }
    }
    template <typename T> operator T *() const {
        return (T *)data;
    }
};

// cuBLAS prints a line of its own for some errors, which therefore comes before ours.
#define STATUS(...)                                                                                \
    do {                                                                                           \
        const int status = (int)(__VA_ARGS__);                                                     \
        printf("%s: %d\n", #__VA_ARGS__, status);                                                  \
    } while (0)

// Prints the start of the array that the call writes, and then fills that again.
#define RESULT(array, count, ...)                                                                  \
    do {                                                                                           \
        const int status = (int)(__VA_ARGS__);                                                     \
        printf("%s: %d |", #__VA_ARGS__, status);                                                  \
        array.print(count);                                                                        \
        printf("\n");                                                                              \
        array.fill(&array == nans ? 0 : 3);                                                        \
    } while (0)

static cublasHandle_t h;
static const Array *nans;
static const float zero = 0, one = 1, two = 2, three = 3;
static const cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T, BAD = (cublasOperation_t)7;
static const cudaDataType F16 = CUDA_R_16F, BF16 = CUDA_R_16BF, F32 = CUDA_R_32F, F64 = CUDA_R_64F;

static void handles() {
    for (int status = 0; status <= 17; status++) {
        printf("%d is %s, %s\n", status, cublasGetStatusName((cublasStatus_t)status),
               cublasGetStatusString((cublasStatus_t)status));
    }
    cudaStream_t stream = nullptr, found = nullptr;
    cublasPointerMode_t mode = CUBLAS_POINTER_MODE_DEVICE;
    cublasMath_t math = CUBLAS_PEDANTIC_MATH;
    int version = 0;
    Array space(1);
    cudaStreamCreate(&stream);
    STATUS(cublasGetVersion(h, &version) || version < 120000);
    STATUS(cublasGetStream(h, &found) || found);
    STATUS(cublasSetStream(h, stream));
    STATUS(cublasGetStream(h, &found) || found != stream);
    STATUS(cublasSetStream(h, cudaStreamPerThread));
    STATUS(cublasSetStream(h, nullptr));
    STATUS(cublasGetPointerMode(h, &mode) || mode);
    STATUS(cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE));
    STATUS(cublasSetPointerMode(h, (cublasPointerMode_t)2));
    STATUS(cublasGetPointerMode(h, &mode) || mode != CUBLAS_POINTER_MODE_DEVICE);
    STATUS(cublasGetMathMode(h, &math) || math);
    for (int wanted : {0, 1, 2, 3, 4, 5, 8, 16, 17, 18, 19, 32, 99}) {
        const int status = cublasSetMathMode(h, (cublasMath_t)wanted);
        cublasGetMathMode(h, &math);
        printf("math mode %d: %d, and is then %d\n", wanted, status, (int)math);
    }
    STATUS(cublasSetWorkspace(h, space, 1024));
    STATUS(cublasSetWorkspace(h, (char *)space + 4, 512));
    STATUS(cublasSetWorkspace(h, nullptr, 0));
    STATUS(cublasSetStream(nullptr, stream));
    STATUS(cublasGetStream(nullptr, &found));
    STATUS(cublasSetPointerMode(nullptr, mode));
    STATUS(cublasSetMathMode(nullptr, CUBLAS_DEFAULT_MATH));
    STATUS(cublasSgemm(nullptr, N, N, 2, 2, 2, &one, space, 2, space, 2, &one, space, 2));
    STATUS(cublasSgemv(nullptr, N, 2, 2, &one, space, 2, space, 1, &one, space, 1));
    STATUS(cublasSaxpy(nullptr, 2, &one, space, 1, space, 1));
    STATUS(cublasSdot(nullptr, 2, space, 1, space, 1, space));
    STATUS(cublasDestroy(h));
    STATUS(cublasDestroy(nullptr));
    STATUS(cublasCreate(&h));
    STATUS(cublasGetStream(h, nullptr));
    STATUS(cublasGetMathMode(h, nullptr));
    STATUS(cublasGetPointerMode(h, nullptr));
    STATUS(cublasCreate(nullptr));
}

static void copies() {
    Array a(1), c(3);
    const float host[12] = {10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21};
    float back[12] = {};
    RESULT(c, 8, cublasSetVector(4, 4, host, 1, c, 1));
    RESULT(c, 8, cublasSetVector(3, 4, host, 2, c, 3));
    RESULT(c, 8, cublasSetVector(2, 8, host, 2, c, 1));
    RESULT(c, 8, cublasSetVectorAsync(3, 4, host, 2, c, 3, nullptr));
    RESULT(c, 8, cublasSetMatrix(2, 3, 4, host, 4, c, 3));
    RESULT(c, 8, cublasSetMatrixAsync(2, 3, 4, host, 4, c, 3, nullptr));
    STATUS(cublasGetVector(2, 4, a, 2, back, 3));
    STATUS(cublasGetMatrix(2, 2, 4, a, 5, back + 4, 3));
    STATUS(cublasGetVectorAsync(1, 4, a, 1, back + 9, 1, nullptr));
    STATUS(cublasGetMatrixAsync(1, 2, 4, a, 6, back + 10, 1, nullptr));
    cudaDeviceSynchronize();
    for (float value : back) {
        printf("%g ", value);
    }
    printf("came back\n");
    RESULT(c, 4, cublasSetVector(0, 4, host, 1, c, 1));
    RESULT(c, 4, cublasSetVector(0, 4, host, 0, c, 1));
    RESULT(c, 4, cublasSetVector(2, 0, host, 1, c, 1));
    RESULT(c, 4, cublasSetVector(2, 4, host, 0, c, 1));
    RESULT(c, 4, cublasSetVector(2, 4, host, 1, c, -1));
    RESULT(c, 4, cublasSetMatrix(0, 2, 4, host, 1, c, 1));
    RESULT(c, 4, cublasSetMatrix(0, 2, 4, host, 0, c, 1));
    RESULT(c, 4, cublasSetMatrix(-1, 2, 4, host, 2, c, 2));
    RESULT(c, 4, cublasSetMatrix(2, -1, 4, host, 2, c, 2));
    RESULT(c, 4, cublasSetMatrix(2, 2, 0, host, 2, c, 2));
    RESULT(c, 4, cublasSetMatrix(2, 2, 4, host, 1, c, 2));
    RESULT(c, 4, cublasSetMatrix(2, 2, 4, host, 2, c, 1));
    RESULT(c, 4, cublasSetMatrix(2, 1, 4, host, 1, c, 1));
    STATUS(cublasGetVector(2, 4, a, 0, back, 1));
    STATUS(cublasGetMatrix(2, 2, 4, a, 1, back, 2));
    STATUS(cudaGetLastError());
    STATUS(cublasSetVector(2, 4, host, 1, back, 1));
    STATUS(cudaGetLastError());
    STATUS(cublasGetVector(2, 4, host, 1, back, 1));
    STATUS(cublasSetVector(2, 4, host, 1, nullptr, 1));
    RESULT(c, 4, cublasSetVector(2, 4, a, 1, c, 1));
    RESULT(c, 4, cublasSetVector(-1, 4, host, 1, c, 1));
    STATUS(cublasGetVector(-1, 4, a, 1, back, 1));
}

static void gemm() {
    Array a(1), b(2), c(3), nan(0), scalars(4);
    nans = &nan;
    RESULT(c, 8, cublasSgemm(h, N, N, 2, 3, 4, &one, a, 2, b, 4, &zero, c, 2));
    RESULT(c, 10, cublasSgemm(h, N, N, 2, 3, 4, &two, a, 5, b, 6, &three, c, 3));
    RESULT(c, 10, cublasSgemm(h, T, N, 2, 3, 4, &two, a, 5, b, 6, &three, c, 3));
    RESULT(c, 10, cublasSgemm(h, N, T, 2, 3, 4, &two, a, 5, b, 6, &three, c, 3));
    RESULT(c, 10, cublasSgemm(h, T, T, 2, 3, 4, &two, a, 5, b, 6, &three, c, 3));
    RESULT(c, 10, cublasSgemm(h, CUBLAS_OP_C, CUBLAS_OP_C, 2, 3, 4, &two, a, 5, b, 6, &one, c, 3));
    RESULT(nan, 8, cublasSgemm(h, N, N, 2, 3, 4, &one, a, 2, b, 4, &zero, nan, 2));
    RESULT(nan, 8, cublasSgemm(h, N, N, 2, 3, 4, &one, a, 2, b, 4, &one, nan, 2));
    RESULT(nan, 8, cublasSgemm(h, N, N, 2, 3, 4, &zero, a, 2, b, 4, &zero, nan, 2));
    RESULT(c, 8, cublasSgemm(h, N, N, 2, 3, 4, &zero, nan, 2, b, 4, &two, c, 2));
    RESULT(c, 8, cublasSgemm(h, N, N, 2, 3, 0, &one, a, 2, b, 1, &two, c, 2));
    RESULT(c, 8, cublasSgemm(h, N, N, 2, 3, 0, &one, a, 2, b, 1, &zero, c, 2));
    RESULT(c, 4, cublasSgemm(h, N, N, 0, 3, 4, &one, a, 1, b, 4, &zero, c, 1));
    RESULT(c, 4, cublasSgemm(h, N, N, 2, 0, 4, &one, a, 2, b, 4, &zero, c, 2));
    RESULT(c, 4, cublasSgemm(h, N, N, 0, 3, 4, &one, a, 0, b, 4, &zero, c, 1));
    RESULT(c, 4, cublasSgemm(h, N, N, 0, 3, 4, &one, a, 1, b, 4, &zero, c, 0));
    RESULT(c, 4, cublasSgemm(h, N, N, 2, 3, 0, &one, a, 2, b, 0, &zero, c, 2));
    RESULT(c, 4, cublasSgemm(h, N, N, 2, 0, 4, &one, a, 1, b, 4, &zero, c, 2));
    RESULT(c, 4, cublasSgemm(h, BAD, N, 2, 3, 4, &one, a, 4, b, 4, &zero, c, 2));
    RESULT(c, 4, cublasSgemm(h, N, BAD, 2, 3, 4, &one, a, 4, b, 4, &zero, c, 2));
    RESULT(c, 4, cublasSgemm(h, (cublasOperation_t)3, N, 2, 3, 4, &one, a, 4, b, 4, &zero, c, 2));
    RESULT(c, 4, cublasSgemm(h, N, N, -1, 3, 4, &one, a, 2, b, 4, &zero, c, 2));
    RESULT(c, 4, cublasSgemm(h, N, N, 2, -1, 4, &one, a, 2, b, 4, &zero, c, 2));
    RESULT(c, 4, cublasSgemm(h, N, N, 2, 3, -1, &one, a, 2, b, 4, &zero, c, 2));
    RESULT(c, 4, cublasSgemm(h, N, N, 2, 3, 4, &one, a, 1, b, 4, &zero, c, 2));
    RESULT(c, 4, cublasSgemm(h, T, N, 2, 3, 4, &one, a, 3, b, 4, &zero, c, 2));
    RESULT(c, 4, cublasSgemm(h, N, N, 2, 3, 4, &one, a, 2, b, 3, &zero, c, 2));
    RESULT(c, 4, cublasSgemm(h, N, T, 2, 3, 4, &one, a, 2, b, 3, &zero, c, 2));
    RESULT(c, 4, cublasSgemm(h, N, T, 2, 3, 4, &one, a, 2, b, 2, &zero, c, 2));
    RESULT(c, 4, cublasSgemm(h, N, N, 2, 3, 4, &one, a, 2, b, 4, &zero, c, 1));
    RESULT(c, 4, cublasSgemm(h, N, N, 2, 1, 1, &one, a, 1, b, 1, &zero, c, 2));
    RESULT(c, 4, cublasSgemm(h, N, N, 2, 3, 4, &one, a, 1, b, 1, &zero, c, 1));
    STATUS(cudaGetLastError());

#define BATCH cublasSgemmStridedBatched
    RESULT(c, 16, BATCH(h, N, T, 2, 2, 3, &two, a, 2, 7, b, 3, 9, &one, c, 2, 5, 3));
    RESULT(c, 12, BATCH(h, N, N, 2, 2, 3, &one, a, 2, 0, b, 3, 6, &zero, c, 2, 4, 3));
    RESULT(c, 12, BATCH(h, N, N, 2, 2, 3, &one, a, 2, 1, b, 3, 0, &zero, c, 6, 2, 3));
    RESULT(c, 8, BATCH(h, N, N, 2, 2, 0, &one, a, 2, 6, b, 3, 6, &two, c, 2, 4, 2));
    RESULT(c, 4, BATCH(h, N, N, 2, 2, 3, &one, a, 2, 0, b, 3, 0, &zero, c, 2, 0, 1));
    RESULT(c, 4, BATCH(h, N, N, 2, 2, 3, &one, a, 2, 0, b, 3, 0, &zero, c, 2, 0, 2));
    RESULT(c, 4, BATCH(h, N, N, 2, 2, 3, &one, a, 2, 6, b, 3, 6, &zero, c, 2, 4, 0));
    RESULT(c, 4, BATCH(h, N, N, 2, 2, 3, &one, a, 2, 6, b, 3, 6, &zero, c, 2, 4, -1));
    RESULT(c, 4, BATCH(h, BAD, N, 2, 2, 3, &one, a, 3, 6, b, 3, 6, &zero, c, 2, 4, 2));
    RESULT(c, 4, BATCH(h, N, N, 2, 2, 3, &one, a, 1, 6, b, 3, 6, &zero, c, 2, 4, 2));
    RESULT(c, 4, BATCH(h, N, N, 2, 2, 3, &one, a, 2, 6, b, 2, 6, &zero, c, 2, 4, 2));
    RESULT(c, 4, BATCH(h, N, N, 2, 2, 3, &one, a, 2, 6, b, 3, 6, &zero, c, 1, 4, 2));

    cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
    const float host[3] = {2, 3, 0}, *on_device = scalars;
    cudaMemcpy(scalars, host, sizeof host, cudaMemcpyHostToDevice);
    RESULT(c, 8, cublasSgemm(h, N, N, 2, 3, 4, on_device, a, 2, b, 4, on_device + 1, c, 2));
    RESULT(nan, 8, cublasSgemm(h, N, N, 2, 3, 4, on_device, a, 2, b, 4, on_device + 2, nan, 2));
    RESULT(c, 8, cublasSgemm(h, N, N, 2, 3, 4, on_device + 2, nan, 2, b, 4, on_device, c, 2));
    cublasSetPointerMode(h, CUBLAS_POINTER_MODE_HOST);
    RESULT(c, 8, BATCH(h, N, N, 2, 2, 3, &one, (float *)a + 8, 2, -8, b, 3, 6, &zero, c, 2, 4, 2));
}

static void other_gemms() {
    const __half h2 = __float2half(2), h3 = __float2half(3);
    const double d2 = 2, d3 = 3;
    const cublasComputeType_t C32 = CUBLAS_COMPUTE_32F;
    const cublasGemmAlgo_t ANY = CUBLAS_GEMM_DEFAULT;
    Array a(1, F16), b(2, F16), c(3, F16), x(1, F64), y(2, F64), z(3, F64), f(3);
    RESULT(c, 10, cublasHgemm(h, T, N, 2, 3, 4, &h2, a, 5, b, 6, &h3, c, 3));
    RESULT(c, 4, cublasHgemm(h, N, N, 2, 3, 4, &h2, a, 1, b, 6, &h3, c, 3));
    RESULT(z, 10, cublasDgemm(h, T, N, 2, 3, 4, &d2, x, 5, y, 6, &d3, z, 3));
    RESULT(z, 4, cublasDgemm(h, N, N, 2, 3, 4, &d2, x, 1, y, 6, &d3, z, 3));
#define HALVES cublasHgemmStridedBatched
#define DOUBLES cublasDgemmStridedBatched
#define BATCH_EX cublasGemmStridedBatchedEx
    RESULT(c, 10, HALVES(h, N, T, 2, 2, 3, &h2, a, 2, 7, b, 3, 9, &h3, c, 2, 5, 2));
    RESULT(c, 4, HALVES(h, N, T, 2, 2, 3, &h2, a, 2, 7, b, 3, 9, &h3, c, 1, 5, 2));
    RESULT(z, 10, DOUBLES(h, N, T, 2, 2, 3, &d2, x, 2, 7, y, 3, 9, &d3, z, 2, 5, 2));
    RESULT(z, 4, DOUBLES(h, N, T, 2, 2, 3, &d2, x, 2, 7, y, 3, 9, &d3, z, 1, 5, 2));
    // clang-format off
    RESULT(f, 10, BATCH_EX(h, N, T, 2, 2, 3, &two, a, F16, 2, 7, b, F16, 3, 9, &three, f, F32, 2, 5, 2, C32, ANY));
    RESULT(f, 4, BATCH_EX(h, N, T, 2, 2, 3, &two, a, F16, 1, 7, b, F16, 3, 9, &three, f, F32, 2, 5, 2, C32, ANY));
    RESULT(f, 4, BATCH_EX(h, N, T, 2, 2, 3, &two, a, F16, 2, 7, b, F16, 3, 9, &three, f, F32, 1, 5, 2, C32, ANY));
    RESULT(f, 4, BATCH_EX(h, N, T, 2, 2, 3, &two, a, F16, 2, 7, b, F16, 3, 9, &three, f, F32, 2, 5, -1, C32, ANY));
    RESULT(z, 4, BATCH_EX(h, N, T, 2, 2, 3, &two, a, F16, 2, 7, b, F16, 3, 9, &three, z, F64, 2, 5, 2, C32, ANY));
    RESULT(f, 6, cublasSgemmEx(h, T, N, 2, 3, 4, &two, a, F16, 5, b, F16, 6, &three, f, F32, 2));
    RESULT(f, 4, cublasSgemmEx(h, T, N, 2, 3, 4, &two, a, F16, 3, b, F16, 6, &three, f, F32, 2));
    RESULT(f, 4, cublasSgemmEx(h, T, N, 2, 3, 4, &two, a, F16, 5, b, F16, 6, &three, f, F32, 1));
    RESULT(f, 6, cublasGemmEx(h, T, N, 2, 3, 4, &two, a, F16, 5, b, F16, 6, &three, f, F32, 2, F32, ANY));
    RESULT(c, 6, cublasGemmEx(h, T, N, 2, 3, 4, &h2, a, F16, 5, b, F16, 6, &h3, c, F16, 2, F16, ANY));
    RESULT(c, 6, cublasGemmEx(h, T, N, 2, 3, 4, &two, a, F16, 5, b, F16, 6, &three, c, F16, 2, CUBLAS_COMPUTE_16F, ANY));
    RESULT(f, 4, cublasGemmEx(h, BAD, N, 2, 3, 4, &two, a, F16, 5, b, F16, 6, &three, f, F32, 2, C32, ANY));
    RESULT(f, 4, cublasGemmEx(h, T, N, 2, 3, -4, &two, a, F16, 5, b, F16, 6, &three, f, F32, 2, C32, ANY));
    RESULT(f, 4, cublasGemmEx(h, T, N, 2, 3, 4, &two, a, F16, 3, b, F16, 6, &three, f, F32, 2, C32, ANY));
    RESULT(f, 4, cublasGemmEx(h, T, N, 2, 3, 4, &two, a, F16, 5, b, F16, 3, &three, f, F32, 2, C32, ANY));
    RESULT(f, 4, cublasGemmEx(h, T, N, 2, 3, 4, &two, a, F16, 5, b, F16, 6, &three, f, F32, 1, C32, ANY));
    RESULT(f, 4, cublasGemmEx(h, T, N, 2, 3, 4, &two, a, F16, 5, b, BF16, 6, &three, f, F32, 2, C32, ANY));
    RESULT(f, 4, cublasGemmEx(h, T, N, 2, 3, 4, &two, a, F16, 5, y, F32, 6, &three, f, F32, 2, C32, ANY));
    RESULT(f, 4, cublasGemmEx(h, T, N, 2, 3, 4, &two, a, F16, 3, y, F32, 6, &three, f, F32, 2, C32, ANY));
    RESULT(f, 4, cublasGemmEx(h, T, N, 0, 3, 4, &two, a, F16, 5, y, F32, 6, &three, f, F32, 2, C32, ANY));
    for (int algorithm : {-2, -1, 0, 23, 24, 98, 99, 100, 115, 116}) {
        printf("algorithm %d\n", algorithm);
        RESULT(f, 2, cublasGemmEx(h, T, N, 2, 3, 4, &two, a, F16, 5, b, F16, 6, &three, f, F32, 2, C32, (cublasGemmAlgo_t)algorithm));
    }
    // clang-format on
}

// For each type of C: cublasSgemmEx, and then cublasGemmEx with each compute type.
static void types() {
    for (cudaDataType in : {F16, BF16, F32, F64}) {
        for (cudaDataType out : {F16, BF16, F32, F64}) {
            Array a(1, in), b(2, in), c(3, out);
            for (int compute : {-1, 64, 65, 68, 69, 74, 75, 77, 70, 71, 72, 0, 2, 1, 99}) {
                const cudaDataType scale = compute == 64 || compute == 65 || compute == 2   ? F16
                                           : compute == 70 || compute == 71 || compute == 1 ? F64
                                                                                            : F32;
                alignas(16) char alpha[16] = {}, beta[16] = {};
                Array::put(alpha, scale, 0, 2);
                Array::put(beta, scale, 0, 3);
                const int status =
                    compute < 0
                        ? cublasSgemmEx(h, N, T, 8, 8, 8, &two, a, in, 8, b, in, 8, &three, c, out,
                                        8)
                        : cublasGemmEx(h, N, T, 8, 8, 8, alpha, a, in, 8, b, in, 8, beta, c, out, 8,
                                       (cublasComputeType_t)compute, CUBLAS_GEMM_DEFAULT);
                printf("from type %d to %d, compute %d: %d |", (int)in, (int)out, compute, status);
                c.print(3);
                printf("\n");
                c.fill(3);
            }
        }
    }
}

static void vectors() {
    Array a(1), x(2), y(3), nan(0), da(1, F64), dx(2, F64), dy(3, F64);
    const double d2 = 2, d3 = 3;
    nans = &nan;
    RESULT(y, 4, cublasSgemv(h, N, 3, 2, &two, a, 4, x, 1, &three, y, 1));
    RESULT(y, 4, cublasSgemv(h, T, 3, 2, &two, a, 4, x, 1, &three, y, 1));
    RESULT(y, 8, cublasSgemv(h, N, 3, 2, &two, a, 4, x, 3, &three, y, 2));
    RESULT(y, 8, cublasSgemv(h, N, 3, 2, &two, a, 4, x, -3, &three, y, 2));
    RESULT(y, 8, cublasSgemv(h, CUBLAS_OP_C, 3, 2, &two, a, 4, x, 3, &three, y, -2));
    RESULT(nan, 4, cublasSgemv(h, N, 3, 2, &two, a, 4, x, 1, &zero, nan, 1));
    RESULT(y, 4, cublasSgemv(h, N, 3, 2, &zero, nan, 4, x, 1, &two, y, 1));
    RESULT(y, 4, cublasSgemv(h, N, 3, 0, &two, a, 4, x, 1, &three, y, 1));
    RESULT(y, 4, cublasSgemv(h, T, 0, 2, &two, a, 4, x, 1, &three, y, 1));
    RESULT(y, 4, cublasSgemv(h, N, 0, 2, &two, a, 0, x, 1, &three, y, 1));
    RESULT(y, 4, cublasSgemv(h, BAD, 3, 2, &two, a, 4, x, 1, &three, y, 1));
    RESULT(y, 4, cublasSgemv(h, N, -1, 2, &two, a, 4, x, 1, &three, y, 1));
    RESULT(y, 4, cublasSgemv(h, N, 3, -1, &two, a, 4, x, 1, &three, y, 1));
    RESULT(y, 4, cublasSgemv(h, N, 3, 2, &two, a, 2, x, 1, &three, y, 1));
    RESULT(y, 4, cublasSgemv(h, T, 3, 2, &two, a, 2, x, 1, &three, y, 1));
    RESULT(y, 4, cublasSgemv(h, N, 3, 2, &two, a, 4, x, 0, &three, y, 1));
    RESULT(y, 4, cublasSgemv(h, N, 3, 2, &two, a, 4, x, 1, &three, y, 0));
    RESULT(dy, 8, cublasDgemv(h, T, 3, 2, &d2, da, 4, dx, 3, &d3, dy, -2));
    RESULT(dy, 4, cublasDgemv(h, T, 3, 2, &d2, da, 2, dx, 1, &d3, dy, 1));

    RESULT(y, 6, cublasSaxpy(h, 4, &two, x, 1, y, 1));
    RESULT(y, 8, cublasSaxpy(h, 3, &two, x, 2, y, 3));
    RESULT(y, 8, cublasSaxpy(h, 3, &two, x, -2, y, 3));
    RESULT(y, 8, cublasSaxpy(h, 3, &two, x, 2, y, -3));
    RESULT(y, 6, cublasSaxpy(h, 4, &two, y, 1, y, 1));
    RESULT(y, 6, cublasSaxpy(h, 4, &two, x, 0, y, 1));
    RESULT(y, 4, cublasSaxpy(h, 1, &two, x, 1, y, 0));
    RESULT(y, 4, cublasSaxpy(h, 4, &zero, nan, 1, y, 1));
    RESULT(y, 4, cublasSaxpy(h, 0, &two, x, 1, y, 1));
    RESULT(y, 4, cublasSaxpy(h, -1, &two, x, 1, y, 1));
    RESULT(dy, 8, cublasDaxpy(h, 3, &d2, dx, -2, dy, 3));

    const int cases[][3] = {{9, 1, 1}, {4, 2, 3}, {4, -2, 3}, {4, -2, -3},
                            {4, 0, 1}, {0, 1, 1}, {-1, 1, 1}};
    for (const int *with : cases) {
        float narrow = 99;
        double wide = 99;
        const int first = cublasSdot(h, with[0], a, with[1], x, with[2], &narrow);
        const int second = cublasDdot(h, with[0], da, with[1], dx, with[2], &wide);
        printf("dot of %d, by %d and %d: %d %d | %g %g\n", with[0], with[1], with[2], first, second,
               narrow, wide);
    }
    cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
    RESULT(y, 2, cublasSdot(h, 9, a, 1, x, 1, y));
    RESULT(y, 2, cublasSdot(h, 0, a, 1, x, 1, y));
    RESULT(y, 4, cublasSaxpy(h, 4, (float *)a + 1, x, 1, y, 1));
    RESULT(y, 4, cublasSgemv(h, N, 3, 2, (float *)a + 1, a, 4, x, 1, (float *)a + 4, y, 1));
}

__global__ void spin(long long clocks) {
    for (const long long start = clock64(); clock64() - start < clocks;) {
    }
}

// The library's own stream is kept busy for a while, and another for longer.
#define WAITS(...)                                                                                 \
    do {                                                                                           \
        spin<<<1, 1, 0, own>>>(40000000);                                                          \
        spin<<<1, 1, 0, other>>>(120000000);                                                       \
        const int status = (int)(__VA_ARGS__);                                                     \
        const bool for_own = !cudaStreamQuery(own), for_other = !cudaStreamQuery(other);           \
        printf("%s: %d, waits for its stream %d, for another %d\n", #__VA_ARGS__, status, for_own, \
               for_other);                                                                         \
        cudaDeviceSynchronize();                                                                   \
    } while (0)

static void waits() {
    Array a(1), c(3);
    float result = 0;
    cudaStream_t own = nullptr, other = nullptr;
    curandGenerator_t g = nullptr;
    cudaStreamCreate(&own);
    cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
    curandCreateGenerator(&g, CURAND_RNG_PSEUDO_DEFAULT);
    curandSetStream(g, own);
    cublasSetStream(h, own);
    // A kernel's first launch loads it, which may wait.
    spin<<<1, 1>>>(1);
    cublasSgemm(h, N, N, 2, 2, 2, &one, a, 2, a, 2, &one, c, 2);
    cublasSdot(h, 4, a, 1, a, 1, &result);
    curandGenerateUniform(g, c, 4);
    cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
    cublasSdot(h, 4, a, 1, a, 1, c);
    cudaDeviceSynchronize();
    WAITS(cublasSdot(h, 4, a, 1, a, 1, c));
    WAITS(cublasSetPointerMode(h, CUBLAS_POINTER_MODE_HOST));
    WAITS(cublasSdot(h, 4, a, 1, a, 1, &result));
    WAITS(cublasSgemm(h, N, N, 2, 2, 2, &one, a, 2, a, 2, &one, c, 2));
    WAITS(cublasGetVector(1, 4, a, 1, &result, 1));
    WAITS(cublasSetVector(1, 4, &result, 1, c, 1));
    WAITS(curandGenerateUniform(g, c, 4));
    WAITS(curandDestroyGenerator(g));
    WAITS(cublasDestroy(h));
}

enum { DRAWS = 20000 };

template <typename T> static std::vector<T> fetch(const void *from, size_t count) {
    std::vector<T> values(count);
    cudaMemcpy(values.data(), from, count * sizeof(T), cudaMemcpyDefault);
    return values;
}

// Whether the mean and the standard deviation are right, to within a twentieth of the latter.
template <typename T>
static bool is_spread(const void *from, double mean, double deviation, bool of_logs = false) {
    double sum = 0, squares = 0;
    for (T drawn : fetch<T>(from, DRAWS)) {
        const double value = (of_logs ? std::log((double)drawn) : (double)drawn) - mean;
        sum += value;
        squares += value * value;
    }
    return std::fabs(sum / DRAWS) < deviation / 20 &&
           std::fabs(std::sqrt(squares / DRAWS) - deviation) < deviation / 20;
}

static void draw_with(curandGenerator_t g, void *out) {
    float *f = (float *)out;
    double *d = (double *)out;
    unsigned *u = (unsigned *)out;
    const double flat = std::sqrt(1.0 / 12), all = 4294967296.0;
    STATUS(curandSetPseudoRandomGeneratorSeed(g, 7));
    STATUS(curandGenerateSeeds(g));
    STATUS(curandGenerate(g, u, DRAWS) || !is_spread<unsigned>(u, all / 2, all * flat));
    const std::vector<unsigned> first = fetch<unsigned>(u, 16);
    STATUS(curandGenerateUniform(g, f, DRAWS) || !is_spread<float>(f, 0.5, flat));
    STATUS(curandGenerateUniformDouble(g, d, DRAWS) || !is_spread<double>(d, 0.5, flat));
    STATUS(curandGenerateNormal(g, f, DRAWS, 3, 2) || !is_spread<float>(f, 3, 2));
    STATUS(curandGenerateNormalDouble(g, d, DRAWS, 3, 2) || !is_spread<double>(d, 3, 2));
    STATUS(curandGenerateLogNormal(g, f, DRAWS, 1, 2) || !is_spread<float>(f, 1, 2, true));
    STATUS(curandGenerateLogNormalDouble(g, d, DRAWS, 1, 2) || !is_spread<double>(d, 1, 2, true));
    STATUS(curandGenerateUniform(g, f, 3));
    STATUS(curandGenerateUniform(g, f, 0));
    STATUS(curandGenerateNormal(g, f, 3, 0, 1));
    STATUS(curandGenerateNormal(g, f, 0, 0, 1));
    STATUS(curandGenerateNormal(g, f, 2, 0, -1));
    STATUS(curandGenerateNormalDouble(g, d, 3, 0, 1));
    STATUS(curandGenerateLogNormal(g, f, 3, 0, 1));
    STATUS(curandGenerateLogNormalDouble(g, d, 3, 0, 1));
    STATUS(curandGenerateLongLong(g, (unsigned long long *)out, 2));

    const auto draws = [&](int from, int count) {
        return !curandGenerate(g, u, count) &&
               fetch<unsigned>(u, count) ==
                   std::vector<unsigned>(first.begin() + from, first.begin() + from + count);
    };
    STATUS(curandSetPseudoRandomGeneratorSeed(g, 7));
    printf("the same seed starts again: %d\n", draws(0, 8));
    STATUS(curandSetGeneratorOffset(g, 0));
    printf("so does an offset of 0: %d\n", draws(0, 8));
    printf("the next call goes on: %d\n", draws(8, 8));
    STATUS(curandSetGeneratorOffset(g, 4));
    printf("an offset skips: %d\n", draws(4, 8));
    STATUS(curandSetPseudoRandomGeneratorSeed(g, 7));
    printf("a seed keeps the offset: %d\n", draws(4, 8));
    curandSetPseudoRandomGeneratorSeed(g, 8);
    curandSetGeneratorOffset(g, 0);
    printf("another seed gives the same: %d\n", draws(0, 8));
    for (int order : {100, 101, 102, 103, 104, 201, 7}) {
        printf("ordering %d: %d\n", order, curandSetGeneratorOrdering(g, (curandOrdering_t)order));
    }
    STATUS(curandDestroyGenerator(g));
}

static void random_numbers() {
    std::vector<double> host(DRAWS);
    float *device = nullptr;
    curandGenerator_t g = nullptr, on_host = nullptr;
    cudaMalloc(&device, DRAWS * sizeof(double));
    for (int type : {100, 121, 141, 142, 161}) {
        printf("generator %d: %d\n", type, curandCreateGenerator(&g, (curandRngType_t)type));
        draw_with(g, device);
    }
    STATUS(curandCreateGeneratorHost(&g, CURAND_RNG_PSEUDO_XORWOW));
    draw_with(g, host.data());
    curandCreateGenerator(&g, CURAND_RNG_PSEUDO_DEFAULT);
    curandCreateGeneratorHost(&on_host, CURAND_RNG_PSEUDO_XORWOW);
    curandGenerate(g, (unsigned *)device, 64);
    curandGenerate(on_host, (unsigned *)host.data(), 64);
    STATUS(fetch<unsigned>(device, 64) != fetch<unsigned>(host.data(), 64));
    STATUS(curandSetStream(on_host, nullptr));
    STATUS(curandCreateGenerator(&on_host, (curandRngType_t)7));
    STATUS(curandCreateGenerator(&on_host, (curandRngType_t)0));
    STATUS(curandSetPseudoRandomGeneratorSeed(nullptr, 1));
    STATUS(curandSetGeneratorOffset(nullptr, 1));
    STATUS(curandSetStream(nullptr, nullptr));
    STATUS(curandGenerateUniform(nullptr, device, 2));
    STATUS(curandDestroyGenerator(nullptr));
    STATUS(curandGenerateNormal(g, device + 1, 2, 0, 1));
    STATUS(cudaDeviceSynchronize());
}

static void after_an_error() {
    Array a(1), c(3);
    float result = 0;
    curandGenerator_t g = nullptr;
    curandCreateGenerator(&g, CURAND_RNG_PSEUDO_DEFAULT);
    curandGenerateUniform(g, c, 4);
    cublasSgemm(h, N, N, 2, 2, 2, &one, a, 2, a, 2, &one, c, 2);
    cublasSdot(h, 4, a, 1, a, 1, &result);
    STATUS(cublasSaxpy(h, 4, &one, (float *)4096, 1, c, 1));
    STATUS(cudaDeviceSynchronize());
    STATUS(cublasSgemm(h, N, N, 2, 2, 2, &one, a, 2, a, 2, &one, c, 2));
    STATUS(cublasSaxpy(h, 4, &one, a, 1, c, 1));
    STATUS(cublasSdot(h, 4, a, 1, a, 1, &result));
    STATUS(cublasGetVector(1, 4, a, 1, &result, 1));
    STATUS(cublasSetStream(h, nullptr));
    STATUS(curandGenerateUniform(g, c, 4));
    STATUS(cublasDestroy(h));
    STATUS(cublasCreate(&h));
}

static void run_apart(const char *name, void (*part)()) {
    printf("== %s\n", name);
    if (fork() == 0) {
        alarm(60);
        if (const int status = cublasCreate(&h)) {
            printf("cublasCreate: %d\n", status);
        }
        part();
        _exit(0);
    }
    int status = 0;
    if (wait(&status) < 0 || status != 0) {
        printf("ended by signal %d\n", WTERMSIG(status));
    }
}
#define PART(name) run_apart(#name, name)

#define RISK(...)                                                                                  \
    run_apart(#__VA_ARGS__, [] {                                                                   \
        Array a(1), c(3);                                                                          \
        [[maybe_unused]] float host[4] = {};                                                       \
        [[maybe_unused]] curandGenerator_t g = nullptr;                                            \
        printf("status %d\n", (int)(__VA_ARGS__));                                                 \
        printf("then a wait gives %d\n", (int)cudaDeviceSynchronize());                            \
    })

int main() {
    setvbuf(stdout, nullptr, _IONBF, 0);
    dup2(STDOUT_FILENO, STDERR_FILENO);
    PART(handles);
    PART(copies);
    PART(gemm);
    PART(other_gemms);
    PART(types);
    PART(vectors);
    PART(waits);
    PART(random_numbers);
    PART(after_an_error);
    RISK(cublasSgemm(h, N, N, 2, 2, 2, nullptr, a, 2, a, 2, &one, c, 2));
    RISK(cublasSgemm(h, N, N, 2, 2, 2, &one, nullptr, 2, a, 2, &one, c, 2));
    RISK(cublasSgemm(h, N, N, 2, 2, 2, &one, a, 2, a, 2, &one, nullptr, 2));
    RISK(cublasSgemm(h, N, N, 2, 2, 2, &one, host, 2, a, 2, &one, c, 2));
    RISK(cublasSgemm(h, N, N, 2, 2, 2, a, a, 2, a, 2, &one, c, 2));
    RISK(cublasSgemm(h, N, N, 2, 2, 2, &one, (float *)((char *)a + 2), 2, a, 2, &one, c, 2));
    RISK(cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE), cublasSaxpy(h, 2, &one, a, 1, c, 1));
    RISK(cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE), cublasSdot(h, 2, a, 1, a, 1, host));
    RISK(cublasSaxpy(h, 2, nullptr, a, 1, c, 1));
    RISK(cublasSdot(h, 2, a, 1, a, 1, nullptr));
    RISK(cublasSdot(h, 2, a, 1, a, 1, c));
    RISK(curandCreateGenerator(&g, CURAND_RNG_PSEUDO_DEFAULT), curandGenerateUniform(g, host, 4));
    RISK(curandCreateGeneratorHost(&g, CURAND_RNG_PSEUDO_DEFAULT), curandGenerateUniform(g, c, 4));
}
