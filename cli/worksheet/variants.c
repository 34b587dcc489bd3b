#include "cli/worksheet/variants.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static const char name_letters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

size_t question_length(const KeyValues *pairs, size_t first) {
    size_t next = first + 1;
    while (next < pairs->count && !same_string(pairs->entries[next].key, "question")) {
        next++;
    }
    return next - first;
}

bool is_table_entry(const Entry *entry) {
    return same_string(entry->key, "variants") || same_string(entry->key, "variant");
}

bool gives_answer_away(const Entry *entry) {
    return same_string(entry->key, "answer") || same_string(entry->key, "why");
}

static Strings read_cells(const char *path, const Entry *entry) {
    char *line = copy_string(entry->value);
    drop_comment(line);
    Strings cells = {0};
    for (char *rest = line; rest;) {
        char *cell = strsep(&rest, "|");
        cell += strspn(cell, " ");
        drop_comment(cell); // For the spaces at its end.
        strings_add(&cells, cell);
    }
    free(line);
    if (strings_contain(&cells, "")) {
        fail(STATUS_USAGE, "%s, line %zu has an empty cell; write the cells with | between them",
             path, entry->line);
    }
    return cells;
}

static void read_names(const char *path, const Entry *entry, Variants *variants) {
    if (variants->names.count > 0) {
        fail(STATUS_USAGE,
             "%s, line %zu: a question has one table; write its rows as `variant =`, with no s",
             path, entry->line);
    }
    variants->names = read_cells(path, entry);
    for (size_t i = 0; i < variants->names.count; i++) {
        const char *name = variants->names.items[i];
        if (name[strspn(name, name_letters)] || strchr("0123456789", *name) ||
            strings_contain(&(Strings){variants->names.items, i}, name)) {
            fail(STATUS_USAGE,
                 "%s, line %zu: name each column once, in one word, with | between them; not '%s'",
                 path, entry->line, name);
        }
    }
}

static void read_row(const char *path, const Entry *entry, Variants *variants) {
    if (variants->names.count == 0) {
        fail(STATUS_USAGE, "%s, line %zu: name the columns first, as in `variants = size | answer`",
             path, entry->line);
    }
    variants->rows = grow_array(variants->rows, variants->count, sizeof(VariantRow));
    VariantRow *row = &variants->rows[variants->count++];
    *row = (VariantRow){read_cells(path, entry), entry->line};
    if (row->cells.count != variants->names.count) {
        fail(STATUS_USAGE, "%s, line %zu: the table has %zu columns, and this row has %zu cells",
             path, entry->line, variants->names.count, row->cells.count);
    }
}

static bool is_used_in_public(const char *name, const Entry *entries, size_t count) {
    char *wanted = format_string("{%s}", name);
    bool is_used = false;
    for (const Entry *entry = entries; entry < entries + count; entry++) {
        const char *place = strstr(entry->value, wanted);
        const char *comment =
            same_string(entry->key, "question") ? NULL : strchr(entry->value, '#');
        is_used |= place && !(comment && comment < place) && !gives_answer_away(entry) &&
                   !is_table_entry(entry);
    }
    free(wanted);
    return is_used;
}

// The column whose {name} the text starts with, or the number of columns.
static size_t column_at(const Variants *variants, const char *text) {
    size_t column = *text == '{' ? 0 : variants->names.count;
    for (; column < variants->names.count; column++) {
        const char *name = variants->names.items[column];
        if (starts_with(text + 1, name) && text[1 + strlen(name)] == '}') {
            break;
        }
    }
    return column;
}

// A misspelled column would make an answer that nobody gives. With punctuation in them, braces are
// taken for code or a set.
static void require_known_columns(const char *path, const Entry *entry, const Variants *variants) {
    for (const char *c = entry->value; *c && *c != '#'; c++) {
        if (*c != '{' || column_at(variants, c) < variants->names.count) {
            continue;
        }
        const size_t length = strcspn(c, "}#,;=(");
        if (isalpha((unsigned char)c[1 + strspn(c + 1, " _")]) && strchr("}#", c[length])) {
            fail(STATUS_USAGE,
                 "%s, line %zu: the table of variants has no column '%.*s'; spell it as `variants "
                 "=` does, between { and }",
                 path, entry->line, (int)length + (c[length] == '}'), c);
        }
    }
}

Variants read_variants(const char *path, const Entry *entries, size_t count) {
    Variants variants = {0};
    size_t line = 0;
    for (const Entry *entry = entries; entry < entries + count; entry++) {
        if (same_string(entry->key, "variants")) {
            read_names(path, entry, &variants);
            line = entry->line;
        } else if (same_string(entry->key, "variant")) {
            read_row(path, entry, &variants);
        }
    }
    variants.is_public = allocate(variants.names.count, sizeof(bool));
    bool has_public = false;
    for (size_t i = 0; i < variants.names.count; i++) {
        variants.is_public[i] = is_used_in_public(variants.names.items[i], entries, count);
        has_public |= variants.is_public[i];
    }
    if (line > 0 && variants.count == 0) {
        fail(STATUS_USAGE, "%s, line %zu: the table has no rows; add a `variant =` line for each",
             path, line);
    }
    if (line > 0 && !has_public) {
        fail(STATUS_USAGE,
             "%s, line %zu: no student could tell their variant; put a column in the question, as "
             "in {%s}",
             path, line, variants.names.items[0]);
    }
    for (const Entry *entry = entries; line > 0 && entry < entries + count; entry++) {
        if (gives_answer_away(entry)) {
            require_known_columns(path, entry, &variants);
        }
    }
    return variants;
}

void variants_free(Variants *variants) {
    for (size_t i = 0; i < variants->count; i++) {
        strings_free(&variants->rows[i].cells);
    }
    free(variants->rows);
    free(variants->is_public);
    strings_free(&variants->names);
}

char *with_variant(const Variants *variants, size_t row, const char *text) {
    Text filled = {0};
    while (*text) {
        const size_t column = column_at(variants, text);
        if (column < variants->names.count) {
            text_add(&filled, variants->rows[row].cells.items[column]);
            text += strlen(variants->names.items[column]) + 2;
        } else {
            text_add_bytes(&filled, text++, 1);
        }
    }
    return text_release(&filled);
}

static void add_public_cells(Text *text, const Variants *variants, const char *key,
                             const Strings *cells) {
    text_add(text, key);
    const char *before = " = ";
    for (size_t i = 0; i < cells->count; i++) {
        if (variants->is_public[i]) {
            text_printf(text, "%s%s", before, cells->items[i]);
            before = " | ";
        }
    }
    text_add(text, "\n");
}

void text_add_public_variants(Text *text, const Variants *variants) {
    add_public_cells(text, variants, "variants", &variants->names);
    for (size_t i = 0; i < variants->count; i++) {
        add_public_cells(text, variants, "variant", &variants->rows[i].cells);
    }
}
