// How many blocks of a kernel one SM holds at once, and why.
//
//     const WlKernel kernel = {.threads = 256, .registers = 33};
//     const WlOccupancy result = wl_occupancy(wl_arch_find(9, 0), &kernel);
//     // result.blocks_per_sm is 6, and wl_is_limiter(&result, WL_REGISTERS) is true.
#ifndef WARPLAB_OCCUPANCY_H
#define WARPLAB_OCCUPANCY_H

#include "warplab/arch.h"

#ifdef __cplusplus
extern "C" {
#endif

// A kernel and its launch. Zero is the default of every field but `threads`, and zero of a
// resource sets no limit. Local memory is not here because it never enters.
typedef struct WlKernel {
    int32_t threads;      // Per block.
    int32_t registers;    // Per thread.
    int32_t static_smem;  // Bytes per block, as the compiler reports them.
    int32_t dynamic_smem; // Bytes per block. Above 48 KiB in all, the opt-in is assumed.
    int32_t barriers;

    // 1.x keeps a header and the parameters in shared memory. The compiler's figure includes them;
    // set these if `static_smem` was counted by hand. Later capabilities ignore them.
    bool adds_params;
    int32_t param_bytes;

    // cudaFuncAttributePreferredSharedMemoryCarveout, 0 to 100. It counts from 7.0 on.
    bool prefers_carveout;
    int32_t carveout_percent;
} WlKernel;

typedef enum WlResource {
    WL_WARPS,
    WL_REGISTERS,
    WL_SHARED,
    WL_BLOCKS,
    WL_BARRIERS,
    WL_RESOURCE_COUNT
} WlResource;

// Why not even one block fits. If there are several reasons, this is the first of them.
typedef enum WlFit {
    WL_FITS,
    WL_INVALID_INPUT, // A null pointer, no threads, a negative size or a carve-out over 100.
    WL_TOO_MANY_THREADS,
    WL_TOO_MANY_REGISTERS_A_THREAD,
    WL_TOO_MANY_REGISTERS_A_BLOCK,
    WL_TOO_MUCH_STATIC_SMEM,
    WL_TOO_MUCH_SMEM,
    WL_TOO_MANY_BARRIERS
} WlFit;

#define WL_NO_LIMIT INT32_MAX

typedef struct WlOccupancy {
    WlFit fit;
    int32_t blocks_per_sm;
    int32_t warps_per_sm;
    double occupancy;                 // Resident warps over the most that an SM holds: 0 to 1.
    int32_t limit[WL_RESOURCE_COUNT]; // The blocks that each resource allows, or WL_NO_LIMIT.

    // The working, for one block.
    int32_t warps_per_block;
    int32_t idle_lanes;         // In the last warp.
    int32_t register_unit;      // What the charge was rounded up to a multiple of.
    int64_t registers_per_warp; // After rounding; 0 on 1.x, which charges whole blocks.
    int64_t registers_charged;
    int64_t registers_wasted;    // Charged, less threads x registers.
    int64_t registers_at_launch; // What is compared with max_regs_per_block.
    int64_t smem_hidden;         // The reserve, or the header and the parameters.
    int64_t smem_charged;        // Static, dynamic and hidden, rounded up.
    int64_t smem_wasted;         // What that rounding added.
    int32_t smem_capacity;       // Of the SM, after the carve-out.
    bool needs_smem_opt_in;      // It launches only after cudaFuncSetAttribute.
} WlOccupancy;

WlOccupancy wl_occupancy(const WlArch *arch, const WlKernel *kernel);

// Whether this resource allows no more blocks than there are. Several can tie.
bool wl_is_limiter(const WlOccupancy *result, WlResource resource);

// "warps", "registers", "shared", "blocks" or "barriers".
const char *wl_resource_name(WlResource resource);

// A short phrase, such as "too many registers per block".
const char *wl_fit_text(WlFit fit);

#ifdef __cplusplus
}
#endif

#endif
