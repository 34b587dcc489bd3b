#include "warplab/transfers.h"

#include <math.h>

#include "base/seeded.h"
#include "support/suite.h"

enum { MOST_CHUNKS = 20 };

static int32_t pick(int32_t lowest, int32_t highest) {
    static size_t draws;
    return lowest + (int32_t)(seeded_bits(17, draws++) % (uint32_t)(highest - lowest + 1));
}

static double trip_ns(WlLink link, double bytes, double kernel_ns, int32_t chunks,
                      int32_t streams) {
    return wl_pipeline_ns(&link, &(WlPipeline){bytes, kernel_ns, chunks, streams, true}, NULL);
}

START_TEST(an_ideal_pipeline_follows_the_textbook) {
    for (int32_t i = 0; i < 500; i++) {
        const double copy = pick(1, 1000), kernel = pick(1, 1000);
        const int32_t chunks = pick(1, MOST_CHUNKS);
        const double sum = 2 * copy + kernel, longest = fmax(copy, kernel);
        ck_assert_double_eq_tol(trip_ns(wl_ideal_link(1), copy, kernel, chunks, 1), sum, 1e-6);
        ck_assert_double_eq_tol(trip_ns(wl_ideal_link(1), copy, kernel, chunks, 3),
                                longest + (sum - longest) / chunks, 1e-6);
    }
}
END_TEST

// Four chunks, whose three steps take 1 each.
START_TEST(each_limit_has_its_price) {
    WlLink link = wl_ideal_link(1);
    ck_assert_double_eq(trip_ns(link, 4, 4, 4, 4), 6);
    ck_assert_double_eq(trip_ns(link, 4, 4, 4, 2), 7);
    link.both_ways_gb_s = 4.0 / 3; // The two steps in which both copies run now take 1.5 each.
    ck_assert_double_eq_tol(trip_ns(link, 4, 4, 4, 4), 7, 1e-9);
    link.copy_engines = 1;
    ck_assert_double_eq(trip_ns(link, 4, 4, 4, 4), 8);
    link = wl_ideal_link(1);
    link.queued_copy.call_ns = link.queued_launch.call_ns = 10;
    ck_assert_double_eq(trip_ns(link, 4, 4, 4, 4), 121);
    link = wl_ideal_link(1);
    link.queued_copy.gap_ns = 1;
    ck_assert_double_eq(trip_ns(link, 4, 4, 4, 4), 11);
    link = wl_ideal_link(1);
    link.handover_ns = 2; // One stream pays for all eleven, and four only for one chunk's two.
    ck_assert_double_eq(trip_ns(link, 4, 4, 4, 1), 12 + 11 * 2);
    ck_assert_double_eq(trip_ns(link, 4, 4, 1, 4), 12 + 2 * 2);
    ck_assert_double_eq(trip_ns(link, 4, 4, 4, 4), 6 + 2 * 2);
    link = wl_ideal_link(1);
    ck_assert_double_eq(wl_pipeline_ns(&link, &(WlPipeline){4, 4, 4, 1, true, 3}, NULL), 4 * 5);
}
END_TEST

START_TEST(pageable_memory_overlaps_nothing) {
    WlLink link = wl_ideal_link(100);
    link.copies[WL_PAGEABLE_UP] = (WlCopyCost){5, 1};
    link.copies[WL_PAGEABLE_DOWN] = (WlCopyCost){7, 2};
    ck_assert_double_eq(wl_pipeline_ns(&link, &(WlPipeline){40, 8, 4, 4, false}, NULL),
                        40 + 8 + 20 + 4 * (5 + 7));
}
END_TEST

START_TEST(only_the_first_piece_has_its_own_rate) {
    const WlCopyCost staged = {100, 8, 4};
    ck_assert_double_eq(wl_copy_ns((WlCopyCost){100, 8}, 4000), 600);
    ck_assert_double_eq(wl_copy_ns(staged, 4000), 1100);
    ck_assert_double_eq(wl_copy_ns(staged, WL_STAGED_BYTES + 4000.0), 600 + WL_STAGED_BYTES / 4.0);
}
END_TEST

