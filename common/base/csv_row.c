#include "base/csv_row.h"

#include <string.h>

#include "base/memory.h"

// A quote counts only at the start of a cell. Between quotes, a doubled one stands for itself.
static char *read_cell(CsvCursor *cursor) {
    const char *c = cursor->at + strspn(cursor->at, " ");
    Text cell = {0};
    bool is_quoted = *c == '"';
    for (c += is_quoted; *c && (is_quoted || (*c != cursor->separator && *c != '\r' && *c != '\n'));
         c++) {
        if (is_quoted && *c == '"' && c[1] != '"') {
            is_quoted = false;
            continue;
        }
        c += is_quoted && *c == '"';
        cursor->lines += *c == '\n';
        const bool is_no_break = cursor->plain_spaces && starts_with(c, "\xC2\xA0");
        text_add_bytes(&cell, is_no_break ? " " : c, 1);
        c += is_no_break;
    }
    while (cell.length > 0 && cell.bytes[cell.length - 1] == ' ') {
        cell.bytes[--cell.length] = '\0';
    }
    cursor->at = c;
    cursor->has_open_quote = is_quoted;
    char *trimmed = copy_string(text_string(&cell) + strspn(text_string(&cell), " "));
    text_free(&cell);
    return trimmed;
}

void read_csv_row(CsvCursor *cursor, Strings *cells, Strings *spelled) {
    for (bool has_more = true; has_more;) {
        const char *start = cursor->at;
        strings_add_owned(cells, read_cell(cursor));
        if (spelled) {
            strings_add_owned(spelled, format_string("%.*s", (int)(cursor->at - start), start));
        }
        has_more = *cursor->at == cursor->separator;
        cursor->at += starts_with(cursor->at, "\r\n") ? 2 : *cursor->at != '\0';
    }
    cursor->lines++;
}
