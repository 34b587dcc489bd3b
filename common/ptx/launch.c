// Chooses which blocks of a launch run. They run in order for as long as the whole launch seems to
// fit its limit. Once it does not, blocks from all over the grid stand for the rest. The last block
// always runs, since that is where a missing bounds check shows.
//
// Workers may run blocks ahead of their turn. What they did is taken only if the launch would have
// gone on in order through all of those blocks, so every choice here is made as on one core.
#include "base/seeded.h"
#include "ptx/grid.h"
#include "ptx/workers/batch.h"

enum {
    USUAL_DRAFT_WORK = 500000,
    MOST_GROWTH = 16, // A worker gives up a block that is so much heavier than any before it.
};

typedef struct {
    PtxRun *run;
    const PtxLimits *limits;
    int64_t budget, last_work, heaviest_work;
    PtxCounts *total; // The run's own counts are scaled and added to these.
    size_t faults_before;
    uint64_t started, planned;
    Batch batch;
} Sampler;

uint64_t ptx_block_count(const PtxLaunch *launch) {
    return (uint64_t)launch->grid[0] * (uint64_t)launch->grid[1] * (uint64_t)launch->grid[2];
}

static bool has_stopped(const Sampler *sampler) {
    const PtxRun *run = sampler->run;
    return run->has_ended ||
           (sampler->limits->stops_at_fault && run->launch.faults->count > sampler->faults_before);
}

static int64_t renew_budget(Sampler *sampler) {
    const PtxLimits *limits = sampler->limits;
    const int64_t left = limits->most ? limits->most - sampler->run->outcome.work : INT64_MAX;
    return sampler->budget = left < limits->block ? left : limits->block;
}

static void count_block(Sampler *sampler, int64_t work) {
    sampler->last_work = work;
    sampler->heaviest_work = work > sampler->heaviest_work ? work : sampler->heaviest_work;
    sampler->started++;
}

static void show_progress(const Sampler *sampler) {
    if (sampler->limits->show_progress) {
        sampler->limits->show_progress(&sampler->run->launch, sampler->started, sampler->planned);
    }
}

static void run_one(Sampler *sampler, uint64_t number) {
    const int64_t budget = renew_budget(sampler);
    start_block(sampler->run, number);
    count_block(sampler, budget - sampler->budget + 1);
    sampler->run->outcome.work += sampler->last_work;
    show_progress(sampler);
}

// The blocks that have been counted since the last call stand for so many.
static void keep_counts(const Sampler *sampler, uint64_t blocks) {
    PtxCounts *counts = sampler->run->launch.counts;
    if (counts && counts->blocks > 0) {
        ptx_add_counts(sampler->total, counts, (double)blocks / (double)counts->blocks);
        memset(counts->lines, 0, counts->line_count * sizeof *counts->lines);
        *counts = (PtxCounts){counts->lines, counts->line_count};
    }
}

// How many of the blocks that are left should stand for them; all, if the launch should go on.
// One heavy block among idle ones must not make the launch look large.
static uint64_t sample_size(const Sampler *sampler, double work, uint64_t left) {
    const PtxLimits *limits = sampler->limits;
    const double mean = work / (double)sampler->started;
    const double each = mean < (double)sampler->last_work ? mean : (double)sampler->last_work;
    const bool has_evidence = work > (double)limits->sample / (sampler->started > 1 ? 16 : 1);
    const bool is_too_large = has_evidence && work + each * (double)left > (double)limits->whole;
    return is_too_large && sampler->run->waiting_count == 0
               ? (uint64_t)((double)limits->sample / mean) + 1
               : left;
}

static bool take_draft(Sampler *sampler, Draft *draft, uint64_t last) {
    Sampler after = *sampler;
    int64_t work = sampler->run->outcome.work;
    bool goes_on = draft->run && !draft->run->has_ended;
    while (goes_on && after.started < draft->end) {
        count_block(&after, draft->work[after.started - draft->first]);
        work += after.last_work;
        const uint64_t left = last - after.started;
        goes_on = sample_size(&after, (double)work, left) >= left &&
                  (!after.limits->most || work <= after.limits->most);
    }
    if (!goes_on || !merge_draft(sampler->run, draft)) {
        return false;
    }
    *sampler = after;
    return true;
}

// Returns false if that ran no block.
static bool run_on_workers(Sampler *sampler, uint64_t last) {
    Batch *batch = &sampler->batch;
    const int64_t likely = MOST_GROWTH * (sampler->heaviest_work + batch->draft_work);
    if (!run_batch(batch, sampler->started, last,
                   likely < sampler->limits->block ? likely : sampler->limits->block)) {
        return false;
    }
    size_t merged = 0;
    while (merged < batch->count && take_draft(sampler, &batch->drafts[merged], last)) {
        merged++;
    }
    end_batch(batch, merged);
    show_progress(sampler);
    return merged > 0;
}

// One block from each of `count` equal stretches. Blocks that poll may be waiting for those before
// them, so of such a kernel the next ones are taken.
static void run_sample(Sampler *sampler, uint64_t first, uint64_t end, uint64_t count) {
    PtxRun *run = sampler->run;
    const double stretch =
        run->spare->polls_global_memory ? 1 : (double)(end - first) / (double)count;
    uint64_t taken = 0;
    sampler->planned = first + count + 1;
    run->has_skipped_blocks = run->outcome.is_sampled = true;
    run->weight = (double)(end - first) / (double)count;
    for (; taken < count && !has_stopped(sampler); taken++) {
        run_one(sampler, first + (uint64_t)((double)taken * stretch) +
                             seeded_bits(0, taken) % (uint64_t)stretch);
        if (run->outcome.work / 4 > sampler->limits->whole + sampler->limits->sample) {
            break; // The first blocks were far lighter than these.
        }
    }
    keep_counts(sampler, has_stopped(sampler) ? taken : end - first);
    if (!has_stopped(sampler)) {
        run->weight = 1;
        run_one(sampler, end);
        keep_counts(sampler, 1);
    }
}

PtxOutcome ptx_run(const PtxLaunch *launch, const PtxLimits *limits) {
    Sampler sampler = {.limits = limits,
                       .planned = ptx_block_count(launch),
                       .total = launch->counts,
                       .faults_before = launch->faults->count};
    PtxCounts counts = ptx_new_counts(launch->kernel->module);
    PtxLaunch own = *launch;
    own.budget = &sampler.budget;
    own.counts = launch->counts ? &counts : NULL;
    PtxRun *run = sampler.run = open_grid(&own, NULL);
    sampler.batch =
        (Batch){run, limits->workers, limits->draft_work ? limits->draft_work : USUAL_DRAFT_WORK};

    const uint64_t last = ptx_block_count(launch) - 1;
    uint64_t sample = UINT64_MAX;
    while (sampler.started <= last && !has_stopped(&sampler) && sample >= last - sampler.started) {
        if (!run_on_workers(&sampler, last)) {
            run_one(&sampler, sampler.started);
        }
        sample = sampler.started < last
                     ? sample_size(&sampler, (double)run->outcome.work, last - sampler.started)
                     : 0;
    }
    batch_free(&sampler.batch);
    run->has_ended = has_stopped(&sampler);
    const int64_t budget = renew_budget(&sampler);
    finish_waiting_blocks(run);
    run->outcome.work += budget - sampler.budget;
    keep_counts(&sampler, sampler.started);
    if (sampler.started <= last && !has_stopped(&sampler)) {
        run_sample(&sampler, sampler.started, last, sample);
    }
    ptx_counts_free(&counts);
    return close_grid(run);
}
