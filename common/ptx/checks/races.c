// Finds races in shared memory, between any two threads of a block. Each cell of it remembers its
// last write and two reads. A later access races with one of those unless a barrier, a __syncwarp
// or a fence has come between them; the order in which the executor ran them does not matter.
#include <stdlib.h>

#include "base/memory.h"
#include "ptx/checks/checks.h"

enum {
    MOST_THREADS = MOST_WARPS * LANES,
    MOST_PENDING_COPIES = 1 << 20,
    MOST_DEFERRED_READS = 256
};
#define IN_FLIGHT UINT32_MAX // The time of an asynchronous copy that has not been waited for.

typedef struct {
    uint32_t time; // It advances whenever threads synchronize, and never goes back between blocks.
    uint32_t line : 16;
    uint32_t thread : 10;
    uint32_t use : 3;
    uint32_t polls : 1;
    uint32_t is_unanimous : 1; // Several threads wrote it, all with one value.
} Touch;

typedef struct {
    Touch write;
    Touch read, other_read; // The latest, and the one that is least likely to be ordered with it.
} Cell;

// Most reads come while nothing is being written, and a barrier follows. So they are only noted,
// and entered in their cells if a write does come first.
typedef struct {
    Touch touch;
    uint32_t mask, cells;
    uint32_t cell[LANES];
} DeferredRead;

struct Races {
    Cell *cells;
    uint32_t shift; // From a byte to its cell.
    uint32_t now, block_start, barrier, latest_write;
    uint32_t written_cells; // In this block.
    DeferredRead deferred[MOST_DEFERRED_READS];
    size_t deferred_count;

    // When each last synchronized with each other one, directly or through a third.
    uint32_t warps_met[MOST_WARPS][MOST_WARPS];
    uint32_t (*lanes_met)[LANES]; // A row for each thread.
    uint32_t whole_warp_met[MOST_WARPS];
    uint32_t released[MOST_THREADS], acquired[MOST_THREADS];

    uint32_t groups[MOST_THREADS]; // Of copies that each thread has committed.
    PendingCopy *copies[MOST_WARPS];
    size_t copy_count[MOST_WARPS];
};
typedef struct Races Races;

Races *new_races(const PtxRun *run) {
    Races *races = allocate(1, sizeof *races);
    races->shift = run->module->shared_grain / 2;
    races->cells = allocate(SHARED_CAPACITY >> races->shift, sizeof(Cell));
    races->lanes_met = allocate((size_t)run->warp_count * LANES, sizeof *races->lanes_met);
    return races;
}

void races_free(Races *races) {
    for (size_t i = 0; i < MOST_WARPS; i++) {
        free(races->copies[i]);
    }
    free(races->lanes_met);
    free(races->cells);
    free(races);
}

void order_block(PtxRun *run) {
    run->races->barrier = ++run->races->now;
    run->races->deferred_count = 0;
}

void begin_races(PtxRun *run) {
    Races *races = run->races;
    for (uint32_t i = 0; i < run->warp_count; i++) {
        commit_copies(&run->warps[i], races->copy_count[i] ? ALL_LANES : 0);
        finish_copies(&run->warps[i], ALL_LANES, 0);
    }
    if (races->now > INT32_MAX) {
        races_free(races);
        races = run->races = new_races(run);
    }
    order_block(run);
    races->block_start = races->now;
    races->written_cells = 0;
}

// Each member that waited learns of all members, and of all that they had met.
static void meet(Races *races, uint32_t (*met)[LANES], uint32_t members, uint32_t waited) {
    uint32_t known[LANES] = {0};
    races->now++;
    EACH_ACTIVE_LANE (member, members) {
        EACH_LANE (other) {
            known[other] = met[member][other] > known[other] ? met[member][other] : known[other];
        }
        known[member] = races->now;
    }
    EACH_ACTIVE_LANE (member, waited) {
        memcpy(met[member], known, sizeof known);
    }
}

void order_warps(PtxRun *run, uint32_t arrived, uint32_t waited) {
    meet(run->races, run->races->warps_met, arrived, waited);
}

void order_lanes(Warp *warp, uint32_t lanes) {
    Races *races = warp->run->races;
    if (warp->live & ~lanes) {
        meet(races, &races->lanes_met[thread_of(warp, 0)], lanes, lanes);
    } else {
        races->whole_warp_met[warp->index] = ++races->now;
    }
}

static void stamp(Warp *warp, uint32_t mask, uint32_t *times) {
    const uint32_t now = ++warp->run->races->now;
    EACH_ACTIVE_LANE (l, mask) {
        times[thread_of(warp, l)] = now;
    }
}

void note_release(Warp *warp, uint32_t mask) {
    stamp(warp, mask, warp->run->races->released);
}

void note_acquire(Warp *warp, uint32_t mask) {
    stamp(warp, mask, warp->run->races->acquired);
}

