// The picture of an SM's resources, as its resident blocks fill them.
#include <math.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "cli/occupancy/sweep.h"
#include "cli/occupancy/wording.h"

enum { HEADING = 38, GAP = 12 };

// A resource is handed out in pieces: one per block, or for registers one per warp.
typedef struct {
    const char *name;
    int64_t supply, piece;
    double used, reserved; // Of a piece; the rest is lost to rounding.
    int32_t pieces_per_block;
    int32_t parts; // A piece lies in one of these, and each is a row.
} Resource;

static Resource resource_of(const Answer *answer, WlResource which) {
    const WlArch *arch = &answer->gpu.arch;
    const WlKernel *kernel = &answer->kernel;
    const WlOccupancy *result = &answer->result;
    const double registers = kernel->registers;
    const Resource resources[] = {
        [WL_WARPS] = {"warp slots", arch->max_warps_per_sm, result->warps_per_block,
                      (double)kernel->threads / WL_WARP_SIZE, 0, 1, 1},
        [WL_REGISTERS] = {"registers", arch->regs_per_sm, result->registers_charged,
                          registers * kernel->threads, 0, 1, 1},
        [WL_SHARED] = {"bytes of shared memory", result->smem_capacity, result->smem_charged,
                       (double)asked_smem(kernel), (double)result->smem_hidden, 1, 1},
        [WL_BLOCKS] = {"block slots", arch->max_blocks_per_sm, 1, 1, 0, 1, 1},
        [WL_BARRIERS] = {"barriers", arch->barriers_per_sm, kernel->barriers, kernel->barriers, 0,
                         1, 1},
    };
    if (which == WL_REGISTERS && result->registers_per_warp > 0) {
        return (Resource){"registers",
                          arch->regs_per_sm,
                          result->registers_per_warp,
                          registers * WL_WARP_SIZE,
                          0,
                          result->warps_per_block,
                          arch->warp_alloc_granularity};
    }
    return resources[which];
}

// Barriers, and shared memory that is only the system's, would be noise except where they decide.
static bool is_drawn(const Answer *answer, WlResource which) {
    const Resource resource = resource_of(answer, which);
    const bool matters = which != WL_BARRIERS && resource.used > 0;
    return resource.piece > 0 && resource.supply > 0 &&
           (matters || wl_is_limiter(&answer->result, which));
}

// The resident blocks' pieces, and where this resource decides, those of one block more.
static int64_t pieces_drawn(const Answer *answer, WlResource which) {
    return (int64_t)(answer->result.blocks_per_sm + wl_is_limiter(&answer->result, which)) *
           resource_of(answer, which).pieces_per_block;
}

static void add_clipped(Canvas *canvas, Ink ink, Area area, int64_t block) {
    area.width = fmin(area.width, CANVAS_LEFT + CANVAS_WIDTH - area.x);
    if (area.width > 0 && block > 0) {
        canvas_label(canvas, ink, area, "%lld", (long long)block);
    } else if (area.width > 0) {
        canvas_box(canvas, ink, area);
    }
}

static void add_pieces(Canvas *canvas, const Answer *answer, WlResource which, Area row) {
    const Resource resource = resource_of(answer, which);
    const double unit = row.width * resource.parts / (double)resource.supply;
    const Area first = {row.x, row.y, (double)resource.piece * unit, row.height};
    for (int64_t i = 0; i < pieces_drawn(answer, which); i++) {
        const int64_t column = i / resource.parts;
        const int64_t block = i / resource.pieces_per_block + 1;
        Area area = cell_at(first, (double)column, (double)(i % resource.parts));
        if (area.x > CANVAS_LEFT + CANVAS_WIDTH) {
            break;
        }
        if (block > answer->result.blocks_per_sm) {
            add_clipped(canvas, INK_ORANGE, area, block);
            continue;
        }
        // The last warp's idle lanes have registers too.
        const bool is_last_warp = resource.parts > 1 && (i + 1) % resource.pieces_per_block == 0;
        const double used =
            resource.used -
            (is_last_warp ? answer->result.idle_lanes * answer->kernel.registers : 0);
        const double amounts[] = {used, resource.reserved,
                                  (double)resource.piece - used - resource.reserved};
        const Ink inks[] = {INK_BLUE, INK_SKY, INK_AMBER};
        for (size_t k = 0; k < COUNT_OF(inks); k++) {
            area.width = amounts[k] * unit;
            add_clipped(canvas, inks[k], area, k == 0 ? block : 0);
            area.x += area.width;
        }
    }
}

