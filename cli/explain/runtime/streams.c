// Streams and events, and the calls that wait for an event or for the whole device.
#include <stdlib.h>

#include "runtime.h"

enum { FIRST_HANDLE = 16, HIGHEST_PRIORITY = -5 }; // CUDA's own streams have the lowest handles.

// A handle is an index here, and is never used again, so one that is stale can be told.
static ShimHandle **handles;
static size_t handle_count;

static void *add_handle(ShimHandle contents) {
    sim_lock();
    if ((handle_count & (handle_count - 1)) == 0) {
        handles = realloc(handles, (2 * handle_count + 1) * sizeof(ShimHandle *)); // NOLINT
    }
    ShimHandle *handle = malloc(sizeof *handle);
    if (!handles || !handle) {
        abort();
    }
    *handle = contents;
    handles[handle_count] = handle;
    void *number = as_pointer(FIRST_HANDLE + handle_count++);
    sim_unlock();
    return number;
}

static ShimHandle *handle_at(const void *number) {
    const size_t index = (uintptr_t)number - FIRST_HANDLE;
    sim_lock();
    ShimHandle *handle = index < handle_count ? handles[index] : NULL;
    sim_unlock();
    return handle;
}

static void destroy(ShimHandle *handle) {
    if (handle->kind == SHIM_STREAM) {
        sim_destroy_stream(handle->stream);
    }
    free(handle->clock);
    free(handle->settings);
    *handle = (ShimHandle){SHIM_DESTROYED};
}

void shim_destroy_handles(void) {
    for (size_t i = 0; i < handle_count; i++) {
        if (!handles[i]->settings) {
            destroy(handles[i]);
        }
    }
}

void *shim_add_library_handle(ShimHandleKind kind, size_t settings_bytes) {
    void *settings = calloc(1, settings_bytes);
    if (!settings) {
        abort();
    }
    return add_handle((ShimHandle){kind, .settings = settings});
}

void *shim_settings_of(const void *handle, ShimHandleKind kind) {
    const ShimHandle *known = handle_at(handle);
    return known && known->kind == kind ? known->settings : NULL;
}

void shim_destroy_handle(const void *handle) {
    destroy(handle_at(handle));
}

cudaError_t shim_find_stream(const char *call, cudaStream_t handle, ShimHandle *found) {
    RETURN_IF_FAILED(shim_begin(call));
    if (handle == cudaStreamLegacy || handle == cudaStreamPerThread) {
        *found = (ShimHandle){.stream = sim_default_stream(handle == cudaStreamPerThread)};
        return cudaSuccess;
    }
    const ShimHandle *known = handle_at(handle);
    REQUIRE_IN(call, known && known->kind == SHIM_STREAM, cudaErrorInvalidResourceHandle,
               "the stream was never created, or has been destroyed");
    *found = *known;
    return cudaSuccess;
}

cudaError_t shim_find_event(const char *call, cudaEvent_t handle, ShimHandle **found) {
    RETURN_IF_FAILED(shim_begin(call));
    *found = handle_at(handle);
    REQUIRE_IN(call, *found && (*found)->kind == SHIM_EVENT, cudaErrorInvalidResourceHandle,
               "the event was never created, or has been destroyed");
    return cudaSuccess;
}

static cudaError_t create_stream(const char *call, cudaStream_t *stream, unsigned flags,
                                 int priority) {
    RETURN_IF_FAILED(shim_begin(call));
    REQUIRE_IN(call, stream, cudaErrorInvalidValue, NULL_POINTER);
    REQUIRE_IN(call, flags <= cudaStreamNonBlocking, cudaErrorInvalidValue, UNKNOWN_FLAG);
    *stream = add_handle((ShimHandle){SHIM_STREAM, flags,
                                      priority > 0                  ? 0
                                      : priority < HIGHEST_PRIORITY ? HIGHEST_PRIORITY
                                                                    : priority,
                                      sim_new_stream(flags != cudaStreamNonBlocking)});
    return cudaSuccess;
}

// clang-format off
cudaError_t cudaStreamCreate(cudaStream_t *pStream) { return create_stream(CALL, pStream, 0, 0); }
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *pStream, unsigned flags) { return create_stream(CALL, pStream, flags, 0); }
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *pStream, unsigned flags, int priority) { return create_stream(CALL, pStream, flags, priority); }
cudaError_t cudaEventCreate(cudaEvent_t *event) { return cudaEventCreateWithFlags(event, 0); }
// clang-format on

cudaError_t cudaDeviceGetStreamPriorityRange(int *leastPriority, int *greatestPriority) {
    *(leastPriority ? leastPriority : &(int){0}) = 0;
    *(greatestPriority ? greatestPriority : &(int){0}) = HIGHEST_PRIORITY;
    return cudaSuccess;
}

// It does not wait: the stream's work goes on.
cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    ShimHandle found = {0};
    RETURN_IF_FAILED(shim_find_stream(CALL, stream ? stream : cudaStreamLegacy, &found));
    REQUIRE_IN(CALL, found.kind == SHIM_STREAM, cudaErrorInvalidResourceHandle,
               "a default stream cannot be destroyed");
    destroy(handle_at(stream));
    return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize(void) {
    RETURN_IF_FAILED(shim_begin(CALL));
    return shim_wait(NULL);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
    RETURN_IF_FAILED(shim_begin(CALL));
    REQUIRE(event, NULL_POINTER);
    REQUIRE(flags < 2 * cudaEventInterprocess, UNKNOWN_FLAG);
    REQUIRE(!(flags & cudaEventInterprocess) || flags & cudaEventDisableTiming,
            "cudaEventInterprocess needs cudaEventDisableTiming");
    *event = add_handle((ShimHandle){SHIM_EVENT, flags});
    return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    ShimHandle *found = NULL;
    RETURN_IF_FAILED(shim_find_event(CALL, event, &found));
    destroy(found);
    return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    ShimHandle *found = NULL;
    RETURN_IF_FAILED(shim_find_event(CALL, event, &found));
    sim_lock();
    sim_host_wait(found->clock);
    sim_flush_printf();
    sim_unlock();
    return shim_begin(CALL);
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    ShimHandle *found = NULL;
    RETURN_IF_FAILED(shim_find_event(CALL, event, &found));
    sim_lock();
    const bool is_finished = sim_poll(found->clock);
    sim_unlock();
    return is_finished ? shim_begin(CALL) : cudaErrorNotReady;
}

cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end) {
    ShimHandle *first = NULL;
    ShimHandle *second = NULL;
    REQUIRE(ms, NULL_POINTER);
    RETURN_IF_FAILED(shim_find_event(CALL, start, &first));
    RETURN_IF_FAILED(shim_find_event(CALL, end, &second));
    REQUIRE_IN(CALL, first->clock && second->clock, cudaErrorInvalidResourceHandle,
               "an event has not been recorded");
    REQUIRE_IN(CALL, !((first->flags | second->flags) & cudaEventDisableTiming),
               cudaErrorInvalidResourceHandle, "an event was created with cudaEventDisableTiming");
    // A program may keep asking until the answer is there, so the poll counts here too.
    const bool has_started = sim_poll(first->clock);
    if (!sim_poll(second->clock) || !has_started) {
        const SimTrace trace = sim_trace(); // Reported, but cudaGetLastError never gives this one.
        sim_refuse(
            NULL, CALL, cudaGetErrorName(cudaErrorNotReady),
            "nothing has waited for the events. Call cudaEventSynchronize() on the later one "
            "first",
            &trace);
        return cudaErrorNotReady;
    }
    *ms = (float)sim_elapsed_ms(first->clock, second->clock);
    return cudaSuccess;
}
