// Kernels and device variables. nvcc's generated code registers them before main, by calls whose
// names start with two underscores, and turns <<<>>> into more of those.
#include <stdlib.h>

#include "runtime.h"
#include "warplab/advice.h"

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
void **__cudaRegisterFatBinary(void *binary);
void __cudaRegisterFunction(void **module, const void *host, char *device, const char *name);
void __cudaRegisterVar(void **module, const void *host, char *device, const char *name);
void __cudaRegisterManagedVar(void **module, void **host, char *device, const char *name);
unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t smem, cudaStream_t stream);
cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *smem, void *stream);
cudaError_t __cudaGetKernel(const void **kernel, const void *host);

// A kernel or a variable that the host knows by some address. It is looked up at its first use.
typedef struct Registered {
    const void *host;
    size_t module;
    const char *name;
    bool is_kernel;
    SimKernel *kernel;
    PtxBuffer *variable;
    struct Registered *next;
} Registered;

static Registered *registered;

static void add_registered(Registered news) {
    news.next = registered;
    registered = malloc(sizeof news);
    if (!registered) {
        abort();
    }
    *registered = news;
}

static Registered find_registered(const void *host) {
    sim_lock();
    Registered *known = registered;
    while (known && known->host != host) {
        known = known->next;
    }
    if (known && known->is_kernel && !known->kernel) {
        known->kernel = sim_find_kernel(known->module, known->name);
    } else if (known && !known->is_kernel && !known->variable) {
        known->variable = sim_find_variable(known->module, known->name);
    }
    sim_unlock();
    return known ? *known : (Registered){0};
}

// A module's handle is its number, plus 1.
void **__cudaRegisterFatBinary(void *binary) {
    return (void **)as_pointer(sim_add_module() + 1);
}

// Separately compiled files are all one module here.
void **shim_linked_module(void) {
    static void **module;
    return module = module ? module : __cudaRegisterFatBinary(NULL);
}

void __cudaRegisterFunction(void **module, const void *host, char *device, const char *name) {
    add_registered((Registered){host, (size_t)module - 1, name, .is_kernel = true});
}

void __cudaRegisterVar(void **module, const void *host, char *device, const char *name) {
    add_registered((Registered){host, (size_t)module - 1, name});
}

void __cudaRegisterManagedVar(void **module, void **host, char *device, const char *name) {
    PtxBuffer *shared = sim_share_variable(sim_find_variable((size_t)module - 1, name));
    shim_set_kind(shared, SHIM_MANAGED_VARIABLE);
    *host = shared->data;
    add_registered((Registered){*host, .variable = shared});
}

// What stands between <<< and >>>. An argument may itself launch a kernel, so these nest.
typedef struct {
    dim3 grid, block;
    size_t smem;
    cudaStream_t stream;
    SimTrace trace; // The launch itself is made from a function that nvcc writes.
} Configuration;

enum { MOST_NESTED = 16 };
static _Thread_local Configuration pushed[MOST_NESTED];
static _Thread_local size_t pushed_count;
static _Thread_local const Configuration *popped;

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t smem, cudaStream_t stream) {
    pushed[pushed_count++ % MOST_NESTED] = (Configuration){grid, block, smem, stream, sim_trace()};
    return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *smem, void *stream) {
    popped = &pushed[--pushed_count % MOST_NESTED];
    *grid = popped->grid;
    *block = popped->block;
    *smem = popped->smem;
    *(cudaStream_t *)stream = popped->stream;
    return cudaSuccess;
}

cudaError_t __cudaGetKernel(const void **kernel, const void *host) {
    *kernel = host;
    return cudaSuccess;
}
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)

SimTrace shim_launch_trace(void) {
    const Configuration *configuration = popped;
    popped = NULL;
    return configuration ? configuration->trace : sim_trace();
}

cudaError_t shim_find_kernel(const char *call, const void *function, SimKernel **kernel) {
    RETURN_IF_FAILED(shim_begin(call));
    *kernel = find_registered(function).kernel;
    REQUIRE_IN(call, *kernel,
               function ? cudaErrorInvalidResourceHandle : cudaErrorInvalidDeviceFunction,
               "what it was given is no __global__ function");
    return cudaSuccess;
}

