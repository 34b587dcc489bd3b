// Launches and calls that CUDA refuses, and the error that each gives.
#include <assert.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support.cuh"

__global__ void plain(float *out) {
    *out = 1;
}
__global__ void __launch_bounds__(128) bounded(float *out) {
    *out = 1;
}
__global__ void __cluster_dims__(4) clustered(float *out) {
    *out = 1;
}
__global__ void heavy(float *out) {
    float value[100];
#pragma unroll
    for (int i = 0; i < 100; i++) {
        value[i] = ((volatile float *)out)[i];
    }
#pragma unroll
    for (int i = 0; i < 100; i++) {
        ((volatile float *)out)[i] = value[i * 37 % 100];
    }
}
__global__ void trapping() {
    __trap();
}
__global__ void asserting(float *out) {
    assert(!out);
}
__global__ void allocating(size_t bytes, int times, bool frees, int *got) {
    *got = 0;
    for (int i = 0; i < times; i++) {
        void *volatile block = malloc(bytes);
        *got += block != nullptr;
        free(frees ? block : nullptr);
    }
}
__global__ void printing(int *results, const char *no_format) {
    results[0] = printf("no values\n");
    results[1] = printf("%d %s %*d %%\n", 1, "two", 3, 4);
    results[2] = printf(no_format);
}
__constant__ float table[4];
__managed__ float shared_value;

// Prints what a call returns, and what it leaves for cudaGetLastError.
#define TRY(...) show(#__VA_ARGS__, (__VA_ARGS__))
#define LAUNCH(...) show(#__VA_ARGS__, ((__VA_ARGS__), cudaPeekAtLastError()))
#define VALUE(...) printf("%s | exact | %lld\n", #__VA_ARGS__, (long long)(__VA_ARGS__))
static void show(const char *call, cudaError_t error) {
    printf("%s | exact | %s %s\n", call, cudaGetErrorName(error),
           cudaGetErrorName(cudaGetLastError()));
}

static const auto up = cudaMemcpyHostToDevice, down = cudaMemcpyDeviceToHost,
                  across = cudaMemcpyDeviceToDevice;
static float *device, *other, *pinned, *managed, host[4096], ms;
static void *pointer;
static size_t bytes;
static int number;
static unsigned flags;
static cudaStream_t stream;
static cudaEvent_t event;

