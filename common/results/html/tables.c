#include "results/html/tables.h"

#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/memory.h"
#include "results/html/html.h"
#include "results/html/wording.h"
#include "results/print.h"

// Nobody reads thousands of rows in a browser, so of a longer table only a sample is shown.
enum { MOST_ROWS = 200, ROWS_OF_A_SAMPLE = 40 };
enum { KEPT_COLUMNS = 4 };

void html_add_verdict(Text *page, const CsvTable *claims, size_t row) {
    const bool is_excused = *cell_or_empty(claims, row, "not_expected");
    text_add(page, claim_is_shown(claims, row) ? "<b class=\"shown\">✓ shown</b>"
                   : is_excused                ? "<b>not expected on this card</b>"
                                               : "<b class=\"not-shown\">✗ not shown</b>");
}

void html_add_claims(Text *page, const CsvTable *claims) {
    char *tally = claims_tally(claims);
    text_printf(page,
                "<details><summary>%s</summary>\n"
                "<p class=\"aside\">A claim is a test with a threshold that was fixed before the "
                "run. One that is not shown is an answer too.</p>\n<table class=\"claims\">\n",
                tally);
    free(tally);
    for (size_t row = 0; row < csv_row_count(claims); row++) {
        char *value = claim_value(claims, row);
        char *test = claim_test(claims, row);
        text_add(page, "<tr><td>");
        html_add_verdict(page, claims, row);
        html_add(page,
                 "</td><td>%s <small>%s</small></td><td><b>%s</b> <small>the test is "
                 "%s</small></td></tr>\n",
                 cell_or_empty(claims, row, "claim"), cell_or_empty(claims, row, "not_expected"),
                 value, test);
        free(test);
        free(value);
    }
    text_add(page, "</table></details>\n");
}

// A number that never changes is said once, which leaves room for what was measured. The last
// columns hold the results, and always stay.
static bool is_constant(const CsvTable *csv, size_t column) {
    const size_t columns = csv->header.count;
    bool is_same = csv_row_count(csv) > 1 && column + KEPT_COLUMNS < columns;
    for (size_t i = column; i < csv->cells.count && is_same; i += columns) {
        is_same = same_string(csv->cells.items[i], csv->cells.items[column]);
    }
    return is_same;
}

static void add_constants(Text *page, const CsvTable *csv, const bool *is_said_once) {
    bool is_first = true;
    for (size_t i = 0; i < csv->header.count; i++) {
        if (is_said_once[i]) {
            char *heading = column_heading(csv, csv->header.items[i]);
            char *cell = display_cell(csv->cells.items[i]);
            text_add(page, is_first ? "<p class=\"aside\">In every row: " : "; ");
            html_add(page, "%s <b>%s</b>", heading, cell);
            is_first = false;
            free(cell);
            free(heading);
        }
    }
    text_add(page, is_first ? "" : ".</p>\n");
}

static void add_rows(Text *page, const CsvTable *csv, size_t rows) {
    const size_t columns = csv->header.count;
    bool *is_said_once = allocate(columns, sizeof *is_said_once);
    for (size_t i = 0; i < columns; i++) {
        is_said_once[i] = is_constant(csv, i);
    }
    add_constants(page, csv, is_said_once);
    text_add(page, "<div class=\"wide\"><table class=\"data\">\n<thead><tr>");
    for (size_t i = 0; i < columns; i++) {
        if (!is_said_once[i]) {
            char *heading = column_heading(csv, csv->header.items[i]);
            html_add(page, "<th>%s</th>", heading);
            free(heading);
        }
    }
    text_add(page, "</tr></thead>\n");
    for (size_t row = 0; row < rows; row++) {
        text_add(page, "<tr>");
        for (size_t i = 0; i < columns; i++) {
            if (!is_said_once[i]) {
                char *cell = display_cell(csv->cells.items[row * columns + i]);
                html_add(page, "<td>%s</td>", cell);
                free(cell);
            }
        }
        text_add(page, "</tr>\n");
    }
    text_add(page, "</table></div>\n");
    free(is_said_once);
}

void html_add_data(Text *page, const CsvTable *csv, const char *stem, bool is_open) {
    const size_t rows = csv_row_count(csv);
    const size_t shown = rows > MOST_ROWS ? ROWS_OF_A_SAMPLE : rows;
    if (rows == 0) {
        text_add(page, "<p>Not recorded.</p>\n");
        return;
    }
    text_printf(page, "<details%s><summary>The data: ", is_open ? " open" : "");
    if (shown < rows) {
        text_printf(page, "the first %zu of ", shown);
    }
    text_printf(page, "%zu row%s</summary>\n", rows, rows == 1 ? "" : "s");
    add_rows(page, csv, shown);
    html_add(page,
             "<p class=\"aside\">Every row and digit is in <a href=\"./%s.csv\">%s.csv</a>, beside "
             "this page.</p></details>\n",
             stem, stem);
}
