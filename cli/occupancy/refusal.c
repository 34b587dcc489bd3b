// Says why a launch cannot fit, what CUDA will say about it, and what would fit.
#include "cli/occupancy/explain.h"
#include "cli/occupancy/wording.h"
#include "warplab/advice.h"

static void refuse_block(const Answer *answer) {
    const Phrase threads = grouped(answer->kernel.threads);
    if (answer->result.fit == WL_TOO_MANY_THREADS) {
        say("warps", "The block has %s threads, and the limit is %s.", threads.text,
            grouped(answer->gpu.arch.max_threads_per_block).text);
    } else if (answer->block_breach == BLOCK_TOO_DEEP) {
        say("warps",
            "The block is %d threads deep in z, and the limit is %d. Put the long side in x.",
            answer->block.z, MOST_BLOCK_DEPTH);
    } else if (answer->block_breach == BLOCK_PAST_BOUND) {
        say("bound",
            "The block has %s threads, and the kernel's __launch_bounds__ allows %s. "
            "Launch smaller blocks, or raise the bound.",
            threads.text, grouped(declared_most_threads(answer->declared)).text);
    } else if (answer->block_breach == BLOCK_NOT_AS_DECLARED) {
        say("block", "The kernel's __block_size__ allows only blocks of %s threads.",
            shape_text(declared_block(answer->declared)).text);
    } else if (answer->block_breach == CLUSTER_TOO_LARGE) {
        say("cluster", "A cluster has %s. The limit is %d, or on some cards %d after an opt-in.",
            counted(declared_cluster(answer->declared).count, "block").text, MOST_PORTABLE_CLUSTER,
            MOST_CLUSTER);
    }
}

static void refuse_grid(const Answer *answer) {
    const Shape grid = answer->request->grid;
    const Shape most = largest_grid(&answer->gpu.arch);
    const Shape cluster = declared_cluster(answer->declared);
    if (answer->grid_breach == GRID_TOO_LARGE) {
        say("grid", "A grid of %s cannot launch: x ends at %s, y at %s and z at %s.",
            shape_text(grid).text, grouped(most.x).text, grouped(most.y).text,
            grouped(most.z).text);
    } else if (answer->grid_breach == GRID_SPLITS_CLUSTER) {
        say("grid",
            "A grid of %s is not a multiple of the cluster's %s in every dimension. "
            "Round the grid up, and let the spare threads do no work.",
            shape_text(grid).text, shape_text(cluster).text);
    }
}

static void refuse_registers(const Answer *answer) {
    const WlArch *arch = &answer->gpu.arch;
    const WlOccupancy *result = &answer->result;
    const int32_t most = wl_budget(arch, &answer->kernel, WL_REGISTERS, 1);
    if (answer->kernel.registers > arch->max_regs_per_thread) {
        say("registers",
            "A thread can have at most %d; the compiler spills the rest to local "
            "memory.",
            arch->max_regs_per_thread);
    } else if (result->registers_at_launch > result->registers_charged) {
        say("registers",
            "A launch is checked with its warps rounded up to a multiple of %d. That "
            "makes %s registers, and a block may have %s.",
            arch->launch_check_warp_multiple, grouped(result->registers_at_launch).text,
            grouped(arch->max_regs_per_block).text);
    } else {
        say("registers", "The block needs %s registers, and may have %s.",
            grouped(result->registers_at_launch).text, grouped(arch->max_regs_per_block).text);
    }
    if (most > 0 && result->limit[WL_WARPS] > 0) {
        WlKernel lighter = answer->kernel;
        lighter.registers = most;
        const Answer capped = answer_for(answer, lighter);
        say("", "At this block size a thread can have %s (%s).", counted(most, "register").text,
            register_cap_text(&capped).text);
    }
}

