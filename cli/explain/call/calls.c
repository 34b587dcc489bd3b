// The calls go after the text of one file, in the same compilation, so they can reach its templates
// and its static functions. Nothing here reads a call: that is left to nvcc.
#include "cli/explain/call/calls.h"

#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/installation.h"
#include "base/memory.h"
#include "base/text_file.h"
#include "compiler/nvcc.h"

static bool is_header(const char *path) {
    return ends_with(path, ".cuh") || ends_with(path, ".h") || ends_with(path, ".hpp");
}

static bool is_cuda_source(const char *path) {
    return ends_with(path, ".cu") || is_header(path);
}

static bool defines_what_is_called(const char *path, const Strings *calls) {
    SourceOutline outline = outline_file(path);
    bool defines = false;
    for (size_t i = 0; i < outline.count; i++) {
        for (size_t c = 0; outline.items[i].name && c < calls->count; c++) {
            defines |= find_word(calls->items[c], plain_name(&outline.items[i])) != NULL;
        }
    }
    source_outline_free(&outline);
    return defines;
}

static size_t choose_called_file(const ExplainRequest *request) {
    const Strings *files = &request->files;
    size_t first = files->count;
    for (size_t i = 0; i < files->count; i++) {
        if (is_cuda_source(files->items[i])) {
            if (defines_what_is_called(files->items[i], &request->calls)) {
                return i;
            }
            first = first < i ? first : i;
        }
    }
    if (first == files->count) {
        fail(STATUS_USAGE, "--call needs the source of what it calls; name a .cu or .cuh file");
    }
    return first;
}

static bool any_defines_main(const Strings *files) {
    bool defines = false;
    for (size_t i = 0; i < files->count && !defines; i++) {
        SourceOutline outline = outline_file(files->items[i]);
        defines = find_function(&outline, "main") != NULL;
        source_outline_free(&outline);
    }
    return defines;
}

_Noreturn static void refuse_extension(const ExplainRequest *request, size_t file,
                                       const char *source) {
    note("%s is a PyTorch extension, whose host code needs Python and PyTorch. Its kernels can be "
         "run with --call, which leaves out whatever uses PyTorch. If that is not enough, put the "
         "kernels in a file of their own, with plain pointers for tensors",
         request->files.items[file]);
    char *rest = without_pytorch(source);
    SourceOutline outline = outline_source(rest);
    print_suggestions(request, file, &outline);
    source_outline_free(&outline);
    free(rest);
    exit(STATUS_USAGE);
}

void prepare_calls(ExplainRequest *request) {
    request->is_fragment = request->calls.count > 0 || !any_defines_main(&request->files);
    if (request->is_fragment && request->calls.count == 0) {
        for (size_t i = 0; i < request->files.count; i++) {
            Text source = {0};
            if (!read_text_file(request->files.items[i], &source) &&
                includes_pytorch(text_string(&source))) {
                refuse_extension(request, i, text_string(&source));
            }
            text_free(&source);
        }
        SourceOutline outline = outline_file(request->files.items[0]);
        call_exercise(request, &outline);
        source_outline_free(&outline);
    }
    if (request->calls.count > 0) {
        request->called_file = choose_called_file(request);
    }
}

static void add_own_header(Text *code, const char *name) {
    char *folder = share_path("cli/explain/call");
    text_printf(code, "#include \"%s/%s\"\n", folder, name);
    free(folder);
}

static void add_users_file(Text *code, Strings *words, const char *path) {
    char *here = realpath(".", NULL);
    char *full = *path == '/' || !here ? copy_string(path) : join_path(here, path);
    Text source = {0};
    if (!read_text_file(path, &source) && includes_pytorch(text_string(&source))) {
        char *rest = without_pytorch(text_string(&source));
        add_own_header(code, "extension.cuh");
        text_printf(code, "#line 1 \"%s\"\n%s\n", full, rest);
        strings_add_owned(words, format_string("-I%.*s", (int)(file_name_of(full) - full), full));
        free(rest);
    } else {
        text_printf(code, "#include \"%s\"\n", full);
    }
    text_free(&source);
    free(full);
    free(here);
}

// The two names are declared inside, where they hide any of the user's.
static void add_main(Text *code, const Strings *calls) {
    text_add(code, "extern \"C\" int " MAIN_OF_CALLS "() {\n"
                   "using warplab_call::random_array;\n"
                   "using warplab_call::zero_array;\n");
    for (size_t i = 0; i < calls->count; i++) {
        text_printf(code, "#line 1 \"" CALL_FILE "%zu\"\n%s\n;\n", i + 1, calls->items[i]);
    }
    text_add(code, "cudaDeviceSynchronize();\nreturn 0;\n}\n");
}

void add_program_file(Strings *words, const ExplainRequest *request, size_t index,
                      const char *scratch) {
    const bool has_calls = request->calls.count > 0 && index == request->called_file;
    add_source_file(words, request->files.items[index], scratch);
    if (!has_calls && !is_header(request->files.items[index])) { // nvcc takes no header by itself.
        return;
    }
    char *path = words->items[--words->count];
    words->items[words->count] = NULL;
    Text code = {0};
    if (has_calls) { // These come first, where none of the user's macros can reach them.
        add_own_header(&code, request->exercise ? "exercise.cuh" : "arrays.cuh");
    }
    add_users_file(&code, words, path);
    if (has_calls) {
        add_main(&code, &request->calls);
    }
    const Phrase name = phrase("calls_%zu.cu", index);
    must_write_file(scratch, name.text, &code);
    strings_add_owned(words, join_path(scratch, name.text));
    text_free(&code);
    free(path);
}
