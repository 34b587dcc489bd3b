// Each thread's last error, and the errors of kernels, which are sticky.
#include <stdio.h>
#include <stdlib.h>

#include "runtime.h"

static _Thread_local cudaError_t last_error;
_Thread_local bool shim_is_in_host_function;
bool shim_is_device_lost;

const char *shim_plain_name(const char *function) {
    static _Thread_local char name[64];
    size_t length = 0;
    for (; function[length] && function[length] != '_' && length + 1 < sizeof name; length++) {
        name[length] = function[length];
    }
    name[length] = '\0';
    return name;
}

cudaError_t shim_failed(cudaError_t error) {
    last_error = error ? error : last_error;
    return error;
}

cudaError_t shim_refused(const char *call, cudaError_t error, const char *reason) {
    const SimTrace trace = sim_trace();
    sim_refuse(NULL, call, cudaGetErrorName(error), reason, &trace);
    return shim_failed(error);
}

cudaError_t shim_error_of(PtxError error) {
    static const cudaError_t errors[] = {[PTX_ILLEGAL_ADDRESS] = cudaErrorIllegalAddress,
                                         [PTX_MISALIGNED_ADDRESS] = cudaErrorMisalignedAddress,
                                         [PTX_TRAPPED] = cudaErrorLaunchFailure,
                                         [PTX_ASSERTED] = cudaErrorAssert};
    return errors[error];
}

cudaError_t shim_begin(const char *call) {
    REQUIRE_IN(
        call, !shim_is_in_host_function, cudaErrorNotPermitted,
        "a host function or a callback may not call CUDA. Make the call from the thread that "
        "queued it");
    REQUIRE_IN(call, !shim_is_device_lost, cudaErrorDevicesUnavailable,
               "cudaDeviceReset() does not undo a kernel's error. Only a new process can use the "
               "GPU again");
    return shim_failed(shim_error_of(sim_sticky_error()));
}

cudaError_t shim_wait_unflushed(const SimStream *stream) {
    SimClock *clock = sim_stream_clock(stream);
    sim_host_wait(clock);
    free(clock);
    return shim_failed(shim_error_of(sim_sticky_error()));
}

cudaError_t shim_wait(const SimStream *stream) {
    const cudaError_t error = shim_wait_unflushed(stream);
    sim_flush_printf();
    return error;
}

// Even a sticky error is cleared here. It is the next call that gives it again.
cudaError_t cudaPeekAtLastError(void) {
    return last_error;
}

cudaError_t cudaGetLastError(void) {
    const cudaError_t error = cudaPeekAtLastError();
    last_error = cudaSuccess;
    return error;
}
