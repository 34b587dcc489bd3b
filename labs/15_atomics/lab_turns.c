// From a histogram's data to the turns that its atomics take, and from those to its time.
#include "lab.h"

#include "lab/predict.h"
#include "warplab/atomics.h"

enum { SAMPLED_WARPS = 2048 };

// Per value at 256 bins, in the machine code for compute capability 9.0.
static const double instructions[HISTOGRAM_STEPS] = {16, 35, 7, 3};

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

// One queue and all of L2 are two limits, which combine as any two units do.
static double turns_ms(const Ceilings *card, Turns turns) {
    return hypot(turns.busiest * card->atomic_turn_ns, turns.all / card->atomic_turns_per_ns) / 1e6;
}

// All but the turns in L2.
static Work work_of(const Run *run, const HistogramRow *row, double warps, double resident) {
    const Ceilings *card = &run->ceilings;
    const bool is_looping = row->step >= FEW_BLOCKS;
    const double passes_per_wavefront =
        card->shared_atomic_ns * card->clock_ghz / clocks_per_pass(run);
    const double own_passes = // Each bin is cleared, and then read for the merge.
        row->step == GLOBAL_BINS ? 0 : 2.0 * row->blocks * divide_up(row->bins, WL_BANKS);
    Work work = {.blocks = row->blocks,
                 .other_instructions = row->values * instructions[row->step],
                 .l1_passes = warps * (1 + row->wavefronts * passes_per_wavefront) + own_passes,
                 .dram_read_bytes = (double)row->values * sizeof(int32_t)};
    const double per_trip = row->step == WIDE_LOADS ? HISTOGRAM_TILE : HISTOGRAM_THREADS;
    add_waiting(run, &work, resident, row->values / per_trip / row->blocks * card->dram_latency_ns);
    work.groups = is_looping ? 0 : resident; // No barrier stands within a loop.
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

    const int32_t smem_bytes = histogram_smem_bytes(row->step, row->bins);
    const double resident =
        lesser(predict_blocks(run, describe_kernel(&row->facts, HISTOGRAM_THREADS, smem_bytes)),
               ceil((double)row->blocks / run->device.sm_count));
    const double launch_ms = run->ceilings.launch_ns / 1e6;
    const double counting_ms = predict_ms(run, work_of(run, row, warps, resident)) - launch_ms;

    // Other blocks count while one merges, but nothing is left to cover the last wave's turns.
    const double l2_ms = turns_ms(&run->ceilings, turns);
    const double last_ms = l2_ms * lesser(1, resident * run->device.sm_count / row->blocks);
    const double ms = 2 * launch_ms + hypot(counting_ms, l2_ms - last_ms) + last_ms;
    row->predicted_gb_s = gb_per_s((double)row->values * sizeof(int32_t), ms);
}
