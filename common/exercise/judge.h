// Turns what happened when a kernel ran into findings. `status` and `printed` are those of the
// process that ran it.
#ifndef WARPLAB_EXERCISE_JUDGE_H
#define WARPLAB_EXERCISE_JUDGE_H

#include "exercise/run/on_cpu.h"
#include "exercise/run/on_gpu.h"
#include "exercise/verdict.h"

// Before a GPU's turn, only the faults count.
void judge_cpu_run(const CpuRun *run, int status, const char *printed, Verdict *verdict);
void judge_gpu_run(const GpuRun *run, int status, const char *printed, Verdict *verdict);

// The finding of a run that did not take place.
Finding *skip_run(const char *reason, Verdict *verdict);

// For those two: "at size 33, ...".
Finding *add_failed_run(const Checker *rules, Size size, const char *what, Step step,
                        Verdict *verdict);

// What a goal for speed is held against, whether a GPU measured it or the model predicted it.
typedef struct {
    double ms, starter_ms, pinned_starter_ms;
    double copy_gb_s;
    DeclaredPipeline pipeline;
    bool is_predicted;
} GoalTimes;

// speed_goal.c. The last is for a kernel that the CPU has found right, and for its starter's run.
void judge_times(const Checker *rules, const GoalTimes *times, Verdict *verdict);
char *describe_times(const Checker *rules, const GoalTimes *times); // The caller frees it.
void judge_prediction(const CpuRun *run, const CpuRun *starter, const char *card, Verdict *verdict);

#endif