cudaError_t shim_find_symbol(const char *call, const void *symbol, PtxBuffer **variable) {
    RETURN_IF_FAILED(shim_begin(call));
    *variable = find_registered(symbol).variable;
    REQUIRE_IN(call, *variable, cudaErrorInvalidSymbol,
               "pass the __device__ or __constant__ variable itself, without & or quotes");
    return cudaSuccess;
}

cudaError_t cudaGetSymbolAddress(void **devPtr, const void *symbol) {
    PtxBuffer *variable = NULL;
    REQUIRE(devPtr, NULL_POINTER);
    RETURN_IF_FAILED(shim_find_symbol(CALL, symbol, &variable));
    *devPtr = as_pointer(variable->address);
    return cudaSuccess;
}

cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol) {
    PtxBuffer *variable = NULL;
    REQUIRE(size, NULL_POINTER);
    RETURN_IF_FAILED(shim_find_symbol(CALL, symbol, &variable));
    *size = variable->bytes;
    return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attr, const void *func) {
    SimKernel *kernel = NULL;
    REQUIRE(attr, NULL_POINTER);
    RETURN_IF_FAILED(shim_find_kernel(CALL, func, &kernel));
    const WlArch *arch = &sim_card()->arch;
    const int32_t largest = wl_largest_block(arch, &kernel->uses);
    *attr = (struct cudaFuncAttributes){
        .sharedSizeBytes = (size_t)kernel->uses.static_smem,
        .localSizeBytes = (size_t)kernel->local_bytes,
        .maxThreadsPerBlock = largest < kernel->most_threads ? largest : kernel->most_threads,
        .numRegs = kernel->uses.registers,
        .ptxVersion = kernel->target,
        .binaryVersion = kernel->target,
        .maxDynamicSharedSizeBytes = kernel->most_dynamic_smem,
        .preferredShmemCarveout =
            kernel->uses.prefers_carveout ? kernel->uses.carveout_percent : -1};
    return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void *func, enum cudaFuncAttribute attr, int value) {
    SimKernel *kernel = NULL;
    RETURN_IF_FAILED(shim_find_kernel(CALL, func, &kernel));
    REQUIRE(attr >= cudaFuncAttributeMaxDynamicSharedMemorySize && attr < cudaFuncAttributeMax,
            UNKNOWN_FLAG);
    if (attr == cudaFuncAttributeMaxDynamicSharedMemorySize) {
        REQUIRE(value >= 0 &&
                    value <= sim_card()->arch.max_smem_per_block_optin - kernel->uses.static_smem,
                "it asks for more shared memory than a block can have on this card");
        kernel->most_dynamic_smem = value;
    } else if (attr == cudaFuncAttributePreferredSharedMemoryCarveout) {
        REQUIRE(value >= -1 && value <= 100, "a carveout is a percentage, or -1 for the default");
        kernel->uses.prefers_carveout = value >= 0;
        kernel->uses.carveout_percent = value >= 0 ? value : 0;
    }
    return cudaSuccess;
}

cudaError_t cudaFuncSetCacheConfig(const void *func, enum cudaFuncCache cacheConfig) {
    RETURN_IF_FAILED(shim_find_kernel(CALL, func, &(SimKernel *){NULL}));
    REQUIRE(cacheConfig <= cudaFuncCachePreferEqual, UNKNOWN_FLAG);
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *numBlocks, const void *func,
                                                                   int blockSize,
                                                                   size_t dynamicSMemSize,
                                                                   unsigned flags) {
    SimKernel *kernel = NULL;
    RETURN_IF_FAILED(shim_find_kernel(CALL, func, &kernel));
    REQUIRE(numBlocks, NULL_POINTER);
    REQUIRE(blockSize > 0, "a block needs at least one thread");
    REQUIRE(flags <= cudaOccupancyDisableCachingOverride, UNKNOWN_FLAG);
    WlKernel uses = kernel->uses;
    uses.threads = blockSize;
    uses.dynamic_smem = (int32_t)dynamicSMemSize;
    // CUDA's answer takes no notice of __launch_bounds__.
    const bool fits = blockSize <= sim_card()->arch.max_threads_per_block &&
                      dynamicSMemSize <= (size_t)kernel->most_dynamic_smem;
    *numBlocks = fits ? wl_occupancy(&sim_card()->arch, &uses).blocks_per_sm : 0;
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *numBlocks, const void *func,
                                                          int blockSize, size_t dynamicSMemSize) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(numBlocks, func, blockSize,
                                                                  dynamicSMemSize, 0);
}
