#include "ptx/read/tokens.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *skip_blanks(const char *c) {
    for (;;) {
        c += strspn(c, " \t\r\n\f\v");
        if (starts_with(c, "//")) {
            c += strcspn(c, "\n");
        } else if (starts_with(c, "/*")) {
            const char *end = strstr(c + 2, "*/");
            c = end ? end + 2 : c + strlen(c);
        } else {
            return c;
        }
    }
}

static bool is_in_word(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$';
}

static size_t length_at(const char *c) {
    size_t length = *c != '\0';
    if (*c == '"') {
        while (c[length] && c[length] != '"') {
            length += c[length] == '\\' && c[length + 1] ? 2 : 1;
        }
        return length + (c[length] == '"');
    }
    const bool is_digit = isdigit((unsigned char)*c);
    while ((is_in_word(*c) || *c == '.' || *c == '%') &&
           (is_in_word(c[length]) || (is_digit && c[length] == '.') ||
            (*c == '.' && starts_with(c + length, "::")))) {
        length += c[length] == ':' ? 2 : 1;
    }
    return length;
}

Tokens start_tokens(const char *text, Text *problem) {
    Tokens tokens = {.text = text, .next = {text, 0}, .problem = problem};
    take_token(&tokens);
    return tokens;
}

Token take_token(Tokens *tokens) {
    const Token taken = tokens->next;
    if (!tokens->has_failed) {
        const char *start = skip_blanks(taken.start + taken.length);
        tokens->next = (Token){start, length_at(start)};
    }
    return taken;
}

bool is_token(Token token, const char *text) {
    return *token.start == *text && strncmp(token.start, text, token.length) == 0 &&
           !text[token.length];
}

bool is_number(Token token) {
    return token.length > 0 && isdigit((unsigned char)*token.start);
}

bool is_dotted(Token token) {
    return token.length > 1 && *token.start == '.';
}

bool take_if(Tokens *tokens, const char *text) {
    const bool matches = is_token(tokens->next, text);
    if (matches) {
        take_token(tokens);
    }
    return matches;
}

void expect(Tokens *tokens, const char *text) {
    if (!take_if(tokens, text)) {
        refuse_ptx(tokens, "something unexpected");
    }
}

uint32_t expect_count(Tokens *tokens, uint32_t most) {
    const unsigned long long count = strtoull(tokens->next.start, NULL, 0);
    if (!is_number(tokens->next) || count > most) {
        refuse_size(tokens, "a count that is missing or too large");
        return 0;
    }
    take_token(tokens);
    return (uint32_t)count;
}

void skip_past(Tokens *tokens, const char *text) {
    while (tokens->next.length > 0 && !is_token(take_token(tokens), text)) {
    }
}

void refuse_ptx(Tokens *tokens, const char *what) {
    if (tokens->has_failed) {
        return;
    }
    size_t line = 1;
    for (const char *c = tokens->text; c < tokens->next.start; c++) {
        line += *c == '\n';
    }
    const int shown = tokens->next.length < 40 ? (int)tokens->next.length : 40;
    text_printf(tokens->problem, "line %zu of its PTX has %s, at '%.*s'", line, what, shown,
                tokens->next.start);
    tokens->has_failed = true;
    tokens->next = (Token){"", 0};
}

void refuse_size(Tokens *tokens, const char *what) {
    tokens->is_too_large |= !tokens->has_failed;
    refuse_ptx(tokens, what);
}
