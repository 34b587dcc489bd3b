// The model against the CUDA Toolkit's cuda_occupancy.h. That takes its sizes from us, so this
// checks the rules; tables.c checks the sizes.
#include <cuda_occupancy.h>

#include "random_kernels.h"
#include "support/suite.h"

enum { CONFIGURATIONS = 2000000 };

static cudaOccError ask_toolkit(const WlArch *arch, const WlKernel *kernel, cudaOccResult *result) {
    const cudaOccDeviceProp device = {
        .computeMajor = arch->major,
        .computeMinor = arch->minor,
        .maxThreadsPerBlock = arch->max_threads_per_block,
        .maxThreadsPerMultiprocessor = arch->max_warps_per_sm * WL_WARP_SIZE,
        .regsPerBlock = arch->max_regs_per_block,
        .regsPerMultiprocessor = arch->regs_per_sm,
        .warpSize = WL_WARP_SIZE,
        .sharedMemPerBlock = (size_t)arch->max_smem_per_block,
        .sharedMemPerMultiprocessor = (size_t)arch->smem_per_sm,
        .numSms = 1,
        .sharedMemPerBlockOptin = (size_t)arch->max_smem_per_block_optin,
        .reservedSharedMemPerBlock = (size_t)arch->reserved_smem_per_block,
    };
    const cudaOccFuncAttributes attributes = {
        .maxThreadsPerBlock = arch->max_threads_per_block,
        .numRegs = kernel->registers,
        .sharedSizeBytes = (size_t)kernel->static_smem,
        .shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN,
        .maxDynamicSharedSizeBytes = (size_t)kernel->dynamic_smem,
        .numBlockBarriers = kernel->barriers,
    };
    const cudaOccDeviceState state = {.carveoutConfig = kernel->prefers_carveout
                                                            ? kernel->carveout_percent
                                                            : SHAREDMEM_CARVEOUT_DEFAULT};
    return cudaOccMaxActiveBlocksPerMultiprocessor(result, &device, &attributes, &state,
                                                   kernel->threads, (size_t)kernel->dynamic_smem);
}

// Only CUDA 13's header knows 11.0, and only it is trusted with Blackwell, which came late in 12.
// Until it knew 10.7, it gave both that and 10.3 the limits of 10.0.
static bool is_trusted_with(const WlArch *arch) {
    cudaOccResult result;
    const WlKernel kernel = {.threads = WL_WARP_SIZE};
    if (arch->major == 10 && arch->minor > 0) {
        return ask_toolkit(wl_arch_find(10, 7), &kernel, &result) == CUDA_OCC_SUCCESS &&
               result.blockLimitBlocks < wl_arch_find(10, 0)->max_blocks_per_sm;
    }
    return arch->major < 10
               ? arch->major >= 3
               : ask_toolkit(wl_arch_find(11, 0), &kernel, &result) == CUDA_OCC_SUCCESS;
}

static bool agree(const WlOccupancy *ours, const cudaOccResult *theirs) {
    return ours->blocks_per_sm == theirs->activeBlocksPerMultiprocessor &&
           ours->limit[WL_WARPS] == theirs->blockLimitWarps &&
           ours->limit[WL_REGISTERS] == theirs->blockLimitRegs &&
           ours->limit[WL_SHARED] == theirs->blockLimitSharedMem &&
           ours->limit[WL_BLOCKS] == theirs->blockLimitBlocks &&
           ours->limit[WL_BARRIERS] == theirs->blockLimitBarriers &&
           ours->registers_charged == theirs->allocatedRegistersPerBlock &&
           ours->smem_charged == (int64_t)theirs->allocatedSharedMemPerBlock;
}

START_TEST(seeded_configurations_show_no_difference) {
    Dice dice = {.seed = 1};
    int32_t times_limiter[WL_RESOURCE_COUNT] = {0};
    for (int32_t compared = 0; compared < CONFIGURATIONS;) {
        const WlArch *arch = random_arch(&dice);
        if (!is_trusted_with(arch)) {
            continue;
        }
        const WlKernel kernel = random_kernel(&dice, arch);
        const WlOccupancy ours = wl_occupancy(arch, &kernel);
        cudaOccResult theirs = {0};
        // Check records every assertion that passes, which would take most of the time.
        if (ask_toolkit(arch, &kernel, &theirs) != CUDA_OCC_SUCCESS || !agree(&ours, &theirs)) {
            ck_abort_msg("%d.%d, %d threads, %d registers, %d + %d bytes: %d blocks against %d",
                         arch->major, arch->minor, kernel.threads, kernel.registers,
                         kernel.static_smem, kernel.dynamic_smem, ours.blocks_per_sm,
                         theirs.activeBlocksPerMultiprocessor);
        }
        for (WlResource resource = 0; resource < WL_RESOURCE_COUNT; resource++) {
            times_limiter[resource] += ours.blocks_per_sm > 0 && wl_is_limiter(&ours, resource);
        }
        compared++;
    }
    // The comparison says little about a rule unless that rule often decided.
    for (WlResource resource = 0; resource < WL_RESOURCE_COUNT; resource++) {
        ck_assert_int_gt(times_limiter[resource], 1000);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, seeded_configurations_show_no_difference);
}
