// Device, pinned and managed memory.
#include <stdlib.h>
#include <sys/mman.h>

#include "runtime.h"

enum { PITCH_ALIGNMENT = 512, HOST_FLAGS = 15 };

static uint8_t *kinds; // By a buffer's index.
static size_t kind_count;

void shim_set_kind(PtxBuffer *buffer, ShimMemoryKind kind) {
    sim_lock();
    buffer->is_on_host = kind == SHIM_PINNED || kind == SHIM_REGISTERED;
    if (buffer->index >= kind_count) {
        const size_t count = 2 * buffer->index + 1;
        kinds = realloc(kinds, count); // NOLINT(bugprone-suspicious-realloc-usage)
        if (!kinds) {
            abort();
        }
        while (kind_count < count) {
            kinds[kind_count++] = SHIM_VARIABLE;
        }
    }
    kinds[buffer->index] = (uint8_t)kind;
    sim_unlock();
}

ShimMemory shim_memory_at(const void *pointer) {
    const uintptr_t address = (uintptr_t)pointer;
    PtxBuffer *buffer = ptx_buffer_near(sim_lock(), address);
    if (buffer && buffer->is_borrowed && address - buffer->address >= buffer->bytes) {
        buffer = NULL;
    }
    const ShimMemoryKind kind = !buffer
                                    ? (address < PTX_FIRST_ADDRESS ? SHIM_PAGEABLE : SHIM_DEVICE)
                                : buffer->index < kind_count ? kinds[buffer->index]
                                                             : SHIM_VARIABLE;
    sim_unlock();
    return (ShimMemory){kind, buffer};
}

