// The kernels behind filling, checking and timing.
#ifndef WARPLAB_GPU_SERVICE_KERNELS_H
#define WARPLAB_GPU_SERVICE_KERNELS_H

#include "base/half.h"
#include "gpu/kernel.h"

// What every word of an output holds before a kernel runs. As a float or two halves it is NaN.
#define POISON_BYTE 0xFF
#define POISON_WORD 0xFFFFFFFFU

// Any one kernel of this build, for asking whether a card can run them.
C_LINKAGE Kernel sample_kernel(void);

C_LINKAGE Launch fill_between_launch(Config config, void *values, bool are_halves, size_t count,
                                     uint32_t seed, float low, float high);
C_LINKAGE Launch fill_integers_launch(Config config, uint32_t *values, size_t count, uint32_t seed,
                                      uint32_t range);
C_LINKAGE Launch count_poison_launch(Config config, const void *values, bool are_halves,
                                     size_t count, uint64_t *poisoned);

// A thread per sample.
C_LINKAGE Launch take_samples_launch(Config config, const void *values, bool are_halves,
                                     const size_t *indices, float *samples);

// One thread.
C_LINKAGE Launch watch_clock_launch(Config config, uint64_t duration_ns, uint64_t *absent_ns);

#endif
