// Lab 08: a block's shape decides which threads share a warp, and so what the warp's addresses
// cost.
#include "lab.h"

#include <stdio.h>

#include "kernels/block_shapes.h"
#include "kernels/fma_chains.h"
#include "lab/counters.h"
#include "lab/predict.h"

#define LENGTHS 1, 2, 4, 8, 16, 24, 32

enum { WARP_ROUNDS = 32, FRAME_LOADS = 256 };

// A multiple of every length, and of 32 blocks across, so that each alignment is equally common.
int32_t covered_side(const Run *run) {
    return 96 * knob(run, "narrow");
}

int32_t frame_side(const Run *run) {
    return (int32_t)exp2(ceil(log2(covered_side(run))));
}

// As many as stay in L2, and no more than 8.
static int32_t frame_count(const Run *run) {
    const double fitting = 2.0 * cached_array_floats(run) / covered_side(run) / covered_side(run);
    return (int32_t)exp2(floor(log2(lesser(greater(fitting, 1), 8))));
}

static int32_t repeats_for(const Run *run, const TableSpec *table) {
    return table == &bank_table     ? SHAPE_TILE_READS
           : table == &sector_table ? unless_quick(run, FRAME_LOADS, 2)
                                    : WARP_ROUNDS;
}

static void plan_curve(Run *run, const TableSpec *table, int32_t indexing, bool is_wide,
                       int32_t pixels) {
    static const int32_t lengths[] = {LENGTHS};
    static const char *const indexing_names[] = {INDEXING_NAMES};
    const int32_t narrow = knob(run, "narrow");
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        ShapeRow *row = add_row(run, table);
        snprintf(row->curve, sizeof row->curve, is_wide ? "Nx%d%s%s" : "%dxN%s%s", narrow,
                 table == &warp_table ? "" : " ",
                 table == &warp_table ? "" : indexing_names[indexing]);
        row->n = lengths[i];
        row->width = is_wide ? row->n : narrow;
        row->height = is_wide ? narrow : row->n;
        row->indexing = indexing;
        row->blocks = pixels / (row->n * narrow);
        row->repeats = repeats_for(run, table);
        row->frames = table == &sector_table ? frame_count(run) : 0;
    }
}

static void plan(Run *run) {
    const int32_t pixels =
        96 * knob(run, "narrow") * unless_quick(run, run->device.sm_count * 8, 2);
    for (int32_t curve = 0; curve < 4; curve++) {
        const int32_t indexing = curve < 2 ? ALONG_ROWS : DOWN_COLUMNS;
        plan_curve(run, &bank_table, indexing, curve % 2 == 0, pixels);
        plan_curve(run, &sector_table, indexing, curve % 2 == 0,
                   FRAME_LAYERS * covered_side(run) * covered_side(run));
    }
    plan_curve(run, &warp_table, ALONG_ROWS, true, pixels);
    plan_curve(run, &warp_table, ALONG_ROWS, false, pixels);
    plan_tuning(run);
}

// What a block costs in an array of this pitch, when its corner is `first` floats into a row.
static BlockCost cost_of(const ShapeRow *row, int32_t pitch, uint64_t first) {
    return row->indexing == ALONG_ROWS
               ? block_cost(row->width, row->height, first, 1, (uint64_t)pitch)
               : block_cost(row->width, row->height, first, (uint64_t)pitch, 1);
}

static void predict_shape(const Run *run, ShapeRow *row, double cost, Work work, double wait_ns) {
    const int32_t threads = smaller(row->width, 1025) * smaller(row->height, 1025);
    work.blocks = row->blocks;
    work.has_no_barrier = true;
    const double resident = predict_blocks(run, describe_kernel(&row->facts, threads, 0));
    add_waiting(run, &work, resident, wait_ns);
    row->occupancy_pct = occupancy_pct(run, resident, threads);
    row->cost_a_block = cost;
    row->predicted_ms = predict_ms(run, work);
    name_bottleneck(run, work, row->bottleneck);
}

