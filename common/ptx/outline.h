// A kernel's outline makes the same stores to global memory, at the same addresses, but leaves out
// the work on their values. So it shows where a launch writes, at a fraction of the launch's cost.
#ifndef WARPLAB_PTX_OUTLINE_H
#define WARPLAB_PTX_OUTLINE_H

#include "ptx/module.h"

// It holds only as long as the outline loads nothing from global memory that the launch has
// written. A kernel that is too long, or that makes calls, is its own outline.
PtxKernel *ptx_outline(const PtxKernel *kernel);
void ptx_outline_free(PtxKernel *outline);

#endif
