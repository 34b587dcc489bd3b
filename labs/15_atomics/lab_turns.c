// From a histogram's data to the turns that its atomics take, and from those to its time.
#include "lab.h"

#include "instructions.h"
#include "lab/predict.h"
#include "warplab/atomics.h"

enum { SAMPLED_WARPS = 2048 };

typedef struct {
    double all;
    double busiest; // In the queue of bin 0, which the skew favours.
} Turns;

static WlAccess warp_of(Sample sample, int32_t warp, double below_byte) {
    WlAccess access = {.word_bytes = sizeof(int32_t)};
    for (int32_t lane = 0; lane < WL_WARP_SIZE; lane++) {
        const uint64_t byte =
            (uint64_t)sample_value(sample, warp * WL_WARP_SIZE + lane) * sizeof(int32_t);
        if ((double)byte < below_byte) {
            access.address[access.lanes++] = byte;
        }
    }
    return access;
}

// Per warp, for the bins below some byte.
static double mean_turns(Sample sample, double below_byte) {
    double turns = 0;
    for (int32_t warp = 0; warp < SAMPLED_WARPS; warp++) {
        const WlAccess access = warp_of(sample, warp, below_byte);
        turns += wl_atomic_turns(&access);
    }
    return isnan(below_byte) ? NAN : turns / SAMPLED_WARPS;
}

static double mean_wavefronts(const Run *run, Sample sample) {
    double wavefronts = 0;
    for (int32_t warp = 0; warp < SAMPLED_WARPS; warp++) {
        const WlAccess access = warp_of(sample, warp, INFINITY);
        wavefronts += wl_shared_increment_wavefronts(&run->arch, &access);
    }
    return wavefronts / SAMPLED_WARPS;
}

// Of the whole grid. A merge takes one turn per sector.
static Turns turns_of(const Run *run, const HistogramRow *row, double warps) {
    const double bytes = (double)row->bins * sizeof(int32_t);
    const double queue_bytes = bytes <= SMALL_ATOMIC_BYTES ? run->ceilings.atomic_small_queue_bytes
                                                           : run->ceilings.atomic_queue_bytes;
    if (row->step == GLOBAL_BINS) {
        return (Turns){warps * mean_turns(sample_of(row), INFINITY),
                       warps * mean_turns(sample_of(row), queue_bytes)};
    }
    return (Turns){row->blocks * ceil(bytes / WL_SECTOR_BYTES),
                   row->blocks * ceil(lesser(bytes, queue_bytes) / WL_SECTOR_BYTES)};
}

static double instructions_per_value(const HistogramRow *row) {
    switch (row->step) {
    case GLOBAL_BINS:
        return GLOBAL_BINS_WARP;
    case BLOCK_BINS:
        return BLOCK_BINS_WARP + CLEAR_AND_MERGE * lesser(1, (double)row->bins / HISTOGRAM_THREADS);
    case FEW_BLOCKS:
        return FEW_BLOCKS_PASS;
    default:
        return (double)WIDE_LOADS_PASS * HISTOGRAM_THREADS / HISTOGRAM_TILE;
    }
}

static Work work_of(const Run *run, const HistogramRow *row, double warps, Turns turns) {
    const Ceilings *card = &run->ceilings;
    const double passes_per_wavefront =
        card->shared_atomic_ns * card->clock_ghz / clocks_per_pass(run);
    const double own_passes = // Each bin is cleared, and then read for the merge.
        row->step == GLOBAL_BINS ? 0 : 2.0 * row->blocks * divide_up(row->bins, WL_BANKS);
    Work work = {.blocks = row->blocks,
                 .other_instructions = row->values * instructions_per_value(row),
                 .l1_passes = warps * (1 + row->wavefronts * passes_per_wavefront) + own_passes,
                 .dram_read_bytes = (double)row->values * sizeof(int32_t),
                 .atomic_turns = turns.all,
                 .busiest_queue_turns = turns.busiest,
                 .has_no_barrier = row->step != BLOCK_BINS}; // None stands within a loop.
    const WlKernel kernel =
        describe_kernel(&row->facts, HISTOGRAM_THREADS, histogram_smem_bytes(row->step, row->bins));
    const double per_trip = row->step == WIDE_LOADS ? HISTOGRAM_TILE : HISTOGRAM_THREADS;
    add_waiting(run, &work, predict_blocks(run, kernel),
                row->values / per_trip / row->blocks * card->dram_latency_ns);
    return work;
}

void predict_histogram(const Run *run, HistogramRow *row) {
    if (row->step < 0 || row->bins < 1 || row->bins > MOST_BINS || row->skew_pct < 0 ||
        row->values < 1 || row->blocks < 1) {
        return; // Only an edited recording has such a row.
    }
    const double warps = (double)row->values / WL_WARP_SIZE;
    const Turns turns = turns_of(run, row, warps);
    row->l2_turns = turns.all / warps;
    row->busiest_queue_turns = turns.busiest / warps;
    row->wavefronts = row->step == GLOBAL_BINS ? 0 : mean_wavefronts(run, sample_of(row));

    const Work clearing = {.l2_written_bytes = (double)row->bins * sizeof(int32_t)};
    const double ms = predict_ms(run, clearing) + predict_ms(run, work_of(run, row, warps, turns));
    row->predicted_gb_s = gb_per_s((double)row->values * sizeof(int32_t), ms);
}
