// Lab 06: two ways in which more occupancy makes a kernel slower, and one that only looks like it.
#include "lab.h"

#include "kernels/finite_difference.h"
#include "kernels/live_values.h"
#include "kernels/table_gather.h"
#include "lab/counters.h"
#include "lab/predict.h"

enum { MOST_TABLES_PER_SM = 8 };

int32_t height_of(const ShapeRow *row) {
    return row->block_height ? row->block_height : row->block_side;
}

static void plan(Run *run) {
    static const int32_t demands[] = {DEMANDED_BLOCKS(AS_LIST_ITEM)};
    static const int32_t block_sides[] = {4, 8, 16, 32};
    const int32_t most = most_blocks_of(run, PARADOX_THREADS);
    for (size_t i = 0; i < COUNT_OF(demands) && demands[i] <= most; i++) {
        SpillRow *row = add_row(run, &spill_table);
        row->demanded_blocks = demands[i];
        row->grid_blocks = run->device.sm_count * unless_quick(run, 24, 1);
        row->rounds = unless_quick(run, knob(run, "rounds"), 2);
    }
    // There is one block per SM, so its size sets the occupancy. 840 divides evenly by any number
    // of tables up to 8, which keeps the total work the same.
    const int32_t fitting_kib = nominal_l1_bytes(&run->arch) * 2 / 7 / 1024;
    for (int32_t tables = 1; tables <= MOST_TABLES_PER_SM; tables++) {
        CacheRow *row = add_row(run, &cache_table);
        row->blocks_an_sm = 1;
        row->tables = tables;
        row->table_bytes = 1024 * (knob(run, "table-kib") ? knob(run, "table-kib") : fitting_kib);
        row->gathers_a_thread = GATHER_BATCH * unless_quick(run, 3 * 840 / tables, 1);
    }

    for (size_t i = 0; i < COUNT_OF(block_sides); i++) {
        ShapeRow *row = add_row(run, &cached_table);
        row->indexing = DOWN_COLUMNS;
        row->block_side = block_sides[i];
        row->block_height = PARADOX_THREADS / block_sides[i];
        row->side = cached_image_side(run);
        row->repeats = cached_image_repeats(run);
    }
    for (int32_t indexing = DOWN_COLUMNS; indexing >= ALONG_ROWS; indexing--) {
        for (size_t i = 0; i < COUNT_OF(block_sides); i++) {
            ShapeRow *row = add_row(run, &shape_table);
            row->indexing = indexing;
            row->block_side = block_sides[i];
            row->side = large_image_side(run);
        }
    }
}

// Each round stores every spilled value again. A store goes through to L2, and on to DRAM as far as
// the resident threads' spills are more than L2 holds.
static void predict_spills(Run *run) {
    EACH_ROW (SpillRow, row, run, spill_table) {
        const double threads = (double)row->grid_blocks * PARADOX_THREADS;
        const double rounds = threads * row->rounds;
        const double spilled = recorded(row->facts.local_bytes);
        const double blocks = predict_blocks(run, describe_kernel(&row->facts, PARADOX_THREADS, 0));
        const double resident_bytes = blocks * run->device.sm_count * PARADOX_THREADS * spilled;
        Work work = {.blocks = row->grid_blocks,
                     .fmas = rounds * BOUNDED_LIVE_VALUES,
                     .other_instructions =
                         rounds * LOOP_INSTRUCTIONS + 2 * threads * BOUNDED_LIVE_VALUES,
                     .l2_written_bytes = rounds * spilled,
                     .dram_copied_bytes = 2 * rounds * spilled * l2_miss_share(run, resident_bytes),
                     .has_no_barrier = true};
        add_waiting(run, &work, blocks, run->ceilings.l2_latency_ns);
        row->occupancy_pct = occupancy_pct(run, blocks, PARADOX_THREADS);
        row->predicted_ms = predict_ms(run, work);
        predict_counter(run, COUNTER_LOCAL_STORES, row->rounds * spilled / sizeof(float),
                        "bounds for %d blocks", row->demanded_blocks);
    }
}

// Every look-up goes through L1, and those that miss it go on to L2.
static void predict_cache(Run *run) {
    EACH_ROW (CacheRow, row, run, cache_table) {
        const int32_t tables = row->tables ? row->tables : row->blocks_an_sm;
        const double threads = (double)tables * (row->tables ? GATHER_GROUP : PARADOX_THREADS);
        const double gathers = threads * run->device.sm_count * row->gathers_a_thread;
        const double misses = l1_miss_share(run, (double)tables * row->table_bytes);
        row->occupancy_pct = occupancy_pct(run, threads / WL_WARP_SIZE, WL_WARP_SIZE);
        row->predicted_hit_pct = 100 * (1 - misses);
        row->predicted_ms = predict_ms(
            run, (Work){.l1_scattered_lines = gathers, .l2_read_requests = gathers * misses});
        predict_counter(run, COUNTER_L1_HIT_PCT, row->predicted_hit_pct, "%d tables an SM", tables);
    }
}

