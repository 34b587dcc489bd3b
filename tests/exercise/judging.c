// How outputs are compared, and how a run's figures become a verdict. The figures are made up:
// this tests the rules, and gpu_faults.sh tests them with a card.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/process.h"
#include "exercise/judge.h"
#include "support/suite.h"

static Layout layout(Size size) {
    return (Layout){.inputs = {area_of(size)}, .outputs = area_of(size), .covered = size};
}

static double expected(const Problem *problem, size_t index) {
    (void)problem;
    return 100.0 * (double)index;
}

static const Checker by_speedup = {.sizes = {{3, 1}},
                                   .timed_size = {1000000, 1},
                                   .layout = layout,
                                   .expected = expected,
                                   .relative_tolerance = 0.01,
                                   .goal = {.least_speedup = 2}};
static const Checker by_copy = {.sizes = {{3, 1}},
                                .timed_size = {1000000, 1},
                                .layout = layout,
                                .goal = {.least_copy_share = 0.5}};

static const Checker half_by_copy = {.timed_size = {1000000, 1},
                                     .layout = layout,
                                     .goal = {.least_copy_share = 0.5},
                                     .half_inputs = {true}};

static void assert_fault(float second, const char *wanted) {
    const Word values[] = {{0}, {second}, {200}};
    RunResult result = {0};
    ck_assert_int_eq(
        outputs_are_right(&(BackEnd){&by_speedup, &result}, &(Problem){0}, values, NULL, 3),
        *wanted == '\0');
    ck_assert_msg(starts_with(result.fault, wanted), "%s", result.fault);
}

START_TEST(compares_within_the_tolerance) {
    float poison = 0;
    memset(&poison, 0xFF, sizeof poison);
    assert_fault(100.5F, "");
    assert_fault(102, "out[1] is 102 and should be 100; wrong: 1 of 3 outputs");
    assert_fault(INFINITY, "out[1] is inf");
    assert_fault(NAN, "out[1] is NaN");
    assert_fault(poison, "out[1] was never written");
}
END_TEST

static double minus_infinity(const Problem *problem, size_t index) {
    (void)problem, (void)index;
    return -INFINITY;
}

START_TEST(an_infinity_is_met_exactly) {
    const Checker rules = {.expected = minus_infinity, .relative_tolerance = 0.01};
    const Word values[] = {{-INFINITY}, {-1e38F}, {INFINITY}};
    RunResult result = {0};
    outputs_are_right(&(BackEnd){&rules, &result}, &(Problem){0}, values, NULL, 3);
    ck_assert_msg(ends_with(result.fault, "should be -inf; wrong: 2 of 3 outputs"), "%s",
                  result.fault);
}
END_TEST

enum { CHOSEN = 300001, TOO_LARGE_AT = 200000 };

static double ramp(const Problem *problem, size_t input, size_t index) {
    return random_between(problem, input, index, 65519, 65519.5) * (double)index /
           (TOO_LARGE_AT - 3);
}

START_TEST(a_kernel_gets_what_input_at_gives) {
    const Checker rules = {.half_inputs = {true, false, true}, .chosen_inputs = {ramp, ramp}};
    const Problem problem = fresh_problem(&rules, (Size){CHOSEN, 1});
    void *array = allocate(CHOSEN, sizeof(float));
    const size_t reached = write_input(&problem, (size_t)_i, CHOSEN, array);
    ck_assert(_i == 0 ? reached >= TOO_LARGE_AT - 2 && reached <= TOO_LARGE_AT + 1
                      : reached == CHOSEN);
    size_t different = 0;
    for (size_t i = 0; i < reached; i++) {
        const float given = _i == 1 ? ((float *)array)[i] : float_of_half(((Half *)array)[i]);
        different += given != input_at(&problem, (size_t)_i, i) || isinf(given);
    }
    ck_assert_uint_eq(different, 0);
    free(array);
}
END_TEST

START_TEST(samples_both_ends_and_all_between) {
    enum { SAMPLES = 512, OUTPUTS = 1000000 };
    size_t indices[SAMPLES];
    size_t in_tenth[10] = {0};
    ck_assert_uint_eq(choose_samples(OUTPUTS, 1, indices, SAMPLES), SAMPLES);
    ck_assert_uint_eq(indices[0], 0);
    ck_assert_uint_eq(indices[1], OUTPUTS - 1);
    for (size_t i = 0; i < SAMPLES; i++) {
        ck_assert_uint_lt(indices[i], OUTPUTS);
        in_tenth[indices[i] * 10 / OUTPUTS]++;
    }
    for (size_t i = 0; i < COUNT_OF(in_tenth); i++) {
        ck_assert_uint_gt(in_tenth[i], 20);
    }
}
END_TEST

