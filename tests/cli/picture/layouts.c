// For seeded numbers, what can be counted and measured in a picture is what the model says.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/seeded.h"
#include "cli/occupancy/sweep.h"
#include "cli/occupancy/wording.h"
#include "cli/picture/pictures.h"
#include "results/warp_picture.h"
#include "results/warp_text.h"
#include "support/suite.h"
#include "warplab/atomics.h"
#include "warplab/latency.h"
#include "warplab/waves.h"

enum { CASES = 2000 };

static int32_t pick(int32_t lowest, int32_t highest) {
    static size_t draws;
    return lowest + (int32_t)(seeded_bits(13, draws++) % (uint32_t)(highest - lowest + 1));
}

static int32_t count_of(const Canvas *canvas, Ink ink) {
    int32_t count = 0;
    for (size_t i = 0; i < canvas->count; i++) {
        count += canvas->boxes[i].ink == ink;
    }
    return count;
}

static bool overlap(Area a, Area b) {
    return fmin(a.x + a.width, b.x + b.width) - fmax(a.x, b.x) > 1e-6 &&
           fmin(a.y + a.height, b.y + b.height) - fmax(a.y, b.y) > 1e-6;
}

static bool is_lane_or_block(const Box *box) {
    return box->ink == INK_BLUE || box->ink == INK_ORANGE;
}

// Frees it, once no box has left the slide or hidden a lane or a block.
static void finish(Canvas *canvas) {
    bool is_sound = true;
    for (size_t i = 0; i < canvas->count; i++) {
        const Box *box = &canvas->boxes[i];
        is_sound &= box->area.x >= 0 && box->area.x + box->area.width <= 1281 &&
                    box->area.y >= 100 && box->area.y + box->area.height <= 675;
        for (size_t k = 0; k < i && is_lane_or_block(box); k++) {
            is_sound &=
                !is_lane_or_block(&canvas->boxes[k]) || !overlap(box->area, canvas->boxes[k].area);
        }
    }
    ck_assert_msg(is_sound, "%s", text_string(&canvas->finding));
    canvas_free(canvas);
}

static Pattern any_pattern(void) {
    const int32_t width = pick(1, 40);
    return (Pattern){width,       pick(1, 20), pick(0, 1) ? pick(0, 4) : pick(0, 70),
                     pick(0, 70), pick(0, 40), 1 << pick(0, 4)};
}

static uint32_t any_lanes(void) {
    return pick(0, 1) ? UINT32_MAX : 1 | (uint32_t)pick(0, 0xFFFF) << pick(0, 16);
}

// The last box of that ink, before box `index`, that lies under it.
static const Box *box_under(const Canvas *canvas, size_t index, Ink ink) {
    for (size_t i = index; i-- > 0;) {
        if (canvas->boxes[i].ink == ink &&
            overlap(canvas->boxes[i].area, canvas->boxes[index].area)) {
            return &canvas->boxes[i];
        }
    }
    ck_abort_msg("nothing lies under lane %s", canvas->boxes[index].label);
}

START_TEST(each_lane_lies_on_its_own_bytes) {
    for (int32_t i = 0; i < CASES; i++) {
        const Pattern pattern = any_pattern();
        const WlAccess access = warp_access(&pattern, 0);
        const uint32_t active = any_lanes();
        const WarpLayout layout = lay_out_warp(&access, active, WARP_GLOBAL);
        Canvas canvas = warp_picture(&layout);
        // Each fetched word is either wanted or wasted, and never drawn as both.
        ck_assert_int_eq(count_of(&canvas, INK_BLUE) + count_of(&canvas, INK_AMBER),
                         wl_sector_cost(&access, active).actual * WL_SECTOR_BYTES /
                             access.word_bytes);
        const Box *sector = &canvas.boxes[0]; // The heading that comes before its words.
        for (size_t k = 0; k < canvas.count; k++) {
            const Box *lane = &canvas.boxes[k];
            sector = lane->ink == INK_NONE ? lane : sector;
            if (lane->ink == INK_BLUE) {
                const double start = strtod(sector->label + strlen("from byte"), NULL);
                const double byte =
                    start + (lane->area.x - sector->area.x) / sector->area.width * WL_SECTOR_BYTES;
                ck_assert_int_eq(llround(byte), access.address[strtol(lane->label, NULL, 10)]);
            }
        }
        finish(&canvas);
    }
}
END_TEST