static void launches() {
    const auto most_shared = cudaFuncAttributeMaxDynamicSharedMemorySize;
    const auto carveout = cudaFuncAttributePreferredSharedMemoryCarveout;
    void *arguments[] = {&device};
    cudaFuncAttributes attributes;
    LAUNCH(plain<<<1, 1>>>(device));
    LAUNCH(plain<<<1, 1024>>>(device));
    LAUNCH(plain<<<1, 1025>>>(device));
    LAUNCH(plain<<<0, 32>>>(device));
    LAUNCH(plain<<<1, 0>>>(device));
    LAUNCH(plain<<<1, dim3(64, 32)>>>(device));
    LAUNCH(plain<<<1, dim3(1, 1, 65)>>>(device));
    LAUNCH(plain<<<dim3(1, 65536), 32>>>(device));
    LAUNCH(bounded<<<1, 256>>>(device));
    LAUNCH(clustered<<<8, 32>>>(device));
    LAUNCH(clustered<<<6, 32>>>(device));
    LAUNCH(heavy<<<1, 1024>>>(device));
    LAUNCH(plain<<<1, 32, 49152>>>(device));
    LAUNCH(plain<<<1, 32, 49153>>>(device));
    LAUNCH(plain<<<0, 32>>>(device), plain<<<1, 32>>>(device));
    TRY(cudaFuncSetAttribute(plain, most_shared, -1));
    TRY(cudaFuncSetAttribute(plain, most_shared, 232449));
    TRY(cudaFuncSetAttribute(plain, most_shared, 232448));
    LAUNCH(plain<<<1, 32, 232448>>>(device));
    TRY(cudaFuncSetAttribute(plain, carveout, 101));
    TRY(cudaFuncSetAttribute(plain, carveout, -2));
    TRY(cudaFuncSetAttribute(plain, carveout, -1));
    TRY(cudaFuncSetAttribute(plain, (cudaFuncAttribute)99, 0));
    TRY(cudaFuncSetAttribute((void *)show, carveout, 0));
    TRY(cudaFuncSetCacheConfig(plain, (cudaFuncCache)9));
    TRY(cudaFuncSetCacheConfig((void *)show, cudaFuncCachePreferL1));
    TRY(cudaFuncGetAttributes(&attributes, (void *)show));
    TRY(cudaFuncGetAttributes(nullptr, plain));
    TRY(cudaLaunchKernel((void *)show, 1, 1, arguments));
    TRY(cudaLaunchKernel((void *)nullptr, 1, 1, arguments));
    TRY(cudaLaunchCooperativeKernel(plain, 264, 1024, arguments));
    TRY(cudaLaunchCooperativeKernel(plain, 265, 1024, arguments));
    TRY(cudaLaunchCooperativeKernel(plain, 133, 32, arguments, 200000));
    TRY(cudaLaunchCooperativeKernel(plain, 1, 1025, arguments));
    cudaLaunchAttribute together = {cudaLaunchAttributeCooperative};
    together.val.cooperative = 1;
    const cudaLaunchConfig_t too_large = {265, 1024, 0, 0, &together, 1};
    TRY(cudaLaunchKernelEx(&too_large, plain, device));
    TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&number, plain, 0, 0));
    TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&number, plain, -1, 0));
    TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(nullptr, plain, 32, 0));
    TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&number, (void *)show, 32, 0));
    TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&number, plain, 32, 0, 8));
    TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&number, plain, 2048, 0));
    VALUE(number);
    TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&number, bounded, 256, 0));
    VALUE(number);
    TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&number, bounded, 32, 100000));
    VALUE(number);
}

