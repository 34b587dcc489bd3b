// Notes for the profile how much constant memory a block reads, and how often a warp moves on to
// another line of it. Those are the reads that may miss.
#include <math.h>

#include "ptx/access.h"

enum { LINE_BYTES = 64, LINES = (64 << 10) / LINE_BYTES, RECENT_LINES = 4 };

typedef struct {
    uint32_t used[LINES / 32];     // A bit for each line.
    uint64_t recent[RECENT_LINES]; // A loop may go through a few tables side by side.
    uint32_t moves;
} ConstantUse;

// Returns whether it is among the latest few.
static bool use_line(ConstantUse *own, uint64_t line) {
    for (size_t i = 0; i < RECENT_LINES; i++) {
        if (own->recent[i] == line) {
            return true;
        }
    }
    own->recent[own->moves++ % RECENT_LINES] = line;
    own->used[line % LINES / 32] |= 1U << line % 32;
    return false;
}

static void request(Warp *warp, const Access *access, Space space, uint32_t lanes) {
    (void)space;
    const PtxRun *run = warp->run;
    uint32_t new_lines = 0;
    while (lanes) {
        const uint64_t line = access->address[first_lane(lanes)] / LINE_BYTES;
        new_lines += !use_line(STATE(warp->block, constant_cache), line);
        if (access->is_broadcast) {
            break;
        }
        EACH_LANE (l) {
            lanes &= ~((uint32_t)(access->address[l] / LINE_BYTES == line) << l);
        }
    }
    step_at(run, access->op)->constant_lines += run->weight * new_lines;
}

static void block_ends(Block *block) {
    ConstantUse *own = STATE(block, constant_cache);
    PtxProfile *profile = block->run->launch.profile;
    double bytes = 0;
    for (size_t i = 0; own->moves > 0 && i < LINES / 32; i++) {
        bytes += LINE_BYTES * lane_count(own->used[i]);
    }
    profile->constant_table_bytes = fmax(profile->constant_table_bytes, bytes);
    *own = (ConstantUse){0};
}

const Check constant_cache_check = {.job = PROFILES,
                                    .block_bytes = sizeof(ConstantUse),
                                    .block_ends = block_ends,
                                    .request = request,
                                    .only_in = 1 << CONSTANT};
