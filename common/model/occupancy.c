#include "warplab/occupancy.h"

static int64_t round_up(int64_t value, int64_t unit) {
    return (value + unit - 1) / unit * unit;
}

// Keeps the first reason, and lets no block through by this resource.
static void refuse(WlOccupancy *result, WlResource resource, WlFit reason) {
    result->limit[resource] = 0;
    if (result->fit == WL_FITS) {
        result->fit = reason;
    }
}

static void limit_by_warps(const WlArch *arch, const WlKernel *kernel, WlOccupancy *result) {
    const int64_t lanes = round_up(kernel->threads, WL_WARP_SIZE);
    result->warps_per_block = (int32_t)(lanes / WL_WARP_SIZE);
    result->idle_lanes = (int32_t)(lanes - kernel->threads);
    result->limit[WL_WARPS] = arch->max_warps_per_sm / result->warps_per_block;
    if (kernel->threads > arch->max_threads_per_block) {
        refuse(result, WL_WARPS, WL_TOO_MANY_THREADS);
    }
}

// Fermi rounds eight register counts (21, 22, 29, 30, 37, 38, 45 and 46) to a doubled unit.
static int32_t register_unit(const WlArch *arch, int32_t registers) {
    const bool is_doubled = arch->major == 2 && registers >= 21 && registers <= 46 &&
                            (registers % 8 == 5 || registers % 8 == 6);
    return arch->reg_alloc_unit * (is_doubled ? 2 : 1);
}

static void limit_by_registers(const WlArch *arch, const WlKernel *kernel, WlOccupancy *result) {
    result->register_unit = register_unit(arch, kernel->registers);
    if (kernel->registers == 0) {
        return;
    }
    const int64_t warps = result->warps_per_block;
    const int64_t parts = arch->warp_alloc_granularity;
    const int64_t wanted_per_warp = (int64_t)WL_WARP_SIZE * kernel->registers;
    if (arch->major == 1) {
        result->registers_charged =
            round_up(round_up(warps, parts) * wanted_per_warp, result->register_unit);
        result->registers_at_launch = result->registers_charged;
        result->limit[WL_REGISTERS] = (int32_t)(arch->regs_per_sm / result->registers_charged);
    } else {
        // A warp's registers all lie in one part of the file, so each part's remainder is lost.
        const int64_t per_warp = round_up(wanted_per_warp, result->register_unit);
        const int64_t warps_that_fit = arch->regs_per_sm / parts / per_warp * parts;
        result->registers_per_warp = per_warp;
        result->registers_charged = per_warp * warps;
        result->registers_at_launch = per_warp * round_up(warps, arch->launch_check_warp_multiple);
        result->limit[WL_REGISTERS] = (int32_t)(warps_that_fit / warps);
    }
    result->registers_wasted =
        result->registers_charged - (int64_t)kernel->threads * kernel->registers;
    if (kernel->registers > arch->max_regs_per_thread) {
        refuse(result, WL_REGISTERS, WL_TOO_MANY_REGISTERS_A_THREAD);
    } else if (result->registers_at_launch > arch->max_regs_per_block ||
               result->limit[WL_REGISTERS] == 0) {
        refuse(result, WL_REGISTERS, WL_TOO_MANY_REGISTERS_A_BLOCK);
    }
}

// A preference is rounded up to a size on offer, and to one that holds at least one block.
static int32_t smem_capacity(const WlArch *arch, const WlKernel *kernel, int64_t one_block) {
    if (!kernel->prefers_carveout || arch->major < 7) {
        return arch->smem_per_sm;
    }
    const int64_t preferred = (int64_t)arch->smem_per_sm * kernel->carveout_percent / 100;
    for (int32_t i = 0; i < arch->carveout_count; i++) {
        const int32_t offered = arch->carveouts_kib[i] * 1024;
        if (offered >= preferred && offered >= one_block) {
            return offered;
        }
    }
    return arch->smem_per_sm;
}

