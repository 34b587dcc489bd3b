// warplab access: draws and counts what a strided pattern costs, in global and in shared memory.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/files.h"
#include "base/json.h"
#include "cli/commands.h"
#include "cli/picture/drawing.h"
#include "cli/picture/pictures.h"
#include "results/owned.h"
#include "results/staging.h"
#include "results/warp_text.h"

typedef struct {
    int32_t sectors, wavefronts;
} BlockCost;

static BlockCost block_cost(const Pattern *pattern) {
    BlockCost cost = {0};
    for (int32_t warp = 0; warp < warps_of(pattern); warp++) {
        const WlAccess access = warp_access(pattern, warp);
        cost.sectors += wl_pieces_touched(&access, WL_SECTOR_BYTES);
        cost.wavefronts += wl_bank_wavefronts(&access);
    }
    return cost;
}

static double useful_share(const WarpLayout *global) {
    return (double)wl_pieces_touched(&global->access, 1) / (global->cost.actual * WL_SECTOR_BYTES);
}

static void print_json(const Pattern *pattern) {
    const WarpLayout global = first_warp(pattern, WARP_GLOBAL);
    const WarpLayout shared = first_warp(pattern, WARP_SHARED_LOAD);
    const BlockCost block = block_cost(pattern);
    Pattern padded;
    Json json = {0};
    json_open_object(&json, NULL);
    json_number(&json, "lanes", global.access.lanes);
    json_number(&json, "sectors", global.cost.actual);
    json_number(&json, "ideal_sectors", global.cost.ideal);
    json_number(&json, "lines", wl_pieces_touched(&global.access, WL_LINE_BYTES));
    json_number(&json, "l1_passes", wl_l1_wavefronts(&global.access));
    json_number(&json, "useful_share", useful_share(&global));
    json_number(&json, "wavefronts", shared.cost.actual);
    json_number(&json, "ideal_wavefronts", shared.cost.ideal);
    json_number(&json, "store_wavefronts", first_warp(pattern, WARP_SHARED_STORE).cost.actual);
    json_number(&json, "padded_stride",
                find_padding(pattern, &padded) ? (double)pitch_of(&padded) : NAN);
    json_open_object(&json, "block");
    json_number(&json, "warps", warps_of(pattern));
    json_number(&json, "sectors", block.sectors);
    json_number(&json, "wavefronts", block.wavefronts);
    json_close_object(&json);
    json_close_object(&json);
    fputs(text_string(&json.text), stdout);
    text_free(&json.text);
}

static void print_layout(const char *title, const WarpLayout *layout) {
    Text text = {0};
    text_add_warp_cost(&text, layout);
    text_add(&text, ".\n");
    text_add_warp_picture(&text, layout);
    heading(title);
    fputs(text_string(&text), stdout);
    text_free(&text);
}

static void print_pictures(const Pattern *pattern) {
    const WarpLayout global = first_warp(pattern, WARP_GLOBAL);
    const WarpLayout shared = first_warp(pattern, WARP_SHARED_LOAD);
    say(NULL, "%s.", pattern_text(pattern).text);
    if (warps_of(pattern) > 1) {
        const BlockCost block = block_cost(pattern);
        say(NULL, "The block's %d warps take %s or %s in all. This is the first of them.",
            warps_of(pattern), counted(block.sectors, "sector").text,
            counted(block.wavefronts, "wavefront").text);
    }
    print_layout("If the array is in global memory", &global);
    say(NULL, "It touches %s, and wants %s of the bytes in its sectors.",
        counted(global.rows, "line").text, percent(useful_share(&global)).text);
    say(NULL, "Passes through L1, if the load hits there: %d.", wl_l1_wavefronts(&global.access));
    print_layout("If the array is in shared memory", &shared);
    const int32_t stored = first_warp(pattern, WARP_SHARED_STORE).cost.actual;
    if (stored != shared.cost.actual) {
        say(NULL, "That is for a load. A store takes %s.", counted(stored, "wavefront").text);
    }
    Pattern padded;
    if (find_padding(pattern, &padded)) {
        say(NULL, "Padding the %s of %s to %s words ends this warp's conflict.",
            pitch_is_in_y(pattern) ? "row stride" : "stride", grouped(pitch_of(pattern)).text,
            grouped(pitch_of(&padded)).text);
    }
}

static bool draw_as(const char *folder, const char *name, Canvas canvas) {
    return draw_canvas_in(canvas, folder, name) == STATUS_DONE;
}

static bool draw_pictures(const Pattern *pattern, const char *folder) {
    Pattern padded;
    return draw_as(folder, "sectors.svg", lanes_picture(pattern, WARP_GLOBAL)) &&
           draw_as(folder, "banks.svg", lanes_picture(pattern, WARP_SHARED_LOAD)) &&
           draw_as(folder, "warps.svg", warps_picture(pattern->width, pattern->height)) &&
           (!find_padding(pattern, &padded) ||
            draw_as(folder, "padding.svg", padding_picture(pattern, &padded, false)));
}

int command_access(Arguments *arguments) {
    Pattern pattern = default_pattern();
    const char *folder = NULL;
    Format format = FORMAT_TABLE;
    const Option table[] = {
        {.help = "usage: warplab access [OPTION...]\n\n"
                 "Draws and counts what one load costs a warp, if thread (x, y) touches the word\n"
                 "offset + x * stride + y * row-stride. It needs no GPU and no toolkit.\n"},
        PATTERN_OPTIONS(&pattern),
        {"--out", "DIR", "draw sectors.svg, banks.svg, warps.svg and any padding.svg there too",
         .text = &folder},
        format_option_without_csv(&format),
        {.help = "\nimage[y][x] with rows of 4096 floats: --threads 3x16 --row-stride 4096\n"
                 "tile[x][y] with rows of 32 floats: --threads 32x8 --stride 32 --row-stride 1"},
        {0},
    };
    read_options(arguments, table);
    finish_pattern(&pattern);
    if (folder) {
        require_replaceable(folder, (const char *const[]){"sectors.svg", "banks.svg", "warps.svg",
                                                          "padding.svg", NULL});
    }
    if (format == FORMAT_JSON) {
        print_json(&pattern);
    } else {
        print_pictures(&pattern);
    }
    return !folder || draw_pictures(&pattern, folder) ? STATUS_DONE : STATUS_FAILED;
}
