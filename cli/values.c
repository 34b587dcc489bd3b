#include "cli/values.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "compiler/usage/figures.h"

static void skip_spaces(const char **text) {
    *text += strspn(*text, " ");
}

// Steps past the start of "(32, 32, 1)" or "dim3(32, 32)", and returns what must end the shape.
static const char *skip_bracket(const char **text) {
    if (skip_word(text, "dim3(") || skip_word(text, "(")) {
        return ")";
    }
    return skip_word(text, "{") ? "}" : skip_word(text, "[") ? "]" : "";
}

bool parse_shape(const char *text, int64_t most, Shape *shape) {
    int32_t sides[3] = {1, 1, 1};
    int64_t count = 1;
    const char *end = skip_bracket(&text);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        skip_spaces(&text);
        // "(1,024)" is not 1 by 24.
        sides[i] = *end && *text == '0' ? 0 : take_count(&text);
        if (sides[i] < 1 || sides[i] > most / count) {
            return false;
        }
        count *= sides[i];
        skip_spaces(&text);
        if (same_string(text, end)) {
            *shape = (Shape){sides[0], sides[1], sides[2], count};
            return true;
        }
        // Without brackets, a comma could as well group thousands.
        if (!(*end && skip_word(&text, ",")) && !skip_word(&text, "x") && !skip_word(&text, "*") &&
            !skip_word(&text, u8"\u00D7")) {
            return false;
        }
    }
    return false;
}

// Reads the digits after a comma or a point onto the end of `number`; returns how many there were.
static size_t append_digits(const char **text, int64_t *number) {
    size_t count = 0;
    for (; isdigit((unsigned char)**text) && *number < INT64_MAX >> 24; ++*text, count++) {
        *number = *number * 10 + (**text - '0');
    }
    return count;
}

bool parse_size(const char *text, int32_t *bytes) {
    if (skip_word(&text, "0x")) {
        *bytes = take_hex_count(&text);
        skip_spaces(&text);
        skip_word(&text, "bytes");
        return *bytes != NOT_REPORTED && *text == '\0';
    }
    int64_t number = 0;
    const size_t digits = append_digits(&text, &number);
    const bool is_grouped = *text == ',';
    if (digits == 0 || (is_grouped && (digits > 3 || number == 0))) {
        return false;
    }
    while (skip_word(&text, ",")) {
        if (append_digits(&text, &number) != 3) {
            return false;
        }
    }
    const bool has_point = skip_word(&text, ".");
    const size_t decimals = has_point ? append_digits(&text, &number) : 0;
    skip_spaces(&text);
    const int64_t unit = skip_word(&text, "k") ? 1024 : skip_word(&text, "m") ? 1024 * 1024 : 1;
    if (!(unit > 1 && skip_word(&text, "ib")) && !skip_word(&text, "bytes")) {
        skip_word(&text, "b");
    }
    // In much of the world "1,500K" has a decimal comma, and "14.400" a thousands point.
    if (*text || (unit > 1 ? is_grouped : has_point) || (has_point && decimals == 0)) {
        return false;
    }
    number *= unit;
    for (size_t i = 0; i < decimals; i++, number /= 10) {
        if (number % 10 != 0) {
            return false;
        }
    }
    *bytes = number <= INT32_MAX ? (int32_t)number : 0;
    return number <= INT32_MAX;
}