static void allocations() {
    cudaPointerAttributes attributes;
    cudaPitchedPtr volume;
    TRY(cudaMalloc((void **)nullptr, 4));
    TRY(cudaMalloc(&(pointer = host), 0));
    VALUE(!pointer);
    TRY(cudaMalloc(&(pointer = host), 1ULL << 40));
    VALUE(!pointer);
    TRY(cudaMalloc(&pointer, (size_t)-4));
    TRY(cudaMallocHost((void **)nullptr, 4));
    TRY(cudaMallocHost(&(pointer = host), 0));
    VALUE(!pointer);
    TRY(cudaMallocHost(&pointer, (size_t)-4));
    TRY(cudaHostAlloc(&pointer, 4, 64));
    TRY(cudaMallocManaged(&(pointer = host), 0));
    VALUE(!pointer);
    TRY(cudaMallocManaged(&pointer, 4, 0));
    TRY(cudaMallocManaged(&pointer, 4, cudaMemAttachSingle));
    TRY(cudaMallocManaged((void **)nullptr, 4));
    TRY(cudaMallocPitch(&pointer, nullptr, 4, 4));
    TRY(cudaMallocPitch(&pointer, &bytes, 0, 4));
    VALUE(!pointer);
    TRY(cudaMallocPitch(&pointer, &bytes, 513, 4));
    VALUE(bytes);
    TRY(cudaMallocPitch(&pointer, &bytes, 1 << 30, 1ULL << 34));
    TRY(cudaMalloc3D(&volume, {100, 3, 2}));
    VALUE(volume.pitch);
    TRY(cudaMemset3D(volume, 0, {100, 3, 2}));
    TRY(cudaMemset3D(volume, 0, {513, 3, 2}));
    TRY(cudaMemset3D(volume, 0, {100, 4, 2}));
    TRY(cudaMallocAsync(&(pointer = host), 0, stream));
    VALUE(!pointer);
    TRY(cudaMallocAsync(&pointer, 4, stream), cudaStreamSynchronize(stream), cudaFree(pointer));
    TRY(cudaMalloc(&pointer, 4), cudaFreeAsync(pointer, stream));
    TRY(cudaFreeAsync(nullptr, stream));
    TRY(cudaFreeAsync(host, stream));
    TRY(cudaFreeAsync(pinned, stream));
    TRY(cudaMallocManaged(&pointer, 4), cudaFreeAsync(pointer, stream));
    TRY(cudaFree(nullptr));
    TRY(cudaFree(host));
    TRY(cudaFree(device + 1));
    TRY(cudaFree(pinned));
    TRY(cudaFree(&shared_value));
    TRY(cudaGetSymbolAddress(&pointer, table), cudaFree(pointer));
    TRY(cudaMalloc(&pointer, 4), cudaFree(pointer), cudaFree(pointer));
    TRY(cudaFreeHost(nullptr));
    TRY(cudaFreeHost(host));
    TRY(cudaFreeHost(device));
    TRY(cudaFreeHost(managed));
    TRY(cudaMallocHost(&pointer, 8), cudaFreeHost((char *)pointer + 4));
    TRY(cudaHostRegister(nullptr, 4, 0));
    TRY(cudaHostRegister(host, 0, 0));
    TRY(cudaHostRegister(host, 4, 64));
    TRY(cudaHostRegister(pinned, 4, 0));
    TRY(cudaHostRegister(device, 4, 0));
    TRY(cudaHostRegister(managed, 4, 0));
    TRY(cudaHostUnregister(host));
    TRY(cudaHostUnregister(nullptr));
    TRY(cudaHostUnregister(pinned));
    TRY(cudaHostUnregister(device));
    TRY(cudaHostRegister(host + 4, 400, 0));
    TRY(cudaHostRegister(host + 4, 400, 0));
    TRY(cudaHostRegister(host, 32, 0));
    TRY(cudaHostUnregister(host + 5));
    TRY(cudaFreeHost(host + 4));
    TRY(cudaFree(host + 4));
    TRY(cudaHostUnregister(host + 4));
    TRY(cudaHostGetDevicePointer(&pointer, pinned + 1, 0));
    VALUE(pointer == pinned + 1);
    TRY(cudaHostGetDevicePointer(&pointer, pinned, 1));
    TRY(cudaHostGetDevicePointer(&pointer, host, 0));
    TRY(cudaHostGetDevicePointer(&pointer, device, 0));
    TRY(cudaHostGetDevicePointer(&pointer, managed, 0));
    for (float *each : {(float *)nullptr, host, pinned, device + 1, managed, &shared_value}) {
        TRY(cudaPointerGetAttributes(&attributes, each));
        VALUE(attributes.type * 100 + !!attributes.devicePointer * 10 + !!attributes.hostPointer);
        VALUE(attributes.device);
    }
    TRY(cudaStreamAttachMemAsync(stream, managed));
    TRY(cudaStreamAttachMemAsync(stream, device));
    TRY(cudaStreamAttachMemAsync(stream, managed, 4));
    TRY(cudaStreamAttachMemAsync(0, managed));
    TRY(cudaStreamAttachMemAsync(stream, managed, 0, 64));
#if CUDART_VERSION >= 13000
    const cudaMemLocation gpu = {cudaMemLocationTypeDevice, 0},
                          no_gpu = {cudaMemLocationTypeDevice, 64};
#define PREFETCH(start, count, place) cudaMemPrefetchAsync(start, count, place, 0, stream)
#else
    const int gpu = 0, no_gpu = 64;
#define PREFETCH(start, count, place) cudaMemPrefetchAsync(start, count, place, stream)
#endif
    TRY(PREFETCH(managed, 400, gpu));
    TRY(PREFETCH(managed, 0, gpu));
    TRY(PREFETCH(managed, 404, gpu));
    TRY(PREFETCH(managed, 400, no_gpu));
    TRY(PREFETCH(device, 400, gpu));
    TRY(PREFETCH(pinned, 400, gpu));
    TRY(PREFETCH(host, 400, gpu));
    TRY(cudaMemAdvise(managed, 400, cudaMemAdviseSetReadMostly, gpu));
    TRY(cudaMemAdvise(device, 400, cudaMemAdviseSetReadMostly, gpu));
    TRY(cudaMemAdvise(managed, 400, (cudaMemoryAdvise)99, gpu));
    TRY(cudaMemAdvise(managed, 400, cudaMemAdviseSetPreferredLocation, no_gpu));
}

