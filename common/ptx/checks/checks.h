// What watches a running block: the bounds of its accesses, its races, and its counts.
#ifndef WARPLAB_PTX_CHECKS_CHECKS_H
#define WARPLAB_PTX_CHECKS_CHECKS_H

#include "ptx/state.h"

enum { SHARED_CAPACITY = 256 << 10, WIDEST_ACCESS = 32, WIDEST_COPY = 16 };

typedef enum {
    READS,
    WRITES,
    UPDATES,
    SWAPS,
    COPIES
} Use; // The last three: atomic, CAS, cp.async.

// One instruction's access to memory. The caller fills in the first part.
typedef struct {
    const Instruction *op;
    uint32_t mask, bytes;
    Use use;
    Space space;
    uint32_t source;           // Which of the instruction's sources is the address: 0 or 1.
    const uint64_t *copied_to; // For the global half of an asynchronous copy: its shared addresses.

    uint64_t address[LANES]; // Generic. An inactive lane repeats an active one's.
    uint8_t *data[LANES];    // For a lane that is inactive or at fault, `nowhere`.
    uint32_t shared_lanes;   // Those that reach shared memory, without a fault.
    uint8_t nowhere[WIDEST_ACCESS];
} Access;

// bounds.c: finds each lane's bytes, reports the faults, and counts the access.
void locate(Warp *warp, Access *access);
void add_shared_place(const PtxRun *run, uint64_t address, Text *words); // "byte 8 of tile"

// races.c. `values` has each writing lane's new bytes, WIDEST_ACCESS apart; NULL for an atomic.
struct Races *new_races(const PtxRun *run);
void races_free(struct Races *races);
void begin_races(PtxRun *run);
void check_shared_read(Warp *warp, const Access *access);
void check_shared_write(Warp *warp, const Access *access, const uint8_t *values);
void order_block(PtxRun *run);
void order_warps(PtxRun *run, uint32_t arrived, uint32_t waited); // A bit for each warp.
void order_lanes(Warp *warp, uint32_t lanes);
void note_release(Warp *warp, uint32_t mask);
void note_acquire(Warp *warp, uint32_t mask);
void commit_copies(Warp *warp, uint32_t mask);
void finish_copies(Warp *warp, uint32_t mask, uint32_t groups_left);

// unwritten.c
void read_unwritten(Warp *warp, const Access *access, uint32_t lane, uint32_t byte);
void follow_unwritten(Warp *warp, const Instruction *op, uint32_t mask);
void carry_unwritten(Warp *warp, const Access *access); // Through a load or a store.
void settle_unwritten(PtxRun *run);
void forget_unwritten(PtxRun *run);

// pricing.c
struct Patterns *new_patterns(const PtxRun *run);
void patterns_free(struct Patterns *patterns);
void count_access(Warp *warp, const Access *access, Space space, uint32_t mask);
uint32_t rank_lanes(const uint64_t *address, uint32_t mask, uint32_t *turns);

// waits.c
void begin_waits(PtxRun *run);
void note_global_load(Warp *warp, const Access *access, uint32_t mask);
void follow_waits(Warp *warp, const Instruction *op, const Path *path);

#endif
