// Counts each line's instructions, and prices its requests with the model.
#include <stdlib.h>

#include "base/memory.h"
#include "ptx/checks/patterns.h"

typedef struct {
    PricedRequest *patterns; // For each of the module's accesses.
} Patterns;

const PricedRequest *pattern_of(const PtxRun *run, const Access *access) {
    return &((Patterns *)STATE(run, line_counts))
                ->patterns[access->op->access_number + access->source];
}

static PtxTrafficKind kind_of(Space space, Use use) {
    if (space == CONSTANT) {
        return PTX_CONSTANT_LOAD;
    }
    if ((use == UPDATES || use == SWAPS) && space != LOCAL) {
        return space == GLOBAL ? PTX_GLOBAL_ATOMIC : PTX_SHARED_ATOMIC;
    }
    return (space == GLOBAL   ? PTX_GLOBAL_LOAD
            : space == SHARED ? PTX_SHARED_LOAD
                              : PTX_LOCAL_LOAD) +
           (use != READS);
}

// The lanes' local memory is interleaved by words, so that one index is coalesced.
static WlCost local_cost(WlAccess request, uint32_t mask) {
    const int32_t words = (request.word_bytes + 3) / 4;
    request.word_bytes = 4;
    EACH_LANE (l) {
        request.address[l] = ((uint32_t)request.address[l] / 4 * (uint64_t)LANES + l) * 4;
    }
    return (WlCost){wl_sector_cost(&request, mask).actual * words, 0};
}

// An asynchronous copy of 16 bytes bypasses L1. What it counts as a sector is 32 bytes of shared
// memory that come from one line.
static WlCost copy_cost(const Access *access, uint32_t mask) {
    WlCost cost = {0, ((int32_t)lane_count(mask) + 1) / 2};
    for (; mask; cost.actual++) {
        const uint64_t line = access->address[first_lane(mask)] / WL_LINE_BYTES;
        const uint64_t sector = access->copied_to[first_lane(mask)] / WL_SECTOR_BYTES;
        EACH_LANE (l) {
            mask &= ~((uint32_t)(access->address[l] / WL_LINE_BYTES == line &&
                                 access->copied_to[l] / WL_SECTOR_BYTES == sector)
                      << l);
        }
    }
    return cost;
}

static bool bypasses_l1(const Access *access) {
    return access->copied_to && access->bytes == WIDEST_COPY;
}

static WlCost price(PtxTrafficKind kind, const WlAccess *request, uint32_t mask) {
    uint32_t turns[LANES];
    switch (kind) {
    case PTX_GLOBAL_LOAD:
    case PTX_GLOBAL_STORE:
        return wl_sector_cost(request, mask);
    case PTX_SHARED_LOAD:
        return wl_shared_load_cost(request, mask);
    case PTX_SHARED_STORE:
        return wl_shared_store_cost(request, mask);
    case PTX_LOCAL_LOAD:
    case PTX_LOCAL_STORE:
        return local_cost(*request, mask);
    case PTX_CONSTANT_LOAD:
        return (WlCost){
            rank_lanes(request->address, mask, turns) ? (int32_t)lane_count(turns[0]) : 0, 1};
    default:
        return (WlCost){(int32_t)rank_lanes(request->address, mask, turns), 1};
    }
}

VECTORIZED static bool repeats(PricedRequest *pattern, const uint64_t *address) {
    uint64_t differences = 0;
    const uint64_t first = address[0];
    EACH_LANE (l) {
        differences |= pattern->distance[l] ^ (address[l] - first);
    }
    return differences == 0;
}

// Lanes that add floats to one word of shared memory each load and swap until they have had a turn.
static int32_t passes_of(const PricedRequest *pattern, const Access *access, WlAccess *request) {
    const Instruction *op = access->op;
    const bool is_increment = op->sources[1].bank == IN_CONSTANTS && !op->purposes;
    EACH_ACTIVE_LANE (l, ~pattern->mask) {
        request->address[l] = request->address[first_lane(pattern->mask)];
    }
    switch (pattern->kind) {
    case PTX_GLOBAL_LOAD:
    case PTX_GLOBAL_STORE:
    case PTX_GLOBAL_ATOMIC:
        return wl_l1_wavefronts(request);
    case PTX_LOCAL_LOAD:
    case PTX_LOCAL_STORE:
        return (pattern->cost.actual + WL_L1_LINES_PER_PASS - 1) / WL_L1_LINES_PER_PASS;
    case PTX_SHARED_ATOMIC:
        return wl_bank_wavefronts(request) +
               (op->type & FLOATS ? (2 * pattern->cost.actual - 1) * wl_bank_wavefronts(request)
                : is_increment    ? 0
                                  : pattern->cost.actual - 1);
    default:
        return pattern->cost.actual;
    }
}

