// A launch's arguments, by the names that the source gives the kernel's parameters.
#ifndef WARPLAB_CLI_EXPLAIN_ARGUMENTS_H
#define WARPLAB_CLI_EXPLAIN_ARGUMENTS_H

#include "base/phrase.h"
#include "ptx/launch.h"

// One for each parameter. Where the source does not tell, it is "argument 1" and so on.
Strings parameter_names(const PtxKernel *kernel);

// "n = 512, scale = 0.5". `hash` gets all that is not a pointer, within structs too.
Phrase scalar_arguments(const PtxLaunch *launch, const Strings *names, uint64_t *hash);

// Renames each buffer that a parameter points to the start of. A --call's have no other names.
void name_buffers(const PtxLaunch *launch, const Strings *names);

// Renames each array of the launch's profile after the parameters that point into it.
void name_arrays(const PtxLaunch *launch, const Strings *names);

#endif
