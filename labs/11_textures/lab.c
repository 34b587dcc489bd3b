// Lab 11: a texture costs the same in any direction. It wins where it filters, and where plain
// loads meet in L1's banks, which padding cures as well.
#include "lab.h"

#include "kernels/box_sum.h"
#include "lab/counters.h"
#include "lab/predict.h"

static PathRow *add_path(Run *run, const TableSpec *table, int32_t indexing, int32_t path) {
    PathRow *row = add_row(run, table);
    row->indexing = indexing;
    row->path = path;
    row->side = table == &path_table ? large_image_side(run) : cached_image_side(run);
    row->repeats = table == &path_table ? 0 : cached_image_repeats(run);
    return row;
}

static void plan(Run *run) {
    static const int32_t paddings[] = {0, 1, 2, 4, 8, 16, 24, 32, MOST_PADDING};
    for (int32_t indexing = ALONG_ROWS; indexing <= DOWN_COLUMNS; indexing++) {
        for (int32_t path = 0; path < PATH_COUNT; path++) {
            add_path(run, &path_table, indexing, path);
            add_path(run, &cached_table, indexing, path);
        }
    }
    for (size_t i = 0; i < COUNT_OF(paddings); i++) {
        add_path(run, &pitch_table, DOWN_COLUMNS, PATH_PLAIN)->padding_floats = paddings[i];
    }
}

// The mean over the window's three columns, two of which start off a line's edge.
static BlockCost cost_of_a_read(const PathRow *row, int32_t width, int32_t height) {
    const uint64_t pitch = (uint64_t)row->side + (uint64_t)row->padding_floats;
    const bool is_along_rows = row->indexing == ALONG_ROWS;
    // Neighbouring blocks start this far apart in a row, so the pattern repeats within 32 of them.
    const uint64_t block_floats = (uint64_t)(is_along_rows ? width : height);
    BlockCost mean = {0};
    for (uint64_t i = 0; i < (uint64_t)3 * 32; i++) {
        const BlockCost cost = block_cost(width, height, i / 3 * block_floats + i % 3,
                                          is_along_rows ? 1 : pitch, is_along_rows ? pitch : 1);
        mean.l1_passes += cost.l1_passes / cost.warps / (3 * 32);
        mean.lines += cost.lines / cost.warps / (3 * 32);
        mean.sectors += cost.sectors / cost.warps / (3 * 32);
    }
    return mean;
}

static void predict_paths(Run *run, const TableSpec *table) {
    const Ceilings *card = &run->ceilings;
    const int32_t width = knob(run, "width");
    const int32_t height = knob(run, "height");
    EACH_ROW (PathRow, row, run, *table) {
        const BlockCost read = cost_of_a_read(row, width, height);
        const double pixels = pow(row->side - BOX_MARGIN, 2) * larger(row->repeats, 1);
        const double resident =
            predict_blocks(run, describe_kernel(&row->facts, width * height, 0));
        Work work = {.blocks = pixels / width / height, .has_no_barrier = true};
        add_streaming(run, &work, row->repeats > 0, pixels * sizeof(float), resident);
        if (row->path >= PATH_TEXTURE) {
            work.texels = pixels * (row->path == PATH_TEXTURE ? BOX_TERMS : BOX_FILTERED_FETCHES);
            row->clocks_a_read =
                WL_WARP_SIZE * run->device.sm_count * card->clock_ghz / card->texture_gtexel_s;
        } else {
            work.l1_passes = pixels / WL_WARP_SIZE * (BOX_TERMS * read.l1_passes + 1);
            work.l1_scattered_lines = pixels / WL_WARP_SIZE * BOX_TERMS * read.lines;
            row->clocks_a_read = read.l1_passes * clocks_per_pass(run);
        }
        row->occupancy_pct = occupancy_pct(run, resident, width * height);
        row->predicted_ms = predict_ms(run, work);
        if (table == &path_table && row->path < PATH_TEXTURE) {
            predict_counter(run, COUNTER_SECTORS, read.sectors, "%s %s", path_names[row->path],
                            indexing_names[row->indexing]);
        }
    }
}

static void predict(Run *run) {
    predict_paths(run, &path_table);
    predict_paths(run, &cached_table);
    predict_paths(run, &pitch_table);
}

// The time through a path, over that of plain loads in the same direction.
static double time_ratio(const Run *run, const TableSpec *table, int32_t indexing, int32_t path) {
    const Rows paths = where(rows_of(run, table), "indexing", indexing);
    return last_of(where(paths, "path", path), "measured_ms") /
           last_of(where(paths, "path", PATH_PLAIN), "measured_ms");
}

static void judge_padding(Run *run) {
    const Rows pitches = rows_of(run, &pitch_table);
    const double gain = last_of(where(pitches, "padding_floats", 0), "measured_ms") /
                        last_of(where(pitches, "padding_floats", 1), "measured_ms");
    claim_at_least(run, "padding_speedup", "One float of padding speeds up loads down a column",
                   gain, 2, "x as fast");
    claim_at_least(run, "filter_wins", "A texture that filters beats even those padded loads",
                   1 / time_ratio(run, &cached_table, DOWN_COLUMNS, PATH_FILTERED) / gain, 1.3,
                   "x as fast");
    set_finding(run, &pitch_table, "One float of padding gains %.1fx, where a texture gains %.1fx",
                gain, 1 / time_ratio(run, &cached_table, DOWN_COLUMNS, PATH_TEXTURE));
}

// A slow DRAM hides the other units, so the claims are about the image that stays in L2.
static void judge(Run *run) {
    const TableSpec *table = was_run(run, &cached_table) ? &cached_table : &path_table;
    claim_at_least(run, "loads_win", "Coalesced loads beat the texture",
                   time_ratio(run, table, ALONG_ROWS, PATH_TEXTURE), 1.2, "x as fast");
    claim_at_least(run, "texture_wins",
                   "The texture beats loads whose lanes meet in one bank of L1",
                   1 / time_ratio(run, table, DOWN_COLUMNS, PATH_TEXTURE), 1.5, "x as fast");
    claim_at_most(run, "read_only_gain", "The read-only path is no cure for a bad pattern",
                  1 / time_ratio(run, table, DOWN_COLUMNS, PATH_READ_ONLY), 1.2, "x as fast");
    if (was_run(run, &pitch_table)) {
        judge_padding(run);
    }
    const TableSpec *const images[] = {&path_table, &cached_table};
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        set_finding(run, images[i],
                    "%s texture takes %.2gx the time of plain loads along rows, %.2gx down columns",
                    images[i] == &cached_table ? "From L2, a" : "A",
                    time_ratio(run, images[i], ALONG_ROWS, PATH_TEXTURE),
                    time_ratio(run, images[i], DOWN_COLUMNS, PATH_TEXTURE));
    }
}

const Lab this_lab = {
    .name = "11_textures",
    .title = "Textures",
    .question = "Should I read through textures and forget about coalescing?",
    .kernels = "box_sum_plain box_sum_texture box_sum_filtered",
    .tables = {&path_table, &cached_table, &pitch_table},
    .knobs = {{.name = "width",
               .help = "a block's width, in threads",
               .usual = 32,
               .choices = {8, 16, 32}},
              {.name = "height",
               .help = "a block's height, in threads",
               .usual = 8,
               .choices = {4, 8, 16, 32}}},
    .plan = plan,
    .predict = predict,
    .judge = judge,
};
