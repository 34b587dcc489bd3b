// A run on its way to a file and back.

#include <unistd.h>

#include "base/files.h"
#include "base/scratch.h"
#include "lab/as_results.h"
#include "lab/provenance.h"
#include "lab/run_state.h"
#include "toy_lab.h"

static char *scratch;

// Run by the test's parent, so that a test that ends the program leaves nothing behind.
static void enter_scratch(void) {
    scratch = new_scratch_folder();
    ck_assert(scratch && chdir(scratch) == 0);
}

static void leave_scratch(void) {
    ck_assert(chdir("/") == 0 && remove_tree(scratch));
    free(scratch);
}

static CsvTable measured_sheet(void) {
    *(ToyRow *)add_row(&run, &toy_table) = (ToyRow){1, 96, "a name", {40, 0, 640}, 7, {0.5, NAN}};
    return table_as_csv(&run, find_table(&run, &toy_table), true);
}

static void replay(CsvTable csv) {
    Text out = {0};
    csv_write(&csv, &out);
    ck_assert(write_file("99_toy.csv", out.bytes, out.length));
    text_free(&out);
    csv_free(&csv);
    end_run(&run);
    start_run(&run, &state, &toy_lab);
    ck_assert(load_recording(&run, "."));
}

START_TEST(all_but_the_predictions_comes_back) {
    state.knobs[0] = 128;
    const Device device = run.device;
    replay(measured_sheet());
    ck_assert_mem_eq(&run.device, &device, sizeof device);
    ck_assert(knob(&run, "block-size") == 128 && run.arch.max_warps_per_sm == 64);
    ck_assert(run.ceilings.copy_gb_s == 1000 && isnan(run.ceilings.clock_ghz));
    const ToyRow *row = next_row(&run, &toy_table, NULL);
    ck_assert(row->form == 1 && row->threads == 96 && same_string(row->name, "a name"));
    ck_assert(row->facts.local_bytes == 640 && row->time.ms == 0.5);
    ck_assert(isnan(row->predicted_ms) && isnan(row->time.spread_pct));
    ck_assert(!load_recording(&run, "absent"));
}
END_TEST

START_TEST(caveats_come_back) {
    run.is_quick = true;
    state.noisy_timings_pct = 11;
    state.is_edited = true;
    run.device.sizes.major = 30;
    replay(measured_sheet());
    char *origin = describe_origin(&run);
    ck_assert_str_eq(origin, "RECORDED on A card, 2030-01-02 (EDITED since, NOISY timings, QUICK "
                             "sizes, not for timing, model estimated)");
    free(origin);
}
END_TEST

START_TEST(a_prediction_shows_no_measured_column) {
    CsvTable csv = table_as_csv(&run, find_table(&run, &toy_table), false);
    ck_assert(strings_contain(&csv.header, "predicted_ms"));
    ck_assert(!strings_contain(&csv.header, "measured_ms"));
    csv_free(&csv);
}
END_TEST

static const char *const bad_lines[][2] = {
    {"lab", "98_other"},    {"gpu", ""},
    {"date", "25/12/2030"}, {"compute_capability", "8"},
    {"driver", "new"},      {"knob_block_size", "33"},
    {"sm_count", "0"},      {"read_gb_s", "2,000"},
};

START_TEST(a_bad_line_ends_the_program) {
    CsvTable csv = measured_sheet();
    csv_set(&csv, bad_lines[_i][0], bad_lines[_i][1]);
    replay(csv);
}
END_TEST

static const struct {
    size_t column;
    const char *cell;
} bad_cells[] = {{0, "middling"},
                 {1, ""},
                 {1, "-1"},
                 {1, "1.5"},
                 {1, "1e10"},
                 {7, "soon"},
                 {2, "a name that is longer than any label has room for"}};

START_TEST(a_bad_cell_ends_the_program) {
    CsvTable csv = measured_sheet();
    free(csv.cells.items[bad_cells[_i].column]);
    csv.cells.items[bad_cells[_i].column] = copy_string(bad_cells[_i].cell);
    replay(csv);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_unchecked_fixture(tests, enter_scratch, leave_scratch);
    tcase_add_checked_fixture(tests, start_toy, end_toy);
    tcase_add_test(tests, all_but_the_predictions_comes_back);
    tcase_add_test(tests, caveats_come_back);
    tcase_add_test(tests, a_prediction_shows_no_measured_column);
    tcase_add_loop_exit_test(tests, a_bad_line_ends_the_program, STATUS_USAGE, 0,
                             COUNT_OF(bad_lines));
    tcase_add_loop_exit_test(tests, a_bad_cell_ends_the_program, STATUS_USAGE, 0,
                             COUNT_OF(bad_cells));
}
