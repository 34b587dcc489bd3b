// A strided access, in the worksheets' numbers: thread (x, y) of a block touches word
// offset + x * stride + y * row_stride.
#ifndef WARPLAB_CLI_PICTURE_PATTERN_H
#define WARPLAB_CLI_PICTURE_PATTERN_H

#include "base/arguments.h"
#include "cli/prose.h"
#include "results/warp_layout.h"

typedef struct {
    int32_t width, height;
    int64_t stride, row_stride, offset;
    int32_t word_bytes;
} Pattern;

// Start from default_pattern, take the options, and then finish it.
Pattern default_pattern(void);
void finish_pattern(Pattern *pattern);

// clang-format off
#define PATTERN_OPTIONS(pattern) \
    {"--threads", "SHAPE", "the block, such as 256 or 3x16 (default: 32)", \
     .read = read_pattern_block, (pattern)}, \
    {"--stride", "W", "words from one x to the next (default: 1)", \
     .read = read_word_count, &(pattern)->stride}, \
    {"--row-stride", "W", "words from one y to the next (default: the width times the stride)", \
     .read = read_word_count, &(pattern)->row_stride}, \
    {"--offset", "W", "the word of thread (0, 0), in an aligned array (default: 0)", \
     .read = read_word_count, &(pattern)->offset}, \
    {"--word", "BYTES", "1, 2, 4, 8 or 16 (default: 4, a float)", \
     .read = read_word_bytes, &(pattern)->word_bytes}
// clang-format on
void read_pattern_block(TypedOption option, void *target);
void read_word_count(TypedOption option, void *count);
void read_word_bytes(TypedOption option, void *bytes);

int32_t warps_of(const Pattern *pattern);
WlAccess warp_access(const Pattern *pattern, int32_t warp);
WarpLayout first_warp(const Pattern *pattern, WarpUse use);

// The pattern with the least padding that leaves its first warp no bank conflict. It lengthens the
// larger stride, which is an array's row. False if there is no conflict, or no padding cures it.
bool find_padding(const Pattern *pattern, Pattern *padded);
int64_t pitch_of(const Pattern *pattern);   // That stride.
bool pitch_is_in_y(const Pattern *pattern); // Whether it is the row stride.

// "Thread (x, y) of 3x16 touches the 4-byte word a[x + 4096 * y]"
Phrase pattern_text(const Pattern *pattern);

#endif
