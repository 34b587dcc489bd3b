#include "base/escape.h"

#include <string.h>

typedef void AsciiWriter(Text *text, char c);

static bool is_control(char c) {
    return c < ' ' || c == 0x7F;
}

// U+0080 to U+009F, some of which a terminal obeys as it does ESC.
static bool is_wide_control(const char *character) {
    return (unsigned char)character[0] == 0xC2 && (unsigned char)character[1] < 0xA0;
}

static void add_printable_ascii(Text *text, char c) {
    text_add_bytes(text, is_control(c) ? "?" : &c, 1);
}

// How many bytes at the start need no escape in any format.
static size_t plain_length(const char *string) {
    const char *c = string;
    while (*c >= ' ' && *c <= '~' && *c != '"' && *c != '\'' && *c != '\\' && *c != '&' &&
           *c != '<' && *c != '>') {
        c++;
    }
    return (size_t)(c - string);
}

static void add_escaped(Text *text, const char *string, AsciiWriter *add_ascii) {
    text_add(text, "");
    while (*string) {
        const size_t plain = plain_length(string);
        const size_t length = plain ? plain : utf8_length(string);
        if (plain) {
            text_add_bytes(text, string, plain);
        } else if (length == 0) {
            text_add(text, "\xEF\xBF\xBD");
        } else if (length == 1) {
            add_ascii(text, *string);
        } else if (add_ascii == add_printable_ascii && is_wide_control(string)) {
            text_add(text, "?");
        } else {
            text_add_bytes(text, string, length);
        }
        string += length ? length : 1;
    }
}

static void add_json_ascii(Text *text, char c) {
    if (c == '"' || c == '\\') {
        text_printf(text, "\\%c", c);
    } else if (c == '\n') {
        text_add(text, "\\n");
    } else if (is_control(c)) {
        text_printf(text, "\\u%04x", (unsigned)c);
    } else {
        text_add_bytes(text, &c, 1);
    }
}

static void add_csv_ascii(Text *text, char c) {
    text_add_bytes(text, c == '"' ? "\"\"" : &c, c == '"' ? 2 : 1);
}

static void add_html_ascii(Text *text, char c) {
    if (strchr("&<>\"'\t", c)) {
        text_printf(text, "&#%d;", c);
    } else if (c == '\n') {
        text_add(text, "\n");
    } else {
        add_printable_ascii(text, c);
    }
}

void text_add_json(Text *text, const char *string) {
    text_add(text, "\"");
    add_escaped(text, string, add_json_ascii);
    text_add(text, "\"");
}

void text_add_csv(Text *text, const char *string) {
    const char *quote = strpbrk(string, ",;\"\t\r\n#") ? "\"" : "";
    const bool is_formula = *string && strchr("=+-@\t\r", *string);
    text_printf(text, "%s%s", quote, is_formula ? "'" : "");
    add_escaped(text, string, add_csv_ascii);
    text_add(text, quote);
}

void text_add_html(Text *text, const char *string) {
    add_escaped(text, string, add_html_ascii);
}

void text_add_printable(Text *text, const char *string) {
    add_escaped(text, string, add_printable_ascii);
}

char *vformat_printable(const char *format, va_list values) {
    Text words = {0};
    text_vprintf(&words, format, values);
    Text shown = {0};
    text_add_printable(&shown, text_string(&words));
    text_free(&words);
    return text_release(&shown);
}
