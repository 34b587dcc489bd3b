#include "exercise/launch_rules.h"

#include <inttypes.h>
#include <math.h>

#include "base/text.h"

static const struct {
    const char *text; // NULL where the model has the words.
    LaunchError error;
} breaches[] = {
    [BLOCK_EMPTY] = {"an empty block", LAUNCH_INVALID_CONFIGURATION},
    [GRID_EMPTY] = {"an empty grid", LAUNCH_INVALID_CONFIGURATION},
    [BLOCK_TOO_LARGE] = {NULL, LAUNCH_INVALID_CONFIGURATION},
    [BLOCK_TOO_DEEP] = {"too many threads along z", LAUNCH_INVALID_CONFIGURATION},
    [BLOCK_NOT_AS_DECLARED] = {"not the block size that it declares", LAUNCH_INVALID_VALUE},
    [BLOCK_PAST_BOUND] = {"more threads than its launch bound", LAUNCH_INVALID_VALUE},
    [CLUSTER_TOO_LARGE] = {"too many blocks per cluster", LAUNCH_INVALID_CLUSTER_SIZE},
    [GRID_TOO_LARGE] = {"the grid is too large", LAUNCH_INVALID_CONFIGURATION},
    [GRID_SPLITS_CLUSTER] = {"the grid is not a multiple of the cluster",
                             LAUNCH_INVALID_CLUSTER_SIZE},
    [SHARED_TOO_LARGE] = {"too much shared memory per block", LAUNCH_INVALID_VALUE},
    [SHARED_WITHOUT_OPT_IN] = {"no opt-in for its shared memory", LAUNCH_INVALID_VALUE},
    [TOO_MANY_REGISTERS] = {NULL, LAUNCH_OUT_OF_RESOURCES},
};

Shape shape_of(int32_t x, int32_t y, int32_t z) {
    // Three sides can overflow even 64 bits.
    const int64_t count = (int64_t)fmin(fabs((double)x * y * z), 0x1p62);
    return (Shape){x, y, z, x < 1 || y < 1 || z < 1 ? -1 : count};
}

static Shape declared_shape(const int32_t sides[3]) {
    return sides[0] > 0 ? shape_of(sides[0], sides[1], sides[2]) : (Shape){0};
}

Shape declared_block(const PtxKernel *declared) {
    return declared ? declared_shape(declared->block) : (Shape){0};
}

Shape declared_cluster(const PtxKernel *declared) {
    return declared ? declared_shape(declared->cluster) : (Shape){0};
}

int32_t declared_most_threads(const PtxKernel *declared) {
    return declared ? declared->most_threads : 0;
}

bool is_clustered(const PtxKernel *declared) {
    const int64_t blocks = declared_cluster(declared).count;
    return blocks > 1 || (blocks == 0 && declared && declared->needs_cluster);
}

Shape largest_grid(const WlArch *arch) {
    return (Shape){.x = arch->major < 3 ? 65535 : INT32_MAX, 65535, arch->major < 2 ? 1 : 65535};
}

Breach block_breach(const PtxKernel *declared, Shape block) {
    const Shape only = declared_block(declared);
    const int32_t bound = declared_most_threads(declared);
    const bool is_reshaped = block.x > 0 && (block.x != only.x || block.y != only.y);
    if (block.z > MOST_BLOCK_DEPTH) {
        return BLOCK_TOO_DEEP;
    }
    if (only.count > 0 && (block.count != only.count || is_reshaped)) {
        return BLOCK_NOT_AS_DECLARED;
    }
    if (bound > 0 && block.count > bound) {
        return BLOCK_PAST_BOUND;
    }
    return declared_cluster(declared).count > MOST_CLUSTER ? CLUSTER_TOO_LARGE : BREAKS_NO_RULE;
}

Breach grid_breach(const PtxKernel *declared, const WlArch *arch, Shape grid) {
    const Shape most = largest_grid(arch);
    const Shape cluster = declared_cluster(declared);
    if (grid.x > most.x || grid.y > most.y || grid.z > most.z) {
        return GRID_TOO_LARGE;
    }
    const bool is_split =
        cluster.count > 0 && (grid.x % cluster.x || grid.y % cluster.y || grid.z % cluster.z);
    return is_split ? GRID_SPLITS_CLUSTER : BREAKS_NO_RULE;
}

static WlOccupancy occupancy_of(const PlannedLaunch *launch) {
    WlKernel kernel = launch->kernel;
    kernel.threads = launch->block.count < INT32_MAX ? (int32_t)launch->block.count : INT32_MAX;
    return wl_occupancy(launch->arch, &kernel);
}

