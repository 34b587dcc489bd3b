// Instructions that need not run, or that run for too few lanes.
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text_file.h"
#include "timing/cures/trial.h"

static const PtxLineCounts *line_of(const Subject *subject, const PtxStep *step) {
    return &subject->counts->lines[step->source_line];
}

static double active_lanes(const PtxLineCounts *line) {
    return line->instructions ? (double)line->lanes / (double)line->instructions : WL_WARP_SIZE;
}

static double warps_per_block(const Subject *subject) {
    return ceil((double)subject->launch->kernel.threads / WL_WARP_SIZE);
}

// The machine instructions that an average block runs for the blamed steps, or for all.
static double machine_runs(const Subject *subject, const double *blame) {
    const TimedLaunch *launch = subject->launch;
    double runs = 0;
    for (size_t i = 0; i < launch->code->count; i++) {
        runs += !blame || blame[step_of(launch->profile, &launch->code->ops[i])] > 0
                    ? subject->costs[i].runs
                    : 0;
    }
    return runs;
}

// The stores alone may be the arguments of printf.
bool cure_indexed_array(const Subject *subject, Trial *trial) {
    static const KernelFinding finding = {
        "indexed_array", "An array in local memory", "03_local_memory",
        "An array stays in registers only if every index is known when compiling. Unroll its loops "
        "to a constant length, or move it to shared memory."};
    bool loads = false;
    EACH_STEP (&trial->profile, step, i) {
        if (is_access(step, PTX_LOCAL_LOAD) || is_access(step, PTX_LOCAL_STORE)) {
            loads |= step->kind == PTX_LOCAL_LOAD;
            trial->blame[i] = step->passes;
            trial->kept[i] = step->passes = 0;
        }
    }
    const PtxStep step = blamed_step(subject, trial);
    trial->is_plain_waste = true;
    return loads &&
           describe(subject, trial, &step, finding,
                    "It uses local memory, %s per thread, which is as slow as global memory.",
                    counted(trial->local_bytes, "byte").text);
}

bool cure_spills(const Subject *subject, Trial *trial) {
    static const KernelFinding finding = {
        "spills", "Spilled registers", "06_occupancy_paradox",
        "Loosen __launch_bounds__ or -maxrregcount, even if the occupancy falls, or keep fewer "
        "values alive at once."};
    trial->drops_spills = true;
    return trial->local_bytes > 0 &&
           describe(subject, trial, NULL, finding,
                    "With only %d registers per thread, the compiler keeps %s per thread in local "
                    "memory.",
                    trial->kernel.registers, counted(trial->local_bytes, "byte").text);
}

// One lane of one warp of each block, in a loop or a long stretch.
static bool is_lone(const Subject *subject, const PtxStep *step) {
    return active_lanes(line_of(subject, step)) < 1.5 && step->runs < 1.5 * step->busiest_runs;
}

bool cure_lone_thread(const Subject *subject, Trial *trial) {
    static const KernelFinding finding = {
        "lone_thread", "One thread does a block's work", "14_reduction",
        "Give each thread of the block a share of the elements, and combine their results with "
        "shuffles or a tree in shared memory."};
    double accesses = 0;
    EACH_STEP (&trial->profile, step, i) {
        if (is_lone(subject, step)) {
            accesses +=
                step->passes > 0 ? step->lane_bytes / step->word_bytes / trial->profile.blocks : 0;
            trial->blame[i] = step->runs;
            trial->kept[i] = 1.0 / WL_WARP_SIZE;
        }
    }
    const PtxStep step = blamed_step(subject, trial);
    return accesses >= WL_WARP_SIZE && trial->kernel.threads > 1 &&
           describe(subject, trial, &step, finding,
                    "One thread of each block makes %s accesses to memory, while the other %s have "
                    "nothing to do.",
                    grouped(llround(accesses)).text, grouped(trial->kernel.threads - 1).text);
}

