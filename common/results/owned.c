#include "results/owned.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/key_values.h"
#include "results/folder.h"
#include "results/staging.h"

#define LIST_NAME ".warplab-files"
enum { MOST_FILE_BYTES = 256 << 20, NAME_START = 17 };

// A line of the list: sixteen digits, a space and the name.
static char *line_for(const char *name, const char *bytes, size_t count) {
    uint64_t hash = 0;
    for (const char *part = bytes; part < bytes + count; part += strlen(part) + 1) {
        hash = fingerprint(hash, part);
    }
    return format_string("%016" PRIx64 " %s", hash ^ count, name);
}

// NULL for anything but an ordinary file that can be read. A link is never ours.
static char *line_for_file(const char *folder, const char *name) {
    char *path = join_path(folder, name);
    struct stat status;
    Text file = {0};
    const bool is_read = lstat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                         read_file(path, MOST_FILE_BYTES, &file);
    char *line = is_read ? line_for(name, text_string(&file), file.length) : NULL;
    text_free(&file);
    free(path);
    return line;
}

static Strings read_list(const char *folder) {
    char *path = join_path(folder, LIST_NAME);
    Text text = {0};
    Strings lines = {0};
    Strings unlisted = {0};
    if (is_file(path) && read_file(path, MOST_FILE_BYTES, &text)) {
        char *rest = NULL;
        for (char *line = strtok_r(text.bytes, "\r\n", &rest); line;
             line = strtok_r(NULL, "\r\n", &rest)) {
            if (*line != '#' && strlen(line) > NAME_START && !strchr(line, '/')) {
                strings_add(&lines, line);
            }
        }
    } else {
        list_folder(folder, &unlisted);
    }
    for (size_t i = 0; i < unlisted.count; i++) {
        const char *name = unlisted.items[i];
        char *line = is_from_first_release(folder, name) ? line_for_file(folder, name) : NULL;
        if (line) {
            strings_add_owned(&lines, line);
        }
    }
    strings_free(&unlisted);
    text_free(&text);
    free(path);
    return lines;
}

static bool has_name(const Strings *lines, const char *name) {
    bool is_found = false;
    for (size_t i = 0; i < lines->count; i++) {
        is_found |= same_string(lines->items[i] + NAME_START, name);
    }
    return is_found;
}

static bool is_as_listed(const Strings *list, const char *folder, const char *name) {
    char *line = has_name(list, name) ? line_for_file(folder, name) : NULL;
    const bool is_listed = line && strings_contain(list, line);
    free(line);
    return is_listed;
}

static bool may_replace(const Strings *list, const char *folder, const char *name) {
    char *path = join_path(folder, name);
    struct stat status;
    const bool may = lstat(path, &status) != 0 || is_as_listed(list, folder, name);
    if (!may) {
        note("%s %s, so it will not be replaced; move it away, or choose another folder with --out",
             path,
             has_name(list, name) ? "has changed since warplab wrote it"
                                  : "was not written by warplab");
    }
    free(path);
    return may;
}

void require_replaceable(const char *folder, const char *const *names) {
    const int lock = lock_folder(folder, false);
    Strings list = read_list(folder);
    bool may = true;
    for (; names && *names && may; names++) {
        may = may_replace(&list, folder, *names);
    }
    strings_free(&list);
    unlock_folder(lock);
    if (!may) {
        exit(STATUS_USAGE);
    }
}

Strings listed_files(const char *folder, const char *prefix) {
    Strings list = read_list(folder);
    Strings names = {0};
    for (size_t i = 0; i < list.count; i++) {
        const char *name = list.items[i] + NAME_START;
        if (starts_with(name, prefix) && !strings_contain(&names, name)) {
            strings_add(&names, name);
        }
    }
    strings_free(&list);
    return names;
}

bool is_ours(const char *folder, const char *name) {
    Strings list = read_list(folder);
    const bool is_listed = is_as_listed(&list, folder, name);
    strings_free(&list);
    return is_listed;
}

// The list is written before the files, and keeps the line of each that is about to be replaced.
// So wherever the program is stopped, both the old file and the new one are ours.
static bool announce(const char *folder, const Strings *coming) {
    Strings list = read_list(folder);
    Text text = {0};
    text_add(&text, "# What warplab wrote here. It replaces a file only while it is as listed.\n");
    bool is_good = true;
    for (size_t i = 0; i < coming->count && is_good; i++) {
        is_good = may_replace(&list, folder, coming->items[i] + NAME_START);
        text_printf(&text, "%s\n", coming->items[i]);
    }
    for (size_t i = 0; i < list.count; i++) {
        const char *line = list.items[i];
        const bool is_replaced = has_name(coming, line + NAME_START);
        char *present = is_replaced ? line_for_file(folder, line + NAME_START) : NULL;
        if (!is_replaced ||
            (present && same_string(present, line) && !strings_contain(coming, line))) {
            text_printf(&text, "%s\n", line);
        }
        free(present);
    }
    char *path = join_path(folder, LIST_NAME);
    is_good = is_good && ((make_folders(folder) && write_file(path, text.bytes, text.length)) ||
                          cannot_write(folder));
    free(path);
    text_free(&text);
    strings_free(&list);
    return is_good;
}

bool write_owned(const char *folder, const char *name, const char *bytes, size_t count) {
    Strings coming = {0};
    strings_add_owned(&coming, line_for(name, bytes, count));
    char *path = join_path(folder, name);
    const bool is_written =
        announce(folder, &coming) && (write_file(path, bytes, count) || cannot_write(path));
    free(path);
    strings_free(&coming);
    return is_written;
}

bool is_requested_plot(const char *name) {
    return ends_with(name, ".pdf") || ends_with(name, ".png");
}

static bool remove_outdated(const char *folder, const char *prefix, const Strings *fresh) {
    Strings names = listed_files(folder, prefix);
    bool is_good = true;
    size_t kept = 0;
    for (size_t i = 0; i < names.count && is_good; i++) {
        const char *name = names.items[i];
        if (!strings_contain(fresh, name) && is_ours(folder, name)) {
            char *path = join_path(folder, name);
            kept += is_requested_plot(name);
            is_good = is_requested_plot(name) || unlink(path) == 0 || cannot_write(path);
            free(path);
        }
    }
    if (kept > 0) {
        note("some PDF or PNG files of %s/%s* were not drawn again, and show an earlier run",
             folder, prefix);
    }
    strings_free(&names);
    return is_good;
}

bool move_owned(const char *staging, const char *folder, const char *prefix) {
    Strings names = {0};
    Strings coming = {0};
    bool is_good = list_folder(staging, &names) || cannot_write(folder);
    for (size_t i = 0; i < names.count && is_good; i++) {
        char *line = line_for_file(staging, names.items[i]);
        is_good = line || cannot_write(folder);
        if (line) {
            strings_add_owned(&coming, line);
        }
    }
    is_good = is_good && announce(folder, &coming);
    for (size_t i = 0; i < names.count && is_good; i++) {
        char *from = join_path(staging, names.items[i]);
        char *to = join_path(folder, names.items[i]);
        is_good = rename(from, to) == 0 || cannot_write(to);
        free(to);
        free(from);
    }
    is_good = is_good && remove_outdated(folder, prefix, &names);
    strings_free(&coming);
    strings_free(&names);
    return is_good;
}
