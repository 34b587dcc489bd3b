#include "lab.h"

const TableSpec transfer_table = {
    .name = "main",
    .heading = "The rate of a copy, by its size, its direction and the host's kind of memory",
    .row_size = sizeof(TransferRow),
    .columns = {CHOICE(TransferRow, copy,
                       NAMES("pageable up", "pageable down", "pinned up", "pinned down")),
                SETTING(TransferRow, size_kib), PREDICTED(TransferRow, predicted_ms),
                TIMING(TransferRow), PREDICTED(TransferRow, predicted_gb_s),
                MEASURED(TransferRow, measured_gb_s)},
    .chart = {"size_kib", "predicted_gb_s", "measured_gb_s", "copy"},
    .question = "How fast is a copy of each size, from pageable and from pinned memory?",
    .brief = "copy size_kib measured_ms predicted_gb_s measured_gb_s",
    .highlights = "2 32768",
};

const TableSpec launch_table = {
    .name = "launches",
    .heading = "The time per launch in a series, by the length of the kernel",
    .row_size = sizeof(LaunchRow),
    .columns = {CHOICE(LaunchRow, host, NAMES("waits for each", "waits once")),
                SETTING(LaunchRow, fmas_per_thread), SETTING(LaunchRow, threads),
                PREDICTED(LaunchRow, kernel_ms), PREDICTED(LaunchRow, predicted_ms),
                TIMING(LaunchRow)},
    .chart = {"fmas_per_thread", "predicted_ms", "measured_ms", "host"},
    .question = "What does a launch cost as its kernel gets shorter, if we wait for it or do not?",
    .brief = "host fmas_per_thread kernel_ms predicted_ms measured_ms",
    .highlights = "64 1024 8192",
};

#define PIPELINE_COLUMNS                                                                           \
    CHOICE(PipelineRow, memory, NAMES("pageable", "pinned")), SETTING(PipelineRow, streams),       \
        SETTING(PipelineRow, chunks), SETTING(PipelineRow, floats),                                \
        SETTING(PipelineRow, fmas_per_thread), PREDICTED(PipelineRow, longest_stage_ms),           \
        PREDICTED(PipelineRow, predicted_ms), TIMING(PipelineRow)

const TableSpec way_table = {
    .name = "ways",
    .heading = "An array's trip to the card, through a kernel and back, in five ways",
    .row_size = sizeof(PipelineRow),
    .columns = {CHOICE(PipelineRow, way,
                       NAMES("pageable in one piece", "pageable on streams", "pinned in one piece",
                             "pinned on one stream", "pinned on streams")),
                PIPELINE_COLUMNS},
    .chart = {"way", "predicted_ms", "measured_ms"},
    .question = "An array goes up, through a kernel and down. What do pinning and streams gain?",
    .brief = "way predicted_ms measured_ms",
};

const TableSpec chunk_table = {
    .name = "chunks",
    .heading = "The same trip from pinned memory, by the numbers of chunks and of streams",
    .row_size = sizeof(PipelineRow),
    .columns = {PIPELINE_COLUMNS},
    .chart = {"chunks", "predicted_ms", "measured_ms", "streams"},
    .question = "How does the time change as the array is cut into more and more chunks?",
    .brief = "streams chunks longest_stage_ms predicted_ms measured_ms",
    .highlights = "1 16 256",
};

const TableSpec step_table = {
    .name = "timeline",
    .heading = "When each chunk went up, was computed and came down",
    .row_size = sizeof(StepRow),
    .columns = {SETTING(StepRow, chunk), SETTING(StepRow, stream),
                CHOICE(StepRow, stage, NAMES("upload", "kernel", "download")),
                PREDICTED(StepRow, predicted_start_ms), PREDICTED(StepRow, predicted_end_ms),
                MEASURED(StepRow, start_ms), MEASURED(StepRow, end_ms)},
    .question = "With chunks on several streams, when are the copy engines and the SMs busy?",
    .task = "Sketch a stripe each for the uploads, the kernels and the downloads, against time.",
    .brief = "chunk stream stage predicted_start_ms predicted_end_ms start_ms end_ms",
};
