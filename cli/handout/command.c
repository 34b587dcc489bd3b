// warplab handout: writes the students' copy of the course.
#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/memory.h"
#include "cli/commands.h"
#include "cli/course_options.h"
#include "cli/handout/contents.h"
#include "cli/points.h"
#include "cli/worksheet/own_answer.h"
#include "results/staging.h"

enum { MOST_FILE_BYTES = 256 << 20 };

static void require_empty(const char *folder) {
    Strings names = {0};
    if (!list_folder(folder, &names) && errno != ENOENT) {
        fail(STATUS_USAGE, "cannot use %s (%s); name a new or empty folder", folder,
             strerror(errno));
    }
    if (names.count > 0) {
        fail(STATUS_USAGE, "%s is not empty: it holds %s. Name a new or empty folder", folder,
             names.items[0]);
    }
}

// The copy is its owner's to edit even if it came from a read-only installation, so the only
// permission that carries over is to execute.
static bool keep_executable(const char *source, const char *path) {
    struct stat original;
    struct stat copy;
    if (stat(source, &original) != 0 || stat(path, &copy) != 0) {
        return false;
    }
    return !(original.st_mode & S_IXUSR) ||
           chmod(path, copy.st_mode | (copy.st_mode & 0444) >> 2) == 0;
}

typedef struct {
    Catalog catalog;
    Points points;
    Contents contents;
} StudentsCopy;

static bool copy_one(const StudentsCopy *handout, size_t index, const char *folder) {
    const Contents *contents = &handout->contents;
    const char *name = contents->names.items[index];
    const char *source = contents->sources.items[index];
    char *path = join_path(folder, name);
    char *parent = format_string("%.*s", (int)(strrchr(path, '/') - path), path);
    Text text = {0};
    const bool is_read = read_file(source, MOST_FILE_BYTES, &text);
    if (is_read && same_string(name, "README.md")) {
        fill_in_readme(&text, &handout->catalog, &handout->points);
    }
    if (is_read && starts_with(name, "labs/") && ends_with(name, "/questions.txt")) {
        withhold_answers(source, &text);
    }
    if (is_read && ends_with(name, ".md")) {
        const Text mended = without_dead_links(text_string(&text), name, &contents->names);
        text_free(&text);
        text = mended;
    }
    const bool is_copied = is_read && make_folders(parent) &&
                           write_file(path, text_string(&text), text.length) &&
                           keep_executable(source, path);
    if (!is_copied) {
        note("cannot copy %s to %s (%s); make room, or name a folder that you may write to", source,
             path, strerror(errno));
    }
    text_free(&text);
    free(parent);
    free(path);
    return is_copied;
}

static bool move_entries(const char *copy, const char *folder) {
    Strings names = {0};
    bool is_moved = list_folder(copy, &names);
    for (size_t i = 0; i < names.count && is_moved; i++) {
        char *from = join_path(copy, names.items[i]);
        char *to = join_path(folder, names.items[i]);
        is_moved = rename(from, to) == 0;
        free(to);
        free(from);
    }
    strings_free(&names);
    return is_moved;
}

// Half a handout must not be mistaken for a whole one, so it is made out of sight. A folder that is
// there already may be someone's current one, and is filled instead of being replaced.
static bool write_handout(const StudentsCopy *handout, const char *folder) {
    const bool is_there = is_folder(folder);
    char *name = copy_string(folder);
    Staging staging = begin_staging(is_there ? folder : dirname(name));
    char *copy = staging.path ? join_path(staging.path, "copy") : NULL;
    bool is_whole = copy != NULL;
    for (size_t i = 0; i < handout->contents.names.count && is_whole; i++) {
        is_whole = copy_one(handout, i, copy);
    }
    if (is_whole && !(is_there ? move_entries(copy, folder) : rename(copy, folder) == 0)) {
        note("cannot make %s (%s); name a folder that you may write to", folder, strerror(errno));
        is_whole = false;
    }
    end_staging(&staging);
    free(copy);
    free(name);
    return is_whole;
}

int command_handout(Arguments *arguments) {
    CourseOptions options = default_course_options();
    const char *folder = NULL;
    const char *points_path = NULL;
    const Option table[] = {
        {.help = "usage: warplab handout DIR [LAB...] [OPTION...]\n\n"
                 "Writes a copy of the course that builds, runs and checks, with no solutions,\n"
                 "answers, tests or history in it. DIR must be new or empty. With no LAB it has\n"
                 "all of them.\n"},
        {.text = &folder},
        {"--points", "FILE", "the points file to hand out (default: grading/points.txt)",
         .text = &points_path},
        {.words = &options.labs},
        exercises_option(&options),
        {0},
    };
    read_options(arguments, table);
    if (!folder || !*folder) {
        fail(STATUS_USAGE, "name the folder to write, as in `warplab handout for_students`");
    }
    require_empty(folder);
    StudentsCopy handout = {.catalog = open_catalog(options.exercises),
                            .points = load_points(points_path, options.exercises)};
    note_unknown_labs(&handout.points, &handout.catalog);
    keep_labs(&handout.catalog, &options.labs);
    handout.contents = list_contents(&handout.catalog, handout.points.path);
    signal(SIGXFSZ, SIG_IGN); // The write that fails says why.
    const bool is_whole = write_handout(&handout, folder);
    if (is_whole) {
        printf(
            "Wrote %s: %zu of the labs, in %zu files. Its README.md tells students how to begin\n"
            "and how to hand in; add your deadline there.\n",
            folder, handout.catalog.count, handout.contents.names.count);
    }
    contents_free(&handout.contents);
    points_free(&handout.points);
    catalog_free(&handout.catalog);
    strings_free(&options.labs);
    return is_whole ? STATUS_DONE : STATUS_FAILED;
}
