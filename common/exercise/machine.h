// What this machine can check with, and the card that kernels are judged for.
#ifndef WARPLAB_EXERCISE_MACHINE_H
#define WARPLAB_EXERCISE_MACHINE_H

#include "compiler/toolkit.h"
#include "gpu/device.h"
#include "timing/card.h"

// LEVEL_COMPILER is only that of checks which the first release saved.
typedef enum { LEVEL_NOTHING, LEVEL_COMPILER, LEVEL_CPU, LEVEL_GPU } CheckLevel;

typedef struct {
    const WlArch *arch; // NULL: that of the card here, or an H100's if there is none.
    int32_t device_index;
    int32_t seconds; // For a kernel on the GPU. Compiling gets four times as long.
} MachineOptions;

// The card that is judged for if there is no GPU.
typedef struct {
    const char *name;
    TimedCard rates;
} StandIn;

typedef struct {
    MachineOptions options;
    StandIn stand_in;
    CheckLevel level;
    char *shortfall; // Below LEVEL_GPU: why.
    Toolkit toolkit;
    Device device; // At LEVEL_GPU.
    WlArch arch;
    int32_t sm_count;
    int32_t target; // The compiler's number for `arch`, or for the nearest one that it knows.
} Machine;

Machine open_machine(const MachineOptions *options, const StandIn *stand_in);
void close_machine(Machine *machine);

// 90 for compute capability 9.0.
int32_t capability_number(const WlArch *arch);

// Such as "NVIDIA H100 (compute capability 9.0)". The caller frees it.
char *describe_card(const Machine *machine);

#endif