static void copies() {
    const char *names[] = {"pageable", "pinned", "device", "managed"};
    float *const places[] = {host, pinned, device, managed};
    for (int to = 0; to < 4; to++) {
        for (int from = 0; from < 4; from++) {
            printf("to %s from %s, by each cudaMemcpyKind | exact |", names[to], names[from]);
            for (int kind = 0; kind <= 5; kind++) {
                printf(" %d", cudaMemcpy(places[to], places[from] + 4, 4, (cudaMemcpyKind)kind));
            }
            printf("\n");
        }
    }
    cudaGetLastError();
    TRY(cudaMemcpy(device, host, 404, up));
    TRY(cudaMemcpy(host, device + 1, 400, down));
    TRY(cudaMemcpy(pinned, device, 404, down));
    TRY(cudaMemcpy(managed, host, 404, up));
    TRY(cudaMemcpy(nullptr, host, 4, up));
    TRY(cudaMemcpy(device, nullptr, 4, up));
    TRY(cudaMemcpy(nullptr, nullptr, 0, up));
    TRY(cudaMemcpy(device, host, 0, (cudaMemcpyKind)9));
    TRY(cudaMemcpy(&device, host, 4, up));
    TRY(cudaMemcpyAsync(host, device, 4, up, stream));
    TRY(cudaMemcpyAsync(device, host, 404, up, stream));
    TRY(cudaMemcpyPeer(device, 0, other, 0, 4));
    TRY(cudaMemcpyPeer(device, 0, other, 64, 4));
    TRY(cudaMemcpy2D(device, 40, host, 40, 40, 10, up));
    TRY(cudaMemcpy2D(device, 40, host, 40, 40, 11, up));
    TRY(cudaMemcpy2D(device, 16, host, 40, 40, 2, up));
    TRY(cudaMemcpy2D(device, 40, host, 16, 40, 2, up));
    TRY(cudaMemcpy2D(device, 16, host, 16, 40, 1, up));
    TRY(cudaMemcpy2D(device, 16, host, 16, 40, 0, up));
    TRY(cudaMemcpy2D(host, 40, device, 40, 40, 2, up));
    TRY(cudaMemcpy2D(device, 40, host, 40, 40, 2, (cudaMemcpyKind)9));
    cudaMemcpy3DParms box = {.srcPtr = {host, 40, 40, 5},
                             .dstPtr = {device, 40, 40, 5},
                             .extent = {40, 5, 2},
                             .kind = up};
    TRY(cudaMemcpy3D(&box));
    TRY(box.extent = {40, 5, 3}, cudaMemcpy3D(&box));
    TRY(box.extent = {44, 5, 1}, cudaMemcpy3D(&box));
    TRY(box.extent = {40, 6, 1}, cudaMemcpy3D(&box));
    TRY(box.extent = {40, 5, 1}, box.srcPtr.ptr = nullptr, cudaMemcpy3D(&box));
    TRY(cudaMemset(host, 0, 4));
    TRY(cudaMemset(pinned, 0, 4));
    TRY(cudaMemset(device, 0, 404));
    TRY(cudaMemset(nullptr, 0, 4));
    TRY(cudaMemset(nullptr, 0, 0));
    TRY(cudaMemsetAsync(device, 0, 404, stream));
    TRY(cudaMemset2D(device, 16, 0, 32, 2));
    TRY(cudaMemset2D(device, 16, 0, 32, 1));
    TRY(cudaMemset2D(device, 40, 0, 40, 11));
    TRY(cudaMemcpyToSymbol(table, host, 20));
    TRY(cudaMemcpyToSymbol(table, host, 8, 12));
    TRY(cudaMemcpyToSymbol(table, device, 4));
    TRY(cudaMemcpyToSymbol(table, device, 4, 0, across));
    TRY(cudaMemcpyToSymbol(table, host, 4, 0, across));
    TRY(cudaMemcpyToSymbol(table, host, 4, 0, down));
    TRY(cudaMemcpyToSymbol(table, host, 4, 0, cudaMemcpyHostToHost));
    TRY(cudaMemcpyToSymbol("table", host, 4));
    TRY(cudaMemcpyToSymbol("table", host, 0));
    TRY(cudaMemcpyToSymbol(device, host, 4));
    TRY(cudaMemcpyToSymbol(shared_value, host, 4));
    TRY(cudaMemcpyFromSymbol(host, table, 20));
    TRY(cudaMemcpyFromSymbol(host, table, 4, 0, up));
    TRY(cudaMemcpy(table, host, 4, up));
    TRY(cudaGetSymbolAddress(&pointer, host));
    TRY(cudaGetSymbolSize(&bytes, host));
}

