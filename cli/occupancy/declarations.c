#include "cli/occupancy/declarations.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/memory.h"

enum { MOST_PTX_BYTES = 1 << 30 };

static Target target_in(const char *ptx) {
    static const char directive[] = "\n.target ";
    const char *start = strstr(ptx, directive);
    start = start ? start + strlen(directive) : "";
    char *name = format_string("%.*s", (int)strcspn(start, ", \r\n"), start);
    Target target = {0};
    parse_capability(name, &target);
    free(name);
    return target;
}

static void add_file(Declarations *declarations, const char *path, Text *problem) {
    Text text = {0};
    if (!read_file(path, MOST_PTX_BYTES, &text)) {
        text_add(problem, strerror(errno));
    }
    const char *ptx = text_string(&text);
    PtxMemory memory = {.most_bytes = SIZE_MAX}; // Nothing runs, so no page of it is touched.
    PtxProblem unread = {*problem};
    PtxModule *module = ptx_read(ptx, &memory, &(Strings){0}, &unread);
    *problem = unread.words;
    if (module) {
        declarations->files = grow_array(declarations->files, declarations->count, sizeof(PtxFile));
        declarations->files[declarations->count++] =
            (PtxFile){target_in(ptx), module, strstr(ptx, ".extern .shared ") != NULL};
    }
    declarations->has_kernels |= strstr(ptx, ".entry ") != NULL;
    ptx_memory_free(&memory);
    text_free(&text);
}

Declarations read_declarations(const char *folder) {
    Declarations declarations = {0};
    Strings names = {0};
    Text problem = {0};
    if (!list_folder(folder, &names)) {
        text_add(&problem, strerror(errno));
    }
    for (size_t i = 0; i < names.count && problem.length == 0; i++) {
        if (ends_with(names.items[i], ".ptx")) {
            char *path = join_path(folder, names.items[i]);
            add_file(&declarations, path, &problem);
            free(path);
        }
    }
    if (problem.length > 0) {
        note("cannot read what the file declares (%s); check its __launch_bounds__, clusters and "
             "extern __shared__ yourself",
             text_string(&problem));
        declarations_free(&declarations);
    }
    text_free(&problem);
    strings_free(&names);
    return declarations;
}

void declarations_free(Declarations *declarations) {
    for (size_t i = 0; i < declarations->count; i++) {
        ptx_module_free(declarations->files[i].module);
    }
    free(declarations->files);
    *declarations = (Declarations){0};
}

static int32_t rank_of(Target target) {
    return target.major * 10 + target.minor;
}

// Machine code comes from the PTX of its own architecture, or else of the nearest earlier one.
const PtxKernel *find_declared(const Declarations *declarations, const ReportedKernel *kernel) {
    const PtxKernel *nearest = NULL;
    int32_t nearest_rank = -1;
    for (size_t i = 0; i < declarations->count; i++) {
        const PtxFile *file = &declarations->files[i];
        const PtxKernel *found = ptx_find_kernel(file->module, kernel->name);
        const int32_t rank = rank_of(file->target);
        if (found && same_string(file->target.name, kernel->target.name)) {
            return found;
        }
        if (found && rank > nearest_rank && rank <= rank_of(kernel->target)) {
            nearest = found;
            nearest_rank = rank;
        }
    }
    return nearest;
}

bool has_untraced_dynamic_shared(const Declarations *declarations, const Report *report) {
    for (size_t i = 0; i < declarations->count; i++) {
        bool is_untraced = declarations->files[i].has_dynamic_shared;
        for (size_t k = 0; is_untraced && k < report->count; k++) {
            const PtxKernel *kernel =
                ptx_find_kernel(declarations->files[i].module, report->kernels[k].name);
            is_untraced = !kernel || !kernel->uses_dynamic_shared;
        }
        if (is_untraced) {
            return true;
        }
    }
    return false;
}
