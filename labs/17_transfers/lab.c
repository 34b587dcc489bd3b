// Lab 17: the link to the card is slow and every call has its price, but copies and kernels can run
// at the same time.
#include "lab.h"

#include "kernels/relax.h"
#include "lab/counters.h"
#include "lab/predict.h"

// Every card holds this many threads per SM, and they are enough to cover an FMA's latency.
enum { SERIES_THREADS_PER_SM = 1024, MOST_SERIES_FMAS = 8192 };

// Beyond the second, a chunk's time is mostly overheads, which the model knows only roughly.
enum { MOST_CHUNKS = 256, MOST_JUDGED_CHUNKS = 32 };

int32_t array_floats(const Run *run) {
    return unless_quick(run, 32768, 512) * FLOATS_PER_KIB;
}

static void plan_transfers(Run *run) {
    for (int32_t copy = 0; copy < WL_COPY_KIND_COUNT; copy++) {
        for (int32_t kib = SMALLEST_KIB; kib * FLOATS_PER_KIB <= array_floats(run); kib *= 4) {
            TransferRow *row = add_row(run, &transfer_table);
            row->copy = copy;
            row->size_kib = kib;
        }
    }
}

static void plan_launches(Run *run) {
    for (int32_t host = WAITS_FOR_EACH; host <= WAITS_ONCE; host++) {
        for (int32_t fmas = RELAX_ROUND; fmas <= unless_quick(run, MOST_SERIES_FMAS, 128);
             fmas *= 2) {
            LaunchRow *row = add_row(run, &launch_table);
            row->host = host;
            row->fmas_per_thread = fmas;
            row->threads = unless_quick(run, run->device.sm_count * SERIES_THREADS_PER_SM, 1024);
        }
    }
}

// Cards differ widely in their arithmetic per byte of the link, so the kernel is cut to measure.
static int32_t pipeline_fmas(const Run *run) {
    const double upload_ns = sizeof(float) / run->ceilings.link.copies[WL_PINNED_UP].gb_s;
    const double fmas = knob(run, "kernel") / 100.0 * upload_ns * run->ceilings.fma_gflop_s / 2;
    const double rounds = round(lesser(fmas, RELAX_MOST_STEPS) / RELAX_ROUND);
    return RELAX_ROUND * (rounds >= 1 && !run->is_quick ? (int32_t)rounds : 1);
}

static void add_pipeline(Run *run, const TableSpec *table, int32_t way, int32_t streams,
                         int32_t chunks) {
    PipelineRow *row = add_row(run, table);
    row->way = way;
    row->memory = way < PINNED_WHOLE ? PAGEABLE : PINNED;
    row->streams = streams;
    row->chunks = chunks;
    row->floats = array_floats(run);
    row->fmas_per_thread = pipeline_fmas(run);
}

static void plan_pipelines(Run *run) {
    const int32_t streams = knob(run, "streams");
    const int32_t chunks = knob(run, "chunks");
    add_pipeline(run, &way_table, PAGEABLE_WHOLE, 1, 1);
    add_pipeline(run, &way_table, PAGEABLE_STREAMS, streams, chunks);
    add_pipeline(run, &way_table, PINNED_WHOLE, 1, 1);
    add_pipeline(run, &way_table, PINNED_ONE_STREAM, 1, chunks);
    add_pipeline(run, &way_table, PINNED_STREAMS, streams, chunks);

    const int32_t curves[] = {1, 2, streams};
    for (int32_t i = 0; i < (streams > 2 ? 3 : 2); i++) {
        for (int32_t cut = 1; cut <= unless_quick(run, MOST_CHUNKS, 4); cut *= 2) {
            add_pipeline(run, &chunk_table, PINNED_STREAMS, curves[i], cut);
        }
    }
    for (int32_t step = 0; step < chunks * WL_STAGE_COUNT; step++) {
        StepRow *row = add_row(run, &step_table);
        row->chunk = step / WL_STAGE_COUNT;
        row->stream = row->chunk % streams;
        row->stage = step % WL_STAGE_COUNT;
    }
}

static void plan(Run *run) {
    plan_transfers(run);
    plan_launches(run);
    plan_pipelines(run);
}

// The kernel without its launch.
static double kernel_ms(const Run *run, double threads, double fmas) {
    const double others = RELAX_OTHER_INSTRUCTIONS + fmas / RELAX_ROUND * LOOP_INSTRUCTIONS;
    return floor_ms(run, (Work){.fmas = threads * fmas,
                                .other_instructions = threads * others,
                                .l2_read_bytes = threads * sizeof(float),
                                .l2_written_bytes = threads * sizeof(float)});
}

