// Cuts a function, with the comment above it, out of the kernels' real source.
#ifndef WARPLAB_RESULTS_HTML_EXCERPT_H
#define WARPLAB_RESULTS_HTML_EXCERPT_H

#include "base/text.h"

typedef struct {
    Strings paths; // As in "kernels/list.cu".
    Strings texts;
} Sources;

typedef struct {
    const char *path; // NULL if no source defines the function.
    size_t line;      // Counting from 1.
    const char *start;
    size_t length;
} Excerpt;

// All device code of this installation.
Sources read_sources(void);
void sources_free(Sources *sources);

// A saved list of functions, with spaces between, under the names that they have now. The caller
// frees it.
char *current_function_names(const char *names);

// The length of the comment, literal, word or single character that the code starts with.
size_t token_length(const char *code);

// The result points into `sources`.
Excerpt find_excerpt(const Sources *sources, const char *function);

// The code, with its comments and CUDA's own words set off; and the same under its file's name.
void html_add_code(Text *page, const char *code, size_t length);
void html_add_excerpt(Text *page, const Excerpt *excerpt);

#endif
