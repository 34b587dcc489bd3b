#include "cli/handout/contents.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/installation.h"
#include "base/memory.h"

// Besides the course's own answers, this covers what an instructor may have left lying about.
static bool is_withheld(const char *name, bool is_lab) {
    static const char *const names[] = {"solutions", "tests", "work", ".git"};
    static const char *const starts[] = {"solution", "answers", "mistakes", "worksheet"};
    static const char *const ends[] = {"~", "#", ".orig", ".bak", ".swp"};
    bool is_match = false;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        is_match |= same_string(name, names[i]);
    }
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        is_match |= is_lab && starts_with(name, starts[i]);
    }
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        is_match |= ends_with(name, ends[i]);
    }
    return is_match;
}

// The pages for instructors and maintainers. The README and the points file are written anew.
static bool is_not_for_students(const char *folder, const char *name) {
    static const char *const paths[] = {
        "README.md",         "grading/points.txt", "docs/instructors.md",  "docs/grading.md",
        "docs/lecturing.md", "docs/exercises.md",  "docs/adding-a-lab.md", "docs/source.md",
        "docs/testing.md"};
    bool is_match = false;
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        is_match |= starts_with(paths[i], folder) && same_string(paths[i] + strlen(folder), name);
    }
    return is_match;
}

// These come from the catalog, which knows whether the instructor has others.
static bool is_catalogued(const char *name) {
    return same_string(name, "exercise.cu") || same_string(name, "hints.txt") ||
           same_string(name, "questions.txt") || same_string(name, "README.md") ||
           starts_with(name, "checker");
}

static void add_file(Contents *contents, const char *folder, const char *name, const char *source) {
    if (source) {
        char *inner = format_string("%s%s", folder, name);
        strings_add(&contents->names, inner);
        strings_add(&contents->sources, source);
        free(inner);
    }
}

static bool is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

// `folder` is "" or ends in a slash. In a build tree the top entries are links to the source; no
// link below them is followed, since it could lead to a solution.
static void add_shipped(Contents *contents, const char *folder, bool is_lab) {
    char *source_folder = share_path(folder);
    Strings names = {0};
    if (!list_folder(source_folder, &names) && !(is_lab && errno == ENOENT)) {
        fail(STATUS_FAILED, "cannot read %s (%s); build or install warplab again", source_folder,
             strerror(errno));
    }
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        char *source = join_path(source_folder, name);
        char *inner = format_string("%s%s/", folder, name);
        const bool is_wanted = !is_withheld(name, is_lab) && !(*folder && is_link(source)) &&
                               !(is_lab && is_catalogued(name)) &&
                               !(same_string(folder, "labs/") && is_lab_name(name)) &&
                               !is_not_for_students(folder, name);
        if (is_wanted && is_folder(source)) {
            add_shipped(contents, inner, false);
        } else if (is_wanted && is_file(source)) {
            add_file(contents, folder, name, source);
        }
        free(inner);
        free(source);
    }
    strings_free(&names);
    free(source_folder);
}

// Of an instructor's private folder, only the files that an exercise needs are ever taken.
static void add_lab(Contents *contents, const Exercise *exercise) {
    char *folder = format_string("labs/%s/", exercise->lab);
    add_shipped(contents, folder, true);
    add_file(contents, folder, "README.md", exercise->readme);
    add_file(contents, folder, "exercise.cu", exercise->starter);
    add_file(contents, folder, "hints.txt", exercise->hints);
    add_file(contents, folder, "questions.txt", exercise->questions);
    Strings checkers = checker_files(exercise);
    for (size_t i = 0; i < checkers.count; i++) {
        add_file(contents, folder, file_name_of(checkers.items[i]), checkers.items[i]);
    }
    strings_free(&checkers);
    free(folder);
}

Contents list_contents(const Catalog *catalog, const char *points_path) {
    Contents contents = {0};
    add_shipped(&contents, "", false);
    for (size_t i = 0; i < catalog->count; i++) {
        add_lab(&contents, &catalog->items[i]);
    }
    add_file(&contents, "grading/", "points.txt", points_path);
    char *readme = share_path("cli/handout/readme.txt");
    add_file(&contents, "", "README.md", readme);
    free(readme);
    return contents;
}

void contents_free(Contents *contents) {
    strings_free(&contents->names);
    strings_free(&contents->sources);
}
