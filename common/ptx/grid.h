// Starts a launch's blocks, and keeps those that wait for each other resident together.
#ifndef WARPLAB_PTX_GRID_H
#define WARPLAB_PTX_GRID_H

#include "ptx/state.h"

PtxRun *open_grid(const PtxLaunch *launch, Draft *draft); // `draft` is NULL but on a worker.

// Blocks are numbered with x running fastest. This returns once the block has ended or must wait.
void start_block(PtxRun *run, uint64_t number);

void finish_waiting_blocks(PtxRun *run);
PtxOutcome close_grid(PtxRun *run);

#endif
