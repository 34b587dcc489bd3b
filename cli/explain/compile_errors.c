// Says why nvcc could not compile a file, and what to do about it.
#include <fnmatch.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/terminal.h"
#include "cli/explain/call/calls.h"
#include "compiler/demangle.h"

#define FOR_PYTORCH                                                                                \
    "It is PyTorch's. Put the kernels in a file of their own, with plain pointers for tensors, "   \
    "and run them with --call"
#define FOR_LIBRARY                                                                                \
    "It belongs to one of NVIDIA's libraries, which this toolkit lacks. Install that, or put the " \
    "kernels in a file of their own and run them with --call"
#define FOR_WINDOWS "Only Windows has it. Take it out, with whatever uses it"

static const struct {
    const char *pattern, *cure;
} known_headers[] = {
    {"torch/*", FOR_PYTORCH},
    {"ATen/*", FOR_PYTORCH},
    {"c10/*", FOR_PYTORCH},
    {"helper_*.h",
     "It is in the folder Common of NVIDIA's cuda-samples. Fetch that, and add `-- -I "
     "cuda-samples/Common`"},
    {"mpi.h",
     "It is MPI's. Install that and add `-- -I FOLDER -lmpi`, or put the kernels in a file "
     "of their own and run them with --call"},
    {"cublas*.h", FOR_LIBRARY},
    {"curand*.h", FOR_LIBRARY},
    {"cufft*.h", FOR_LIBRARY},
    {"cus[op]*.h", FOR_LIBRARY},
    {"cudnn*.h", FOR_LIBRARY},
    {"nccl.h", FOR_LIBRARY},
    {"nvToolsExt.h", "The toolkit now has it as <nvtx3/nvToolsExt.h>"},
    {"[Ww]indows.h", FOR_WINDOWS},
    {"conio.h", FOR_WINDOWS},
    {"*",
     "Name its folder, as in `-- -I FOLDER`. If only the host's code needs it, put the kernels "
     "in a file of their own and run them with --call"}};

// What stands between `before` and one of `ends`, which the caller frees, or NULL.
static char *quoted_after(const char *log, const char *before, const char *ends) {
    const char *at = strstr(log, before);
    at = at ? at + strlen(before) : NULL;
    return at ? format_string("%.*s", (int)strcspn(at, ends), at) : NULL;
}

// In GCC's words, or in Clang's.
static char *missing_header(const char *log) {
    return strstr(log, ": No such file or directory") ? quoted_after(log, ": fatal error: ", ":\n")
           : strstr(log, "' file not found")          ? quoted_after(log, ": fatal error: '", "'\n")
                                                      : NULL;
}

// Looks in the source's folder and the three above it, and in their folders. The caller frees it.
static char *folder_with_header(const char *source, const char *header) {
    char *folder = NULL;
    for (int step = 0; step < 8 && !folder; step++) {
        char *pattern = format_string("%.*s%.*s%s%s", (int)(file_name_of(source) - source), source,
                                      step / 2 * 3, "../../../", step % 2 ? "*/" : "./", header);
        glob_t found = {0};
        if (glob(pattern, 0, NULL, &found) == 0) {
            const char *path = found.gl_pathv[0];
            folder = format_string("%.*s", (int)(strlen(path) - strlen(header) - 1), path);
        }
        globfree(&found);
        free(pattern);
    }
    return folder;
}

static void explain_missing_header(const char *file, const char *header) {
    size_t known = 0;
    while (fnmatch(known_headers[known].pattern, header, 0) != 0) {
        known++;
    }
    char *folder = folder_with_header(file, header);
    if (folder) {
        note("%s includes %s, which nvcc cannot find. There is one nearby; to use it, add `-- -I "
             "%s`",
             file, header, folder);
    } else {
        note("%s includes %s, which nvcc cannot find. %s", file, header, known_headers[known].cure);
    }
    free(folder);
}

// The number of the call that the first error is in or comes from, or 0. An error's paragraph ends
// with the places that led to it.
static size_t call_at_fault(const char *log) {
    const char *error = strstr(log, ": error");
    if (!error) {
        return 0;
    }
    const char *end = strstr(error, "\n\n");
    while (error > log && error[-1] != '\n') {
        error--;
    }
    const char *call = strstr(error, CALL_FILE);
    return call && (!end || call < end) ? strtoul(call + strlen(CALL_FILE), NULL, 10) : 0;
}

static void explain_call(const ExplainRequest *request, const Program *program, size_t number) {
    const char *file = request->files.items[request->called_file];
    if (request->exercise) {
        note("%s must keep the kernel's name and parameters, and all the launch constants, of the "
             "exercise of lab %s; or say what to run with --call",
             file, request->exercise);
        return;
    }
    note("nvcc could not compile --call %zu, `%s`. It is C++, and can use what %s has. Where a "
         "template or an overload leaves an array's type open, write random_array<float>(n)",
         number, request->calls.items[number - 1], file);
    print_all_suggestions(request, program);
}

void explain_compile_error(const ExplainRequest *request, const Program *program, const char *file,
                           const char *log) {
    clear_progress();
    fputs(log, stderr);
    char *header = missing_header(log);
    char *symbol = quoted_after(log, "Unresolved extern function '", "'");
    char *member = quoted_after(log, "class \"cudaDeviceProp\" has no member \"", "\"");
    const size_t call = call_at_fault(log);
    const Phrase limit = memory_limit_text();
    if (header) {
        explain_missing_header(file, header);
    } else if (call > 0 && call <= request->calls.count) {
        explain_call(request, program, call);
    } else if ((symbol && strstr(symbol, "cuda")) || strstr(log, "kernel launch from __device__") ||
               strstr(log, "requires separate compilation mode")) {
        note("a kernel calls CUDA or launches another kernel, which needs a real GPU; launch that "
             "one from the host");
    } else if (symbol) {
        char *name = demangle(symbol);
        note(
            "the device code uses %s, which none of its files defines; name the .cu file that does "
            "as well",
            name);
        free(name);
    } else if (strstr(log, "without '.sync' is not supported")) {
        note(
            "%s has a warp vote or shuffle from before Volta, which nvcc has dropped. Use the form "
            "that takes a mask, such as __shfl_down_sync or vote.sync",
            file);
    } else if (member) {
        note("%s uses cudaDeviceProp's %s, which this toolkit does not have. CUDA 13 dropped the "
             "clock rates and a few others; cudaDeviceGetAttribute gives them",
             file, member);
    } else if (*limit.text && !strstr(log, "): error")) {
        note("nvcc could not compile %s. %s, which may be too little for it", file, limit.text);
    } else {
        note("nvcc could not compile %s; mend what it says above, or give it the flags that it "
             "needs after --",
             file);
    }
    free(member);
    free(symbol);
    free(header);
    exit(STATUS_USAGE);
}
