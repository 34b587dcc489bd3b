// What a launch's shape costs: partial warps, idle SMs, and too few warps to hide a wait.
#include <math.h>

#include "cli/explain/findings.h"
#include "cli/occupancy/wording.h"

enum {
    MEMORY_LATENCY = 600,  // All in clocks.
    DEPENDENT_CLOCKS = 2,  // From one instruction of a warp to its next.
    LAUNCH_CLOCKS = 10000, // A kernel that is shorter than this is over before its size matters.
    GOOD_BLOCK = 256,
};
#define DRAM_CLOCKS_PER_SECTOR 2.5

// One SM's clocks for an average block, by what could limit them.
typedef struct {
    double busy;    // Its units.
    double waiting; // One of its warps, from start to end.
} BlockCost;

static double clocks_per_block(BlockCost cost, int32_t resident_blocks, double start) {
    return fmax(fmax(cost.busy, start), cost.waiting / resident_blocks);
}

static void judge_warps(const WlOccupancy *result, int32_t threads, KernelFinding finding,
                        KernelFindings *findings) {
    finding = (KernelFinding){"partial_warps",
                              "Partial warps",
                              "08_block_shape",
                              finding.line,
                              .cure = "Make a block a multiple of 32 threads, such as 128 or 256.",
                              .gain = (double)(threads + result->idle_lanes) / threads};
    if (finding.gain >= LEAST_GAIN) {
        keep_finding(findings, finding, "A block has %s, so %d of its %d lanes are always idle.",
                     counted(threads, "thread").text, result->idle_lanes,
                     threads + result->idle_lanes);
    }
}

static void judge_grid(const SimCard *card, double blocks, BlockCost cost, KernelFinding finding,
                       KernelFindings *findings) {
    finding = (KernelFinding){
        "few_blocks",
        "Too few blocks",
        "09_grid_waves",
        finding.line,
        .cure = "A block runs on one SM. Split the work into more blocks, at least a few per SM.",
        .gain = card->sm_count / blocks};
    // The fewer the blocks, the shorter the kernel in which that is worth saying.
    if (finding.gain >= 2 &&
        clocks_per_block(cost, 1, 0) * fmin(finding.gain, 16) >= 10 * LAUNCH_CLOCKS) {
        keep_finding(
            findings, finding, "The grid has %s for %d SMs, so %.0f of them have nothing to do.",
            counted((int64_t)blocks, "block").text, card->sm_count, card->sm_count - blocks);
    }
}

static void judge_occupancy(const WlArch *arch, const WlOccupancy *result, BlockCost cost,
                            KernelFinding finding, KernelFindings *findings) {
    static const char *const labs[WL_RESOURCE_COUNT] = {
        "08_block_shape", "02_registers", "01_shared_memory", "08_block_shape", "08_block_shape"};
    static const char *const cures[WL_RESOURCE_COUNT] = {
        "Use blocks of 128 or 256 threads.",
        "Keep fewer values alive at once, or start more loads before the first is used. `warplab "
        "occupancy` shows the next step.",
        "Use less shared memory per thread, or start more loads before the first is used. `warplab "
        "occupancy` shows the next step.",
        "Use blocks of 128 or 256 threads.", "Use fewer named barriers, or larger blocks."};
    WlResource limiter = WL_BARRIERS;
    while (limiter > WL_WARPS && !wl_is_limiter(result, limiter)) {
        limiter--;
    }
    const double threads = result->warps_per_block * WL_WARP_SIZE;
    const double gain = clocks_per_block(cost, result->blocks_per_sm, BLOCK_CLOCKS) /
                        clocks_per_block(cost, arch->max_warps_per_sm / result->warps_per_block,
                                         BLOCK_CLOCKS * fmin(1, threads / GOOD_BLOCK));
    const bool is_said = limiter == WL_BLOCKS && result->idle_lanes >= WL_WARP_SIZE / 4;
    if (result->occupancy <= 0.5 && gain >= LEAST_GAIN && !is_said) {
        keep_finding(
            findings,
            (KernelFinding){"occupancy", "Low occupancy", labs[limiter], finding.line,
                            .cure = cures[limiter], .gain = gain},
            "An SM holds %s, which is %s occupancy, limited by %s. That is too few warps to "
            "keep it busy while they wait.",
            counted(result->blocks_per_sm, "block").text, percent(result->occupancy).text,
            limiters_text(result, " and ").text);
    }
}

void add_launch_findings(const SimCard *card, const KernelEntry *kernel, double clocks,
                         KernelFindings *findings) {
    const PtxCounts *counts = &kernel->counts;
    const PtxLineCounts total = ptx_total(counts);
    const WlKernel uses = launched_as(&kernel->facts, &kernel->shape);
    const WlOccupancy result = wl_occupancy(&card->arch, &uses);
    const uint32_t *grid = kernel->shape.grid;
    const double blocks = (double)grid[0] * grid[1] * grid[2];
    const double share = (double)kernel->most_instructions / (double)total.instructions / blocks;
    const double fetched =
        fmin((double)counts->fetched_sectors, (double)total.traffic[PTX_GLOBAL_LOAD].ideal);
    const BlockCost cost = {
        share * fmax(clocks, DRAM_CLOCKS_PER_SECTOR *
                                 (fetched + (double)total.traffic[PTX_GLOBAL_STORE].ideal)),
        share *
            (MEMORY_LATENCY * (double)counts->waits +
             DEPENDENT_CLOCKS * (double)ptx_issued(&total)) /
            result.warps_per_block};
    const KernelFinding here = {.line = ptx_kernel_line(kernel->code)};

    // A single thread that sets something up is as it should be.
    if (blocks > 1 || cost.waiting >= LAUNCH_CLOCKS) {
        judge_warps(&result, uses.threads, here, findings);
    }
    judge_grid(card, blocks, cost, here, findings);
    if (blocks > card->sm_count * result.blocks_per_sm ||
        (result.occupancy <= 0.25 && blocks >= result.blocks_per_sm * 2)) {
        judge_occupancy(&card->arch, &result, cost, here, findings);
    }
}
