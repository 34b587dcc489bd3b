// A line of code.txt is `TABLE = FUNCTION`, for the whole function, or
// `TABLE = FUNCTION | WORDS | WORDS...` for some of it. Each WORDS picks the next line that has
// them, and the rest of the statement that begins there: a loop comes with its body.
#include "results/kernel_lines.h"

#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "base/files.h"
#include "base/installation.h"
#include "base/key_values.h"
#include "base/memory.h"

#define LEFT_OUT "    ..."

// Cuts the spaces off both ends.
static char *trimmed(char *words) {
    size_t length = strlen(words);
    while (length > 0 && words[length - 1] == ' ') {
        words[--length] = '\0';
    }
    return words + strspn(words, " ");
}

static bool is_comment(const char *token) {
    return *token == '/' && token_length(token) > 1;
}

// The function's lines, without its comments and its empty lines.
static Strings bare_lines(const Excerpt *function) {
    Strings lines = {0};
    Text line = {0};
    const char *end = function->start + function->length;
    for (const char *c = function->start; c <= end; c += c < end ? token_length(c) : 1) {
        if (c == end || *c == '\n') {
            char *whole = text_release(&line);
            if (*trimmed(whole)) {
                text_add_printable(&line, whole);
                strings_add_owned(&lines, text_release(&line));
            }
            free(whole);
        } else if (*c == '\t') {
            text_add(&line, "    ");
        } else if (*c != '\r' && !is_comment(c)) {
            text_add_bytes(&line, c, token_length(c));
        }
    }
    return lines;
}

// The line after the statement that begins at `first`. A line of the function's head stands alone.
static size_t statement_end(const Strings *lines, size_t first) {
    size_t body = 0;
    while (body < lines->count && !strchr(lines->items[body], '{')) {
        body++;
    }
    int depth = 0;
    for (size_t i = first; first > body && i < lines->count; i++) {
        const char *line = lines->items[i];
        for (const char *c = line; *c; c += token_length(c)) {
            depth += (*c == '{' || *c == '(') - (*c == '}' || *c == ')');
        }
        if (depth <= 0 && (ends_with(line, ";") || ends_with(line, "}"))) {
            return i + 1;
        }
    }
    return first + 1;
}

// Returns the line after those that it added, which is where the next words are looked for.
static size_t add_statement(Strings *shown, const Strings *lines, size_t from, const char *words) {
    size_t first = from;
    while (first < lines->count && !strstr(lines->items[first], words)) {
        first++;
    }
    if (first == lines->count) {
        strings_add(shown, "// This copy of warplab has no source for a line that belongs here.");
        return from;
    }
    if (from > 0 && first > from) {
        strings_add(shown, LEFT_OUT);
    }
    const size_t end = statement_end(lines, first);
    for (size_t i = first; i < end; i++) {
        strings_add(shown, lines->items[i]);
    }
    return end;
}

// `choice` is a line of code.txt from the function's name on, and is cut up here.
static void add_function(Strings *shown, const Sources *sources, char *choice) {
    char *rest = NULL;
    char *name = strtok_r(choice, "|", &rest);
    if (!name || !*trimmed(name)) {
        return;
    }
    name = trimmed(name);
    const Excerpt function = find_excerpt(sources, name);
    Text caption = {0};
    text_add(&caption, function.path ? "// " : "// This copy of warplab has no source for ");
    text_add_printable(&caption, name);
    text_add(&caption, function.path ? ", in " : ".");
    text_add_printable(&caption, function.path ? function.path : "");
    strings_add_owned(shown, text_release(&caption));
    if (!function.path) {
        return;
    }
    Strings lines = bare_lines(&function);
    char *words = strtok_r(NULL, "|", &rest);
    if (!words) {
        strings_add_all(shown, (const char *const *)lines.items);
    }
    for (size_t from = 0; words; words = strtok_r(NULL, "|", &rest)) {
        from = add_statement(shown, &lines, from, trimmed(words));
    }
    strings_free(&lines);
}

// Frees `lines`.
static Strings cut_to_a_screen(Strings *lines) {
    Strings kept = {0};
    for (size_t i = 0; i < lines->count && i < MOST_KERNEL_LINES; i++) {
        const bool is_cut = i + 1 == MOST_KERNEL_LINES && lines->count > MOST_KERNEL_LINES;
        strings_add(&kept, is_cut ? LEFT_OUT : lines->items[i]);
    }
    strings_free(lines);
    return kept;
}

Strings kernel_lines(const Sources *sources, const CsvTable *table, const char *kernels) {
    char *relative = format_string("labs/%s/code.txt", file_name_of(csv_get(table, "lab")));
    char *path = share_path(relative);
    Strings shown = {0};
    if (is_file(path)) {
        KeyValues choices = must_read_key_values(path);
        for (size_t i = 0; i < choices.count; i++) {
            if (same_string(choices.entries[i].key, csv_get(table, "table"))) {
                add_function(&shown, sources, choices.entries[i].value);
            }
        }
        key_values_free(&choices);
    } else if (kernels && same_string(csv_get(table, "table"), "main")) {
        char *first = format_string("%.*s", (int)strcspn(kernels, " "), kernels);
        add_function(&shown, sources, first);
        free(first);
    }
    free(path);
    free(relative);
    return cut_to_a_screen(&shown);
}