// Lanes that a block never had are the launch's fault, and not a line's. Full warps can be made
// only of lanes that the block has, so a line that just one warp runs gains nothing.
bool cure_divergence(const Subject *subject, Trial *trial) {
    static const KernelFinding finding = {
        "divergence", "Divergence", "13_divergence",
        "A warp runs every path that any of its lanes takes, such as both sides of an `if`. Give "
        "the same path, and as many passes of a loop, to threads that are neighbours."};
    const double full = trial->kernel.threads / warps_per_block(subject);
    EACH_STEP (&trial->profile, step, i) {
        const double used = active_lanes(line_of(subject, step)) / full;
        if (used <= 0.75 && !is_lone(subject, step)) {
            const double share =
                fmax(used, warps_per_block(subject) > 1 ? step->busiest_runs / step->runs : 0);
            trial->blame[i] = step->runs * (1 - share);
            trial->kept[i] = share;
            if (is_access(step, PTX_GLOBAL_STORE) && step->actual > step->ideal) {
                step->l2_requests *= fmax(share, step->ideal / step->actual);
                step->l2_sectors *= fmax(share, step->ideal / step->actual);
            }
        }
    }
    const PtxStep step = blamed_step(subject, trial);
    return step.runs > 0 && describe(subject, trial, &step, finding,
                                     "On average, only %.3g of a warp's 32 lanes are active in it.",
                                     active_lanes(line_of(subject, &step)));
}

// Doubles that a kernel loads or stores are meant, and so is all that is computed from them.
bool cure_doubles(const Subject *subject, Trial *trial) {
    static const KernelFinding finding = {"doubles", "Double precision", "02_registers",
                                          "Unless you need the precision, compute in float. A "
                                          "constant such as 0.5 is a double: write "
                                          "0.5f, and call sinf or powf."};
    const PtxProfile *profile = &trial->profile;
    bool moves_doubles = false;
    EACH_STEP (profile, step, i) {
        moves_doubles |= step->passes > 0 && step->kind <= PTX_SHARED_STORE &&
                         step->word_bytes >= sizeof(double);
    }
    for (MachineOp *op = trial->code.ops; op < trial->code.ops + trial->code.count; op++) {
        const size_t index = step_of(profile, op);
        const PtxLineCounts *line =
            &subject->counts
                 ->lines[index < profile->step_count ? profile->steps[index].source_line : 0];
        if (line->doubles > line->widenings && (line->widenings > 0 || !moves_doubles) &&
            (op->class == OP_FP64 || (op->class == OP_SPECIAL && line->widenings > 0))) {
            trial->blame[index] += subject->costs[op - trial->code.ops].runs;
            op->class = OP_FP32;
        }
    }
    const PtxStep step = blamed_step(subject, trial);
    const WlArch *arch = &trial->card.arch;
    trial->is_plain_waste = true;
    return step.runs > 0 &&
           describe(
               subject, trial, &step, finding,
               "It computes in double, which takes %.0f times as long as float on this card%s.",
               results_per_clock(arch, OP_FP32) / results_per_clock(arch, OP_FP64),
               ptx_total(subject->counts).widenings ? ", and each conversion costs more" : "");
}

// What a line may call, and the share of its instructions that the cheap form leaves.
typedef struct {
    const char *name;
    double kept;
    const char *cure;
} Routine;

#define FAST_FORM(name)                                                                            \
    {                                                                                              \
#name, 1.0 / 3,                                                                            \
            "If a few digits less will do, call __" #name                                          \
            "f, which is one or two instructions, or compute it once and keep it."                 \
    }
static const Routine routines[] = {
    {"pow", 1.0 / 16,
     "For a whole power, multiply: x * x is one instruction. Otherwise __powf is far shorter, if a "
     "few digits less will do."},
    FAST_FORM(sincos),
    FAST_FORM(sin),
    FAST_FORM(cos),
    FAST_FORM(tan),
    FAST_FORM(log),
    FAST_FORM(exp)};
