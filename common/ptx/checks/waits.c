// Counts how often a warp must wait for global memory, which says how much it keeps in flight.
// Time is counted in round trips. A load that misses L1 takes one, and nothing else takes any. The
// compiler starts a load as early as it may: once its address is known, but not in an earlier pass
// of a loop, and not before a store that could be to the same place.
#include <stdlib.h>

#include "base/memory.h"
#include "ptx/access.h"

enum { L1_SECTORS = 8192 };

typedef struct {
    uint32_t *ready; // When each row of registers gets its value.
    uint32_t row_count;
    uint32_t start; // Of the instruction that is running.
    uint32_t waited, last_loop, last_store, last_copy;
} WarpWaits;

// A sector is cached for the block that fetched it.
typedef struct {
    uint64_t sector, block;
} CachedSector;

static uint32_t later(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static WarpWaits *waits_of(const Warp *warp) {
    return (WarpWaits *)STATE(warp->block, waits) + warp->index;
}

static uint32_t ready_time(const uint32_t *ready, Operand operand) {
    return operand.bank == IN_REGISTERS ? ready[operand.row] : 0;
}

static void set_ready(uint32_t *ready, const Instruction *op, uint32_t time) {
    for (size_t i = 0; i < op->result_count; i++) {
        if (op->results[i].bank == IN_REGISTERS) {
            ready[op->results[i].row] = time;
        }
    }
}

static void follow(Warp *warp, const Instruction *op, uint32_t lanes) {
    (void)lanes;
    WarpWaits *waits = waits_of(warp);
    const Behaviour behaviour = op->form->behaviour;
    uint32_t *ready = waits->ready + warp->path->frame.first_row;
    uint32_t time = op->is_guarded ? ready_time(ready, op->guard) : 0;
    for (size_t i = 0; i < op->source_count; i++) {
        time = later(time, ready_time(ready, op->sources[i]));
    }
    waits->start = time;
    set_ready(ready, op, time);
    if (behaviour != MOVES) {
        waits->waited = later(waits->waited, time);
    }
    if (behaviour == STORES && (op->space == GLOBAL || op->space == GENERIC) &&
        op->type != UNTYPED) {
        waits->last_store = later(waits->last_store, time);
    }
    if (behaviour == ORDERS || (behaviour == BRANCHES && op->target < warp->path->pc)) {
        waits->last_loop = waits->waited;
    }
}

static void request(Warp *warp, const Access *access, Space space, uint32_t lanes) {
    CachedSector *cache = STATE(warp->run, waits);
    uint64_t misses = 0, previous = 0;
    EACH_ACTIVE_LANE (l, space == GLOBAL && access->use == READS ? lanes : 0) {
        const uint64_t sector = access->address[l] / WL_SECTOR_BYTES;
        if (sector != previous) {
            CachedSector *cached = &cache[(sector * 0x9E3779B97F4A7C15ULL >> 32) % L1_SECTORS];
            misses += cached->sector != sector || cached->block != warp->block->number;
            *cached = (CachedSector){previous = sector, warp->block->number};
        }
    }
    if (misses > 0) {
        WarpWaits *waits = waits_of(warp);
        const Instruction *op = access->op;
        const uint32_t start = later(later(waits->start, waits->last_loop),
                                     op->modifiers & READ_ONLY ? 0 : waits->last_store);
        waits->waited = later(waits->waited, start);
        waits->last_copy =
            access->copied_to ? later(waits->last_copy, start + 1) : waits->last_copy;
        set_ready(waits->ready + warp->path->frame.first_row, op, start + 1);
        warp->run->launch.counts->fetched_sectors += misses;
    }
}

static void copies_are_awaited(Warp *warp, uint32_t lanes, uint32_t groups_left) {
    (void)lanes, (void)groups_left;
    WarpWaits *waits = waits_of(warp);
    waits->last_loop = waits->waited = later(waits->waited, waits->last_copy);
}

static void function_begins(Warp *warp, const Function *function, const Frame *frame,
                            uint32_t lanes) {
    (void)function, (void)lanes;
    WarpWaits *waits = waits_of(warp);
    if (frame->depth == 1) {
        *waits = (WarpWaits){waits->ready};
    }
    if (waits->row_count < warp->row_count) {
        waits->ready = resize(waits->ready, warp->row_count, sizeof(uint32_t));
        memset(waits->ready + waits->row_count, 0,
               (warp->row_count - waits->row_count) * sizeof(uint32_t));
        waits->row_count = warp->row_count;
    }
}

static void block_begins(Block *block) {
    watch_instructions(block, follow);
}

static void block_ends(Block *block) {
    for (uint32_t i = 0; i < block->run->warp_count; i++) {
        block->run->launch.counts->waits += waits_of(&block->warps[i])->waited;
    }
}

static void block_is_freed(Block *block) {
    for (uint32_t i = 0; i < block->run->warp_count; i++) {
        free(waits_of(&block->warps[i])->ready);
    }
}

const Check waits_check = {.job = COUNTS,
                           .run_bytes = L1_SECTORS * sizeof(CachedSector),
                           .block_bytes = MOST_WARPS * sizeof(WarpWaits),
                           .block_begins = block_begins,
                           .block_ends = block_ends,
                           .block_is_freed = block_is_freed,
                           .function_begins = function_begins,
                           .request = request,
                           .only_in = 1 << GLOBAL,
                           .copies_are_awaited = copies_are_awaited};
