// Rows and knobs.
#include "lab/knobs.h"
#include "toy_lab.h"

START_TEST(a_new_row_has_nothing_recorded) {
    const ToyRow *row = add_row(&run, &toy_table);
    ck_assert(row->threads == 0 && *row->name == '\0' && row->facts.registers == NOT_RECORDED);
    ck_assert(isnan(row->predicted_ms) && isnan(row->time.ms));
}
END_TEST

START_TEST(rows_come_back_in_order) {
    ck_assert_ptr_null(next_row(&run, &toy_table, NULL));
    for (int32_t i = 0; i < 1000; i++) {
        ((ToyRow *)add_row(&run, &toy_table))->threads = i;
    }
    int32_t seen = 0;
    EACH_ROW (const ToyRow, row, &run, toy_table) {
        ck_assert_int_eq(row->threads, seen++);
    }
    ck_assert(seen == 1000 && row_count(&run, &toy_table) == 1000);
}
END_TEST

START_TEST(measurements_are_rounded_as_a_file_would_and_predictions_are_not) {
    ToyRow *row = add_row(&run, &toy_table);
    row->predicted_ms = row->time.ms = 2.0 / 3;
    round_as_stored(&run);
    ck_assert(row->time.ms == 0.666667 && row->predicted_ms == 2.0 / 3);
}
END_TEST

START_TEST(a_knob_takes_its_steps_or_its_choices) {
    for (int64_t value = -64; value <= 200; value++) {
        ck_assert(knob_accepts(&toy_lab.knobs[0], value) ==
                  (value == 32 || value == 64 || value == 96 || value == 128));
        ck_assert(knob_accepts(&toy_lab.knobs[1], value) ==
                  (value == 4 || value == 8 || value == 40));
    }
}
END_TEST

START_TEST(knobs_are_taken_from_a_command_line_and_passed_on) {
    Arguments arguments = {"toy", (char *[]){"--length", "40", "--other", NULL}};
    KnobOption knobs[MOST_KNOBS];
    Option table[MOST_KNOBS + 1] = {0};
    add_knob_options(table, &state, knobs);
    ck_assert(take_option(&arguments, table) && !take_option(&arguments, table));
    ck_assert(!knobs[0].is_given && knobs[1].is_given && knob(&run, "length") == 40);
    Strings words = {0};
    add_knob_arguments(&state, &words);
    ck_assert_str_eq(words.items[0], "--block-size=64");
    ck_assert_str_eq(words.items[1], "--length=40");
    strings_free(&words);
}
END_TEST

START_TEST(a_knob_that_the_lab_lacks_ends_the_program) {
    knob(&run, "absent");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, start_toy, end_toy);
    tcase_add_test(tests, a_new_row_has_nothing_recorded);
    tcase_add_test(tests, rows_come_back_in_order);
    tcase_add_test(tests, measurements_are_rounded_as_a_file_would_and_predictions_are_not);
    tcase_add_test(tests, a_knob_takes_its_steps_or_its_choices);
    tcase_add_test(tests, knobs_are_taken_from_a_command_line_and_passed_on);
    tcase_add_exit_test(tests, a_knob_that_the_lab_lacks_ends_the_program, STATUS_FAILED);
}
