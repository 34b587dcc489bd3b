#include "base/text.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"

enum { WRAP_COLUMNS = 100, LEAST_SPARE_BYTES = 16 };

static void reserve(Text *text, size_t more) {
    const size_t needed = text->length + more + 1;
    if (!text->bytes || needed > text->capacity) {
        text->capacity = needed * 2 + LEAST_SPARE_BYTES;
        text->bytes = resize(text->bytes, text->capacity, 1);
    }
}

void text_add_bytes(Text *text, const char *bytes, size_t count) {
    reserve(text, count);
    memcpy(text->bytes + text->length, bytes, count);
    text->length += count;
    text->bytes[text->length] = '\0';
}

void text_add(Text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

void text_vprintf(Text *text, const char *format, va_list values) {
    char brief[256]; // Most texts fit, and are then formatted only once.
    va_list again;
    va_copy(again, values);
    const int length = vsnprintf(brief, sizeof brief, format, again);
    va_end(again);
    if (length < 0) {
        fail(STATUS_FAILED, "a text is too long to format");
    }
    if ((size_t)length < sizeof brief) {
        text_add_bytes(text, brief, (size_t)length);
        return;
    }
    reserve(text, (size_t)length);
    vsnprintf(text->bytes + text->length, (size_t)length + 1, format, values);
    text->length += (size_t)length;
}

void text_printf(Text *text, const char *format, ...) {
    va_list values;
    va_start(values, format);
    text_vprintf(text, format, values);
    va_end(values);
}

void text_add_wrapped(Text *text, const char *first, const char *rest, const char *words) {
    text_add(text, first);
    const size_t margin = strlen(rest);
    size_t column = margin;
    for (words += strspn(words, " "); *words; words += strspn(words, " ")) {
        const size_t length = strcspn(words, " ");
        if (column > margin && column + 1 + length > WRAP_COLUMNS) {
            text_printf(text, "\n%s", rest);
            column = margin;
        }
        text_printf(text, "%s%.*s", column > margin ? " " : "", (int)length, words);
        column += length + (column > margin);
        words += length;
    }
    text_add(text, "\n");
}

const char *text_string(const Text *text) {
    return text->bytes ? text->bytes : "";
}

char *text_release(Text *text) {
    char *string = text->bytes ? text->bytes : copy_string("");
    *text = (Text){0};
    return string;
}

void text_free(Text *text) {
    free(text->bytes);
    *text = (Text){0};
}

char *format_string(const char *format, ...) {
    Text text = {0};
    va_list values;
    va_start(values, format);
    text_vprintf(&text, format, values);
    va_end(values);
    return text_release(&text);
}

bool same_string(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

bool starts_with(const char *string, const char *prefix) {
    // Scanners ask this at every character, and the first nearly always settles it.
    return !*prefix || (*string == *prefix && strncmp(string, prefix, strlen(prefix)) == 0);
}

bool ends_with(const char *string, const char *suffix) {
    const size_t length = strlen(string);
    const size_t tail = strlen(suffix);
    return length >= tail && same_string(string + length - tail, suffix);
}

bool skip_word(const char **text, const char *word) {
    const bool matches = strncasecmp(*text, word, strlen(word)) == 0;
    *text += matches ? strlen(word) : 0;
    return matches;
}

size_t utf8_length(const char *string) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)string;
    if (bytes[0] < 0x80) {
        return 1;
    }
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4) {
        return 0;
    }
    const size_t length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < smallest[length] || code > 0x10FFFF || is_surrogate ? 0 : length;
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001B3ULL;
    }
    return hash ^ (hash >> 32);
}

void strings_add_owned(Strings *strings, char *string) {
    if (strings->count == 0) {
        strings->items = grow_array(strings->items, 0, sizeof(char *));
    }
    strings->items[strings->count++] = string;
    strings->items = grow_array(strings->items, strings->count, sizeof(char *));
}

void strings_add_all(Strings *strings, const char *const *list) {
    for (; list && *list; list++) {
        strings_add(strings, *list);
    }
}

void strings_add(Strings *strings, const char *string) {
    strings_add_owned(strings, copy_string(string));
}

bool strings_contain(const Strings *strings, const char *string) {
    for (size_t i = 0; i < strings->count; i++) {
        if (same_string(strings->items[i], string)) {
            return true;
        }
    }
    return false;
}

void strings_free(Strings *strings) {
    for (size_t i = 0; i < strings->count; i++) {
        free(strings->items[i]);
    }
    free(strings->items);
    *strings = (Strings){0};
}