static void limit_by_shared(const WlArch *arch, const WlKernel *kernel, WlOccupancy *result) {
    const bool holds_params = kernel->adds_params && arch->smem_param_header > 0;
    const int64_t params =
        holds_params ? (int64_t)arch->smem_param_header + kernel->param_bytes : 0;
    const int64_t asked = (int64_t)kernel->static_smem + kernel->dynamic_smem;
    result->smem_hidden = params + arch->reserved_smem_per_block;
    result->smem_charged = round_up(asked + result->smem_hidden, arch->smem_alloc_unit);
    result->smem_wasted = result->smem_charged - asked - result->smem_hidden;
    result->smem_capacity = smem_capacity(arch, kernel, result->smem_charged);
    if (result->smem_charged > 0) {
        result->limit[WL_SHARED] = (int32_t)(result->smem_capacity / result->smem_charged);
    }
    if (kernel->static_smem + params > arch->max_smem_per_block) {
        refuse(result, WL_SHARED, WL_TOO_MUCH_STATIC_SMEM);
    } else if (asked + params > arch->max_smem_per_block_optin || result->limit[WL_SHARED] == 0) {
        refuse(result, WL_SHARED, WL_TOO_MUCH_SMEM);
    } else {
        result->needs_smem_opt_in = asked > arch->max_smem_per_block;
    }
}

static void limit_by_barriers(const WlArch *arch, const WlKernel *kernel, WlOccupancy *result) {
    if (kernel->barriers > arch->max_barriers_per_block) {
        refuse(result, WL_BARRIERS, WL_TOO_MANY_BARRIERS);
    } else if (kernel->barriers > 0 && arch->barriers_per_sm > 0) {
        result->limit[WL_BARRIERS] = arch->barriers_per_sm / kernel->barriers;
    }
}

static bool is_valid(const WlArch *arch, const WlKernel *kernel) {
    return arch && kernel && arch->max_warps_per_sm > 0 && kernel->threads > 0 &&
           kernel->registers >= 0 && kernel->static_smem >= 0 && kernel->dynamic_smem >= 0 &&
           kernel->barriers >= 0 && kernel->param_bytes >= 0 && kernel->carveout_percent >= 0 &&
           kernel->carveout_percent <= 100;
}

WlOccupancy wl_occupancy(const WlArch *arch, const WlKernel *kernel) {
    WlOccupancy result = {.fit = WL_FITS};
    for (int32_t resource = 0; resource < WL_RESOURCE_COUNT; resource++) {
        result.limit[resource] = WL_NO_LIMIT;
    }
    if (!is_valid(arch, kernel)) {
        result.fit = WL_INVALID_INPUT;
        return result;
    }
    limit_by_warps(arch, kernel, &result);
    limit_by_registers(arch, kernel, &result);
    limit_by_shared(arch, kernel, &result);
    limit_by_barriers(arch, kernel, &result);
    result.limit[WL_BLOCKS] = arch->max_blocks_per_sm;

    result.blocks_per_sm = WL_NO_LIMIT;
    for (int32_t resource = 0; resource < WL_RESOURCE_COUNT; resource++) {
        if (result.limit[resource] < result.blocks_per_sm) {
            result.blocks_per_sm = result.limit[resource];
        }
    }
    result.warps_per_sm = result.blocks_per_sm * result.warps_per_block;
    result.occupancy = (double)result.warps_per_sm / arch->max_warps_per_sm;
    return result;
}

bool wl_is_limiter(const WlOccupancy *result, WlResource resource) {
    return (uint32_t)resource < WL_RESOURCE_COUNT &&
           result->limit[resource] == result->blocks_per_sm;
}

const char *wl_resource_name(WlResource resource) {
    static const char *const names[] = {"warps", "registers", "shared", "blocks", "barriers"};
    return (uint32_t)resource < WL_RESOURCE_COUNT ? names[resource] : "unknown";
}

const char *wl_fit_text(WlFit fit) {
    static const char *const texts[] = {
        [WL_FITS] = "fits",
        [WL_INVALID_INPUT] = "invalid input",
        [WL_TOO_MANY_THREADS] = "too many threads per block",
        [WL_TOO_MANY_REGISTERS_A_THREAD] = "too many registers per thread",
        [WL_TOO_MANY_REGISTERS_A_BLOCK] = "too many registers per block",
        [WL_TOO_MUCH_STATIC_SMEM] = "too much static shared memory",
        [WL_TOO_MUCH_SMEM] = "too much shared memory per block",
        [WL_TOO_MANY_BARRIERS] = "too many barriers per block",
    };
    return (uint32_t)fit <= WL_TOO_MANY_BARRIERS ? texts[fit] : "unknown";
}
