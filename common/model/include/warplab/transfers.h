// What it costs the host to copy data and to launch kernels, and how far those overlap. Times are
// in nanoseconds, so a rate in GB/s is in bytes per unit of time.
#ifndef WARPLAB_TRANSFERS_H
#define WARPLAB_TRANSFERS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Up is from the host to the device.
typedef enum WlCopyKind {
    WL_PAGEABLE_UP,
    WL_PAGEABLE_DOWN,
    WL_PINNED_UP,
    WL_PINNED_DOWN,
    WL_COPY_KIND_COUNT
} WlCopyKind;

// The driver takes pageable memory through a buffer of its own, a piece at a time. The CPU's copy
// of one piece overlaps the link's copy of another, which a copy of one piece cannot do. The size
// of a piece is assumed.
enum { WL_STAGED_BYTES = 1 << 20 };

// The driver writes a tiny upload into the queue of commands itself. That starts sooner than a copy
// engine, but has a far lower rate. The limit is not documented: this is CUDA 13.0's on an H100.
enum { WL_TINY_BYTES = 24 << 10 };

// Of a copy that the host waits for.
typedef struct WlCopyCost {
    double latency_ns, gb_s;
    double first_piece_gb_s; // For the first WL_STAGED_BYTES, or 0 if those are like the rest.
    double tiny_latency_ns, tiny_gb_s; // For a copy of up to WL_TINY_BYTES, or 0 if it is like any.
} WlCopyCost;

// Of a copy or a launch that the host only queues.
typedef struct WlQueuedCost {
    double call_ns; // For the host.
    double gap_ns;  // For the unit that does the work, beyond the work itself.
} WlQueuedCost;

// A host, a card and the link between them.
typedef struct WlLink {
    WlCopyCost copies[WL_COPY_KIND_COUNT];
    double both_ways_gb_s; // The sum of a pinned upload and a pinned download that run at once.
    double copy_engines;   // With fewer than 2, uploads and downloads take turns.
    WlQueuedCost queued_copy, queued_launch;
    double waited_launch_ns; // An empty kernel, from the call until the host knows that it is done.
    double handover_ns;      // Within a stream, from a copy to a kernel or back.
} WlLink;

double wl_copy_ns(WlCopyCost cost, double bytes);

// Each of a long series of launches, if the host waits for every one or only for the last.
double wl_launch_ns(const WlLink *link, double kernel_ns, bool waits_for_each);

typedef enum WlStage { WL_UPLOAD, WL_KERNEL, WL_DOWNLOAD, WL_STAGE_COUNT } WlStage;

// An array goes up, through a kernel and down again, in equal chunks. The host queues all three
// stages of a chunk in one stream, and takes the streams in turn.
typedef struct WlPipeline {
    double bytes;     // Each way.
    double kernel_ns; // For the whole array.
    int32_t chunks, streams;
    bool is_pinned;
    double thread_ns; // One thread of the kernel, which even the smallest chunk must wait for.
} WlPipeline;

typedef struct WlSpan {
    double start_ns, end_ns;
} WlSpan;

// Plays the pipeline through, and returns when it ends. `spans` is NULL, or has a row per chunk.
// With no chunk or no stream, or a cost that is negative or not finite, all of that is NaN.
double wl_pipeline_ns(const WlLink *link, const WlPipeline *pipeline,
                      WlSpan (*spans)[WL_STAGE_COUNT]);

// A link with two copy engines, on which nothing takes time but the bytes.
WlLink wl_ideal_link(double gb_s);

#ifdef __cplusplus
}
#endif

#endif