// The host's memory gets a spare page, so that an index just past its end is in no other buffer.
static PtxBuffer *allocate_on_host(const char *call, size_t bytes) {
    void *data = bytes < SIZE_MAX / 2 ? mmap(NULL, bytes + PTX_PAGE_BYTES, PROT_READ | PROT_WRITE,
                                             MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                                      : MAP_FAILED;
    return data == MAP_FAILED ? NULL : sim_share(call, data, bytes);
}

cudaError_t shim_allocate(const char *call, void **pointer, size_t bytes, ShimMemoryKind kind,
                          SimStream *stream) {
    RETURN_IF_FAILED(shim_begin(call));
    REQUIRE_IN(call, pointer, cudaErrorInvalidValue,
               "it needs the address of your pointer, with &");
    PtxBuffer *buffer = bytes == 0             ? NULL
                        : kind >= SHIM_MANAGED ? allocate_on_host(call, bytes)
                                               : sim_allocate(call, bytes, stream);
    if (buffer) {
        shim_set_kind(buffer, kind);
    }
    *pointer = buffer ? as_pointer(buffer->address) : NULL;
    return buffer || bytes == 0 ? cudaSuccess : shim_failed(cudaErrorMemoryAllocation);
}

static void release(const char *call, ShimMemory memory, SimStream *stream) {
    void *data = memory.buffer->data;
    const size_t bytes = memory.buffer->bytes;
    sim_release(call, memory.buffer, stream);
    if (memory.kind == SHIM_MANAGED || memory.kind == SHIM_PINNED) {
        munmap(data, bytes + PTX_PAGE_BYTES);
    }
}

// Waits for the whole device, unless the memory is a pool's or is freed in a stream's order.
static cudaError_t free_one_of(const char *call, void *pointer, uint32_t kinds_taken,
                               SimStream *stream) {
    static const char *const others[] = {
        [SHIM_VARIABLE] = "that is a variable, or came from a kernel's malloc",
        [SHIM_DEVICE] = "that memory is the device's, and needs cudaFree",
        [SHIM_POOLED] = "that memory is the device's, and needs cudaFreeAsync",
        [SHIM_ARRAY] = "that is an array, and needs cudaFreeArray",
        [SHIM_MANAGED] = "that memory is managed, and needs cudaFree",
        [SHIM_MANAGED_VARIABLE] = "that is a __managed__ variable",
        [SHIM_PINNED] = "that memory is pinned, and needs cudaFreeHost",
        [SHIM_REGISTERED] = "that memory was registered, and needs cudaHostUnregister"};
    RETURN_IF_FAILED(shim_begin(call));
    if (!pointer) {
        return cudaSuccess;
    }
    const ShimMemory memory = shim_memory_at(pointer);
    REQUIRE_IN(call, memory.buffer && memory.buffer->address == (uintptr_t)pointer,
               cudaErrorInvalidValue,
               "that pointer was not allocated by CUDA, or has been freed already");
    REQUIRE_IN(call, kinds_taken >> memory.kind & 1,
               stream && memory.kind == SHIM_MANAGED ? cudaErrorNotSupported
                                                     : cudaErrorInvalidValue,
               others[memory.kind]);
    RETURN_IF_FAILED(stream || memory.kind == SHIM_POOLED ? cudaSuccess : shim_wait(NULL));
    release(call, memory, stream);
    return cudaSuccess;
}

cudaError_t shim_free(const char *call, void *pointer, SimStream *stream) {
    return free_one_of(call, pointer,
                       1 << SHIM_DEVICE | 1 << SHIM_POOLED | 1 << SHIM_ARRAY |
                           (stream ? 0 : 1 << SHIM_MANAGED),
                       stream);
}

void shim_free_all(void) {
    const PtxMemory *memory = sim_lock();
    for (size_t i = 0; i < memory->buffer_count && i < kind_count; i++) {
        if (memory->buffers[i] && kinds[i] != SHIM_VARIABLE && kinds[i] != SHIM_MANAGED_VARIABLE) {
            release("cudaDeviceReset", (ShimMemory){kinds[i], memory->buffers[i]}, NULL);
        }
    }
    sim_unlock();
}

// clang-format off
cudaError_t cudaMalloc(void **devPtr, size_t size) { return shim_allocate(CALL, devPtr, size, SHIM_DEVICE, NULL); }
cudaError_t cudaMallocHost(void **ptr, size_t size) { return shim_allocate(CALL, ptr, size, SHIM_PINNED, NULL); }
cudaError_t cudaFree(void *devPtr) { return shim_free(CALL, devPtr, NULL); }
cudaError_t cudaFreeHost(void *ptr) { return free_one_of(CALL, ptr, 1 << SHIM_PINNED, NULL); }
// clang-format on

cudaError_t cudaHostAlloc(void **pHost, size_t size, unsigned flags) {
    REQUIRE(flags <= HOST_FLAGS, UNKNOWN_FLAG);
    return shim_allocate(CALL, pHost, size, SHIM_PINNED, NULL);
}

cudaError_t cudaMallocManaged(void **devPtr, size_t size, unsigned flags) {
    REQUIRE(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost, UNKNOWN_FLAG);
    return shim_allocate(CALL, devPtr, size, SHIM_MANAGED, NULL);
}

static cudaError_t allocate_rows(const char *call, void **pointer, size_t *pitch, size_t width,
                                 size_t rows) {
    REQUIRE_IN(call, pitch, cudaErrorInvalidValue, NULL_POINTER);
    *pitch = (width + PITCH_ALIGNMENT - 1) / PITCH_ALIGNMENT * PITCH_ALIGNMENT;
    size_t bytes = 0;
    REQUIRE_IN(call, !__builtin_mul_overflow(*pitch, rows, &bytes), cudaErrorInvalidValue,
               "its size does not fit in a size_t. See that no side is negative");
    return shim_allocate(call, pointer, bytes, SHIM_DEVICE, NULL);
}

cudaError_t cudaMallocPitch(void **devPtr, size_t *pitch, size_t width, size_t height) {
    return allocate_rows(CALL, devPtr, pitch, width, height);
}

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pitchedDevPtr, struct cudaExtent extent) {
    REQUIRE(pitchedDevPtr, NULL_POINTER);
    *pitchedDevPtr = (struct cudaPitchedPtr){.xsize = extent.width, .ysize = extent.height};
    return allocate_rows(CALL, &pitchedDevPtr->ptr, &pitchedDevPtr->pitch, extent.width,
                         extent.height * extent.depth);
}

