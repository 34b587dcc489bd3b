// The CPU's part of a check: has the kernel a fault, is it right, and how long would it take?
#ifndef WARPLAB_EXERCISE_RUN_ON_CPU_H
#define WARPLAB_EXERCISE_RUN_ON_CPU_H

#include "exercise/run/rules.h"
#include "timing/prediction.h"

// How the outputs of the timed size were accounted for, from the best to the least.
typedef enum { COMPARED, COMPARED_IN_PART, SAMPLED } Coverage;

// What the model expects of the timed size.
typedef struct {
    double us;      // With a second launch, but without a pipeline's copies. 0 if it is not known.
    double wave_us; // The least that one wave of blocks takes, as in a pipeline's smallest chunk.
    bool is_past_limit; // One block had more work than is allowed.
    char advice[3000];  // A paragraph on each line.
} PredictedTime;

// The process that runs it shares this with the one that judges it.
typedef struct {
    const Checker *rules;
    const char *ptx, *cubin, *nvcc;
    const Strings *system_folders;
    DeclaredLaunch launch;
    TimedLaunch timed; // All but the profile and the machine code.
    uint32_t seed;     // Of the input that the time is predicted for.
    int32_t sm_count, blocks_per_sm;
    int32_t seconds;    // --time-limit, which here sets a budget of instructions.
    bool is_before_gpu; // Then the timed size is left to that.

    RunResult result;
    bool has_machine_code; // Without it, no time is predicted.
    PredictedTime predicted;
    Coverage coverage;
} CpuRun;

// These take a CpuRun, in the form that run_process wants. What the kernel prints, they print. The
// second is for a starter, and only predicts its time.
void run_on_cpu(void *context);
void predict_on_cpu(void *context);

#endif
