// cuBLAS's gemm, gemv, axpy and dot. Each checks its arguments, and describes itself as a product
// of matrices with steps.
#include <stdio.h>

#include "cublas_calls.h"

enum { GEMM_AUTOTUNE = 999 };

typedef struct {
    const char *call;
    SimType scalar_type;
    const void *alpha, *beta;
} BlasCall;

// A bad argument of a GEMM also gets a line on stdout, with a name for the routine and a number for
// the argument.
typedef struct {
    const char *call, *routine;
    int lda, ldb, ldc, algorithm;
} GemmNames;

// As gemm is given a matrix.
typedef struct {
    const void *start;
    cudaDataType type;
    int leading;
    long long stride;
} BlasMatrix;

typedef struct {
    bool holds;
    int parameter;
    const char *reason;
} BlasRule;

static cublasStatus_t check_rules(const GemmNames *names, const BlasRule *rule) {
    while (rule->reason && rule->holds) {
        rule++;
    }
    if (rule->reason) {
        printf(" ** On entry to %s parameter number %d had an illegal value\n", names->routine,
               rule->parameter);
    }
    BLAS_REQUIRE(names->call, !rule->reason, CUBLAS_STATUS_INVALID_VALUE, rule->reason);
    return CUBLAS_STATUS_SUCCESS;
}

static SimType type_of(cudaDataType type) {
    return type == CUDA_R_16F    ? SIM_HALF
           : type == CUDA_R_16BF ? SIM_BFLOAT16
           : type == CUDA_R_32F  ? SIM_FLOAT
                                 : SIM_DOUBLE;
}

static SimArray matrix_of(const char *name, BlasMatrix matrix, cublasOperation_t operation) {
    const bool is_plain = operation == CUBLAS_OP_N;
    return (SimArray){
        name,
        (uintptr_t)matrix.start,
        type_of(matrix.type),
        {is_plain ? 1 : matrix.leading, is_plain ? matrix.leading : 1, matrix.stride}};
}

// With a negative increment, the first element is the one at the far end.
static SimArray vector_of(const char *name, const void *start, SimType type, int count,
                          int increment) {
    const int64_t first = increment < 0 && count > 0 ? (count - 1) * -(int64_t)increment : 0;
    return (SimArray){name,
                      (uintptr_t)start + (uint64_t)first * sim_bytes_of(type),
                      type,
                      {increment, increment}};
}

static SimArray scalar_of(const BlasCall *call, const BlasSettings *settings, const char *name,
                          const void *pointer) {
    if (settings->pointer_mode == CUBLAS_POINTER_MODE_DEVICE) {
        return (SimArray){name, (uintptr_t)pointer, call->scalar_type};
    }
    shim_use_on_host(call->call, pointer,
                     "a scalar is in the device's memory, and the handle's pointer mode is the "
                     "host's. Give it the address of a variable, or call cublasSetPointerMode");
    sim_host_uses(pointer, sim_bytes_of(call->scalar_type), false);
    return (SimArray){.value = sim_number_at(pointer, call->scalar_type)};
}

// axpy has no beta among its arguments, and comes with its own.
static cublasStatus_t queue_product(const BlasCall *call, const BlasSettings *settings,
                                    SimProduct *product) {
    product->call = call->call;
    product->alpha = scalar_of(call, settings, "alpha", call->alpha);
    if (product->beta.value == 0) {
        product->beta = scalar_of(call, settings, "beta", call->beta);
    }
    if (shim_begin_in(call->call, settings->stream, &product->stream)) {
        return CUBLAS_STATUS_EXECUTION_FAILED;
    }
    sim_multiply(product);
    return CUBLAS_STATUS_SUCCESS;
}

static bool is_real(cudaDataType type) {
    return type == CUDA_R_16F || type == CUDA_R_16BF || type == CUDA_R_32F || type == CUDA_R_64F;
}

static bool go_together(cudaDataType in, cudaDataType out, cublasComputeType_t compute) {
    switch (compute) {
    case CUBLAS_COMPUTE_16F:
    case CUBLAS_COMPUTE_16F_PEDANTIC:
        return in == CUDA_R_16F && out == in;
    case CUBLAS_COMPUTE_32F:
    case CUBLAS_COMPUTE_32F_PEDANTIC:
    case CUBLAS_COMPUTE_32F_FAST_16F:
    case CUBLAS_COMPUTE_32F_FAST_16BF:
    case CUBLAS_COMPUTE_32F_FAST_TF32:
        return in != CUDA_R_64F && (out == in || out == CUDA_R_32F);
    case CUBLAS_COMPUTE_64F:
    case CUBLAS_COMPUTE_64F_PEDANTIC:
        return in == CUDA_R_64F && out == in;
    default:
        return false;
    }
}