START_TEST(samples_all_of_a_small_output_once) {
    size_t indices[512];
    size_t times[257] = {0};
    ck_assert_uint_eq(choose_samples(COUNT_OF(times), 1, indices, 512), COUNT_OF(times));
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        ck_assert_uint_eq(times[indices[i]]++, 0);
    }
}
END_TEST

static const struct {
    const Checker *rules;
    GpuRun run;
    int status;
    bool has_local_memory;
    Outcome output, whole;
    const char *summary;
} gpu_runs[] = {
    {&by_speedup,
     {.result = {RUN_RIGHT}, .kernel_time = {1, 0}, .starter_time = {2, 0}},
     STATUS_DONE,
     false,
     PASSED,
     PASSED,
     "right, and the goal is met"},
    {&by_speedup,
     {.result = {RUN_RIGHT}, .kernel_time = {1, 0}, .starter_time = {1.999, 0}},
     STATUS_DONE,
     false,
     PASSED,
     FAILED,
     "right, but it runs at 1.99 times"},
    {&by_speedup,
     {.result = {RUN_RIGHT}, .kernel_time = {1, 0}, .starter_time = {9, 0}},
     STATUS_DONE,
     true,
     PASSED,
     FAILED,
     "right, but 640 B of local memory remain"},
    {&by_copy,
     {.result = {RUN_RIGHT}, .kernel_time = {0.01, 0}, .copy_gb_s = 1500},
     STATUS_DONE,
     false,
     PASSED,
     PASSED,
     "right, and"},
    {&half_by_copy,
     {.result = {RUN_RIGHT}, .kernel_time = {0.01, 0}, .copy_gb_s = 1500},
     STATUS_DONE,
     false,
     PASSED,
     FAILED,
     "right, but it reaches 40%"},
    {&by_copy,
     {.result = {RUN_RIGHT}, .kernel_time = {0.01, 0}, .copy_gb_s = 3200},
     STATUS_DONE,
     false,
     PASSED,
     FAILED,
     "right, but it reaches 25%"},

    // A busy card proves nothing about speed, but a kernel's own unsteadiness is no excuse.
    {&by_speedup,
     {.result = {RUN_RIGHT},
      .kernel_time = {1, 0},
      .starter_time = {9, 0},
      .other_processes_pct = 50},
     STATUS_DONE,
     false,
     PASSED,
     NOT_CHECKED,
     "right, but its speed could not"},
    {&by_speedup,
     {.result = {RUN_RIGHT}, .kernel_time = {1, 0}, .starter_time = {9, 80}},
     STATUS_DONE,
     false,
     PASSED,
     NOT_CHECKED,
     "right, but its speed could not"},
    {&by_speedup,
     {.result = {RUN_RIGHT}, .kernel_time = {1, 80}, .starter_time = {1, 0}},
     STATUS_DONE,
     false,
     PASSED,
     FAILED,
     "right, but it runs"},

    // What goes wrong before the kernel is loaded is not the kernel's fault; afterwards it is.
    {&by_speedup,
     {.result = {RUN_PREPARING}},
     PROCESS_OUT_OF_TIME,
     false,
     NOT_CHECKED,
     NOT_CHECKED,
     "no fault found"},
    {&by_speedup,
     {.result = {RUN_RUNNING, {3, 1}}},
     PROCESS_OUT_OF_TIME,
     false,
     FAILED,
     FAILED,
     "at size 3, it was stopped after 15 s"},
    {&by_speedup,
     {.result = {RUN_RUNNING, {3, 1}}},
     PROCESS_FLOODED,
     false,
     FAILED,
     FAILED,
     "at size 3, it printed"},
    {&by_speedup,
     {.result = {RUN_RUNNING, {3, 1}}},
     PROCESS_SIGNALLED,
     false,
     FAILED,
     FAILED,
     "at size 3, it crashed"},
    {&by_speedup,
     {.result = {RUN_WRONG, {3, 1}, "wrong"}},
     STATUS_DONE,
     true,
     FAILED,
     FAILED,
     "at size 3, wrong"},
};

START_TEST(judges_a_gpu_run) {
    Verdict verdict = {0};
    add_finding(&verdict, STEP_COMPILE, PASSED, "it compiles");
    if (gpu_runs[_i].has_local_memory) {
        add_finding(&verdict, STEP_RESOURCES, FAILED, "640 B of local memory remain");
    }
    GpuRun run = gpu_runs[_i].run;
    run.rules = gpu_runs[_i].rules;
    run.seconds = 15;
    judge_gpu_run(&run, gpu_runs[_i].status, "", &verdict);
    char *summary = summarize(&verdict);
    ck_assert_int_eq(output_outcome(&verdict), gpu_runs[_i].output);
    ck_assert_int_eq(whole_outcome(&verdict), gpu_runs[_i].whole);
    ck_assert_msg(starts_with(summary, gpu_runs[_i].summary), "%s", summary);
    free(summary);
    verdict_free(&verdict);
}
END_TEST

