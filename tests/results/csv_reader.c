#include "sample.h"

// Replaces every `old` in the file, which it frees.
static char *replaced(char *file, const char *old, const char *with) {
    assert_holds(file, old);
    Text text = {0};
    for (const char *c = file; *c;) {
        const bool matches = starts_with(c, old);
        text_add_bytes(&text, matches ? with : c, matches ? strlen(with) : 1);
        c += matches ? strlen(old) : 1;
    }
    free(file);
    return text_release(&text);
}

static char *sample_with(const char *old, const char *with) {
    return replaced(as_file(sample_table()), old, with);
}

static void assert_reads_as_sample(char *file) {
    CsvTable csv = {0};
    Text error = {0};
    ck_assert_msg(csv_parse("f.csv", file, strlen(file), &csv, &error), "%s", error.bytes);
    ck_assert(!csv.is_edited);
    ck_assert_str_eq(csv_cell(&csv, 0, "path"), "plain, \"read-only\"");
    ck_assert_str_eq(csv_cell(&csv, 2, "path"), "=sum");
    ck_assert_double_eq(csv_number(&csv, 0, "measured_ms"), 0.25);
    ck_assert_double_eq(csv_number(&csv, 2, "measured_ms"), 1.125);
    ck_assert_double_eq(csv_get_number(&csv, "copy_gb_s"), 2994.33);
    csv_free(&csv);
    free(file);
}

static void assert_refused(char *file, const char *place, const char *cause) {
    CsvTable csv = {0};
    Text error = {0};
    ck_assert_msg(!csv_parse("f.csv", file, strlen(file), &csv, &error), "read: %s", file);
    assert_holds(error.bytes, place);
    assert_holds(error.bytes, cause);
    text_free(&error);
    csv_free(&csv);
    free(file);
}

START_TEST(spelling_is_forgiven) {
    static const char *const changes[][2] = {
        {"\n", "\n"},
        {"\n", "\r\n"},
        {"\n", "\r"},
        {"threads", "Threads"},
        {"# format", "sep=,\n# format"},
        {"\n", ",,\n"},
        {"\n", "\n,,\n\n"},
        {"# format", "\xEF\xBB\xBF# format"},
        {"0.25", "2.50E-01"},
        {"1.125", "\"1,125\""},
        {"1024", " \"1024.00\" "},
        {"1.125\n", "1.125"},
        {"# lab: 11_textures", "\"# lab: 11_textures\"\n# a remark"},
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        assert_reads_as_sample(sample_with(changes[i][0], changes[i][1]));
    }
}
END_TEST

START_TEST(semicolons_with_decimal_commas_and_tabs_are_read) {
    char *german = replaced(replaced(sample_with(",", ";"), "0.25", "0,25"), "1.125", "1,125");
    assert_reads_as_sample(replaced(german, "plain;", "plain,"));
    assert_reads_as_sample(replaced(sample_with(",", "\t"), "plain\t", "plain,"));
}
END_TEST

START_TEST(a_key_keeps_its_commas_as_they_were) {
    static const char *const finding = "Of 262,144 bins, 128 are used, and 1,024 are not";
    CsvTable written = sample_table();
    csv_set(&written, "finding", finding);
    char *file = as_file(written);
    CsvTable csv = {0};
    Text error = {0};
    ck_assert_msg(csv_parse("f.csv", file, strlen(file), &csv, &error), "%s", error.bytes);
    ck_assert_str_eq(csv_get(&csv, "finding"), finding);
    csv_free(&csv);
    free(file);
}
END_TEST

