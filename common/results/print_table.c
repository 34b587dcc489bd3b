#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/terminal.h"
#include "results/folder.h"
#include "results/print.h"

enum { MOST_ROWS = 200, ROWS_OF_A_SAMPLE = 40, MOST_COLUMNS = 8, MOST_HEADING_LINES = 4, GAP = 2 };

// A heading's words in lines of `width`, or of its longest word.
static Strings break_heading(const char *heading, size_t width) {
    Strings lines = {0};
    while (*heading) {
        size_t length = strcspn(heading, " ");
        while (heading[length] && length + 1 + strcspn(heading + length + 1, " ") <= width) {
            length += 1 + strcspn(heading + length + 1, " ");
        }
        strings_add_owned(&lines, format_string("%.*s", (int)length, heading));
        heading += length + (heading[length] == ' ');
    }
    return lines;
}

static size_t longest(const Strings *strings) {
    size_t most = 0;
    for (size_t i = 0; i < strings->count; i++) {
        most = strlen(strings->items[i]) > most ? strlen(strings->items[i]) : most;
    }
    return most;
}

// One column from top to bottom, as narrow as a heading of `heading_lines` allows.
static Strings lay_out_column(const CsvTable *csv, size_t column, size_t heading_lines) {
    Strings cells = {0};
    for (size_t i = column; i < csv->cells.count; i += csv->header.count) {
        strings_add_owned(&cells, display_cell(csv->cells.items[i]));
    }
    char *heading = column_heading(csv, csv->header.items[column]);
    size_t width = longest(&cells);
    Strings broken = break_heading(heading, width);
    while (broken.count > heading_lines) {
        strings_free(&broken);
        broken = break_heading(heading, ++width);
    }
    Strings lines = {0};
    for (size_t i = broken.count; i < heading_lines; i++) {
        strings_add(&lines, "");
    }
    for (size_t i = 0; i < broken.count + cells.count; i++) {
        strings_add(&lines, i < broken.count ? broken.items[i] : cells.items[i - broken.count]);
    }
    strings_free(&broken);
    strings_free(&cells);
    free(heading);
    return lines;
}

static Strings lay_out(const CsvTable *csv, size_t heading_lines) {
    const size_t count = heading_lines + csv_row_count(csv);
    Text *texts = allocate(count, sizeof *texts);
    for (size_t column = 0; column < csv->header.count; column++) {
        Strings cells = lay_out_column(csv, column, heading_lines);
        const int width = (int)longest(&cells) + GAP;
        for (size_t i = 0; i < cells.count; i++) {
            text_printf(&texts[i], "%*s", width, cells.items[i]);
        }
        strings_free(&cells);
    }
    Strings lines = {0};
    for (size_t i = 0; i < count; i++) {
        if (strspn(text_string(&texts[i]), " ") < texts[i].length || i >= heading_lines) {
            strings_add(&lines, text_string(&texts[i]));
        }
        text_free(&texts[i]);
    }
    free(texts);
    return lines;
}

Strings table_lines(const CsvTable *csv, size_t width) {
    Strings lines = lay_out(csv, 2);
    for (size_t more = 3; more <= MOST_HEADING_LINES && longest(&lines) > width; more++) {
        strings_free(&lines);
        lines = lay_out(csv, more);
    }
    return lines;
}

void copy_keys(CsvTable *part, const CsvTable *whole) {
    for (size_t i = 0; i < whole->keys.count; i++) {
        csv_set(part, whole->keys.items[i], whole->values.items[i]);
    }
}

static bool is_constant(const CsvTable *csv, size_t rows, const char *column) {
    const char *first = csv_cell(csv, 0, column);
    bool is_same = *first != '\0';
    for (size_t row = 1; row < rows; row++) {
        is_same &= same_string(csv_cell(csv, row, column), first);
    }
    return is_same;
}

// A wide table fits a projector better if what never changes is said once, in `constants`.
static CsvTable changing_columns(const CsvTable *csv, size_t rows, Text *constants) {
    CsvTable narrow = {0};
    for (size_t i = 0; i < csv->header.count; i++) {
        const char *column = csv->header.items[i];
        const bool must_stay = csv->header.count <= MOST_COLUMNS || rows == 1 ||
                               same_string(column, csv_get(csv, "chart_predicted")) ||
                               same_string(column, csv_get(csv, "chart_measured"));
        if (must_stay || !is_constant(csv, rows, column)) {
            strings_add(&narrow.header, column);
            continue;
        }
        char *heading = column_heading(csv, column);
        char *value = display_cell(csv_cell(csv, 0, column));
        text_printf(constants, "%s%s %s", constants->length ? "; " : "In every row: ", heading,
                    value);
        free(value);
        free(heading);
    }
    for (size_t row = 0; row < rows; row++) {
        for (size_t i = 0; i < narrow.header.count; i++) {
            strings_add(&narrow.cells, csv_cell(csv, row, narrow.header.items[i]));
        }
    }
    copy_keys(&narrow, csv);
    return narrow;
}

void print_table(const CsvTable *csv) {
    const size_t rows = csv_row_count(csv) > MOST_ROWS ? ROWS_OF_A_SAMPLE : csv_row_count(csv);
    if (rows == 0) {
        puts("  not recorded");
        return;
    }
    Text constants = {0};
    CsvTable narrow = changing_columns(csv, rows, &constants);
    Strings lines = table_lines(&narrow, SCREEN_COLUMNS);
    for (size_t i = 0; i < lines.count; i++) {
        puts(lines.items[i]);
    }
    if (constants.length > 0) {
        text_add(&constants, ".");
        print_wrapped("  ", "  ", text_string(&constants));
    }
    if (strings_contain(&narrow.cells, "")) {
        puts("  (-: not recorded, or there is no such figure)");
    }
    if (rows < csv_row_count(csv)) {
        char *stem = table_file_stem(csv_get(csv, "lab"), csv_get(csv, "table"));
        printf("  ... and %zu more rows, in %s.csv and its plot\n", csv_row_count(csv) - rows,
               stem);
        free(stem);
    }
    strings_free(&lines);
    csv_free(&narrow);
    text_free(&constants);
}