// Before cuBLAS 11 a data type stood for the compute type, and it still may.
static cublasComputeType_t as_compute_type(cublasComputeType_t given) {
    return (int)given == CUDA_R_16F   ? CUBLAS_COMPUTE_16F
           : (int)given == CUDA_R_32F ? CUBLAS_COMPUTE_32F
           : (int)given == CUDA_R_64F ? CUBLAS_COMPUTE_64F
                                      : given;
}

static SimType scalar_type_for(cublasComputeType_t compute) {
    return compute == CUBLAS_COMPUTE_16F || compute == CUBLAS_COMPUTE_16F_PEDANTIC   ? SIM_HALF
           : compute == CUBLAS_COMPUTE_64F || compute == CUBLAS_COMPUTE_64F_PEDANTIC ? SIM_DOUBLE
                                                                                     : SIM_FLOAT;
}

static bool covers(int leading, int rows) {
    return leading >= rows && leading >= 1;
}

#define BY_COLUMNS                                                                                 \
    ". cuBLAS keeps a matrix column by column, so for C = A B in rows, ask for B times A, with "   \
    "n, m, k, and the leading dimensions n, k and n"

static cublasStatus_t check_types(const char *call, BlasMatrix a, BlasMatrix b, BlasMatrix c,
                                  cublasComputeType_t compute) {
    if (!is_real(a.type) || !is_real(b.type) || !is_real(c.type)) {
        char words[96];
        snprintf(words, sizeof words, "%s for other types than FP16, BF16, FP32 and FP64", call);
        sim_unsupported(words);
    }
    BLAS_REQUIRE(call, a.type == b.type && go_together(a.type, c.type, compute),
                 CUBLAS_STATUS_NOT_SUPPORTED,
                 "those types do not go together. A and B must have one type, and C that type or "
                 "FP32. CUBLAS_COMPUTE_32F takes all of those but FP64");
    return CUBLAS_STATUS_SUCCESS;
}

static cublasStatus_t check_start(const char *call, BlasMatrix matrix, bool is_used) {
    BLAS_REQUIRE(call, matrix.start || !is_used, CUBLAS_STATUS_INVALID_VALUE, NULL_POINTER);
    BLAS_REQUIRE(call, (uintptr_t)matrix.start % sim_bytes_of(type_of(matrix.type)) == 0,
                 CUBLAS_STATUS_NOT_SUPPORTED,
                 "a matrix does not start on a multiple of its elements' size");
    return CUBLAS_STATUS_SUCCESS;
}

static bool is_algorithm(int number) {
    return (number >= CUBLAS_GEMM_DEFAULT && number <= CUBLAS_GEMM_ALGO0 + 23) ||
           (number >= CUBLAS_GEMM_DEFAULT_TENSOR_OP &&
            number <= CUBLAS_GEMM_ALGO0_TENSOR_OP + 15) ||
           number == GEMM_AUTOTUNE;
}