START_TEST(damage_is_refused_with_its_line_and_its_cause) {
    static const char *const cases[][4] = {
        {"format: 1", "format: 2", "f.csv:1: ", "format 2 is newer"},
        {"# format: 1\n", "", "f.csv:7: ", "no '# format:' line"},
        {"# format", "\xFF\xFE\xDE\xDE# format", "f.csv:1: ", "CSV UTF-8"},
        {"# rows: 3\n", "", "f.csv:10: ", "no '# rows:' line"},
        {"# table: main", "# lab: other", "f.csv:3: ", "a second '# lab:' line"},
        {"0.25", "0.3", "f.csv:7: ", "do not match the checksum"},
        {"2994.33", "2994", "f.csv:7: ", "do not match the checksum"},
        {"1024", "\"1,024\"", "f.csv:7: ", "do not match the checksum"},
        {"threads", "thread count", "f.csv:8: ", "cannot be the name of column 2"},
        {"threads", "path", "f.csv:8: ", "cannot be the name of column 2"},
        {"1024,", "1024", "f.csv:10: ", "2 cells under 3 columns"},
        {"1.125\n", "1.125\na,1,2\n", "f.csv:12: ", "some were added"},
        {"texture,", "t\xE9xture,", "f.csv:10: ", "not UTF-8"},
        {"texture,", "\033[2J,", "f.csv:10: ", "not UTF-8"},
        {"texture,", "\xC2\x9B,", "f.csv:10: ", "not UTF-8"},
        {"texture,", "]]>,", "f.csv:10: ", "markup"},
        {"texture,", "&#x1;,", "f.csv:10: ", "markup"},
        {"texture,", "&\\043,", "f.csv:10: ", "markup"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(sample_with(cases[i][0], cases[i][1]), cases[i][2], cases[i][3]);
    }
}
END_TEST

START_TEST(a_file_without_its_checksum_is_edited_and_is_not_guessed_at) {
    char *file = replaced(sample_with("# checksum: ", "# "), "0.25", "0.5");
    CsvTable csv = {0};
    Text error = {0};
    ck_assert(csv_parse("f.csv", file, strlen(file), &csv, &error) && csv.is_edited);
    ck_assert_uint_eq(csv_key_line(&csv, "gpu"), 4);
    char *again = as_file(csv);
    ck_assert_ptr_null(strstr(again, "checksum"));
    free(again);
    assert_refused(replaced(file, "1024", "\"1,024\""), "f.csv:10: ", "could mean two things");
}
END_TEST

// Only the last line's end can go without a loss.
START_TEST(a_file_cut_at_any_byte_is_refused) {
    char *file = as_file(sample_table());
    for (size_t length = 0; length + 1 < strlen(file); length++) {
        assert_refused(format_string("%.*s", (int)length, file), "f.csv:", "cut short");
    }
    free(file);
}
END_TEST

START_TEST(no_changed_digit_goes_unnoticed) {
    char *file = as_file(sample_table());
    for (size_t i = 0; file[i]; i++) {
        for (char digit = '0'; file[i] >= '0' && file[i] <= '9' && digit <= '9'; digit++) {
            if (digit != file[i]) {
                char *changed = copy_string(file);
                changed[i] = digit;
                assert_refused(changed, "f.csv:", "; ");
            }
        }
    }
    free(file);
}
END_TEST

START_TEST(limits_are_named) {
    assert_refused(format_string("# format: 1\n%5000s\n", "x"), "f.csv:2: ", "over 4096 bytes");
    Text keys = {0};
    for (int i = 0; i <= CSV_MOST_KEYS; i++) {
        text_printf(&keys, "# key_%d: 1\n", i);
    }
    assert_refused(text_release(&keys), "f.csv:201: ", "more than 200");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, spelling_is_forgiven);
    tcase_add_test(tests, a_key_keeps_its_commas_as_they_were);
    tcase_add_test(tests, semicolons_with_decimal_commas_and_tabs_are_read);
    tcase_add_test(tests, damage_is_refused_with_its_line_and_its_cause);
    tcase_add_test(tests, a_file_without_its_checksum_is_edited_and_is_not_guessed_at);
    tcase_add_test(tests, a_file_cut_at_any_byte_is_refused);
    tcase_add_test(tests, no_changed_digit_goes_unnoticed);
    tcase_add_test(tests, limits_are_named);
}
