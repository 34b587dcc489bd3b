// Builds the user's files, as they are, into a library that calls runtime/ in place of CUDA.
#ifndef WARPLAB_CLI_EXPLAIN_BUILD_H
#define WARPLAB_CLI_EXPLAIN_BUILD_H

#include "base/phrase.h"
#include "cli/explain/request.h"
#include "compiler/toolkit.h"
#include "compiler/usage/report.h"

// What nvcc made of one .cu file.
typedef struct {
    Text ptx;
    Report usage;
    Text machine_code; // Empty if there is no nvdisasm.
} BuiltModule;

typedef struct {
    Toolkit toolkit;
    int32_t target; // 90 is sm_90.
    char *folder;   // A scratch folder, which holds the library.
    char *library;
    BuiltModule *modules;
    size_t module_count;
    Strings system_folders;
    Strings preprocessed; // For each file, the path of what the preprocessor made of it, or "".
    Strings needed_flags; // What nvcc needs beside the user's flags, for a GPU too.
    Strings watch_flags;  // For nvcc, if the host's loads and stores are checked.
    bool optimizes_host;
    bool may_read_results;         // Its host code has a way to see what its kernels wrote.
    bool has_non_blocking_streams; // Or at least a call that can make one.
} Program;

// Whatever cannot be built ends warplab, with the cause and the cure.
Program build_program(const ExplainRequest *request);
void program_free(Program *program);

// ending.c: a clause that names the limit on a process's memory, or "" if there is none.
Phrase memory_limit_text(void);

// compile_errors.c: shows nvcc's log, says the cause and the cure, and ends warplab.
_Noreturn void explain_compile_error(const ExplainRequest *request, const Program *program,
                                     const char *file, const char *log);

// link_ptx.c: takes the text of each module.
Text link_ptx(const Strings *modules);

// link.c: returns the path of a shared library in `folder`, which the caller frees; or ends
// warplab.
char *link_with_runtime(const char *nvcc, const Strings *objects, const Strings *flags,
                        const char *folder);

#endif