static double rows_height(const Resource *resource) {
    return resource->parts > 1 ? 0.62 * resource->parts : 1;
}

static void add_resource(Canvas *canvas, const Answer *answer, WlResource which, Area bar) {
    const Resource resource = resource_of(answer, which);
    const Area heading = {CANVAS_LEFT, bar.y - HEADING, CANVAS_WIDTH, HEADING};
    canvas_words(canvas, ALIGN_LEFT, heading, "%s %s%s, %s per %s", grouped(resource.supply).text,
                 resource.name,
                 resource.parts > 1 ? phrase(" in %d parts", resource.parts).text : "",
                 grouped(resource.piece).text, resource.parts > 1 ? "warp" : "block");
    canvas_words(canvas, ALIGN_RIGHT, heading, "%sroom for %s",
                 wl_is_limiter(&answer->result, which) ? "THE LIMIT: " : "",
                 counted(answer->result.limit[which], "block").text);
    const Area row = {bar.x, bar.y, bar.width, bar.height / resource.parts};
    for (int32_t part = 0; part < resource.parts; part++) {
        canvas_box(canvas, INK_PALE, cell_at(row, 0, part));
    }
    add_pieces(canvas, answer, which, row);
    canvas_box(canvas, INK_GREY, (Area){bar.x + bar.width - 2, bar.y - 5, 4, bar.height + 10});
}

Canvas sm_picture(const Answer *answer) {
    const WlOccupancy *result = &answer->result;
    Canvas canvas = {.key = {[INK_BLUE] = "used by that block",
                             [INK_ORANGE] = "one block too many",
                             [INK_AMBER] = "lost to rounding",
                             [INK_SKY] = "the system's share",
                             [INK_PALE] = "unused"}};
    if (can_launch(answer)) {
        text_printf(&canvas.finding, "One SM holds %s, or %d of %d warps: %s occupancy",
                    counted(result->blocks_per_sm, "block").text, result->warps_per_sm,
                    answer->gpu.arch.max_warps_per_sm, percent(result->occupancy).text);
    } else {
        text_printf(&canvas.finding, "This cannot launch: %s",
                    result->fit == WL_FITS ? fit_text(answer) : "not even one block fits");
    }
    // The SM's edge moves left, by up to half, to show how far a block sticks out.
    double reach = 1;
    double units = 0;
    double room = CANVAS_HEIGHT;
    for (WlResource which = 0; which < WL_RESOURCE_COUNT; which++) {
        const Resource resource = resource_of(answer, which);
        if (is_drawn(answer, which)) {
            const double columns = ceil((double)pieces_drawn(answer, which) / resource.parts);
            reach = fmax(reach, columns * (double)resource.piece * resource.parts /
                                    (double)resource.supply);
            units += rows_height(&resource);
            room -= HEADING + GAP;
        }
    }
    Area bar = {CANVAS_LEFT, CANVAS_TOP, CANVAS_WIDTH / fmin(reach, 2), 0};
    for (WlResource which = 0; which < WL_RESOURCE_COUNT; which++) {
        const Resource resource = resource_of(answer, which);
        if (is_drawn(answer, which)) {
            bar.y += HEADING;
            bar.height = fmin(100, room / units) * rows_height(&resource);
            add_resource(&canvas, answer, which, bar);
            bar.y += bar.height + GAP;
        }
    }
    return canvas;
}
