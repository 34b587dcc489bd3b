// A students' copy keeps the links that lead somewhere, and only the words of the others.
#include "base/memory.h"
#include "cli/handout/contents.h"
#include "support/suite.h"

static const char *const pages[][2] = {
    {"[a](other.md#part) [b](../labs/03_x/) [c](#here) [d](https://example.org/x) [e](..)", NULL},
    {"`table[i](x)` and ```\nf[0](1)\n``` and a[i] (b) and [open", NULL},
    {"See [the answers](../solutions/03_x/answers.md).", "See the answers."},
    {"[lab 4](../labs/04_y/README.md), [short](../labs/03)", "lab 4, short"},
    {"![a plot](gone.svg) [`a[0]`](gone.md \"title\")", "a plot `a[0]`"},
};

START_TEST(mends_a_page) {
    Strings names = {0};
    strings_add(&names, "docs/other.md");
    strings_add(&names, "labs/03_x/README.md");
    Text mended = without_dead_links(pages[_i][0], "docs/page.md", &names);
    ck_assert_str_eq(text_string(&mended), pages[_i][1] ? pages[_i][1] : pages[_i][0]);
    text_free(&mended);
    strings_free(&names);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, mends_a_page, 0, COUNT_OF(pages));
}
