// A question's table of variants, from which each student gets one row:
//
//   variants = values | barriers
//   variant = 256 | 8
//   variant = 1024 | 10
//
// On the question's other lines, {values} and {barriers} stand for that row's cells.
#ifndef WARPLAB_CLI_WORKSHEET_VARIANTS_H
#define WARPLAB_CLI_WORKSHEET_VARIANTS_H

#include "base/key_values.h"

typedef struct {
    Strings cells;
    size_t line;
} VariantRow;

typedef struct {
    Strings names;   // Of the columns.
    bool *is_public; // For each: whether it is used outside the answers and their reasons.
    VariantRow *rows;
    size_t count; // 0 if the question has no table.
} Variants;

// How many entries the question that starts at `first` has.
size_t question_length(const KeyValues *pairs, size_t first);

// `entries` are those of one question. A mistake in the table ends the program.
Variants read_variants(const char *path, const Entry *entries, size_t count);
void variants_free(Variants *variants);

bool is_table_entry(const Entry *entry);
bool gives_answer_away(const Entry *entry);

// The text with that row's cells in the places of their names. The caller frees it.
char *with_variant(const Variants *variants, size_t row, const char *text);

// Appends the table's lines, with its public columns alone.
void text_add_public_variants(Text *text, const Variants *variants);

#endif
