// Runs a kernel on the CPU, a block at a time and warp by warp. Every access is checked.
//
//     PtxRun *run = ptx_start(&launch);
//     for (uint64_t block = 0; block < ptx_block_count(&launch) && ptx_run_block(run, block);
//     block++) {
//     }
//     ptx_finish(run);
#ifndef WARPLAB_PTX_LAUNCH_H
#define WARPLAB_PTX_LAUNCH_H

#include "ptx/counts.h"

typedef enum {
    PTX_OUT_OF_BOUNDS,
    PTX_MISALIGNED,
    PTX_RACE,
    PTX_BARRIER,
    PTX_UNINITIALISED,
    PTX_HIDDEN_RACE, // Harmless with this input, since the store changed nothing.
    PTX_ENDLESS,
    PTX_TRAP,        // Also a failed assert.
    PTX_UNSUPPORTED, // The executor's shortcoming, and not the kernel's.
} PtxFaultKind;

// What a GPU itself makes of a fault. After any but the first, CUDA fails until it is reset.
typedef enum {
    PTX_NO_ERROR,
    PTX_ILLEGAL_ADDRESS,
    PTX_MISALIGNED_ADDRESS,
    PTX_TRAPPED,
    PTX_ASSERTED,
} PtxError;

typedef struct {
    PtxFaultKind kind;
    bool is_doubtful; // The kernel had read what a skipped block might have written.
    PtxLine line;
    PtxLine other_line; // Of a race or a barrier.
    int32_t block[3], thread[3];
    char text[480]; // A clause that names all of those.
} PtxFault;

enum { PTX_MOST_FAULTS = 16 };

// The first of each kind at each line.
typedef struct {
    PtxFault items[PTX_MOST_FAULTS];
    size_t count;
} PtxFaults;

// What one instruction of a warp does to one buffer of global memory.
typedef struct {
    const PtxBuffer *buffer;
    const uint64_t *address; // For each lane.
    uint32_t lanes, bytes;
    bool is_write, is_atomic;
    PtxLine line;
} PtxGlobalAccess;

typedef struct {
    void (*call)(void *context, const PtxGlobalAccess *access); // May be NULL.
    void *context;
} PtxWatcher;

typedef struct {
    const PtxKernel *kernel;
    PtxMemory *memory;
    int32_t grid[3], block[3]; // Each at least 1, with at most 1,024 threads in a block.
    size_t dynamic_shared_bytes;
    const void *const *arguments; // The address of each.
    const size_t
        *argument_bytes; // Of each, and then 0; or NULL if the kernel is trusted to fit them.

    int32_t sm_count;

    PtxFaults *faults;
    Text *printed; // What printf says, up to `most_printed` bytes.
    size_t most_printed;
    PtxCounts *counts; // These are added to. May be NULL.
    bool counts_waits;
    bool finds_hidden_races; // Right code can have them too.

    // The work that is still allowed: 1 for a warp's instruction, and more for the slow ones. To
    // run out of it is the fault PTX_ENDLESS.
    int64_t *budget;

    int32_t blocks_per_sm; // So many per SM are resident together, and can wait for each other.
    bool is_cooperative;
    PtxWatcher watcher;
} PtxLaunch;

typedef struct PtxRun PtxRun;

uint64_t ptx_block_count(const PtxLaunch *launch);

PtxRun *ptx_start(const PtxLaunch *launch);

// Blocks are numbered with x running fastest. It goes on past a fault where it can, and returns
// false after one that ends the launch.
bool ptx_run_block(PtxRun *run, uint64_t block);

PtxError ptx_error(const PtxRun *run);

void ptx_finish(PtxRun *run);

// "out_of_bounds" and so on.
const char *ptx_fault_name(PtxFaultKind kind);

#endif
