// The part of cuBLAS's interface that `explain` can run. The stand-in is compiled against this, and
// so is a program whose toolkit has no cuBLAS, as is the case with NVIDIA's wheels of nvcc.
#ifndef WARPLAB_CLI_EXPLAIN_RUNTIME_INCLUDE_CUBLAS_V2_H
#define WARPLAB_CLI_EXPLAIN_RUNTIME_INCLUDE_CUBLAS_V2_H

#include <cuda_runtime_api.h>
#include <library_types.h>
#include <stdint.h>

// clang-format off
#ifdef __cplusplus
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
extern "C" {
#else
typedef struct __half __half; // NOLINT(bugprone-reserved-identifier)
#endif

typedef struct cublasContext *cublasHandle_t;
typedef cudaDataType cublasDataType_t;

typedef enum {
    CUBLAS_STATUS_SUCCESS, CUBLAS_STATUS_NOT_INITIALIZED, CUBLAS_STATUS_ALLOC_FAILED = 3,
    CUBLAS_STATUS_INVALID_VALUE = 7, CUBLAS_STATUS_ARCH_MISMATCH, CUBLAS_STATUS_MAPPING_ERROR = 11,
    CUBLAS_STATUS_EXECUTION_FAILED = 13, CUBLAS_STATUS_INTERNAL_ERROR, CUBLAS_STATUS_NOT_SUPPORTED,
    CUBLAS_STATUS_LICENSE_ERROR
} cublasStatus_t;
typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum {
    CUBLAS_DEFAULT_MATH, CUBLAS_TENSOR_OP_MATH, CUBLAS_PEDANTIC_MATH, CUBLAS_TF32_TENSOR_OP_MATH,
    CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16
} cublasMath_t;
typedef enum {
    CUBLAS_GEMM_DEFAULT = -1, CUBLAS_GEMM_DFALT = -1, CUBLAS_GEMM_ALGO0,
    CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99, CUBLAS_GEMM_DFALT_TENSOR_OP = 99, CUBLAS_GEMM_ALGO0_TENSOR_OP
} cublasGemmAlgo_t;
typedef enum {
    CUBLAS_COMPUTE_16F = 64, CUBLAS_COMPUTE_16F_PEDANTIC, CUBLAS_COMPUTE_32F = 68,
    CUBLAS_COMPUTE_32F_PEDANTIC, CUBLAS_COMPUTE_64F, CUBLAS_COMPUTE_64F_PEDANTIC, CUBLAS_COMPUTE_32I,
    CUBLAS_COMPUTE_32I_PEDANTIC, CUBLAS_COMPUTE_32F_FAST_16F, CUBLAS_COMPUTE_32F_FAST_16BF,
    CUBLAS_COMPUTE_32F_FAST_TF32 = 77
} cublasComputeType_t;

// The names under which programs are linked.
#define cublasCreate cublasCreate_v2
#define cublasDestroy cublasDestroy_v2
#define cublasGetVersion cublasGetVersion_v2
#define cublasSetWorkspace cublasSetWorkspace_v2
#define cublasSetStream cublasSetStream_v2
#define cublasGetStream cublasGetStream_v2
#define cublasSetPointerMode cublasSetPointerMode_v2
#define cublasGetPointerMode cublasGetPointerMode_v2
#define cublasSgemm cublasSgemm_v2
#define cublasDgemm cublasDgemm_v2
#define cublasSgemv cublasSgemv_v2
#define cublasDgemv cublasDgemv_v2
#define cublasSaxpy cublasSaxpy_v2
#define cublasDaxpy cublasDaxpy_v2
#define cublasSdot cublasSdot_v2
#define cublasDdot cublasDdot_v2

const char *cublasGetStatusName(cublasStatus_t status);
const char *cublasGetStatusString(cublasStatus_t status);
cublasStatus_t cublasCreate(cublasHandle_t *handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasGetVersion(cublasHandle_t handle, int *version);
cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void *workspace, size_t bytes);
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t *stream);
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode);
cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t *mode);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t *mode);

// Each list of parameters is written once, for these declarations and for the definitions.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define WARPLAB_COPY_VECTOR int n, int width, const void *from, int from_step, void *to, int to_step
#define WARPLAB_COPY_MATRIX int rows, int columns, int width, const void *from, int from_step, void *to, int to_step
#define WARPLAB_SHAPE cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k
#define WARPLAB_GEMM(T) \
    WARPLAB_SHAPE, const T *alpha, const T *A, int lda, const T *B, int ldb, const T *beta, T *C, int ldc
#define WARPLAB_GEMM_BATCHES(T) \
    WARPLAB_SHAPE, const T *alpha, const T *A, int lda, long long strideA, const T *B, int ldb, long long strideB, \
    const T *beta, T *C, int ldc, long long strideC, int batches
