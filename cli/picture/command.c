// warplab picture: draws a handout's picture with other numbers.
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cli/commands.h"
#include "cli/picture/drawing.h"
#include "cli/picture/pictures.h"
#include "cli/picture/trees.h"
#include "results/print_words.h"
#include "warplab/waves.h"

enum { MOST_PLACES = 4096, MOST_DIVERGING_THREADS = 256 };

typedef struct {
    Pattern pattern;
    int32_t filter, outputs, latency, warps, in_flight, grid, sms, resident, bytes, l1;
    int32_t paths, passes, group;
    WlTree tree;
    int32_t bins, skew;
    int32_t chunks, streams, kernel, engines;
    int32_t depth;
} Numbers;

static Canvas draw_sectors(const Numbers *numbers) {
    return lanes_picture(&numbers->pattern, WARP_GLOBAL);
}

static Canvas draw_banks(const Numbers *numbers) {
    return lanes_picture(&numbers->pattern, WARP_SHARED_LOAD);
}

static Canvas draw_padded(const Numbers *numbers, bool is_l1) {
    Pattern padded;
    if (!find_padding(&numbers->pattern, &padded)) {
        fail(STATUS_USAGE, "this pattern has no bank conflict that padding cures; try --stride 32, "
                           "or `warplab picture banks`");
    }
    return padding_picture(&numbers->pattern, &padded, is_l1);
}

static Canvas draw_padding(const Numbers *numbers) {
    return draw_padded(numbers, false);
}

static Canvas draw_l1_padding(const Numbers *numbers) {
    return draw_padded(numbers, true);
}

static Canvas draw_warps(const Numbers *numbers) {
    return warps_picture(numbers->pattern.width, numbers->pattern.height);
}

static Canvas draw_tile(const Numbers *numbers) {
    if (numbers->filter % 2 == 0) {
        fail(STATUS_USAGE, "--filter takes an odd number, so that the filter has a centre");
    }
    return tile_picture(&numbers->pattern, numbers->outputs, numbers->filter);
}

static Canvas draw_overlap_save(const Numbers *numbers) {
    if (numbers->filter % 2 == 0 || numbers->filter > LARGEST_FFT_FILTER) {
        fail(STATUS_USAGE, "--filter takes an odd number up to %d here", LARGEST_FFT_FILTER);
    }
    return overlap_save_picture(numbers->filter);
}

static Canvas draw_product(const Numbers *numbers) {
    return product_picture(&numbers->pattern, numbers->outputs, numbers->depth);
}

static Canvas draw_latency(const Numbers *numbers) {
    return latency_picture(numbers->warps, numbers->in_flight, numbers->latency);
}

static Canvas draw_waves(const Numbers *numbers) {
    const WlWaves spread = wl_waves(numbers->grid, numbers->sms, numbers->resident);
    if (spread.waves * spread.wave_blocks > MOST_PLACES) {
        fail(STATUS_USAGE,
             "these waves have more than the %d places that fit a picture; use smaller numbers, "
             "or count them with `warplab occupancy --grid`",
             MOST_PLACES);
    }
    return waves_picture(numbers->grid, numbers->sms, numbers->resident);
}

static Canvas draw_cache(const Numbers *numbers) {
    return cache_picture(numbers->resident, numbers->bytes, numbers->l1);
}

static int32_t diverging_threads(const Numbers *numbers) {
    const int32_t threads = numbers->pattern.width * numbers->pattern.height;
    if (threads > MOST_DIVERGING_THREADS) {
        fail(STATUS_USAGE, "this picture has room for %d threads; give fewer to --threads",
             MOST_DIVERGING_THREADS);
    }
    return threads;
}

static Canvas draw_paths(const Numbers *numbers) {
    return paths_picture(diverging_threads(numbers), numbers->group, numbers->paths);
}

static Canvas draw_loops(const Numbers *numbers) {
    return loops_picture(diverging_threads(numbers), numbers->group, numbers->passes);
}

