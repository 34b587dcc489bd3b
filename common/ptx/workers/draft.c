#include "ptx/workers/draft.h"

#include <stdlib.h>

#include "base/memory.h"
#include "ptx/grid.h"

void run_draft(Draft *draft, int64_t work_per_block) {
    const PtxRun *parent = draft->parent;
    PtxLaunch launch = parent->launch;
    launch.budget = &draft->budget;
    launch.may_have_uniform_input = false; // Drafts begin once that check is over.
    if (launch.counts) {
        draft->counts = ptx_new_counts(parent->module);
        launch.counts = &draft->counts;
    }
    if (launch.profile) {
        draft->profile = ptx_new_profile(launch.kernel, launch.profile->caches);
        launch.profile = &draft->profile;
    }
    PtxRun *run = draft->run = open_grid(&launch, draft);
    run->has_read_void = parent->has_read_void;
    run->outcome.blocks_run = draft->first;
    draft->work = allocate(draft->end - draft->first, sizeof *draft->work);
    for (uint64_t number = draft->first; number < draft->end && !run->has_ended; number++) {
        draft->budget = work_per_block;
        start_block(run, number);
        run->outcome.work += draft->work[number - draft->first] =
            work_per_block - draft->budget + 1;

        // Whether a warp gives up its turn depends on whether its atomics changed anything.
        run->has_ended |= !run->spare || (run->spare->spins > 0 && draft->update_count > 0);
    }
    finish_waiting_blocks(run);
}

bool merge_draft(PtxRun *run, Draft *draft) {
    PtxRun *own = draft->run;
    for (const Check *const *check = run->checks; *check; check++) {
        if ((*check)->can_merge && !(*check)->can_merge(run, own)) {
            return false;
        }
    }
    merge_memory(draft);
    ANNOUNCE(run, merge, run, own)
    run->clock += own->clock;
    run->has_read_void |= own->has_read_void;
    run->outcome.error = run->outcome.error ? run->outcome.error : own->outcome.error;
    run->outcome.blocks_run += draft->end - draft->first;
    run->outcome.blocks_on_workers += draft->end - draft->first;
    run->outcome.blocks_that_wrote += own->outcome.blocks_that_wrote;
    run->outcome.work += own->outcome.work;
    return true;
}

void draft_free(Draft *draft) {
    if (draft->run) {
        close_grid(draft->run);
    }
    free_draft_memory(draft);
    ptx_counts_free(&draft->counts);
    ptx_profile_free(&draft->profile);
    free(draft->work);
    *draft = (Draft){0};
}
