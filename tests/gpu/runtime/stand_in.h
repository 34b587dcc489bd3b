// The GPU behind the stand-in for CUDA's runtime (cli/explain/runtime/), for the tests of the labs.
// It runs no kernel and its times are made up, so a lab is only refused what a real card would
// refuse. Environment variables steer it:
//
//     STAND_IN_CARD      a name from card.c
//     STAND_IN_KERNELS   the folder that use_card() in ../common.sh filled for that card
//     STAND_IN_FREE_MIB  what is free once the context exists (1536: 2 GB less a context)
//     STAND_IN_FAULT     no-driver, no-card, old-driver, broken-driver, architecture, new-ptx,
//                        taken, shared, scattered, throttled or unpinnable
//
// A call that the stand-in lacks reaches the real runtime, and with no GPU it fails with
// cudaErrorInsufficientDriver.
#ifndef WARPLAB_TESTS_STAND_IN_H
#define WARPLAB_TESTS_STAND_IN_H

#include "cli/explain/simulator.h"

typedef struct {
    const char *name;
    int major, minor;
    int sm_count;
    int l2_kib;
} StandInCard;

const StandInCard *stand_in_card(void);
bool stand_in_has_fault(const char *fault);

// The driver sets local memory aside for every thread that the card can hold.
bool stand_in_reserve_local(size_t bytes_per_thread);
size_t stand_in_peak_bytes(void);

// A test that reads what cudaMemcpyAsync has copied must set this.
extern bool stand_in_moves_data;

// Called for each launch that is accepted. A test may set it, to act out a kernel.
extern void (*stand_in_act)(const SimLaunch *launch);

const char *stand_in_kernel_name(const SimLaunch *launch);

#endif
