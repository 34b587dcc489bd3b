// CUDA arrays and texture objects.
#include <stdlib.h>

#include "runtime.h"

enum { TEXTURE_ALIGNMENT = 512, TEXTURE_PITCH_ALIGNMENT = 32 };

struct cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   enum cudaChannelFormatKind f) {
    return (struct cudaChannelFormatDesc){x, y, z, w, f};
}

static cudaError_t check_format(const char *call, struct cudaChannelFormatDesc format) {
    const int bits = format.x;
    const bool has_channels = format.w ? format.y == bits && format.z == bits && format.w == bits
                                       : format.z == 0 && (format.y == 0 || format.y == bits);
    const bool has_bits =
        bits == 16 || bits == 32 || (bits == 8 && format.f != cudaChannelFormatKindFloat);
    if (format.f > cudaChannelFormatKindNone) {
        sim_unsupported("a texture function for a packed format");
    }
    REQUIRE_IN(
        call, has_channels && has_bits && format.f != cudaChannelFormatKindNone,
        cudaErrorInvalidChannelDescriptor,
        "a texel has 1, 2 or 4 equal channels of 8, 16 or 32 bits. Pad three channels to four");
    return cudaSuccess;
}

static bool is_within_limits(struct cudaExtent extent, bool is_layered) {
    struct cudaDeviceProp card;
    cudaGetDeviceProperties(&card, 0);
    const bool is_narrow = extent.width <= (size_t)card.maxTexture3DAlt[0] &&
                           extent.height <= (size_t)card.maxTexture3DAlt[1];
    const int *most = is_layered     ? card.maxTexture2DLayered
                      : extent.depth ? (is_narrow ? card.maxTexture3DAlt : card.maxTexture3D)
                                     : (int[]){card.maxTexture2D[0], card.maxTexture2D[1], 0};
    return extent.width > 0 && (extent.height > 0 || !extent.depth || is_layered) &&
           extent.width <= (size_t)most[0] && extent.height <= (size_t)most[1] &&
           extent.depth <= (size_t)most[2];
}

cudaError_t cudaMalloc3DArray(cudaArray_t *array, const struct cudaChannelFormatDesc *desc,
                              struct cudaExtent extent, unsigned flags) {
    const char *call = "cudaMallocArray";
    REQUIRE_IN(call, array && desc, cudaErrorInvalidValue, NULL_POINTER);
    REQUIRE_IN(call, is_within_limits(extent, flags & cudaArrayLayered), cudaErrorInvalidValue,
               "a side is 0, or larger than the card's textures may be");
    RETURN_IF_FAILED(check_format(call, *desc));
    struct cudaArray made = {*desc,
                             {NULL, extent.width * shim_texel_bytes(*desc), extent.width,
                              extent.height ? extent.height : 1},
                             extent.depth ? extent.depth : 1};
    RETURN_IF_FAILED(shim_allocate(
        call, &made.rows.ptr, made.rows.pitch * made.rows.ysize * made.depth, SHIM_ARRAY, NULL));
    *array = malloc(sizeof made);
    if (!*array) {
        return shim_failed(cudaErrorMemoryAllocation);
    }
    **array = made;
    return cudaSuccess;
}

cudaError_t cudaMallocArray(cudaArray_t *array, const struct cudaChannelFormatDesc *desc,
                            size_t width, size_t height, unsigned flags) {
    return cudaMalloc3DArray(array, desc, (struct cudaExtent){width, height, 0}, flags);
}

cudaError_t cudaFreeArray(cudaArray_t array) {
    const cudaError_t error = shim_free(CALL, array ? array->rows.ptr : NULL, NULL);
    free(array);
    return error;
}

