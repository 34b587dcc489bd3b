// Where the toolkit's and the system's headers are, as the preprocessor itself says.
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "compiler/nvcc.h"

Strings take_header_folders(Text *log) {
    static const char opening[] = "#include <...> search starts here:\n";
    static const char closing[] = "End of search list.\n";
    Strings folders = {0};
    const char *start = strstr(text_string(log), opening);
    const char *end = start ? strstr(start, closing) : NULL;
    if (!end) {
        return folders;
    }
    for (const char *line = start + strlen(opening); line < end; line += strcspn(line, "\n") + 1) {
        char *spelled = format_string("%.*s", (int)strcspn(line + 1, "\n"), line + 1);
        char *real = realpath(spelled, NULL);
        strings_add_owned(&folders, join_path(spelled, ""));
        strings_add_owned(&folders, join_path(real ? real : spelled, ""));
        free(real);
        free(spelled);
    }
    Text rest = {0};
    text_add(&rest, end + strlen(closing));
    text_free(log);
    *log = rest;
    return folders;
}
