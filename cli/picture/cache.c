// The picture of what an SM's resident blocks keep in L1.
#include <math.h>

#include "cli/picture/pictures.h"

enum { HEADING = 38 };

Canvas cache_picture(int32_t blocks, int32_t bytes_per_block, int32_t cache_bytes) {
    const int64_t total = (int64_t)blocks * bytes_per_block;
    Canvas canvas = {.key = {[INK_BLUE] = "a block's data that has room",
                             [INK_ORANGE] = "one that pushes others out"}};
    text_printf(&canvas.finding, "The data of %s is %.3g times the size of L1",
                counted(blocks, "resident block").text, (double)total / cache_bytes);
    text_add(&canvas.caption, "All of an SM's resident blocks share one L1 cache");
    const double unit = CANVAS_WIDTH / fmax((double)total, cache_bytes);
    const Area heading = {CANVAS_LEFT, CANVAS_TOP + 50, CANVAS_WIDTH, HEADING};
    canvas_words(&canvas, ALIGN_LEFT, heading, "L1: at most %s bytes", grouped(cache_bytes).text);
    canvas_box(&canvas, INK_GREY, (Area){CANVAS_LEFT, heading.y + 44, cache_bytes * unit, 140});
    canvas_words(&canvas, ALIGN_LEFT, cell_at(heading, 0, 6), "the blocks: %d x %s = %s bytes",
                 blocks, grouped(bytes_per_block).text, grouped(total).text);
    const Area first = {CANVAS_LEFT, cell_at(heading, 0, 6).y + 44, bytes_per_block * unit, 140};
    for (int32_t block = 0; block < blocks; block++) {
        canvas_label(&canvas, block < cache_bytes / bytes_per_block ? INK_BLUE : INK_ORANGE,
                     cell_at(first, block, 0), "%d", block + 1);
    }
    return canvas;
}
