// The calls that use a stream, apart from copies and launches. per_thread.c includes this.
#include <stdlib.h>

#include "runtime.h"

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    SimStream *queue = NULL;
    RETURN_IF_FAILED(shim_begin_in(CALL, stream, &queue));
    return shim_wait(queue);
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    SimStream *queue = NULL;
    RETURN_IF_FAILED(shim_begin_in(CALL, stream, &queue));
    SimClock *clock = sim_stream_clock(queue);
    const bool is_finished = sim_poll(clock);
    free(clock);
    return is_finished ? shim_begin(CALL) : cudaErrorNotReady;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    SimStream *queue = NULL;
    ShimHandle *found = NULL;
    RETURN_IF_FAILED(shim_begin_in(CALL, stream, &queue));
    RETURN_IF_FAILED(shim_find_event(CALL, event, &found));
    sim_lock();
    sim_stream_wait(queue, NULL); // In the legacy stream, an event orders the others as work does.
    free(found->clock);
    found->clock = sim_stream_clock(queue);
    sim_unlock();
    return cudaSuccess;
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
    REQUIRE(flags == cudaEventRecordDefault, UNKNOWN_FLAG);
    return cudaEventRecord(event, stream);
}

// It waits for the event as it was last recorded, which may be never.
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
    SimStream *queue = NULL;
    ShimHandle *found = NULL;
    RETURN_IF_FAILED(shim_begin_in(CALL, stream, &queue));
    RETURN_IF_FAILED(shim_find_event(CALL, event, &found));
    REQUIRE(flags == cudaEventWaitDefault, UNKNOWN_FLAG);
    sim_lock();
    sim_stream_wait(queue, found->clock);
    sim_unlock();
    return cudaSuccess;
}

typedef struct {
    cudaHostFn_t function;
    cudaStreamCallback_t callback;
    cudaStream_t stream;
    void *data;
} HostCall;

// After a kernel's error a callback is still called, and a host function is not.
static void make_host_call(void *context, PtxError error) {
    const HostCall *call = context;
    shim_is_in_host_function = true;
    if (call->callback) {
        call->callback(call->stream, shim_error_of(error), call->data);
    } else if (!error) {
        call->function(call->data);
    }
    shim_is_in_host_function = false;
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t fn, void *userData) {
    SimStream *queue = NULL;
    RETURN_IF_FAILED(shim_begin_in(CALL, stream, &queue));
    REQUIRE(fn, NULL_POINTER);
    sim_call_host(CALL, queue, make_host_call, &(HostCall){fn, .data = userData});
    return cudaSuccess;
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback,
                                  void *userData, unsigned flags) {
    SimStream *queue = NULL;
    RETURN_IF_FAILED(shim_begin_in(CALL, stream, &queue));
    REQUIRE(callback, NULL_POINTER);
    REQUIRE(flags == 0, UNKNOWN_FLAG);
    sim_call_host(CALL, queue, make_host_call, &(HostCall){NULL, callback, stream, userData});
    return cudaSuccess;
}

cudaError_t cudaMallocAsync(void **devPtr, size_t size, cudaStream_t hStream) {
    SimStream *queue = NULL;
    RETURN_IF_FAILED(shim_begin_in(CALL, hStream, &queue));
    return shim_allocate(CALL, devPtr, size, SHIM_POOLED, queue);
}

cudaError_t cudaFreeAsync(void *devPtr, cudaStream_t hStream) {
    SimStream *queue = NULL;
    RETURN_IF_FAILED(shim_begin_in(CALL, hStream, &queue));
    return shim_free(CALL, devPtr, queue);
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *devPtr, size_t length,
                                     unsigned flags) {
    RETURN_IF_FAILED(shim_begin_in(CALL, stream, &(SimStream *){NULL}));
    RETURN_IF_FAILED(shim_check_managed(CALL, devPtr, 1));
    REQUIRE(length == 0 || length == shim_memory_at(devPtr).buffer->bytes,
            "the length must be 0 or that of the whole allocation");
    REQUIRE(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost ||
                flags == cudaMemAttachSingle,
            UNKNOWN_FLAG);
    REQUIRE(flags != cudaMemAttachSingle ||
                (stream ? stream : SHIM_DEFAULT_STREAM) != cudaStreamLegacy,
            "memory cannot be attached to the legacy default stream alone");
    return cudaSuccess;
}

// A prefetch changes no byte, so it has no place in the order.
static cudaError_t prefetch(const char *call, const void *start, size_t count, int device,
                            cudaStream_t stream) {
    RETURN_IF_FAILED(shim_begin_in(call, stream, &(SimStream *){NULL}));
    RETURN_IF_FAILED(shim_check_managed(call, start, count));
    return device == cudaCpuDeviceId ? cudaSuccess : shim_check_device(device);
}

#if CUDART_VERSION >= 13000
cudaError_t cudaMemPrefetchAsync(const void *devPtr, size_t count, struct cudaMemLocation location,
                                 unsigned flags, cudaStream_t stream) {
    const bool is_device = location.type == cudaMemLocationTypeDevice;
    return prefetch(CALL, devPtr, count, is_device ? location.id : cudaCpuDeviceId, stream);
}
#else
cudaError_t cudaMemPrefetchAsync(const void *devPtr, size_t count, int dstDevice,
                                 cudaStream_t stream) {
    return prefetch(CALL, devPtr, count, dstDevice, stream);
}
#endif

cudaError_t cudaStreamGetFlags(cudaStream_t hStream, unsigned *flags) {
    ShimHandle found = {0};
    RETURN_IF_FAILED(shim_find_stream(CALL, hStream ? hStream : SHIM_DEFAULT_STREAM, &found));
    REQUIRE(flags, NULL_POINTER);
    *flags = found.flags;
    return cudaSuccess;
}

cudaError_t cudaStreamGetPriority(cudaStream_t hStream, int *priority) {
    ShimHandle found = {0};
    RETURN_IF_FAILED(shim_find_stream(CALL, hStream ? hStream : SHIM_DEFAULT_STREAM, &found));
    REQUIRE(priority, NULL_POINTER);
    *priority = found.priority;
    return cudaSuccess;
}

cudaError_t cudaStreamSetAttribute(cudaStream_t hStream, cudaStreamAttrID attr,
                                   const cudaStreamAttrValue *value) {
    return shim_begin_in(CALL, hStream, &(SimStream *){NULL});
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream,
                                  enum cudaStreamCaptureStatus *pCaptureStatus) {
    REQUIRE(pCaptureStatus, NULL_POINTER);
    *pCaptureStatus = cudaStreamCaptureStatusNone;
    return shim_begin_in(CALL, stream, &(SimStream *){NULL});
}