// A fence after the first access and an atomic or volatile read before the second are taken for a
// lock or a flag, whatever their addresses.
static bool is_ordered(const Races *races, Touch before, uint32_t thread) {
    const uint32_t warp = thread / LANES;
    const uint32_t time = before.time;
    const uint32_t other = before.thread;
    return time < races->barrier || (other == thread && time != IN_FLIGHT) ||
           time < races->warps_met[warp][other / LANES] ||
           (other / LANES == warp && (time < races->whole_warp_met[warp] ||
                                      time < races->lanes_met[thread][other % LANES])) ||
           (time < races->released[other] && time < races->acquired[thread]);
}

static bool is_atomic(uint32_t use) {
    return use == UPDATES || use == SWAPS;
}

// Atomics do not race with each other, nor with the read that starts a compare-and-swap loop, and
// neither does the volatile flag of threads that use fences.
static bool is_meant(const Races *races, Touch before, Touch now) {
    const bool has_fences = races->released[before.thread] > races->barrier ||
                            races->released[now.thread] > races->barrier;
    const bool both_poll =
        (before.polls || is_atomic(before.use)) && (now.polls || is_atomic(now.use));
    return (is_atomic(before.use) && is_atomic(now.use)) || (both_poll && has_fences) ||
           (before.use == SWAPS && now.use == READS) || (before.use == READS && now.use == SWAPS) ||
           (before.is_unanimous && now.use == READS);
}

static void report_race(Warp *warp, const Access *access, Touch before, Touch now) {
    PtxRun *run = warp->run;
    Text place = {0};
    add_shared_place(run, access->address[now.thread % LANES], &place);
    const bool is_one_warp = before.thread / LANES == warp->index;
    run->has_raced = true;
    *run->launch.budget -= MEMORY_COST;
    add_fault(run, PTX_RACE, now.line, before.line, now.thread,
              "%s %s in shared memory, and %s %s it on %s, with no %s between them",
              now.use == READS ? "reads" : "writes", text_string(&place),
              thread_words(run, before.thread).text,
              before.use == READS        ? "reads"
              : before.time == IN_FLIGHT ? "copies to"
                                         : "writes",
              line_words(run, before.line, now.line).text,
              before.time == IN_FLIGHT ? "wait for the copy"
              : is_one_warp            ? "__syncwarp() or __syncthreads()"
                                       : "__syncthreads()");
    text_free(&place);
}

static inline void check_against(Warp *warp, const Access *access, Touch before, Touch now) {
    const Races *races = warp->run->races;
    if (before.time >= races->barrier && !is_ordered(races, before, now.thread) &&
        !is_meant(races, before, now)) {
        report_race(warp, access, before, now);
    }
}

static void enter_read(const Races *races, Cell *cell, Touch read) {
    const Touch last = cell->read;
    const bool keeps_another_warp = cell->other_read.time >= races->barrier &&
                                    cell->other_read.thread / LANES != read.thread / LANES;
    if (last.thread != read.thread && !keeps_another_warp) {
        cell->other_read = last;
    }
    cell->read = read;
}

static void enter_deferred_reads(Races *races) {
    for (const DeferredRead *read = races->deferred; read < races->deferred + races->deferred_count;
         read++) {
        EACH_ACTIVE_LANE (l, read->mask) {
            Touch touch = read->touch;
            touch.thread = (touch.thread + l) % MOST_THREADS;
            for (uint32_t i = 0; i < read->cells; i++) {
                enter_read(races, &races->cells[read->cell[l] + i], touch);
            }
        }
    }
    races->deferred_count = 0;
}

static Touch touch_of(const Warp *warp, const Access *access, uint32_t lane) {
    return (Touch){.time = warp->run->races->now,
                   .line = line_of(warp, access->op) % (1 << 16),
                   .thread = thread_of(warp, lane) % MOST_THREADS,
                   .use = access->use % 8,
                   .polls =
                       (access->op->modifiers & (VOLATILE | RELAXED | ACQUIRES | RELEASES)) != 0};
}

static uint32_t cell_index(const PtxRun *run, const Access *access, uint32_t lane) {
    return (uint32_t)((uintptr_t)access->data[lane] - (uintptr_t)run->shared) >> run->races->shift;
}

VECTORIZED void check_shared_read(Warp *warp, const Access *access) {
    PtxRun *run = warp->run;
    Races *races = run->races;
    if (races->deferred_count == MOST_DEFERRED_READS) {
        enter_deferred_reads(races);
    }
    DeferredRead *read = &races->deferred[races->deferred_count++];
    read->touch = touch_of(warp, access, 0);
    read->mask = access->shared_lanes;
    read->cells = access->bytes >> races->shift;
    EACH_LANE (l) {
        read->cell[l] = cell_index(run, access, l);
    }
    const bool is_all_settled = races->latest_write < races->barrier &&
                                races->written_cells == run->shared_used >> races->shift;
    EACH_ACTIVE_LANE (l, is_all_settled ? 0 : read->mask) {
        for (uint32_t i = 0; i < read->cells; i++) {
            const Touch write = races->cells[read->cell[l] + i].write;
            if (write.time < races->block_start) {
                read_unwritten(warp, access, l, i << races->shift);
            } else if (write.time >= races->barrier &&
                       (write.thread != thread_of(warp, l) || write.time == IN_FLIGHT)) {
                check_against(warp, access, write, touch_of(warp, access, l));
            }
        }
    }
}

