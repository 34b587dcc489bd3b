// Holds a kernel's time against the exercise's goal: as a GPU measured it, or else as predicted.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "exercise/judge.h"

// A predicted speed that falls short of its goal by less than this share still passes, since the
// model cannot tell so small a difference.
#define DOUBT 0.05

static const char *advice_for(DeclaredPipeline declared) {
    if (!declared.is_pinned) {
        return "A copy from pageable memory is slow, and keeps the host from queueing more.";
    }
    if (declared.chunks == 1) {
        return "The kernel needs all of its chunk before it starts, so one chunk overlaps nothing.";
    }
    if (declared.streams == 1) {
        return "A stream runs its copies and kernels one after another.";
    }
    return declared.chunks > 100
               ? "Every chunk costs three calls, however small it is."
               : "Few chunks or streams leave units idle, and no overlap hides a slow kernel.";
}

// Rounds down, so that a figure just short of the goal is never printed as the goal.
static double floored(double value) {
    return floor(value * 100) / 100;
}

static Outcome outcome_of(const GoalTimes *times, double speed, double goal) {
    return speed >= goal * (times->is_predicted ? 1 - DOUBT : 1) ? PASSED : FAILED;
}

static void note_doubt(Finding *finding, double speed, double goal) {
    if (finding->outcome == PASSED && speed < goal) {
        finding->advice =
            "That is too close for the model to tell, so it passes. On a GPU it may not.";
    }
}

static Finding *judge_gain(const Checker *rules, const GoalTimes *times, double other_ms,
                           const char *yardstick, double goal, Verdict *verdict) {
    const double gain = other_ms / times->ms;
    Finding *finding = add_finding(
        verdict, STEP_SPEED, outcome_of(times, gain, goal),
        "%s %s at %.2f times %s, and the goal is %g", has_pipeline(rules) ? "the pipeline" : "it",
        times->is_predicted ? "is predicted to run" : "runs", floored(gain), yardstick, goal);
    note_doubt(finding, gain, goal);
    return finding;
}

// Counting the inputs and the output once.
static double moved_gb_s(const Checker *rules, double ms) {
    const Layout layout = rules->layout(rules->timed_size);
    size_t bytes = layout.outputs * output_bytes(rules);
    for (size_t k = 0; k < MOST_INPUTS; k++) {
        bytes += layout.inputs[k] * input_bytes(rules, k);
    }
    return (double)bytes / ms / 1e6;
}

static void judge_copy_share(const Checker *rules, const GoalTimes *times, Verdict *verdict) {
    const double goal = rules->goal.least_copy_share;
    const double share = verdict->speed = moved_gb_s(rules, times->ms) / times->copy_gb_s;
    note_doubt(add_finding(verdict, STEP_SPEED, outcome_of(times, share, goal),
                           "it %s %.0f%% of the card's copy rate, and the goal is %g%%",
                           times->is_predicted ? "is predicted to reach" : "reaches",
                           100 * floored(share), 100 * goal),
               share, goal);
}

void judge_times(const Checker *rules, const GoalTimes *times, Verdict *verdict) {
    if (rules->goal.least_copy_share > 0) {
        judge_copy_share(rules, times, verdict);
        return;
    }
    verdict->speed = times->starter_ms / times->ms;
    Finding *finding = judge_gain(rules, times, times->starter_ms, "the starter's speed",
                                  rules->goal.least_speedup, verdict);
    if (has_pipeline(rules)) {
        const bool beats_starter = finding->outcome == PASSED;
        finding->advice = beats_starter ? finding->advice : advice_for(times->pipeline);
        finding = judge_gain(rules, times, times->pinned_starter_ms,
                             "the speed that pinning alone gives the starter",
                             rules->pipeline.least_speedup_over_pinned, verdict);
        if (beats_starter && finding->outcome == FAILED) {
            finding->advice = advice_for(times->pipeline);
        }
    }
}

