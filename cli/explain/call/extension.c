// A PyTorch extension's kernels are mostly plain CUDA, and only its host code needs PyTorch.
#include <string.h>

#include "base/memory.h"
#include "cli/explain/call/calls.h"

// The start of the next line that includes one of PyTorch's headers, or NULL.
static const char *find_include(const char *line) {
    static const char *const folders[] = {"torch/", "ATen/", "c10/", "pybind11/"};
    for (; *line; line += strcspn(line, "\n"), line += *line != '\0') {
        const char *at = line + strspn(line, " \t");
        if (*at == '#' && starts_with(at + strspn(at, "# \t"), "include")) {
            at += strcspn(at, "<\"\n");
            for (size_t i = 0; *at && i < COUNT_OF(folders); i++) {
                if (starts_with(at + 1, folders[i])) {
                    return line;
                }
            }
        }
    }
    return NULL;
}

bool includes_pytorch(const char *source) {
    return find_include(source) != NULL;
}

static bool uses_pytorch(const char *code) {
    static const char *const spaces[] = {"torch", "at", "c10", "pybind11", "py"};
    static const char *const macros[] = {"TORCH_", "C10_", "AT_", "PYBIND11_"};
    bool uses = false;
    for (const char *at = code; *at; at += word_length(at) ? word_length(at) : 1) {
        const size_t length = word_length(at);
        const bool is_space =
            starts_with(at + length, "::") || starts_with(code, "using namespace");
        for (size_t i = 0; is_space && i < COUNT_OF(spaces); i++) {
            uses |= length == strlen(spaces[i]) && starts_with(at, spaces[i]);
        }
        for (size_t i = 0; i < COUNT_OF(macros); i++) {
            uses |= starts_with(at, macros[i]);
        }
    }
    return uses;
}

char *without_pytorch(const char *source) {
    char *rest = copy_string(source);
    for (const char *line; (line = find_include(rest));) {
        memset(rest + (line - rest), '/', 2); // It becomes a comment.
    }
    SourceOutline outline = outline_source(rest);
    for (size_t i = 0; i < outline.count; i++) {
        const SourceItem *item = &outline.items[i];
        const size_t end = uses_pytorch(item->code) ? item->end : 0;
        for (size_t at = item->start; at < end; at++) { // Comments and directives stay.
            rest[at] = (char)(strchr(" \n", outline.code[at]) ? rest[at] : ' ');
        }
    }
    source_outline_free(&outline);
    return rest;
}
