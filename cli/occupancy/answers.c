#include "cli/occupancy/answers.h"

#include "base/numbers.h"
#include "base/text.h"
#include "warplab/advice.h"

static size_t gpus_per_kernel(const Questions *questions) {
    return questions->spans_generations ? wl_arch_count() : 1;
}

size_t answer_count(const Questions *questions) {
    return (questions->report.count ? questions->report.count : 1) * gpus_per_kernel(questions);
}

static void take_reported_figures(Answer *answer) {
    ReportedKernel reported = *answer->reported;
    if (reported.target.major == 0) {
        assume_target(&reported, answer->gpu.target);
    }
    answer->kernel.registers = reported.registers;
    answer->kernel.static_smem = reported.static_smem;
    if (reported.barriers != NOT_REPORTED) {
        answer->kernel.barriers = reported.barriers;
    }
}

// From CUDA 13 on, ptxas allows targets such as sm_90a more than 48 KB of static shared memory.
static void allow_accepted_smem(Answer *answer) {
    const ReportedKernel *reported = answer->reported;
    WlArch *arch = &answer->gpu.arch;
    if (ends_with(reported->target.name, "a") && !reported->is_rejected &&
        reported->target.major == arch->major &&
        reported->static_smem <= arch->max_smem_per_block_optin) {
        arch->max_smem_per_block = larger(arch->max_smem_per_block, reported->static_smem);
    }
}

bool can_launch(const Answer *answer) {
    return answer->result.fit == WL_FITS && !answer->block_breach && !answer->grid_breach;
}

void judge_launch(Answer *answer, Shape grid) {
    WlOccupancy *result = &answer->result;
    *result = wl_occupancy(&answer->gpu.arch, &answer->kernel);
    answer->grid = grid;
    answer->block_breach = block_breach(answer->declared, answer->block);
    answer->grid_breach = grid_breach(answer->declared, &answer->gpu.arch, grid);
    if (answer->block_breach && answer->block_breach != CLUSTER_TOO_LARGE) {
        result->limit[WL_WARPS] = 0;
    }
    if (!can_launch(answer)) {
        result->blocks_per_sm = result->warps_per_sm = 0;
        result->occupancy = 0;
    }
}

Answer answer_at(const Questions *questions, size_t index) {
    const Request *request = questions->request;
    Answer answer = {
        .request = request, .kernel = requested_kernel(request), .block = request->block};
    Target target = {0};
    if (questions->report.count > 0) {
        answer.reported = &questions->report.kernels[index / gpus_per_kernel(questions)];
        answer.declared = find_declared(&questions->declarations, answer.reported);
        target = answer.reported->target;
    }
    answer.gpu = questions->spans_generations ? card_of_arch(wl_arch_at(index % wl_arch_count()))
                                              : gpu_for_target(questions, target);
    if (request->sm_count != NOT_GIVEN) {
        answer.gpu.sm_count = request->sm_count;
    }
    if (answer.reported) {
        take_reported_figures(&answer);
        allow_accepted_smem(&answer);
    }
    if (answer.kernel.threads == 0) {
        answer.kernel.threads = best_block(&answer, &answer.kernel);
        answer.block.count = answer.kernel.threads;
    }
    judge_launch(&answer, request->grid);
    return answer;
}

Answer answer_for(const Answer *answer, WlKernel kernel) {
    Answer changed = *answer;
    changed.kernel = kernel;
    changed.block = (Shape){.count = kernel.threads};
    judge_launch(&changed, (Shape){0});
    return changed;
}

Answer answer_for_threads(const Answer *answer, int32_t threads) {
    WlKernel kernel = answer->kernel;
    kernel.threads = threads;
    return answer_for(answer, kernel);
}

int32_t best_block(const Answer *answer, const WlKernel *kernel) {
    const int32_t bound = declared_most_threads(answer->declared);
    if (bound > 0 && (bound < WL_WARP_SIZE || declared_block(answer->declared).count > 0)) {
        return bound;
    }
    // If no size fits, a single warp shows why.
    return larger(wl_best_block(&answer->gpu.arch, kernel, bound, 0), WL_WARP_SIZE);
}

int32_t largest_block(const Answer *answer) {
    const int32_t bound = declared_most_threads(answer->declared);
    const int32_t threads = smaller(wl_largest_block(&answer->gpu.arch, &answer->kernel),
                                    bound > 0 ? bound : INT32_MAX);
    const Answer largest = answer_for_threads(answer, threads);
    return can_launch(&largest) ? threads : 0;
}

bool lacks_dynamic_size(const Answer *answer) {
    return answer->declared && answer->declared->uses_dynamic_shared &&
           answer->request->dynamic_smem == NOT_GIVEN;
}

bool is_as_good(const Answer *answer, int32_t threads) {
    if (threads % WL_WARP_SIZE != 0 && threads != answer->kernel.threads) {
        return false;
    }
    const int32_t warps = answer_for_threads(answer, threads).result.warps_per_sm;
    return warps > 0 && warps >= answer->result.warps_per_sm;
}

int64_t asked_smem(const WlKernel *kernel) {
    return (int64_t)kernel->static_smem + kernel->dynamic_smem;
}

WlKernel with_smem(const WlArch *arch, WlKernel kernel, int32_t bytes) {
    const int32_t undeclared = larger(bytes - kernel.dynamic_smem, 0);
    kernel.static_smem = smaller(undeclared, arch->max_smem_per_block);
    kernel.dynamic_smem = bytes - kernel.static_smem;
    return kernel;
}

static PlannedLaunch launch_of_answer(const Answer *answer) {
    Shape block = answer->block;
    block.count = answer->kernel.threads;
    return (PlannedLaunch){&answer->gpu.arch, answer->declared, answer->kernel, block,
                           answer->grid};
}

const char *fit_text(const Answer *answer) {
    const PlannedLaunch launch = launch_of_answer(answer);
    return breach_text(&launch);
}

LaunchError launch_error(const Answer *answer) {
    const PlannedLaunch launch = launch_of_answer(answer);
    return breach_error(first_breach(&launch));
}
