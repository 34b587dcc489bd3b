// Which calls wait for a kernel that is still running, and which flush what it printed.
#include "support.cuh"

// On a GPU this outlasts any call that does not wait for it.
__global__ void slow(int naps) {
    for (int i = 0; i < naps; i++) {
        __nanosleep(1000000);
    }
}
__global__ void greet() {
    printf("the kernel's output\n");
}
__device__ float variable;

static float *device, *pinned, *managed, host[1 << 18];
static void *pointer;
static cudaStream_t stream, second, unblocked;
static cudaEvent_t event, running;

template <typename Call> static void try_waiting(const char *name, cudaStream_t busy, Call call) {
    slow<<<1, 1, 0, busy>>>(50);
    CHECK(cudaEventRecord(running, busy));
    call();
    const cudaError_t state = cudaEventQuery(running);
    printf("%s | exact | %s, %s\n", name, state ? "goes on" : "waits",
           cudaGetErrorName(cudaGetLastError()));
    CHECK(cudaDeviceSynchronize());
}
#define WAITS(busy, ...) try_waiting(#busy " is busy: " #__VA_ARGS__, busy, [] { __VA_ARGS__; })

#define FLUSHES(...)                                                                               \
    greet<<<1, 1, 0, stream>>>();                                                                  \
    __VA_ARGS__;                                                                                   \
    printf("after %s\n", #__VA_ARGS__);                                                            \
    CHECK(cudaDeviceSynchronize())

static void poll_stream() {
    while (cudaStreamQuery(stream) == cudaErrorNotReady) {
    }
}

int main() {
    const auto up = cudaMemcpyHostToDevice, down = cudaMemcpyDeviceToHost, any = cudaMemcpyDefault;
    device = upload(std::vector<float>(1 << 18));
    CHECK(cudaMallocHost(&pinned, 400));
    CHECK(cudaMallocManaged(&managed, 400));
    CHECK(cudaStreamCreate(&stream));
    CHECK(cudaStreamCreate(&second));
    CHECK(cudaStreamCreateWithFlags(&unblocked, cudaStreamNonBlocking));
    CHECK(cudaEventCreate(&event));
    CHECK(cudaEventCreate(&running));
    CHECK(cudaMemcpyToSymbol(variable, host, 4));
    FLUSHES(slow<<<1, 1>>>(0));

    WAITS(stream, cudaGetLastError());
    WAITS(stream, cudaStreamSynchronize(stream));
    WAITS(stream, cudaStreamSynchronize(second));
    WAITS(stream, cudaStreamSynchronize(0));
    WAITS(0, cudaStreamSynchronize(stream));
    WAITS(0, cudaEventRecord(event, stream), cudaEventSynchronize(event));
    WAITS(0, cudaEventRecord(event, unblocked), cudaEventSynchronize(event));
    WAITS(0, cudaEventRecord(event, cudaStreamPerThread), cudaEventSynchronize(event));
    WAITS(stream, cudaEventRecord(event), cudaEventSynchronize(event));
    WAITS(unblocked, cudaEventRecord(event), cudaEventSynchronize(event));
    WAITS(unblocked, cudaStreamWaitEvent(second, running), cudaStreamSynchronize(second));
    WAITS(stream, cudaEventRecord(event), cudaEventRecord(event, second),
          cudaEventSynchronize(event));
    WAITS(unblocked, cudaMemcpy(host, device, 4, down));
    WAITS(cudaStreamPerThread, cudaMemcpy(host, device, 4, down));
    WAITS(stream, cudaMemcpy(host, device, 4, down));
    WAITS(stream, cudaMemcpy(host, device, 0, down));
    WAITS(stream, cudaMemcpy(pinned, device, 4, down));
    WAITS(stream, cudaMemcpy(device, host, 4, up));
    WAITS(stream, cudaMemcpy(device, host, sizeof host, up));
    WAITS(stream, cudaMemcpy(device, pinned, 4, up));
    WAITS(stream, cudaMemcpy(device, device + 1, 4, any));
    WAITS(stream, cudaMemcpy(host, host + 1, 4, any));
    WAITS(stream, cudaMemcpy(managed, device, 4, any));
    WAITS(stream, cudaMemcpy(device, managed, 4, any));
    WAITS(stream, cudaMemcpy(managed, managed + 1, 4, any));
    WAITS(stream, cudaMemcpyToSymbol(variable, host, 4));
    WAITS(stream, cudaMemcpyFromSymbol(host, variable, 4));
    WAITS(stream, cudaMemcpyAsync(host, device, 4, down, stream));
    WAITS(stream, cudaMemcpyAsync(pinned, device, 4, down, stream));
    WAITS(stream, cudaMemcpyAsync(device, host, 4, up, stream));
    WAITS(stream, cudaMemcpyAsync(device, pinned, 4, up, stream));
    WAITS(stream, cudaMemcpyAsync(host, pinned, 4, any, stream));
    WAITS(stream, cudaMemcpyAsync(pinned, pinned + 1, 4, any, stream));
    WAITS(stream, cudaMemcpyAsync(host, managed, 4, any, stream));
    WAITS(stream, cudaMemcpyAsync(managed, host, 4, any, stream));
    WAITS(stream, cudaMemcpyAsync(pinned, managed, 4, any, stream));
    WAITS(stream, cudaMemcpyAsync(managed, device, 4, any, stream));
    WAITS(stream, cudaMemset(device, 0, 4));
    WAITS(stream, cudaMemset(pinned, 0, 4));
    WAITS(stream, cudaMemset(managed, 0, 4));
    WAITS(stream, cudaMemsetAsync(pinned, 0, 4, stream));
    WAITS(stream, cudaMemsetAsync(managed, 0, 4, stream));
    WAITS(stream, cudaMalloc(&pointer, 4));
    WAITS(unblocked, cudaFree(pointer));
    WAITS(stream, cudaFree(nullptr));
    WAITS(stream, cudaMallocHost(&pointer, 4));
    WAITS(unblocked, cudaFreeHost(pointer));
    WAITS(stream, cudaMallocManaged(&pointer, 4));
    WAITS(unblocked, cudaFree(pointer));
    WAITS(stream, cudaHostRegister(host, 4096, 0));
    WAITS(unblocked, cudaHostUnregister(host));
    CHECK(cudaMallocAsync(&pointer, 4, stream));
    WAITS(stream, cudaFreeAsync(pointer, stream));
    WAITS(stream, cudaMallocAsync(&pointer, 4, stream));
    WAITS(stream, cudaFree(pointer));
    static cudaArray_t array;
    const auto format = cudaCreateChannelDesc<float>();
    CHECK(cudaMallocArray(&array, &format, 8, 8));
    WAITS(unblocked, cudaFreeArray(array));
    WAITS(second, cudaStreamDestroy(second));
    WAITS(stream, printf("%d\n", cudaEventElapsedTime((float *)host, event, running)));

    FLUSHES(cudaDeviceSynchronize());
    FLUSHES(cudaStreamSynchronize(stream));
    FLUSHES(cudaEventRecord(event, stream), cudaEventSynchronize(event));
    FLUSHES(cudaMemcpy(host, device, 4, down));
    FLUSHES(cudaMemcpy(device, pinned, 4, up));
    FLUSHES(cudaMemcpy(device, host, 4, up));
    FLUSHES(cudaMemcpyAsync(host, device, 4, down, stream));
    FLUSHES(cudaMemset(pinned, 0, 4));
    FLUSHES(poll_stream());
    FLUSHES(cudaEventRecord(event, stream); while (cudaEventQuery(event)){});
    CHECK(cudaMalloc(&pointer, 4));
    FLUSHES(cudaFree(pointer));
    CHECK(cudaMallocHost(&pointer, 4));
    FLUSHES(cudaFreeHost(pointer));
    FLUSHES(cudaLaunchHostFunc(
                stream, [](void *) { puts("the host function"); }, nullptr),
            poll_stream());
    FLUSHES(cudaDeviceReset());
}
