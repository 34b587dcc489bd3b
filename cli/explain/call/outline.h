// What a C++ source has at its top level and in its namespaces, as far as brackets alone can tell.
#ifndef WARPLAB_CLI_EXPLAIN_CALL_OUTLINE_H
#define WARPLAB_CLI_EXPLAIN_CALL_OUTLINE_H

#include "base/text.h"

// Those up to the first that has a default.
typedef struct {
    Strings types, names;
} SourceParameters;

typedef struct {
    size_t start, end; // In the source.
    char *code;        // That stretch of the outline's code.

    // The rest is for a function's definition. Anything else, such as a method, has no name.
    char *name; // With its namespaces.
    const char *body;
    bool is_kernel, is_for_device;
    SourceParameters parameters, template_parameters;
} SourceItem;

typedef struct {
    char *code; // The source, with blanks for comments and directives, and only quotes in strings.
    SourceItem *items;
    size_t count;
} SourceOutline;

SourceOutline outline_source(const char *source);
SourceOutline outline_file(const char *path); // Empty if it is no text.
void source_outline_free(SourceOutline *outline);

// The function of that name, in whatever namespace, or NULL.
const SourceItem *find_function(const SourceOutline *outline, const char *name);
const char *plain_name(const SourceItem *function); // Without its namespaces.

// The length of the name or number that starts here, or 0.
size_t word_length(const char *at);

// The first place where `word` is not part of a longer one, or NULL.
const char *find_word(const char *code, const char *word);

#endif
