// Adds the card's constants for atomics to its other ceilings, and frees all buffers.
#include <math.h>

#include "gpu/atomic_ceiling_kernels.h"
#include "gpu/ceilings.h"
#include "gpu/state.h"
#include "gpu/timer.h"
#include "warplab/access.h"

// The first lies in a few of L2's queues, and the second in all of them. Both fit any L2.
enum { FEW_QUEUES_BYTES = 2048, ALL_QUEUES_BYTES = 1 << 20 };

typedef struct {
    Gpu *gpu;
    uint32_t *words;
    int32_t blocks;
    double launch_ns;
} AtomicBench;

// Of the whole card, and without the launch.
static double ns_per_atomic(const AtomicBench *bench, const Launch *launch, int32_t rounds) {
    const double ns = gpu_time(bench->gpu, launch).ms * 1e6;
    return fmax(ns - bench->launch_ns, ns / 2) / bench->blocks / CEILING_ATOMIC_THREADS / rounds;
}

static int32_t rounds_for(const AtomicBench *bench, int32_t usual) {
    return bench->gpu->mode == GPU_QUICK ? 1 : usual;
}

static double turn_ns(const AtomicBench *bench, uint32_t bytes, int32_t rounds) {
    const Launch launch = ceiling_global_atomics_launch(bench->blocks, bench->words,
                                                        bytes / (uint32_t)sizeof(uint32_t), rounds);
    return ns_per_atomic(bench, &launch, rounds);
}

// An array is as many times faster than one word as it has queues. The bits of an address choose
// its queue, so the bytes that share one are a power of two.
static double queue_bytes(const AtomicBench *bench, uint32_t bytes, double one_word_ns) {
    const double queues = one_word_ns / turn_ns(bench, bytes, rounds_for(bench, 8));
    return exp2(round(log2(bytes / queues)));
}

static double wavefront_ns(const AtomicBench *bench, int32_t rounds) {
    const Launch launch = ceiling_shared_atomics_launch(bench->blocks, bench->words, rounds);
    return ns_per_atomic(bench, &launch, rounds) * WL_WARP_SIZE / CEILING_ATOMIC_WAVEFRONTS;
}

void gpu_measure_atomic_ceilings(Gpu *gpu, Ceilings *ceilings) {
    const int32_t sms = gpu->device.sm_count;
    const AtomicBench bench = {gpu, gpu_allocate(gpu, ALL_QUEUES_BYTES),
                               sms * (gpu->mode == GPU_QUICK ? 1 : 8), ceilings->launch_ns};
    ceilings->atomic_turn_ns = turn_ns(&bench, sizeof(uint32_t), rounds_for(&bench, 4));
    ceilings->atomic_turns_per_ns = 1 / turn_ns(&bench, ALL_QUEUES_BYTES, rounds_for(&bench, 64));
    ceilings->shared_atomic_ns = sms * wavefront_ns(&bench, rounds_for(&bench, 1024));
    ceilings->atomic_queue_bytes = queue_bytes(&bench, FEW_QUEUES_BYTES, ceilings->atomic_turn_ns);
    ceilings->atomic_small_queue_bytes =
        queue_bytes(&bench, SMALL_ATOMIC_BYTES, ceilings->atomic_turn_ns);
    gpu_free_buffers(gpu);
}
