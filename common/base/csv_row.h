// Splits CSV into cells, for results files, gradebooks and Nsight Compute's reports alike.
#ifndef WARPLAB_BASE_CSV_ROW_H
#define WARPLAB_BASE_CSV_ROW_H

#include "base/text.h"

typedef struct {
    const char *at;
    char separator;
    bool plain_spaces;   // Read a no-break space as a space.
    size_t lines;        // Those that have been read; a quoted cell may span several.
    bool has_open_quote; // The text ended inside a quoted cell.
} CsvCursor;

// Appends the next row's cells, without their quotes and outer spaces, and steps past its line end.
// `spelled` gets the same cells as they stand in the text, and may be NULL.
void read_csv_row(CsvCursor *cursor, Strings *cells, Strings *spelled);

#endif
