// The calculator's cards, kernels and answers, in words.
#ifndef WARPLAB_CLI_OCCUPANCY_WORDING_H
#define WARPLAB_CLI_OCCUPANCY_WORDING_H

#include "cli/occupancy/answers.h"
#include "cli/prose.h"

Phrase capability_text(const WlArch *arch); // "9.0"
Phrase card_text(const Card *gpu);          // "H100 (compute capability 9.0, Hopper)"
Phrase outcome_text(const Answer *answer);  // "8 blocks (100%)"

// What asks the compiler for the registers of `wanted`: "-maxrregcount=32", unless the kernel
// declares something that overrides that flag.
Phrase register_cap_text(const Answer *wanted);

// "at most 128 threads per block, clusters of 8", or "" if the kernel declares no such thing.
Phrase declared_text(const PtxKernel *declared);

Phrase limiters_text(const WlOccupancy *result, const char *separator);

// "shared memory" where the key is "shared".
const char *resource_words(WlResource resource);

// A kernel's name, safe for a terminal. The caller frees it.
char *shown_name(const ReportedKernel *kernel);

#endif
