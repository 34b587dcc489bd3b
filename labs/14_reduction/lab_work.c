// What each of lab 14's kernels asks of the card, and so how long it should take.
#include "lab.h"

#include "instructions.h"
#include "lab/predict.h"
#include "warplab/trees.h"

enum { SHUFFLE_LEVELS = 5, SHUFFLE_TRIPS = 2 * (SHUFFLE_LEVELS + 1) };

static const struct {
    int32_t per_level, around;
} tree_instructions[] = {
    [WL_TREE_INTERLEAVED] = {INTERLEAVED_LEVEL, AROUND_INTERLEAVED},
    [WL_TREE_PACKED] = {PACKED_LEVEL, AROUND_PACKED},
    [WL_TREE_SEQUENTIAL] = {SEQUENTIAL_LEVEL, AROUND_SEQUENTIAL},
    [WL_TREE_KOGGE_STONE] = {KOGGE_STONE_LEVEL, AROUND_KOGGE_STONE},
    [WL_TREE_BRENT_KUNG] = {BRENT_KUNG_LEVEL, AROUND_BRENT_KUNG},
};

// Of one block. A shuffle takes the path to shared memory, so it counts as a wavefront and a trip.
typedef struct {
    double instructions; // Of all its warps.
    double wavefronts;
    double shared_trips; // That follow one another. A store with its barrier is one, and a load
                         // another.
    double global_trips;
} BlockWork;

static BlockWork tree_work(WlTree tree, int32_t threads) {
    const double warps = (double)threads / WL_WARP_SIZE;
    const double levels = wl_tree_levels(tree, threads);
    const double operand = wl_tree_cost(tree, threads).wavefronts;
    const double instructions =
        tree_instructions[tree].around + levels * tree_instructions[tree].per_level;
    // Kogge-Stone keeps one operand in a register, and all its warps store. In the other trees an
    // addition is two loads and a store.
    return (BlockWork){.instructions = warps * instructions,
                       .wavefronts = tree == WL_TREE_KOGGE_STONE ? operand + levels * warps
                                                                 : 3 * operand + warps,
                       .shared_trips = 2 * levels,
                       .global_trips = 1};
}

// Each warp shuffles and stores its sum. Then the first loads those, and shuffles again.
static BlockWork shuffle_work(int32_t threads, double warp_instructions, double first_warp_more) {
    const double warps = (double)threads / WL_WARP_SIZE;
    return (BlockWork){.instructions = warps * warp_instructions + first_warp_more,
                       .wavefronts = (warps + 1) * (SHUFFLE_LEVELS + 1),
                       .shared_trips = SHUFFLE_TRIPS,
                       .global_trips = 1};
}

static BlockWork sum_work(SumShape shape, int32_t count) {
    static const WlTree trees[] = {WL_TREE_INTERLEAVED, WL_TREE_PACKED, WL_TREE_SEQUENTIAL};
    if (shape.step < SUM_SHUFFLES) {
        return tree_work(trees[shape.step], shape.threads);
    }
    if (shape.step < SUM_WIDE_LOADS) {
        return shuffle_work(shape.threads, AROUND_TESTED_LOADS + shape.values * PER_TESTED_LOAD,
                            FIRST_WARP_OF_SUM);
    }
    const double tiles = (double)divide_up(count, WIDE_TILE) / sum_blocks(shape, count);
    BlockWork block =
        shuffle_work(shape.threads, AROUND_TILES + tiles * PER_TILE, FIRST_WARP_OF_SUM);
    block.global_trips = tiles;
    return block;
}

static double shared_ns(const Run *run, double trips) {
    return trips * run->ceilings.shared_latency_clocks / run->ceilings.clock_ghz;
}

