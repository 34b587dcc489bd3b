// The host's end of the link to the card: its memory, its streams, and times as the host sees them.
#ifndef WARPLAB_GPU_LINK_H
#define WARPLAB_GPU_LINK_H

#include "gpu/gpu.h"
#include "gpu/pipeline.h"

// An input and an output of `count` floats on the device, and the same in each kind of host memory.
typedef struct {
    Gpu *gpu;
    int32_t count;
    float *in, *out;
    float *host[WL_COPY_KIND_COUNT]; // The inputs go up, and the outputs come down.
    Stream streams[MOST_STREAMS];
} Link;

// The device's arrays stay the caller's. The host's inputs start as copies of `in`.
Link open_link(Gpu *gpu, float *in, float *out, int32_t count);
void close_link(Link *link);

// To prove a copy, takes the start of `in` through the host's array of this kind into `out`.
void make_round_trip(const Link *link, WlCopyKind kind, size_t count);

typedef struct {
    WlCopyKind kind;
    size_t count;
    Timing time; // Of one copy that the host waits for.
} TimedCopy;

// The copies are sorted and take turns, run by run, so that a busy moment on the host spoils one
// run of each, and not every run of one. Each has a part of the host's array to itself, so that
// none finds its data in the CPU's caches.
void time_copies(const Link *link, TimedCopy **copies, size_t count);

// One of a series of launches, which the host waits for one by one or all together.
enum { LAUNCHES_PER_SERIES = 64 };
Timing time_launch_series(Gpu *gpu, const Launch *launch, bool waits_for_each);

// The median of seven runs of `work` by the host's clock, after one to warm up. Each run calls it
// `repeats` times, and the time is that of one call.
Timing time_on_host(Gpu *gpu, void (*work)(void *context), void *context, int32_t repeats);
double host_clock_ms(void);

// A pipeline over the whole arrays. It still needs its launch.
Pipeline link_pipeline(const Link *link, bool is_pinned, int32_t chunks, int32_t streams);

// To prove a pipeline, the first gives the host the input that is on the device, and poisons all
// that the pipeline should write. The second puts the host's output in `out`, to be checked there.
void prepare_pipeline(const Link *link, const Pipeline *job);
void fetch_pipeline_output(const Link *link, const Pipeline *job);

// Runs it in chunks, none of them empty, and fills in a row of `spans` for each.
void trace_pipeline(Pipeline job, bool has_one_engine, WlSpan (*spans)[WL_STAGE_COUNT]);

// link_ceilings.c: the link's arrays must have 512 KiB or more. A host's speed drifts from second
// to second, so the `others`, which the constants are to predict, are timed in turn with the copies
// that give them.
WlLink measure_link_ceilings(Link *link, TimedCopy *others, size_t other_count);

#endif
