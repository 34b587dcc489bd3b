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

static void judge_timings(const GpuRun *run, Verdict *verdict) {
    const GoalTimes times = {
        run->kernel_time.ms, run->starter_time.ms, run->pinned_starter_time.ms, run->copy_gb_s,
        has_pipeline(run->rules) ? run->kernel->launch.pipeline : (DeclaredPipeline){0}};
    judge_times(run->rules, &times, verdict);
    char *compared = describe_times(run->rules, &times);
    add_finding(verdict, STEP_SPEED, NOTED, "It took %s. Its timings spread by %.1f%%.", compared,
                run->kernel_time.spread_pct);
    free(compared);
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
    } else {
        judge_timings(run, verdict);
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
