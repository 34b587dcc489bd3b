// A hash table from numbers to numbers.
#ifndef WARPLAB_BASE_MAP_H
#define WARPLAB_BASE_MAP_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key, value;
} MapEntry;

// Start one as `Map map = {0}`. No key may be 0.
typedef struct {
    MapEntry *entries;
    size_t count, capacity;
} Map;

uint64_t map_get(const Map *map, uint64_t key); // 0 if it is not there.
void map_set(Map *map, uint64_t key, uint64_t value);
void map_free(Map *map);

// Folds a number into a hash.
static inline uint64_t mix_bits(uint64_t hash, uint64_t number) {
    const uint64_t product = (hash ^ number) * 0x9E3779B97F4A7C15ULL;
    return product ^ product >> 32;
}

#endif