static void textures() {
    const auto floats = cudaCreateChannelDesc<float>(), bytes4 = cudaCreateChannelDesc<uchar4>();
    cudaArray_t array, unused;
    for (const cudaChannelFormatDesc &format :
         {cudaChannelFormatDesc{32, 32, 32, 0, cudaChannelFormatKindFloat},
          {8, 0, 0, 0, cudaChannelFormatKindFloat},
          {16, 0, 0, 0, cudaChannelFormatKindFloat},
          {64, 0, 0, 0, cudaChannelFormatKindFloat},
          {8, 16, 0, 0, cudaChannelFormatKindSigned},
          {24, 0, 0, 0, cudaChannelFormatKindUnsigned},
          {0, 0, 0, 0, cudaChannelFormatKindUnsigned},
          {32, 0, 0, 0, cudaChannelFormatKindNone}}) {
        TRY(cudaMallocArray(&unused, &format, 8, 8));
    }
    TRY(cudaMallocArray(&unused, &floats, 0, 8));
    TRY(cudaMallocArray(&unused, &floats, 131073, 0));
    TRY(cudaMallocArray(&unused, &floats, 8, 65537));
    TRY(cudaMalloc3DArray(&unused, &floats, {8, 8, 16385}));
    TRY(cudaMalloc3DArray(&unused, &floats, {8, 0, 8}));
    TRY(cudaMalloc3DArray(&unused, &floats, {8, 0, 8}, cudaArrayLayered));
    TRY(cudaMalloc3DArray(&unused, &floats, {8, 8, 2049}, cudaArrayLayered));
    TRY(cudaFreeArray(nullptr));
    TRY(cudaMallocArray(&array, &floats, 8, 8));
    TRY(cudaMemcpy2DToArray(array, 0, 0, host, 32, 32, 8, up));
    TRY(cudaMemcpy2DToArray(array, 0, 0, host, 32, 32, 9, up));
    TRY(cudaMemcpy2DToArray(array, 0, 0, host, 36, 36, 2, up));
    TRY(cudaMemcpy2DToArray(array, 4, 0, host, 32, 32, 2, up));
    TRY(cudaMemcpy2DToArray(array, 0, 0, host, 16, 32, 2, up));
    TRY(cudaMemcpy2DToArray(array, 0, 0, host, 32, 32, 8, down));
    TRY(cudaMemcpy2DToArray(nullptr, 0, 0, host, 32, 32, 8, up));
    TRY(cudaMemcpy2DFromArray(host, 32, array, 0, 0, 32, 8, down));
    TRY(cudaMemcpy2DFromArray(host, 32, array, 0, 1, 32, 8, down));
    TRY(cudaMemcpy2DFromArray(host, 32, array, 0, 0, 32, 8, up));

    cudaTextureObject_t texture;
    cudaResourceDesc from = {cudaResourceTypeArray};
    cudaTextureDesc how = {};
    const auto create = [&] { return cudaCreateTextureObject(&texture, &from, &how, nullptr); };
    TRY(create());
    TRY(from.res.array.array = array, create());
    TRY(cudaCreateTextureObject(&texture, &from, nullptr, nullptr));
    TRY(cudaCreateTextureObject(&texture, nullptr, &how, nullptr));
    TRY(how.readMode = cudaReadModeNormalizedFloat, create());
    TRY(cudaMallocPitch(&pointer, &bytes, 400, 8));
    from.resType = cudaResourceTypePitch2D;
    TRY(from.res.pitch2D = {pointer, bytes4, 100, 8, bytes}, create());
    TRY(how.filterMode = cudaFilterModeLinear, create());
    TRY(how.readMode = cudaReadModeElementType, create());
    how = {};
    TRY(from.res.pitch2D = {pointer, floats, 100, 8, 400}, create());
    TRY(from.res.pitch2D = {pointer, floats, 100, 8, 416}, create());
    TRY(from.res.pitch2D = {pointer, floats, 100, 8, 384}, create());
    TRY(from.res.pitch2D = {pointer, floats, 0, 8, 512}, create());
    TRY(from.res.pitch2D = {(char *)pointer + 32, floats, 100, 4, bytes}, create());
    TRY(from.res.pitch2D = {nullptr, floats, 100, 8, bytes}, create());
    from = {cudaResourceTypeLinear};
    TRY(from.res.linear = {device, floats, 400}, create());
    TRY(cudaDestroyTextureObject(texture));
    TRY(cudaDestroyTextureObject(0));
    TRY(from.res.linear = {device + 1, floats, 40}, create());
    TRY(from.res.linear = {device, floats, 0}, create());
    TRY(from.res.linear = {device, {}, 400}, create());
    TRY(from.res.linear = {nullptr, floats, 400}, create());
    TRY(from.resType = (cudaResourceType)9, create());
}

