// The one device: its properties, its limits, and its reset.
#include <stdio.h>

#include "runtime.h"

// X(attribute, the field of cudaDeviceProp, value)
// clang-format off
#define PROPERTIES(X) \
    X(ComputeCapabilityMajor, major, arch->major) X(ComputeCapabilityMinor, minor, arch->minor) \
    X(MultiProcessorCount, multiProcessorCount, sim_card()->sm_count) X(WarpSize, warpSize, WL_WARP_SIZE) \
    X(MaxThreadsPerBlock, maxThreadsPerBlock, arch->max_threads_per_block) \
    X(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor, arch->max_warps_per_sm * WL_WARP_SIZE) \
    X(MaxBlocksPerMultiprocessor, maxBlocksPerMultiProcessor, arch->max_blocks_per_sm) \
    X(MaxBlockDimX, maxThreadsDim[0], 1024) X(MaxBlockDimY, maxThreadsDim[1], 1024) \
    X(MaxBlockDimZ, maxThreadsDim[2], 64) X(MaxGridDimX, maxGridSize[0], INT32_MAX) \
    X(MaxGridDimY, maxGridSize[1], 65535) X(MaxGridDimZ, maxGridSize[2], 65535) \
    X(MaxRegistersPerBlock, regsPerBlock, arch->max_regs_per_block) \
    X(MaxRegistersPerMultiprocessor, regsPerMultiprocessor, arch->regs_per_sm) \
    X(MaxSharedMemoryPerBlock, sharedMemPerBlock, arch->max_smem_per_block) \
    X(MaxSharedMemoryPerBlockOptin, sharedMemPerBlockOptin, arch->max_smem_per_block_optin) \
    X(MaxSharedMemoryPerMultiprocessor, sharedMemPerMultiprocessor, arch->smem_per_sm) \
    X(ReservedSharedMemoryPerBlock, reservedSharedMemPerBlock, arch->reserved_smem_per_block) \
    X(TotalConstantMemory, totalConstMem, 65536) X(MaxPitch, memPitch, INT32_MAX) \
    X(TextureAlignment, textureAlignment, 512) X(TexturePitchAlignment, texturePitchAlignment, 32) \
    X(SurfaceAlignment, surfaceAlignment, 512) \
    X(L2CacheSize, l2CacheSize, sheet->l2_kib << 10) X(GlobalMemoryBusWidth, memoryBusWidth, sheet->bus_bits) \
    X(MaxPersistingL2CacheSize, persistingL2CacheMaxSize, SINCE(8) * (sheet->l2_kib << 10) / 8 * 5) \
    X(MaxAccessPolicyWindowSize, accessPolicyMaxWindowSize, SINCE(9) ? 128 << 20 : SINCE(8) * ((128 << 20) - 4096)) \
    X(AsyncEngineCount, asyncEngineCount, sheet->copy_engines) \
    X(ConcurrentKernels, concurrentKernels, 1) X(CanMapHostMemory, canMapHostMemory, 1) \
    X(UnifiedAddressing, unifiedAddressing, 1) X(ManagedMemory, managedMemory, 1) \
    X(ConcurrentManagedAccess, concurrentManagedAccess, SINCE(6)) \
    X(MemoryPoolsSupported, memoryPoolsSupported, 1) X(HostRegisterSupported, hostRegisterSupported, 1) \
    X(CanUseHostPointerForRegisteredMem, canUseHostPointerForRegisteredMem, 1) \
    X(StreamPrioritiesSupported, streamPrioritiesSupported, 1) \
    X(GlobalL1CacheSupported, globalL1CacheSupported, 1) X(LocalL1CacheSupported, localL1CacheSupported, 1) \
    X(ComputePreemptionSupported, computePreemptionSupported, SINCE(6)) \
    X(CooperativeLaunch, cooperativeLaunch, SINCE(6)) X(ClusterLaunch, clusterLaunch, SINCE(9)) \
    X(EccEnabled, ECCEnabled, sheet->bus_bits > 1024) \
    TEXTURE_LIMITS(X)

#define TEXTURE_LIMITS(X) \
    X(MaxTexture1DWidth, maxTexture1D, 131072) X(MaxTexture1DMipmappedWidth, maxTexture1DMipmap, 32768) \
    X(MaxTexture2DWidth, maxTexture2D[0], 131072) X(MaxTexture2DHeight, maxTexture2D[1], 65536) \
    X(MaxTexture2DMipmappedWidth, maxTexture2DMipmap[0], 32768) X(MaxTexture2DMipmappedHeight, maxTexture2DMipmap[1], 32768) \
    X(MaxTexture2DLinearWidth, maxTexture2DLinear[0], 131072) X(MaxTexture2DLinearHeight, maxTexture2DLinear[1], 65000) \
    X(MaxTexture2DLinearPitch, maxTexture2DLinear[2], 2097120) \
    X(MaxTexture2DGatherWidth, maxTexture2DGather[0], 32768) X(MaxTexture2DGatherHeight, maxTexture2DGather[1], 32768) \
    X(MaxTexture3DWidthAlt, maxTexture3DAlt[0], 8192) X(MaxTexture3DHeightAlt, maxTexture3DAlt[1], 8192) \
    X(MaxTexture3DDepthAlt, maxTexture3DAlt[2], 32768) \
    X(MaxSurface1DWidth, maxSurface1D, 32768) \
    X(MaxSurface2DWidth, maxSurface2D[0], 131072) X(MaxSurface2DHeight, maxSurface2D[1], 65536) \
    ALIKE(X, Texture) ALIKE(X, Surface)

