// Sets a block up, and gives its warps turns until all have ended.
#include <stdlib.h>

#include "base/memory.h"
#include "ptx/checks/checks.h"

enum { MOST_STACK_BYTES = 64 << 10, STACK_FOR_CALLS = 16 << 10 };

uint64_t ptx_block_count(const PtxLaunch *launch) {
    return (uint64_t)launch->grid[0] * (uint64_t)launch->grid[1] * (uint64_t)launch->grid[2];
}

static uint32_t thread_count(const PtxLaunch *launch) {
    return (uint32_t)(launch->block[0] * launch->block[1] * launch->block[2]);
}

static void copy_arguments(PtxRun *run) {
    const Function *function = run->function;
    const KernelParameter *parameters = function->kernel_parameters;
    const size_t count = function->parameter_count;
    const size_t bytes = count ? parameters[count - 1].offset + parameters[count - 1].bytes : 0;
    run->parameters = (PtxBuffer){.address = KERNEL_PARAMETER_WINDOW,
                                  .bytes = (bytes + 15) / 16 * 16,
                                  .data = allocate(bytes + 16, 1),
                                  .name = "its parameters",
                                  .is_read_only = true};
    const size_t *given = run->launch.argument_bytes;
    for (size_t i = 0; i < count && (!given || given[i] > 0); i++) {
        memcpy(run->parameters.data + parameters[i].offset, run->launch.arguments[i],
               given && given[i] < parameters[i].bytes ? given[i] : parameters[i].bytes);
    }
}

static void set_up_warp(PtxRun *run, Warp *warp, uint32_t index) {
    const PtxLaunch *launch = &run->launch;
    Row *specials = warp->specials;
    warp->run = run;
    warp->index = index;
    warp->banks[IN_CONSTANTS] = run->module->constants;
    warp->banks[IN_SPECIALS] = specials;
    warp->stack = allocate(LANES, run->local_bytes + run->call_bytes + 1);
    EACH_LANE (l) {
        uint32_t rest = thread_of(warp, l);
        for (size_t axis = 0; axis < 3; axis++) {
            specials[SPECIAL_TID_X + 2 * axis].lane[l] = rest % (uint32_t)launch->block[axis];
            specials[SPECIAL_NTID_X + 2 * axis].lane[l] = (uint32_t)launch->block[axis];
            specials[SPECIAL_NCTAID_X + 2 * axis].lane[l] = (uint32_t)launch->grid[axis];
            rest /= (uint32_t)launch->block[axis];
        }
        specials[SPECIAL_LANEID].lane[l] = l;
        specials[SPECIAL_LANEMASK_EQ].lane[l] = 1U << l;
        specials[SPECIAL_LANEMASK_LT].lane[l] = (1U << l) - 1;
        specials[SPECIAL_LANEMASK_LE].lane[l] = (2U << l) - 1;
        specials[SPECIAL_LANEMASK_GT].lane[l] = ~((2U << l) - 1);
        specials[SPECIAL_LANEMASK_GE].lane[l] = ~((1U << l) - 1);
    }
    fill_rows(&specials[SPECIAL_WARPID], index);
    fill_rows(&specials[SPECIAL_NSMID], (uint64_t)launch->sm_count);
    fill_rows(&specials[SPECIAL_DYNAMIC_SMEM_SIZE], launch->dynamic_shared_bytes);
}

static uint32_t stack_for(uint32_t own_bytes, bool has_calls) {
    const uint32_t bytes = (own_bytes + 15) / 16 * 16 + (has_calls ? STACK_FOR_CALLS : 0);
    return bytes < MOST_STACK_BYTES ? bytes : MOST_STACK_BYTES;
}

PtxRun *ptx_start(const PtxLaunch *launch) {
    PtxRun *run = allocate(1, sizeof *run);
    run->launch = *launch;
    run->module = launch->kernel->module;
    run->function = &run->module->functions[launch->kernel->function];
    run->local_bytes = stack_for(run->function->local_bytes, run->function->has_calls);
    run->call_bytes = stack_for(run->function->call_bytes, run->function->has_calls);
    copy_arguments(run);
    run->shared = allocate(SHARED_CAPACITY, 1);
    run->shared_start = allocate(run->module->shared_count, sizeof(uint32_t));
    run->warp_count = (thread_count(launch) + LANES - 1) / LANES;
    run->warps = allocate(run->warp_count, sizeof(Warp));
    for (uint32_t i = 0; i < run->warp_count; i++) {
        set_up_warp(run, &run->warps[i], i);
    }
    run->races = new_races(run);
    run->patterns = launch->counts ? new_patterns(run) : NULL;
    return run;
}

static void begin_block(PtxRun *run, uint64_t block) {
    const PtxLaunch *launch = &run->launch;
    const uint64_t sm = block % (uint64_t)(launch->sm_count > 0 ? launch->sm_count : 1);
    for (size_t axis = 0; axis < 3; axis++) {
        run->block[axis] = (int32_t)(block % (uint64_t)launch->grid[axis]);
        block /= (uint64_t)launch->grid[axis];
    }
    memset(run->barriers, 0, sizeof run->barriers);
    run->stray_accesses = 0;
    begin_races(run);
    forget_unwritten(run);
    for (Warp *warp = run->warps; warp < run->warps + run->warp_count; warp++) {
        const uint32_t threads = thread_count(launch) - warp->index * LANES;
        warp->live = threads < LANES ? (1U << threads) - 1 : ALL_LANES;
        warp->path_count = 0;
        for (size_t axis = 0; axis < 3; axis++) {
            fill_rows(&warp->specials[SPECIAL_CTAID_X + 2 * axis], (uint64_t)run->block[axis]);
        }
        fill_rows(&warp->specials[SPECIAL_SMID], sm);
        enter_function(warp, run->function, warp->live, (Frame){0});
    }
    if (launch->counts_waits) {
        begin_waits(run);
    }
}

bool ptx_run_block(PtxRun *run, uint64_t block) {
    begin_block(run, block);
    for (bool has_threads = true; has_threads && !run->has_ended;) {
        bool has_moved = false;
        has_threads = false;
        for (Warp *warp = run->warps; warp < run->warps + run->warp_count; warp++) {
            has_moved |= run_warp(warp);
            has_threads |= warp->live != 0;
        }
        if (has_threads && !has_moved) {
            report_deadlock(run);
        }
    }
    settle_unwritten(run);
    PtxCounts *counts = run->launch.counts;
    for (uint32_t i = 0; counts && i < run->warp_count; i++) {
        counts->blocks += i == 0;
        counts->warps++;
        counts->waits += run->warps[i].waited;
    }
    return !run->has_ended;
}

PtxError ptx_error(const PtxRun *run) {
    return run->error;
}

void ptx_finish(PtxRun *run) {
    forget_unwritten(run);

    for (Warp *warp = run->warps; warp < run->warps + run->warp_count; warp++) {
        free(warp->registers);
        free(warp->ready);
        free(warp->stack);
    }
    races_free(run->races);
    patterns_free(run->patterns);
    free(run->warps);
    free(run->shared_start);
    free(run->shared);
    free(run->parameters.data);
    free(run);
}