static Canvas draw_tree(const Numbers *numbers) {
    return tree_picture(numbers->tree, numbers->pattern.width * numbers->pattern.height);
}

static Canvas draw_tree_warps(const Numbers *numbers) {
    return tree_warps_picture(numbers->tree, numbers->pattern.width * numbers->pattern.height);
}

static Canvas draw_turns(const Numbers *numbers) {
    const WlAccess access = histogram_warp(numbers->bins, numbers->skew);
    return turns_picture(&access, numbers->bins);
}

static Canvas draw_streams(const Numbers *numbers) {
    return streams_picture(numbers->chunks, numbers->streams, numbers->kernel, numbers->engines);
}

#define PATTERN_FLAGS "--threads --stride --row-stride --offset --word"

typedef struct {
    const char *name;
    Canvas (*draw)(const Numbers *numbers);
    const char *flags; // Those of the command's options that it takes.
    const char *help;
} PictureKind;

static const PictureKind kinds[] = {
    {"sectors", draw_sectors, PATTERN_FLAGS, "a warp's lanes over global memory"},
    {"banks", draw_banks, PATTERN_FLAGS, "a warp's lanes over shared memory"},
    {"padding", draw_padding, PATTERN_FLAGS, "their banks, before and after padding"},
    {"l1-padding", draw_l1_padding, PATTERN_FLAGS, "the same in L1"},
    {"warps", draw_warps, "--threads", "how warps cut through a block"},
    {"tile", draw_tile, "--threads --word --filter --outputs", "a block's pixels with their halo"},
    {"overlap-save", draw_overlap_save, "--filter", "an FFT's tile and the outputs that it keeps"},
    {"product", draw_product, "--threads --outputs --depth", "a block's tile of a matrix product"},
    {"latency", draw_latency, "--latency --warps --in-flight", "a scheduler's warps covering it"},
    {"waves", draw_waves, "--grid --sms --resident", "a grid over the SMs"},
    {"cache", draw_cache, "--resident --bytes --l1", "the resident blocks' data against L1"},
    {"paths", draw_paths, "--threads --group --paths", "the paths that warps run, also sorted"},
    {"loops", draw_loops, "--threads --group --passes", "the same for loops of unequal length"},
    {"tree", draw_tree, "--threads --shape", "the sums of a reduction or scan, level by level"},
    {"tree-warps", draw_tree_warps, "--threads --shape", "the threads that add them"},
    {"turns", draw_turns, "--bins --skew", "a warp's atomics on a histogram, as L2 serves them"},
    {"streams", draw_streams, "--chunks --streams --kernel --engines",
     "an array's copies and its kernel, in one piece and in chunks"},
};

static char *help_with_kinds(const Option *options) {
    Text help = {0};
    text_add(&help,
             "usage: warplab picture KIND [OPTION...] --plot FILE\n\n"
             "Draws a mechanism from the model. `warplab occupancy --plot FILE` draws an SM.\n\n");
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        text_printf(&help, "  %-14s%s\n%16s%s\n", kinds[i].name, kinds[i].help, "", kinds[i].flags);
    }
    char *rows = help_text(options);
    text_printf(&help, "\n%s", rows);
    free(rows);
    return text_release(&help);
}

static const PictureKind *read_kind_and_options(Arguments *arguments, const Option *options) {
    char *help = help_with_kinds(options);
    const PictureKind *kind = NULL;
    for (size_t i = 0; i < COUNT_OF(kinds) && !kind; i++) {
        kind = take_flag(arguments, kinds[i].name) ? &kinds[i] : NULL;
    }
    while (*arguments->next || !kind) {
        if (take_help(arguments)) {
            exit_with_help(help);
        }
        if (!kind) {
            fail(STATUS_USAGE,
                 "name the kind of picture first; `warplab picture --help` lists them");
        }
        const char *word = *arguments->next;
        const Phrase flag = phrase("%.*s", (int)strcspn(word, "="), word);
        const bool applies = same_string(flag.text, "--plot") || lists_word(kind->flags, flag.text);
        if (!applies || !take_option(arguments, options)) {
            fail(STATUS_USAGE, "a picture of %s takes %s and --plot, not '%s'", kind->name,
                 kind->flags, word);
        }
    }
    free(help);
    return kind;
}

