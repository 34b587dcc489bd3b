// Wrong answers, for proving that a checker catches them. Each is the solution with a small edit,
// so it meets every goal that the compiler can see and only its output gives it away.
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/key_values.h"
#include "cli/commands.h"

static void add_edited(Strings *sources, const char *source, const char *place, size_t removed,
                       const char *inserted) {
    char *edited =
        format_string("%.*s%s%s", (int)(place - source), source, inserted, place + removed);
    strings_add(sources, edited);
    free(edited);
}

static void add_listed(const char *path, const char *solution, Strings *names, Strings *sources) {
    KeyValues pairs = must_read_key_values(path);
    for (size_t i = 0; i < pairs.count; i++) {
        const Entry *entry = &pairs.entries[i];
        if (same_string(entry->key, "format")) {
            continue;
        }
        if (i + 2 >= pairs.count || !same_string(entry[0].key, "mistake") ||
            !same_string(entry[1].key, "replace") || !same_string(entry[2].key, "with")) {
            fail(STATUS_USAGE, "%s, line %zu: write `mistake =`, `replace =` and `with =`, in turn",
                 path, entry->line);
        }
        const char *place = strstr(solution, entry[1].value);
        if (!place || !*entry[1].value || strstr(place + 1, entry[1].value)) {
            fail(STATUS_USAGE, "%s, line %zu: this text must stand exactly once in the solution",
                 path, entry[1].line);
        }
        strings_add(names, entry[0].value);
        add_edited(sources, solution, place, strlen(entry[1].value), entry[2].value);
        i += 2;
    }
    key_values_free(&pairs);
}

void make_wrong_answers(const char *solution_folder, const char *solution, Strings *names,
                        Strings *sources) {
    const char *kernel = strstr(solution, "extern \"C\" __global__");
    const char *body = kernel ? strchr(kernel, '{') : NULL;
    if (!body) {
        fail(STATUS_USAGE, "the solution in %s has no extern \"C\" __global__ kernel",
             solution_folder);
    }
    strings_add(names, "an empty kernel");
    add_edited(sources, solution, body + 1, 0, " return;");
    strings_add(names, "half the work");
    add_edited(sources, solution, body + 1, 0, " if ((blockIdx.x + blockIdx.y) % 2) return;");

    char *path = join_path(solution_folder, "mistakes.txt");
    if (is_file(path)) {
        add_listed(path, solution, names, sources);
    }
    free(path);
}