#define ALIKE(X, T) \
    X(Max##T##3DWidth, max##T##3D[0], 16384) X(Max##T##3DHeight, max##T##3D[1], 16384) X(Max##T##3DDepth, max##T##3D[2], 16384) \
    X(Max##T##1DLayeredWidth, max##T##1DLayered[0], 32768) X(Max##T##1DLayeredLayers, max##T##1DLayered[1], 2048) \
    X(Max##T##2DLayeredWidth, max##T##2DLayered[0], 32768) X(Max##T##2DLayeredHeight, max##T##2DLayered[1], 32768) \
    X(Max##T##2DLayeredLayers, max##T##2DLayered[2], 2048) X(Max##T##CubemapWidth, max##T##Cubemap, 32768) \
    X(Max##T##CubemapLayeredWidth, max##T##CubemapLayered[0], 32768) X(Max##T##CubemapLayeredLayers, max##T##CubemapLayered[1], 2046)

// CUDA 13 has these only as attributes.
#define OLD_PROPERTIES(X) \
    X(ClockRate, clockRate, sheet->clock_mhz * 1000) X(MemoryClockRate, memoryClockRate, sheet->memory_clock_mhz * 1000) \
    X(GpuOverlap, deviceOverlap, 1) X(MaxTexture1DLinearWidth, maxTexture1DLinear, 1 << 28) \
    X(SingleToDoublePrecisionPerfRatio, singleToDoublePrecisionPerfRatio, sheet->bus_bits > 1024 ? 2 : SINCE(8) ? 64 : 32)

#define SINCE(generation) (arch->major >= (generation))
// clang-format on

enum {
    DEVICE_FLAGS = 0xFF,
    LIMITS = cudaLimitPersistingL2CacheSize + 1,
    MOST_STACK_BYTES = 511 << 10
};

bool shim_has_printed;
static unsigned device_flags;
static size_t limits[LIMITS];
static bool is_limit_set[LIMITS];

cudaError_t shim_check_device(int device) {
    return device == 0 ? cudaSuccess : shim_failed(cudaErrorInvalidDevice);
}

cudaError_t cudaSetDevice(int device) {
    return shim_check_device(device);
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *prop, int device) {
    REQUIRE(prop, NULL_POINTER);
    RETURN_IF_FAILED(shim_check_device(device));
    const WlArch *arch = &sim_card()->arch;
    const DataSheet *sheet = sim_data_sheet();
    *prop = (struct cudaDeviceProp){.totalGlobalMem = (size_t)sheet->memory_mib << 20};
    snprintf(prop->name, sizeof prop->name, "%s (simulated)", sim_card()->name);
#define SET_FIELD(attribute, field, value) prop->field = (__typeof__(prop->field))(value);
    PROPERTIES(SET_FIELD)
#if CUDART_VERSION < 13000
    OLD_PROPERTIES(SET_FIELD)
#endif
    return cudaSuccess;
}

// Whatever is not listed is a feature that this device lacks, or depends on the machine around it.
cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attr, int device) {
    REQUIRE(value, NULL_POINTER);
    RETURN_IF_FAILED(shim_check_device(device));
    if (attr < 1 || attr >= cudaDevAttrMax) {
        return shim_failed(cudaErrorInvalidValue);
    }
    const WlArch *arch = &sim_card()->arch;
    const DataSheet *sheet = sim_data_sheet();
#define AS_ROW(attribute, field, known) [cudaDevAttr##attribute] = (known),
    const int32_t values[cudaDevAttrMax] = {PROPERTIES(AS_ROW) OLD_PROPERTIES(AS_ROW)};
    *value = values[attr];
    return cudaSuccess;
}

static cudaError_t answer(const char *call, int *place, int value) {
    REQUIRE_IN(call, place, cudaErrorInvalidValue, NULL_POINTER);
    *place = value;
    return cudaSuccess;
}

// clang-format off
cudaError_t cudaGetDeviceCount(int *count) { return answer(CALL, count, 1); }
cudaError_t cudaGetDevice(int *device) { return answer(CALL, device, 0); }
cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *prop) { return answer(CALL, prop ? device : NULL, 0); }
cudaError_t cudaDriverGetVersion(int *driverVersion) { return answer(CALL, driverVersion, CUDART_VERSION); }
cudaError_t cudaRuntimeGetVersion(int *runtimeVersion) { return answer(CALL, runtimeVersion, CUDART_VERSION); }
cudaError_t cudaDeviceEnablePeerAccess(int peerDevice, unsigned flags) { return shim_failed(cudaErrorInvalidDevice); }
// clang-format on

cudaError_t cudaDeviceCanAccessPeer(int *canAccessPeer, int device, int peerDevice) {
    RETURN_IF_FAILED(shim_check_device(device | peerDevice));
    return answer(CALL, canAccessPeer, 0);
}

cudaError_t cudaMemcpyPeer(void *dst, int dstDevice, const void *src, int srcDevice, size_t count) {
    RETURN_IF_FAILED(shim_check_device(dstDevice | srcDevice));
    return cudaMemcpy(dst, src, count, cudaMemcpyDeviceToDevice);
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *memPool, int device) {
    REQUIRE(memPool, NULL_POINTER);
    *memPool = (cudaMemPool_t)as_pointer(1);
    return shim_check_device(device);
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
    const unsigned schedule = flags & cudaDeviceScheduleMask;
    REQUIRE(flags <= DEVICE_FLAGS && (schedule & (schedule - 1)) == 0, UNKNOWN_FLAG);
    device_flags = flags;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceFlags(unsigned *flags) {
    REQUIRE(flags, NULL_POINTER);
    *flags = device_flags | cudaDeviceMapHost;
    return cudaSuccess;
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache cacheConfig) {
    REQUIRE(cacheConfig <= cudaFuncCachePreferEqual, UNKNOWN_FLAG);
    return shim_begin(CALL);
}

cudaError_t cudaDeviceGetLimit(size_t *pValue, enum cudaLimit limit) {
    const WlArch *arch = &sim_card()->arch;
    const size_t threads =
        (size_t)sim_card()->sm_count * (size_t)arch->max_warps_per_sm * WL_WARP_SIZE;
    // The sizes of printf's buffer and of persisting L2 are an H200's, scaled to the card.
    const size_t defaults[LIMITS] = {
        [cudaLimitStackSize] = 1024,
        [cudaLimitPrintfFifoSize] = threads > 1 << 15 ? 32 * threads : 1 << 20,
        [cudaLimitMallocHeapSize] = PTX_DEFAULT_HEAP_BYTES,
        [cudaLimitDevRuntimePendingLaunchCount] = 2048,
        [cudaLimitMaxL2FetchGranularity] = 64,
        [cudaLimitPersistingL2CacheSize] =
            SINCE(8) ? ((size_t)sim_card()->sheet.l2_kib << 10) / 16 * 3 : 0};
    RETURN_IF_FAILED(shim_begin(CALL));
    REQUIRE(pValue, NULL_POINTER);
    REQUIRE((unsigned)limit < LIMITS, UNKNOWN_FLAG);
    *pValue = is_limit_set[limit] ? limits[limit] : defaults[limit];
    return limit == cudaLimitDevRuntimeSyncDepth && SINCE(9)
               ? shim_failed(cudaErrorUnsupportedLimit)
               : cudaSuccess;
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value) {
    RETURN_IF_FAILED(shim_begin(CALL));
    REQUIRE((unsigned)limit < LIMITS, UNKNOWN_FLAG);
    REQUIRE(limit != cudaLimitStackSize || value <= MOST_STACK_BYTES,
            "a thread's stack must be smaller than 512 KiB");
    REQUIRE(limit != cudaLimitMaxL2FetchGranularity || value <= 128, "the most is 128 bytes");
    REQUIRE(limit != cudaLimitPrintfFifoSize || !shim_has_printed,
            "it must come before the first launch of a kernel that calls printf");
    PtxMemory *memory = sim_lock();
    const bool is_too_late = limit == cudaLimitMallocHeapSize && memory->has_used_heap;
    if (limit == cudaLimitMallocHeapSize && !is_too_late) {
        memory->heap_bytes = value;
    }
    sim_unlock();
    REQUIRE(!is_too_late, "it must come before the first launch of a kernel that calls malloc");
    limits[limit] = value;
    is_limit_set[limit] = true;
    return cudaSuccess;
}

cudaError_t cudaDeviceReset(void) {
    shim_is_device_lost |= shim_wait(NULL) != cudaSuccess;
    shim_free_all();
    shim_destroy_handles();
    for (size_t i = 0; i < LIMITS; i++) {
        is_limit_set[i] = false;
    }
    shim_has_printed = false;
    sim_reset();
    cudaGetLastError();
    return cudaSuccess;
}
