// What cublas_handles.c and cublas_products.c share.
#ifndef WARPLAB_CLI_EXPLAIN_RUNTIME_CUBLAS_CALLS_H
#define WARPLAB_CLI_EXPLAIN_RUNTIME_CUBLAS_CALLS_H

#include "include/cublas_v2.h"
#include "libraries.h"

typedef struct {
    cudaStream_t stream;
    cublasPointerMode_t pointer_mode;
    cublasMath_t math_mode;
} BlasSettings;

cublasStatus_t shim_find_blas(const char *call, cublasHandle_t handle, BlasSettings **settings);
void shim_blas_refused(const char *call, cublasStatus_t status, const char *reason);

#define BLAS_TRY(result)                                                                           \
    do {                                                                                           \
        const cublasStatus_t blas_failure = (result);                                              \
        if (blas_failure) {                                                                        \
            return blas_failure;                                                                   \
        }                                                                                          \
    } while (0)

#define BLAS_REQUIRE(call, condition, status, reason)                                              \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            shim_blas_refused(call, status, reason);                                               \
            return status;                                                                         \
        }                                                                                          \
    } while (0)

#endif