// A kernel must compile first. Then CUDA checks a launch's shapes before its resources.
Breach first_breach(const PlannedLaunch *launch) {
    if (launch->block.count < 0 || launch->grid.count < 0) {
        return launch->block.count < 0 ? BLOCK_EMPTY : GRID_EMPTY;
    }
    const WlOccupancy result = occupancy_of(launch);
    if (result.fit == WL_TOO_MANY_THREADS) {
        return BLOCK_TOO_LARGE;
    }
    if (result.fit != WL_FITS && result.fit != WL_TOO_MANY_REGISTERS_A_BLOCK &&
        result.fit != WL_TOO_MUCH_SMEM) {
        return KERNEL_CANNOT_COMPILE;
    }
    const Breach block = block_breach(launch->declared, launch->block);
    const Breach grid = grid_breach(launch->declared, launch->arch, launch->grid);
    if (block || grid) {
        return block ? block : grid;
    }
    if (result.limit[WL_SHARED] == 0) {
        return SHARED_TOO_LARGE;
    }
    if (launch->most_dynamic_smem && launch->kernel.dynamic_smem > *launch->most_dynamic_smem) {
        return SHARED_WITHOUT_OPT_IN;
    }
    return result.fit == WL_FITS ? BREAKS_NO_RULE : TOO_MANY_REGISTERS;
}

const char *breach_text(const PlannedLaunch *launch) {
    const char *text = breaches[first_breach(launch)].text;
    return text ? text : wl_fit_text(occupancy_of(launch).fit);
}

static char *describe_empty(const char *whole, Shape shape, const char *parts) {
    return format_string("the %s has %d %s in %c", whole,
                         shape.x < 1   ? shape.x
                         : shape.y < 1 ? shape.y
                                       : shape.z,
                         parts,
                         shape.x < 1   ? 'x'
                         : shape.y < 1 ? 'y'
                                       : 'z');
}

char *describe_breach(const PlannedLaunch *launch) {
    const WlArch *arch = launch->arch;
    const WlKernel *kernel = &launch->kernel;
    const Shape block = launch->block;
    const Shape grid = launch->grid;
    const Shape only = declared_block(launch->declared);
    const Shape cluster = declared_cluster(launch->declared);
    switch (first_breach(launch)) {
    case BLOCK_EMPTY:
        return describe_empty("block", block, "threads");
    case GRID_EMPTY:
        return describe_empty("grid", grid, "blocks");
    case BLOCK_TOO_LARGE:
        return format_string("the block has %" PRId64 " threads, and the limit is %d", block.count,
                             arch->max_threads_per_block);
    case BLOCK_TOO_DEEP:
        return format_string("the block is %d threads deep in z, and the limit is %d", block.z,
                             MOST_BLOCK_DEPTH);
    case BLOCK_NOT_AS_DECLARED:
        return format_string("the kernel's __block_size__ allows only blocks of %dx%dx%d", only.x,
                             only.y, only.z);
    case BLOCK_PAST_BOUND:
        return format_string("the block has %" PRId64
                             " threads, and the kernel's __launch_bounds__ allows %d",
                             block.count, declared_most_threads(launch->declared));
    case GRID_TOO_LARGE:
        return format_string("the grid is %dx%dx%d, and y and z end at %d", grid.x, grid.y, grid.z,
                             largest_grid(arch).y);
    case CLUSTER_TOO_LARGE:
    case GRID_SPLITS_CLUSTER:
        return format_string("%s: a grid of %dx%dx%d, in clusters of %dx%dx%d", breach_text(launch),
                             grid.x, grid.y, grid.z, cluster.x, cluster.y, cluster.z);
    case SHARED_TOO_LARGE:
        return format_string("it asks for %d bytes of dynamic shared memory, and on this card a "
                             "block has room for %d",
                             kernel->dynamic_smem,
                             arch->max_smem_per_block_optin - kernel->static_smem);
    case SHARED_WITHOUT_OPT_IN:
        return format_string("it asks for %d bytes of dynamic shared memory, and may have %d",
                             kernel->dynamic_smem, *launch->most_dynamic_smem);
    case TOO_MANY_REGISTERS:
        return format_string(
            "at %d registers per thread the block needs %" PRId64 " registers, and may have %d",
            kernel->registers, occupancy_of(launch).registers_at_launch, arch->max_regs_per_block);
    default:
        return format_string("%s", breach_text(launch));
    }
}

LaunchError breach_error(Breach breach) {
    return breaches[breach].error;
}

const char *launch_error_name(LaunchError error) {
    static const char *const names[] = {
        [LAUNCH_INVALID_CONFIGURATION] = "cudaErrorInvalidConfiguration",
        [LAUNCH_INVALID_VALUE] = "cudaErrorInvalidValue",
        [LAUNCH_INVALID_CLUSTER_SIZE] = "cudaErrorInvalidClusterSize",
        [LAUNCH_OUT_OF_RESOURCES] = "cudaErrorLaunchOutOfResources",
    };
    return names[error];
}
