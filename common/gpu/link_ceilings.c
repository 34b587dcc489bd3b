// Measures the constants of the link between the host and the card.
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "gpu/ceiling_kernels.h"
#include "gpu/link.h"
#include "gpu/state.h"
#include "gpu/timer.h"

enum { TINIEST, TINY, SMALL, PIECE, LARGE, PROBE_COUNT };
enum { QUEUED_FLOATS = 24 << 10, QUEUED_STEPS = 32, HELD_NS = 1000000 };

static size_t large_floats(const Link *link) {
    return (size_t)link->count / 2;
}

// What the bytes beyond a shorter copy's add to the time. Noise must not make that vanish.
static double further_gb_s(double bytes, double ns, double shorter_bytes, double shorter_ns) {
    return (bytes - shorter_bytes) / fmax(ns - shorter_ns, ns / 50);
}

static double bytes_of(TimedCopy copy) {
    return (double)copy.count * sizeof(float);
}

static WlCopyCost line_through(TimedCopy shorter, TimedCopy longer) {
    const double ns = shorter.time.ms * 1e6;
    const double gb_s = further_gb_s(bytes_of(longer), longer.time.ms * 1e6, bytes_of(shorter), ns);
    return (WlCopyCost){fmax(ns - bytes_of(shorter) / gb_s, ns / 4), gb_s};
}

// Pageable memory has one line within the first piece, and another on to the large copy if the
// arrays have room for one.
static WlCopyCost copy_cost(const TimedCopy probes[PROBE_COUNT]) {
    const TimedCopy large = probes[LARGE];
    const bool is_staged = large.kind == WL_PAGEABLE_UP || large.kind == WL_PAGEABLE_DOWN;
    WlCopyCost cost = line_through(probes[SMALL], is_staged ? probes[PIECE] : large);
    cost.first_piece_gb_s = is_staged ? cost.gb_s : 0;
    if (is_staged && bytes_of(large) > WL_STAGED_BYTES) {
        cost.gb_s = further_gb_s(bytes_of(large), large.time.ms * 1e6, WL_STAGED_BYTES,
                                 wl_copy_ns(cost, WL_STAGED_BYTES));
    }
    const WlCopyCost tiny = line_through(probes[TINIEST], probes[TINY]);
    cost.tiny_latency_ns = tiny.latency_ns;
    cost.tiny_gb_s = tiny.gb_s;
    return cost;
}

// None of these sizes is a point of the curves that they predict. A pageable upload is like a tiny
// one up to 64 KiB.
static void measure_copy_costs(Link *link, TimedCopy *others, size_t other_count,
                               WlCopyCost costs[WL_COPY_KIND_COUNT]) {
    TimedCopy probes[WL_COPY_KIND_COUNT * PROBE_COUNT];
    TimedCopy **all = allocate(other_count + COUNT_OF(probes), sizeof(TimedCopy *));
    for (size_t i = 0; i < other_count; i++) {
        all[i] = &others[i];
    }
    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        const WlCopyKind kind = (WlCopyKind)(i / PROBE_COUNT);
        const size_t small = kind == WL_PAGEABLE_UP ? 20 << 10 : 7 << 10;
        const size_t floats[PROBE_COUNT] = {256, 4 << 10, small, 96 << 10, large_floats(link)};
        probes[i] = (TimedCopy){kind, floats[i % PROBE_COUNT]};
        all[other_count + i] = &probes[i];
    }
    time_copies(link, all, other_count + COUNT_OF(probes));
    free(all);
    for (size_t kind = 0; kind < WL_COPY_KIND_COUNT; kind++) {
        costs[kind] = copy_cost(&probes[kind * PROBE_COUNT]);
    }
}

static void copy_both_ways(void *context) {
    const Link *link = context;
    const size_t bytes = large_floats(link) * sizeof(float);
    CUDA_CHECK(cudaMemcpyAsync(link->in, link->host[WL_PINNED_UP], bytes, cudaMemcpyHostToDevice,
                               link->streams[0]));
    CUDA_CHECK(cudaMemcpyAsync(link->host[WL_PINNED_DOWN], link->out, bytes, cudaMemcpyDeviceToHost,
                               link->streams[1]));
    CUDA_CHECK(cudaDeviceSynchronize());
}

