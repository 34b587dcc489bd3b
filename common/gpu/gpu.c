#include "gpu/gpu.h"

#include <stdlib.h>

#include "base/memory.h"
#include "gpu/service_kernels.h"
#include "gpu/state.h"

double gpu_free_mib(void) {
    size_t free_bytes = 0;
    size_t total_bytes = 0;
    CUDA_CHECK(cudaMemGetInfo(&free_bytes, &total_bytes));
    return (double)free_bytes / (1 << 20);
}

Gpu *gpu_open(int32_t index, GpuMode mode, Device *device) {
    CUDA_CHECK(cudaSetDevice(index));
    struct cudaFuncAttributes sample; // Asking fails, clearly, if it was built for another card.
    CUDA_CHECK(cudaFuncGetAttributes(&sample, sample_kernel()));
    device->older_target = sample.ptxVersion < capability_of(device) ? sample.ptxVersion : 0;
    device->free_mib = (int32_t)gpu_free_mib();

    Gpu *gpu = allocate(1, sizeof *gpu);
    gpu->device = *device;
    gpu->mode = mode;
    CUDA_CHECK(cudaMalloc(&gpu->scratch, SCRATCH_BYTES));
    return gpu;
}

void gpu_close(Gpu *gpu) {
    gpu_free_buffers(gpu);
    CUDA_CHECK(cudaFree(gpu->scratch));
    CUDA_CHECK(cudaDeviceReset()); // Ends this process's context, and so returns its memory.
    free(gpu);
}

static Buffer *add_buffer(Gpu *gpu) {
    gpu->buffers = grow_array(gpu->buffers, gpu->buffer_count, sizeof *gpu->buffers);
    return &gpu->buffers[gpu->buffer_count++];
}

void *gpu_allocate(Gpu *gpu, size_t bytes) {
    Buffer *buffer = add_buffer(gpu);
    CUDA_CHECK(cudaMalloc(&buffer->memory, bytes));
    CUDA_CHECK(cudaMemset(buffer->memory, 0, bytes));
    return buffer->memory;
}

float *gpu_floats(Gpu *gpu, size_t count) {
    return gpu_allocate(gpu, count * sizeof(float));
}

static void fill_randomly(const Gpu *gpu, void *values, bool are_halves, size_t count,
                          uint32_t seed, float low, float high) {
    const Launch launch = fill_between_launch((Config){{gpu->device.sm_count * 8}, {256}}, values,
                                              are_halves, count, seed, low, high);
    gpu_run(&launch);
}

void gpu_fill_seeded(const Gpu *gpu, float *values, size_t count, uint32_t seed) {
    fill_randomly(gpu, values, false, count, seed, 0, 1);
}

float *gpu_seeded_floats(Gpu *gpu, size_t count, uint32_t seed) {
    float *values = gpu_floats(gpu, count);
    gpu_fill_seeded(gpu, values, count, seed);
    return values;
}

static void *random_values(Gpu *gpu, bool are_halves, size_t count, uint32_t seed, float low,
                           float high) {
    void *values = gpu_allocate(gpu, count * (are_halves ? sizeof(Half) : sizeof(float)));
    fill_randomly(gpu, values, are_halves, count, seed, low, high);
    return values;
}

float *gpu_random_floats(Gpu *gpu, size_t count, uint32_t seed, float low, float high) {
    return random_values(gpu, false, count, seed, low, high);
}

Half *gpu_random_halves(Gpu *gpu, size_t count, uint32_t seed, float low, float high) {
    return random_values(gpu, true, count, seed, low, high);
}

void gpu_free_buffers(Gpu *gpu) {
    for (size_t i = 0; i < gpu->buffer_count; i++) {
        const Buffer *buffer = &gpu->buffers[i];
        if (buffer->array) {
            CUDA_CHECK(cudaDestroyTextureObject(buffer->texture));
            CUDA_CHECK(cudaFreeArray(buffer->array));
        } else {
            CUDA_CHECK(cudaFree(buffer->memory));
        }
    }
    free(gpu->buffers);
    gpu->buffers = NULL;
    gpu->buffer_count = 0;
}

void gpu_upload(void *device, const void *host, size_t bytes) {
    CUDA_CHECK(cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice));
}

void gpu_upload_constant(const void *symbol, const void *host, size_t bytes) {
    CUDA_CHECK(cudaMemcpyToSymbol(symbol, host, bytes, 0, cudaMemcpyHostToDevice));
}

void gpu_download(void *host, const void *device, size_t bytes) {
    CUDA_CHECK(cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost));
}

uint64_t gpu_texture(Gpu *gpu, const float *image, int32_t side) {
    Buffer *buffer = add_buffer(gpu);
    const size_t length = (size_t)side;
    const size_t row_bytes = length * sizeof(float);
    const struct cudaChannelFormatDesc one_float = {.x = 32, .f = cudaChannelFormatKindFloat};
    CUDA_CHECK(cudaMallocArray(&buffer->array, &one_float, length, length, cudaArrayDefault));
    CUDA_CHECK(cudaMemcpy2DToArray(buffer->array, 0, 0, image, row_bytes, row_bytes, length,
                                   cudaMemcpyDeviceToDevice));
    const struct cudaResourceDesc resource = {.resType = cudaResourceTypeArray,
                                              .res.array.array = buffer->array};
    const struct cudaTextureDesc reading = {
        .addressMode = {cudaAddressModeClamp, cudaAddressModeClamp},
        .filterMode = cudaFilterModeLinear,
        .readMode = cudaReadModeElementType,
    };
    CUDA_CHECK(cudaCreateTextureObject(&buffer->texture, &resource, &reading, NULL));
    return buffer->texture;
}