static struct cudaArray texels_of(const struct cudaResourceDesc *resource) {
    const size_t bytes = shim_texel_bytes(resource->res.linear.desc);
    switch (resource->resType) {
    case cudaResourceTypeArray:
        return resource->res.array.array ? *resource->res.array.array : (struct cudaArray){0};
    case cudaResourceTypePitch2D:
        return (struct cudaArray){resource->res.pitch2D.desc,
                                  {resource->res.pitch2D.devPtr, resource->res.pitch2D.pitchInBytes,
                                   resource->res.pitch2D.width, resource->res.pitch2D.height},
                                  1};
    case cudaResourceTypeLinear:
        return (struct cudaArray){resource->res.linear.desc,
                                  {resource->res.linear.devPtr, 0,
                                   bytes ? resource->res.linear.sizeInBytes / bytes : 0, 1},
                                  1};
    default:
        sim_unsupported("cudaCreateTextureObject for a mipmap");
    }
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *pTexObject,
                                    const struct cudaResourceDesc *pResDesc,
                                    const struct cudaTextureDesc *pTexDesc,
                                    const struct cudaResourceViewDesc *pResViewDesc) {
    RETURN_IF_FAILED(shim_begin(CALL));
    REQUIRE(pTexObject && pResDesc, NULL_POINTER);
    REQUIRE_IN(CALL, pTexDesc, cudaErrorInvalidResourceHandle, NULL_POINTER);
    REQUIRE(pResDesc->resType <= cudaResourceTypePitch2D, UNKNOWN_FLAG);
    if (pResViewDesc) {
        sim_unsupported("cudaCreateTextureObject for a view");
    }
    const struct cudaArray texels = texels_of(pResDesc);
    const bool is_linear = pResDesc->resType == cudaResourceTypeLinear;
    const bool is_array = pResDesc->resType == cudaResourceTypeArray;
    REQUIRE_IN(CALL, texels.rows.ptr,
               is_array ? cudaErrorInvalidResourceHandle : cudaErrorInvalidValue, NULL_POINTER);
    RETURN_IF_FAILED(check_format(CALL, texels.format));
    const bool is_float = texels.format.f == cudaChannelFormatKindFloat;
    const bool reads_normalized = pTexDesc->readMode == cudaReadModeNormalizedFloat;
    REQUIRE_IN(CALL, !reads_normalized || texels.format.x < 32, cudaErrorInvalidNormSetting,
               "cudaReadModeNormalizedFloat is only for channels of 8 or 16 bits");
    REQUIRE_IN(CALL,
               is_linear || pTexDesc->filterMode != cudaFilterModeLinear || is_float ||
                   reads_normalized,
               cudaErrorInvalidFilterSetting,
               "only floats can be filtered. Use floats, or cudaReadModeNormalizedFloat");
    REQUIRE(is_array || (uintptr_t)texels.rows.ptr % TEXTURE_ALIGNMENT == 0,
            "its memory must start on a multiple of 512 bytes");
    REQUIRE(is_array || is_linear || texels.rows.pitch % TEXTURE_PITCH_ALIGNMENT == 0,
            "the pitch must be a multiple of 32 bytes. cudaMallocPitch sees to that");
    PtxTexture texture = {
        .address = (uintptr_t)texels.rows.ptr,
        .size = {(int32_t)texels.rows.xsize, (int32_t)texels.rows.ysize, (int32_t)texels.depth},
        .pitch_bytes = texels.rows.pitch,
        .channels = (int32_t)shim_texel_bytes(texels.format) * 8 / texels.format.x,
        .channel_bytes = texels.format.x / 8,
        .kind = (PtxTexelKind)texels.format.f,
        .is_filtered = !is_linear && pTexDesc->filterMode == cudaFilterModeLinear,
        .has_normalized_coordinates = !is_linear && pTexDesc->normalizedCoords,
        .reads_normalized = reads_normalized};
    for (size_t i = 0; i < 4; i++) {
        texture.edges[i % 3] = is_linear ? PTX_BORDER : (PtxEdge)pTexDesc->addressMode[i % 3];
        texture.border[i] = pTexDesc->borderColor[i];
    }
    *pTexObject = ptx_add_texture(sim_lock(), &texture);
    sim_unlock();
    return cudaSuccess;
}
