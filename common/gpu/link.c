#include "gpu/link.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "base/fail.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "gpu/state.h"
#include "gpu/timer.h"
#include "gpu/verify.h"

// A short copy is repeated within each run, since a single one is at the mercy of an interrupt.
enum { FLOATS_PER_RUN = 1 << 21, MOST_REPEATS = 32, COPY_RUNS = 15 };

// The host's arrays are this many times as long as the card's, for time_copies.
enum { HOST_PARTS = 3 };

static bool is_pinned_kind(WlCopyKind kind) {
    return kind == WL_PINNED_UP || kind == WL_PINNED_DOWN;
}

static void copy_and_wait(void *to, const void *from, size_t count, enum cudaMemcpyKind direction) {
    // A plain cudaMemcpy from pageable memory may return before its last bytes have arrived.
    CUDA_CHECK(cudaMemcpyAsync(to, from, count * sizeof(float), direction, NULL));
    CUDA_CHECK(cudaStreamSynchronize(NULL));
}

static float *pinned_floats(size_t count) {
    void *memory = NULL;
    const cudaError_t error = cudaMallocHost(&memory, count * sizeof(float));
    if (error == cudaErrorMemoryAllocation) {
        fail(STATUS_FAILED,
             "the host cannot pin %zu MiB more of its memory. Stop what else uses that memory, or "
             "ask for more of it for this job",
             count * sizeof(float) >> 20);
    }
    check_cuda(error, "cudaMallocHost");
    return memory;
}

Link open_link(Gpu *gpu, float *in, float *out, int32_t count) {
    Link link = {.gpu = gpu, .count = count, .in = in};
    link.out = out;
    const size_t floats = HOST_PARTS * (size_t)count;
    for (WlCopyKind kind = 0; kind < WL_COPY_KIND_COUNT; kind++) {
        link.host[kind] =
            is_pinned_kind(kind) ? pinned_floats(floats) : allocate(floats, sizeof(float));
        // The outputs are written too, or their first use would pay for finding their pages.
        for (size_t first = 0; first < floats; first += (size_t)count) {
            copy_and_wait(link.host[kind] + first, in, (size_t)count, cudaMemcpyDeviceToHost);
        }
    }
    for (size_t i = 0; i < MOST_STREAMS; i++) {
        CUDA_CHECK(cudaStreamCreate(&link.streams[i]));
    }
    return link;
}

void close_link(Link *link) {
    for (size_t i = 0; i < MOST_STREAMS; i++) {
        CUDA_CHECK(cudaStreamDestroy(link->streams[i]));
    }
    for (WlCopyKind kind = 0; kind < WL_COPY_KIND_COUNT; kind++) {
        if (is_pinned_kind(kind)) {
            CUDA_CHECK(cudaFreeHost(link->host[kind]));
        } else {
            free(link->host[kind]);
        }
    }
    *link = (Link){0};
}

void make_round_trip(const Link *link, WlCopyKind kind, size_t count) {
    gpu_poison(link->out, count);
    copy_and_wait(link->host[kind], link->out, count, cudaMemcpyDeviceToHost);
    copy_and_wait(link->host[kind], link->in, count, cudaMemcpyDeviceToHost);
    copy_and_wait(link->out, link->host[kind], count, cudaMemcpyHostToDevice);
}

