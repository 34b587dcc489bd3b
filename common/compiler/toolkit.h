// The CUDA compiler on this machine, if there is one.
#ifndef WARPLAB_COMPILER_TOOLKIT_H
#define WARPLAB_COMPILER_TOOLKIT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/text.h"

enum { MOST_TOOLKIT_TARGETS = 64 };

typedef struct {
    char *nvcc;                            // NULL if there is none that will do.
    char *problem;                         // Then: the cause and the cure.
    int32_t targets[MOST_TOOLKIT_TARGETS]; // 75, 80 and so on.
    size_t target_count;
    bool is_fetched; // It is the one in the user's cache, from NVIDIA's wheels.
} Toolkit;

// The absolute path of a program such as ncu, which the caller frees, or NULL.
char *find_toolkit_program(const char *name);

// The same for nvcc, of any version: $CUDACXX, or else the one that built warplab, or else any.
char *find_nvcc(void);

// That nvcc, if it is of CUDA 12.0 or newer; or else the fetched one, unless $CUDACXX is set.
Toolkit find_toolkit(void);
void toolkit_free(Toolkit *toolkit);

// A cubin's machine code, with the line of PTX that each instruction came from. It is empty if
// there is no nvdisasm, beside that nvcc or elsewhere, that can read it.
Text disassemble(const char *nvcc, const char *cubin);

// The newest target that is no newer than `wanted`, or 0.
int32_t nearest_target(const Toolkit *toolkit, int32_t wanted);

#endif
