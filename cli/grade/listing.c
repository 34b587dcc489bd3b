#include "cli/grade/listing.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/process.h"
#include "cli/grade/zip_names.h"

enum { MOST_LISTED = 500000, DEEPEST = 100, UNZIP_SECONDS = 120, MOST_LISTING_BYTES = 128 << 20 };

static const char too_many[] = "it holds more than 500,000 files";

bool has_ending(const char *name, const char *endings) {
    bool matches = false;
    for (; *endings; endings += strspn(endings, " ")) {
        const size_t length = strcspn(endings, " ");
        matches |= strlen(name) >= length &&
                   strncasecmp(name + strlen(name) - length, endings, length) == 0;
        endings += length;
    }
    return matches;
}

// Hidden files, and what macOS adds to a zip file.
static bool is_litter(const char *name) {
    return *name == '.' || same_string(name, "__MACOSX");
}

static Item *add_item(FileList *listing, char *path, const char *source, size_t bytes) {
    listing->items = grow_array(listing->items, listing->count, sizeof(Item));
    Item *item = &listing->items[listing->count++];
    *item = (Item){.source = copy_string(source), .zip = listing->zip, .bytes = bytes};
    item->path = path;
    return item;
}

static int by_path(const void *left, const void *right) {
    return strcmp(((const Item *)left)->path, ((const Item *)right)->path);
}

static const char *finish(FileList *listing) {
    if (listing->count > 1) {
        qsort(listing->items, listing->count, sizeof(Item), by_path);
    }
    return listing->count > MOST_LISTED ? too_many : NULL;
}

static const char *walk(const char *folder, const char *inner, int32_t depth, FileList *listing) {
    Strings names = {0};
    if (depth > DEEPEST || !list_folder(folder, &names)) {
        return depth > DEEPEST ? "it lies more than 100 folders deep" : strerror(errno);
    }
    for (size_t i = 0; i < names.count && listing->count <= MOST_LISTED; i++) {
        const char *name = names.items[i];
        if (is_litter(name)) {
            continue;
        }
        char *source = join_path(folder, name);
        struct stat status;
        if ((depth == 0 ? stat : lstat)(source, &status) != 0) {
            const char *problem = strerror(errno);
            add_item(listing, format_string("%s%s", inner, name), source, 0)->problem = problem;
        } else if (S_ISREG(status.st_mode)) {
            add_item(listing, format_string("%s%s", inner, name), source, (size_t)status.st_size);
        } else if (S_ISDIR(status.st_mode)) {
            const size_t place = listing->count;
            const char *path =
                add_item(listing, format_string("%s%s/", inner, name), source, 0)->path;
            const char *problem = walk(source, path, depth + 1, listing);
            listing->items[place].problem = problem;
        }
        free(source);
    }
    strings_free(&names);
    return NULL;
}

const char *list_tree(const char *folder, FileList *listing) {
    const char *problem = walk(folder, "", 0, listing);
    return problem ? problem : finish(listing);
}

// Its complaints would name our scratch file, and its exit status says as much.
static void become_unzip(void *argv) {
    if (freopen("/dev/null", "w", stderr)) {
        execvp("unzip", argv);
    }
    _exit(PROCESS_NOT_STARTED);
}

static const char *run_unzip(const char **argv, size_t most_bytes, Text *output) {
    enum { WARNED = 1, UNKNOWN_METHOD = 81, WRONG_PASSWORD = 82 };
    static const char *const plain[] = {
        "UNZIP=", "UNZIPOPT=", "ZIPINFO=", "ZIPINFOOPT=", "LC_ALL=C.UTF-8", NULL};
    const Limits limits = {.seconds = UNZIP_SECONDS, .output_bytes = most_bytes + 1};
    const int status = run_process(&(Process){.work = become_unzip,
                                              .context = argv,
                                              .environment = plain,
                                              .output = output,
                                              .limits = &limits});
    return status <= WARNED                ? NULL
           : status == PROCESS_NOT_STARTED ? "unzip is not installed"
           : status == WRONG_PASSWORD      ? "the zip file has a password"
           : status == UNKNOWN_METHOD      ? "the zip file is packed in a way that unzip lacks"
           : status == PROCESS_FLOODED     ? "the zip file holds more than it may, or than it says"
           : status > PROCESS_SIGNALLED    ? "unzip was stopped"
                                           : "the zip file is damaged or cut short";
}

