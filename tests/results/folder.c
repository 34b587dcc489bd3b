// Storing, reading and exporting a folder of results.
#include "results/folder.h"

#include <unistd.h>

#include "base/files.h"
#include "base/scratch.h"
#include "results/export.h"
#include "results/store.h"
#include "sample.h"

static char *scratch;

static void enter_scratch(void) {
    scratch = new_scratch_folder();
    ck_assert(scratch && chdir(scratch) == 0);
    ck_assert(setenv("PATH", "", 1) == 0); // These made-up labs have no plot scripts.
}

static void leave_scratch(void) {
    ck_assert(chdir("/") == 0 && remove_tree(scratch));
    free(scratch);
}

static CsvTable csv_of(const char *lab, const char *table, const char *source, const char *gpu) {
    CsvTable csv = sample_table();
    csv_set(&csv, "lab", lab);
    csv_set(&csv, "table", table);
    csv_set(&csv, "source", source);
    csv_set(&csv, "gpu", gpu);
    csv_set(&csv, "tables", "main");
    return csv;
}

static bool store(const char *lab, const char *source, const char *gpu) {
    CsvTable table = csv_of(lab, "main", source, gpu);
    LabResults results = {csv_of(lab, "claims", source, gpu), &table, 1};
    const bool is_stored = store_results(".", &results, NULL, false);
    csv_free(&results.claims);
    csv_free(&table);
    return is_stored;
}

static void overwrite(const char *path, CsvTable csv) {
    char *file = as_file(csv);
    ck_assert(write_file(path, file, strlen(file)));
    free(file);
}

static void assert_summary_holds(const char *part) {
    Text summary = {0};
    ck_assert(read_file("summary.json", 1 << 20, &summary));
    assert_holds(summary.bytes, part);
    text_free(&summary);
}

START_TEST(labs_are_read_back_in_order) {
    ck_assert(store("02_b", "measured", "A") && store("01_a", "measured", "A"));
    Text errors = {0};
    Results results = read_results(".", NULL, &errors);
    ck_assert(results.lab_count == 2 && errors.length == 0);
    ck_assert_str_eq(csv_get(&results.labs[0].claims, "lab"), "01_a");
    char *json = results_as_json(&results, true);
    assert_holds(json, "\"threads\": 1024");
    assert_holds(json, "\"measured_ms\": null");
    assert_holds(json, "\"path\": \"plain, \\\"read-only\\\"\"");
    free(json);
    results_free(&results);
}
END_TEST

START_TEST(a_folder_is_measured_only_if_all_of_it_is) {
    ck_assert(store("01_a", "measured", "A"));
    assert_summary_holds("\"source\": \"measured\",\n  \"gpu\": \"A\"");
    ck_assert(store("02_b", "recorded", "B"));
    assert_summary_holds("\"source\": \"recorded\",\n  \"gpu\": \"A + B\"");
}
END_TEST

START_TEST(a_replay_never_replaces_a_measurement_or_an_unreadable_file) {
    ck_assert(store("01_a", "measured", "A") && !store("01_a", "recorded", "B"));
    assert_summary_holds("\"gpu\": \"A\"");
    ck_assert(write_file("02_b.csv", "\xFF", 1) && !store("02_b", "recorded", "B"));
    char *folder = prepare_results_folder(".", true);
    ck_assert_str_eq(folder, "./replay");
    free(folder);
}
END_TEST

START_TEST(a_bad_lab_is_named_and_left_out) {
    ck_assert(store("01_a", "measured", "A") && store("02_b", "measured", "A") &&
              store("03_c", "measured", "A") && store("04_d", "measured", "A"));
    overwrite("01_a.csv", csv_of("01_a", "main", "measured", "B"));
    ck_assert(unlink("02_b.csv") == 0);
    CsvTable claims = csv_of("03_c", "claims", "measured", "A");
    csv_set(&claims, "tables", "../04_d");
    overwrite("03_c_claims.csv", claims);

    Text errors = {0};
    Results results = read_results(".", NULL, &errors);
    ck_assert_uint_eq(results.lab_count, 1);
    assert_holds(errors.bytes, "01_a.csv:4: its '# gpu:' line differs");
    assert_holds(errors.bytes, "02_b.csv: cannot be read");
    assert_holds(errors.bytes, "03_c_claims.csv:1: its '# lab:' or '# tables:' line is wrong");
    results_free(&results);
    text_free(&errors);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, enter_scratch, leave_scratch);
    tcase_add_test(tests, labs_are_read_back_in_order);
    tcase_add_test(tests, a_folder_is_measured_only_if_all_of_it_is);
    tcase_add_test(tests, a_replay_never_replaces_a_measurement_or_an_unreadable_file);
    tcase_add_test(tests, a_bad_lab_is_named_and_left_out);
}