static void predict(Run *run) {
    EACH_ROW (ShapeRow, row, run, bank_table) {
        const BlockCost cost = cost_of(row, SHAPE_TILE_SIDE, 0);
        predict_shape(run, row, cost.wavefronts,
                      (Work){.l1_passes = cost.wavefronts * row->blocks * row->repeats},
                      run->ceilings.l2_latency_ns);
        if (row->n == knob(run, "wide")) {
            predict_counter(run, COUNTER_WAVEFRONTS, cost.wavefronts / cost.warps, "tile %s %d",
                            row->curve, row->n);
        }
    }
    EACH_ROW (ShapeRow, row, run, sector_table) {
        // L2 is asked for a line at a time, and sends the sectors that are wanted of it. A block
        // may straddle either, so take the mean of 32 in a row.
        const uint64_t run_floats =
            (uint64_t)(row->indexing == ALONG_ROWS ? row->width : row->height);
        double sectors = 0;
        row->block_lines = 0;
        for (uint64_t block = 0; block < 32; block++) {
            const BlockCost cost = cost_of(row, frame_side(run), block * run_floats);
            sectors += cost.sectors / 32;
            row->block_lines += cost.lines / 32;
        }
        const double loads = (double)row->blocks * row->repeats;
        const double pixel_bytes = loads * row->width * row->height * sizeof(float);
        const Work work = {.l2_read_requests = loads * row->block_lines,
                           .l2_read_bytes = loads * sectors * WL_SECTOR_BYTES,
                           .dram_read_bytes = row->frames ? 0 : pixel_bytes};
        predict_shape(run, row, sectors, work,
                      run->ceilings.l2_latency_ns * row->repeats / FRAME_LOADS_IN_FLIGHT);
        if (row->n == knob(run, "wide")) {
            predict_counter(run, COUNTER_SECTORS, sectors / cost_of(row, 0, 0).warps,
                            "frames %s %d", row->curve, row->n);
        }
    }
    // An idle lane takes its turn in the FMA pipe like any other.
    EACH_ROW (ShapeRow, row, run, warp_table) {
        const double warps = cost_of(row, 0, 0).warps;
        predict_shape(
            run, row, warps,
            (Work){.fmas = warps * WL_WARP_SIZE * row->blocks * row->repeats * FMAS_A_ROUND}, 0);
    }
    predict_tuning(run);
}

static double shape_ms(const Run *run, const TableSpec *table, int32_t indexing, int32_t width,
                       int32_t height) {
    const Rows shapes = where(rows_of(run, table), "indexing", indexing);
    return first_of(where(where(shapes, "width", width), "height", height), "measured_ms");
}

// How many times slower the shape that cuts across the rows is, under each indexing.
static void judge_pair(Run *run, const TableSpec *table, const char *rows_id,
                       const char *rows_claim, const char *columns_id, const char *columns_claim) {
    const int32_t narrow = knob(run, "narrow");
    const int32_t wide = knob(run, "wide");
    const double rows = shape_ms(run, table, ALONG_ROWS, narrow, wide) /
                        shape_ms(run, table, ALONG_ROWS, wide, narrow);
    const double columns = shape_ms(run, table, DOWN_COLUMNS, wide, narrow) /
                           shape_ms(run, table, DOWN_COLUMNS, narrow, wide);
    claim_at_least(run, rows_id, rows_claim, rows, 1.5, "x the time");
    claim_at_least(run, columns_id, columns_claim, columns, 1.5, "x the time");
    set_finding(
        run, table, "%s memory: %dx%d takes %.2gx the time of %dx%d along rows, %.2gx down columns",
        table == &bank_table ? "Shared" : "Global", narrow, wide, rows, wide, narrow, 1 / columns);
}

static void judge(Run *run) {
    judge_pair(run, &bank_table, "banks_rows",
               "With tile[y][x], the narrow block is slower at equal occupancy", "banks_columns",
               "With tile[x][y], the order reverses");
    judge_pair(run, &sector_table, "sectors_rows",
               "In global memory too, the narrow block is slower along rows", "sectors_columns",
               "Down columns, the order reverses again");
    Agreement warps = {0};
    compare_rows(&warps, rows_of(run, &warp_table), "predicted_ms", "measured_ms");
    const int32_t narrow = knob(run, "narrow");
    claim_at_most(run, "warp_error",
                  "Counting whole warps predicts the arithmetic, whatever the shape",
                  worst_error_pct(&warps), 20, "% off at worst");
    set_finding(run, &warp_table,
                "Idle lanes are paid for: blocks of 1x%d take %.1fx as long as 32x%d", narrow,
                shape_ms(run, &warp_table, ALONG_ROWS, 1, narrow) /
                    shape_ms(run, &warp_table, ALONG_ROWS, 32, narrow),
                narrow);
    judge_tuning(run);
}

const Lab this_lab = {
    .name = "08_block_shape",
    .title = "Block shape",
    .question = "3x16 and 16x3 have the same occupancy; why is one far slower? How do I choose?",
    .kernels = "reread_tile add_frames",
    .tables = {&bank_table, &sector_table, &warp_table, &tuning_table, &choice_table},
    .knobs = {{.name = "narrow",
               .help = "the blocks' fixed side",
               .usual = 3,
               .lowest = 1,
               .highest = 8},
              {.name = "wide",
               .help = "the other side of the pair that is compared",
               .usual = 16,
               .choices = {LENGTHS}},
              {.name = "side",
               .help = "the side of the autotuner's image, in pixels",
               .usual = 3072,
               .lowest = 256,
               .highest = 8192}},
    .plan = plan,
    .predict = predict,
    .judge = judge,
};
