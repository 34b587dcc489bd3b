// Lists what a file has to call, as commands that can be copied.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/process.h"
#include "cli/explain/call/calls.h"

enum { MOST_PREPROCESSED_BYTES = 256 << 20 };

static bool launches_itself(const char *body) {
    return strstr(body, "<<<") || strstr(body, "cudaLaunch") || strstr(body, "thrust::") ||
           strstr(body, "cub::Device");
}

// Whether each item is a host function that launches a kernel, or calls an earlier one that does.
static bool *find_launchers(const SourceOutline *outline) {
    bool *launches = allocate(outline->count, sizeof *launches);
    for (size_t i = 0; i < outline->count; i++) {
        const SourceItem *item = &outline->items[i];
        if (item->name && !item->is_kernel && !item->is_for_device &&
            !same_string(item->name, "main")) {
            launches[i] = launches_itself(item->body);
            for (size_t j = 0; j < i && !launches[i]; j++) {
                launches[i] = launches[j] && find_word(item->body, plain_name(&outline->items[j]));
            }
        }
    }
    return launches;
}

Strings suggest_calls(const SourceOutline *outline) {
    Strings calls = {0};
    bool *launches = find_launchers(outline);
    for (size_t i = 0; i < outline->count; i++) {
        if (launches[i]) {
            strings_add_owned(&calls, guess_call(outline, &outline->items[i]));
        }
    }
    for (size_t i = 0; i < outline->count; i++) {
        if (outline->items[i].is_kernel) {
            strings_add_owned(&calls, guess_call(outline, &outline->items[i]));
        }
    }
    free(launches);
    return calls;
}

// The called file comes first, since the calls go there unless another is seen to define them.
static void print_command(const ExplainRequest *request, size_t file, const char *call) {
    Strings words = {0};
    strings_add_all(&words,
                    (const char *const[]){"warplab", "explain", request->files.items[file], NULL});
    for (size_t i = 0; i < request->files.count; i++) {
        if (i != file) {
            strings_add(&words, request->files.items[i]);
        }
    }
    strings_add_all(&words, (const char *const[]){"--call", call, NULL});
    if (request->flags.count > 0 || request->has_separate_code) {
        strings_add_all(&words, (const char *const[]){
                                    "--", request->has_separate_code ? "-rdc=true" : NULL, NULL});
        strings_add_all(&words, (const char *const *)request->flags.items);
    }
    char *command = quote_command((const char *const *)words.items);
    Text line = {0};
    text_add_printable(&line, command);
    fprintf(stderr, "  %s\n", text_string(&line));
    text_free(&line);
    free(command);
    strings_free(&words);
}

void print_suggestions(const ExplainRequest *request, size_t file, const SourceOutline *outline) {
    Strings calls = suggest_calls(outline);
    if (calls.count > 0) {
        fputs("\nCopy one of these, and edit its launch and its sizes, which are guesses:\n\n",
              stderr);
    }
    for (size_t i = 0; i < calls.count; i++) {
        print_command(request, file, calls.items[i]);
    }
    strings_free(&calls);
}

// The preprocessor has expanded the macros and brought in the headers. A line such as
// `# 12 "path"` says where the next ones are from, and only the user's are kept.
static SourceOutline outline_preprocessed(const char *path, const Strings *system_folders) {
    Text all = {0}, own = {0};
    read_file(path, MOST_PREPROCESSED_BYTES, &all);
    bool is_own = true;
    char *rest = all.bytes;
    for (const char *line; (line = strsep(&rest, "\n"));) {
        const char *quote = starts_with(line, "# ") ? strchr(line, '"') : NULL;
        if (quote) {
            is_own = !starts_with(quote + 1, CALL_FILE);
            for (size_t i = 0; i < system_folders->count; i++) {
                is_own &= !starts_with(quote + 1, system_folders->items[i]);
            }
        } else if (is_own) {
            text_printf(&own, "%s\n", line);
        }
    }
    const SourceOutline outline = outline_source(text_string(&own));
    text_free(&own);
    text_free(&all);
    return outline;
}

void print_all_suggestions(const ExplainRequest *request, const Program *program) {
    for (size_t i = 0; i < program->preprocessed.count; i++) {
        SourceOutline outline =
            outline_preprocessed(program->preprocessed.items[i], &program->system_folders);
        print_suggestions(request, i, &outline);
        source_outline_free(&outline);
    }
}
