// The cells of global memory, for one launch. They are made a page at a time, and only for buffers
// that the kernel might write.
#include <stdlib.h>

#include "base/map.h"
#include "base/memory.h"
#include "ptx/checks/races.h"

enum { WIDEST_CELL = 4 };

typedef struct {
    TouchLog log;
    Cells *pages;
    size_t page_count;
    Map page_numbers; // From an address's page to its index in `pages`, plus 1.
} GlobalRaces;

// A page's cells are as wide as the narrowest access to it.
static void split_cells(Cells *page, uint32_t shift) {
    for (Slot slot = WRITE; slot < SLOT_COUNT; slot++) {
        if (page->slots[slot]) {
            TouchMark *marks = resize(page->slots[slot], page->bytes >> shift, sizeof *marks);
            for (uint32_t cell = page->bytes >> shift; cell-- > 0;) {
                marks[cell] = marks[cell >> (page->shift - shift)];
            }
            page->slots[slot] = marks;
        }
    }
    page->shift = shift;
}

static Cells *page_at(GlobalRaces *races, uint64_t number, uint32_t access_bytes) {
    uint64_t index = map_get(&races->page_numbers, number);
    if (index == 0) {
        races->pages = grow_array(races->pages, races->page_count, sizeof(Cells));
        races->pages[races->page_count] =
            (Cells){.bytes = PTX_PAGE_BYTES, .shift = first_lane(WIDEST_CELL)};
        map_set(&races->page_numbers, number, index = ++races->page_count);
    }
    Cells *page = &races->pages[index - 1];
    if (access_bytes < 1U << page->shift) {
        split_cells(page, first_lane(access_bytes));
    }
    return page;
}

static void forget(PtxRun *run) {
    GlobalRaces *races = STATE(run, global_races);
    for (size_t i = 0; i < races->page_count; i++) {
        cells_free(&races->pages[i]);
    }
    free(races->pages);
    free(races->log.touches);
    map_free(&races->page_numbers);
    *races = (GlobalRaces){.log.first = 1};
}

static void block_begins(Block *block) {
    const TouchLog *log = &((GlobalRaces *)STATE(block->run, global_races))->log;
    *(TouchMark *)STATE(block, global_races) = (log->first + log->count) << MARK_SHIFT;
}

static void access_memory(Warp *warp, const Access *access) {
    if (!might_write(warp->run, access->buffer)) {
        return;
    }
    GlobalRaces *races = STATE(warp->run, global_races);
    if (races->log.count == MOST_TOUCHES) {
        forget(warp->run);
        block_begins(warp->block);
    }
    const Touch touch = touch_of(warp, access);
    const Visit visit = {warp,
                         access,
                         &races->log,
                         touch,
                         log_touch(&races->log, touch),
                         *(TouchMark *)STATE(warp->block, global_races)};
    uint32_t offsets[LANES];
    EACH_LANE (l) {
        offsets[l] = access->address[l] % PTX_PAGE_BYTES;
    }
    for (uint32_t left = access->lanes; left;) {
        const uint64_t page = access->address[first_lane(left)] / PTX_PAGE_BYTES;
        const bool is_all = access->is_dense &&
                            access->address[LANES - 1] / PTX_PAGE_BYTES == page &&
                            left == ALL_LANES;
        uint32_t lanes = is_all ? left : 0;
        for (left &= ~lanes; left && access->address[first_lane(left)] / PTX_PAGE_BYTES == page;
             left &= left - 1) {
            lanes |= left & -left;
        }
        visit_cells(&visit, page_at(races, page, access->bytes), offsets, lanes);
        *warp->run->launch.budget -= MEMORY_COST;
    }
}

const Check global_races_check = {.run_bytes = sizeof(GlobalRaces),
                                  .block_bytes = sizeof(TouchMark),
                                  .block_begins = block_begins,
                                  .launch_begins = forget,
                                  .launch_ends = forget,
                                  .access = access_memory,
                                  .only_in = 1 << GLOBAL};
