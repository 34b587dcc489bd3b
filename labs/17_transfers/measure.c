#include "lab/measure.h"

#include "gpu/link.h"
#include "kernels/relax.h"
#include "lab.h"

enum { MOST_COPY_SIZES = 16 }; // Each is four times the last, and all fit an int32_t.

// The ceilings and the curves use the same arrays. On a host with several sockets, a second
// allocation could lie further from the card, and be slower.
static Link host_link;
static TimedCopy curves[WL_COPY_KIND_COUNT * MOST_COPY_SIZES]; // In the order of their table.

void measure_more_ceilings(Run *run, Gpu *gpu) {
    const size_t floats = (size_t)array_floats(run);
    float *in = gpu_seeded_floats(gpu, floats, INPUT_SEED);
    host_link = open_link(gpu, in, gpu_floats(gpu, floats), array_floats(run));
    size_t count = 0;
    for (WlCopyKind kind = 0; kind < WL_COPY_KIND_COUNT; kind++) {
        for (size_t size = (size_t)SMALLEST_KIB * FLOATS_PER_KIB; size <= floats; size *= 4) {
            curves[count++] = (TimedCopy){kind, size};
        }
    }
    run->ceilings.link = measure_link_ceilings(&host_link, curves, count);
}

void inspect(Run *run) {
    (void)run; // No prediction needs anything from the compiler.
}

static double copied(const void *nothing, size_t index) {
    (void)nothing;
    return input_value(index);
}

static void verify_transfers(Run *run, Gpu *gpu) {
    const TimedCopy *copy = curves;
    EACH_ROW (TransferRow, row, run, transfer_table) {
        make_round_trip(&host_link, copy->kind, copy->count);
        gpu_check_output(gpu, &(Expected){.what = "a copy",
                                          .output = host_link.out,
                                          .count = copy->count,
                                          .reference = copied});
        row->time = copy++->time;
        row->measured_gb_s = gb_per_s(1024.0 * row->size_kib, row->time.ms);
    }
}

static Expected relaxed(const char *what, int32_t floats, const int32_t *steps) {
    return (Expected){.what = what,
                      .output = host_link.out,
                      .count = (size_t)floats,
                      .reference = relax_reference,
                      .context = steps};
}

static void measure_launches(Gpu *gpu, LaunchRow *row) {
    const Launch launch =
        relax_launch(host_link.in, host_link.out, row->threads, row->fmas_per_thread);
    const Expected expected = relaxed("relax", row->threads, &row->fmas_per_thread);
    gpu_verify(gpu, &launch, &expected);
    row->time = time_launch_series(gpu, &launch, row->host == WAITS_FOR_EACH);
}

static Pipeline job_of(const PipelineRow *row) {
    Pipeline job = link_pipeline(&host_link, row->memory == PINNED, row->chunks, row->streams);
    job.launch = relax_chunk;
    job.context = &row->fmas_per_thread;
    return job;
}

static void run_job(void *context) {
    const Pipeline *job = context;
    if (job->chunks == 1) {
        run_in_one_piece(job);
    } else {
        run_in_chunks(job);
    }
}

static void measure_pipeline(Gpu *gpu, PipelineRow *row) {
    Pipeline job = job_of(row);
    const Expected expected = relaxed("the pipeline", row->floats, &row->fmas_per_thread);
    prepare_pipeline(&host_link, &job);
    run_job(&job);
    fetch_pipeline_output(&host_link, &job);
    gpu_check_output(gpu, &expected);
    row->time = time_on_host(gpu, run_job, &job, 1);
}

static void measure_steps(Run *run, const PipelineRow *traced) {
    WlSpan spans[MOST_TRACED_CHUNKS][WL_STAGE_COUNT];
    trace_pipeline(job_of(traced), run->ceilings.link.copy_engines < 2, spans);
    EACH_ROW (StepRow, row, run, step_table) {
        row->start_ms = spans[row->chunk][row->stage].start_ns / 1e6;
        row->end_ms = spans[row->chunk][row->stage].end_ns / 1e6;
    }
}

void measure(Run *run, Gpu *gpu) {
    progress("checking the copies");
    verify_transfers(run, gpu);
    progress("timing launches");
    EACH_ROW (LaunchRow, row, run, launch_table) {
        measure_launches(gpu, row);
    }
    progress("timing five ways there and back");
    EACH_ROW (PipelineRow, row, run, way_table) {
        measure_pipeline(gpu, row);
        if (row->way == PINNED_STREAMS) {
            measure_steps(run, row);
            const Launch whole =
                relax_launch(host_link.in, host_link.out, row->floats, row->fmas_per_thread);
            offer_to_profiler(run, &whole, "relax");
        }
    }
    progress("sweeping chunks and streams");
    EACH_ROW (PipelineRow, row, run, chunk_table) {
        measure_pipeline(gpu, row);
    }
    close_link(&host_link);
}
