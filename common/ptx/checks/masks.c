// Every lane that calls a shuffle, a vote or __syncwarp() must be in its own mask, and the lanes
// that it names must give the same mask. Lanes that have exited do not count.
#include "ptx/state.h"

static uint32_t line_of_lane(const Collective *collective, uint32_t lane) {
    const Callers *party = collective->parties;
    while (!(party->mask >> lane & 1)) {
        party++;
    }
    return line_on(party->path, party->op);
}

static void check_masks(Warp *warp, const Collective *collective) {
    const uint32_t *masks = collective->masks->lane;
    uint32_t agreed = 0; // The last mask that all of its lanes gave.
    EACH_ACTIVE_LANE (l, collective->present) {
        if (!(masks[l] >> l & 1)) {
            add_fault(warp->block, PTX_MASK, line_of_lane(collective, l), 0, thread_of(warp, l),
                      "gives the mask 0x%08X, which leaves out its own lane, %u. The mask must "
                      "name all lanes that make the call",
                      masks[l], l);
            return;
        }
        EACH_ACTIVE_LANE (other, masks[l] == agreed ? 0 : masks[l] & collective->present) {
            if ((masks[other] ^ masks[l]) & warp->live) {
                const uint32_t line = line_of_lane(collective, l);
                const uint32_t other_line = line_of_lane(collective, other);
                add_fault(warp->block, PTX_MASK, line, other_line, thread_of(warp, l),
                          "gives the mask 0x%08X, and %s, which that names, gives 0x%08X on %s. "
                          "All lanes in a mask must give that same mask",
                          masks[l], thread_words(warp->run, thread_of(warp, other)).text,
                          masks[other], line_words(warp->run, other_line, line).text);
                return;
            }
        }
        agreed = masks[l];
    }
}

const Check masks_check = {.collective = check_masks};
