// What can be wrong with a card or its driver, and made-up times. The linker sends these calls here
// before they reach the stand-in.
#include <cuda_runtime_api.h>
#include <stdlib.h>

#include "stand_in.h"

bool stand_in_has_fault(const char *fault) {
    const char *wanted = getenv("STAND_IN_FAULT");
    return wanted && same_string(wanted, fault);
}

// NOLINTBEGIN(bugprone-reserved-identifier)
cudaError_t __real_cudaGetDeviceCount(int *count);
cudaError_t __real_cudaSetDevice(int device);
cudaError_t __real_cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel);
cudaError_t __real_cudaMallocHost(void **start, size_t bytes);
cudaError_t __real_cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end);

cudaError_t __wrap_cudaDriverGetVersion(int *version) {
    *version = stand_in_has_fault("no-driver")    ? 0
               : stand_in_has_fault("old-driver") ? 11040
                                                  : CUDART_VERSION;
    return cudaSuccess;
}

cudaError_t __wrap_cudaGetDeviceCount(int *count) {
    *count = 0;
    return stand_in_has_fault("no-driver") || stand_in_has_fault("old-driver")
               ? cudaErrorInsufficientDriver
           : stand_in_has_fault("no-card")       ? cudaErrorNoDevice
           : stand_in_has_fault("broken-driver") ? cudaErrorSystemDriverMismatch
                                                 : __real_cudaGetDeviceCount(count);
}

cudaError_t __wrap_cudaSetDevice(int device) {
    return stand_in_has_fault("taken") ? cudaErrorDevicesUnavailable : __real_cudaSetDevice(device);
}

cudaError_t __wrap_cudaFuncGetAttributes(struct cudaFuncAttributes *attributes,
                                         const void *kernel) {
    return stand_in_has_fault("architecture") ? cudaErrorNoKernelImageForDevice
           : stand_in_has_fault("new-ptx")    ? cudaErrorUnsupportedPtxVersion
                                              : __real_cudaFuncGetAttributes(attributes, kernel);
}

cudaError_t __wrap_cudaMallocHost(void **start, size_t bytes) {
    return stand_in_has_fault("unpinnable") ? cudaErrorMemoryAllocation
                                            : __real_cudaMallocHost(start, bytes);
}

// A third has more digits than a file keeps, which a replay must not notice.
cudaError_t __wrap_cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end) {
    static int calls;
    const cudaError_t error = __real_cudaEventElapsedTime(ms, start, end);
    *ms = (stand_in_has_fault("scattered") ? (float)(1 + calls++ % 3) : 1) / 3;
    return error;
}
// NOLINTEND(bugprone-reserved-identifier)