static void assert_unchecked(GpuRun run, const char *wanted) {
    Verdict verdict = {0};
    run.rules = &by_speedup;
    run.result.stage = RUN_RIGHT;
    judge_gpu_run(&run, STATUS_DONE, "", &verdict);
    ck_assert_msg(starts_with(unchecked_clause(&verdict), wanted), "%s",
                  unchecked_clause(&verdict));
    verdict_free(&verdict);
}

START_TEST(says_why_a_speed_was_not_checked) {
    assert_unchecked((GpuRun){.other_processes_pct = 50},
                     "its speed: other processes had the GPU for 50% of the time");
    assert_unchecked((GpuRun){.starter_time = {9, 80}},
                     "its speed: the starter's timings spread by 80%");
}
END_TEST

static const TimedCard card = {0};

// Its starter takes 100 us, and its goal is to be twice as fast.
#define PREDICTED(has_code, ...)                                                                   \
    {                                                                                              \
        &by_speedup, .timed = {&card}, .result = {RUN_RIGHT}, .has_machine_code = has_code,        \
                     .predicted = {                                                                \
                         __VA_ARGS__                                                               \
                     }                                                                             \
    }

static const struct {
    CpuRun run;
    int status;
    Outcome output, whole;
    const char *summary;
} cpu_runs[] = {
    {PREDICTED(true, 50), STATUS_DONE, PASSED, PASSED, "right, and the goal is met as predicted"},
    {PREDICTED(true, 52), STATUS_DONE, PASSED, PASSED, "right, and"}, // Within the doubt.
    {PREDICTED(true, 53), STATUS_DONE, PASSED, FAILED,
     "right, but it is predicted to run at 1.88 times"},
    {PREDICTED(true, .is_past_limit = true), STATUS_DONE, PASSED, FAILED,
     "right, but one of its blocks"},
    {{&by_speedup, .result = {RUN_FAULTY, {3, 1}, "a race"}},
     STATUS_DONE,
     FAILED,
     FAILED,
     "at size 3, a race"},

    // What could not be predicted or run neither passes nor fails.
    {PREDICTED(true, 0), STATUS_DONE, PASSED, NOT_CHECKED, "right, but its speed"},
    {PREDICTED(false, 0), STATUS_DONE, PASSED, NOT_CHECKED, "right, but its speed"},
    {{&by_speedup, .result = {RUN_UNSUPPORTED}},
     STATUS_DONE,
     NOT_CHECKED,
     NOT_CHECKED,
     "no fault found"},
    {{&by_speedup, .result = {RUN_RUNNING}},
     PROCESS_SIGNALLED,
     NOT_CHECKED,
     NOT_CHECKED,
     "no fault found"},
    {{&by_speedup, .result = {RUN_RUNNING}},
     PROCESS_OUT_OF_TIME,
     NOT_CHECKED,
     NOT_CHECKED,
     "no fault found"},
};

START_TEST(judges_a_cpu_run) {
    Verdict verdict = {0};
    add_finding(&verdict, STEP_COMPILE, PASSED, "it compiles");
    judge_cpu_run(&cpu_runs[_i].run, cpu_runs[_i].status, "", &verdict);
    if (cpu_runs[_i].run.result.stage == RUN_RIGHT) {
        judge_prediction(&cpu_runs[_i].run, &(CpuRun)PREDICTED(true, 100), "H100", &verdict);
    }
    char *summary = summarize(&verdict);
    ck_assert_int_eq(output_outcome(&verdict), cpu_runs[_i].output);
    ck_assert_int_eq(whole_outcome(&verdict), cpu_runs[_i].whole);
    ck_assert_msg(starts_with(summary, cpu_runs[_i].summary), "%s", summary);
    free(summary);
    verdict_free(&verdict);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, judges_a_cpu_run, 0, COUNT_OF(cpu_runs));
    tcase_add_test(tests, compares_within_the_tolerance);
    tcase_add_test(tests, an_infinity_is_met_exactly);
    tcase_add_loop_test(tests, a_kernel_gets_what_input_at_gives, 0, MOST_INPUTS);
    tcase_add_test(tests, samples_both_ends_and_all_between);
    tcase_add_test(tests, samples_all_of_a_small_output_once);
    tcase_add_test(tests, says_why_a_speed_was_not_checked);
    tcase_add_loop_test(tests, judges_a_gpu_run, 0, COUNT_OF(gpu_runs));
}