int command_picture(Arguments *arguments) {
    Numbers numbers = {.pattern = default_pattern(),
                       .filter = 3,
                       .outputs = 1,
                       .depth = 8,
                       .latency = 4,
                       .warps = 1,
                       .in_flight = 1,
                       .grid = 9,
                       .sms = 4,
                       .resident = 2,
                       .bins = 32,
                       .chunks = 4,
                       .streams = 4,
                       .kernel = 100,
                       .engines = 2,
                       .bytes = 32768,
                       .l1 = 262144,
                       .paths = 2,
                       .passes = 8,
                       .group = 8};
    const char *path = NULL;
    const Option table[] = {
        {"--plot", "FILE", "the picture, as .svg, .png or .pdf", .read = read_plot_file,
         (void *)&path},
        PATTERN_OPTIONS(&numbers.pattern),
        {"--filter", "N", "the filter's side, an odd number", .number = &numbers.filter, 1, 99},
        {"--outputs", "N",
         "a thread's outputs: a column in a tile, and a square's side in a product",
         .number = &numbers.outputs, 1, 64},
        {"--depth", "N", "the values of k in shared memory", .number = &numbers.depth, 1, 64},
        {"--latency", "CLOCKS", "an instruction's latency", .number = &numbers.latency, 1, 64},
        {"--warps", "N", "the warps that take turns", .number = &numbers.warps, 1, 16},
        {"--in-flight", "N", "independent instructions per warp", .number = &numbers.in_flight, 1,
         16},
        {"--grid", "N", "blocks in the grid", .number = &numbers.grid, 1, MOST_PLACES},
        {"--sms", "N", "SMs", .number = &numbers.sms, 1, MOST_PLACES},
        {"--resident", "N", "blocks per SM", .number = &numbers.resident, 1, 32},
        {"--bytes", "N", "data per block", .number = &numbers.bytes, 1, INT32_MAX},
        {"--l1", "N", "the cache's bytes", .number = &numbers.l1, 1, INT32_MAX},
        {"--paths", "N", "thread t takes path t / group % paths", .number = &numbers.paths, 1, 32},
        {"--passes", "N", "a group's first thread loops so often, and the rest once",
         .number = &numbers.passes, 1, 32},
        {"--group", "N", "neighbouring threads per group", .number = &numbers.group, 1,
         MOST_DIVERGING_THREADS},
        {"--bins", "N", "the bins, up to 64", .number = &numbers.bins, 1, 64},
        {"--skew", "PERCENT", "the values that are forced into bin 0", .number = &numbers.skew, 0,
         100},
        {"--chunks", "N", "chunks", .number = &numbers.chunks, 1, MOST_DRAWN_CHUNKS},
        {"--streams", "N", "streams that they take in turn", .number = &numbers.streams, 1,
         MOST_DRAWN_CHUNKS},
        {"--kernel", "PERCENT", "the kernel's time, of one copy's", .number = &numbers.kernel, 1,
         1000},
        {"--engines", "N", "copy engines, 1 or 2", .number = &numbers.engines, 1, 2},
        tree_shape_option(&numbers.tree),
        {0},
    };
    const PictureKind *kind = read_kind_and_options(arguments, table);
    if (!path) {
        fail(STATUS_USAGE, "say where the picture goes, as in --plot %s.svg", kind->name);
    }
    finish_pattern(&numbers.pattern);
    return draw_canvas(kind->draw(&numbers), path);
}
