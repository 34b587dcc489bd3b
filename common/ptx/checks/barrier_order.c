// Keeps a block's clock: the order that __syncthreads(), named barriers and __syncwarp() give.
#include <stdlib.h>

#include "base/memory.h"
#include "ptx/checks/order.h"

static void block_meets(Block *block) {
    BlockClock *clock = clock_of(block);
    clock->block_met = ++clock->now;
}

static void block_is_freed(Block *block) {
    free(clock_of(block)->lanes_met);
}

// The clock runs on from the block before, so that nothing has to be cleared until it is too high.
static void block_begins(Block *block) {
    if (clock_of(block)->now > INT32_MAX) {
        block_is_freed(block);
        *clock_of(block) = (BlockClock){0};
    }
    block_meets(block);
}

// Each member that waited learns of all members, and of all that they had met.
static void meet(BlockClock *clock, uint32_t (*met)[LANES], uint32_t members, uint32_t waited) {
    uint32_t known[LANES] = {0};
    clock->now++;
    EACH_ACTIVE_LANE (member, members) {
        EACH_LANE (other) {
            known[other] = met[member][other] > known[other] ? met[member][other] : known[other];
        }
        known[member] = clock->now;
    }
    EACH_ACTIVE_LANE (member, waited) {
        memcpy(met[member], known, sizeof known);
    }
}

static void warps_meet(Block *block, uint32_t arrived, uint32_t waited) {
    meet(clock_of(block), clock_of(block)->warps_met, arrived, waited);
}

static void lanes_meet(Warp *warp, uint32_t lanes) {
    BlockClock *clock = clock_of(warp->block);
    if (!(warp->live & ~lanes)) {
        clock->whole_warp_met[warp->index] = ++clock->now;
        return;
    }
    if (!clock->lanes_met) {
        clock->lanes_met = allocate((size_t)warp->run->warp_count * LANES, sizeof(uint32_t[LANES]));
    }
    meet(clock, &clock->lanes_met[thread_of(warp, 0)], lanes, lanes);
}

const Check barrier_order_check = {.block_bytes = sizeof(BlockClock),
                                   .block_begins = block_begins,
                                   .block_is_freed = block_is_freed,
                                   .block_meets = block_meets,
                                   .warps_meet = warps_meet,
                                   .lanes_meet = lanes_meet};
