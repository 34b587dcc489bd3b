#include <stdlib.h>
#include <string.h>

#include "results/html/sections.h"
#include "results/html/wording.h"
#include "support/suite.h"

static const char *const labels[][3] = {
    {"measured_gb_s", "measured (GB/s)", "bandwidth (GB/s)"},
    {"measured_hidden_bytes", "measured hidden (bytes)", "measured hidden (bytes)"},
    {"occupancy_pct", "occupancy (%)", "occupancy (%)"},
    {"counted_blocks", "counted blocks", "resident blocks per SM"},
    {"loads_an_sm", "loads per SM", "loads per SM"},
    {"smem_bytes", "shared memory (bytes)", "shared memory per block (bytes)"},
    {"largest_bytes", "largest request (bytes)", "largest request (bytes)"},
    {"floor_ms", "floor (ms)", "floor (ms)"}, // Only another lab has words for it.
    {"block_side", "block side", "block side"},
    {"", "", ""},
};

START_TEST(a_column_is_named_with_its_unit) {
    CsvTable csv = {0};
    csv_set(&csv, "lab", "01_shared_memory");
    char *heading = column_heading(&csv, labels[_i][0]);
    char *axis = axis_label(&csv, labels[_i][0]);
    ck_assert_str_eq(heading, labels[_i][1]);
    ck_assert_str_eq(axis, labels[_i][2]);
    free(axis);
    free(heading);
    csv_free(&csv);
}
END_TEST

START_TEST(what_a_file_lacks_is_not_recorded) {
    CsvTable claims = {0};
    strings_add(&claims.header, "id");
    strings_add(&claims.cells, "speedup");
    char *value = claim_value(&claims, 0);
    Text page = {0};
    html_add_card_figures(&page, &claims);
    ck_assert_str_eq(value, "not recorded");
    ck_assert(strstr(text_string(&page), "copy ceiling</dt><dd>not recorded</dd>"));
    ck_assert(!claim_is_shown(&claims, 0));
    text_free(&page);
    free(value);
    csv_free(&claims);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_column_is_named_with_its_unit, 0,
                        sizeof labels / sizeof labels[0]);
    tcase_add_test(tests, what_a_file_lacks_is_not_recorded);
}
