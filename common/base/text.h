// A growing string, and small questions about strings.
#ifndef WARPLAB_BASE_TEXT_H
#define WARPLAB_BASE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/fail.h"

// Start one as `Text text = {0}`.
typedef struct {
    char *bytes;
    size_t length;
    size_t capacity;
} Text;

void text_add(Text *text, const char *string);
void text_add_bytes(Text *text, const char *bytes, size_t count);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(Text *text, const char *format, va_list values) PRINTF_LIKE(2, 0);
const char *text_string(const Text *text); // Never NULL.
char *text_release(Text *text);            // The caller frees it; `text` is empty again.
void text_free(Text *text);

// Adds `words` in lines of at most 100 columns, the first after `first` and the rest after `rest`,
// which must look equally wide. A word that is longer than a line stays whole.
void text_add_wrapped(Text *text, const char *first, const char *rest, const char *words);

// A new string, which the caller frees.
char *format_string(const char *format, ...) PRINTF_LIKE(1, 2);

bool same_string(const char *a, const char *b);
bool starts_with(const char *string, const char *prefix);
bool ends_with(const char *string, const char *suffix);

// Steps past `word`, in either case, if the text starts with it.
bool skip_word(const char **text, const char *word);

// The length of the UTF-8 character that `string` starts with, or 0 if it is not valid UTF-8.
size_t utf8_length(const char *string);

// Folds bytes into a hash, for a table in memory.
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t count);

// A list that owns its strings. `items` ends with NULL once there is one, so it can be an argv.
typedef struct {
    char **items;
    size_t count;
} Strings;

void strings_add(Strings *strings, const char *string);
void strings_add_all(Strings *strings, const char *const *list); // It ends with NULL.
void strings_add_owned(Strings *strings, char *string); // The list keeps `string`, and frees it.
bool strings_contain(const Strings *strings, const char *string);
void strings_free(Strings *strings);

#endif