static void streams() {
    cudaStream_t second;
    cudaEvent_t untimed, unrecorded;
    TRY(cudaStreamCreate(nullptr));
    TRY(cudaStreamCreateWithFlags(&second, 8));
    TRY(cudaStreamCreateWithPriority(&second, cudaStreamNonBlocking, -100));
    TRY(cudaStreamGetPriority(second, &number));
    VALUE(number);
    TRY(cudaStreamGetFlags(second, &flags));
    VALUE(flags);
    TRY(cudaStreamDestroy(second));
    TRY(cudaStreamDestroy(0));
    TRY(cudaStreamDestroy(cudaStreamPerThread));
    TRY(cudaStreamSynchronize(cudaStreamLegacy));
    TRY(cudaStreamQuery(cudaStreamPerThread));
    TRY(cudaEventCreate(nullptr));
    TRY(cudaEventCreateWithFlags(&untimed, 64));
    TRY(cudaEventCreateWithFlags(&untimed, cudaEventInterprocess));
    TRY(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));
    TRY(cudaEventCreate(&unrecorded));
    TRY(cudaEventQuery(unrecorded));
    TRY(cudaEventSynchronize(unrecorded));
    TRY(cudaStreamWaitEvent(stream, unrecorded));
    TRY(cudaStreamWaitEvent(stream, unrecorded, 8));
    TRY(cudaStreamWaitEvent(stream, nullptr));
    TRY(cudaEventRecord(nullptr));
    TRY(cudaEventQuery(nullptr));
    TRY(cudaEventSynchronize(nullptr));
    TRY(cudaEventDestroy(nullptr));
    TRY(cudaEventRecordWithFlags(event, stream, 8));
    TRY(cudaEventRecord(event), cudaEventRecord(untimed), cudaDeviceSynchronize());
    TRY(cudaEventElapsedTime(&ms, event, event));
    TRY(cudaEventElapsedTime(nullptr, event, event));
    TRY(cudaEventElapsedTime(&ms, event, unrecorded));
    TRY(cudaEventElapsedTime(&ms, event, untimed));
    TRY(cudaEventElapsedTime(&ms, event, nullptr));
    TRY(cudaStreamAddCallback(stream, nullptr, nullptr, 0));
    const auto nothing = [](cudaStream_t, cudaError_t, void *) {};
    TRY(cudaStreamAddCallback(stream, nothing, nullptr, 1));
    const auto calls_cuda = [](void *) {
        TRY(cudaMalloc(&pointer, 4));
        TRY(cudaMemcpyAsync(host, device, 4, down, stream));
        TRY(cudaStreamSynchronize(stream));
        LAUNCH(plain<<<1, 1>>>(device));
    };
    TRY(cudaLaunchHostFunc(stream, calls_cuda, nullptr), cudaDeviceSynchronize());
}

