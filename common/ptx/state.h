// A launch while it runs: its one block, that block's warps, and the paths that their lanes take.
#ifndef WARPLAB_PTX_STATE_H
#define WARPLAB_PTX_STATE_H

#include "ptx/instructions/lanes.h"
#include "ptx/launch.h"

enum {
    MOST_WARPS = 32,
    MOST_PATHS = 400,
    MOST_CALL_DEPTH = 256,
    BARRIER_COUNT = 16,
    L1_SECTORS = 8192
};

// What the budget charges beyond 1, so that it bounds the time whatever a kernel does.
enum { MEMORY_COST = 8, SLOW_COST = 100 };

typedef enum { RUNS, WAITS_AT_BARRIER, WAITS_FOR_LANES, SPINS } PathState;

// Where a call keeps its registers, its local variables and the parameters of its own calls.
typedef struct {
    uint32_t first_row, end_row;
    uint32_t local_end, call_end;
    uint32_t depth;
    uint32_t line; // Of the call, for code that has none of its own.
} Frame;

// Some lanes of a warp that are at one instruction. A branch that parts them leaves the path
// waiting at the join, and adds one for each side after it in the warp's list. So a path can run
// only when no later one has any of its lanes, and it ends when it comes to its `join`.
typedef struct {
    uint32_t mask, pc, join;
    PathState state;
    uint32_t barrier;
    Frame frame;
} Path;

typedef struct {
    uint32_t cell;
    uint32_t lane, group;
} PendingCopy;

struct Warp {
    struct PtxRun *run;
    uint32_t index;
    uint32_t live; // The lanes that have not exited.
    Path paths[MOST_PATHS];
    size_t path_count;
    Path *path;       // The one that is running.
    bool must_choose; // It may no longer be the one to run.
    bool has_polled;
    uint32_t loops, idle_loops;

    Row *banks[BANK_COUNT]; // Where the running path's operands are.
    Row *registers;
    uint32_t row_count;
    Row specials[SPECIAL_ROWS];
    Row result[2 * MOST_RESULTS]; // An instruction's, before they go to the active lanes.
    uint8_t *stack;               // Each lane's local variables, and then its call parameters.

    Row *origins; // For unwritten.c: one for each row of registers.

    // For waits.c, in round trips to memory.
    uint32_t *ready; // One for each row of registers.
    uint32_t waited, last_loop, last_store, last_copy;
    bool has_missed;
};

typedef struct {
    uint32_t arrived[MOST_WARPS];
    uint32_t expected; // Threads, or 0 for the whole block.
    uint32_t votes, voters;
    const Instruction *first_op;
    uint32_t first_line, first_thread;
} Barrier;

struct PtxRun {
    PtxLaunch launch;
    const PtxModule *module;
    const Function *function;
    PtxBuffer parameters;
    uint32_t local_bytes, call_bytes; // Of each lane's stack.
    uint64_t clock;
    bool has_ended;
    PtxError error;

    int32_t block[3];
    Warp *warps;
    uint32_t warp_count;
    Barrier barriers[BARRIER_COUNT];
    uint32_t stray_accesses;

    uint8_t *shared;        // Each variable gets its place here when it is first used.
    uint32_t *shared_start; // For each variable, plus 1.
    uint32_t shared_used;

    struct Races *races;
    struct Patterns *patterns;
    uint64_t cached_sectors[L1_SECTORS];
    bool follows_unwritten;
    uint32_t *shared_origins;

    uint32_t unwritten_use; // The origin of the first such value that was used since a barrier.
    bool has_raced;
};

static inline const Row *rows_of(const Warp *warp, Operand operand) {
    return warp->banks[operand.bank] + operand.row;
}

static inline uint32_t thread_of(const Warp *warp, uint32_t lane) {
    return warp->index * LANES + lane;
}

static inline uint32_t line_of(const Warp *warp, const Instruction *op) {
    return op->line ? op->line : warp->path->frame.line;
}

// warp.c
uint32_t true_lanes(const Warp *warp, Operand predicate);
void commit(Warp *warp, Operand to, const Row *rows, uint32_t mask);
void use_frame(Warp *warp, const Frame *frame);
bool enter_function(Warp *warp, const Function *function, uint32_t mask, Frame caller);
Path *add_path(Warp *warp, Path path); // NULL after a fault.
void make_wait(Warp *warp, uint32_t mask, PathState state, uint32_t barrier);
void merge_paths(Warp *warp);
bool run_warp(Warp *warp); // Until all of its lanes wait. False if none could move.

// faults.c. Each `format` makes a clause that can follow "thread 3 of block 7".
void add_fault(PtxRun *run, PtxFaultKind kind, uint32_t line, uint32_t other_line, uint32_t thread,
               const char *format, ...) PRINTF_LIKE(6, 7);
typedef struct {
    char text[80];
} Words;
Words thread_words(const PtxRun *run, uint32_t thread); // "thread 3" or "thread (3, 1)"
// "line 12", or "line 12 of tile.cuh" if the fault's own line is in another file.
Words line_words(const PtxRun *run, uint32_t line, uint32_t fault_line);

// instructions/
void release_barriers(PtxRun *run);
void report_deadlock(PtxRun *run);
bool complete_collectives(Warp *warp);
bool call_built_in(Warp *warp, const Instruction *op, uint32_t mask, const char *name);

#endif
