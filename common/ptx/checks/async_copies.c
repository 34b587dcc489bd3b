// The executor makes an asynchronous copy at once. On a GPU it may land at any time until its
// thread has waited for it, so any use of its target before then is a race.
#include <stdlib.h>

#include "base/memory.h"
#include "ptx/checks/races.h"

enum { WORD_BYTES = 4 }; // No copy is smaller.

typedef struct {
    uint32_t offset, bytes, lane, group;
} PendingCopy;

typedef struct {
    uint16_t line, thread; // The thread plus 1, or 0 if no copy is under way to this word.
} Copier;

typedef struct {
    PendingCopy *pending[MOST_WARPS];
    size_t pending_count[MOST_WARPS], total;
    uint32_t groups[MOST_THREADS]; // That each thread has committed.
    Copier *copiers;               // For each word of shared memory.
} AsyncCopies;

static void set_copier(AsyncCopies *copies, const PendingCopy *copy, Copier copier) {
    for (uint32_t byte = 0; byte < copy->bytes; byte += WORD_BYTES) {
        copies->copiers[(copy->offset + byte) / WORD_BYTES] = copier;
    }
}

static void begin_copy(Warp *warp, const Access *access, uint32_t lane) {
    AsyncCopies *copies = STATE(warp->block, async_copies);
    size_t *count = &copies->pending_count[warp->index];
    if (!copies->copiers) {
        copies->copiers = allocate(warp->run->shared_bytes / WORD_BYTES, sizeof(Copier));
    }
    const PendingCopy copy = {shared_offset(warp, access, lane), access->bytes, lane,
                              copies->groups[thread_of(warp, lane)]};
    if (!copies->copiers[copy.offset / WORD_BYTES].thread) {
        copies->pending[warp->index] =
            grow_array(copies->pending[warp->index], *count, sizeof copy);
        copies->pending[warp->index][(*count)++] = copy;
        copies->total++;
        set_copier(
            copies, &copy,
            (Copier){(uint16_t)line_of(warp, access->op), (uint16_t)(thread_of(warp, lane) + 1)});
    }
}

static void access_memory(Warp *warp, const Access *access) {
    const AsyncCopies *copies = STATE(warp->block, async_copies);
    if (copies->total == 0 && access->use != COPIES) {
        return;
    }
    const uint32_t line = line_of(warp, access->op);
    EACH_ACTIVE_LANE (l, access->lanes & ~access->discarded) {
        for (uint32_t byte = 0; copies->total > 0 && byte < access->bytes; byte += WORD_BYTES) {
            const Copier copier =
                copies->copiers[(shared_offset(warp, access, l) + byte) / WORD_BYTES];
            if (copier.thread && is_new_fault(warp->run, PTX_RACE, line, copier.line)) {
                warp->block->has_raced = true;
                add_fault(
                    warp->block, PTX_RACE, line, copier.line, thread_of(warp, l),
                    "%s %s, and %s copies to it on %s, with no wait for the copy between them",
                    access->use == READS ? "reads" : "writes", place_words(warp, access, l).text,
                    thread_words(warp->run, copier.thread - 1U).text,
                    line_words(warp->run, copier.line, line).text);
            }
        }
        if (access->use == COPIES) {
            begin_copy(warp, access, l);
        }
    }
}

static void copies_are_committed(Warp *warp, uint32_t lanes) {
    AsyncCopies *copies = STATE(warp->block, async_copies);
    EACH_ACTIVE_LANE (l, lanes) {
        copies->groups[thread_of(warp, l)]++;
    }
}

static void copies_are_awaited(Warp *warp, uint32_t lanes, uint32_t groups_left) {
    AsyncCopies *copies = STATE(warp->block, async_copies);
    PendingCopy *pending = copies->pending[warp->index];
    const size_t count = copies->pending_count[warp->index];
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const PendingCopy copy = pending[i];
        if ((lanes >> copy.lane & 1) &&
            copies->groups[thread_of(warp, copy.lane)] - copy.group > groups_left) {
            note_copy_landed(warp, copy.lane, copies->copiers[copy.offset / WORD_BYTES].line,
                             copy.offset, copy.bytes);
            set_copier(copies, &copy, (Copier){0});
        } else {
            pending[kept++] = copy;
        }
    }
    copies->pending_count[warp->index] = kept;
    copies->total -= count - kept;
    *warp->run->launch.budget -= (int64_t)count / 4;
}

static void block_ends(Block *block) {
    AsyncCopies *copies = STATE(block, async_copies);
    if (copies->total > 0) {
        memset(copies->copiers, 0, block->run->shared_bytes / WORD_BYTES * sizeof(Copier));
        memset(copies->pending_count, 0, sizeof copies->pending_count);
        copies->total = 0;
    }
}

static void block_is_freed(Block *block) {
    AsyncCopies *copies = STATE(block, async_copies);
    for (size_t i = 0; i < MOST_WARPS; i++) {
        free(copies->pending[i]);
    }
    free(copies->copiers);
}

const Check async_copies_check = {.block_bytes = sizeof(AsyncCopies),
                                  .block_ends = block_ends,
                                  .block_is_freed = block_is_freed,
                                  .access = access_memory,
                                  .only_in = 1 << SHARED,
                                  .copies_are_committed = copies_are_committed,
                                  .copies_are_awaited = copies_are_awaited};