static cublasStatus_t gemm(GemmNames names, WARPLAB_SHAPE, const void *alpha, BlasMatrix a,
                           BlasMatrix b, const void *beta, BlasMatrix c, int batches,
                           cublasComputeType_t compute, cublasGemmAlgo_t algorithm) {
    compute = as_compute_type(compute);
    const BlasCall call = {names.call, scalar_type_for(compute), alpha, beta};
    BlasSettings *settings = NULL;
    BLAS_TRY(shim_find_blas(names.call, handle, &settings));
    BLAS_TRY(check_types(names.call, a, b, c, compute));
    const BlasRule rules[] = {
        {transa <= CUBLAS_OP_C, 1, "transa is no cublasOperation_t"},
        {transb <= CUBLAS_OP_C, 2, "transb is no cublasOperation_t"},
        {m >= 0, 3, "m is negative"},
        {n >= 0, 4, "n is negative"},
        {k >= 0, 5, "k is negative"},
        {covers(a.leading, transa ? k : m), names.lda,
         "lda must be at least 1, and at least m, or k if A is transposed" BY_COLUMNS},
        {covers(b.leading, transb ? n : k), names.ldb,
         "ldb must be at least 1, and at least k, or n if B is transposed" BY_COLUMNS},
        {covers(c.leading, m), names.ldc, "ldc must be at least 1, and at least m" BY_COLUMNS},
        {batches >= 0, 14, "batchCount is negative"},
        {is_algorithm(algorithm), names.algorithm, "its algorithm is no cublasGemmAlgo_t"},
        {0}};
    BLAS_TRY(check_rules(&names, rules));
    if (m == 0 || n == 0 || batches == 0) {
        return CUBLAS_STATUS_SUCCESS;
    }
    BLAS_REQUIRE(names.call, alpha && beta, CUBLAS_STATUS_INVALID_VALUE,
                 "alpha and beta are given by their addresses, and one is null");
    BLAS_TRY(check_start(names.call, a, k > 0));
    BLAS_TRY(check_start(names.call, b, k > 0));
    BLAS_TRY(check_start(names.call, c, true));
    SimProduct product = {.m = m,
                          .n = n,
                          .k = k,
                          .batches = batches,
                          .a = matrix_of("A", a, transa),
                          .b = matrix_of("B", b, transb),
                          .c = matrix_of("C", c, CUBLAS_OP_N),
                          .sums_in_double = call.scalar_type == SIM_DOUBLE};
    return queue_product(&call, settings, &product);
}

// Its manual has it refuse more, but it checks only lda. The sums of the vector routines are in
// doubles, since a GPU's tree of floats is nearer to those than to one long chain of floats.
static cublasStatus_t gemv(const char *name, cudaDataType type, WARPLAB_GEMV(void)) {
    const BlasCall call = {name, type_of(type), alpha, beta};
    BlasSettings *settings = NULL;
    BLAS_TRY(shim_find_blas(name, handle, &settings));
    if (m <= 0 || n <= 0) {
        return CUBLAS_STATUS_SUCCESS;
    }
    BLAS_REQUIRE(name, lda >= m, CUBLAS_STATUS_INVALID_VALUE,
                 "lda must be at least m, whether or not A is transposed. cuBLAS keeps a matrix "
                 "column by column");
    const bool is_transposed = trans == CUBLAS_OP_T || trans == CUBLAS_OP_C;
    const int rows = is_transposed ? n : m, depth = is_transposed ? m : n;
    SimProduct product = {.m = incy ? rows : 1, // With incy = 0 the rows race, and the first wins.
                          .n = 1,
                          .k = depth,
                          .batches = 1,
                          .a = matrix_of("A", (BlasMatrix){A, type, lda}, trans),
                          .b = vector_of("x", x, call.scalar_type, depth, incx),
                          .c = vector_of("y", y, call.scalar_type, rows, incy),
                          .sums_in_double = true};
    return queue_product(&call, settings, &product);
}

static cublasStatus_t axpy(const char *name, SimType type, WARPLAB_AXPY(void)) {
    const BlasCall call = {name, type, alpha};
    BlasSettings *settings = NULL;
    BLAS_TRY(shim_find_blas(name, handle, &settings));
    SimProduct product = {.m = n,
                          .n = 1,
                          .k = 1,
                          .batches = 1,
                          .a = vector_of("x", x, type, n, incx),
                          .b = {.value = 1},
                          .beta = {.value = 1},
                          .c = vector_of("y", y, type, n, incy),
                          .sums_in_double = true};
    return n > 0 ? queue_product(&call, settings, &product) : CUBLAS_STATUS_SUCCESS;
}

// In the host's pointer mode it waits for the result, and copies that to wherever it should go.
static cublasStatus_t dot(const char *name, SimType type, WARPLAB_DOT(void)) {
    BlasSettings *settings = NULL;
    BLAS_TRY(shim_find_blas(name, handle, &settings));
    const bool waits = settings->pointer_mode == CUBLAS_POINTER_MODE_HOST;
    const bool is_for_host = waits && (uintptr_t)result < PTX_FIRST_ADDRESS;
    BLAS_REQUIRE(name, result || !waits, CUBLAS_STATUS_MAPPING_ERROR, NULL_POINTER);
    SimProduct product = {.call = name,
                          .m = 1,
                          .n = 1,
                          .k = n > 0 ? n : 0,
                          .batches = 1,
                          .alpha = {.value = 1},
                          .a = vector_of("x", x, type, n, incx),
                          .b = vector_of("y", y, type, n, incy),
                          .c = {is_for_host ? NULL : "the result", (uintptr_t)result, type},
                          .sums_in_double = true};
    if (shim_begin_in(name, settings->stream, &product.stream)) {
        return CUBLAS_STATUS_NOT_SUPPORTED;
    }
    const double sum = sim_multiply(&product);
    if (waits && shim_wait(product.stream)) {
        return CUBLAS_STATUS_EXECUTION_FAILED;
    }
    if (is_for_host) {
        sim_host_uses(result, sim_bytes_of(type), true);
        sim_set_number_at(result, type, sum);
    }
    return CUBLAS_STATUS_SUCCESS;
}

