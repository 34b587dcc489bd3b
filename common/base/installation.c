#include "base/installation.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/numbers.h"

const char *warplab_version(void) {
    return WARPLAB_VERSION;
}

char *own_executable(void) {
    char *path = realpath("/proc/self/exe", NULL);
    if (!path) {
        fail(STATUS_FAILED, "cannot find this program's own folder (%s); is /proc mounted?",
             strerror(errno));
    }
    return path;
}

// Drops `levels` names from the end of this program's path, and adds `tail`.
static char *path_from_executable(int32_t levels, const char *middle, const char *tail) {
    char *base = own_executable();
    for (int32_t i = 0; i < levels; i++) {
        char *slash = strrchr(base, '/');
        *(slash ? slash : base) = '\0';
    }
    char *path = format_string("%s/%s%s", base, middle, tail);
    free(base);
    return path;
}

char *program_path(const char *name) {
    return path_from_executable(1, "", name);
}

char *share_path(const char *relative) {
    return path_from_executable(2, "share/warplab/", relative);
}

Strings list_labs(void) {
    char *folder = share_path("labs");
    Strings names = {0};
    if (!list_folder(folder, &names)) {
        fail(STATUS_FAILED, "cannot read %s (%s); build or install warplab again", folder,
             strerror(errno));
    }
    Strings labs = {0};
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (isdigit((unsigned char)name[0]) && isdigit((unsigned char)name[1]) && name[2] == '_') {
            strings_add(&labs, name);
        }
    }
    strings_free(&names);
    free(folder);
    return labs;
}

const char *find_lab(const Strings *labs, const char *word) {
    const char *bare = starts_with(word, "lab") ? word + 3 : word;
    int64_t number = -1;
    parse_integer(bare, 0, 99, &number);
    const char *found = NULL;
    size_t fits = 0;
    for (size_t i = 0; i < labs->count; i++) {
        const char *lab = labs->items[i];
        if (strtol(lab, NULL, 10) == number || same_string(bare, lab) ||
            same_string(word, lab + 3)) {
            found = lab;
            fits++;
        }
    }
    if (fits == 1) {
        return found;
    }
    Text known = {0};
    for (size_t i = 0; i < labs->count; i++) {
        text_printf(&known, "\n  %s", labs->items[i]);
    }
    note("there is %s lab '%s'. Give the number or the name of one of:%s",
         fits ? "more than one" : "no", word, text_string(&known));
    text_free(&known);
    exit(STATUS_USAGE);
}
