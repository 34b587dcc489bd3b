// A kernel with as much arithmetic per element as is asked for, on any stream.
#ifndef WARPLAB_KERNELS_RELAX_H
#define WARPLAB_KERNELS_RELAX_H

#include "gpu/pipeline.h"
#include "kernels/common.h"

// A step is one FMA, and the steps must be a multiple of RELAX_ROUND.
enum { RELAX_THREADS = 256, RELAX_ROUND = 64, RELAX_MOST_STEPS = 32768 };

// Per thread, outside the loop.
enum { RELAX_OTHER_INSTRUCTIONS = 23 };

// These take the address of the number of steps, an int32_t. The first is a Pipeline's launch.
C_LINKAGE void relax_chunk(const void *steps, Chunk chunk, Stream stream);
C_LINKAGE double relax_reference(const void *steps, size_t index);

C_LINKAGE Launch relax_launch(const float *in, float *out, int count, int steps);

#endif