double host_clock_ms(void) {
    struct timespec now;
    if (clock_gettime(CLOCK_MONOTONIC, &now) != 0) {
        fail(STATUS_FAILED, "the system has no steady clock to time copies with");
    }
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

Timing time_on_host(Gpu *gpu, void (*work)(void *context), void *context, int32_t repeats) {
    if (gpu->mode == GPU_PROFILING) {
        return (Timing){NAN, NAN};
    }
    const size_t runs = gpu->mode == GPU_QUICK ? QUICK_RUNS : RUNS;
    double ms[1 + RUNS];
    CUDA_CHECK(cudaDeviceSynchronize());
    for (size_t run = 0; run <= runs; run++) {
        const double start_ms = host_clock_ms();
        for (int32_t i = 0; i < repeats; i++) {
            work(context);
        }
        ms[run] = (host_clock_ms() - start_ms) / repeats;
    }
    return count_timing(gpu, timing_of(ms + 1, runs));
}

static void copy_next_part(const Link *link, const TimedCopy *copy, size_t *offset) {
    *offset = *offset + copy->count > HOST_PARTS * (size_t)link->count ? 0 : *offset;
    float *host = link->host[copy->kind] + *offset;
    if (copy->kind == WL_PAGEABLE_UP || copy->kind == WL_PINNED_UP) {
        copy_and_wait(link->out, host, copy->count, cudaMemcpyHostToDevice);
    } else {
        copy_and_wait(host, link->in, copy->count, cudaMemcpyDeviceToHost);
    }
    *offset += copy->count;
}

static double run_copy_ms(const Link *link, const TimedCopy *copy, size_t *offset) {
    const int32_t repeats =
        link->gpu->mode == GPU_QUICK
            ? 1
            : smaller(divide_up(FLOATS_PER_RUN, (int32_t)copy->count), MOST_REPEATS);
    const double start_ms = host_clock_ms();
    for (int32_t i = 0; i < repeats; i++) {
        copy_next_part(link, copy, offset);
    }
    return (host_clock_ms() - start_ms) / repeats;
}

static int by_kind_and_size(const void *a, const void *b) {
    const TimedCopy *x = *(TimedCopy *const *)a;
    const TimedCopy *y = *(TimedCopy *const *)b;
    return x->kind != y->kind ? (int)x->kind - (int)y->kind
                              : (x->count > y->count) - (x->count < y->count);
}

void time_copies(const Link *link, TimedCopy **copies, size_t count) {
    const bool is_timed = link->gpu->mode != GPU_PROFILING;
    const size_t runs = link->gpu->mode == GPU_QUICK ? QUICK_RUNS : COPY_RUNS;
    double(*ms)[1 + COPY_RUNS] = allocate(count, sizeof *ms);
    qsort(copies, count, sizeof(TimedCopy *), by_kind_and_size);
    CUDA_CHECK(cudaDeviceSynchronize());
    for (size_t run = 0; is_timed && run <= runs; run++) {
        size_t offsets[WL_COPY_KIND_COUNT] = {0};
        for (size_t i = 0; i < count; i++) {
            ms[i][run] = run_copy_ms(link, copies[i], &offsets[copies[i]->kind]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        copies[i]->time =
            is_timed ? count_timing(link->gpu, timing_of(ms[i] + 1, runs)) : (Timing){NAN, NAN};
    }
    free(ms);
}

typedef struct {
    const Launch *launch;
    bool waits_for_each;
} LaunchSeries;

static void launch_series(void *context) {
    const LaunchSeries *series = context;
    for (int32_t i = 1; i <= LAUNCHES_PER_SERIES; i++) {
        CUDA_CHECK(enqueue(series->launch));
        if (series->waits_for_each || i == LAUNCHES_PER_SERIES) {
            CUDA_CHECK(cudaStreamSynchronize(NULL));
        }
    }
}

Timing time_launch_series(Gpu *gpu, const Launch *launch, bool waits_for_each) {
    CUDA_CHECK(apply_attributes(launch));
    Timing timing = time_on_host(gpu, launch_series, &(LaunchSeries){launch, waits_for_each}, 1);
    timing.ms /= LAUNCHES_PER_SERIES;
    return timing;
}

Pipeline link_pipeline(const Link *link, bool is_pinned, int32_t chunks, int32_t streams) {
    return (Pipeline){.host_in = link->host[is_pinned ? WL_PINNED_UP : WL_PAGEABLE_UP],
                      .host_out = link->host[is_pinned ? WL_PINNED_DOWN : WL_PAGEABLE_DOWN],
                      .in = link->in,
                      .out = link->out,
                      .count = link->count,
                      .chunks = chunks,
                      .streams = link->streams,
                      .stream_count = streams};
}

void prepare_pipeline(const Link *link, const Pipeline *job) {
    const size_t count = (size_t)link->count;
    copy_and_wait((float *)job->host_in, link->in, count, cudaMemcpyDeviceToHost);
    gpu_poison(link->in, count);
    gpu_poison(link->out, count);
    copy_and_wait(job->host_out, link->out, count, cudaMemcpyDeviceToHost);
}

void fetch_pipeline_output(const Link *link, const Pipeline *job) {
    copy_and_wait(link->out, job->host_out, (size_t)link->count, cudaMemcpyHostToDevice);
}

// An event says when a step ended, but none says when it began. That is taken to be as soon as its
// stream and its unit were both free.
static double start_of(const Pipeline *job, bool has_one_engine, WlSpan (*spans)[WL_STAGE_COUNT],
                       int32_t chunk, int32_t stage) {
    const double own_end_ns = spans[chunk][stage].end_ns;
    const int32_t before = chunk - job->stream_count;
    double start_ns = stage != WL_UPLOAD ? spans[chunk][stage - 1].end_ns
                      : before >= 0      ? spans[before][WL_DOWNLOAD].end_ns
                                         : 0;
    for (int32_t other = 0; other < job->chunks * WL_STAGE_COUNT; other++) {
        const int32_t other_stage = other % WL_STAGE_COUNT;
        const double end_ns = spans[other / WL_STAGE_COUNT][other_stage].end_ns;
        const bool is_same_unit =
            other_stage == stage || (has_one_engine && other_stage == WL_DOWNLOAD - stage);
        const bool is_earlier =
            end_ns < own_end_ns || (end_ns == own_end_ns && other < chunk * WL_STAGE_COUNT + stage);
        if (is_same_unit && is_earlier) {
            start_ns = fmax(start_ns, end_ns);
        }
    }
    return start_ns;
}

void trace_pipeline(Pipeline job, bool has_one_engine, WlSpan (*spans)[WL_STAGE_COUNT]) {
    const int32_t steps = job.chunks * WL_STAGE_COUNT;
    cudaEvent_t start = NULL;
    CUDA_CHECK(cudaEventCreate(&start));
    job.ends = allocate((size_t)steps, sizeof(cudaEvent_t));
    for (int32_t i = 0; i < steps; i++) {
        CUDA_CHECK(cudaEventCreate(&job.ends[i]));
    }
    run_in_chunks(&job); // To warm up.
    CUDA_CHECK(cudaEventRecord(start, job.streams[0]));
    run_in_chunks(&job);
    for (int32_t i = 0; i < steps; i++) {
        float ms = 0;
        CUDA_CHECK(cudaEventElapsedTime(&ms, start, job.ends[i]));
        CUDA_CHECK(cudaEventDestroy(job.ends[i]));
        spans[i / WL_STAGE_COUNT][i % WL_STAGE_COUNT].end_ns = ms * 1e6;
    }
    for (int32_t i = 0; i < steps; i++) {
        spans[i / WL_STAGE_COUNT][i % WL_STAGE_COUNT].start_ns =
            start_of(&job, has_one_engine, spans, i / WL_STAGE_COUNT, i % WL_STAGE_COUNT);
    }
    free(job.ends);
    CUDA_CHECK(cudaEventDestroy(start));
}