static void devices() {
    cudaDeviceProp properties;
    TRY(cudaSetDevice(64));
    TRY(cudaSetDevice(-1));
    TRY(cudaGetDevice(nullptr));
    TRY(cudaGetDeviceCount(nullptr));
    TRY(cudaDriverGetVersion(nullptr));
    TRY(cudaRuntimeGetVersion(nullptr));
    TRY(cudaChooseDevice(&number, nullptr));
    TRY(cudaGetDeviceProperties(&properties, 64));
    TRY(cudaGetDeviceProperties(nullptr, 0));
    TRY(cudaDeviceGetAttribute(&number, cudaDevAttrWarpSize, 64));
    TRY(cudaDeviceGetAttribute(&number, (cudaDeviceAttr)0, 0));
    TRY(cudaDeviceGetAttribute(&number, (cudaDeviceAttr)9999, 0));
    TRY(cudaDeviceGetAttribute(nullptr, cudaDevAttrWarpSize, 0));
    TRY(cudaDeviceCanAccessPeer(&number, 0, 0));
    TRY(cudaDeviceCanAccessPeer(&number, 0, 64));
    TRY(cudaDeviceEnablePeerAccess(64, 0));
    TRY(cudaDeviceGetStreamPriorityRange(nullptr, &number));
    VALUE(number);
    TRY(cudaSetDeviceFlags(0x1000));
    TRY(cudaSetDeviceFlags(3));
    TRY(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
    TRY(cudaGetDeviceFlags(&flags));
    VALUE(flags);
    TRY(cudaDeviceSetCacheConfig((cudaFuncCache)9));
    cudaMemPool_t pool;
    TRY(cudaDeviceGetDefaultMemPool(&pool, 64));
    for (int limit = 0; limit <= cudaLimitPersistingL2CacheSize; limit++) {
        TRY(cudaDeviceGetLimit(&(bytes = 0), (cudaLimit)limit));
        VALUE(bytes);
    }
    TRY(cudaDeviceGetLimit(&bytes, (cudaLimit)99));
    TRY(cudaDeviceSetLimit((cudaLimit)99, 1));
    TRY(cudaDeviceSetLimit(cudaLimitStackSize, 1 << 20));
    TRY(cudaDeviceSetLimit(cudaLimitMaxL2FetchGranularity, 256));
    TRY(cudaDeviceSetLimit(cudaLimitStackSize, 4096),
        cudaDeviceGetLimit(&bytes, cudaLimitStackSize));
    VALUE(bytes);
    for (int error = 0; error < 1000; error++) {
        if (*cudaGetErrorName((cudaError_t)error) == 'c' || error == 998) {
            printf("%d | exact | %s: %s\n", error, cudaGetErrorName((cudaError_t)error),
                   cudaGetErrorString((cudaError_t)error));
        }
    }
    // The others depend on the machine around the card, or are features that no call here serves.
    const int ranges[][2] = {{1, 16},    {18, 32},   {36, 43},   {45, 49},  {51, 83},
                             {87, 87},   {89, 91},   {95, 95},   {97, 97},  {106, 106},
                             {108, 109}, {111, 111}, {115, 115}, {120, 120}};
    for (const auto &range : ranges) {
        for (int attribute = range[0]; attribute <= range[1]; attribute++) {
            CHECK(cudaDeviceGetAttribute(&number, (cudaDeviceAttr)attribute, 0));
            printf("attribute %d | exact | %d\n", attribute, number);
        }
    }
    TRY(cudaGetDeviceProperties(&properties, 0));
    VALUE(properties.totalGlobalMem >> 30);
    VALUE(properties.maxTexture3D[2]);
    VALUE(properties.persistingL2CacheMaxSize);
}

static int got_from_heap(size_t size, int times, bool frees) {
    allocating<<<1, 1>>>(size, times, frees, (int *)device);
    return download((int *)device, 1)[0];
}

static void built_ins() {
    VALUE(got_from_heap(16 << 20, 1, true));
    VALUE(got_from_heap(1 << 20, 64, true));
    VALUE(got_from_heap(1 << 20, 64, false) <= 8);
    TRY(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 128 << 20));
    printing<<<1, 1>>>((int *)device, nullptr);
    for (const int result : download((int *)device, 3)) {
        VALUE(result);
    }
    TRY(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 16 << 20));
}

