#include <math.h>
#include <stdlib.h>

#include "base/process.h"
#include "exercise/judge.h"

// Beyond these, a timing says more about the machine than about the kernel.
enum { MOST_OTHER_PROCESSES_PCT = 10, MOST_STARTER_SPREAD_PCT = 25 };

static Finding *judge_output(const GpuRun *run, int status, Verdict *verdict) {
    const RunResult *result = &run->result;
    Size sizes[MOST_SIZES + 1];
    if (result->stage == RUN_RIGHT) {
        return add_finding(verdict, STEP_OUTPUT, PASSED,
                           "the output is right at %zu sizes, and nothing else was written to",
                           list_sizes(run->rules, sizes));
    }
    char *fault = result->stage != RUN_RUNNING ? format_string("%s", result->fault)
                  : status == PROCESS_OUT_OF_TIME
                      ? format_string("it was stopped after %d s", run->seconds)
                  : status == PROCESS_FLOODED ? format_string("it printed more than 1 MB")
                                              : format_string("it crashed the check");
    Finding *finding = add_failed_run(run->rules, result->size, fault, STEP_OUTPUT, verdict);
    if (status == PROCESS_OUT_OF_TIME) {
        verdict->blame.hit_limit = true;
        finding->advice = "Look for a loop that never ends, or a wait that is never over.";
    } else if (result->stage == RUN_RUNNING && status != PROCESS_FLOODED) {
        verdict->blame.machine_fault = "the process that ran it on the GPU died";
    }
    free(fault);
    return finding;
}

// Rounds down, so that a figure just short of the goal is never printed as the goal.
static double floored(double value) {
    return floor(value * 100) / 100;
}

static void judge_speedup(const GpuRun *run, Verdict *verdict) {
    const double goal = run->rules->goal.least_speedup;
    verdict->speed = run->starter_time.ms / run->kernel_time.ms;
    add_finding(verdict, STEP_SPEED, verdict->speed >= goal ? PASSED : FAILED,
                "it runs at %.2f times the starter's speed, and the goal is %g",
                floored(verdict->speed), goal);
    add_finding(verdict, STEP_SPEED, NOTED, "%.3f ms (spread %.1f%%); the starter took %.3f ms",
                run->kernel_time.ms, run->kernel_time.spread_pct, run->starter_time.ms);
}

static void judge_copy_share(const GpuRun *run, Verdict *verdict) {
    const Layout layout = run->rules->layout(run->rules->timed_size);
    size_t floats = layout.outputs;
    for (size_t k = 0; k < MOST_INPUTS; k++) {
        floats += layout.inputs[k];
    }
    const double gb_s = (double)(floats * sizeof(float)) / run->kernel_time.ms / 1e6;
    const double goal = run->rules->goal.least_copy_share;
    verdict->speed = gb_s / run->copy_gb_s;
    add_finding(verdict, STEP_SPEED, verdict->speed >= goal ? PASSED : FAILED,
                "it reaches %.0f%% of the card's copy rate, and the goal is %g%%",
                100 * floored(verdict->speed), 100 * goal);
    add_finding(verdict, STEP_SPEED, NOTED,
                "%.3f ms (spread %.1f%%) is %.0f GB/s; a copy moved %.0f GB/s", run->kernel_time.ms,
                run->kernel_time.spread_pct, gb_s, run->copy_gb_s);
}

static void judge_speed(const GpuRun *run, Verdict *verdict) {
    if (run->result.stage != RUN_RIGHT) {
        add_finding(verdict, STEP_SPEED, NOT_CHECKED, "its speed: the output must be right first");
    } else if (run->other_processes_pct > MOST_OTHER_PROCESSES_PCT) {
        add_finding(verdict, STEP_SPEED, NOT_CHECKED,
                    "its speed: other processes had the GPU for %.0f%% of the time; try again when "
                    "nothing else uses it",
                    run->other_processes_pct);
    } else if (run->starter_time.spread_pct > MOST_STARTER_SPREAD_PCT) {
        add_finding(verdict, STEP_SPEED, NOT_CHECKED,
                    "its speed: the starter's timings spread by %.0f%%; try again when the machine "
                    "is quiet",
                    run->starter_time.spread_pct);
    } else if (has_pipeline(run->rules)) {
        judge_timed_pipeline(run, verdict);
    } else if (run->rules->goal.least_speedup > 0) {
        judge_speedup(run, verdict);
    } else {
        judge_copy_share(run, verdict);
    }
}

void judge_gpu_run(const GpuRun *run, int status, const char *printed, Verdict *verdict) {
    verdict->used_gpu = true;
    if (run->result.stage == RUN_PREPARING) {
        quote_in_finding(
            skip_run("the GPU could not be made ready, through no fault of the kernel's", verdict),
            printed);
        return;
    }
    quote_in_finding(judge_output(run, status, verdict), printed);
    if (has_timed_goal(&run->rules->goal)) {
        judge_speed(run, verdict);
    }
}
