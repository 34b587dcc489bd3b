// Compiles an exercise to device code alone, so that nothing in it ever runs on the host.
#ifndef WARPLAB_EXERCISE_COMPILE_H
#define WARPLAB_EXERCISE_COMPILE_H

#include "base/text.h"
#include "exercise/machine.h"
#include "exercise/run/on_gpu.h"
#include "exercise/verdict.h"

typedef struct {
    char *problem; // NULL if it compiled. Otherwise a clause, such as "it does not compile".
    Blame blame;
    Text messages; // The compiler's errors or warnings.

    char *ptx;
    Strings system_folders;
    Image image;
    KernelFacts facts;
    int32_t barriers;
    int32_t spilled_bytes;
    bool has_unsized_stack; // From recursion or alloca, which `facts` does not count.
    bool calls_printf;
    int32_t bound_threads; // From __launch_bounds__, or 0.
    uint32_t seed;         // A hash of the source.

    char *folder; // Holds the image until compiled_free.
} Compiled;

Compiled compile_exercise(const Machine *machine, const Checker *rules, const char *source,
                          int32_t seconds);
void compiled_free(Compiled *compiled);

// assembler_log.c: fills in the kernel's figures from what `ptxas -v` said, or else the problem.
void read_assembler_log(const char *log, const char *kernel, Compiled *compiled);

// compiler_blame.c: for the whole log of a compiler that failed.
Blame blame_for_log(const char *log);

// resources.c. The second adds findings for whether the launch fits and for each such part of the
// goal.
WlKernel resources_of(const Compiled *compiled);
void judge_resources(const Machine *machine, const Checker *rules, const Compiled *compiled,
                     Verdict *verdict);

#endif
