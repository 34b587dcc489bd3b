#include "exercise/kernel_check.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/children.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/process.h"
#include "base/text_file.h"
#include "exercise/compile.h"
#include "exercise/judge.h"

enum { STARTER_SECONDS = 300, COMPILE_TIME_FACTOR = 4 };

// The first kernel that needs the starter's time predicts it for all. Jobs that do so together
// write the same figures.
struct StarterRun {
    DeclaredLaunch launch;
    PredictedTime predicted;
    atomic_bool is_known;
};

// A starter compiles. If it does not, the machine or the exercise is at fault, and no learner is.
static Compiled must_compile_starter(const KernelCheck *check) {
    char *source = must_read_text_file(check->exercise->starter);
    const Compiled compiled =
        compile_exercise(check->machine, check->checker.rules, source, STARTER_SECONDS);
    free(source);
    if (compiled.problem) {
        fail(STATUS_FAILED,
             "nothing can be checked, since even the starter %s fails: %s. Mend it, "
             "or see whether %s works\n%s",
             check->exercise->starter, compiled.problem, check->machine->toolkit.nvcc,
             text_string(&compiled.messages));
    }
    return compiled;
}

static void keep_starter(const void *checks, size_t index) {
    const KernelCheck *check = (const KernelCheck *)checks + index;
    if (check->starter_path) {
        Compiled compiled = must_compile_starter(check);
        if (rename(compiled.image.path, check->starter_path) != 0) {
            fail(STATUS_FAILED, "cannot write %s (%s)", check->starter_path, strerror(errno));
        }
        *check->starter_launch = compiled.image.launch;
        compiled_free(&compiled);
    }
}

KernelCheck *prepare_checks(const Machine *machine, const Catalog *catalog, int32_t jobs) {
    KernelCheck *checks = allocate(catalog->count, sizeof(KernelCheck));
    for (size_t i = 0; i < catalog->count; i++) {
        KernelCheck *check = &checks[i];
        *check = (KernelCheck){.machine = machine, .exercise = &catalog->items[i]};
        if (machine->level == LEVEL_NOTHING) {
            continue;
        }
        const LoadedChecker loaded = load_checker(check->exercise);
        check->checker = loaded;
        if (machine->level == LEVEL_GPU && loaded.rules->goal.least_speedup > 0) {
            check->starter_path = join_path(loaded.folder, "starter");
            check->starter_launch = allocate_shared(sizeof(DeclaredLaunch));
        } else if (loaded.rules->goal.least_speedup > 0) {
            check->starter_run = allocate_shared(sizeof(StarterRun));
        }
    }
    if (machine->level == LEVEL_GPU) {
        run_jobs(keep_starter, checks, catalog->count, jobs);
    }
    return checks;
}

void close_checks(KernelCheck *checks, size_t count) {
    for (size_t i = 0; i < count; i++) {
        unload_checker(&checks[i].checker);
        if (checks[i].starter_path) {
            free(checks[i].starter_path);
            free_shared(checks[i].starter_launch, sizeof(DeclaredLaunch));
        } else if (checks[i].starter_run) {
            free_shared(checks[i].starter_run, sizeof(StarterRun));
        }
    }
    free(checks);
}

static void judge_compilation(const KernelCheck *check, const Compiled *compiled,
                              Verdict *verdict) {
    Finding *finding = NULL;
    if (compiled->problem) {
        // A broken toolkit or a full disk must not cost anyone marks, so try it on the starter.
        Compiled starter = compiled->folder ? must_compile_starter(check) : (Compiled){0};
        compiled_free(&starter);
        verdict->blame = compiled->blame;
        finding = add_finding(verdict, STEP_COMPILE, FAILED, "%s", compiled->problem);
    } else {
        finding = add_finding(
            verdict, STEP_COMPILE, PASSED,
            "it compiles: %d registers and %d B of local memory per thread, and %d B of shared "
            "memory per block",
            compiled->facts.registers, compiled->facts.local_bytes,
            compiled->facts.static_smem_bytes + compiled->image.launch.dynamic_shared_bytes);
    }
    quote_in_finding(finding, text_string(&compiled->messages));
}

// A checker's mistake ends the program, so that it costs nobody marks.
static int run_confined(const KernelCheck *check, void (*work)(void *context), void *context,
                        const RunResult *result, Text *printed) {
    const int status =
        run_process(&(Process){.work = work,
                               .context = context,
                               .output = printed,
                               .collects_errors = true,
                               .limits = &(Limits){.output_bytes = MOST_OUTPUT_BYTES}});
    if (result->stage == RUN_BAD_INPUT) {
        fail(STATUS_USAGE, "the checker in %s %s", check->exercise->checker_folder, result->fault);
    }
    return status;
}

