#include "ptx/shapes.h"

#include "base/map.h"
#include "ptx/instructions/lanes.h"

static void measure(RequestShape *shape, const uint64_t *address, uint32_t mask) {
    const uint64_t stride = address[1] - address[0];
    bool is_even = mask == ALL_LANES;
    int64_t lowest = 0, highest = 0;
    uint64_t bits = 0, hash = mix_bits(0, mask);
    EACH_LANE (l) {
        const uint64_t distance = shape->distance[l] = address[l] - address[0];
        lowest = (int64_t)distance < lowest ? (int64_t)distance : lowest;
        highest = (int64_t)distance > highest ? (int64_t)distance : highest;
        bits |= distance;
        is_even &= distance == l * stride;
        hash = mix_bits(hash, distance);
    }
    shape->mask = mask;
    shape->lowest = lowest;
    shape->highest = highest;
    shape->bits = bits;
    shape->stride = is_even ? (int64_t)stride : -1;
    shape->hash = hash;
}

VECTORIZED const RequestShape *find_shape(RequestShape *remembered, const uint64_t *address,
                                          uint32_t mask) {
    const uint64_t first = address[0];
    const uint64_t few_lanes =
        (address[1] - first) + 67 * (address[13] - first) + 4099 * (address[LANES - 1] - first);
    RequestShape *shape = &remembered[mix_bits(mask, few_lanes) % REMEMBERED_SHAPES];
    uint64_t differences = shape->mask ^ mask;
    EACH_LANE (l) {
        differences |= shape->distance[l] ^ (address[l] - first);
    }
    if (differences) {
        measure(shape, address, mask);
    }
    return shape;
}