// Windows writes backslashes. NULL for litter.
static char *member_path(const char *name) {
    char *names = copy_string(name);
    Text path = {0};
    bool is_wanted = true;
    char *rest = NULL;
    for (char *part = strtok_r(names, "/\\", &rest); part; part = strtok_r(NULL, "/\\", &rest)) {
        if (!same_string(part, ".") && !same_string(part, "..")) {
            is_wanted &= !is_litter(part);
            text_printf(&path, "%s%s", path.length ? "/" : "", part);
        }
    }
    free(names);
    if (!is_wanted || path.length == 0) {
        text_free(&path);
        return NULL;
    }
    text_add(&path, has_ending(name, "/ \\") ? "/" : "");
    return text_release(&path);
}

// -rw-r--r--  3.0 unx     1234 tx defN 20260131.120000 work/exercise.cu
static void add_member(FileList *listing, const char *line) {
    char size[24];
    int start = 0;
    if (sscanf(line, "%*s %*s %*s %23[0-9] %*s %*s %*8[0-9].%*6[0-9]%n", size, &start) == 1 &&
        start > 0 && line[start] == ' ' && *line != 'l') {
        char *path = member_path(line + start + 1);
        if (path) {
            add_item(listing, path, line + start + 1, strtoull(size, NULL, 10));
        }
    }
}

const char *list_zip(const char *zip, FileList *listing) {
    listing->zip = copy_string(zip);
    Text lines = {0};
    text_add(&lines, "");
    const char *problem = protect_utf8_names(zip);
    if (!problem) {
        problem = run_unzip((const char *[]){"unzip", "-Z", "-T", "-s", zip, NULL},
                            MOST_LISTING_BYTES, &lines);
    }
    char *rest = NULL;
    for (char *line = strtok_r(lines.bytes, "\n", &rest);
         line && !problem && listing->count <= MOST_LISTED; line = strtok_r(NULL, "\n", &rest)) {
        add_member(listing, line);
    }
    text_free(&lines);
    return problem ? problem : finish(listing);
}

// unzip takes a member's name as a pattern, and has listed a control character as ^J.
static char *pattern_for(const char *name) {
    Text pattern = {0};
    for (const char *c = name; *c; c++) {
        const bool is_special = strchr("*?[]\\", *c) || (c == name && *c == '-');
        const bool is_control = *c == '^' && c[1] >= '@' && c[1] <= '_';
        text_add(&pattern, is_control ? "*" : is_special ? "\\" : "");
        text_add_bytes(&pattern, c, !is_control);
        c += is_control;
    }
    return text_release(&pattern);
}

const char *fetch_item(const Item *item, const char *path) {
    if (item->problem) {
        return item->problem;
    }
    unlink(path);
    if (!item->zip) {
        char *real = realpath(item->source, NULL);
        const bool is_linked = real && access(real, R_OK) == 0 && symlink(real, path) == 0;
        const char *problem = is_linked ? NULL : strerror(errno);
        free(real);
        return problem;
    }
    char *pattern = pattern_for(item->source);
    Text bytes = {0};
    // With a password given, unzip asks for none.
    const char *problem =
        run_unzip((const char *[]){"unzip", "-p", "-P", "none", item->zip, pattern, NULL},
                  item->bytes, &bytes);
    if (!problem && bytes.length != item->bytes) {
        problem = "the zip file is damaged, or has a password";
    } else if (!problem && !write_file(path, text_string(&bytes), bytes.length)) {
        problem = strerror(errno);
    }
    text_free(&bytes);
    free(pattern);
    return problem;
}

void listing_free(FileList *listing) {
    for (size_t i = 0; i < listing->count; i++) {
        free(listing->items[i].path);
        free(listing->items[i].source);
    }
    free(listing->items);
    free(listing->zip);
    *listing = (FileList){0};
}
