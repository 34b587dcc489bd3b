#include "cli/picture/trees.h"

#include <math.h>
#include <string.h>

#include "base/fail.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/seeded.h"
#include "cli/prose.h"

enum { MOST_WORDS = 32, MOST_THREADS = 1024, LEVEL_NAME_ROOM = 110, COST_ROOM = 300, LINE = 2 };

static const struct {
    const char *name, *caption;
} shapes[] = {
    [WL_TREE_INTERLEAVED] = {"interleaved", "Interleaved pairs"},
    [WL_TREE_PACKED] = {"packed", "Interleaved pairs, added by the first threads"},
    [WL_TREE_SEQUENTIAL] = {"sequential", "The upper half added to the lower"},
    [WL_TREE_KOGGE_STONE] = {"kogge-stone", "The Kogge-Stone scan"},
    [WL_TREE_BRENT_KUNG] = {"brent-kung", "The Brent-Kung scan"},
};

#define TREE_SHAPES "interleaved, packed, sequential, kogge-stone or brent-kung"

static void read_shape(TypedOption option, void *tree) {
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        if (same_string(option.value, shapes[i].name)) {
            *(WlTree *)tree = (WlTree)i;
            return;
        }
    }
    fail(STATUS_USAGE, "--shape takes " TREE_SHAPES ", not '%s'", option.value);
}

Option tree_shape_option(WlTree *tree) {
    return (Option){"--shape", "NAME", TREE_SHAPES " (default: the first)", .read = read_shape,
                    tree};
}

static int32_t levels_of(WlTree tree, int32_t threads, int32_t most_threads) {
    const int32_t levels = wl_tree_levels(tree, threads);
    if (levels == 0 || threads > most_threads) {
        fail(STATUS_USAGE, "for this picture, --threads takes a power of two from 2 to %d",
             most_threads);
    }
    return levels;
}

static void name_level(Canvas *canvas, Area row, int32_t level) {
    canvas_words(canvas, ALIGN_LEFT, (Area){CANVAS_LEFT, row.y, LEVEL_NAME_ROOM - 10, row.height},
                 "level %d", level + 1);
}

// From under one word, sideways at `share` of the gap between the rows, and down into another.
static void add_wire(Canvas *canvas, Area from, Area to, double share) {
    const double top = from.y + from.height;
    const double turn = top + share * (to.y - top);
    const double start = from.x + from.width / 2;
    const double end = to.x + to.width * (to.x < from.x ? 0.75 : 0.25);
    canvas_box(canvas, INK_ORANGE, (Area){start, top, LINE, turn - top});
    canvas_box(canvas, INK_ORANGE, (Area){fmin(start, end), turn, fabs(end - start) + LINE, LINE});
    canvas_box(canvas, INK_ORANGE, (Area){end, turn, LINE, to.y - turn});
}

// Draws a level's row under the row `above`, and does its additions.
static void add_level(Canvas *canvas, WlTree tree, int32_t threads, int32_t level, Area above,
                      Area row, int32_t words[MOST_WORDS]) {
    int32_t before[MOST_WORDS];
    memcpy(before, words, sizeof before);
    const bool crosses = tree == WL_TREE_SEQUENTIAL || tree == WL_TREE_KOGGE_STONE;
    const int32_t additions = wl_tree_level_cost(tree, threads, level).additions;
    for (int32_t thread = 0; thread < threads; thread++) {
        const WlAddition addition = wl_tree_addition(tree, threads, level, thread);
        if (addition.to >= 0) {
            // Wires that would lie on each other turn at different heights.
            const int32_t stride = larger(addition.to - addition.from, addition.from - addition.to);
            const int32_t heights = crosses ? smaller(stride, additions) : 1;
            add_wire(canvas, cell_at(above, addition.from, 0), cell_at(row, addition.to, 0),
                     (thread % heights + 1.0) / (heights + 1));
            words[addition.to] += before[addition.from];
        }
    }
    for (int32_t i = 0; i < threads; i++) {
        canvas_label(canvas, words[i] == before[i] ? INK_FAINT : INK_BLUE, cell_at(row, i, 0), "%d",
                     words[i]);
    }
    name_level(canvas, row, level);
}

