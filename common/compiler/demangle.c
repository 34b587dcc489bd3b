#include "compiler/demangle.h"

#include <stdlib.h>
#include <string.h>

#include "base/fail.h"
#include "base/process.h"

// With -rdc, a static kernel's name has "__nv_static_7_" and 7 letters for its file in front.
static const char *without_file(const char *name) {
    char *rest = NULL;
    const size_t length =
        starts_with(name, "__nv_static_") ? strtoul(name + strlen("__nv_static_"), &rest, 10) : 0;
    return length > 0 && strlen(rest) > length + 2 ? rest + length + 2 : name;
}

static char *filtered(const char *symbol, const char *option) {
    const char *name = without_file(symbol);
    Text output = {0};
    const char *const argv[] = {"c++filt", option, name, NULL};
    const bool worked =
        starts_with(name, "_Z") &&
        run_process(&(Process){.argv = argv, .output = &output, .collects_errors = true}) ==
            STATUS_DONE;
    const char *text = worked ? text_string(&output) : name;
    char *line = format_string("%.*s", (int)strcspn(text, "\n"), text);
    text_free(&output);
    return line;
}

char *demangle(const char *name) {
    return filtered(name, "--");
}

char *demangle_briefly(const char *name) {
    return filtered(name, "--no-params");
}
