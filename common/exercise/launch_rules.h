// CUDA's rules for a legal launch. `occupancy`, `explain` and `check` all ask here.
#ifndef WARPLAB_EXERCISE_LAUNCH_RULES_H
#define WARPLAB_EXERCISE_LAUNCH_RULES_H

#include "ptx/module.h"
#include "warplab/occupancy.h"

enum {
    MOST_BLOCK_DEPTH = 64, // blockDim.z, on every capability.
    MOST_PORTABLE_CLUSTER = 8,
    MOST_CLUSTER = 16, // After an opt-in, on the cards that allow it.
};

// Of a block or a grid. One that is not known is all zero, and breaks no rule. A block may also
// have only its count.
typedef struct {
    int32_t x, y, z;
    int64_t count; // Negative if a side is below 1.
} Shape;

Shape shape_of(int32_t x, int32_t y, int32_t z);

typedef struct {
    const WlArch *arch;
    const PtxKernel *declared; // NULL for a kernel that is known only by its figures.
    WlKernel kernel;           // Its threads are taken from `block`.
    Shape block, grid;
    const int32_t *most_dynamic_smem; // What the program has opted in to; NULL for all there is.
} PlannedLaunch;

// In the order in which they are looked for.
typedef enum {
    BREAKS_NO_RULE,
    BLOCK_EMPTY,
    GRID_EMPTY,
    KERNEL_CANNOT_COMPILE,
    BLOCK_TOO_LARGE,
    BLOCK_TOO_DEEP,
    BLOCK_NOT_AS_DECLARED,
    BLOCK_PAST_BOUND,
    CLUSTER_TOO_LARGE,
    GRID_TOO_LARGE,
    GRID_SPLITS_CLUSTER,
    SHARED_TOO_LARGE,
    SHARED_WITHOUT_OPT_IN,
    TOO_MANY_REGISTERS,
} Breach;

Breach first_breach(const PlannedLaunch *launch);

// The parts of that which look only at a shape, for the calculator, which reports on both.
Breach block_breach(const PtxKernel *declared, Shape block);
Breach grid_breach(const PtxKernel *declared, const WlArch *arch, Shape grid);

// A phrase such as "too many threads per block", or "fits".
const char *breach_text(const PlannedLaunch *launch);

// The same as a clause with the launch's numbers and the limit. The caller frees it.
char *describe_breach(const PlannedLaunch *launch);

typedef enum {
    LAUNCH_NO_ERROR, // It fits, or no such kernel compiles.
    LAUNCH_INVALID_CONFIGURATION,
    LAUNCH_INVALID_VALUE,
    LAUNCH_INVALID_CLUSTER_SIZE,
    LAUNCH_OUT_OF_RESOURCES,
} LaunchError;

LaunchError breach_error(Breach breach);
const char *launch_error_name(LaunchError error); // "cudaErrorInvalidValue", or NULL for none.

// What the kernel's source declares: zero where it declares nothing.
Shape declared_block(const PtxKernel *declared);
Shape declared_cluster(const PtxKernel *declared);
int32_t declared_most_threads(const PtxKernel *declared);
bool is_clustered(const PtxKernel *declared);

Shape largest_grid(const WlArch *arch);

#endif
