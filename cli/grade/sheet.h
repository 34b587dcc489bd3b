// A CSV file that another program wrote and will read again, so every cell keeps its spelling.
#ifndef WARPLAB_CLI_GRADE_SHEET_H
#define WARPLAB_CLI_GRADE_SHEET_H

#include "base/text.h"

typedef struct {
    Strings spelled; // As in the file, with their quotes.
    Strings cells;   // Without quotes or outer spaces.
    size_t line;
} SheetRow;

typedef struct {
    SheetRow *rows; // The first is the header.
    size_t count;
    char *above; // The lines before the header.
    char separator;
    const char *line_end;
    bool has_mark; // A byte-order mark.
    bool is_utf8;  // If not, no encoding is guessed, and the bytes stay as they are.
} Sheet;

// The header is the first row that `is_header` accepts, with commas, semicolons or tabs between its
// cells. If there is none, neither are there rows. A file that
// cannot be read ends the program.
Sheet read_sheet(const char *path, bool (*is_header)(const SheetRow *row));
void sheet_free(Sheet *sheet);

// "" past the row's end.
const char *sheet_cell(const SheetRow *row, size_t column);

// The first column with this heading, in either case, or SIZE_MAX.
size_t column_named(const SheetRow *header, const char *name);

// `value` must have its quotes, if it needs any.
void set_cell(SheetRow *row, size_t column, const char *value);

// Never in UTF-16, and with commas in place of tabs, which Canvas does not read.
Text sheet_text(const Sheet *sheet);

#endif
