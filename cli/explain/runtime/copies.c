// Copies and memsets. per_thread.c includes this.
#include <stdio.h>

#include "runtime.h"

typedef enum cudaMemcpyKind Direction;

// How a call was asked to run. One without "Async" in its name uses the default stream.
typedef struct {
    const char *call;
    cudaStream_t stream;
    bool is_async;
} Order;

static SimPlace rows_at(const void *start, size_t pitch) {
    return (SimPlace){.address = (uintptr_t)start, .pitch = pitch};
}

// Finds the place's buffer, and sees that the copy fits in it.
static cudaError_t reach(const SimCopy *copy, SimPlace *place, bool must_be_cudas,
                         ShimMemoryKind *kind) {
    const ShimMemory memory = shim_memory_at(as_pointer(place->address));
    const PtxBuffer *buffer = place->buffer = memory.buffer;
    *kind = memory.kind;
    place->is_on_host = shim_is_hosts(memory.kind);
    REQUIRE_IN(copy->call, buffer || (place->address && memory.kind == SHIM_PAGEABLE),
               cudaErrorInvalidValue, "it was given a null pointer, or one that has been freed");
    REQUIRE_IN(copy->call, buffer || !must_be_cudas, cudaErrorInvalidValue,
               "it was given a host pointer where it needs the device's");
    const size_t bytes =
        (copy->depth - 1) * place->slice_pitch + (copy->height - 1) * place->pitch + copy->width;
    const uint64_t offset = buffer ? place->address - buffer->address : 0;
    if (buffer && (offset > buffer->bytes || bytes > buffer->bytes - offset)) {
        char reason[SIM_REASON_BYTES];
        snprintf(reason, sizeof reason, "%zu bytes from byte %lld do not fit in %s, which has %zu",
                 bytes, (long long)offset, buffer->name, buffer->bytes);
        return shim_refused(copy->call, cudaErrorInvalidValue, reason);
    }
    return cudaSuccess;
}

// A copy to pageable memory waits even if it is asynchronous; one from pageable memory is taken
// aside first, so it need not.
static bool waits_for_copy(bool is_async, ShimMemoryKind to, ShimMemoryKind from) {
    if (to == SHIM_PAGEABLE || (shim_is_hosts(to) && shim_is_hosts(from))) {
        return true;
    }
    return !is_async && (shim_is_hosts(to) || shim_is_hosts(from) || shim_is_managed(to) ||
                         shim_is_managed(from));
}

// An asynchronous call flushes no kernel's printf, even when it waits.
static cudaError_t carry_out(const SimCopy *copy, bool waits) {
    cudaError_t (*const wait)(const SimStream *) = copy->is_async ? shim_wait_unflushed : shim_wait;
    sim_stream_wait(copy->stream, NULL);
    RETURN_IF_FAILED(waits ? wait(copy->stream) : cudaSuccess);
    sim_copy(copy);
    return waits && !copy->is_staged ? wait(copy->stream) : cudaSuccess;
}

static cudaError_t copy_box(Order order, SimPlace to, SimPlace from, struct cudaExtent extent,
                            Direction direction) {
    SimCopy copy = {order.call,   NULL,          to,           from,
                    extent.width, extent.height, extent.depth, .is_async = order.is_async};
    RETURN_IF_FAILED(shim_begin_in(order.call, order.stream, &copy.stream));
    if (!extent.width || !extent.height || !extent.depth) {
        return cudaSuccess;
    }
    REQUIRE_IN(order.call, extent.width <= to.pitch && extent.width <= from.pitch,
               extent.height > 1 ? cudaErrorInvalidPitchValue : cudaErrorInvalidValue,
               "a row is wider than its pitch");
    REQUIRE_IN(order.call, (unsigned)direction <= cudaMemcpyDefault,
               cudaErrorInvalidMemcpyDirection,
               "its kind is no cudaMemcpyKind. See that the size comes before the kind");
    const bool is_within = direction == cudaMemcpyDeviceToDevice;
    ShimMemoryKind target = SHIM_PAGEABLE;
    ShimMemoryKind source = SHIM_PAGEABLE;
    RETURN_IF_FAILED(
        reach(&copy, &copy.to, is_within || direction == cudaMemcpyHostToDevice, &target));
    RETURN_IF_FAILED(
        reach(&copy, &copy.from, is_within || direction == cudaMemcpyDeviceToHost, &source));
    copy.is_staged = !order.is_async && source == SHIM_PAGEABLE && target < SHIM_MANAGED;
    return carry_out(&copy, waits_for_copy(order.is_async, target, source));
}

