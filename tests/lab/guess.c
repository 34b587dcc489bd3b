// What a lab gets that says nothing about the lecture, as one from the first release's guide does.
#include "lab/guess.h"

#include "lab/as_results.h"
#include "results/kernel_lines.h"
#include "toy_lab.h"

// What the class is asked about three cases, until the next call.
static const char *asked(Chart chart, const double predicted_ms[3]) {
    static const char *const names[] = {"cherry", "Banana", "apple"};
    static char words[256];
    start_toy();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        ToyRow *row = add_row(&run, &toy_table);
        memcpy(row->name, names[i], strlen(names[i]) + 1);
        row->predicted_ms = predicted_ms[i];
    }
    TableSpec spec = toy_table;
    spec.chart = chart;
    state.tables[0].spec = &spec;
    CsvTable csv = table_as_csv(&run, &state.tables[0], false);
    state.tables[0].spec = &toy_table;
    Text text = {0};
    add_guess(&text, &spec, &csv);
    text_add(&text, csv_get(&csv, "chart_guess_places"));
    ck_assert(text.length < sizeof words);
    memcpy(words, text.bytes, text.length + 1);
    text_free(&text);
    csv_free(&csv);
    end_toy();
    return words;
}

#define RANK "Guess first. Rank these by time (ms):\n"

START_TEST(cases_go_by_the_alphabet_unless_that_is_the_answer) {
    const Chart chart = {"name", "predicted_ms", "measured_ms"};
    ck_assert_str_eq(asked(chart, (double[]){1, 3, 2}),
                     RANK "    apple    Banana    cherry\n2 1 0");
    ck_assert_str_eq(asked(chart, (double[]){1, 2, 3}),
                     RANK "    Banana    cherry    apple\n1 0 2");
    ck_assert_str_eq(asked(chart, (double[]){3, 2, 1}),
                     RANK "    Banana    cherry    apple\n1 0 2");
    ck_assert_str_eq(asked(chart, (double[]){NAN, NAN, NAN}),
                     RANK "    apple    Banana    cherry\n2 1 0");
}
END_TEST

START_TEST(a_chart_over_a_measured_column_has_nothing_to_list) {
    ck_assert_str_eq(
        asked((Chart){"spread_pct", "predicted_ms", "measured_ms"}, (double[]){1, 2, 3}),
        "Guess first.\n");
}
END_TEST

// The lines for a table of a lab with no code.txt, with a bar after each. The caller frees them.
static char *shown(const char *table, const char *source) {
    Sources sources = {0};
    strings_add(&sources.paths, "kernels/own.cu");
    strings_add(&sources.texts, source);
    CsvTable csv = {0};
    csv_set(&csv, "lab", "99_toy");
    csv_set(&csv, "table", table);
    Strings lines = kernel_lines(&sources, &csv, "own other");
    Text text = {0};
    for (size_t i = 0; i < lines.count; i++) {
        text_printf(&text, "%s|", lines.items[i]);
    }
    strings_free(&lines);
    csv_free(&csv);
    sources_free(&sources);
    return text_release(&text);
}

START_TEST(the_first_kernel_is_shown_without_its_comments) {
    static const char *const cases[][3] = {
        {"main", "// Slow.\r\nvoid own(void) { // Why.\r\n\r\n\tf(\"//\"); /* So\n on. */\r\n}",
         "// own, in kernels/own.cu|void own(void) {|    f(\"//\");|}|"},
        {"main", "void own(void) {\n1;\n2;\n3;\n4;\n5;\n6;\n7;\n8;\n9;\n10;\n11;\n12;\n13;\n14;\n}",
         "// own, in kernels/own.cu|void own(void) {|1;|2;|3;|4;|5;|6;|7;|8;|9;|10;|11;|12;|13;|"
         "    ...|"},
        {"main", "void other(void) {}", "// This copy of warplab has no source for own.|"},
        {"second", "void own(void) {}", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *lines = shown(cases[i][0], cases[i][1]);
        ck_assert_str_eq(lines, cases[i][2]);
        free(lines);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, cases_go_by_the_alphabet_unless_that_is_the_answer);
    tcase_add_test(tests, a_chart_over_a_measured_column_has_nothing_to_list);
    tcase_add_test(tests, the_first_kernel_is_shown_without_its_comments);
}
