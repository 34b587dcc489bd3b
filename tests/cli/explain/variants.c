// The rows of a kernel's variants in the table of times.
#include <stdlib.h>

#include "base/memory.h"
#include "cli/explain/explanation.h"
#include "support/suite.h"

// Variant i has a stride of i, and takes 10 us, or 20 from the 50th on.
static Explanation table_of(size_t count, bool sweeps_blocks) {
    KernelEntry kernel = {.variants = allocate(count, sizeof(Variant)),
                          .variant_count = count,
                          .has_other_shapes = sweeps_blocks};
    for (uint32_t i = 0; i < count; i++) {
        kernel.variants[i] =
            (Variant){.shape = {{8, 2, 1}, {sweeps_blocks ? 32 * (i + 1) : 32, 1, 1}},
                      .arguments = phrase("n = 64, stride = %u", sweeps_blocks ? 1 : i),
                      .times = {2, {.us = i < 50 ? 20 : 40}}};
    }
    Explanation explanation = {0};
    add_variant_rows(&explanation, &kernel);
    free(kernel.variants);
    return explanation;
}

START_TEST(a_sweep_has_every_row_named_by_what_differs) {
    const Explanation table = table_of(32, _i);
    ck_assert_uint_eq(table.row_count, 32);
    ck_assert_str_eq(table.rows[31].name.text, _i ? "  <<<(8, 2), 1024>>>" : "  stride = 31");
    free(table.rows);
}
END_TEST

START_TEST(like_steps_of_a_long_loop_share_a_row) {
    const Explanation table = table_of(500, false);
    ck_assert_uint_eq(table.row_count, 2);
    ck_assert_str_eq(table.rows[1].name.text, "  stride = 50, and 449 more");
    ck_assert_uint_eq(table.rows[1].count, 900);
    ck_assert_double_eq(table.rows[1].us, 20);
    free(table.rows);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_sweep_has_every_row_named_by_what_differs, 0, 2);
    tcase_add_test(tests, like_steps_of_a_long_loop_share_a_row);
}
