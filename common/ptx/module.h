// Reads the PTX that nvcc makes, for running on the CPU. docs/executor.md says what it covers.
#ifndef WARPLAB_PTX_MODULE_H
#define WARPLAB_PTX_MODULE_H

#include "base/text.h"
#include "ptx/memory.h"

typedef struct PtxModule PtxModule;

// A line of source. Number 0 stands for code that has none.
typedef struct {
    const char *file;
    int32_t number;
} PtxLine;

typedef struct {
    const PtxModule *module;
    uint32_t function; // The module's own number for it.
    char *name;
    int32_t most_threads;   // From __launch_bounds__, or 0.
    int32_t least_blocks;   // Its second figure, or 0.
    int32_t most_registers; // From __maxnreg__, or 0.
    int32_t block[3];       // From __block_size__, or 0: the one shape that it launches with.
    int32_t cluster[3];     // From __cluster_dims__, or 0.
    bool needs_cluster;     // It has __cluster_dims__, with or without sizes.
    bool uses_dynamic_shared;
    bool has_parameters, calls_printf;
} PtxKernel;

typedef struct {
    Text words;
    bool is_too_large; // Otherwise the reader does not understand it.
} PtxProblem;

// The module's variables are put in `memory`. Code that was inlined from one of `system_folders`
// counts for the line that called it. An instruction that the executor does not know is no failure
// until a thread reaches it; after any other, this says why in `problem` and returns NULL.
PtxModule *ptx_read(const char *text, PtxMemory *memory, const Strings *system_folders,
                    PtxProblem *problem);
void ptx_module_free(PtxModule *module);

const PtxKernel *ptx_find_kernel(const PtxModule *module, const char *name); // Or NULL.
PtxBuffer *ptx_find_variable(const PtxModule *module, const char *name);     // Or NULL.

bool ptx_kernel_uses(const PtxKernel *kernel, const char *name); // Such as "atom.cas".
bool ptx_kernel_reads_clock(const PtxKernel *kernel);

// Faults and counts name a line by its index among these.
size_t ptx_line_count(const PtxModule *module);
PtxLine ptx_line(const PtxModule *module, size_t index);

#endif