char *describe_times(const Checker *rules, const GoalTimes *times) {
    if (has_pipeline(rules)) {
        return format_string("%.2f ms, and the starter %.2f ms, or %.2f ms with pinned memory",
                             times->ms, times->starter_ms, times->pinned_starter_ms);
    }
    return rules->goal.least_speedup > 0
               ? format_string("%.3f ms, and the starter %.3f ms", times->ms, times->starter_ms)
               : format_string("%.3f ms, which is %.0f GB/s, where a copy moves %.0f GB/s",
                               times->ms, moved_gb_s(rules, times->ms), times->copy_gb_s);
}

static double predicted_ms(const CpuRun *run, DeclaredPipeline declared) {
    if (!has_pipeline(run->rules)) {
        return run->predicted.us / 1000;
    }
    // A fixed grid has one wave, which is shorter for each chunk.
    const Ceilings *ceilings = &run->timed.card->ceilings;
    const int32_t parts = run->launch.blocks_per_sm > 0 ? declared.chunks : 1;
    const WlPipeline pipeline = {.bytes = (double)run->rules->timed_size.width * sizeof(Word),
                                 .kernel_ns = 1000 * run->predicted.us - ceilings->launch_ns,
                                 .chunks = declared.chunks,
                                 .streams = declared.streams,
                                 .is_pinned = declared.is_pinned,
                                 .thread_ns = 1000 * run->predicted.wave_us / parts};
    return wl_pipeline_ns(&ceilings->link, &pipeline, NULL) / 1e6;
}

// False if there is no prediction, which this then accounts for.
static bool has_predictions(const CpuRun *run, const CpuRun *starter, Verdict *verdict) {
    const char *lack = NULL;
    if (!run->has_machine_code) {
        lack = "predicting it takes nvdisasm, which is not beside nvcc or on the PATH, or is older "
               "than nvcc; install your toolkit's "
               "cuda-nvdisasm package";
    } else if (starter && starter->predicted.us <= 0) {
        lack = "the starter's time could not be predicted; raise --time-limit, or time it on a GPU";
    } else if (run->predicted.is_past_limit) {
        verdict->blame.hit_limit = true;
        add_finding(verdict, STEP_SPEED, FAILED,
                    "one of its blocks has too much work for a time to be predicted")
            ->advice = "A block runs on one SM. Share the work among more blocks. --time-limit "
                       "allows more work.";
        return false;
    } else if (run->predicted.us <= 0) {
        lack = "the executor could not run a sample of its blocks alone; time it on a GPU";
    }
    if (lack) {
        add_finding(verdict, STEP_SPEED, NOT_CHECKED, "its speed: %s", lack);
    }
    return !lack;
}

void judge_prediction(const CpuRun *run, const CpuRun *starter, const char *card,
                      Verdict *verdict) {
    if (!has_predictions(run, starter, verdict)) {
        return;
    }
    const GoalTimes times = {
        .ms = predicted_ms(run, run->launch.pipeline),
        .starter_ms = starter ? predicted_ms(starter, starter->launch.pipeline) : 0,
        .pinned_starter_ms = starter ? predicted_ms(starter, (DeclaredPipeline){true, 1, 1}) : 0,
        .copy_gb_s = run->timed.card->ceilings.copy_gb_s,
        .pipeline = run->launch.pipeline,
        .is_predicted = true};
    judge_times(run->rules, &times, verdict);
    if (has_failed_at(verdict, STEP_SPEED)) {
        for (const char *line = run->predicted.advice; *line; line += strspn(line, "\n")) {
            const size_t length = strcspn(line, "\n");
            add_finding(verdict, STEP_SPEED, NOTED, "%.*s", (int)length, line);
            line += length;
        }
    }
    char *compared = describe_times(run->rules, &times);
    add_finding(verdict, STEP_SPEED, NOTED,
                "Nothing was timed. On the %s, the model expects it to take %s.", card, compared);
    free(compared);
}
