// --call: runs a file's kernels and host functions from a main that warplab writes.
#ifndef WARPLAB_CLI_EXPLAIN_CALL_CALLS_H
#define WARPLAB_CLI_EXPLAIN_CALL_CALLS_H

#include "cli/explain/build.h"
#include "cli/explain/call/outline.h"

// The program may have a main of its own. With this flag the linker takes ours in its place.
#define MAIN_OF_CALLS "__wrap_main"
#define START_WITH_CALLS "-Xlinker=--wrap=main,--gc-sections"

// What the compiler takes for the file of a call, with the call's number after it.
#define CALL_FILE "--call "

// calls.c. The first finds what there is to call, and in which file, or ends warplab.
void prepare_calls(ExplainRequest *request);

// Appends the words that name one of the program's files to nvcc, with the calls if they go there.
void add_program_file(Strings *words, const ExplainRequest *request, size_t index,
                      const char *scratch);

// exercise.c: gives the request its checker's launch, if its file is an exercise.
void call_exercise(ExplainRequest *request, const SourceOutline *outline);

// extension.c. The second returns the source without PyTorch's headers and whatever uses them, on
// the same lines. The caller frees it.
bool includes_pytorch(const char *source);
char *without_pytorch(const char *source);

// guess.c: a call of one of the outline's functions, which the caller frees.
char *guess_call(const SourceOutline *outline, const SourceItem *function);

// suggest.c: a call for each kernel, and before those for each host function that leads to one.
Strings suggest_calls(const SourceOutline *outline);

// The same as whole commands, for standard error.
void print_suggestions(const ExplainRequest *request, size_t file, const SourceOutline *outline);
void print_all_suggestions(const ExplainRequest *request, const Program *program);

#endif
