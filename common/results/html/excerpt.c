#include "results/html/excerpt.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "base/files.h"
#include "base/installation.h"
#include "base/key_values.h"
#include "base/memory.h"
#include "base/text_file.h"
#include "results/html/html.h"

enum { MOST_SOURCE_BYTES = 1 << 20 };

static void add_folder(Sources *sources, const char *relative) {
    char *folder = share_path(relative);
    Strings names = {0};
    list_folder(folder, &names); // If this fails, the page says which functions it lacks.
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        char *path = join_path(folder, name);
        char *shown = join_path(relative, name);
        Text text = {0};
        if (is_folder(path)) {
            add_folder(sources, shown);
        } else if ((ends_with(name, ".cu") || ends_with(name, ".cuh") || ends_with(name, ".h")) &&
                   read_file(path, MOST_SOURCE_BYTES, &text)) {
            strings_add(&sources->paths, shown);
            strings_add(&sources->texts, text_string(&text));
        }
        text_free(&text);
        free(shown);
        free(path);
    }
    strings_free(&names);
    free(folder);
}

Sources read_sources(void) {
    Sources sources = {0};
    add_folder(&sources, "kernels");
    add_folder(&sources, "common/gpu");
    return sources;
}

char *current_function_names(const char *names) {
    char *path = share_path("kernels/renamed.txt");
    Text file = {0};
    read_text_file(path, &file); // Without it, no name has changed.
    KeyValues renamed = parse_key_values(text_string(&file));
    Text current = {0};
    for (const char *rest = names; *rest; rest += strspn(rest, " ")) {
        char *name = format_string("%.*s", (int)strcspn(rest, " "), rest);
        text_printf(&current, "%s ", *value_of(&renamed, name) ? value_of(&renamed, name) : name);
        rest += strlen(name);
        free(name);
    }
    key_values_free(&renamed);
    text_free(&file);
    free(path);
    return text_release(&current);
}

void sources_free(Sources *sources) {
    strings_free(&sources->paths);
    strings_free(&sources->texts);
}

size_t token_length(const char *code) {
    if (code[0] == '/' && code[1] == '/') {
        return strcspn(code, "\n");
    }
    if (code[0] == '/' && code[1] == '*') {
        const char *end = strstr(code + 2, "*/");
        return end ? (size_t)(end - code) + 2 : strlen(code);
    }
    size_t length = 0;
    if (*code == '"' || *code == '\'') {
        for (length = 1; code[length] && code[length] != *code && code[length] != '\n'; length++) {
            length += code[length] == '\\' && code[length + 1];
        }
        return length + (code[length] == *code);
    }
    while (isalnum((unsigned char)code[length]) || code[length] == '_') {
        length++;
    }
    return length ? length : utf8_length(code) ? utf8_length(code) : 1;
}

// If the code starts with a pair of brackets, what follows them. Otherwise NULL.
static const char *after_brackets(const char *code, char open, char close) {
    code += strspn(code, " \r\n");
    size_t depth = 0;
    for (const char *c = *code == open ? code : ""; *c; c += token_length(c)) {
        depth += *c == open;
        if (*c == close && --depth == 0) {
            return c + 1;
        }
    }
    return NULL;
}

static const char *line_start(const char *source, const char *place) {
    while (place > source && place[-1] != '\n') {
        place--;
    }
    return place;
}

// The template line and the comment reach up to a blank line, a directive or other code's end.
static const char *definition_start(const char *source, const char *name) {
    const char *start = line_start(source, name);
    while (start > source) {
        const char *above = line_start(source, start - 1);
        const size_t length = strcspn(above, "\r\n");
        if (!starts_with(above, "//") &&
            (length == 0 || *above == '#' || strchr(";{}", above[length - 1]))) {
            break;
        }
        start = above;
    }
    return start;
}

// Only a definition has a body right after its parameters; a call or a prototype has none.
static Excerpt find_in(const char *path, const char *source, const char *function) {
    const size_t length = strlen(function);
    for (const char *c = strstr(source, function) ? source : ""; *c; c += token_length(c)) {
        const bool is_name =
            *c == *function && token_length(c) == length && starts_with(c, function);
        const char *body = is_name ? after_brackets(c + length, '(', ')') : NULL;
        const char *end = body ? after_brackets(body, '{', '}') : NULL;
        if (end) {
            const char *start = definition_start(source, c);
            size_t line = 1;
            for (const char *before = source; before < start; before++) {
                line += *before == '\n';
            }
            return (Excerpt){path, line, start, (size_t)(end - start)};
        }
    }
    return (Excerpt){0};
}

Excerpt find_excerpt(const Sources *sources, const char *function) {
    Excerpt excerpt = {0};
    for (size_t i = 0; i < sources->texts.count && !excerpt.path; i++) {
        excerpt = find_in(sources->paths.items[i], sources->texts.items[i], function);
    }
    return excerpt;
}

static bool is_cuda_word(const char *token) {
    static const char *const words[] = {"threadIdx", "blockIdx", "blockDim", "gridDim"};
    bool is_match = starts_with(token, "__");
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        is_match |= same_string(token, words[i]);
    }
    return is_match;
}

void html_add_code(Text *page, const char *code, size_t length) {
    Text token = {0};
    for (const char *c = code; c < code + length; c += token.length) {
        token.length = 0;
        text_add_bytes(&token, c, token_length(c));
        if (*c == '/' && token.length > 1) {
            html_add(page, "<i>%s</i>", token.bytes);
        } else if (token.length > 1 && is_cuda_word(token.bytes)) {
            html_add(page, "<b>%s</b>", token.bytes);
        } else if (*c != '\r') {
            text_add_html(page, token.bytes);
        }
    }
    text_free(&token);
}

void html_add_excerpt(Text *page, const Excerpt *excerpt) {
    html_add(page, "<figure class=\"code\"><figcaption>%s", excerpt->path);
    text_printf(page, ", line %zu</figcaption>\n<pre><code>", excerpt->line);
    html_add_code(page, excerpt->start, excerpt->length);
    text_add(page, "</code></pre></figure>\n");
}