START_TEST(a_coalesced_load_shows_no_waste) {
    const WlAccess access = wl_strided_access(0, 1, sizeof(float));
    const WarpLayout layout = lay_out_warp(&access, UINT32_MAX, WARP_GLOBAL);
    Canvas canvas = warp_picture(&layout);
    ck_assert_int_eq(count_of(&canvas, INK_BLUE), WL_WARP_SIZE);
    ck_assert_int_eq(count_of(&canvas, INK_AMBER) + count_of(&canvas, INK_FAINT), 0);
    finish(&canvas);
}
END_TEST

START_TEST(each_lane_lies_in_its_own_bank) {
    for (int32_t i = 0; i < CASES; i++) {
        const Pattern pattern = any_pattern();
        const WlAccess access = warp_access(&pattern, 0);
        const uint32_t active = any_lanes();
        const WlCost cost = (i % 2 ? wl_shared_load_cost : wl_shared_store_cost)(&access, active);
        const WarpLayout layout =
            lay_out_warp(&access, active, i % 2 ? WARP_SHARED_LOAD : WARP_SHARED_STORE);
        Canvas canvas = warp_picture(&layout);
        ck_assert_int_eq(layout.rows, cost.actual);
        ck_assert_int_eq(count_of(&canvas, INK_ORANGE) > 0, cost.actual > cost.ideal);
        for (size_t k = 0; k < canvas.count; k++) {
            const Box *lane = &canvas.boxes[k];
            if (is_lane_or_block(lane)) {
                const Box *column = box_under(&canvas, k, INK_FAINT);
                const uint64_t last_byte =
                    access.address[strtol(lane->label, NULL, 10)] + (uint64_t)access.word_bytes - 1;
                ck_assert_int_eq(strtol(column[-1].label, NULL, 10), last_byte / 4 % WL_BANKS);
            }
        }
        finish(&canvas);
    }
}
END_TEST

START_TEST(the_terminal_shows_as_many_sectors) {
    for (int32_t i = 0; i < CASES; i++) {
        const Pattern pattern = any_pattern();
        const WarpLayout layout = first_warp(&pattern, WARP_GLOBAL);
        Text text = {0};
        text_add_warp_picture(&text, &layout);
        int32_t sectors = 0;
        for (const char *c = strstr(text_string(&text), "from byte"); *c; c++) {
            sectors += *c == '[';
        }
        ck_assert_int_eq(layout.rows, wl_pieces_touched(&layout.access, WL_LINE_BYTES));
        ck_assert(strstr(text_string(&text), "more rows") || sectors == layout.cost.actual);
        text_free(&text);
    }
}
END_TEST

START_TEST(padding_ends_the_conflict) {
    int32_t cured = 0;
    for (int32_t i = 0; i < CASES; i++) {
        const Pattern pattern = any_pattern();
        Pattern padded;
        if (find_padding(&pattern, &padded)) {
            const WlCost cost = first_warp(&padded, WARP_SHARED_LOAD).cost;
            ck_assert_int_eq(cost.actual, cost.ideal);
            Canvas canvas = padding_picture(&pattern, &padded, false);
            double last_wait = 0;
            for (size_t k = 0; k < canvas.count; k++) {
                last_wait = canvas.boxes[k].ink == INK_ORANGE ? canvas.boxes[k].area.x : last_wait;
            }
            ck_assert(last_wait > 0 && last_wait < 640);
            finish(&canvas);
            cured++;
        }
    }
    ck_assert_int_gt(cured, CASES / 10);
}
END_TEST

// Only a block that is not resident may cross the SM's edge, and the limiter's must.
START_TEST(an_sm_holds_the_models_blocks_and_no_more) {
    for (int32_t i = 0; i < CASES; i++) {
        Answer answer = {
            .gpu = card_of_arch(wl_arch_at((size_t)pick(0, (int32_t)wl_arch_count() - 1))),
            .kernel = {.threads = pick(1, 1100) >> pick(0, 3) | 1,
                       .registers = pick(0, 130) >> pick(0, 2),
                       .dynamic_smem = pick(0, 70000) >> pick(0, 8),
                       .barriers = pick(0, 16) * pick(0, 1)}};
        judge_launch(&answer, (Shape){0});
        Canvas canvas = sm_picture(&answer);
        int64_t blocks = 0;
        int32_t crossings = 0;
        double edge = 0;
        double reach = 0;
        for (size_t k = 0; k < canvas.count; k++) {
            const Box *box = &canvas.boxes[k];
            const double right = box->area.x + box->area.width - 1e-6;
            if (box->ink == INK_PALE) {
                edge = box->area.x + box->area.width;
            } else if (box->ink == INK_GREY) { // It closes a bar.
                crossings += reach > edge;
                reach = 0;
            } else if (box->ink == INK_ORANGE) {
                reach = fmax(reach, right);
            } else if (box->ink != INK_NONE) {
                ck_assert(right <= edge);
                blocks = box->ink == INK_BLUE ? strtol(box->label, NULL, 10) : blocks;
            }
        }
        ck_assert_int_eq(blocks, answer.result.blocks_per_sm);
        for (WlResource resource = 0; resource < WL_RESOURCE_COUNT; resource++) {
            crossings -= wl_is_limiter(&answer.result, resource);
        }
        ck_assert(crossings == 0 || !can_launch(&answer));
        finish(&canvas);
    }
}
END_TEST