static const Routine quotient = {
    "", 1.0 / 8,
    "A `/`, `%` or root takes a dozen instructions or more. Make the divisor a constant, use a 2D "
    "grid in place of `/` and `%`, multiply by a reciprocal that is computed once, or call "
    "rsqrtf."};

// As in "powf(" or "pow (", but not "__powf(".
static bool calls(const char *line, size_t length, const char *name) {
    for (const char *at = line; at < line + length; at++) {
        if (starts_with(at, name) &&
            (at == line || !(isalnum((unsigned char)at[-1]) || at[-1] == '_'))) {
            const char *after = at + strlen(name) + (at[strlen(name)] == 'f');
            if (after[strspn(after, " ")] == '(') {
                return true;
            }
        }
    }
    return false;
}

// The PTX has a library's routines inlined, and so only the source can name them.
static const Routine *routine_on(PtxLine line) {
    Text source = {0};
    const Routine *found = NULL;
    if (line.number > 0 && !read_text_file(line.file, &source)) {
        const char *start = source_line(&source, line.number);
        for (size_t i = COUNT_OF(routines); i-- > 0;) {
            found = calls(start, strcspn(start, "\n"), routines[i].name) ? &routines[i] : found;
        }
    }
    text_free(&source);
    return found;
}

bool cure_costly_math(const Subject *subject, Trial *trial) {
    const PtxCounts *counts = subject->counts;
    const uint64_t all = ptx_total(counts).instructions;
    const Routine **called = allocate(counts->line_count, sizeof(Routine *));
    for (size_t i = 0; i < counts->line_count; i++) {
        if (counts->lines[i].instructions > all / 20) {
            called[i] = routine_on(ptx_line(subject->kernel->module, i));
        }
    }
    EACH_STEP (&trial->profile, step, i) {
        const Routine *routine = step->is_division ? &quotient : called[step->source_line];
        if (routine && step->passes == 0) {
            trial->kept[i] = routine->kept;
            trial->blame[i] = step->runs * (step->is_division ? 1 / quotient.kept : 1);
        }
    }
    const PtxStep step = blamed_step(subject, trial);
    const Routine *routine = called[step.source_line] ? called[step.source_line] : &quotient;
    free(called);
    return step.runs > 0 &&
           describe(
               subject, trial, &step,
               (KernelFinding){"costly_math", "Costly arithmetic", "12_convolution", routine->cure},
               "It %s%s. Such routines are %.0f%% of the kernel's instructions.",
               *routine->name ? "calls " : "divides or takes a root", routine->name,
               100 * machine_runs(subject, trial->blame) / machine_runs(subject, NULL));
}

bool cure_bookkeeping(const Subject *subject, Trial *trial) {
    static const KernelFinding finding = {
        "bookkeeping", "Too many instructions for the bytes moved", "12_convolution",
        "Let one index serve more data: give each thread several elements, or a wider type such as "
        "uchar4 or float4, and give inner loops constant bounds, so that they unroll."};
    double bytes = 0;
    EACH_STEP (&trial->profile, step, i) {
        if (subject->roles[i].is_bookkeeping && !step->is_division &&
            active_lanes(line_of(subject, step)) > 0.75 * WL_WARP_SIZE) {
            trial->blame[i] = step->runs;
            trial->kept[i] = 1.0 / COARSENING;
        }
        bytes += step->kind <= PTX_GLOBAL_STORE ? step->lane_bytes : 0;
    }
    const PtxStep step = blamed_step(subject, trial);
    const double runs = machine_runs(subject, NULL);
    const double share = machine_runs(subject, trial->blame) / runs;
    return share >= 0.5 && bytes > 0 &&
           describe(subject, trial, &step, finding,
                    "A thread runs %.3g instructions per byte that it loads or stores, and %.0f%% "
                    "of them only work out addresses and conditions.",
                    runs * trial->profile.blocks * WL_WARP_SIZE / bytes, 100 * share);
}