static cudaError_t copy_rows(Order order, void *to, size_t to_pitch, const void *from,
                             size_t from_pitch, size_t width, size_t height, Direction direction) {
    return copy_box(order, rows_at(to, to_pitch), rows_at(from, from_pitch),
                    (struct cudaExtent){width, height, 1}, direction);
}

#ifndef SHIM_PER_THREAD
cudaError_t shim_copy_rows(const char *call, const cudaStream_t *stream, void *to, size_t to_pitch,
                           const void *from, size_t from_pitch, size_t width, size_t height,
                           Direction direction) {
    return copy_rows((Order){call, stream ? *stream : NULL, stream != NULL}, to, to_pitch, from,
                     from_pitch, width, height, direction);
}
#endif

static cudaError_t copy_bytes(Order order, void *to, const void *from, size_t count,
                              Direction direction) {
    return copy_rows(order, to, count, from, count, count, 1, direction);
}

// A symbol or an array is on the device, so a copy cannot call that end the host's.
static cudaError_t check_direction(const char *call, Direction direction, bool is_target) {
    REQUIRE_IN(call,
               direction == cudaMemcpyDefault || direction == cudaMemcpyDeviceToDevice ||
                   direction == (is_target ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost),
               cudaErrorInvalidMemcpyDirection, "its cudaMemcpyKind goes the wrong way");
    return cudaSuccess;
}

static cudaError_t copy_symbol(Order order, const void *symbol, size_t offset, bool is_target,
                               const void *other, size_t count, Direction direction) {
    PtxBuffer *variable = NULL;
    if (count == 0) {
        return shim_begin(order.call);
    }
    RETURN_IF_FAILED(shim_find_symbol(order.call, symbol, &variable));
    RETURN_IF_FAILED(check_direction(order.call, direction, is_target));
    char *place = as_pointer(variable->address + offset);
    return copy_bytes(order, is_target ? place : (void *)other, is_target ? other : place, count,
                      direction);
}

// One end of a copy in three dimensions, whose x is in bytes.
static cudaError_t place_in(const char *call, const struct cudaArray *array,
                            struct cudaPitchedPtr rows, struct cudaPos at, struct cudaExtent extent,
                            SimPlace *place) {
    rows = array ? array->rows : rows;
    REQUIRE_IN(call, rows.ptr, cudaErrorInvalidValue, NULL_POINTER);
    REQUIRE_IN(call,
               !array ||
                   (at.x + extent.width <= rows.pitch && at.z + extent.depth <= array->depth &&
                    at.y + extent.height <= rows.ysize),
               cudaErrorInvalidValue, "the copy goes past the edge of the array");
    REQUIRE_IN(call,
               array || (extent.depth <= 1 && !rows.ysize) || at.y + extent.height <= rows.ysize,
               extent.depth > 1 ? cudaErrorInvalidPitchValue : cudaErrorInvalidValue,
               "the copy is higher than the slices of a cudaPitchedPtr");
    *place = (SimPlace){NULL, (uintptr_t)rows.ptr + (at.z * rows.ysize + at.y) * rows.pitch + at.x,
                        rows.pitch, rows.pitch * rows.ysize};
    return cudaSuccess;
}

static cudaError_t copy_array(Order order, const struct cudaArray *array, struct cudaPos at,
                              bool is_target, SimPlace other, struct cudaExtent extent,
                              Direction direction) {
    SimPlace place = {0};
    REQUIRE_IN(order.call, array, cudaErrorInvalidResourceHandle, "the array is null");
    RETURN_IF_FAILED(check_direction(order.call, direction, is_target));
    RETURN_IF_FAILED(place_in(order.call, array, array->rows, at, extent, &place));
    return copy_box(order, is_target ? place : other, is_target ? other : place, extent, direction);
}

// Widths are in texels where an array takes part, and otherwise in bytes.
static cudaError_t copy_3d(Order order, const struct cudaMemcpy3DParms *p) {
    REQUIRE_IN(order.call, p, cudaErrorInvalidValue, NULL_POINTER);
    const struct cudaArray *array = p->dstArray ? p->dstArray : p->srcArray;
    const size_t unit = array ? shim_texel_bytes(array->format) : 1;
    const struct cudaExtent extent = {p->extent.width * unit, p->extent.height, p->extent.depth};
    const struct cudaPos to_at = {p->dstPos.x * (p->dstArray ? unit : 1), p->dstPos.y, p->dstPos.z};
    const struct cudaPos from_at = {p->srcPos.x * (p->srcArray ? unit : 1), p->srcPos.y,
                                    p->srcPos.z};
    SimPlace to = {0};
    SimPlace from = {0};
    RETURN_IF_FAILED(place_in(order.call, p->dstArray, p->dstPtr, to_at, extent, &to));
    RETURN_IF_FAILED(place_in(order.call, p->srcArray, p->srcPtr, from_at, extent, &from));
    return copy_box(order, to, from, extent, p->kind);
}

