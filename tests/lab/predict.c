#include "lab/predict.h"

#include "toy_lab.h"

START_TEST(the_busiest_unit_sets_the_floor) {
    Label part;
    const Work streaming = {.blocks = 1000, .fmas = 1e9, .dram_copied_bytes = 1e9};
    ck_assert_double_eq_tol(floor_ms(&run, streaming), 1, 1e-12);
    name_bottleneck(&run, streaming, part);
    ck_assert_str_eq(part, "DRAM");
    const Work computing = {.fmas = 3e10, .dram_copied_bytes = 1e9};
    ck_assert_double_eq_tol(floor_ms(&run, computing), 3, 1e-12);
    name_bottleneck(&run, computing, part);
    ck_assert_str_eq(part, "arithmetic");
}
END_TEST

START_TEST(units_and_waiting_add_at_right_angles_and_the_dispatcher_only_limits) {
    run.ceilings.launch_ns = 1e5;
    Work work = {.fmas = 3e10, .dram_copied_bytes = 4e9};
    ck_assert_double_eq_tol(predict_ms(&run, work), 5.1, 1e-9);
    work.waiting_ms = 12;
    ck_assert_double_eq_tol(predict_ms(&run, work), 13.1, 1e-9);
    work.blocks = 12e6;
    ck_assert_double_eq_tol(predict_ms(&run, work), 13.1, 1e-9);
    work.blocks = 20e6;
    ck_assert_double_eq_tol(predict_ms(&run, work), 20.1, 1e-9);
}
END_TEST

START_TEST(only_a_barrier_keeps_a_block_from_covering_its_own_wait) {
    Work work = {.fmas = 3e10, .waiting_ms = 4, .groups = 1};
    ck_assert_double_eq_tol(predict_ms(&run, work), 7, 1e-9);
    work.has_no_barrier = true;
    ck_assert_double_eq_tol(predict_ms(&run, work), 5, 1e-9);
}
END_TEST

START_TEST(a_grid_waits_for_at_least_one_wave) {
    run.ceilings.block_ns = 0;
    Work work = {.blocks = 1};
    add_waiting(&run, &work, 4, 1e6);
    ck_assert(work.waiting_ms == 1 && work.groups == 1);
    work.blocks = 10.0 * run.device.sm_count;
    add_waiting(&run, &work, 4, 1e6);
    ck_assert(work.waiting_ms == 2.5 && work.groups == 4);
}
END_TEST

START_TEST(atomics_are_two_more_units) {
    run.ceilings.atomic_turn_ns = 2;
    run.ceilings.atomic_turns_per_ns = 10;
    const Work work = {.atomic_turns = 3e7, .busiest_queue_turns = 2e6};
    ck_assert_double_eq_tol(floor_ms(&run, work), 4, 1e-9);
    ck_assert_double_eq_tol(predict_ms(&run, work), 5, 1e-9);
}
END_TEST

START_TEST(a_cache_misses_nothing_that_fits_and_then_more_and_more) {
    run.ceilings.l1_bytes = run.ceilings.l2_kept_bytes = 1000;
    ck_assert(l1_miss_share(&run, 1000) == 0 && l2_miss_share(&run, 1000) == 0);
    ck_assert(l1_miss_share(&run, 0) == 0 && l2_miss_share(&run, 0) == 0);
    ck_assert_double_eq_tol(l1_miss_share(&run, 2000), 0.8, 1e-9);
    ck_assert_double_eq_tol(l2_miss_share(&run, 2000), 0.7968, 1e-4);
    ck_assert(isnan(l1_miss_share(&run, NAN)) && isnan(l2_miss_share(&run, NAN)));
}
END_TEST

START_TEST(only_a_ceiling_that_is_needed_is_missed) {
    run.ceilings.copy_gb_s = NAN;
    ck_assert_double_eq_tol(predict_ms(&run, (Work){.dram_read_bytes = 2e9}), 1, 1e-12);
    ck_assert_double_nan(predict_ms(&run, (Work){.fmas = 1e12, .dram_copied_bytes = 1}));
}
END_TEST

START_TEST(occupancy_needs_the_compilers_facts) {
    ck_assert_double_eq(predict_occupancy_pct(&run, describe_kernel(&(KernelFacts){33}, 256, 0)),
                        75);
    ck_assert_double_nan(
        predict_blocks(&run, describe_kernel(&(KernelFacts){NOT_RECORDED}, 256, 0)));
}
END_TEST

START_TEST(one_byte_past_the_most_shared_memory_loses_a_block) {
    for (size_t i = 0; i < wl_arch_count(); i++) {
        run.arch = *wl_arch_at(i);
        for (int32_t blocks = 2; run.arch.major >= 6 && blocks <= most_blocks_of(&run, 32);
             blocks++) {
            WlKernel kernel = {.threads = 32, .dynamic_smem = most_smem_for(&run, blocks)};
            ck_assert_double_ge(predict_blocks(&run, kernel), blocks);
            kernel.dynamic_smem++;
            ck_assert_double_lt(predict_blocks(&run, kernel), blocks);
        }
    }
}
END_TEST

START_TEST(a_block_costs_what_its_warps_touch) {
    const BlockCost rows = block_cost(32, 2, 0, 1, 1024);
    ck_assert(rows.warps == 2 && rows.lines == 2 && rows.sectors == 8 && rows.wavefronts == 2);
    const BlockCost columns = block_cost(32, 2, 0, 1024, 1);
    ck_assert(columns.lines == 64 && columns.sectors == 64 && columns.wavefronts == 64);
    ck_assert_double_eq(block_cost(32, 1, 1, 1, 0).sectors, 5);
    ck_assert_double_nan(block_cost(0, 1, 0, 1, 0).warps);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, start_toy, end_toy);
    tcase_add_test(tests, the_busiest_unit_sets_the_floor);
    tcase_add_test(tests, units_and_waiting_add_at_right_angles_and_the_dispatcher_only_limits);
    tcase_add_test(tests, only_a_barrier_keeps_a_block_from_covering_its_own_wait);
    tcase_add_test(tests, a_grid_waits_for_at_least_one_wave);
    tcase_add_test(tests, atomics_are_two_more_units);
    tcase_add_test(tests, a_cache_misses_nothing_that_fits_and_then_more_and_more);
    tcase_add_test(tests, only_a_ceiling_that_is_needed_is_missed);
    tcase_add_test(tests, occupancy_needs_the_compilers_facts);
    tcase_add_test(tests, one_byte_past_the_most_shared_memory_loses_a_block);
    tcase_add_test(tests, a_block_costs_what_its_warps_touch);
}