// clang-format off
// NOLINTBEGIN(readability-non-const-parameter)
#define NAMES(call, routine) (GemmNames){call, routine, 8, 10, 13}
#define ANY CUBLAS_GEMM_DEFAULT
#define SHAPE handle, transa, transb, m, n, k
#define MATRICES(Atype, Btype, Ctype, strideA, strideB, strideC) \
    alpha, (BlasMatrix){A, Atype, lda, strideA}, (BlasMatrix){B, Btype, ldb, strideB}, beta, (BlasMatrix){C, Ctype, ldc, strideC}

#define DEFINE_GEMM(letter, T, type, compute) \
    cublasStatus_t cublas##letter##gemm(WARPLAB_GEMM(T)) { \
        return gemm(NAMES("cublas" #letter "gemm", #letter "GEMM "), SHAPE, MATRICES(type, type, type, 0, 0, 0), 1, compute, ANY); } \
    cublasStatus_t cublas##letter##gemmStridedBatched(WARPLAB_GEMM_BATCHES(T)) { \
        return gemm(NAMES(__func__, #letter "gemmStridedBatched"), SHAPE, MATRICES(type, type, type, strideA, strideB, strideC), batches, compute, ANY); }
DEFINE_GEMM(H, __half, CUDA_R_16F, CUBLAS_COMPUTE_16F)
DEFINE_GEMM(S, float, CUDA_R_32F, CUBLAS_COMPUTE_32F)
DEFINE_GEMM(D, double, CUDA_R_64F, CUBLAS_COMPUTE_64F)

#define DEFINE_FOR_VECTORS(letter, T, type) \
    cublasStatus_t cublas##letter##gemv(WARPLAB_GEMV(T)) { \
        return gemv("cublas" #letter "gemv", type, handle, trans, m, n, alpha, A, lda, x, incx, beta, y, incy); } \
    cublasStatus_t cublas##letter##axpy(WARPLAB_AXPY(T)) { \
        return axpy("cublas" #letter "axpy", type_of(type), handle, n, alpha, x, incx, y, incy); } \
    cublasStatus_t cublas##letter##dot(WARPLAB_DOT(T)) { \
        return dot("cublas" #letter "dot", type_of(type), handle, n, x, incx, y, incy, result); }
DEFINE_FOR_VECTORS(S, float, CUDA_R_32F)
DEFINE_FOR_VECTORS(D, double, CUDA_R_64F)

cublasStatus_t cublasSgemmEx(WARPLAB_GEMM_EX(float)) {
    return gemm(NAMES(__func__, "SGEMM_EX "), SHAPE, MATRICES(Atype, Btype, Ctype, 0, 0, 0), 1, CUBLAS_COMPUTE_32F, ANY);
}

cublasStatus_t cublasGemmEx(WARPLAB_GEMM_EX(void), cublasComputeType_t compute, cublasGemmAlgo_t algorithm) {
    return gemm((GemmNames){__func__, "GEMM_EX ", 9, 12, 16, 18}, SHAPE, MATRICES(Atype, Btype, Ctype, 0, 0, 0), 1, compute, algorithm);
}

// Unlike the others, it takes a negative count of batches.
cublasStatus_t cublasGemmStridedBatchedEx(WARPLAB_GEMM_BATCHES_EX, cublasComputeType_t compute, cublasGemmAlgo_t algorithm) {
    return gemm((GemmNames){__func__, "GEMM_EX ", 9, 13, 18, 22}, SHAPE, MATRICES(Atype, Btype, Ctype, strideA, strideB, strideC),
                batches < 0 ? 1 : batches, compute, algorithm);
}
// NOLINTEND(readability-non-const-parameter)
// clang-format on
