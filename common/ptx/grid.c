#include "ptx/grid.h"

#include <stdlib.h>

#include "base/memory.h"
#include "ptx/access.h"

enum { MOST_STACK_BYTES = 64 << 10, STACK_FOR_CALLS = 16 << 10, GRID_WORKSPACE_BYTES = 16 };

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

static uint32_t stack_for(uint32_t own_bytes, bool has_calls) {
    const uint32_t bytes = (own_bytes + 15) / 16 * 16 + (has_calls ? STACK_FOR_CALLS : 0);
    return bytes < MOST_STACK_BYTES ? bytes : MOST_STACK_BYTES;
}

static void choose_checks(PtxRun *run) {
#define AS_CHECK_ADDRESS(name) &name##_check,
    static const Check *const all[] = {CHECKS(AS_CHECK_ADDRESS)};
    const bool wants[] = {[FINDS_FAULTS] = !run->launch.checks_only_bounds,
                          [COUNTS] = run->launch.counts != NULL,
                          [PROFILES] = run->launch.profile != NULL,
                          [TELLS_WATCHER] = run->launch.watcher.call != NULL,
                          [ALWAYS] = true};
    StretchWatcher **stretches = run->stretch_watchers;
    for (size_t i = 0, chosen = 0; i < CHECK_COUNT; i++) {
        if (wants[all[i]->job]) {
            *stretches = all[i]->has_run;
            stretches += *stretches != NULL;
            run->checks[chosen++] = all[i];
            run->states[i] = allocate(1, all[i]->run_bytes + 1);
        }
    }
}

static void list_watchers(PtxRun *run, Space space) {
    RequestWatcher **requests = run->request_watchers[space];
    AccessWatcher **accesses = run->access_watchers[space];
    for (const Check *const *check = run->checks; *check; check++) {
        if (!(*check)->only_in || ((*check)->only_in >> space & 1)) {
            *requests = (*check)->request;
            *accesses = (*check)->access;
            requests += *requests != NULL;
            accesses += *accesses != NULL;
        }
    }
}

PtxRun *open_grid(const PtxLaunch *launch, Draft *draft) {
    PtxRun *run = allocate_aligned(1, sizeof *run);
    run->launch = *launch;
    run->draft = draft;
    run->weight = 1;
    run->module = launch->kernel->module;
    run->function = &run->module->functions[launch->kernel->function];
    run->local_bytes = stack_for(run->function->local_bytes, run->function->has_calls);
    run->call_bytes = stack_for(run->function->call_bytes, run->function->has_calls);
    run->warp_count =
        (uint32_t)(launch->block[0] * launch->block[1] * launch->block[2] + LANES - 1) / LANES;
    if (launch->is_cooperative) {
        run->grid_workspace =
            ptx_allocate(launch->memory, GRID_WORKSPACE_BYTES, "the grid's barrier");
    }
    copy_arguments(run);
    place_shared_variables(run);
    choose_checks(run);
    for (Space space = GLOBAL; space <= PARAMETER; space++) {
        list_watchers(run, space);
    }
    ANNOUNCE(run, launch_begins, run)
    return run;
}

static void retire(Block *block) {
    PtxRun *run = block->run;
    ANNOUNCE(run, block_ends, block)
    run->outcome.blocks_run++;
    run->outcome.blocks_that_wrote += block->has_written;
    if (run->spare) {
        free_block(run->spare);
    }
    run->spare = block;
}

static bool can_move(const Block *block) {
    return !block->is_stuck || block->stuck_at != block->run->changes;
}

// Gives each of the `most` oldest a turn. Returns false if none of them could move.
static bool resume_waiting(PtxRun *run, size_t most) {
    bool has_moved = false;
    size_t kept = 0;
    for (size_t i = 0; i < run->waiting_count; i++) {
        Block *block = run->waiting[i];
        const bool gets_turn = kept < most && !run->has_ended && can_move(block);
        has_moved |= gets_turn;
        if (gets_turn && run_block(block)) {
            retire(block);
        } else {
            run->waiting[kept++] = block;
        }
    }
    run->waiting_count = kept;
    return has_moved;
}

static void wait_until_at_most(PtxRun *run, size_t blocks, const char *if_stuck) {
    while (run->waiting_count > blocks && !run->has_ended) {
        if (!resume_waiting(run, SIZE_MAX)) {
            report_endless(run->waiting[0], if_stuck);
        }
    }
}

void start_block(PtxRun *run, uint64_t number) {
    const size_t resident = (size_t)run->launch.sm_count * (size_t)run->launch.blocks_per_sm;
    wait_until_at_most(run, resident > 0 ? resident - 1 : 0,
                       "waits for ever: all of the blocks that fit on the card are waiting, and no "
                       "other starts until one of them ends. Blocks can wait for later ones only "
                       "if the whole grid fits; use fewer, or a second launch");
    if (run->has_ended) {
        return;
    }
    Block *block = run->spare ? run->spare : new_block(run);
    run->spare = NULL;
    begin_block(block, number);
    if (run_block(block) || run->has_skipped_blocks) { // It may be waiting for a skipped one.
        retire(block);
        resume_waiting(run, 1);
    } else {
        run->waiting = resize(run->waiting, run->waiting_count + 1, sizeof(Block *));
        run->waiting[run->waiting_count++] = block;
    }
}

void finish_waiting_blocks(PtxRun *run) {
    wait_until_at_most(run, 0, "waits for ever, for a value that no thread is going to write");
    while (run->waiting_count > 0) {
        retire(run->waiting[--run->waiting_count]);
    }
}

PtxOutcome close_grid(PtxRun *run) {
    const PtxOutcome outcome = run->outcome;
    if (run->spare) {
        free_block(run->spare);
    }
    ANNOUNCE(run, launch_ends, run)
    for (size_t i = 0; i < CHECK_COUNT; i++) {
        free(run->states[i]);
    }
    if (run->grid_workspace) {
        ptx_release(run->launch.memory, run->grid_workspace);
    }
    free(run->waiting);
    free(run->shared_start);
    free(run->parameters.data);
    free(run);
    return outcome;
}