static Work grid_work(const Run *run, BlockWork block, double blocks, double resident,
                      bool is_cached, double read_bytes, double written_bytes) {
    Work work = {.blocks = blocks,
                 .other_instructions = blocks * block.instructions * WL_WARP_SIZE,
                 .l1_passes =
                     blocks * block.wavefronts + (read_bytes + written_bytes) / WL_LINE_BYTES};
    add_traffic(&work, is_cached, read_bytes, written_bytes);
    const double trip_ns = is_cached ? run->ceilings.l2_latency_ns : run->ceilings.dram_latency_ns;
    add_waiting(run, &work, resident,
                block.global_trips * trip_ns + shared_ns(run, block.shared_trips));
    return work;
}

// Nothing covers the last block's trips to L2: for its sum, the fence, the count and all the sums.
static double last_block_ms(const Run *run) {
    return (4 * run->ceilings.l2_latency_ns + shared_ns(run, SHUFFLE_TRIPS)) / 1e6;
}

static bool is_block_size(int32_t threads) {
    return threads >= WL_WARP_SIZE && wl_tree_levels(WL_TREE_SEQUENTIAL, threads) > 0;
}

void predict_sum(const Run *run, SumRow *row) {
    const SumShape shape = shape_of(row);
    if (shape.step < 0 || !is_block_size(shape.threads) || shape.values < 1 ||
        shape.values > 1024 || row->length_floats < 1 || isnan(run->ceilings.l2_kept_bytes)) {
        return; // The row has a gap, or was edited.
    }
    const double resident = predict_blocks(run, describe_kernel(&row->facts, shape.threads, 0));
    row->launches = row->predicted_ms = 0;
    for (int32_t count = row->length_floats;; count = sum_blocks(shape, count)) {
        const int32_t blocks = sum_blocks(shape, count);
        const double bytes = (double)count * sizeof(float);
        Work work = grid_work(run, sum_work(shape, count), blocks, resident,
                              stays_in_l2(run, bytes), bytes, 0);
        work.has_no_barrier = shape.step >= SUM_WIDE_LOADS; // None stands in the loop over tiles.
        if (row->launches++ == 0) {
            name_bottleneck(run, work, row->bottleneck);
        }
        row->predicted_ms += predict_ms(run, work);
        if (is_last_pass(shape, count)) {
            row->predicted_ms += blocks > 1 ? last_block_ms(run) : 0;
            break;
        }
    }
    row->predicted_gb_s = gb_per_s((double)row->length_floats * sizeof(float), row->predicted_ms);
}

void predict_scan(const Run *run, ScanRow *row) {
    if (row->scan < 0 || !is_block_size(row->threads)) {
        return;
    }
    const int32_t warps = row->threads / WL_WARP_SIZE;
    BlockWork block;
    if (row->scan == SCAN_SHUFFLES) {
        block = shuffle_work(row->threads, SCAN_BY_SHUFFLES, FIRST_WARP_OF_SCAN);
        block.wavefronts +=
            warps; // The first warp stores the scanned totals, and the others load one.
        block.shared_trips += 2;
        row->additions = (warps + 1) * wl_tree_cost(WL_TREE_KOGGE_STONE, WL_WARP_SIZE).additions +
                         row->threads - WL_WARP_SIZE;
        row->barriers = 2;
    } else {
        const bool is_brent_kung = row->scan == SCAN_BRENT_KUNG; // It ends by loading its result.
        const WlTree tree = is_brent_kung ? WL_TREE_BRENT_KUNG : WL_TREE_KOGGE_STONE;
        block = tree_work(tree, row->threads);
        block.wavefronts += is_brent_kung ? warps : 0;
        block.shared_trips += is_brent_kung ? 2 : 0;
        row->additions = wl_tree_cost(tree, row->threads).additions;
        row->barriers = wl_tree_levels(tree, row->threads) + is_brent_kung;
    }
    row->block_wavefronts = block.wavefronts;
    const double floats = recorded(row->length_floats) * recorded(row->repeats);
    const double resident = predict_blocks(run, describe_kernel(&row->facts, row->threads, 0));
    row->predicted_ms = predict_ms(run, grid_work(run, block, floats / row->threads, resident, true,
                                                  floats * sizeof(float), floats * sizeof(float)));
}
