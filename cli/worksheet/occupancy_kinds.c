// The questions about what fits on an SM.
#include <inttypes.h>

#include "base/numbers.h"
#include "cli/occupancy/wording.h"
#include "cli/worksheet/question_kinds.h"

static const WlArch *arch_of(const Givens *givens) {
    return wl_arch_find(givens->value[GIVEN_CC] / 10, givens->value[GIVEN_CC] % 10);
}

static int32_t rows_of(const Givens *givens) {
    return larger(givens->value[GIVEN_BLOCK_Y], 1);
}

// Saturates far above what any card has, so that absurd numbers still just fail to fit.
static int32_t bounded(double value) {
    return value < 1e9 ? (int32_t)value : 1000000000;
}

static int32_t tile_bytes(const Givens *givens) {
    const double halo = givens->value[GIVEN_FILTER] - 1;
    return halo < 0 ? 0
                    : bounded((givens->value[GIVEN_THREADS] + halo) * (rows_of(givens) + halo) *
                              givens->value[GIVEN_WORD]);
}

static WlKernel kernel_of(const Givens *givens) {
    return (WlKernel){.threads = bounded((double)givens->value[GIVEN_THREADS] * rows_of(givens)),
                      .registers = givens->value[GIVEN_REGISTERS],
                      .dynamic_smem = givens->value[GIVEN_SHARED] + tile_bytes(givens)};
}

WlOccupancy given_occupancy(const Givens *givens) {
    const WlKernel kernel = kernel_of(givens);
    return wl_occupancy(arch_of(givens), &kernel);
}

static double shared_charged(const Givens *givens, Text *working) {
    const WlOccupancy result = given_occupancy(givens);
    text_printf(working,
                "A block is charged its %d bytes of shared memory and the system's %" PRId64
                " bytes, rounded up to a multiple of %d: %" PRId64 " bytes. ",
                kernel_of(givens).dynamic_smem, result.smem_hidden,
                arch_of(givens)->smem_alloc_unit, result.smem_charged);
    return (double)result.smem_charged;
}

static double registers_charged(const Givens *givens, Text *working) {
    const WlOccupancy result = given_occupancy(givens);
    if (result.registers_per_warp > 0) {
        text_printf(working,
                    "A warp's 32 x %d registers are rounded up to a multiple of %d, which "
                    "makes %" PRId64 ", so %d warps are charged %" PRId64 ". ",
                    givens->value[GIVEN_REGISTERS], result.register_unit, result.registers_per_warp,
                    result.warps_per_block, result.registers_charged);
    } else {
        text_printf(working,
                    "This card rounds a block up to an even number of warps, and their "
                    "registers up to a multiple of %d: %" PRId64 ". ",
                    result.register_unit, result.registers_charged);
    }
    return (double)result.registers_charged;
}

static double blocks_per_sm(const Givens *givens, Text *working) {
    const WlArch *arch = arch_of(givens);
    const WlOccupancy result = given_occupancy(givens);
    text_printf(working,
                "An SM has %d block slots. Its %d warp slots have room for %d of these "
                "%d-warp blocks. ",
                arch->max_blocks_per_sm, arch->max_warps_per_sm, result.limit[WL_WARPS],
                result.warps_per_block);
    if (givens->value[GIVEN_REGISTERS] > 0) {
        registers_charged(givens, working);
        text_printf(working, "The SM's %d registers", arch->regs_per_sm);
        if (result.registers_per_warp > 0) {
            text_printf(working, ", in %d parts that each hold whole warps,",
                        arch->warp_alloc_granularity);
        }
        text_printf(working, " have room for %d. ", result.limit[WL_REGISTERS]);
    }
    if (kernel_of(givens).dynamic_smem > 0) {
        shared_charged(givens, working);
        text_printf(working, "The SM's %d bytes have room for %d. ", result.smem_capacity,
                    result.limit[WL_SHARED]);
    }
    if (givens->value[GIVEN_LOCAL] > 0) {
        text_add(working, "Local memory lies in DRAM, and never enters. ");
    }
    text_printf(working, "The least of these is %d. ", result.blocks_per_sm);
    return result.blocks_per_sm;
}

static double occupancy(const Givens *givens, Text *working) {
    const WlOccupancy result = given_occupancy(givens);
    blocks_per_sm(givens, working);
    text_printf(working, "That is %d warps of a possible %d.", result.warps_per_sm,
                arch_of(givens)->max_warps_per_sm);
    return 100 * result.occupancy;
}

static double limiter(const Givens *givens, Text *working) {
    const WlOccupancy result = given_occupancy(givens);
    blocks_per_sm(givens, working);
    uint32_t limiters = 0;
    for (WlResource resource = 0; resource < WL_RESOURCE_COUNT; resource++) {
        limiters |= wl_is_limiter(&result, resource) ? BIT(resource) : 0;
    }
    return limiters;
}

