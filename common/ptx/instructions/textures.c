// Texture fetches, as the Programming Guide's appendix on texture fetching describes them.
#include <math.h>

#include "ptx/access.h"
#include "ptx/workers/draft.h"

enum { CHANNELS = 4, WEIGHT_STEPS = 256 }; // The filter's weights have 8 bits after the point.

// Where a coordinate falls along one axis: between `index` and the next, by `weight`.
typedef struct {
    int64_t index;
    double weight;
} Place;

// -1 for the border.
static int64_t inside(const PtxTexture *texture, size_t axis, int64_t index) {
    const int64_t size = texture->size[axis];
    const PtxEdge edge = texture->edges[axis];
    if (edge == PTX_BORDER || size == 0) {
        return index >= 0 && index < size ? index : -1;
    }
    if (edge == PTX_CLAMP || !texture->has_normalized_coordinates) {
        return index < 0 ? 0 : index < size ? index : size - 1;
    }
    const int64_t period = edge == PTX_MIRROR ? 2 * size : size;
    const int64_t wrapped = (index % period + period) % period;
    return wrapped < size ? wrapped : period - 1 - wrapped;
}

static double channel_value(const PtxTexture *texture, const uint8_t *bytes) {
    const uint32_t spare = 32 - 8 * (uint32_t)texture->channel_bytes;
    uint32_t bits = 0;
    memcpy(&bits, bytes, (size_t)texture->channel_bytes);
    if (texture->kind == PTX_FLOAT) {
        return spare ? widen_half(bits, F16) : as_float(bits);
    }
    const bool is_signed = texture->kind == PTX_SIGNED;
    const double whole = is_signed ? (double)((int32_t)(bits << spare) >> spare) : (double)bits;
    return texture->reads_normalized ? fmax(-1, whole / (UINT32_MAX >> (spare + is_signed)))
                                     : whole;
}

static void add_texel(const PtxRun *run, const PtxTexture *texture, const int64_t index[3],
                      double weight, double *sum) {
    const size_t texel_bytes = (size_t)texture->channels * (size_t)texture->channel_bytes;
    const bool is_border = index[0] < 0 || index[1] < 0 || index[2] < 0;
    const uint64_t row = (uint64_t)(index[2] * texture->size[1] + index[1]);
    const uint8_t *texel = is_border ? NULL
                                     : ptx_bytes_at(run->launch.memory,
                                                    texture->address + row * texture->pitch_bytes +
                                                        (uint64_t)index[0] * texel_bytes,
                                                    texel_bytes);
    for (size_t i = 0; i < (size_t)texture->channels; i++) {
        sum[i] +=
            weight * (texel ? channel_value(texture, texel + i * (size_t)texture->channel_bytes)
                            : texture->border[i]);
    }
}

static Place place_of(const PtxTexture *texture, size_t axis, float coordinate) {
    const double scaled =
        texture->has_normalized_coordinates ? (double)coordinate * texture->size[axis] : coordinate;
    const double finite = isnan(scaled)    ? 0
                          : scaled < -1e12 ? -1e12
                          : scaled > 1e12  ? 1e12
                                           : scaled;
    const double at = texture->is_filtered
                          ? floor((finite - 0.5) * WEIGHT_STEPS + 0.5) / WEIGHT_STEPS
                          : floor(finite);
    return (Place){(int64_t)floor(at), at - floor(at)};
}

// Where the caches see a texel. A texture with rows is kept in tiles, so that what lies above and
// below is near as well: here a sector has two rows, and a line four.
static uint64_t tiled_address(const PtxTexture *texture, const int64_t index[3]) {
    const uint64_t byte = (uint64_t)(index[0] * texture->channels * texture->channel_bytes);
    const uint64_t row = (uint64_t)(index[2] * texture->size[1] + index[1]);
    return texture->address +
           (texture->size[1] == 1
                ? row * texture->pitch_bytes + byte
                : (row & ~3ULL) * texture->pitch_bytes + byte / 32 * WL_LINE_BYTES +
                      ((row & 2) + byte / 16 % 2) * WL_SECTOR_BYTES);
}