// In shared memory, which the caller frees.
static CpuRun *new_cpu_run(const KernelCheck *check, const Compiled *compiled) {
    const Machine *machine = check->machine;
    const WlKernel kernel = resources_of(compiled);
    CpuRun *run = allocate_shared(sizeof *run);
    *run = (CpuRun){.rules = check->checker.rules,
                    .ptx = compiled->ptx,
                    .nvcc = machine->toolkit.nvcc,
                    .cubin = compiled->image.path,
                    .system_folders = &compiled->system_folders,
                    .launch = compiled->image.launch,
                    .timed = {.card = &machine->stand_in.rates,
                              .kernel = kernel,
                              .local_bytes = compiled->facts.local_bytes},
                    .seed = compiled->seed,
                    .sm_count = machine->sm_count,
                    .blocks_per_sm = wl_occupancy(&machine->arch, &kernel).blocks_per_sm,
                    .seconds = machine->options.seconds,
                    .is_before_gpu = machine->level == LEVEL_GPU};
    return run;
}

static void predict_starter(const KernelCheck *check) {
    Compiled compiled = must_compile_starter(check);
    CpuRun *run = new_cpu_run(check, &compiled);
    Text ignored = {0};
    if (run->blocks_per_sm > 0) {
        run_confined(check, predict_on_cpu, run, &run->result, &ignored);
    }
    check->starter_run->launch = run->launch;
    check->starter_run->predicted = run->predicted;
    check->starter_run->is_known = true;
    text_free(&ignored);
    free_shared(run, sizeof *run);
    compiled_free(&compiled);
}

static void judge_speed(const KernelCheck *check, const CpuRun *run, Verdict *verdict) {
    const StarterRun *known = check->starter_run;
    CpuRun starter = *run;
    if (known && run->has_machine_code) {
        if (!known->is_known) {
            predict_starter(check);
        }
        starter.launch = known->launch;
        starter.predicted = known->predicted;
    }
    judge_prediction(run, known ? &starter : NULL, check->machine->stand_in.name, verdict);
}

static void try_on_cpu(const KernelCheck *check, const Compiled *compiled, Verdict *verdict) {
    CpuRun *run = new_cpu_run(check, compiled);
    Text printed = {0};
    const int status = run_confined(check, run_on_cpu, run, &run->result, &printed);
    judge_cpu_run(run, status, text_string(&printed), verdict);
    if (run->result.stage == RUN_RIGHT && !run->is_before_gpu &&
        has_timed_goal(&run->rules->goal)) {
        judge_speed(check, run, verdict);
    }
    text_free(&printed);
    free_shared(run, sizeof *run);
}

static void try_on_gpu(const KernelCheck *check, const Compiled *compiled, Verdict *verdict) {
    const Machine *machine = check->machine;
    Image starter = {.path = check->starter_path};
    if (starter.path) {
        starter.launch = *check->starter_launch;
    }
    GpuRun *run = allocate_shared(sizeof *run);
    *run = (GpuRun){.rules = check->checker.rules,
                    .kernel = &compiled->image,
                    .starter = starter.path ? &starter : NULL,
                    .device_index = machine->options.device_index,
                    .device = machine->device,
                    .seconds = machine->options.seconds};
    Text printed = {0};
    const int status = run_confined(check, run_on_gpu, run, &run->result, &printed);
    judge_gpu_run(run, status, text_string(&printed), verdict);
    text_free(&printed);
    free_shared(run, sizeof *run);
}

Verdict check_kernel(const KernelCheck *check, const char *source) {
    const Machine *machine = check->machine;
    Verdict verdict = {0};
    if (machine->level == LEVEL_NOTHING) {
        add_finding(&verdict, STEP_COMPILE, NOT_CHECKED,
                    "whether it compiles and fits, and what it uses: %s", machine->shortfall);
        skip_run("it must be compiled first", &verdict);
        return verdict;
    }
    Compiled compiled = compile_exercise(machine, check->checker.rules, source,
                                         COMPILE_TIME_FACTOR * machine->options.seconds);
    judge_compilation(check, &compiled, &verdict);
    if (!compiled.problem) {
        judge_resources(machine, check->checker.rules, &compiled, &verdict);
    }
    if (output_outcome(&verdict) == FAILED) {
        skip_run("it must compile and launch first", &verdict);
    } else {
        try_on_cpu(check, &compiled, &verdict);
    }
    if (output_outcome(&verdict) != FAILED && machine->level == LEVEL_GPU) {
        try_on_gpu(check, &compiled, &verdict);
    }
    compiled_free(&compiled);
    return verdict;
}

Verdict unreadable_verdict(const char *reason) {
    Verdict verdict = {0};
    add_finding(&verdict, STEP_COMPILE, FAILED, "exercise.cu cannot be read because %s", reason);
    return verdict;
}
