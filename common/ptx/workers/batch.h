// A batch is the drafts that workers make side by side, before any of them is merged.
#ifndef WARPLAB_PTX_WORKERS_BATCH_H
#define WARPLAB_PTX_WORKERS_BATCH_H

#include "ptx/workers/draft.h"

enum { MOST_WORKERS = 64, DRAFTS_PER_WORKER = 4 };

// Start one with its first three fields. It serves for all batches of a launch.
typedef struct {
    PtxRun *run;
    int32_t workers;
    int64_t draft_work; // About how much one draft should be.

    Draft *drafts;
    size_t count;

    uint64_t blocks_per_draft;
    uint64_t pause;      // In blocks. It grows while drafts keep failing.
    uint64_t resumes_at; // Blocks before this one run in order.
} Batch;

// Drafts blocks from `first` on and before `end`. Returns false if it is not the time for that.
bool run_batch(Batch *batch, uint64_t first, uint64_t end, int64_t work_per_block);

// Sizes the next batch, once the first `merged` drafts of this one have been merged.
void end_batch(Batch *batch, size_t merged);

void batch_free(Batch *batch);

#endif
