// The rows of lab 17's tables.
#ifndef WARPLAB_LAB17_H
#define WARPLAB_LAB17_H

#include "lab/lab.h"

enum { SMALLEST_KIB = 2, FLOATS_PER_KIB = 256, MOST_TRACED_CHUNKS = 64 };

typedef struct {
    int32_t copy; // A WlCopyKind.
    int32_t size_kib;
    double predicted_ms, predicted_gb_s, measured_gb_s;
    Timing time;
} TransferRow;

enum { WAITS_FOR_EACH, WAITS_ONCE };

// The times are those of one launch.
typedef struct {
    int32_t host, fmas_per_thread, threads;
    double kernel_ms, predicted_ms;
    Timing time;
} LaunchRow;

enum { PAGEABLE, PINNED };
enum { PAGEABLE_WHOLE, PAGEABLE_STREAMS, PINNED_WHOLE, PINNED_ONE_STREAM, PINNED_STREAMS };

typedef struct {
    int32_t way; // Only in the table of ways.
    int32_t memory, streams, chunks, floats, fmas_per_thread;
    double longest_stage_ms, predicted_ms;
    Timing time;
} PipelineRow;

// A step of the pipeline whose way is PINNED_STREAMS.
typedef struct {
    int32_t chunk, stream;
    int32_t stage; // A WlStage.
    double predicted_start_ms, predicted_end_ms, start_ms, end_ms;
} StepRow;

extern const TableSpec transfer_table, launch_table, way_table, chunk_table, step_table;

// The size of each array, on the host and on the device.
int32_t array_floats(const Run *run);

#endif