#define WARPLAB_GEMM_EX(T) \
    WARPLAB_SHAPE, const T *alpha, const void *A, cudaDataType Atype, int lda, const void *B, cudaDataType Btype, int ldb, \
    const T *beta, void *C, cudaDataType Ctype, int ldc
#define WARPLAB_GEMM_BATCHES_EX \
    WARPLAB_SHAPE, const void *alpha, const void *A, cudaDataType Atype, int lda, long long strideA, \
    const void *B, cudaDataType Btype, int ldb, long long strideB, \
    const void *beta, void *C, cudaDataType Ctype, int ldc, long long strideC, int batches
#define WARPLAB_GEMV(T) \
    cublasHandle_t handle, cublasOperation_t trans, int m, int n, const T *alpha, const T *A, int lda, \
    const T *x, int incx, const T *beta, T *y, int incy
#define WARPLAB_AXPY(T) cublasHandle_t handle, int n, const T *alpha, const T *x, int incx, T *y, int incy
#define WARPLAB_DOT(T) cublasHandle_t handle, int n, const T *x, int incx, const T *y, int incy, T *result
// NOLINTEND(bugprone-macro-parentheses)

cublasStatus_t cublasSetVector(WARPLAB_COPY_VECTOR), cublasSetVectorAsync(WARPLAB_COPY_VECTOR, cudaStream_t stream);
cublasStatus_t cublasGetVector(WARPLAB_COPY_VECTOR), cublasGetVectorAsync(WARPLAB_COPY_VECTOR, cudaStream_t stream);
cublasStatus_t cublasSetMatrix(WARPLAB_COPY_MATRIX), cublasSetMatrixAsync(WARPLAB_COPY_MATRIX, cudaStream_t stream);
cublasStatus_t cublasGetMatrix(WARPLAB_COPY_MATRIX), cublasGetMatrixAsync(WARPLAB_COPY_MATRIX, cudaStream_t stream);
cublasStatus_t cublasHgemm(WARPLAB_GEMM(__half)), cublasHgemmStridedBatched(WARPLAB_GEMM_BATCHES(__half));
cublasStatus_t cublasSgemm(WARPLAB_GEMM(float)), cublasSgemmStridedBatched(WARPLAB_GEMM_BATCHES(float));
cublasStatus_t cublasDgemm(WARPLAB_GEMM(double)), cublasDgemmStridedBatched(WARPLAB_GEMM_BATCHES(double));
cublasStatus_t cublasSgemmEx(WARPLAB_GEMM_EX(float));
cublasStatus_t cublasGemmEx(WARPLAB_GEMM_EX(void), cublasComputeType_t compute, cublasGemmAlgo_t algorithm);
cublasStatus_t cublasGemmStridedBatchedEx(WARPLAB_GEMM_BATCHES_EX, cublasComputeType_t compute, cublasGemmAlgo_t algorithm);
cublasStatus_t cublasSgemv(WARPLAB_GEMV(float)), cublasDgemv(WARPLAB_GEMV(double));
cublasStatus_t cublasSaxpy(WARPLAB_AXPY(float)), cublasDaxpy(WARPLAB_AXPY(double));
cublasStatus_t cublasSdot(WARPLAB_DOT(float)), cublasDdot(WARPLAB_DOT(double));

#ifdef __cplusplus
}

// Before cuBLAS 11 a data type stood for the compute type, and C++ may still give one.
static inline cublasComputeType_t warplab_compute_type(cudaDataType type) {
    return type == CUDA_R_16F ? CUBLAS_COMPUTE_16F : type == CUDA_R_32F ? CUBLAS_COMPUTE_32F
         : type == CUDA_R_64F ? CUBLAS_COMPUTE_64F : CUBLAS_COMPUTE_32I;
}
static inline cublasStatus_t cublasGemmEx(WARPLAB_GEMM_EX(void), cudaDataType compute, cublasGemmAlgo_t algorithm) {
    return cublasGemmEx(handle, transa, transb, m, n, k, alpha, A, Atype, lda, B, Btype, ldb, beta, C, Ctype, ldc,
                        warplab_compute_type(compute), algorithm);
}
static inline cublasStatus_t cublasGemmStridedBatchedEx(WARPLAB_GEMM_BATCHES_EX, cudaDataType compute, cublasGemmAlgo_t algorithm) {
    return cublasGemmStridedBatchedEx(handle, transa, transb, m, n, k, alpha, A, Atype, lda, strideA, B, Btype, ldb, strideB,
                                      beta, C, Ctype, ldc, strideC, batches, warplab_compute_type(compute), algorithm);
}
#endif
// clang-format on

#endif
