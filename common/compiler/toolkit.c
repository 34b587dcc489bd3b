#include "compiler/toolkit.h"

#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/process.h"
#include "compiler/nvcc.h"

// The path must be absolute, since the compiler runs in another folder. A link is left as it is:
// nvcc finds its own parts, and a compiler cache its compiler, by the name that it was called by.
static char *as_program(const char *name) {
    if (!strchr(name, '/')) {
        return find_program(name);
    }
    char *here = *name == '/' ? copy_string("") : realpath(".", NULL);
    char *path =
        here && is_file(name) ? format_string("%s%s%s", here, *here ? "/" : "", name) : NULL;
    free(here);
    return path;
}

// Where cmake/toolkit.sh puts NVIDIA's wheels.
static char *find_fetched_program(const char *name) {
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    char *fetched = cache && *cache ? format_string("%s/" WARPLAB_FETCHED "/bin/%s", cache, name)
                                    : format_string("%s/.cache/" WARPLAB_FETCHED "/bin/%s",
                                                    home ? home : "", name);
    char *path = as_program(fetched);
    free(fetched);
    return path;
}

// NVIDIA's installer does not put the toolkit on the PATH, so this also looks where the build does.
char *find_toolkit_program(const char *name) {
    const char *const homes[] = {getenv("CUDA_HOME"), getenv("CUDA_PATH"), "/usr/local/cuda",
                                 "/opt/cuda"};
    char *found = find_program(name);
    for (size_t i = 0; i < COUNT_OF(homes) && !(found && is_file(found)); i++) {
        free(found);
        found = homes[i] ? format_string("%s/bin/%s", homes[i], name) : NULL;
    }
    char *path = found ? as_program(found) : NULL;
    free(found);
    return path ? path : find_fetched_program(name);
}

static const char *named_nvcc(void) {
    const char *named = getenv("CUDACXX");
    return named && *named ? named : NULL;
}

char *find_nvcc(void) {
    char *nvcc = as_program(named_nvcc() ? named_nvcc() : WARPLAB_NVCC);
    return nvcc || named_nvcc() ? nvcc : find_toolkit_program("nvcc");
}

static char *ask(const char *nvcc, const char *flag) {
    Text answer = {0};
    if (run_nvcc(nvcc, (const char *const[]){flag, NULL}, &answer) != 0) {
        text_free(&answer);
    }
    return text_release(&answer);
}

static void read_targets(Toolkit *toolkit) {
    char *banner = ask(toolkit->nvcc, "--version");
    char *list = ask(toolkit->nvcc, "--list-gpu-code");
    const char *release = strstr(banner, "release ");
    if (release && strtol(release + strlen("release "), NULL, 10) >= 12) {
        for (const char *at = strstr(list, "sm_");
             at && toolkit->target_count < MOST_TOOLKIT_TARGETS; at = strstr(at + 1, "sm_")) {
            toolkit->targets[toolkit->target_count++] = (int32_t)strtol(at + 3, NULL, 10);
        }
    }
    free(list);
    free(banner);
}

Toolkit find_toolkit(void) {
    Toolkit toolkit = {.nvcc = find_nvcc()};
    if (!toolkit.nvcc) {
        toolkit.problem = copy_string(
            named_nvcc()
                ? "there is no CUDA Toolkit where CUDACXX says (mend or unset that variable)"
                : "there is no CUDA Toolkit (install 12.0 or newer, or let ./warplab fetch its "
                  "compiler, which needs no GPU)");
        return toolkit;
    }
    read_targets(&toolkit);
    char *fetched = named_nvcc() ? NULL : find_fetched_program("nvcc");
    if (toolkit.target_count == 0 && fetched) { // The system's is too old.
        free(toolkit.nvcc);
        toolkit.nvcc = copy_string(fetched);
        read_targets(&toolkit);
    }
    toolkit.is_fetched = fetched && same_string(toolkit.nvcc, fetched);
    free(fetched);
    if (toolkit.target_count == 0) {
        toolkit.problem = format_string(
            "%s is not the nvcc of CUDA 12.0 or newer (name one that is in CUDACXX)", toolkit.nvcc);
        free(toolkit.nvcc);
        toolkit.nvcc = NULL;
    }
    return toolkit;
}

void toolkit_free(Toolkit *toolkit) {
    free(toolkit->nvcc);
    free(toolkit->problem);
    *toolkit = (Toolkit){0};
}

int32_t nearest_target(const Toolkit *toolkit, int32_t wanted) {
    int32_t nearest = 0;
    for (size_t i = 0; i < toolkit->target_count; i++) {
        if (toolkit->targets[i] <= wanted && toolkit->targets[i] > nearest) {
            nearest = toolkit->targets[i];
        }
    }
    return nearest;
}

Text disassemble(const char *nvcc, const char *cubin) {
    char *beside = format_string("%.*snvdisasm", (int)(file_name_of(nvcc) - nvcc), nvcc);
    char *program = is_file(beside) ? copy_string(beside) : find_toolkit_program("nvdisasm");
    const char *const argv[] = {program, "--print-code", "--print-line-info-ptx", cubin, NULL};
    Text listing = {0};
    if (program &&
        run_process(&(Process){.argv = argv, .output = &listing, .collects_errors = true}) != 0) {
        text_free(&listing);
    }
    free(program);
    free(beside);
    return listing;
}