// Small blocks wait for the dispatcher. In wide ones, down columns, each value of threadIdx.x is
// another row, and all of the rows begin in one bank of L1.
static void predict_shapes(Run *run, const TableSpec *table) {
    EACH_ROW (ShapeRow, row, run, *table) {
        const int32_t width = smaller(row->block_side, 1024);
        const int32_t height = smaller(height_of(row), 1024);
        const uint64_t pitch = (uint64_t)row->side;
        const BlockCost cost = row->indexing == ALONG_ROWS ? block_cost(width, height, 0, 1, pitch)
                                                           : block_cost(width, height, 0, pitch, 1);
        const double pixels = (double)row->side * row->side * larger(row->repeats, 1);
        const double resident =
            predict_blocks(run, describe_kernel(&row->facts, width * height, 0));
        Work work = {.blocks = pixels / width / height, .has_no_barrier = true};
        work.l1_passes = work.blocks * cost.l1_passes * HEAT_ACCESSES_A_THREAD;
        work.l1_scattered_lines = work.blocks * cost.lines * HEAT_ACCESSES_A_THREAD;
        add_streaming(run, &work, row->repeats > 0, pixels * sizeof(float), resident);
        work.l2_written_bytes = work.blocks * cost.sectors * WL_SECTOR_BYTES;
        row->occupancy_pct = occupancy_pct(run, resident, width * height);
        row->predicted_ms = predict_ms(run, work);
        name_bottleneck(run, work, row->bottleneck);
    }
}

static void predict(Run *run) {
    predict_spills(run);
    predict_cache(run);
    predict_shapes(run, &shape_table);
    predict_shapes(run, &cached_table);
}

static void judge_real_causes(Run *run) {
    const Rows spills = rows_of(run, &spill_table);
    const double slowdown = last_of(spills, "measured_ms") / first_of(spills, "measured_ms");
    claim_at_least(run, "spill_slowdown",
                   "Spilling to reach full occupancy makes the kernel slower", slowdown, 2,
                   "x the time");
    set_finding(run, &spill_table,
                "Forced from %.0f%% to %.0f%% occupancy, it spills and takes %.0fx as long",
                first_of(spills, "occupancy_pct"), last_of(spills, "occupancy_pct"), slowdown);

    const Rows tables = rows_of(run, &cache_table);
    const double crowding = last_of(tables, "measured_ms") / least_of(tables, "measured_ms");
    claim_at_least(run, "cache_slowdown", "One unchanged binary is slower at its highest occupancy",
                   crowding, 1.5, "x its best time");
    set_finding(run, &cache_table,
                "With the most tables sharing L1, the same binary takes %.1fx its best time",
                crowding);
}

// The widest ratio of times among rows of equal occupancy.
static double widest_gap_in(const Run *run, const TableSpec *table) {
    const Rows shapes = where(rows_of(run, table), "indexing", DOWN_COLUMNS);
    double widest = has_any(shapes, "measured_ms") ? 1 : NAN;
    EACH_ROW (const ShapeRow, row, run, *table) {
        if (row->indexing == DOWN_COLUMNS) {
            const Rows equals = where(shapes, "occupancy_pct", row->occupancy_pct);
            widest = greater(widest, row->time.ms / least_of(equals, "measured_ms"));
        }
    }
    return widest;
}

static void judge(Run *run) {
    judge_real_causes(run);

    const Rows columns = where(rows_of(run, &shape_table), "indexing", DOWN_COLUMNS);
    // A slow DRAM hides L1, so the claim is about the image that stays in L2.
    const double widest_gap =
        widest_gap_in(run, was_run(run, &cached_table) ? &cached_table : &shape_table);
    claim_at_least(run, "shape_gap", "Blocks of equal occupancy differ widely in speed", widest_gap,
                   1.5, "x apart");
    const Rows small = where(columns, "block_side", 4);
    const Rows large = where(columns, "block_side", 16);
    claim_at_least(run, "gt200_reversed",
                   "The GT200's result does not come back: 4x4 blocks are slower than 16x16",
                   last_of(small, "measured_ms") / last_of(large, "measured_ms"), 1, "x the time");
    expect_last_claim(run, last_of(small, "predicted_ms") / last_of(large, "predicted_ms"),
                      "it has so few SMs that handing out small blocks costs no more than the "
                      "large ones' conflicts");
    set_finding(run, &shape_table,
                "Down columns, blocks of equal occupancy are up to %.1fx apart in time",
                widest_gap_in(run, &shape_table));
    set_finding(run, &cached_table,
                "With the same threads and occupancy, a wide block takes %.1fx as long",
                widest_gap_in(run, &cached_table));
}

const Lab this_lab = {
    .name = "06_occupancy_paradox",
    .title = "Higher occupancy, slower",
    .question = "I raised occupancy and it got slower. Why? Is spilling to raise it worth it?",
    .kernels = "bounded gather heat_step_down_columns",
    .tables = {&spill_table, &cache_table, &shape_table, &cached_table},
    .knobs = {{.name = "rounds",
               .help = "passes over the 96 live values",
               .usual = 64,
               .lowest = 1,
               .highest = 512},
              {.name = "table-kib",
               .help = "KiB in each table; at 0, L1 has room for three and a half",
               .usual = 0,
               .lowest = 0,
               .highest = 1024}},
    .plan = plan,
    .predict = predict,
    .judge = judge,
};