// A memset waits only if the host can see its target.
static cudaError_t set_box(Order order, struct cudaPitchedPtr rows, int value,
                           struct cudaExtent extent) {
    SimCopy set = {order.call,
                   .to = {NULL, (uintptr_t)rows.ptr, rows.pitch, rows.pitch * rows.ysize},
                   .width = extent.width,
                   .height = extent.height,
                   .depth = extent.depth,
                   .value = value,
                   .is_async = order.is_async};
    RETURN_IF_FAILED(shim_begin_in(order.call, order.stream, &set.stream));
    if (!extent.width || !extent.height || !extent.depth) {
        return cudaSuccess;
    }
    REQUIRE_IN(order.call, extent.width <= rows.pitch || extent.height * extent.depth == 1,
               cudaErrorInvalidValue, "a row is wider than its pitch");
    REQUIRE_IN(order.call, extent.height <= rows.ysize || extent.depth == 1, cudaErrorInvalidValue,
               "it is higher than the slices of its cudaPitchedPtr");
    ShimMemoryKind target = SHIM_PAGEABLE;
    RETURN_IF_FAILED(reach(&set, &set.to, true, &target));
    return carry_out(&set, !order.is_async && target >= SHIM_MANAGED);
}

static cudaError_t set_rows(Order order, void *start, size_t pitch, int value, size_t width,
                            size_t height) {
    return set_box(order, (struct cudaPitchedPtr){start, pitch}, value,
                   (struct cudaExtent){width, height, 1});
}

// clang-format off
#define ALSO_ASYNC(name, result, ...) \
    cudaError_t name(__VA_ARGS__) { const Order order = {#name}; return result; } \
    cudaError_t name##Async(__VA_ARGS__, cudaStream_t stream) { const Order order = {#name "Async", stream, true}; return result; }

ALSO_ASYNC(cudaMemcpy, copy_bytes(order, dst, src, count, kind),
           void *dst, const void *src, size_t count, Direction kind)
ALSO_ASYNC(cudaMemcpy2D, copy_rows(order, dst, dpitch, src, spitch, width, height, kind),
           void *dst, size_t dpitch, const void *src, size_t spitch, size_t width, size_t height, Direction kind)
ALSO_ASYNC(cudaMemcpy3D, copy_3d(order, p), const struct cudaMemcpy3DParms *p)
ALSO_ASYNC(cudaMemcpyToSymbol, copy_symbol(order, symbol, offset, true, src, count, kind),
           const void *symbol, const void *src, size_t count, size_t offset, Direction kind)
ALSO_ASYNC(cudaMemcpyFromSymbol, copy_symbol(order, symbol, offset, false, dst, count, kind),
           void *dst, const void *symbol, size_t count, size_t offset, Direction kind)
ALSO_ASYNC(cudaMemcpyToArray, copy_bytes(order, dst ? (char *)dst->rows.ptr + hOffset * dst->rows.pitch + wOffset : NULL, src, count, kind),
           cudaArray_t dst, size_t wOffset, size_t hOffset, const void *src, size_t count, Direction kind)
ALSO_ASYNC(cudaMemcpy2DToArray, copy_array(order, dst, (struct cudaPos){wOffset, hOffset}, true, rows_at(src, spitch), (struct cudaExtent){width, height, 1}, kind),
           cudaArray_t dst, size_t wOffset, size_t hOffset, const void *src, size_t spitch, size_t width, size_t height, Direction kind)
ALSO_ASYNC(cudaMemcpy2DFromArray, copy_array(order, src, (struct cudaPos){wOffset, hOffset}, false, rows_at(dst, dpitch), (struct cudaExtent){width, height, 1}, kind),
           void *dst, size_t dpitch, cudaArray_const_t src, size_t wOffset, size_t hOffset, size_t width, size_t height, Direction kind)
ALSO_ASYNC(cudaMemset, set_rows(order, devPtr, count, value, count, 1), void *devPtr, int value, size_t count)
ALSO_ASYNC(cudaMemset2D, set_rows(order, devPtr, pitch, value, width, height),
           void *devPtr, size_t pitch, int value, size_t width, size_t height)
ALSO_ASYNC(cudaMemset3D, set_box(order, pitchedDevPtr, value, extent),
           struct cudaPitchedPtr pitchedDevPtr, int value, struct cudaExtent extent)
// clang-format on