static double launches(const Givens *givens, Text *working) {
    const WlOccupancy result = given_occupancy(givens);
    const WlArch *arch = arch_of(givens);
    text_printf(
        working,
        "A block may have %d threads, %d registers and %d bytes of shared memory "
        "(the SM's, less what the system reserves). This block has %d threads, is charged %" PRId64
        " registers, and asks for %d bytes: %s.",
        arch->max_threads_per_block, arch->max_regs_per_block, arch->max_smem_per_block_optin,
        kernel_of(givens).threads, result.registers_at_launch, kernel_of(givens).dynamic_smem,
        wl_fit_text(result.fit));
    return result.fit == WL_FITS;
}

// Raises one given number for as long as an SM still holds `blocks`.
static Givens raised(Givens givens, Given which, int32_t blocks) {
    do {
        givens.value[which]++;
    } while (given_occupancy(&givens).blocks_per_sm >= larger(blocks, 1));
    givens.value[which]--;
    return givens;
}

static double most_of(const Givens *givens, Given which, Text *working) {
    Givens most = raised(*givens, which, given_occupancy(givens).blocks_per_sm);
    const int32_t answer = most.value[which]++;
    text_printf(working, "The blocks per SM are now %d. Try %d %s, which is one too many. ",
                given_occupancy(givens).blocks_per_sm, answer + 1,
                which == GIVEN_SHARED ? "bytes" : "registers");
    blocks_per_sm(&most, working);
    return answer;
}

static double most_shared(const Givens *givens, Text *working) {
    return most_of(givens, GIVEN_SHARED, working);
}

static double most_registers(const Givens *givens, Text *working) {
    return most_of(givens, GIVEN_REGISTERS, working);
}

static double most_threads(const Givens *givens, Text *working) {
    Givens one_row = *givens;
    one_row.value[GIVEN_THREADS] = one_row.value[GIVEN_BLOCK_Y] = 0;
    Givens most = raised(one_row, GIVEN_THREADS, 1);
    const int32_t answer = most.value[GIVEN_THREADS]++;
    text_printf(working,
                "A launch is checked with its warps rounded up to a multiple of %d, and each "
                "warp's registers rounded up too. Try one thread more. ",
                arch_of(givens)->launch_check_warp_multiple);
    launches(&most, working);
    return answer;
}

static double local_per_sm(const Givens *givens, Text *working) {
    const double threads =
        (double)given_occupancy(givens).blocks_per_sm * kernel_of(givens).threads;
    text_printf(working,
                "Each of the %.0f resident threads has its own %d bytes, and all of that "
                "competes for one L1 cache.",
                threads, givens->value[GIVEN_LOCAL]);
    return threads * givens->value[GIVEN_LOCAL];
}

static double tile(const Givens *givens, Text *working) {
    const int32_t halo = givens->value[GIVEN_FILTER] - 1;
    text_printf(working,
                "The filter adds %d pixels to the block's width and to its height: %d x %d "
                "pixels of %d bytes.",
                halo, givens->value[GIVEN_THREADS] + halo, rows_of(givens) + halo,
                givens->value[GIVEN_WORD]);
    return tile_bytes(givens);
}

static double idle_lanes(const Givens *givens, Text *working) {
    const WlOccupancy result = given_occupancy(givens);
    text_printf(working, "%d threads take %d warps of 32 lanes.", kernel_of(givens).threads,
                result.warps_per_block);
    return result.idle_lanes;
}

enum { LAUNCH = BIT(GIVEN_CC) | BIT(GIVEN_THREADS) };

const QuestionKind occupancy_kinds[] = {
    {"blocks_per_sm", "How many blocks does one SM hold?", ANSWER_COUNT, "blocks", LAUNCH,
     blocks_per_sm},
    {"occupancy", "What is the occupancy, to the nearest percent?", ANSWER_PERCENT, "percent",
     LAUNCH, occupancy},
    {"limiter", "What limits the blocks per SM: warps, registers, shared or blocks?",
     ANSWER_LIMITER, "", LAUNCH, limiter},
    {"launches", "Can it launch: yes or no?", ANSWER_YES_NO, "", LAUNCH, launches},
    {"shared_charged", "How many bytes of shared memory is a block really charged?", ANSWER_COUNT,
     "bytes", LAUNCH, shared_charged},
    {"registers_charged", "How many registers is a block really charged?", ANSWER_COUNT,
     "registers", LAUNCH | BIT(GIVEN_REGISTERS), registers_charged},
    {"most_shared", "Up to how many bytes per block could it use without an SM losing a block?",
     ANSWER_COUNT, "bytes", LAUNCH, most_shared},
    {"most_registers", "Up to how many registers could it use without an SM losing a block?",
     ANSWER_COUNT, "registers", LAUNCH, most_registers},
    {"most_threads", "How many threads are in the largest block that can launch?", ANSWER_COUNT,
     "threads", BIT(GIVEN_CC), most_threads},
    {"local_per_sm", "How many bytes of local memory do an SM's resident threads have in all?",
     ANSWER_COUNT, "bytes", LAUNCH | BIT(GIVEN_LOCAL), local_per_sm},
    {"tile_bytes", "How many bytes does the tile take?", ANSWER_COUNT, "bytes",
     BIT(GIVEN_THREADS) | BIT(GIVEN_FILTER) | BIT(GIVEN_WORD), tile},
    {"idle_lanes", "How many lanes of a block's last warp are idle?", ANSWER_COUNT, "lanes", LAUNCH,
     idle_lanes},
    {0},
};