static void learn(PricedRequest *pattern, PtxLineCounts *line, const Access *access,
                  uint32_t bytes) {
    // The model's widest word is half a sector. One that fills a sector wastes nothing.
    const bool fills_sector = bytes == WL_SECTOR_BYTES;
    WlAccess request = {.lanes = LANES, .word_bytes = (int32_t)bytes >> fills_sector};
    EACH_LANE (l) {
        pattern->distance[l] = access->address[l] - access->address[0];
        request.address[l] = access->address[l] & -(uint64_t)bytes;
    }
    pattern->cost = bypasses_l1(access) ? copy_cost(access, pattern->mask)
                                        : price(pattern->kind, &request, pattern->mask);
    pattern->cost.ideal = fills_sector ? pattern->cost.actual : pattern->cost.ideal;
    const int32_t excess = pattern->cost.actual - pattern->cost.ideal;
    if (pattern->kind <= PTX_SHARED_STORE && (excess > line->worst.excess || !line->worst.lanes)) {
        line->worst = (PtxRequest){request, pattern->mask, excess, pattern->kind};
    }
    pattern->passes = passes_of(pattern, access, &request);
}

static void count_request(Warp *warp, const Access *access, Space space, uint32_t mask) {
    PtxRun *run = warp->run;
    const Instruction *op = access->op;
    const uint32_t bytes =
        op->space == SHARED && op->type != UNTYPED ? op->merged_bytes : access->bytes;
    PtxLineCounts *line = &run->launch.counts->lines[line_of(warp, op)];
    if (bytes == 0) {
        line->instructions--;
        line->lanes -= lane_count(access->mask);
        return;
    }
    if (access->use == COPIES) {
        return; // Its way into shared memory is no store.
    }
    const PtxTrafficKind kind = kind_of(space, access->use);
    const uint32_t phase = (uint32_t)access->address[0] % (space == GLOBAL ? WL_SECTOR_BYTES
                                                           : bytes > 4     ? bytes
                                                                           : 4);
    PricedRequest *pattern =
        &((Patterns *)STATE(run, line_counts))->patterns[op->access_number + access->source];
    if (pattern->mask != mask || pattern->phase != phase || pattern->kind != kind ||
        bypasses_l1(access) || !repeats(pattern, access->address)) {
        pattern->mask = mask;
        pattern->phase = phase;
        pattern->kind = kind;
        learn(pattern, line, access, bytes);
        *run->launch.budget -= MEMORY_COST;
    }
    line->traffic[kind].requests++;
    line->traffic[kind].actual += (uint64_t)pattern->cost.actual;
    line->traffic[kind].ideal += (uint64_t)pattern->cost.ideal;
}

VECTORIZED static void count_instruction(Warp *warp, const Instruction *op, uint32_t lanes) {
    if (op->is_counted) {
        PtxLineCounts *line = &warp->run->launch.counts->lines[line_of(warp, op)];
        line->instructions++;
        line->lanes += lane_count(op->form->behaviour == BRANCHES ? warp->path->mask : lanes);
        line->doubles += op->form->behaviour == COMPUTES && ((op->type | op->source_type) & F64);
        line->widenings += op->type == F64 && op->source_type == F32;
    }
}

static void block_begins(Block *block) {
    block->run->launch.counts->blocks++;
    block->run->launch.counts->warps += block->run->warp_count;
    watch_instructions(block, count_instruction);
}

static void launch_begins(PtxRun *run) {
    ((Patterns *)STATE(run, line_counts))->patterns =
        allocate(run->module->access_count + 1, sizeof(PricedRequest));
}

static void launch_ends(PtxRun *run) {
    free(((Patterns *)STATE(run, line_counts))->patterns);
}

const Check line_counts_check = {.job = COUNTS,
                                 .run_bytes = sizeof(Patterns),
                                 .launch_begins = launch_begins,
                                 .launch_ends = launch_ends,
                                 .block_begins = block_begins,
                                 .request = count_request};
