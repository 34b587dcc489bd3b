// A stand-in for the CUDA runtime. It checks each call as CUDA does, gives CUDA's errors, and
// leaves the work to ../simulator.h. `warplab explain` compiles it into the user's program, against
// the user's own headers, and the tests link the labs with it.
//
// The errors and waits of tests/ptx/programs/{refusals,waits}.cu and tests/cli/explain/slips.cu
// are held to a GPU's. The others follow the runtime's manual.
#ifndef WARPLAB_CLI_EXPLAIN_RUNTIME_RUNTIME_H
#define WARPLAB_CLI_EXPLAIN_RUNTIME_RUNTIME_H

// With --default-stream per-thread, CUDA's header gives every call that uses a stream another name.
// per_thread.c compiles those calls a second time, so that both names exist whatever the flags are.
#undef CUDA_API_PER_THREAD_DEFAULT_STREAM
#ifdef SHIM_PER_THREAD
#define CUDA_API_PER_THREAD_DEFAULT_STREAM
#define SHIM_DEFAULT_STREAM cudaStreamPerThread
#else
#define SHIM_DEFAULT_STREAM cudaStreamLegacy
#endif

#include <cuda_runtime_api.h>

#include "../simulator.h"

// These names are linked with the user's, hence the prefix.

// errors.c. All of them keep the error for cudaGetLastError.
cudaError_t shim_failed(cudaError_t error); // For one that a right program may expect.
cudaError_t shim_refused(const char *call, cudaError_t error, const char *reason); // Also reported.
cudaError_t shim_begin(const char *call); // Fails after a kernel's error, and in a host function.
cudaError_t shim_wait(const SimStream *stream); // With NULL, for all. Gives any kernel's error.
cudaError_t shim_wait_unflushed(const SimStream *stream); // The same, but kernels' output stays.

cudaError_t shim_error_of(PtxError error);
const char *shim_plain_name(const char *function); // "cudaMemcpy" for "cudaMemcpy_ptds".
extern _Thread_local bool shim_is_in_host_function;
extern bool
    shim_is_device_lost; // It was reset after a kernel's error, which does not bring it back.

#define CALL shim_plain_name(__func__)

#define RETURN_IF_FAILED(result)                                                                   \
    do {                                                                                           \
        const cudaError_t failure = (result);                                                      \
        if (failure) {                                                                             \
            return failure;                                                                        \
        }                                                                                          \
    } while (0)

#define REQUIRE_IN(call, condition, error, reason)                                                 \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            shim_refused(call, error, reason);                                                     \
            return error;                                                                          \
        }                                                                                          \
    } while (0)
#define REQUIRE(condition, reason) REQUIRE_IN(CALL, condition, cudaErrorInvalidValue, reason)

#define NULL_POINTER "it was given a null pointer"
#define UNKNOWN_FLAG "it was given a flag or a setting that it does not know"

// streams.c
typedef enum { SHIM_DESTROYED, SHIM_STREAM, SHIM_EVENT, SHIM_BLAS, SHIM_GENERATOR } ShimHandleKind;
typedef struct {
    ShimHandleKind kind;
    unsigned flags;
    int priority;
    SimStream *stream;
    SimClock *clock; // Of an event that has been recorded.
    void *settings;  // Of a library's handle.
} ShimHandle;

cudaError_t shim_find_stream(const char *call, cudaStream_t handle, ShimHandle *found);
cudaError_t shim_find_event(const char *call, cudaEvent_t handle, ShimHandle **found);
void shim_destroy_handles(void); // Those of streams and events.
void *shim_add_library_handle(ShimHandleKind kind, size_t settings_bytes);
void *shim_settings_of(const void *handle, ShimHandleKind kind); // NULL if it is no such handle.
void shim_destroy_handle(const void *handle);

// Every call that takes a stream begins with this.
static inline cudaError_t shim_begin_in(const char *call, cudaStream_t handle, SimStream **stream) {
    ShimHandle found = {0};
    RETURN_IF_FAILED(shim_find_stream(call, handle ? handle : SHIM_DEFAULT_STREAM, &found));
    *stream = found.stream;
    return cudaSuccess;
}

// copies.c: a cudaMemcpy2D under another name. With a stream, it is asynchronous.
cudaError_t shim_copy_rows(const char *call, const cudaStream_t *stream, void *to, size_t to_pitch,
                           const void *from, size_t from_pitch, size_t width, size_t height,
                           enum cudaMemcpyKind direction);

// memory.c
typedef enum {
    SHIM_VARIABLE, // Or a block from a kernel's malloc.
    SHIM_DEVICE,
    SHIM_POOLED,
    SHIM_ARRAY,
    SHIM_MANAGED,
    SHIM_MANAGED_VARIABLE,
    SHIM_PINNED,
    SHIM_REGISTERED,
    SHIM_PAGEABLE,
} ShimMemoryKind;

typedef struct {
    ShimMemoryKind kind;
    PtxBuffer *buffer; // The one that a pointer lies in, or on the device near. It may be NULL.
} ShimMemory;

ShimMemory shim_memory_at(const void *pointer);
void shim_set_kind(PtxBuffer *buffer, ShimMemoryKind kind);
cudaError_t shim_allocate(const char *call, void **pointer, size_t bytes, ShimMemoryKind kind,
                          SimStream *stream);
cudaError_t shim_free(const char *call, void *pointer, SimStream *stream);
cudaError_t shim_check_managed(const char *call, const void *start, size_t bytes);
void shim_free_all(void);

static inline bool shim_is_hosts(ShimMemoryKind kind) {
    return kind >= SHIM_PINNED;
}

static inline bool shim_is_managed(ShimMemoryKind kind) {
    return kind == SHIM_MANAGED || kind == SHIM_MANAGED_VARIABLE;
}

// textures.c: an array is plain rows of texels here.
struct cudaArray {
    struct cudaChannelFormatDesc format;
    struct cudaPitchedPtr rows;
    size_t depth;
};

static inline size_t shim_texel_bytes(struct cudaChannelFormatDesc format) {
    return (size_t)(format.x + format.y + format.z + format.w) / 8;
}

// kernels.c
cudaError_t shim_find_kernel(const char *call, const void *function, SimKernel **kernel);
cudaError_t shim_find_symbol(const char *call, const void *symbol, PtxBuffer **variable);
SimTrace shim_launch_trace(void);
void **shim_linked_module(void);

// device.c
cudaError_t shim_check_device(int device);
extern bool shim_has_printed; // A kernel with printf has been launched.

// The made-up addresses of ptx/memory.h, as the program sees them.
static inline char *as_pointer(uint64_t address) {
    return (char *)(uintptr_t)address; // NOLINT(performance-no-int-to-ptr)
}

#endif