cudaError_t cudaHostRegister(void *ptr, size_t size, unsigned flags) {
    RETURN_IF_FAILED(shim_begin(CALL));
    REQUIRE(ptr && size, "it was given no memory");
    REQUIRE(flags <= HOST_FLAGS, UNKNOWN_FLAG);
    const ShimMemoryKind first = shim_memory_at(ptr).kind;
    const ShimMemoryKind last = shim_memory_at((char *)ptr + size - 1).kind;
    if (first == SHIM_REGISTERED || last == SHIM_REGISTERED) {
        return shim_failed(cudaErrorHostMemoryAlreadyRegistered);
    }
    REQUIRE(first == SHIM_PAGEABLE, "that memory came from CUDA, and needs no registering");
    shim_set_kind(sim_share(CALL, ptr, size), SHIM_REGISTERED);
    return cudaSuccess;
}

cudaError_t cudaHostUnregister(void *ptr) {
    REQUIRE(ptr, NULL_POINTER);
    REQUIRE_IN(CALL, shim_memory_at(ptr).kind != SHIM_PAGEABLE, cudaErrorHostMemoryNotRegistered,
               "that memory is not registered");
    return free_one_of(CALL, ptr, 1 << SHIM_REGISTERED, NULL);
}

cudaError_t cudaHostGetDevicePointer(void **pDevice, void *pHost, unsigned flags) {
    RETURN_IF_FAILED(shim_begin(CALL));
    REQUIRE(pDevice, NULL_POINTER);
    REQUIRE(flags == 0, UNKNOWN_FLAG);
    const ShimMemoryKind kind = shim_memory_at(pHost).kind;
    const bool is_mapped = kind == SHIM_PINNED || kind == SHIM_REGISTERED;
    *pDevice = is_mapped ? pHost : NULL;
    return is_mapped ? cudaSuccess : shim_failed(cudaErrorInvalidValue);
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *ptr) {
    RETURN_IF_FAILED(shim_begin(CALL));
    REQUIRE(attributes, NULL_POINTER);
    const ShimMemory memory = shim_memory_at(ptr);
    *attributes = (struct cudaPointerAttributes){
        .type = !memory.buffer                 ? cudaMemoryTypeUnregistered
                : shim_is_managed(memory.kind) ? cudaMemoryTypeManaged
                : shim_is_hosts(memory.kind)   ? cudaMemoryTypeHost
                                               : cudaMemoryTypeDevice,
        .device = memory.buffer ? 0 : cudaInvalidDeviceId,
        .devicePointer = memory.buffer ? (void *)ptr : NULL,
        .hostPointer = memory.kind >= SHIM_MANAGED ? (void *)ptr : NULL};
    return cudaSuccess;
}

cudaError_t shim_check_managed(const char *call, const void *start, size_t bytes) {
    const ShimMemory memory = shim_memory_at(start);
    REQUIRE_IN(call, shim_is_managed(memory.kind), cudaErrorInvalidValue,
               "it takes only managed memory");
    REQUIRE_IN(call,
               bytes > 0 &&
                   bytes <= memory.buffer->address + memory.buffer->bytes - (uintptr_t)start,
               cudaErrorInvalidValue, "its size is 0, or goes past the end of the allocation");
    return cudaSuccess;
}

#if CUDART_VERSION >= 13000
cudaError_t cudaMemAdvise(const void *devPtr, size_t count, enum cudaMemoryAdvise advice,
                          struct cudaMemLocation location) {
    const int device = location.type == cudaMemLocationTypeDevice ? location.id : cudaCpuDeviceId;
#else
cudaError_t cudaMemAdvise(const void *devPtr, size_t count, enum cudaMemoryAdvise advice,
                          int device) {
#endif
    RETURN_IF_FAILED(shim_begin(CALL));
    RETURN_IF_FAILED(shim_check_managed(CALL, devPtr, count));
    REQUIRE(advice >= cudaMemAdviseSetReadMostly && advice <= cudaMemAdviseUnsetAccessedBy,
            UNKNOWN_FLAG);
    REQUIRE(device == 0 || device == cudaCpuDeviceId || advice < cudaMemAdviseSetPreferredLocation,
            "there is no device of that number");
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *free, size_t *total) {
    RETURN_IF_FAILED(shim_begin(CALL));
    sim_data_sheet();
    const PtxMemory *memory = sim_lock();
    *(total ? total : &(size_t){0}) = memory->most_bytes;
    *(free ? free : &(size_t){0}) = memory->most_bytes - memory->used_bytes;
    sim_unlock();
    return cudaSuccess;
}
