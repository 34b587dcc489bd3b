// cuBLAS's statuses, its handles with their settings, and its copies.
#include "cublas_calls.h"
#include "include/cublasLt.h"

enum { MOST_MATH_MODE = 31 };

static const char *const *words_for_status(cublasStatus_t status) {
    static const char *const unknown[] = {"unrecognized status", "unrecognized status"};
#define WORDS(name, message) [CUBLAS_STATUS_##name] = { "CUBLAS_STATUS_" #name, message }
    static const char *const words[][2] = {
        WORDS(SUCCESS, "success"),
        WORDS(NOT_INITIALIZED, "the library was not initialized"),
        WORDS(ALLOC_FAILED, "the resource allocation failed"),
        WORDS(INVALID_VALUE, "an unsupported value or parameter was passed to the function"),
        WORDS(ARCH_MISMATCH,
              "the function requires an architectural feature absent from the device"),
        WORDS(MAPPING_ERROR, "an access to GPU memory space failed"),
        WORDS(EXECUTION_FAILED, "the function failed to launch on the GPU"),
        WORDS(INTERNAL_ERROR, "an internal operation failed"),
        WORDS(NOT_SUPPORTED, "the requested functionality is not supported"),
        WORDS(LICENSE_ERROR, "the license check failed")};
    return (size_t)status < sizeof words / sizeof *words && *words[status] ? words[status]
                                                                           : unknown;
}

const char *cublasGetStatusName(cublasStatus_t status) {
    return words_for_status(status)[0];
}

const char *cublasGetStatusString(cublasStatus_t status) {
    return words_for_status(status)[1];
}

void shim_blas_refused(const char *call, cublasStatus_t status, const char *reason) {
    shim_report(call, cublasGetStatusName(status), reason);
}

cublasStatus_t shim_find_blas(const char *call, cublasHandle_t handle, BlasSettings **settings) {
    *settings = shim_settings_of(handle, SHIM_BLAS);
    BLAS_REQUIRE(call, *settings, CUBLAS_STATUS_NOT_INITIALIZED,
                 "the handle was never made by cublasCreate, or has been destroyed");
    return CUBLAS_STATUS_SUCCESS;
}

#define FIND_SETTINGS                                                                              \
    BlasSettings *settings = NULL;                                                                 \
    BLAS_TRY(shim_find_blas(CALL, handle, &settings))
#define REQUIRE_VALUE(condition, reason)                                                           \
    BLAS_REQUIRE(CALL, condition, CUBLAS_STATUS_INVALID_VALUE, reason)

cublasStatus_t cublasCreate(cublasHandle_t *handle) {
    REQUIRE_VALUE(handle, "it needs the address of your handle, with &");
    if (shim_begin(CALL)) {
        return CUBLAS_STATUS_NOT_INITIALIZED;
    }
    *handle = shim_add_library_handle(SHIM_BLAS, sizeof(BlasSettings));
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasDestroy(cublasHandle_t handle) {
    FIND_SETTINGS;
    shim_wait(NULL);
    shim_destroy_handle(handle);
    return CUBLAS_STATUS_SUCCESS;
}

// Programs give one handle to either library.
cublasStatus_t cublasLtCreate(cublasLtHandle_t *handle) {
    return cublasCreate((cublasHandle_t *)handle);
}

cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) {
    return cublasDestroy((cublasHandle_t)handle);
}

cublasStatus_t cublasGetVersion(cublasHandle_t handle, int *version) {
    REQUIRE_VALUE(version, NULL_POINTER);
    *version = CUDART_VERSION / 1000 * 10000;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void *workspace, size_t bytes) {
    FIND_SETTINGS;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
    FIND_SETTINGS;
    settings->stream = stream;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode) {
    FIND_SETTINGS;
    REQUIRE_VALUE(mode <= CUBLAS_POINTER_MODE_DEVICE, UNKNOWN_FLAG);
    settings->pointer_mode = mode;
    return CUBLAS_STATUS_SUCCESS;
}

// No mode changes the arithmetic here.
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
    FIND_SETTINGS;
    REQUIRE_VALUE((unsigned)mode <= MOST_MATH_MODE, UNKNOWN_FLAG);
    settings->math_mode = mode;
    return CUBLAS_STATUS_SUCCESS;
}

// clang-format off
#define GET(place, member) FIND_SETTINGS; REQUIRE_VALUE(place, NULL_POINTER); *(place) = settings->member; return CUBLAS_STATUS_SUCCESS
cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t *stream) { GET(stream, stream); }
cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t *mode) { GET(mode, pointer_mode); }
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t *mode) { GET(mode, math_mode); }
// clang-format on

// A vector is a matrix of one row, with its increment for a leading dimension. cuBLAS has a runtime
// of its own, so cudaGetLastError never sees these errors.
static cublasStatus_t copy_columns(const char *call, enum cudaMemcpyKind direction,
                                   const cudaStream_t *stream, bool is_vector,
                                   WARPLAB_COPY_MATRIX) {
    BLAS_REQUIRE(call, width > 0 && from_step > 0 && to_step > 0, CUBLAS_STATUS_INVALID_VALUE,
                 "the element's size, an increment or a leading dimension is not positive");
    BLAS_REQUIRE(call, rows >= 0 && columns >= 0,
                 is_vector ? CUBLAS_STATUS_MAPPING_ERROR : CUBLAS_STATUS_INVALID_VALUE,
                 "a size is negative");
    const bool has_gaps = from_step != rows || to_step != rows;
    const size_t bytes = (size_t)rows * (size_t)width * (has_gaps ? 1 : (size_t)columns);
    const cudaError_t last = cudaGetLastError();
    const cudaError_t error =
        shim_copy_rows(call, stream, to, has_gaps ? (size_t)to_step * (size_t)width : bytes, from,
                       has_gaps ? (size_t)from_step * (size_t)width : bytes, bytes,
                       has_gaps ? (size_t)columns : 1, direction);
    cudaGetLastError();
    shim_failed(last);
    return error ? CUBLAS_STATUS_MAPPING_ERROR : CUBLAS_STATUS_SUCCESS;
}

// clang-format off
#define DEFINE_COPY(name, direction, is_vector, rows, columns, ...) \
    cublasStatus_t name(__VA_ARGS__) { \
        return copy_columns(#name, direction, NULL, is_vector, rows, columns, width, from, from_step, to, to_step); } \
    cublasStatus_t name##Async(__VA_ARGS__, cudaStream_t stream) { \
        return copy_columns(#name "Async", direction, &stream, is_vector, rows, columns, width, from, from_step, to, to_step); }
DEFINE_COPY(cublasSetVector, cudaMemcpyHostToDevice, true, 1, n, WARPLAB_COPY_VECTOR)
DEFINE_COPY(cublasGetVector, cudaMemcpyDeviceToHost, true, 1, n, WARPLAB_COPY_VECTOR)
DEFINE_COPY(cublasSetMatrix, cudaMemcpyHostToDevice, false, rows, columns, WARPLAB_COPY_MATRIX)
DEFINE_COPY(cublasGetMatrix, cudaMemcpyDeviceToHost, false, rows, columns, WARPLAB_COPY_MATRIX)
// clang-format on
