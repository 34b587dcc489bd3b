// The program's kernels, with what the compiler says of them for the stand-in's card.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "cli/explain/journal.h"
#include "gpu/ceiling_kernels.h"
#include "gpu/service_kernels.h"
#include "stand_in.h"

enum { MOST_KERNELS = 512 };

static long accepted, refused;

static void read_compiled(const char *name, Text *text) {
    const char *folder = getenv("STAND_IN_KERNELS");
    char *path = join_path(folder ? folder : "STAND_IN_KERNELS", name);
    if (!read_file(path, REPORT_MOST_BYTES, text)) {
        fail(STATUS_FAILED, "stand-in: cannot read %s", path);
    }
    free(path);
}

static const ReportedKernel *reported(const char *name) {
    static Report report;
    if (report.count == 0) {
        Text log = {0};
        read_compiled("ptxas.txt", &log);
        if (!read_report(log.bytes, log.length, &report)) {
            fail(STATUS_FAILED, "stand-in: %s", report.problem);
        }
        text_free(&log);
    }
    for (size_t i = 0; i < report.count; i++) {
        if (same_string(report.kernels[i].name, name)) {
            return &report.kernels[i];
        }
    }
    fail(STATUS_FAILED, "stand-in: the compiler's report has no %s", name);
}

// The file has a line "NAME THREADS" for each kernel with launch bounds.
static int launch_bound(const char *name) {
    static Text bounds;
    if (!bounds.bytes) {
        read_compiled("bounds.txt", &bounds);
    }
    char *start = format_string("%s ", name);
    const char *line = strstr(text_string(&bounds), start);
    const int most = line ? (int)strtol(line + strlen(start), NULL, 10) : 0;
    free(start);
    return most;
}

size_t sim_add_module(void) {
    return 0;
}

SimKernel *sim_find_kernel(size_t module, const char *name) {
    static KernelEntry kernels[MOST_KERNELS];
    static PtxKernel declared[MOST_KERNELS];
    static size_t count;
    if (count == MOST_KERNELS) {
        fail(STATUS_FAILED, "stand-in: raise MOST_KERNELS in %s", __FILE__);
    }
    const ReportedKernel *usage = reported(name);
    declared[count] = (PtxKernel){.name = usage->name, .most_threads = launch_bound(name)};
    kernels[count].code = &declared[count];
    kernels[count].facts = facts_of_kernel(&declared[count], usage, &sim_card()->arch);
    return &kernels[count++].facts;
}

const char *stand_in_kernel_name(const SimLaunch *launch) {
    return ((const KernelEntry *)launch->kernel)->code->name;
}

SimOutcome sim_launch(const SimLaunch *launch, char *reason) {
    SimOutcome outcome =
        check_launch(sim_card(), (const KernelEntry *)launch->kernel, &launch->shape, reason);
    if (outcome == SIM_RAN && !stand_in_reserve_local(launch->kernel->local_bytes)) {
        snprintf(reason, SIM_REASON_BYTES, "local bytes: %d", launch->kernel->local_bytes);
        outcome = SIM_OUT_OF_MEMORY;
    }
    if (outcome == SIM_RAN) {
        stand_in_act(launch);
    }
    accepted += outcome == SIM_RAN;
    refused += outcome != SIM_RAN;
    return outcome;
}

void sim_reset(void) {
    note("stand-in: %ld launches accepted, %ld refused, %zu MiB at the peak", accepted, refused,
         stand_in_peak_bytes() >> 20);
}

// Made-up times, so that the labs have numbers to carry along.
static void act_out_clocks(const SimLaunch *launch) {
    void **arguments = launch->arguments;
    if (launch->function == watch_clock_launch((Config){0}, 0, NULL).kernel) {
        **(uint64_t **)arguments[1] = stand_in_has_fault("shared") ? *(uint64_t *)arguments[0] : 0;
    } else if (launch->function == ceiling_chains_launch((Config){0}, NULL, 0, NULL).kernel) {
        const int64_t steps = CEILING_CHAIN_STEPS;
        static int calls; // Three of them measure the ceilings.
        const int64_t ns = stand_in_has_fault("throttled") && calls++ >= 3 ? 600 : 400;
        **(ChainTimes **)arguments[2] =
            (ChainTimes){4 * steps, 30 * steps, 700 * steps, ns * steps, 300 * steps};
    }
}

void (*stand_in_act)(const SimLaunch *launch) = act_out_clocks;
