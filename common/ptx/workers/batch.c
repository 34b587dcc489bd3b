// Threads are started for each batch and end with it, so none is left in the user's program between
// launches. Drafts start small and double while they succeed. After a failure, more and more blocks
// run in order before the next try, so a kernel that cannot be drafted loses little.
#include "ptx/workers/batch.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/memory.h"
#include "ptx/checks/tags.h"

enum {
    STACK_BYTES = 1 << 20,
    DRAFTS_BEFORE_FIRST = 4, // A launch with less work than so many drafts is not worth threads.
    USUAL_DRAFT_BYTES = 2 << 20,
};

typedef struct {
    const Batch *batch;
    uint64_t first, end, blocks_per_draft;
    int64_t work_per_block;
    atomic_size_t taken;
    atomic_bool has_failed; // Then no later draft could be merged.
} Orders;

static void *make_drafts(void *context) {
    Orders *orders = context;
    const Batch *batch = orders->batch;
    for (;;) {
        const bool is_wanted = !orders->has_failed;
        const size_t i = orders->taken++;
        if (i >= batch->count) {
            return NULL;
        }
        Draft *draft = &batch->drafts[i];
        draft_free(draft); // That of the batch before. Here, freeing it holds no other worker up.
        const uint64_t first = orders->first + i * orders->blocks_per_draft;
        const uint64_t end = first + orders->blocks_per_draft;
        *draft = (Draft){batch->run, first, end < orders->end ? end : orders->end};
        if (is_wanted) {
            run_draft(draft, orders->work_per_block);
        }
        if (is_wanted && draft->run->has_ended) {
            orders->has_failed = true;
        }
    }
}

// Signals are for the program's own threads. If the system allows no threads, this one does it all.
static void run_workers(Orders *orders, size_t count) {
    pthread_t threads[MOST_WORKERS];
    pthread_attr_t attributes;
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    size_t started = 0;
    while (started < count &&
           pthread_create(&threads[started], &attributes, make_drafts, orders) == 0) {
        started++;
    }
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (started == 0) {
        make_drafts(orders);
    }
    while (started > 0) {
        pthread_join(threads[--started], NULL);
    }
}

// Drafts rest on the race check, and know nothing of blocks that wait or of the input's tags.
static bool can_draft(const Batch *batch) {
    const PtxRun *run = batch->run;
    return batch->workers > 1 && !run->launch.checks_only_bounds && !run->launch.is_cooperative &&
           run->waiting_count == 0 && !follows_input(run) &&
           run->outcome.work > DRAFTS_BEFORE_FIRST * batch->draft_work;
}

static uint64_t at_most(uint64_t count, uint64_t most) {
    return count < most ? count : most;
}

static size_t most_drafts(const Batch *batch) {
    return at_most((uint64_t)batch->workers, MOST_WORKERS) * DRAFTS_PER_WORKER;
}

bool run_batch(Batch *batch, uint64_t first, uint64_t end, int64_t work_per_block) {
    if (first < batch->resumes_at || first + 1 >= end || !can_draft(batch)) {
        return false;
    }
    const size_t most = most_drafts(batch);
    if (!batch->drafts) {
        batch->drafts = allocate(most, sizeof(Draft));
    }
    const uint64_t mean_work = (uint64_t)batch->run->outcome.work / first;
    const uint64_t full_size = (uint64_t)batch->draft_work / mean_work + 1;
    batch->blocks_per_draft =
        batch->blocks_per_draft ? at_most(batch->blocks_per_draft, full_size) : full_size / 8 + 1;
    const uint64_t size = at_most(batch->blocks_per_draft, (end - first - 1) / most + 1);
    batch->count = at_most((end - first - 1) / size + 1, most);
    run_workers(&(Orders){batch, first, end, size, work_per_block},
                at_most(most / DRAFTS_PER_WORKER, batch->count));
    return true;
}

void end_batch(Batch *batch, size_t merged) {
    size_t most_bytes = 0;
    for (size_t i = 0; i < merged; i++) {
        most_bytes = batch->drafts[i].bytes > most_bytes ? batch->drafts[i].bytes : most_bytes;
    }
    if (merged < batch->count) {
        batch->resumes_at = batch->drafts[merged].end + batch->pause;
        batch->pause = 2 * batch->pause + batch->count * batch->blocks_per_draft;
    } else {
        batch->pause /= 2;
    }
    if (merged < batch->count || most_bytes > 2 * (size_t)USUAL_DRAFT_BYTES) {
        batch->blocks_per_draft = (batch->blocks_per_draft + 1) / 2;
    } else if (most_bytes < USUAL_DRAFT_BYTES) {
        batch->blocks_per_draft *= 2;
    }
}

void batch_free(Batch *batch) {
    for (size_t i = 0; batch->drafts && i < most_drafts(batch); i++) {
        draft_free(&batch->drafts[i]);
    }
    free(batch->drafts);
}