Canvas tree_picture(WlTree tree, int32_t threads) {
    const int32_t levels = levels_of(tree, threads, MOST_WORDS);
    Canvas canvas = {.key = {[INK_SKY] = "the input",
                             [INK_BLUE] = "a new sum",
                             [INK_ORANGE] = "the word that was added",
                             [INK_FAINT] = "unchanged"}};
    text_printf(&canvas.finding, "%s of %d values: %s in %s",
                tree >= WL_TREE_KOGGE_STONE ? "The running sums" : "The sum", threads,
                counted(wl_tree_cost(tree, threads).additions, "addition").text,
                counted(levels, "level").text);
    text_printf(&canvas.caption, "%s. Each row is the same array in shared memory, a level later",
                shapes[tree].caption);
    Area row = {CANVAS_LEFT + LEVEL_NAME_ROOM, CANVAS_TOP + 10,
                (double)(CANVAS_WIDTH - LEVEL_NAME_ROOM) / threads, levels > 5 ? 36 : 44};
    const double pitch = (CANVAS_HEIGHT - 20 - row.height) / levels;
    int32_t words[MOST_WORDS] = {0};
    for (int32_t i = 0; i < threads; i++) {
        words[i] = 1 + (int32_t)(seeded_bits(1, (size_t)i) % 9);
        canvas_label(&canvas, INK_SKY, cell_at(row, i, 0), "%d", words[i]);
    }
    for (int32_t level = 0; level < levels; level++) {
        const Area above = row;
        row.y += pitch;
        add_level(&canvas, tree, threads, level, above, row, words);
    }
    return canvas;
}

static void add_warp(Canvas *canvas, WlTree tree, int32_t threads, int32_t level, int32_t warp,
                     Area area) {
    const size_t whole = canvas->count;
    const Area lane = {area.x, area.y, area.width / WL_WARP_SIZE, area.height};
    canvas_box(canvas, INK_FAINT, area);
    for (int32_t i = 0; i < WL_WARP_SIZE; i++) {
        if (wl_tree_addition(tree, threads, level, warp * WL_WARP_SIZE + i).to >= 0) {
            canvas->boxes[whole].ink = INK_AMBER;
            canvas_box(canvas, INK_BLUE, cell_at(lane, i, 0));
        }
    }
}

Canvas tree_warps_picture(WlTree tree, int32_t threads) {
    const int32_t levels = levels_of(tree, threads, MOST_THREADS);
    const int32_t warps = divide_up(threads, WL_WARP_SIZE);
    const WlTreeCost total = wl_tree_cost(tree, threads);
    Canvas canvas = {.key = {[INK_BLUE] = "a thread that adds",
                             [INK_AMBER] = "idle lanes of its warp",
                             [INK_FAINT] = "a warp with nothing to add"}};
    text_printf(&canvas.finding, "Over all levels: %s, %s, and %s per operand",
                counted(total.additions, "addition").text, counted(total.warps, "warp").text,
                counted(total.wavefronts, "wavefront").text);
    text_printf(&canvas.caption, "%s, in a block of %d threads", shapes[tree].caption, threads);
    const double pitch = fmin(70, (CANVAS_HEIGHT - 50.0) / levels);
    const Area heading = {CANVAS_LEFT + LEVEL_NAME_ROOM, CANVAS_TOP + 5,
                          (double)(CANVAS_WIDTH - LEVEL_NAME_ROOM - COST_ROOM) / warps, 36};
    for (int32_t warp = 0; warp < warps; warp++) {
        canvas_words(&canvas, ALIGN_CENTRE, cell_at(heading, warp, 0), "warp %d", warp);
    }
    for (int32_t level = 0; level < levels; level++) {
        const Area row = {heading.x, CANVAS_TOP + 45 + level * pitch, heading.width, 0.75 * pitch};
        for (int32_t warp = 0; warp < warps; warp++) {
            Area area = cell_at(row, warp, 0);
            area.width *= 0.95;
            add_warp(&canvas, tree, threads, level, warp, area);
        }
        const WlTreeCost cost = wl_tree_level_cost(tree, threads, level);
        name_level(&canvas, row, level);
        canvas_words(
            &canvas, ALIGN_LEFT,
            (Area){CANVAS_LEFT + CANVAS_WIDTH - COST_ROOM + 10, row.y, COST_ROOM, row.height},
            "%s, %s", counted(cost.warps, "warp").text, counted(cost.wavefronts, "wavefront").text);
    }
    return canvas;
}