static WlPipeline pipeline_of(const Run *run, const PipelineRow *row) {
    return (WlPipeline){.bytes = (double)row->floats * sizeof(float),
                        .kernel_ns = kernel_ms(run, row->floats, row->fmas_per_thread) * 1e6,
                        .chunks = row->chunks,
                        .streams = row->streams,
                        .is_pinned = row->memory == PINNED,
                        .thread_ns = row->fmas_per_thread * run->ceilings.fma_latency_clocks /
                                     run->ceilings.clock_ghz};
}

static void predict_pipeline(const Run *run, PipelineRow *row) {
    const WlLink *link = &run->ceilings.link;
    const WlPipeline pipeline = pipeline_of(run, row);
    const double gb_s =
        lesser(link->copies[pipeline.is_pinned ? WL_PINNED_UP : WL_PAGEABLE_UP].gb_s,
               link->copies[pipeline.is_pinned ? WL_PINNED_DOWN : WL_PAGEABLE_DOWN].gb_s);
    row->longest_stage_ms = greater(pipeline.bytes / gb_s, pipeline.kernel_ns) / 1e6;
    row->predicted_ms =
        row->chunks <= MOST_CHUNKS ? wl_pipeline_ns(link, &pipeline, NULL) / 1e6 : NAN;
}

static void predict_steps(Run *run, const PipelineRow *traced) {
    const WlPipeline pipeline = pipeline_of(run, traced);
    WlSpan spans[MOST_TRACED_CHUNKS][WL_STAGE_COUNT];
    if (pipeline.chunks > MOST_TRACED_CHUNKS) { // Only in an edited file.
        return;
    }
    wl_pipeline_ns(&run->ceilings.link, &pipeline, spans);
    EACH_ROW (StepRow, row, run, step_table) {
        if (row->chunk >= 0 && row->chunk < pipeline.chunks) {
            row->predicted_start_ms = spans[row->chunk][row->stage].start_ns / 1e6;
            row->predicted_end_ms = spans[row->chunk][row->stage].end_ns / 1e6;
        }
    }
}

static void predict(Run *run) {
    const WlLink *link = &run->ceilings.link;
    EACH_ROW (TransferRow, row, run, transfer_table) {
        const double bytes = 1024.0 * row->size_kib;
        row->predicted_ms = wl_copy_ns(link->copies[row->copy], bytes) / 1e6;
        row->predicted_gb_s = gb_per_s(bytes, row->predicted_ms);
    }
    // Its one wave of blocks has nothing to do until its loads arrive.
    EACH_ROW (LaunchRow, row, run, launch_table) {
        const double ns =
            run->ceilings.l2_latency_ns + kernel_ms(run, row->threads, row->fmas_per_thread) * 1e6;
        row->kernel_ms = ns / 1e6;
        row->predicted_ms = wl_launch_ns(link, ns, row->host == WAITS_FOR_EACH) / 1e6;
    }
    EACH_ROW (PipelineRow, row, run, way_table) {
        predict_pipeline(run, row);
        if (row->way == PINNED_STREAMS) {
            predict_steps(run, row);
        }
    }
    EACH_ROW (PipelineRow, row, run, chunk_table) {
        predict_pipeline(run, row);
    }
    const BlockCost warp = block_cost(WL_WARP_SIZE, 1, 0, 1, 0);
    predict_counter(run, COUNTER_SECTORS, warp.sectors, "relax");
    predict_counter(run, COUNTER_OCCUPANCY_PCT,
                    occupancy_pct(run, most_blocks_of(run, RELAX_THREADS), RELAX_THREADS), "relax");
}

static double error_pct(Rows rows) {
    Agreement agreement = {0};
    compare_rows(&agreement, rows, "predicted_ms", "measured_ms");
    return worst_error_pct(&agreement);
}

static void judge_transfers(Run *run) {
    const Rows all = rows_of(run, &transfer_table);
    const Rows pinned = where(all, "copy", WL_PINNED_UP);
    const Rows pageable = where(all, "copy", WL_PAGEABLE_UP);
    const double pinned_gb_s = last_of(pinned, "measured_gb_s");
    const double pageable_gb_s = last_of(pageable, "measured_gb_s");
    claim_at_most(run, "pinned_error", "A pinned copy takes a latency, plus its bytes over a rate",
                  error_pct(between(all, "copy", WL_PINNED_UP, WL_PINNED_DOWN)), 25,
                  "% off at worst");
    claim_at_most(run, "pageable_error",
                  "So does a pageable copy, with a rate of its own for its first piece",
                  error_pct(between(all, "copy", WL_PAGEABLE_UP, WL_PAGEABLE_DOWN)), 40,
                  "% off at worst");
    claim_at_least(run, "size_gain", "A large copy has many times the rate of one of 2 KiB",
                   pinned_gb_s / first_of(pinned, "measured_gb_s"), 5, "x the rate");
    claim_at_least(run, "pinned_gain", "Pinned memory is faster than pageable",
                   pinned_gb_s / pageable_gb_s, 1.2, "x the rate");
    expect_last_claim(run, last_of(pinned, "predicted_gb_s") / last_of(pageable, "predicted_gb_s"),
                      "this host's own copy keeps up with its link");
    set_finding(run, &transfer_table,
                "A large upload runs at %.0f GB/s from pinned memory, and %.0f from pageable",
                pinned_gb_s, pageable_gb_s);
}