START_TEST(warps_have_the_models_idle_lanes) {
    for (int32_t i = 0; i < 100; i++) {
        const int32_t width = pick(1, 32);
        const int32_t height = pick(1, 32);
        const WlOccupancy result =
            wl_occupancy(wl_arch_find(9, 0), &(WlKernel){.threads = width * height});
        Canvas canvas = warps_picture(width, height);
        ck_assert_int_eq(count_of(&canvas, INK_PALE), result.idle_lanes);
        finish(&canvas);
    }
}
END_TEST

START_TEST(a_scheduler_is_as_busy_as_littles_law_says) {
    for (int32_t i = 0; i < 100; i++) {
        const int32_t warps = pick(1, 16);
        const int32_t in_flight = pick(1, 4);
        const int32_t latency = pick(1, 32);
        Canvas canvas = latency_picture(warps, in_flight, latency);
        // Whole turns of the first scheduler, which ends where the second heading stands.
        int32_t clocks = 0;
        int32_t busy = 0;
        const int32_t turn = warps * in_flight > latency ? warps * in_flight : latency;
        for (size_t k = 0; k < canvas.count && clocks < 4 * turn; k++) {
            clocks += canvas.boxes[k].ink == INK_GREEN || canvas.boxes[k].ink == INK_ORANGE;
            busy += canvas.boxes[k].ink == INK_GREEN;
        }
        ck_assert_double_eq_tol((double)busy / clocks,
                                wl_sustained_rate(1, latency, warps * in_flight), 1e-9);
        finish(&canvas);
    }
}
END_TEST

START_TEST(waves_are_as_full_as_the_model_says) {
    for (int32_t i = 0; i < 100; i++) {
        const int32_t grid = pick(1, 300);
        const int32_t sms = pick(1, 40);
        const int32_t resident = pick(1, 8);
        Canvas canvas = waves_picture(grid, sms, resident);
        ck_assert_int_eq(count_of(&canvas, INK_BLUE), grid);
        ck_assert_double_eq_tol((double)grid / (grid + count_of(&canvas, INK_PALE)),
                                wl_waves(grid, sms, resident).wave_fill, 1e-9);
        finish(&canvas);
    }
}
END_TEST

START_TEST(a_tile_has_its_halo_on_every_side) {
    for (int32_t i = 0; i < 100; i++) {
        const Pattern block = any_pattern();
        const int32_t outputs = pick(1, 16);
        const int32_t halo = pick(0, 15);
        Canvas canvas = tile_picture(&block, outputs, 2 * halo + 1);
        const Area tile = canvas.boxes[0].area;
        const Area inner = canvas.boxes[1].area;
        const double pixel = inner.width / block.width;
        ck_assert_double_eq_tol(inner.height / pixel, block.height * outputs, 1e-6);
        ck_assert_double_eq_tol((inner.x - tile.x) / pixel, halo, 1e-6);
        ck_assert_double_eq_tol((inner.y - tile.y) / pixel, halo, 1e-6);
        ck_assert_double_eq_tol((tile.width - inner.width) / pixel, 2 * halo, 1e-6);
        ck_assert_double_eq_tol((tile.height - inner.height) / pixel, 2 * halo, 1e-6);
        canvas_free(&canvas);
    }
}
END_TEST

START_TEST(an_fft_keeps_the_outputs_whose_filter_does_not_wrap) {
    for (int32_t filter = 3; filter <= 31; filter += 2) {
        Canvas canvas = overlap_save_picture(filter);
        const Area tile = canvas.boxes[0].area;
        const Area kept = canvas.boxes[1].area;
        const Area near = canvas.boxes[2].area;
        const Area wrapped = canvas.boxes[3].area;
        ck_assert_double_eq_tol((near.width + wrapped.width) / tile.width * 64, filter, 1e-6);
        ck_assert_double_eq_tol(kept.x - tile.x, wrapped.width, 1e-6);
        ck_assert_double_eq_tol(kept.x + kept.width, wrapped.x, 1e-6);
        finish(&canvas);
    }
}
END_TEST

