#include "cli/picture/pattern.h"

#include "base/numbers.h"

enum { MOST_THREADS = 1024, MOST_WORDS = 100000000, NO_ROW_STRIDE = -1 };

Pattern default_pattern(void) {
    return (Pattern){.width = WL_WARP_SIZE,
                     .height = 1,
                     .stride = 1,
                     .row_stride = NO_ROW_STRIDE,
                     .word_bytes = 4};
}

void read_pattern_block(TypedOption option, void *target) {
    Pattern *pattern = target;
    const char *word = option.value;
    Shape block;
    if (!parse_shape(word, MOST_THREADS, &block) || block.z > 1) {
        fail(STATUS_USAGE,
             "--threads takes a block of one or two dimensions and at most %d threads, such as 256 "
             "or 3x16, not '%s'",
             MOST_THREADS, word);
    }
    pattern->width = block.x;
    pattern->height = block.y;
}

void read_word_count(TypedOption option, void *count) {
    *(int64_t *)count = option_number(option, 0, MOST_WORDS);
}

void read_word_bytes(TypedOption option, void *bytes) {
    const char *word = option.value;
    int64_t value = 0;
    if (!parse_integer(word, 1, 16, &value) || (value & (value - 1)) != 0) {
        fail(STATUS_USAGE,
             "--word takes 1, 2, 4, 8 or 16 bytes, not '%s'. A struct such as float3 is read one "
             "member at a time, which is --word 4 --stride 3",
             word);
    }
    *(int32_t *)bytes = (int32_t)value;
}

void finish_pattern(Pattern *pattern) {
    if (pattern->row_stride == NO_ROW_STRIDE) {
        pattern->row_stride = pattern->width * pattern->stride;
    } else if (pattern->height == 1) {
        note("--row-stride changes nothing in a block of one row; try --threads 8x4");
    }
}

int32_t warps_of(const Pattern *pattern) {
    return divide_up(pattern->width * pattern->height, WL_WARP_SIZE);
}

WlAccess warp_access(const Pattern *pattern, int32_t warp) {
    WlAccess access =
        wl_block_access(pattern->width, pattern->height, warp, (uint64_t)pattern->stride,
                        (uint64_t)pattern->row_stride, pattern->word_bytes);
    for (int32_t lane = 0; lane < access.lanes; lane++) {
        access.address[lane] += (uint64_t)pattern->offset * (uint64_t)pattern->word_bytes;
    }
    return access;
}

WarpLayout first_warp(const Pattern *pattern, WarpUse use) {
    const WlAccess access = warp_access(pattern, 0);
    return lay_out_warp(&access, UINT32_MAX, use);
}

// Only a dimension that changes within the first warp counts.
bool pitch_is_in_y(const Pattern *pattern) {
    return pattern->height > 1 && pattern->width < WL_WARP_SIZE &&
           (pattern->row_stride > pattern->stride || pattern->width == 1);
}

int64_t pitch_of(const Pattern *pattern) {
    return pitch_is_in_y(pattern) ? pattern->row_stride : pattern->stride;
}

static bool has_conflict(const Pattern *pattern) {
    const WlAccess access = warp_access(pattern, 0);
    const WlCost cost = wl_shared_load_cost(&access, UINT32_MAX);
    return cost.actual > cost.ideal;
}

bool find_padding(const Pattern *pattern, Pattern *padded) {
    *padded = *pattern;
    int64_t *pitch = pitch_is_in_y(pattern) ? &padded->row_stride : &padded->stride;
    // The banks repeat after 128 bytes.
    for (int32_t words = 1; words * pattern->word_bytes < WL_LINE_BYTES && has_conflict(padded);
         words++) {
        ++*pitch;
    }
    return has_conflict(pattern) && !has_conflict(padded);
}

static void add_term(Phrase *sum, int64_t factor, const char *name) {
    const Phrase term = !*name        ? phrase("%lld", (long long)factor)
                        : factor == 1 ? phrase("%s", name)
                                      : phrase("%lld * %s", (long long)factor, name);
    if (factor > 0) {
        *sum = phrase("%s%s%s", sum->text, *sum->text ? " + " : "", term.text);
    }
}

Phrase pattern_text(const Pattern *pattern) {
    Phrase sum = {""};
    add_term(&sum, pattern->offset, "");
    add_term(&sum, pattern->stride, "x");
    add_term(&sum, pattern->height > 1 ? pattern->row_stride : 0, "y");
    const Phrase thread = pattern->height > 1
                              ? phrase("(x, y) of %dx%d", pattern->width, pattern->height)
                              : phrase("x");
    return phrase("Thread %s touches the %d-byte word a[%s]", thread.text, pattern->word_bytes,
                  *sum.text ? sum.text : "0");
}
