#include "exercise/catalog.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/memory.h"

bool is_lab_name(const char *name) {
    return isdigit((unsigned char)name[0]) && isdigit((unsigned char)name[1]) && name[2] == '_';
}

// ROOT/LAB/NAME if that is a file, else NULL.
static char *existing(const char *root, const char *lab, const char *name) {
    char *path = root ? format_string("%s/%s/%s", root, lab, name) : NULL;
    if (path && !is_file(path)) {
        free(path);
        return NULL;
    }
    return path;
}

static char *folder_with(const char *root, const char *lab, const char *name) {
    char *path = existing(root, lab, name);
    if (path) {
        *strrchr(path, '/') = '\0';
    }
    return path;
}

// The first path if there is one, and otherwise the second. Frees the one that is not returned.
static char *either(char *first, char *second) {
    if (first) {
        free(second);
        return first;
    }
    return second;
}

static Exercise locate(const char *lab, const char *own, const char *shipped) {
    Exercise exercise = {.lab = copy_string(lab),
                         .checker_folder = folder_with(own, lab, "checker.c")};
    // An instructor's own checker means another kernel, which our hints and solution do not fit.
    const bool is_our_kernel = !exercise.checker_folder;
    const char *ours = is_our_kernel ? shipped : NULL;
    char *own_solutions = own ? join_path(own, "solutions") : NULL;
    char *our_solutions = is_our_kernel ? share_path("solutions") : NULL;

    exercise.checker_folder = either(exercise.checker_folder, folder_with(ours, lab, "checker.c"));
    exercise.starter =
        either(existing(own, lab, "exercise.cu"), existing(shipped, lab, "exercise.cu"));
    exercise.hints = either(existing(own, lab, "hints.txt"), existing(ours, lab, "hints.txt"));
    exercise.questions =
        either(existing(own, lab, "questions.txt"), existing(shipped, lab, "questions.txt"));
    exercise.readme = either(existing(own, lab, "README.md"), existing(shipped, lab, "README.md"));
    exercise.solution_folder = either(folder_with(own_solutions, lab, "exercise.cu"),
                                      folder_with(our_solutions, lab, "exercise.cu"));
    free(own_solutions);
    free(our_solutions);
    if (exercise.starter && !exercise.checker_folder) {
        fail(STATUS_USAGE,
             "%s has no checker.c beside it; docs/exercises.md shows how to write one",
             exercise.starter);
    }
    return exercise;
}

static void add_private_lab(const char *name, Strings *labs) {
    for (size_t i = 0; i < labs->count; i++) {
        if (strncmp(labs->items[i], name, 3) == 0) {
            free(labs->items[i]);
            labs->items[i] = copy_string(name);
            return;
        }
    }
    strings_add(labs, name);
}

// Returns the folder's absolute path.
static char *add_private_labs(const char *folder, Strings *labs) {
    char *path = realpath(folder, NULL);
    Strings names = {0};
    if (!path || !list_folder(path, &names)) {
        fail(STATUS_USAGE, "cannot read the exercises in %s (%s)", folder, strerror(errno));
    }
    bool has_any = false;
    const char *previous = "";
    for (size_t i = 0; i < names.count; i++) {
        char *entry = join_path(path, names.items[i]);
        if (is_lab_name(names.items[i]) && is_folder(entry)) {
            if (strncmp(previous, names.items[i], 3) == 0) { // The names are in order.
                fail(STATUS_USAGE, "%s has the number of %s; give it another", entry, previous);
            }
            previous = names.items[i];
            add_private_lab(names.items[i], labs);
            has_any = true;
        }
        has_any |= same_string(names.items[i], "points.txt");
        free(entry);
    }
    strings_free(&names);
    if (!has_any) {
        fail(STATUS_USAGE, "%s holds no exercises: it needs folders such as 03_local_memory",
             folder);
    }
    return path;
}

static int by_lab(const void *left, const void *right) {
    return strcmp(((const Exercise *)left)->lab, ((const Exercise *)right)->lab);
}

Catalog open_catalog(const char *private_folder) {
    Strings labs = list_labs();
    char *own = private_folder ? add_private_labs(private_folder, &labs) : NULL;
    char *shipped = share_path("labs");
    const Catalog catalog = {.items = allocate(labs.count, sizeof(Exercise)), .count = labs.count};
    for (size_t i = 0; i < labs.count; i++) {
        catalog.items[i] = locate(labs.items[i], own, shipped);
    }
    qsort(catalog.items, catalog.count, sizeof(Exercise), by_lab);
    free(shipped);
    free(own);
    strings_free(&labs);
    return catalog;
}

static void exercise_free(Exercise *exercise) {
    free(exercise->lab);
    free(exercise->starter);
    free(exercise->checker_folder);
    free(exercise->hints);
    free(exercise->questions);
    free(exercise->solution_folder);
    free(exercise->readme);
}

void catalog_free(Catalog *catalog) {
    for (size_t i = 0; i < catalog->count; i++) {
        exercise_free(&catalog->items[i]);
    }
    free(catalog->items);
    *catalog = (Catalog){0};
}

static void keep(Catalog *catalog, const Strings *words, bool needs_starter) {
    Strings labs = {0};
    Strings named = {0};
    for (size_t i = 0; i < catalog->count; i++) {
        strings_add(&labs, catalog->items[i].lab);
    }
    for (size_t i = 0; i < words->count; i++) {
        strings_add(&named, find_lab(&labs, words->items[i]));
    }
    size_t kept = 0;
    for (size_t i = 0; i < catalog->count; i++) {
        Exercise *exercise = &catalog->items[i];
        const bool is_named = strings_contain(&named, exercise->lab);
        const bool qualifies = exercise->starter || !needs_starter;
        if (is_named && !qualifies && exercise->checker_folder) {
            fail(STATUS_USAGE, "%s has a checker.c but no exercise.cu; put the starter there",
                 exercise->checker_folder);
        }
        if (is_named && !qualifies) {
            fail(STATUS_USAGE, "%s has no exercise; `warplab list` shows the labs that have one",
                 exercise->lab);
        }
        if (qualifies && (is_named || words->count == 0)) {
            catalog->items[kept++] = *exercise;
        } else {
            exercise_free(exercise);
        }
    }
    catalog->count = kept;
    strings_free(&named);
    strings_free(&labs);
}

void keep_labs(Catalog *catalog, const Strings *words) {
    keep(catalog, words, false);
}

void keep_exercises(Catalog *catalog, const Strings *words) {
    keep(catalog, words, true);
    if (catalog->count == 0) {
        fail(STATUS_USAGE, "no lab here has an exercise; name a folder of them with --exercises");
    }
}

Strings checker_files(const Exercise *exercise) {
    Strings names = {0};
    if (exercise->checker_folder && !list_folder(exercise->checker_folder, &names)) {
        fail(STATUS_USAGE, "cannot read %s (%s)", exercise->checker_folder, strerror(errno));
    }
    Strings paths = {0};
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (starts_with(name, "checker") && (ends_with(name, ".c") || ends_with(name, ".h"))) {
            char *path = join_path(exercise->checker_folder, name);
            strings_add(&paths, path);
            free(path);
        }
    }
    strings_free(&names);
    return paths;
}