START_TEST(each_lane_lies_under_its_bin_in_one_of_the_models_turns) {
    for (int32_t i = 0; i < CASES; i++) {
        const int32_t bins = pick(1, 64);
        const WlAccess access = histogram_warp(bins, pick(0, 1) * pick(0, 100));
        Canvas canvas = turns_picture(&access, bins);
        ck_assert_int_eq(count_of(&canvas, INK_PALE), wl_atomic_turns(&access));
        ck_assert_int_eq(count_of(&canvas, INK_BLUE), wl_pieces_touched(&access, 4));
        ck_assert_int_eq(count_of(&canvas, INK_BLUE) + count_of(&canvas, INK_ORANGE), WL_WARP_SIZE);
        for (size_t k = 0; k < canvas.count; k++) {
            Box *lane = &canvas.boxes[k];
            if (is_lane_or_block(lane)) {
                box_under(&canvas, k, INK_PALE);
                const Area area = lane->area;
                lane->area = (Area){area.x, 0, area.width, area.y}; // All that is above it.
                ck_assert_int_eq(4 * strtol(box_under(&canvas, k, INK_SKY)->label, NULL, 10),
                                 access.address[strtol(lane->label, NULL, 10)]);
                lane->area = area;
            }
        }
        finish(&canvas);
    }
}
END_TEST

// Each stage is drawn once whole and once in chunks, which are as wide together.
START_TEST(chunks_add_up_to_the_whole_trip) {
    for (int32_t i = 0; i < CASES / 10; i++) {
        const int32_t chunks = pick(1, MOST_DRAWN_CHUNKS), kernel_pct = pick(1, 1000);
        Canvas canvas = streams_picture(chunks, pick(1, 8), kernel_pct, pick(1, 2));
        double widths[INK_NONE + 1] = {0};
        for (size_t k = 0; k < canvas.count; k++) {
            widths[canvas.boxes[k].ink] += canvas.boxes[k].area.width;
        }
        ck_assert_int_eq(count_of(&canvas, INK_GREEN), 1 + chunks);
        ck_assert_double_eq_tol(widths[INK_GREEN], widths[INK_BLUE], 1e-6);
        ck_assert_double_eq_tol(100 * widths[INK_ORANGE] / widths[INK_BLUE], kernel_pct, 1e-6);
        finish(&canvas);
    }
}
END_TEST

START_TEST(a_threads_loads_line_up_with_its_outputs) {
    for (int32_t i = 0; i < 100; i++) {
        const Pattern block = any_pattern();
        const int32_t outputs = pick(1, 16);
        const int32_t depth = pick(1, 64);
        Canvas canvas = product_picture(&block, outputs, depth);
        const Area tile = canvas.boxes[2].area;
        const Area from_a = canvas.boxes[3].area;
        const Area from_b = canvas.boxes[4].area;
        const Area own = canvas.boxes[5].area;
        const double cell = own.width / outputs;
        ck_assert_double_eq_tol(tile.width / own.width, block.width, 1e-6);
        ck_assert_double_eq_tol(tile.height / own.height, block.height, 1e-6);
        ck_assert_double_eq_tol(canvas.boxes[0].area.width / cell, depth, 1e-6);
        ck_assert_double_eq_tol(from_a.width * from_a.height / cell / cell, outputs, 1e-6);
        ck_assert_double_eq_tol(from_b.width * from_b.height / cell / cell, outputs, 1e-6);
        ck_assert_double_eq_tol(from_a.y, own.y, 1e-6);
        ck_assert_double_eq_tol(from_b.x, own.x, 1e-6);
        canvas_free(&canvas);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_lane_lies_on_its_own_bytes);
    tcase_add_test(tests, a_coalesced_load_shows_no_waste);
    tcase_add_test(tests, each_lane_lies_in_its_own_bank);
    tcase_add_test(tests, the_terminal_shows_as_many_sectors);
    tcase_add_test(tests, padding_ends_the_conflict);
    tcase_add_test(tests, an_sm_holds_the_models_blocks_and_no_more);
    tcase_add_test(tests, warps_have_the_models_idle_lanes);
    tcase_add_test(tests, a_scheduler_is_as_busy_as_littles_law_says);
    tcase_add_test(tests, waves_are_as_full_as_the_model_says);
    tcase_add_test(tests, a_tile_has_its_halo_on_every_side);
    tcase_add_test(tests, an_fft_keeps_the_outputs_whose_filter_does_not_wrap);
    tcase_add_test(tests, each_lane_lies_under_its_bin_in_one_of_the_models_turns);
    tcase_add_test(tests, chunks_add_up_to_the_whole_trip);
    tcase_add_test(tests, a_threads_loads_line_up_with_its_outputs);
}
