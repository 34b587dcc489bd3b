// Keeps the pages of a students' copy from pointing at what was left out of it.
#include <stdlib.h>
#include <string.h>

#include "cli/handout/contents.h"

static void drop_last_name(Text *path) {
    while (path->length > 0 && path->bytes[--path->length] != '/') {
        path->bytes[path->length] = '\0';
    }
    path->bytes[path->length] = '\0';
}

// Where a link on the page `name` leads, as "/docs/page.md"; the top itself is "".
static char *resolve(const char *name, const char *target) {
    Text path = {0};
    text_printf(&path, "/%s", name);
    drop_last_name(&path);
    while (*target && !strchr("#) ", *target)) {
        const size_t length = strcspn(target, "/#) ");
        if (length == 2 && starts_with(target, "..")) {
            drop_last_name(&path);
        } else if (length > 1 || (length == 1 && *target != '.')) {
            text_printf(&path, "/%.*s", (int)length, target);
        }
        target += length + (target[length] == '/');
    }
    return text_release(&path);
}

static bool leads_somewhere(const char *name, const char *target, const Strings *names) {
    const bool has_scheme = target[strcspn(target, ":/)")] == ':';
    char *path = resolve(name, target);
    const char *inner = *path ? path + 1 : path;
    const size_t length = strlen(inner);
    bool is_there = has_scheme || length == 0;
    for (size_t i = 0; i < names->count && !is_there; i++) {
        const char *file = names->items[i];
        is_there = starts_with(file, inner) && (file[length] == '\0' || file[length] == '/');
    }
    free(path);
    return is_there;
}

// Code, in which `table[i](x)` is no link, runs from some backticks to as many again.
static size_t code_length(const char *start) {
    const size_t ticks = strspn(start, "`");
    for (const char *at = strchr(start + ticks, '`'); at;) {
        const size_t run = strspn(at, "`");
        if (run == ticks) {
            return (size_t)(at - start) + run;
        }
        at = strchr(at + run, '`');
    }
    return ticks;
}

// The "]" that closes the "[" at `open`, or NULL.
static const char *closing_bracket(const char *open) {
    size_t depth = 0;
    for (const char *at = open; *at; at++) {
        depth += *at == '[';
        if (*at == ']' && --depth == 0) {
            return at;
        }
    }
    return NULL;
}

Text without_dead_links(const char *page, const char *name, const Strings *names) {
    Text text = {0};
    while (*page) {
        const char *open = page + starts_with(page, "![");
        const char *close = *open == '[' ? closing_bracket(open) : NULL;
        const char *end = close && close[1] == '(' ? strchr(close, ')') : NULL;
        if (end && !leads_somewhere(name, close + 2, names)) {
            text_add_bytes(&text, open + 1, (size_t)(close - open) - 1);
            page = end + 1;
        } else {
            const size_t length = *page == '`' ? code_length(page) : 1;
            text_add_bytes(&text, page, length);
            page += length;
        }
    }
    return text;
}
