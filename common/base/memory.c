#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/fail.h"

static void *checked(void *memory) {
    if (!memory) {
        fail(STATUS_FAILED, "out of host memory; close other programs, or raise this job's limit");
    }
    return memory;
}

void *allocate(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size));
}

void *allocate_aligned(size_t count, size_t size) {
    enum { LINE_BYTES = 64 };
    const size_t bytes = (count * size / LINE_BYTES + 1) * LINE_BYTES;
    return memset(checked(count > SIZE_MAX / 2 / size ? NULL : aligned_alloc(LINE_BYTES, bytes)), 0,
                  bytes);
}

void *resize(void *items, size_t count, size_t size) {
    return checked(count > SIZE_MAX / size ? NULL : realloc(items, (count ? count : 1) * size));
}

void *grow_array(void *items, size_t count, size_t size) {
    const int is_full = (count & (count - 1)) == 0; // Zero or a power of two.
    char *grown = is_full ? resize(items, count * 2, size) : items;
    memset(grown + count * size, 0, size);
    return grown;
}

char *copy_string(const char *string) {
    return checked(strdup(string));
}
