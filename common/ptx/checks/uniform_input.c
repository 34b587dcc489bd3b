// Input that is all zeros or all ones hides races: threads that should not share a word store equal
// values in it. So each word of such input gets a tag of its own, as if the words all differed.
// Such a race shows within a few blocks, and after those the tags are dropped, to save time.
#include "base/map.h"
#include "ptx/checks/tags.h"

enum {
    LEAST_BLOCKS = 4,
    LEAST_ACCESSES = 20000,
    MOST_ACCESSES = 400000,
    MOST_STORED = 1 << 17,
    PERIOD = 8, // Bytes, so that doubles count too.
};

typedef enum { VARIED = 1, UNIFORM } Contents;

typedef struct {
    bool is_over;
    uint64_t accesses;
    Map contents; // Of each buffer, when it was first used.
    Map stored;   // For each address that this launch has stored to, its tag plus 1.
} UniformInput;

bool follows_input(const PtxRun *run) {
    return !((const UniformInput *)STATE(run, uniform_input))->is_over;
}

// It goes by the page that is used first.
static bool is_uniform(PtxRun *run, const Access *access) {
    UniformInput *input = STATE(run, uniform_input);
    const PtxBuffer *buffer = access->buffer;
    if (!map_get(&input->contents, buffer->address)) {
        const size_t offset = access->address[first_lane(access->lanes)] - buffer->address;
        const size_t start = offset - offset % PTX_PAGE_BYTES;
        size_t end =
            start + PTX_PAGE_BYTES < buffer->bytes ? start + PTX_PAGE_BYTES : buffer->bytes;
        while (end > offset && ptx_count_unwritten(buffer, end - 1, 1)) {
            end--;
        }
        const uint8_t *data = buffer->data + start;
        const bool repeats =
            end - start <= PERIOD || memcmp(data, data + PERIOD, end - start - PERIOD) == 0;
        map_set(&input->contents, buffer->address, end > offset && repeats ? UNIFORM : VARIED);
    }
    return map_get(&input->contents, buffer->address) == UNIFORM;
}

bool has_input_tags(PtxRun *run, const Access *access) {
    const UniformInput *input = STATE(run, uniform_input);
    return !input->is_over && (is_uniform(run, access) || input->stored.count > 0);
}

Tag input_tag_at(PtxRun *run, const Access *access, uint64_t address) {
    const UniformInput *input = STATE(run, uniform_input);
    const uint64_t stored = input->is_over ? 1 : map_get(&input->stored, address);
    return stored                    ? (Tag)(stored - 1)
           : is_uniform(run, access) ? input_tag(mix_bits(0, address))
                                     : 0;
}

void set_input_tag(PtxRun *run, uint64_t address, Tag tag) {
    UniformInput *input = STATE(run, uniform_input);
    if (!input->is_over) {
        map_set(&input->stored, address, tag + 1ULL);
    }
}

static void access_memory(Warp *warp, const Access *access) {
    (void)access;
    UniformInput *input = STATE(warp->run, uniform_input);
    const bool has_seen_blocks = warp->run->outcome.blocks_run >= LEAST_BLOCKS;
    input->is_over |= ++input->accesses > (has_seen_blocks ? LEAST_ACCESSES : MOST_ACCESSES) ||
                      input->stored.count > MOST_STORED;
}

static void launch_begins(PtxRun *run) {
    ((UniformInput *)STATE(run, uniform_input))->is_over = !run->launch.may_have_uniform_input;
}

static void launch_ends(PtxRun *run) {
    UniformInput *input = STATE(run, uniform_input);
    map_free(&input->contents);
    map_free(&input->stored);
}

const Check uniform_input_check = {.run_bytes = sizeof(UniformInput),
                                   .launch_begins = launch_begins,
                                   .launch_ends = launch_ends,
                                   .access = access_memory};
