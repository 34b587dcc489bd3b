// The CPU's part of a check: has the kernel a fault, is it right, and what does it cost?
#ifndef WARPLAB_EXERCISE_RUN_ON_CPU_H
#define WARPLAB_EXERCISE_RUN_ON_CPU_H

#include "exercise/run/counted.h"
#include "exercise/run/rules.h"

// How the outputs of the timed size were accounted for, from the best to the least.
typedef enum { COMPARED, COMPARED_IN_PART, SAMPLED } Coverage;

// The process that runs it shares this with the one that judges it.
typedef struct {
    const Checker *rules;
    const char *ptx;
    const Strings *system_folders;
    DeclaredLaunch launch;
    int32_t sm_count, blocks_per_sm;
    int32_t seconds;    // --time-limit, which here sets a budget of instructions.
    bool is_before_gpu; // Then the timed size is left to that.

    RunResult result;
    Counted counted;
    Coverage coverage;
} CpuRun;

// Takes a CpuRun, in the form that run_process wants. What the kernel prints, this prints.
void run_on_cpu(void *context);

#endif
