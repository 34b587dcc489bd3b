// Which buffers a launch reads and writes, and what that means for the launches after it.
#ifndef WARPLAB_PTX_CHECKS_BUFFERS_H
#define WARPLAB_PTX_CHECKS_BUFFERS_H

#include "ptx/state.h"

// False only if no block of the launch can, going by where the addresses of its stores come from.
bool might_write(const PtxRun *run, const PtxBuffer *buffer);

#endif
