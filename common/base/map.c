#include "base/map.h"

#include <stdlib.h>

#include "base/memory.h"

// The key's entry, or the empty one where it belongs.
static MapEntry *entry_of(const Map *map, uint64_t key) {
    size_t at = mix_bits(0, key) & (map->capacity - 1);
    while (map->entries[at].key != 0 && map->entries[at].key != key) {
        at = (at + 1) & (map->capacity - 1);
    }
    return &map->entries[at];
}

uint64_t map_get(const Map *map, uint64_t key) {
    return map->count ? entry_of(map, key)->value : 0;
}

void map_set(Map *map, uint64_t key, uint64_t value) {
    if (2 * map->count >= map->capacity) {
        const Map old = *map;
        map->capacity = old.capacity ? 2 * old.capacity : 64;
        map->entries = allocate(map->capacity, sizeof(MapEntry));
        for (size_t i = 0; i < old.capacity; i++) {
            if (old.entries[i].key != 0) {
                *entry_of(map, old.entries[i].key) = old.entries[i];
            }
        }
        free(old.entries);
    }
    MapEntry *entry = entry_of(map, key);
    map->count += entry->key == 0;
    *entry = (MapEntry){key, value};
}

void map_free(Map *map) {
    free(map->entries);
    *map = (Map){0};
}
