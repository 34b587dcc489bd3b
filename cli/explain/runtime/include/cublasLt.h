// Of cuBLASLt `explain` has only the handle, which programs make at their start whether or not they
// go on to use it. cublas_v2.h says what these headers are for.
#ifndef WARPLAB_CLI_EXPLAIN_RUNTIME_INCLUDE_CUBLASLT_H
#define WARPLAB_CLI_EXPLAIN_RUNTIME_INCLUDE_CUBLASLT_H

#include "cublas_v2.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cublasLtContext *cublasLtHandle_t;
cublasStatus_t cublasLtCreate(cublasLtHandle_t *handle);
cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle);

#ifdef __cplusplus
}
#endif

#endif