static double both_ways_rate(Link *link, double latency_ns) {
    const double ns = time_on_host(link->gpu, copy_both_ways, link, 1).ms * 1e6;
    return 2.0 * (double)large_floats(link) * sizeof(float) / fmax(ns - latency_ns, ns / 2);
}

static Launch empty_launch(void) {
    return ceiling_empty_launch((Config){{1}, {WL_WARP_SIZE}});
}

static void queue_upload(const void *context) {
    const Link *link = context;
    CUDA_CHECK(cudaMemcpyAsync(link->in, link->host[WL_PINNED_UP], QUEUED_FLOATS * sizeof(float),
                               cudaMemcpyHostToDevice, NULL));
}

static void queue_launch(const void *nothing) {
    (void)nothing;
    const Launch empty = empty_launch();
    CUDA_CHECK(enqueue(&empty));
}

static void queue_upload_and_launch(const void *link) {
    queue_upload(link);
    queue_launch(NULL);
}

// The card is kept waiting while the host queues a series, and then runs it without waiting for the
// host. So the host's clock gives the one's cost, and two events give the other's.
static WlQueuedCost queued_cost(const Gpu *gpu, void (*queue)(const void *context),
                                const void *context, double work_ns) {
    cudaEvent_t start = NULL;
    cudaEvent_t stop = NULL;
    CUDA_CHECK(cudaEventCreate(&start));
    CUDA_CHECK(cudaEventCreate(&stop));
    double host_ms[RUNS];
    double card_ms[RUNS];
    for (size_t run = 0; run < RUNS; run++) {
        queue_watch(gpu, HELD_NS);
        queue(context); // The change from one unit to another is not timed.
        CUDA_CHECK(cudaEventRecord(start, NULL));
        const double start_ms = host_clock_ms();
        for (int32_t i = 0; i < QUEUED_STEPS; i++) {
            queue(context);
        }
        host_ms[run] = host_clock_ms() - start_ms;
        CUDA_CHECK(cudaEventRecord(stop, NULL));
        CUDA_CHECK(cudaDeviceSynchronize());
        float elapsed = 0;
        CUDA_CHECK(cudaEventElapsedTime(&elapsed, start, stop));
        card_ms[run] = elapsed;
    }
    CUDA_CHECK(cudaEventDestroy(start));
    CUDA_CHECK(cudaEventDestroy(stop));
    const double step_ns = timing_of(card_ms, RUNS).ms * 1e6 / QUEUED_STEPS;
    return (WlQueuedCost){.call_ns = timing_of(host_ms, RUNS).ms * 1e6 / QUEUED_STEPS,
                          .gap_ns = fmax(step_ns - work_ns, 1)}; // 0 would mean "not measured".
}

// A card that reports none cannot even copy beside a kernel, but all of those are too old for us.
static double copy_engines(void) {
    int device = 0;
    int engines = 0;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&engines, cudaDevAttrAsyncEngineCount, device));
    return fmax(engines, 1);
}

WlLink measure_link_ceilings(Link *link, TimedCopy *others, size_t other_count) {
    WlLink costs = {.copy_engines = copy_engines()};
    measure_copy_costs(link, others, other_count, costs.copies);
    const WlCopyCost upload = costs.copies[WL_PINNED_UP];
    const double upload_ns = QUEUED_FLOATS * sizeof(float) / upload.gb_s;
    const Launch empty = empty_launch();
    costs.both_ways_gb_s = both_ways_rate(link, upload.latency_ns);
    costs.waited_launch_ns = time_launch_series(link->gpu, &empty, true).ms * 1e6;
    costs.queued_launch = queued_cost(link->gpu, queue_launch, NULL, 0);
    costs.queued_copy = queued_cost(link->gpu, queue_upload, link, upload_ns);
    const double apart_ns = upload_ns + costs.queued_copy.gap_ns + costs.queued_launch.gap_ns;
    costs.handover_ns = queued_cost(link->gpu, queue_upload_and_launch, link, apart_ns).gap_ns / 2;
    return costs;
}