static void refuse_static_shared(const Answer *answer, int32_t most_in_all) {
    const int32_t own = answer->kernel.static_smem;
    const int32_t most = answer->gpu.arch.max_smem_per_block;
    const int64_t asked = asked_smem(&answer->kernel);
    say("shared", "Static shared memory ends at %s bytes, and the kernel has %s: %s too many.",
        grouped(most).text, grouped(own).text, grouped(own - most).text);
    say("",
        "A block can have %s only with dynamic shared memory and the opt-in: declare it extern "
        "__shared__ "
        "(--dynamic-smem here), and call cudaFuncSetAttribute(kernel, "
        "cudaFuncAttributeMaxDynamicSharedMemorySize, bytes).",
        grouped(most_in_all).text);
    if (asked > most_in_all) {
        say("", "Even then, the block's %s bytes are %s too many.", grouped(asked).text,
            grouped(asked - most_in_all).text);
    }
}

static void refuse_shared(const Answer *answer) {
    const WlArch *arch = &answer->gpu.arch;
    const int64_t asked = asked_smem(&answer->kernel);
    const int32_t most = wl_budget(arch, &answer->kernel, WL_SHARED, 1);
    const bool has_opt_in = most > arch->max_smem_per_block;
    if (most < 0) {
        say("shared", "The parameters alone are more than an SM's %s bytes.",
            grouped(arch->smem_per_sm).text);
    } else if (has_opt_in && answer->kernel.static_smem > arch->max_smem_per_block) {
        refuse_static_shared(answer, most);
    } else {
        say("shared", "The block asks for %s, and may have %s%s: %s too many.",
            counted(asked, "byte").text, grouped(most).text, has_opt_in ? " after the opt-in" : "",
            grouped(asked - most).text);
    }
}

static void print_error(const Answer *answer) {
    static const char *const messages[] = {
        [LAUNCH_INVALID_CONFIGURATION] = ("(\"invalid configuration argument\") from the launch; "
                                          "CUDA 13 says cudaErrorInvalidValue"),
        [LAUNCH_OUT_OF_RESOURCES] = "(\"too many resources requested for launch\")",
        [LAUNCH_INVALID_VALUE] = "(\"invalid argument\")",
        [LAUNCH_INVALID_CLUSTER_SIZE] =
            "(\"a kernel launch error has occurred due to cluster misconfiguration\")",
    };
    const LaunchError error = launch_error(answer);
    if (!error) {
        say("expect", "No launch error, because %s.",
            answer->result.fit == WL_TOO_MUCH_STATIC_SMEM
                ? "the build stops first: \"uses too much shared data\""
                : "the compiler makes no such kernel for this GPU");
        return;
    }
    say("expect", "%s %s.", launch_error_name(error), messages[error]);
    say("", "A failed launch is silent until you call cudaGetLastError().");
}

static void print_what_fits(const Answer *answer) {
    const Answer gridless = answer_for(answer, answer->kernel);
    const int32_t largest = largest_block(answer);
    if (!answer->block_breach && can_launch(&gridless)) {
        say("what fits", "In a grid that can launch, an SM holds %s.",
            outcome_text(&gridless).text);
    } else if (largest > 0) {
        const Answer smaller_block = answer_for_threads(answer, largest);
        say("what fits", "The largest block that fits has %s threads: %s.", grouped(largest).text,
            outcome_text(&smaller_block).text);
    } else {
        say("what fits", "No block size does, until the above is cut.");
    }
}

void print_refusal(const Answer *answer) {
    const int32_t *limit = answer->result.limit;
    heading("Why it cannot launch");
    refuse_block(answer);
    refuse_grid(answer);
    if (limit[WL_REGISTERS] == 0) {
        refuse_registers(answer);
    }
    if (limit[WL_SHARED] == 0) {
        refuse_shared(answer);
    }
    if (limit[WL_BARRIERS] == 0) {
        say("barriers", "A block can name at most %d.", answer->gpu.arch.max_barriers_per_block);
    }
    print_error(answer);
    print_what_fits(answer);
}
