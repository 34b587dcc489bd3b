#include "cli/grade/sheet.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/csv_row.h"
#include "base/decode.h"
#include "base/files.h"
#include "base/memory.h"
#include "cli/grade/names.h"

enum { MOST_SHEET_BYTES = 16 << 20, MOST_LINES_ABOVE = 20 };

#define SAVE_AGAIN "export it again, or save it as 'CSV UTF-8'"

static void row_free(SheetRow *row) {
    strings_free(&row->spelled);
    strings_free(&row->cells);
}

// A quote that was left open seems to be closed by the one that opens a cell on a later line.
static bool swallows_lines(const char *spelled) {
    const char *c = strpbrk(spelled, "\r\n") ? strchr(spelled, '"') : NULL;
    while (c && (c = strchr(c + 1, '"')) && c[1] == '"') {
        c++;
    }
    return c && c[1 + strspn(c + 1, " ")] != '\0';
}

static void read_rows(const char *path, const char *text, bool (*is_header)(const SheetRow *row),
                      Sheet *sheet) {
    CsvCursor cursor = {text, sheet->separator, .plain_spaces = true};
    while (*cursor.at && (sheet->count > 0 || cursor.lines < MOST_LINES_ABOVE)) {
        SheetRow row = {.line = cursor.lines + 1};
        const char *start = cursor.at;
        read_csv_row(&cursor, &row.cells, &row.spelled);
        if (sheet->count == 0 && !is_header(&row)) {
            row_free(&row);
            continue;
        }
        if (sheet->count == 0) {
            sheet->above = format_string("%.*s", (int)(start - text), text);
        }
        sheet->rows = grow_array(sheet->rows, sheet->count, sizeof(SheetRow));
        sheet->rows[sheet->count++] = row;
        bool is_open = cursor.has_open_quote;
        for (size_t i = 0; i < row.spelled.count; i++) {
            is_open |= swallows_lines(row.spelled.items[i]);
        }
        if (is_open) {
            fail(STATUS_USAGE, "%s, line %zu: a quote is never closed; close it, or " SAVE_AGAIN,
                 path, row.line);
        }
    }
}

Sheet read_sheet(const char *path, bool (*is_header)(const SheetRow *row)) {
    Text file = {0};
    Text text = {0};
    if (!read_file(path, MOST_SHEET_BYTES, &file)) {
        fail(STATUS_USAGE, "cannot read %s (%s)", path,
             errno == EFBIG ? "it is larger than 16 MB" : strerror(errno));
    }
    if (!decode_bytes(text_string(&file), file.length, &text) || strlen(text.bytes) < text.length) {
        fail(STATUS_USAGE, "%s is a spreadsheet's own file, or no text at all; " SAVE_AGAIN, path);
    }
    const char *end = text.bytes + strcspn(text.bytes, "\r\n");
    Sheet sheet = {.line_end = starts_with(end, "\r\n") ? "\r\n" : "\n",
                   .has_mark = (unsigned char)*text_string(&file) >= 0xEF,
                   .is_utf8 = is_utf8(text.bytes)};
    for (const char *separator = ",;\t"; *separator && sheet.count == 0; separator++) {
        sheet.separator = *separator;
        read_rows(path, text.bytes, is_header, &sheet);
    }
    text_free(&text);
    text_free(&file);
    return sheet;
}

void sheet_free(Sheet *sheet) {
    for (size_t i = 0; i < sheet->count; i++) {
        row_free(&sheet->rows[i]);
    }
    free(sheet->rows);
    free(sheet->above);
}

const char *sheet_cell(const SheetRow *row, size_t column) {
    return column < row->cells.count ? row->cells.items[column] : "";
}

size_t column_named(const SheetRow *header, const char *name) {
    for (size_t i = 0; i < header->cells.count; i++) {
        if (strcasecmp(header->cells.items[i], name) == 0) {
            return i;
        }
    }
    return SIZE_MAX;
}

void set_cell(SheetRow *row, size_t column, const char *value) {
    while (row->spelled.count <= column) {
        strings_add(&row->spelled, "");
    }
    free(row->spelled.items[column]);
    row->spelled.items[column] = copy_string(value);
}

Text sheet_text(const Sheet *sheet) {
    const char *separator = sheet->separator == ';' ? ";" : ",";
    Text text = {0};
    text_add(&text, sheet->has_mark ? "\xEF\xBB\xBF" : "");
    for (size_t i = 0; i < sheet->count; i++) {
        const Strings *cells = &sheet->rows[i].spelled;
        for (size_t k = 0; k < cells->count; k++) {
            const char *cell = cells->items[k];
            const char *quote =
                cell[strspn(cell, " ")] != '"' && strstr(cell, separator) ? "\"" : "";
            text_printf(&text, "%s%s", k ? separator : "", quote);
            for (const char *c = cell; *c; c++) {
                text_add(&text, *c == '"' ? quote : "");
                text_add_bytes(&text, c, 1);
            }
            text_add(&text, quote);
        }
        text_add(&text, sheet->line_end);
    }
    return text;
}
