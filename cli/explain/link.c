// Links a program's objects with the stand-in for CUDA's runtime, and explains what is missing.
#include "cli/explain/build.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/installation.h"
#include "base/memory.h"
#include "base/terminal.h"
#include "base/text_file.h"
#include "compiler/nvcc.h"

// Their kernels come compiled, with no PTX of the user's. A flag and a function start alike.
static const struct {
    const char *prefix, *name;
} libraries[] = {{"cublas", "cuBLAS"},     {"cufft", "cuFFT"},       {"curand", "cuRAND"},
                 {"cusparse", "cuSPARSE"}, {"cusolver", "cuSOLVER"}, {"cudnn", "cuDNN"},
                 {"npp", "NPP"},           {"nccl", "NCCL"},         {"nvrtc", "NVRTC"},
                 {"nvjpeg", "nvJPEG"},     {"nvml", "NVML"}};

static const char *library_of(const char *word) {
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        if (starts_with(word, libraries[i].prefix)) {
            return libraries[i].name;
        }
    }
    return starts_with(word, "cu") && isupper((unsigned char)word[2]) ? "the driver API" : NULL;
}

// runtime/c_library.c stands between the program and these.
#define WRAPPED_FUNCTIONS                                                                          \
    "-Xlinker=--wrap=memcpy,--wrap=memmove,--wrap=memset,--wrap=memcmp,--wrap=strlen,"             \
    "--wrap=strcmp,--wrap=strcpy,--wrap=puts,--wrap=fputs,--wrap=printf,--wrap=fprintf,"           \
    "--wrap=fread,--wrap=fwrite,--wrap=read,--wrap=write,--wrap=pread,--wrap=pwrite,"              \
    "--wrap=_ZNSi4readEPcl,--wrap=_ZNSo5writeEPKcl,--wrap=pthread_mutex_unlock,"                   \
    "--wrap=pthread_cond_signal,--wrap=pthread_cond_broadcast,--wrap=pthread_barrier_wait,"        \
    "--wrap=sem_post,--wrap=pthread_create,"                                                       \
    "--wrap=_ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateESt14default_deleteIS1_EEPFvvE"

static const char *const runtime_files[] = {"cli/explain/runtime/all.c",
                                            "cli/explain/runtime/per_thread.c",
                                            "cli/explain/runtime/nothing_to_do.c"};

// exports.txt lists the same.
static bool is_exported(const char *name) {
    return starts_with(name, "sim_") || starts_with(name, "ptx_") || starts_with(name, "wl_") ||
           starts_with(name, "__tsan_");
}

static bool is_runtime_call(const char *name) {
    return starts_with(name, "__cuda") ||
           (starts_with(name, "cuda") && isupper((unsigned char)name[4]) && !strchr(name, '('));
}

static Strings link_words(const Strings *objects, const Strings *flags, const char *library) {
    Strings words = {0};
    strings_add_all(&words,
                    (const char *const[]){
                        "-shared", "-nodlink", "-cudart=none", "-cudadevrt=none", "-w",
                        "-Xcompiler=-fPIC", "-Xlinker=-Bsymbolic", WRAPPED_FUNCTIONS,
                        "-Xlinker=--no-undefined,--warn-unresolved-symbols", "-o", library, NULL});
    strings_add_all(&words, (const char *const *)objects->items);
    for (size_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i];
        if (!starts_with(flag, "-l") || !(library_of(flag + 2) || starts_with(flag, "-lcuda"))) {
            strings_add(&words, flag);
        }
    }
    strings_add(&words, "-I");
    strings_add_owned(&words, share_path("common"));
    strings_add(&words, "-I");
    strings_add_owned(&words, share_path("common/model/include"));
    for (size_t i = 0; i < COUNT_OF(runtime_files); i++) {
        strings_add_owned(&words, share_path(runtime_files[i]));
    }
    return words;
}

// The names that the linker missed, apart from those that warplab itself provides.
static Strings link_once(const char *nvcc, const Strings *words) {
    static const char opening[] = "undefined reference to `";
    Text log = {0};
    const int status = run_nvcc(nvcc, (const char *const *)words->items, &log);
    if (status != 0) {
        clear_progress();
        fputs(text_string(&log), stderr);
        fail(STATUS_USAGE, "the program could not be linked; mend what is said above");
    }
    Strings missing = {0};
    for (const char *at = strstr(text_string(&log), opening); at; at = strstr(at, opening)) {
        at += strlen(opening);
        char *name = format_string("%.*s", (int)strcspn(at, "'\n"), at);
        if (!is_exported(name) && !strings_contain(&missing, name)) {
            strings_add(&missing, name);
        }
        free(name);
    }
    text_free(&log);
    return missing;
}

// A call that the runtime lacks is no trouble until it is made.
static void add_stand_in(Text *code, const char *name) {
    if (library_of(name)) {
        text_printf(code, "void %s(void) { sim_unsupported(\"%s, of %s\"); }\n", name, name,
                    library_of(name));
    } else if (starts_with(name, "__cudaRegisterLinkedBinary")) { // Each file of -rdc has its own.
        text_printf(code, "void %s(void (*add)(void **)) { add(shim_linked_module()); }\n", name);
    } else if (is_runtime_call(name)) {
        text_printf(code, "void %s(void) { sim_unsupported(\"%s\"); }\n", name, name);
    } else {
        fail(STATUS_USAGE,
             "the program uses %s, which none of its files defines; name the file that does as "
             "well, or its library after --",
             name);
    }
}

char *link_with_runtime(const char *nvcc, const Strings *objects, const Strings *flags,
                        const char *folder) {
    char *library = join_path(folder, "program.so");
    Strings words = link_words(objects, flags, library);
    Strings missing = link_once(nvcc, &words);
    if (missing.count > 0) {
        Text code = {0};
        text_add(&code, "void sim_unsupported(const char *call);\n"
                        "void **shim_linked_module(void);\n");
        for (size_t i = 0; i < missing.count; i++) {
            add_stand_in(&code, missing.items[i]);
        }
        must_write_file(folder, "missing.c", &code);
        strings_add_owned(&words, join_path(folder, "missing.c"));
        strings_free(&missing);
        missing = link_once(nvcc, &words);
        text_free(&code);
    }
    strings_free(&missing);
    strings_free(&words);
    return library;
}