static void judge_launches(Run *run) {
    const Rows all = rows_of(run, &launch_table);
    const Rows shortest = where(all, "fmas_per_thread", RELAX_ROUND);
    const double waited_ms = last_of(where(shortest, "host", WAITS_FOR_EACH), "measured_ms");
    const double queued_ms = last_of(where(shortest, "host", WAITS_ONCE), "measured_ms");
    claim_at_least(run, "waiting_cost", "Waiting after each short kernel makes a series slower",
                   waited_ms / queued_ms, 1.3, "x the time");
    claim_at_most(run, "launch_error", "The costs of an empty kernel predict those of a series",
                  error_pct(all), 40, "% off at worst");
    set_finding(run, &launch_table,
                "A short kernel costs %.1f microseconds if it is waited for, and %.1f if not",
                1000 * waited_ms, 1000 * queued_ms);
}

// How many times as fast as the other the one way is.
static double gain(const Run *run, int32_t way, int32_t other, const char *column) {
    const Rows ways = rows_of(run, &way_table);
    return last_of(where(ways, "way", other), column) / last_of(where(ways, "way", way), column);
}

static void judge_pipelines(Run *run) {
    const double overlap = gain(run, PINNED_STREAMS, PINNED_WHOLE, "measured_ms");
    claim_at_least(run, "overlap_gain", "Chunks on streams overlap the copies with the kernel",
                   overlap, 1.3, "x the speed");
    expect_last_claim(run, gain(run, PINNED_STREAMS, PINNED_WHOLE, "predicted_ms"),
                      "these settings leave little to overlap");
    claim_at_most(run, "one_stream", "Chunks on a single stream overlap nothing",
                  gain(run, PINNED_ONE_STREAM, PINNED_WHOLE, "measured_ms"), 1.15, "x the speed");
    set_finding(run, &way_table, "Pinning makes the trip %.1fx as fast, and overlap another %.1fx",
                gain(run, PINNED_WHOLE, PAGEABLE_WHOLE, "measured_ms"), overlap);

    const Rows all = rows_of(run, &chunk_table);
    const Rows curve = where(all, "streams", knob(run, "streams"));
    claim_at_most(run, "pipeline_error", "The link's ceilings predict the time of up to 32 chunks",
                  error_pct(between(all, "chunks", 1, MOST_JUDGED_CHUNKS)), 30, "% off at worst");
    set_finding(run, &chunk_table,
                "One chunk takes %.1f ms, the best number %.1f, and %.0f take %.1f",
                first_of(curve, "measured_ms"), least_of(curve, "measured_ms"),
                last_of(curve, "chunks"), last_of(curve, "measured_ms"));

    double busy_ms = 0;
    EACH_ROW (const StepRow, row, run, step_table) {
        busy_ms += row->end_ms - row->start_ms;
    }
    set_finding(run, &step_table, "On average, %.1f of the three stages are at work at once",
                busy_ms / most_of(rows_of(run, &step_table), "end_ms"));
}

static void judge(Run *run) {
    judge_transfers(run);
    judge_launches(run);
    judge_pipelines(run);
}

const Lab this_lab = {
    .name = "17_transfers",
    .title = "Transfers and streams",
    .question = "My kernel is fast, but the program spends its time in cudaMemcpy. What does a "
                "copy cost, and can it run while the kernel does?",
    .kernels = "relax relax_chunk",
    .tables = {&transfer_table, &launch_table, &way_table, &chunk_table, &step_table},
    .knobs = {{.name = "chunks",
               .help = "chunks that the array is cut into, in the five ways and the timeline",
               .usual = 16,
               .choices = {2, 4, 8, 16, 32, MOST_TRACED_CHUNKS}},
              {.name = "streams",
               .help = "streams that the chunks take in turn",
               .usual = 4,
               .lowest = 1,
               .highest = 8},
              {.name = "kernel",
               .help = "the kernel's time, in percent of a pinned upload's",
               .usual = 150,
               .lowest = 10,
               .highest = 400}},
    .plan = plan,
    .predict = predict,
    .judge = judge,
};