START_TEST(only_a_tiny_copy_has_its_own_line) {
    const WlCopyCost cost = {100, 8, 0, 50, 2};
    ck_assert_double_eq(wl_copy_ns(cost, WL_TINY_BYTES), 50 + WL_TINY_BYTES / 2.0);
    ck_assert_double_eq(wl_copy_ns(cost, WL_TINY_BYTES + 8), 101 + WL_TINY_BYTES / 8.0);
}
END_TEST

static bool are_apart(WlSpan a, WlSpan b) {
    return a.end_ns <= b.start_ns || b.end_ns <= a.start_ns;
}

START_TEST(no_stream_and_no_unit_does_two_things_at_once) {
    for (int32_t i = 0; i < 500; i++) {
        WlLink link = wl_ideal_link(pick(5, 50));
        link.both_ways_gb_s *= pick(50, 110) / 100.0;
        link.copy_engines = pick(1, 2);
        link.queued_copy = (WlQueuedCost){pick(0, 40), pick(0, 40)};
        link.queued_launch = (WlQueuedCost){pick(0, 40), pick(0, 40)};
        const WlPipeline job = {pick(1, 50000), pick(0, 3000), pick(1, MOST_CHUNKS), pick(1, 5),
                                true};
        WlSpan spans[MOST_CHUNKS][WL_STAGE_COUNT];
        const double end_ns = wl_pipeline_ns(&link, &job, spans);
        bool is_sound = end_ns == spans[job.chunks - 1][WL_DOWNLOAD].end_ns;
        for (int32_t a = 0; a < job.chunks * 3; a++) {
            for (int32_t b = 0; b < a; b++) {
                const WlSpan late = spans[a / 3][a % 3], early = spans[b / 3][b % 3];
                const bool is_ordered = a % 3 == b % 3 || (a / 3 - b / 3) % job.streams == 0;
                const bool take_turns = link.copy_engines == 1 && a % 3 != 1 && b % 3 != 1;
                is_sound &= is_ordered ? early.end_ns <= late.start_ns
                                       : !take_turns || are_apart(early, late);
            }
        }
        ck_assert_msg(is_sound, "case %d", i);
    }
}
END_TEST

START_TEST(a_queued_launch_costs_the_slower_side) {
    const WlLink link = {.queued_launch = {4, 1}, .waited_launch_ns = 8};
    ck_assert_double_eq(wl_launch_ns(&link, 2, true), 10);
    ck_assert_double_eq(wl_launch_ns(&link, 2, false), 4);
    ck_assert_double_eq(wl_launch_ns(&link, 20, false), 21);
}
END_TEST

START_TEST(a_gap_stays_a_gap) {
    WlLink link = wl_ideal_link(1);
    ck_assert(isnan(trip_ns(link, 4, 4, 0, 1)) && isnan(trip_ns(link, 4, 4, 1, 0)));
    ck_assert(isnan(trip_ns(link, -4, 4, 1, 1)) && isnan(trip_ns(link, 4, NAN, 1, 1)));
    ck_assert(isnan(trip_ns(wl_ideal_link(0), 4, 4, 1, 1)));
    link.queued_launch.call_ns = NAN;
    ck_assert(isnan(trip_ns(link, 4, 4, 1, 1)) && isnan(wl_launch_ns(&link, 1, false)));
}
END_TEST

START_TEST(extremes_end) {
    WlLink link = wl_ideal_link(1);
    link.both_ways_gb_s = 1e-300;
    ck_assert(!(trip_ns(link, 1e300, 1e300, 8, 4) < 1e300));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, an_ideal_pipeline_follows_the_textbook);
    tcase_add_test(tests, each_limit_has_its_price);
    tcase_add_test(tests, pageable_memory_overlaps_nothing);
    tcase_add_test(tests, only_the_first_piece_has_its_own_rate);
    tcase_add_test(tests, only_a_tiny_copy_has_its_own_line);
    tcase_add_test(tests, no_stream_and_no_unit_does_two_things_at_once);
    tcase_add_test(tests, a_queued_launch_costs_the_slower_side);
    tcase_add_test(tests, a_gap_stays_a_gap);
    tcase_add_test(tests, extremes_end);
}
