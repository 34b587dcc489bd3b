#include <stdlib.h>

#include "base/arguments.h"
#include "base/memory.h"
#include "support/suite.h"

typedef struct {
    int32_t size;
    Format format;
    const char *first, *in, *line;
    Strings words;
    bool is_loud;
    char **rest;
    char *help;
} Request;

static Request read_line(char **words) {
    Request request = {.size = 5};
    const Option table[] = {
        {.help = "usage: test"},
        {.text = &request.first},
        {.words = &request.words},
        {"--size", "N", "how large", .number = &request.size, -9, 9},
        {"--loud", .help = "shout", .flag = &request.is_loud},
        {"--in", "FILE", .text = &request.in},
        {"--line", "WORDS", .text = &request.line, .allows_dashes = true},
        {"--", .rest = &request.rest},
        format_option_without_csv(&request.format),
        {0},
    };
    request.help = help_text(table);
    read_options(&(Arguments){"test", words}, table);
    return request;
}

START_TEST(each_kind_of_row_takes_its_words) {
    char *words[] = {"a",      "--size=4", "--size", "-3",     "--format=json",
                     "b=1",    "--in",     "-",      "--loud", "--line",
                     "--help", "c",        "--",     "-h",     NULL};
    Request request = read_line(words);
    ck_assert(request.size == -3 && request.format == FORMAT_JSON && request.is_loud);
    ck_assert_str_eq(request.first, "a");
    ck_assert(request.words.count == 2 && same_string(request.words.items[0], "b=1"));
    ck_assert_str_eq(request.in, "-");
    ck_assert_str_eq(request.line, "--help");
    ck_assert(same_string(request.rest[0], "-h") && !request.rest[1]);
    ck_assert_str_eq(request.help, "usage: test\n"
                                   "  --size N              how large (default: 5)\n"
                                   "  --loud                shout\n"
                                   "  --format FORMAT       table (the default) or json\n");
    strings_free(&request.words);
    free(request.help);
}
END_TEST

static char *bad_lines[][3] = {
    {"--size"},          {"--size="},   {"--size", "--loud"}, {"--size", "10"}, {"--size", "4x"},
    {"--format", "csv"}, {"--sizes=4"}, {"--loud=yes"},       {"--line"},       {"--=x"}};

START_TEST(a_bad_word_ends_the_program) {
    free(read_line(bad_lines[_i]).help);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_kind_of_row_takes_its_words);
    tcase_add_loop_exit_test(tests, a_bad_word_ends_the_program, STATUS_USAGE, 0,
                             COUNT_OF(bad_lines));
}
