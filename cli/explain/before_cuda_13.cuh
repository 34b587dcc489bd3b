// Calls that CUDA 13 changed or dropped, in the form that most books and courses have them.
#include <cuda_runtime.h>

inline cudaMemLocation warplab_location_of(int device) {
    cudaMemLocation location = {};
    location.type = device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice;
    location.id = device == cudaCpuDeviceId ? 0 : device;
    return location;
}

inline cudaError_t cudaMemPrefetchAsync(const void *start, size_t bytes, int device,
                                        cudaStream_t stream = 0) {
    return cudaMemPrefetchAsync(start, bytes, warplab_location_of(device), 0, stream);
}

inline cudaError_t cudaMemAdvise(const void *start, size_t bytes, cudaMemoryAdvise advice,
                                 int device) {
    return cudaMemAdvise(start, bytes, advice, warplab_location_of(device));
}

#define cudaThreadSynchronize cudaDeviceSynchronize
#define cudaThreadExit cudaDeviceReset
