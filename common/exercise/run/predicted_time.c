// Profiles a few blocks of the timed size, and has the model predict the whole launch from them.
//
// The input follows from a hash of the source. So a kernel gets the same verdict every time, and
// still cannot be written to know its input.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "compiler/toolkit.h"
#include "exercise/run/cpu_back_end.h"
#include "timing/findings.h"

// The sample does not depend on --time-limit, so neither does the prediction.
enum { WHOLE_WORK = 2000000, SAMPLE_WORK = 1000000, BLOCK_WORK_PER_SECOND = WORK_PER_SECOND / 8 };
enum { MOST_ADVICE = 2 };

static Problem repeatable_problem(const CpuRun *run, Size size) {
    Problem problem = fresh_problem(run->rules, size);
    for (size_t i = 0; i < MOST_INPUTS; i++) {
        problem.seeds[i] = seeded_bits(run->seed, i);
    }
    problem.seeds[0] = run->rules->first_input_steers ? 0 : problem.seeds[0];
    return problem;
}

// If the blocks that ran wrote less than their share, others have more to do than they had.
static double shortfall(const CpuBackEnd *cpu, const PtxLaunch *launch, PtxOutcome outcome) {
    const PtxBuffer *output = cpu->buffers[cpu->buffer_count - 1];
    const double share = (double)(outcome.blocks_run - 1) / (double)ptx_block_count(launch);
    const double written = (double)(output->bytes - output->unwritten_bytes);
    return fmax(1, share * (double)output->bytes / fmax(1, written));
}

// The findings that `explain` would give.
static void add_advice(const TimedLaunch *timed, const PtxLaunch *launch,
                       const Prediction *prediction, Text *advice) {
    const KernelFindings findings = kernel_findings(timed, launch->kernel, launch->counts);
    for (size_t i = 0; i < findings.count && i < MOST_ADVICE; i++) {
        const KernelFinding *finding = &findings.items[i];
        text_printf(advice, "%s, line %d. %s Cure: %s\n", finding->title, finding->line.number,
                    finding->text, finding->cure);
    }
    if (findings.count == 0 && prediction->us > NEAR_FLOOR * prediction->floor_us) {
        char *verdict = floor_verdict(prediction);
        text_printf(advice, "%s\n", verdict);
        free(verdict);
    }
}

// Returns false if it ended the run. `prediction` is left as it is if the launch was cut short.
// `advice` may be NULL.
static bool predict_size(CpuBackEnd *cpu, Size size, Prediction *prediction, Text *advice) {
    CpuRun *run = cpu->run;
    const Problem problem = repeatable_problem(run, size);
    PtxLaunch launch;
    if (!read_kernel(cpu) || !prepare_launch(cpu, &problem, &launch)) {
        return false;
    }
    TimedLaunch timed = run->timed;
    PtxCounts counts = ptx_new_counts(cpu->module);
    PtxProfile profile = ptx_new_profile(
        launch.kernel, caches_for(timed.card, &timed.kernel, ptx_block_count(&launch)));
    launch.counts = &counts;
    launch.profile = &profile;
    launch.printed = NULL;
    launch.checks_only_bounds = true; // Faults have been looked for already.
    timed.profile = &profile;
    const PtxOutcome outcome =
        ptx_run(&launch, &(PtxLimits){.whole = WHOLE_WORK,
                                      .sample = SAMPLE_WORK,
                                      .block = (int64_t)run->seconds * BLOCK_WORK_PER_SECOND});
    run->predicted.is_past_limit |= outcome.last && outcome.last->kind == PTX_TOO_LONG;
    if (!outcome.last) {
        double *line_us = allocate(counts.line_count, sizeof *line_us);
        *prediction = predict_launch(&timed, line_us);
        free(line_us);
        if (advice) {
            add_advice(&timed, &launch, prediction, advice);
        }
        prediction->us *= shortfall(cpu, &launch, outcome);
    }
    ptx_profile_free(&profile);
    ptx_counts_free(&counts);
    cpu->faults.count = 0;
    return true;
}

static bool predict_launches(CpuBackEnd *cpu) {
    CpuRun *run = cpu->run;
    const Size size = run->rules->timed_size;
    const double blocks =
        (double)area_of(grid_of(&run->launch, run->rules->layout(size).covered, run->sm_count));
    Prediction first = {0}, second = {0};
    run->result.size = size;
    Text advice = {0};
    const double least_us = chain_us(cpu, &advice);
    bool has_run = predict_size(cpu, size, &first, least_us > 0 ? NULL : &advice);
    first.us = first.us > 0 ? fmax(first.us, least_us) : 0;
    if (has_run && first.us > 0 && run->rules->has_second_launch) {
        cpu->is_lone_block = true;
        has_run = predict_size(cpu, (Size){(int32_t)blocks, 1}, &second, NULL);
        cpu->is_lone_block = false;
        first.us = second.us > 0 ? first.us : 0;
    }
    if (second.us > first.us / 4) {
        text_printf(&advice,
                    "The second launch takes %s, since its one block is left %.0f results. A "
                    "smaller grid leaves fewer.\n",
                    time_text(second.us).text, blocks);
    }
    snprintf(run->predicted.advice, sizeof run->predicted.advice, "%s", text_string(&advice));
    text_free(&advice);
    run->predicted.us = first.us + second.us;
    run->predicted.wave_us =
        first.cause_us[ON_LATENCY] / ceil(blocks / run->blocks_per_sm / run->sm_count);
    return has_run;
}

// nvdisasm takes over half a second to start, so only a kernel that is right waits for it.
bool predict_timed_size(CpuBackEnd *cpu) {
    CpuRun *run = cpu->run;
    if (!has_timed_goal(&run->rules->goal)) {
        return true;
    }
    Text listing = disassemble(run->nvcc, run->cubin);
    MachineCode code = read_machine_code(text_string(&listing), run->rules->kernel);
    text_free(&listing);
    run->has_machine_code = code.count > 0;
    run->timed.code = &code;
    const bool has_run = !run->has_machine_code || predict_launches(cpu);
    run->timed.code = NULL;
    machine_code_free(&code);
    return has_run;
}