static void reset() {
    TRY(cudaDeviceReset());
    TRY(cudaMemset(device, 0, 4));
    TRY(cudaFree(device));
    TRY(cudaFreeHost(pinned));
    TRY(cudaMalloc(&device, 4));
    LAUNCH(plain<<<1, 1>>>(device));
    TRY(cudaDeviceSynchronize());
}

// A kernel's error shows at the first call that waits for it, and from then on in most.
static void after_fault() {
    cudaDeviceProp properties;
    TRY(cudaMemcpy(host, device, 4, down));
    TRY(cudaDeviceSynchronize());
    TRY(cudaPeekAtLastError());
    LAUNCH(plain<<<1, 1>>>(device));
    TRY(cudaMalloc(&pointer, 4));
    TRY(cudaMallocHost(&pointer, 4));
    TRY(cudaMallocManaged(&pointer, 4));
    TRY(cudaMemsetAsync(device, 0, 4, stream));
    TRY(cudaMemGetInfo(&bytes, &bytes));
    TRY(cudaStreamQuery(stream));
    TRY(cudaEventRecord(event));
    TRY(cudaEventDestroy(event));
    TRY(cudaEventCreate(&event));
    TRY(cudaStreamDestroy(stream));
    TRY(cudaStreamCreate(&stream));
    TRY(cudaFree(device));
    TRY(cudaFreeHost(pinned));
    TRY(cudaGetSymbolAddress(&pointer, table));
    TRY(cudaDeviceGetLimit(&bytes, cudaLimitStackSize));
    TRY(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&number, plain, 32, 0));
    TRY(cudaGetDeviceCount(&number));
    TRY(cudaGetDevice(&number));
    TRY(cudaSetDevice(0));
    TRY(cudaGetDeviceProperties(&properties, 0));
    TRY(cudaDeviceGetAttribute(&number, cudaDevAttrWarpSize, 0));
    TRY(cudaDeviceReset());
    TRY(cudaMalloc(&pointer, 4));
}

// Some errors last as long as the process, so each part has one of its own.
static void run_alone(void (*part)()) {
    if (fork() == 0) {
        device = upload(std::vector<float>(100));
        other = upload(std::vector<float>(100));
        CHECK(cudaMallocHost(&pinned, 400));
        CHECK(cudaMallocManaged(&managed, 400));
        CHECK(cudaStreamCreate(&stream));
        CHECK(cudaEventCreate(&event));
        alarm(20);
        part();
        exit(0);
    }
    int status = 0;
    wait(&status);
    VALUE(status);
}

int main() {
    setvbuf(stdout, nullptr, _IOLBF, 0);
    for (const auto part :
         {launches, allocations, copies, textures, streams, devices, built_ins, reset}) {
        run_alone(part);
    }
    run_alone([] { LAUNCH(plain<<<1, 1>>>(nullptr)), after_fault(); });
    run_alone([] { LAUNCH(plain<<<1, 1>>>((float *)((char *)device + 1))), TRY(cudaFree(other)); });
    run_alone([] { LAUNCH(trapping<<<1, 1, 0, stream>>>()), TRY(cudaStreamSynchronize(stream)); });
    run_alone([] { LAUNCH(asserting<<<1, 1>>>(device)), TRY(cudaDeviceSynchronize()); });
}