static void begin_copy(Warp *warp, uint32_t lane, uint32_t cell) {
    Races *races = warp->run->races;
    size_t *count = &races->copy_count[warp->index];
    if (*count < MOST_PENDING_COPIES / warp->run->warp_count) {
        races->copies[warp->index] =
            grow_array(races->copies[warp->index], *count, sizeof(PendingCopy));
        races->copies[warp->index][(*count)++] =
            (PendingCopy){cell, lane, races->groups[thread_of(warp, lane)]};
        races->cells[cell].write.time = races->latest_write = IN_FLIGHT;
    }
}

// Input that is all ones or zeros hides a missing barrier: the next tile is the same as the last.
static void check_for_hidden_race(Warp *warp, Touch read, Touch write) {
    PtxRun *run = warp->run;
    if (read.use == READS && !is_ordered(run->races, read, write.thread) &&
        !is_meant(run->races, read, write)) {
        add_fault(run, PTX_HIDDEN_RACE, write.line, read.line, write.thread,
                  "writes to shared memory that %s reads on %s, with no barrier between them. It "
                  "stored the value that was there already; if other input could change that, this "
                  "is a race",
                  thread_words(run, read.thread).text, line_words(run, read.line, write.line).text);
    }
}

// Storing what a cell already holds harms no reader, so that counts as a read of it.
static void write_cell(Warp *warp, const Access *access, Cell *cell, Touch write, bool changes_it) {
    Races *races = warp->run->races;
    const bool is_written = cell->write.time >= races->block_start;
    if (is_written && !changes_it && cell->write.time != IN_FLIGHT && !is_atomic(cell->write.use)) {
        if (warp->run->launch.finds_hidden_races && cell->write.time < races->barrier) {
            check_for_hidden_race(warp, cell->read, write);
            check_for_hidden_race(warp, cell->other_read, write);
        }
        cell->write.is_unanimous |= !is_ordered(races, cell->write, write.thread);
        enter_read(races, cell, write);
        return;
    }
    check_against(warp, access, cell->write, write);
    check_against(warp, access, cell->read, write);
    check_against(warp, access, cell->other_read, write);
    if (!is_written && access->use == UPDATES) {
        read_unwritten(warp, access, write.thread % LANES, 0);
    }
    races->written_cells += !is_written;
    cell->write = write;
}

void check_shared_write(Warp *warp, const Access *access, const uint8_t *values) {
    Races *races = warp->run->races;
    const uint32_t grain = 1U << races->shift;
    enter_deferred_reads(races);
    races->latest_write = races->latest_write == IN_FLIGHT ? IN_FLIGHT : races->now;
    EACH_ACTIVE_LANE (l, access->shared_lanes) {
        const uint32_t first = cell_index(warp->run, access, l);
        const Touch write = touch_of(warp, access, l);
        const uint8_t *value = values ? values + (size_t)l * WIDEST_ACCESS : NULL;
        const bool changes_it =
            !value || access->use == COPIES || memcmp(access->data[l], value, access->bytes) != 0;
        for (uint32_t i = 0; i * grain < access->bytes; i++) {
            write_cell(warp, access, &races->cells[first + i], write, changes_it);
            if (access->use == COPIES) {
                begin_copy(warp, l, first + i);
            }
        }
        if (value) { // The next lane must see it, to tell whether it writes the same.
            memcpy(access->data[l], value, access->bytes);
        }
    }
}

void commit_copies(Warp *warp, uint32_t mask) {
    EACH_ACTIVE_LANE (l, mask) {
        warp->run->races->groups[thread_of(warp, l)]++;
    }
}

void finish_copies(Warp *warp, uint32_t mask, uint32_t groups_left) {
    Races *races = warp->run->races;
    PendingCopy *copies = races->copies[warp->index];
    size_t kept = 0;
    *warp->run->launch.budget -= (int64_t)races->copy_count[warp->index] / 8;
    for (size_t i = 0; i < races->copy_count[warp->index]; i++) {
        if ((mask >> copies[i].lane & 1) &&
            races->groups[thread_of(warp, copies[i].lane)] - copies[i].group > groups_left) {
            races->cells[copies[i].cell].write.time = races->now;
        } else {
            copies[kept++] = copies[i];
        }
    }
    races->copy_count[warp->index] = kept;
    for (size_t i = 0; i < MOST_WARPS; i++) {
        kept += races->copy_count[i];
    }
    races->latest_write = kept > 0 ? IN_FLIGHT : races->now;
}
