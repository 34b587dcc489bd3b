#include "base/process.h"
#include "exercise/judge.h"

Finding *skip_run(const char *reason, Verdict *verdict) {
    return add_finding(verdict, STEP_OUTPUT, NOT_CHECKED, "its output and its speed: %s", reason);
}

Finding *add_failed_run(const Checker *rules, Size size, const char *what, Step step,
                        Verdict *verdict) {
    if (rules->timed_size.depth > 0) {
        return add_finding(verdict, step, FAILED, "at size %d x %d x %d, %s", size.width,
                           size.height, size.depth, what);
    }
    return rules->timed_size.height > 1
               ? add_finding(verdict, step, FAILED, "at size %d x %d, %s", size.width, size.height,
                             what)
               : add_finding(verdict, step, FAILED, "at size %d, %s", size.width, what);
}

// NULL if the executor did its part. A kernel that is past the CPU's limits has failed, unless a
// GPU is there to run it.
static const char *shortcoming(const CpuRun *run, int status) {
    const RunResult *result = &run->result;
    return result->stage == RUN_UNSUPPORTED ||
                   (result->stage == RUN_PAST_LIMIT && run->is_before_gpu)
               ? result->fault
           : result->stage > RUN_UNSUPPORTED ? NULL
           : status == PROCESS_OUT_OF_TIME
               ? "this machine was too slow to finish; try again, or raise --time-limit"
               : "warplab's executor broke down on it, which is a fault of warplab's";
}

void judge_cpu_run(const CpuRun *run, int status, const char *printed, Verdict *verdict) {
    static const char *const coverages[] = {
        [COMPARED] = "at the timed size",
        [COMPARED_IN_PART] = "in a sample of the timed size, where every output is written",
        [SAMPLED] = "in a sample of the timed size's blocks, which did their share"};
    const RunResult *result = &run->result;
    const char *missing = shortcoming(run, status);
    Size sizes[MOST_SIZES + 1];
    if (result->stage == RUN_FAULTY) {
        quote_in_finding(
            add_failed_run(run->rules, result->size, result->fault, STEP_FAULTS, verdict), printed);
    } else if (missing && run->is_before_gpu) {
        add_finding(verdict, STEP_FAULTS, NOTED, "Faults were not checked: %s.", missing);
    } else if (missing) {
        quote_in_finding(skip_run(missing, verdict), printed);
    } else if (result->stage == RUN_RIGHT) {
        add_finding(verdict, STEP_FAULTS, PASSED,
                    "no stray access, race, split barrier, bad mask or use of an unwritten value");
    } else if (result->stage == RUN_PAST_LIMIT) {
        verdict->blame.hit_limit = true;
        Finding *finding =
            add_failed_run(run->rules, result->size, result->fault, STEP_OUTPUT, verdict);
        finding->advice =
            "That is past the limits of a check without a GPU. Look for a loop that never ends, or "
            "for work that one thread does alone. --time-limit allows more work.";
        quote_in_finding(finding, printed);
    } else if (!run->is_before_gpu) {
        quote_in_finding(
            add_failed_run(run->rules, result->size, result->fault, STEP_OUTPUT, verdict), printed);
    }
    if (result->stage == RUN_RIGHT && !run->is_before_gpu) {
        quote_in_finding(add_finding(verdict, STEP_OUTPUT, PASSED,
                                     "the output is right at %zu small sizes, and %s",
                                     list_sizes(run->rules, sizes) - 1, coverages[run->coverage]),
                         printed);
    }
}
