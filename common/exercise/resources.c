// The first tier of a check: what the compiler's figures and the model prove, with no GPU.
#include <inttypes.h>
#include <stdlib.h>

#include "exercise/compile.h"
#include "exercise/launch_rules.h"
#include "warplab/occupancy.h"

typedef struct {
    const Goal *goal;
    const Compiled *compiled;
    int32_t threads;
    int32_t sm_count;
    int64_t timed_blocks;
    WlOccupancy occupancy;
    Verdict *verdict;
} Facts;

static Outcome outcome_if(bool is_met) {
    return is_met ? PASSED : FAILED;
}

static void advise(Finding *finding, const char *advice) {
    finding->advice = finding->outcome == FAILED ? advice : NULL;
}

static Shape tallest_grid(const Checker *rules, const DeclaredLaunch *launch, int32_t sm_count) {
    Size sizes[MOST_SIZES + 1];
    Size tallest = {1, 1};
    for (size_t i = list_sizes(rules, sizes); i-- > 0;) {
        const Size grid = grid_of(launch, rules->layout(sizes[i]).covered, sm_count);
        tallest = grid.height > tallest.height ? grid : tallest;
    }
    return shape_of(tallest.width, tallest.height, 1);
}

static bool judge_fit(const Facts *facts, const PlannedLaunch *launch) {
    const Breach breach = first_breach(launch);
    if (breach != BREAKS_NO_RULE) {
        char *cause = describe_breach(launch);
        advise(
            add_finding(facts->verdict, STEP_FIT, FAILED, "it cannot launch: %s", cause),
            breach == GRID_TOO_LARGE ? "Raise TILE_Y."
            : breach == TOO_MANY_REGISTERS
                ? "A thread's registers are rounded up to a multiple of 8, and the block's warps "
                  "to "
                  "one of 4. Such a launch does nothing, and says so only to code that checks for "
                  "errors."
                : "Such a launch does nothing, and says so only to code that checks for errors.");
        free(cause);
        return false;
    }
    Text limiters = {0};
    for (WlResource resource = 0; resource < WL_RESOURCE_COUNT; resource++) {
        if (wl_is_limiter(&facts->occupancy, resource)) {
            text_printf(&limiters, "%s%s", limiters.length ? " and " : "",
                        wl_resource_name(resource));
        }
    }
    add_finding(facts->verdict, STEP_FIT, PASSED,
                "the launch fits: blocks of %d threads, room for %d per SM (%.3g%% occupancy), "
                "limited by %s",
                facts->threads, facts->occupancy.blocks_per_sm, 100 * facts->occupancy.occupancy,
                text_string(&limiters));
    text_free(&limiters);
    return true;
}

static void judge_kernel(const Facts *facts) {
    const Goal *goal = facts->goal;
    const KernelFacts *kernel = &facts->compiled->facts;
    if (goal->no_local_memory && facts->compiled->has_unsized_stack) {
        add_finding(facts->verdict, STEP_RESOURCES, FAILED,
                    "recursion or alloca keeps a stack of unknown size in local memory");
    } else if (goal->no_local_memory && kernel->local_bytes == 0) {
        add_finding(facts->verdict, STEP_RESOURCES, PASSED, "it uses no local memory");
    } else if (goal->no_local_memory) {
        advise(
            add_finding(facts->verdict, STEP_RESOURCES, FAILED, "%d B of local memory remain",
                        kernel->local_bytes),
            facts->compiled->spilled_bytes > 0
                ? "The compiler reports spills: it needed more registers than it was allowed."
            : facts->compiled->calls_printf
                ? "It calls printf, which passes its values in local memory. Take that out first."
                : "Nothing was spilled, so this is an array whose index, or a variable whose "
                  "address, is not known when compiling.");
    }
    if (goal->most_registers > 0) {
        advise(add_finding(facts->verdict, STEP_RESOURCES,
                           outcome_if(kernel->registers <= goal->most_registers),
                           "it uses %d registers per thread, and the goal is at most %d",
                           kernel->registers, goal->most_registers),
               "A thread needs a register for each value that is alive at the same time.");
    }
    if (goal->least_occupancy > 0) {
        advise(add_finding(facts->verdict, STEP_RESOURCES,
                           outcome_if(facts->occupancy.occupancy >= goal->least_occupancy),
                           "occupancy is %.3g%%, and the goal is at least %.3g%%",
                           100 * facts->occupancy.occupancy, 100 * goal->least_occupancy),
               "Only using less of what limits the blocks can raise it.");
    }
}

static void judge_launch(const Facts *facts) {
    const Goal *goal = facts->goal;
    if (goal->most_threads_per_block > 0) {
        add_finding(facts->verdict, STEP_RESOURCES,
                    outcome_if(facts->threads <= goal->most_threads_per_block),
                    "a block has %d threads, and the goal is at most %d", facts->threads,
                    goal->most_threads_per_block);
    }
    if (goal->whole_warps) {
        advise(add_finding(
                   facts->verdict, STEP_RESOURCES, outcome_if(facts->occupancy.idle_lanes == 0),
                   "%d lanes of each block's last warp are idle", facts->occupancy.idle_lanes),
               "An SM runs whole warps of 32 threads, however few of them a block fills.");
    }
    if (goal->most_threads_per_sm > 0) {
        const int64_t threads =
            (int64_t)facts->compiled->image.launch.blocks_per_sm * facts->threads;
        const bool is_met = threads > 0 && threads <= goal->most_threads_per_sm;
        advise(add_finding(facts->verdict, STEP_RESOURCES, outcome_if(is_met),
                           "the grid is %sheld to %d threads per SM", is_met ? "" : "not ",
                           goal->most_threads_per_sm),
               "BLOCKS_PER_SM times a block's threads must be within that, and not 0.");
    }
    if (goal->block_for_every_sm) {
        advise(add_finding(facts->verdict, STEP_RESOURCES,
                           outcome_if(facts->timed_blocks >= facts->sm_count),
                           "the timed problem makes %" PRId64 " blocks for %d SMs",
                           facts->timed_blocks, facts->sm_count),
               "A block runs on one SM, so the others have nothing to do.");
    }
}

WlKernel resources_of(const Compiled *compiled) {
    const DeclaredLaunch *launch = &compiled->image.launch;
    return (WlKernel){.threads = launch->block.width * launch->block.height,
                      .registers = compiled->facts.registers,
                      .static_smem = compiled->facts.static_smem_bytes,
                      .dynamic_smem = launch->dynamic_shared_bytes,
                      .barriers = compiled->barriers};
}

void judge_resources(const Machine *machine, const Checker *rules, const Compiled *compiled,
                     Verdict *verdict) {
    const DeclaredLaunch *launch = &compiled->image.launch;
    const WlKernel kernel = resources_of(compiled);
    const Size grid = grid_of(launch, rules->layout(rules->timed_size).covered, machine->sm_count);
    const Facts facts = {.goal = &rules->goal,
                         .compiled = compiled,
                         .threads = kernel.threads,
                         .sm_count = machine->sm_count,
                         .timed_blocks = (int64_t)area_of(grid),
                         .occupancy = wl_occupancy(&machine->arch, &kernel),
                         .verdict = verdict};
    const PtxKernel declared = {.most_threads = compiled->bound_threads};
    const PlannedLaunch planned = {&machine->arch, &declared, kernel,
                                   shape_of(launch->block.width, launch->block.height, 1),
                                   tallest_grid(rules, launch, machine->sm_count)};
    if (judge_fit(&facts, &planned)) {
        judge_kernel(&facts);
        judge_launch(&facts);
    }
}
