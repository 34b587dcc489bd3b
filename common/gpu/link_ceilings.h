// Measures the constants of the link between the host and the card.
#ifndef WARPLAB_GPU_LINK_CEILINGS_H
#define WARPLAB_GPU_LINK_CEILINGS_H

#include "gpu/link.h"

// The link's arrays must have 512 KiB or more. A host's speed drifts from second to second, so the
// `others`, which the constants are to predict, are timed in turn with the copies that give them.
WlLink measure_link_ceilings(Link *link, TimedCopy *others, size_t other_count);

#endif