// A layer's number comes before the coordinates, and is never filtered. Returns the tiled address
// of one of the texels, or 0 if all are border.
static uint64_t fetch(const Warp *warp, const Instruction *op, const PtxTexture *texture,
                      uint32_t lane, double *sum) {
    const char *shape = strrchr(op->form->name, '.') + 1;
    const bool has_layer = *shape == 'a';
    const size_t axes = (size_t)(shape[has_layer] - '0');
    Place places[3] = {0};
    for (size_t axis = 0; axis < axes; axis++) {
        const Row *row = rows_of(warp, op->sources[1 + has_layer + axis]);
        places[axis] = op->source_type == F32 ? place_of(texture, axis, get_f32(row, lane))
                                              : (Place){get_s32(row, lane), 0};
    }
    if (has_layer) {
        const uint32_t layer = get_u32(rows_of(warp, op->sources[1]), lane);
        places[2].index =
            layer < (uint32_t)texture->size[2] ? layer : (uint32_t)texture->size[2] - 1;
    }
    // The hardware filters a 1D texture as one row of a 2D one, at y = 0: half of that is border.
    const bool is_row = axes == 1 && texture->is_filtered;
    places[1] = is_row ? place_of(texture, 1, 0) : places[1];
    uint64_t address = 0;
    for (uint32_t corner = 0; corner < 1U << (axes + is_row); corner++) {
        int64_t index[3];
        double weight = 1;
        for (size_t axis = 0; axis < 3; axis++) {
            const bool is_far = corner >> axis & 1;
            weight *= is_far ? places[axis].weight : 1 - places[axis].weight;
            index[axis] = inside(texture, axis, places[axis].index + is_far);
        }
        if (weight > 0) {
            add_texel(warp->run, texture, index, weight, sum);
            address =
                (index[0] | index[1] | index[2]) < 0 ? address : tiled_address(texture, index);
        }
    }
    return address;
}

static void execute_fetch(Warp *warp, const Instruction *op, uint32_t mask) {
    PtxRun *run = warp->run;
    const PtxMemory *memory = run->launch.memory;
    *run->launch.budget -= SLOW_COST;
    Access texels = {.op = op, .bytes = 4, .use = READS, .is_scattered = true, .space = GLOBAL};
    EACH_ACTIVE_LANE (l, mask) {
        const uint64_t index = get_u64(rows_of(warp, op->sources[0]), l) - 1;
        if (index >= memory->texture_count) {
            add_fault(warp->block, PTX_TRAP, line_of(warp, op), 0, thread_of(warp, l),
                      "fetches through something that is no texture object");
            return;
        }
        const PtxTexture *texture = &memory->textures[index];
        if (!may_fetch(warp, texture->address)) {
            return;
        }
        double sum[CHANNELS] = {0};
        texels.address[l] = fetch(warp, op, texture, l, sum);
        PtxBuffer *buffer = ptx_buffer_near(memory, texture->address);
        texels.buffer = texels.buffer ? texels.buffer : buffer;
        texels.lanes |= (uint32_t)(texels.address[l] && buffer && buffer == texels.buffer) << l;
        run->has_read_void |= buffer && buffer->is_void;
        const bool is_real = texture->kind == PTX_FLOAT || texture->reads_normalized;
        for (size_t i = 0; i < CHANNELS; i++) {
            warp->result[i].lane[l] =
                is_real ? float_bits((float)sum[i]) : (uint32_t)(int64_t)sum[i];
        }
    }
    for (size_t i = 0; i < op->result_count; i++) {
        commit(warp, op->results[i], &warp->result[i], mask);
    }
    if (texels.lanes) {
        texels.address[0] = texels.address[first_lane(texels.lanes)];
        ANNOUNCE(run, fetch, warp, &texels)
    }
    if (run->launch.counts) {
        PtxTraffic *traffic =
            &run->launch.counts->lines[line_of(warp, op)].traffic[PTX_TEXTURE_FETCH];
        *traffic =
            (PtxTraffic){traffic->requests + 1, traffic->requests + 1, traffic->requests + 1};
    }
}

// clang-format off
// No texture has mipmaps, so every level is the first.
#define FETCHES(shape, coordinates) \
    {"tex." shape, F32 | S32, "4=@" coordinates, VECTORS, LOADS, execute_fetch, NULL, F32 | S32 | U32}, \
    {"tex.level." shape, F32, "4=@" coordinates "a", VECTORS, LOADS, execute_fetch, NULL, F32 | S32 | U32},
const Form texture_forms[] = {
    FETCHES("1d", "1") FETCHES("1d", "a") FETCHES("2d", "2") FETCHES("3d", "4")
    FETCHES("a1d", "2") FETCHES("a2d", "4") {0},
};
// clang-format on
