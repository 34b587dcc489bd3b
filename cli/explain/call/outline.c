// Comments, directives and the insides of strings are blanked first, so that every bracket which is
// left counts. An item then runs to the next semicolon, or through the next pair of braces. It is a
// function if what comes before the braces has a name with a list in parentheses after it.
//
// This is only used to choose a file and to suggest calls. Whatever it misreads, nvcc still reads
// rightly.
#include "cli/explain/call/outline.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text_file.h"

#define BLANKS " \t\r\n\f\v"

static bool is_in_word(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

size_t word_length(const char *at) {
    size_t length = 0;
    while (is_in_word(at[length])) {
        length++;
    }
    return length;
}

const char *find_word(const char *code, const char *word) {
    for (const char *at = strstr(code, word); at && *word; at = strstr(at + 1, word)) {
        if ((at == code || !is_in_word(at[-1])) && !is_in_word(at[strlen(word)])) {
            return at;
        }
    }
    return NULL;
}

static size_t length_through(const char *at, const char *ending) {
    const char *end = strstr(at + 2, ending);
    return end ? (size_t)(end - at) + strlen(ending) : strlen(at);
}

// Up to `ending` or the end of the line, unless a backslash comes before that.
static size_t length_up_to(const char *at, char ending) {
    size_t length = 1;
    while (at[length] && at[length] != ending && at[length] != '\n') {
        length += at[length] == '\\' && at[length + 1] ? 2 : 1;
    }
    return length + (at[length] == ending && ending != '\n');
}

static char *blanked(const char *source) {
    char *code = copy_string(source);
    bool is_in_directive = false;
    for (char *at = code; *at;) {
        const bool is_comment = starts_with(at, "/*") || starts_with(at, "//");
        const bool is_string = *at == '"' || *at == '\'' || starts_with(at, "R\"(");
        const size_t length = starts_with(at, "/*")         ? length_through(at, "*/")
                              : is_comment                  ? length_up_to(at, '\n')
                              : starts_with(at, "R\"(")     ? length_through(at, ")\"")
                              : is_string                   ? length_up_to(at, *at)
                              : starts_with(at, "\\\n")     ? 2
                              : isdigit((unsigned char)*at) ? strspn(at, "0123456789'")
                              : is_in_word(*at)             ? word_length(at)
                                                            : 1;
        is_in_directive = *at == '#' || (is_in_directive && *at != '\n');
        for (size_t i = 0; i < length && (is_comment || is_in_directive || is_string); i++) {
            at[i] = (char)(at[i] == '\n' ? '\n' : is_comment || is_in_directive ? ' ' : '"');
        }
        at += length;
    }
    return code;
}

// Just past the bracket that closes this one.
static const char *past_brackets(const char *at) {
    const char opening = *at, closing = strchr("(){}[]<>", opening)[1];
    for (int32_t depth = 0; *at; at++) {
        depth += (*at == opening) - (*at == closing);
        if (depth == 0) {
            return at + 1;
        }
    }
    return at;
}

static const char *step(const char *at, const char *brackets) {
    return strchr(brackets, *at) ? past_brackets(at) : at + 1;
}

static char *trimmed(const char *start, const char *end) {
    Text text = {0};
    for (start += strspn(start, BLANKS); start < end; start += strspn(start, BLANKS)) {
        const int length = (int)strcspn(start, BLANKS);
        text_printf(&text, "%s%.*s", text.length ? " " : "",
                    length < end - start ? length : (int)(end - start), start);
        start += length;
    }
    return text_release(&text);
}

// The name is the last word outside brackets, unless that is the only one or a type's.
static void add_parameter(SourceParameters *list, const char *declaration) {
    static const char *const type_words = "int long short char float double unsigned __restrict__";
    const char *name = NULL;
    for (const char *at = declaration; *at;) {
        name = word_length(at) ? at : name;
        at = word_length(at) ? at + word_length(at) : step(at, "([<");
    }
    char *word = format_string("%.*s", name ? (int)word_length(name) : 0, name ? name : "");
    const bool is_named = name && name > declaration && !find_word(type_words, word) &&
                          !strpbrk(name + strlen(word), "*&");
    if (name && !same_string(declaration, "void")) {
        strings_add(&list->names, is_named ? word : "");
        strings_add_owned(&list->types,
                          is_named ? format_string("%.*s%s", (int)(name - declaration), declaration,
                                                   strchr(name, '[') ? "*" : "")
                                   : copy_string(declaration));
    }
    free(word);
}

static SourceParameters read_list(const char *opening) {
    SourceParameters list = {0};
    const char *end = past_brackets(opening) - 1;
    for (const char *start = opening + 1, *at = start; start < end; start = ++at) {
        while (at < end && *at != ',' && *at != '=') {
            at = step(at, "([<");
        }
        if (*at == '=') {
            break;
        }
        char *declaration = trimmed(start, at < end ? at : end);
        add_parameter(&list, declaration);
        free(declaration);
    }
    return list;
}

static bool is_attribute(const char *word) {
    return starts_with(word, "__") || starts_with(word, "alignas") ||
           starts_with(word, "decltype") || starts_with(word, "noexcept");
}

static void read_head(SourceItem *item, const char *scope) {
    char *head = format_string("%.*s", (int)(item->body - item->code), item->code);
    const char *word = NULL, *name = NULL, *list = NULL, *template_list = NULL;
    for (const char *at = head; *at && *at != '=' && !(list && *at == ':');) {
        if (*at == '<' && word && word == find_word(head, "template")) {
            template_list = at;
        } else if (*at == '(' && word && !is_attribute(word)) {
            name = word > head && strchr(":~", word[-1]) ? NULL : word;
            list = at;
        }
        word = word_length(at) ? at : strchr(BLANKS, *at) ? word : NULL;
        at = word_length(at) ? at + word_length(at) : step(at, "([<");
    }
    if (name && !find_word(head, "operator")) {
        item->name = format_string("%s%.*s", scope, (int)word_length(name), name);
        // The preprocessor makes attributes of CUDA's words.
        item->is_kernel = strstr(head, "__global__") || strstr(head, "(global)");
        item->is_for_device = strstr(head, "__device__") || strstr(head, "(device)");
        item->parameters = read_list(list);
        item->template_parameters =
            template_list ? read_list(template_list) : (SourceParameters){0};
    }
    free(head);
}

// A macro's use may have no semicolon.
static const char *end_of_head(const char *at) {
    const char *after = at + word_length(at);
    if (isupper((unsigned char)*at) && *after == '(') {
        after = past_brackets(after);
        if (word_length(after + strspn(after, BLANKS))) {
            return after;
        }
    }
    while (*at && !strchr(";{}", *at)) {
        at = step(at, "([");
    }
    return at;
}

// What the names inside get in front, if these braces are a namespace's or an extern "C"'s.
static char *inner_scope(const char *head, const char *scope) {
    const char *word = find_word(head, "namespace");
    if (word) {
        const char *name = word + strlen("namespace");
        return format_string("%s%s%s", scope, name + (*name == ' '), *name ? "::" : "");
    }
    return starts_with(head, "extern") && ends_with(head, "\"") ? copy_string(scope) : NULL;
}

static void add_item(SourceOutline *outline, const char *start, const char *body, const char *end,
                     const char *scope) {
    SourceItem item = {(size_t)(start - outline->code), (size_t)(end - outline->code),
                       format_string("%.*s", (int)(end - start), start)};
    item.body = item.code + (body - start);
    if (*item.body == '{') {
        read_head(&item, scope);
    }
    outline->items = grow_array(outline->items, outline->count, sizeof item);
    outline->items[outline->count++] = item;
}

static void read_scope(SourceOutline *outline, const char *at, const char *end, const char *scope) {
    while ((at += strspn(at, BLANKS "}")) < end) {
        const char *body = end_of_head(at);
        const char *next = *body == '{' ? past_brackets(body) : body + (*body == ';');
        char *head = trimmed(at, body);
        char *inner = *body == '{' ? inner_scope(head, scope) : NULL;
        if (inner) {
            read_scope(outline, body + 1, next, inner);
        } else {
            add_item(outline, at, body, next, scope);
        }
        free(inner);
        free(head);
        at = next;
    }
}

SourceOutline outline_source(const char *source) {
    SourceOutline outline = {blanked(source)};
    read_scope(&outline, outline.code, outline.code + strlen(outline.code), "");
    return outline;
}

SourceOutline outline_file(const char *path) {
    Text source = {0};
    const SourceOutline outline =
        outline_source(read_text_file(path, &source) ? "" : text_string(&source));
    text_free(&source);
    return outline;
}

const char *plain_name(const SourceItem *function) {
    const char *colon = strrchr(function->name, ':');
    return colon ? colon + 1 : function->name;
}

const SourceItem *find_function(const SourceOutline *outline, const char *name) {
    for (size_t i = 0; i < outline->count; i++) {
        if (outline->items[i].name && same_string(plain_name(&outline->items[i]), name)) {
            return &outline->items[i];
        }
    }
    return NULL;
}

void source_outline_free(SourceOutline *outline) {
    for (size_t i = 0; i < outline->count; i++) {
        SourceItem *item = &outline->items[i];
        free(item->code);
        free(item->name);
        strings_free(&item->parameters.types);
        strings_free(&item->parameters.names);
        strings_free(&item->template_parameters.types);
        strings_free(&item->template_parameters.names);
    }
    free(outline->items);
    free(outline->code);
}
