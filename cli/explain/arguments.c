#include "cli/explain/arguments.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text_file.h"
#include "ptx/program.h"

static const Function *function_of(const PtxKernel *kernel) {
    return &kernel->module->functions[kernel->function];
}

// Reads one list in brackets, and returns its end. A parameter's name is its last word that is in
// no brackets and comes before any default value.
static const char *read_names(const char *at, Strings *names) {
    const char *name = "";
    int length = 0;
    bool has_default = false;
    for (int32_t depth = 1; depth > 0 && *++at;) {
        depth += (strchr("(<[", *at) != NULL) - (strchr(")>]", *at) != NULL);
        if (depth == 0 || (depth == 1 && *at == ',')) {
            strings_add_owned(names, format_string("%.*s", length, name));
            has_default = false;
        } else if (depth == 1 && !has_default && (isalpha((unsigned char)*at) || *at == '_')) {
            for (name = at; isalnum((unsigned char)at[1]) || at[1] == '_'; at++) {
            }
            length = (int)(at + 1 - name);
        } else if (starts_with(at, "//") || starts_with(at, "/*")) {
            const char *end = strstr(at, at[1] == '/' ? "\n" : "*/");
            at = end ? end : at;
        }
        has_default |= *at == '=';
    }
    return at;
}

// PTX only numbers them. The list is the last in brackets before the kernel's body.
Strings parameter_names(const PtxKernel *kernel) {
    const PtxLine line = ptx_kernel_line(kernel);
    Text source = {0};
    Strings names = {0};
    if (line.number > 0 && !read_text_file(line.file, &source)) {
        const char *at = source_line(&source, line.number);
        while (*(at += strcspn(at, "({")) == '(') {
            strings_free(&names);
            at = read_names(at, &names);
        }
    }
    text_free(&source);
    if (names.count != function_of(kernel)->parameter_count) {
        strings_free(&names);
        for (uint32_t i = 0; i < function_of(kernel)->parameter_count; i++) {
            strings_add_owned(&names, format_string("argument %u", i + 1));
        }
    }
    return names;
}

// Up to 8 bytes of an argument.
static uint64_t word_at(const PtxLaunch *launch, size_t index, size_t offset) {
    const size_t left = function_of(launch->kernel)->kernel_parameters[index].bytes - offset;
    uint64_t word = 0;
    memcpy(&word, (const char *)launch->arguments[index] + offset,
           left < sizeof word ? left : sizeof word);
    return word;
}

static Phrase value_text(const KernelParameter *parameter, uint64_t word) {
    const union {
        uint64_t bits;
        double wide;
        float narrow;
    } value = {word};
    return parameter->type & (F32 | F64)
               ? phrase("%g", parameter->type == F64 ? value.wide : (double)value.narrow)
           : parameter->bytes == sizeof word ? phrase("%lld", (long long)word)
                                             : phrase("%d", (int32_t)word);
}

Phrase scalar_arguments(const PtxLaunch *launch, const Strings *names, uint64_t *hash) {
    Phrase words = {""};
    for (size_t i = 0; i < names->count; i++) {
        const KernelParameter *parameter = &function_of(launch->kernel)->kernel_parameters[i];
        for (size_t offset = 0; offset < parameter->bytes; offset += sizeof(uint64_t)) {
            const uint64_t word = word_at(launch, i, offset);
            if (word >= PTX_FIRST_ADDRESS && word < 2 * PTX_FIRST_ADDRESS &&
                parameter->type != F64) {
                continue;
            }
            if (!ptx_bytes_at(launch->memory, word, 1)) {
                *hash = mix_bits(*hash, word);
                words = parameter->type == B8
                            ? words
                            : phrase("%s%s%s = %s", words.text, *words.text ? ", " : "",
                                     names->items[i], value_text(parameter, word).text);
            }
        }
    }
    return words;
}

void name_buffers(const PtxLaunch *launch, const Strings *names) {
    for (size_t i = 0; i < names->count; i++) {
        PtxBuffer *buffer = ptx_buffer_near(launch->memory, word_at(launch, i, 0));
        if (buffer && buffer->address == word_at(launch, i, 0)) {
            snprintf(buffer->name, sizeof buffer->name, "%s", names->items[i]);
        }
    }
}

void name_arrays(const PtxLaunch *launch, const Strings *names) {
    const PtxProfile *profile = launch->profile;
    for (PtxArray *array = profile->arrays; array && array < profile->arrays + profile->array_count;
         array++) {
        Phrase name = {""};
        for (size_t i = 0; i < names->count; i++) {
            if (word_at(launch, i, 0) - array->address < array->bytes) {
                name = phrase("%s%s%s", name.text, *name.text ? " or " : "", names->items[i]);
            }
        }
        if (*name.text) {
            snprintf(array->name, sizeof array->name, "%.47s", name.text);
        }
    }
}
