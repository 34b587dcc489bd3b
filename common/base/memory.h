// Allocation that never returns NULL: running out of memory ends the program with a message.
#ifndef WARPLAB_BASE_MEMORY_H
#define WARPLAB_BASE_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// `count` zeroed items.
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));

// The same, starting on a line of the processor's cache. It cannot be resized.
void *allocate_aligned(size_t count, size_t size) __attribute__((returns_nonnull));

// Makes room for one more item, zeroed, in an array that holds `count` and was only ever grown by
// this function (or is NULL). Capacity doubles, so appending takes constant time on average.
void *grow_array(void *items, size_t count, size_t size) __attribute__((returns_nonnull));

void *resize(void *items, size_t count, size_t size) __attribute__((returns_nonnull));
char *copy_string(const char *string) __attribute__((returns_nonnull));

#endif
