#include "cli/grade/submission.h"

#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/installation.h"
#include "base/memory.h"
#include "base/scratch.h"
#include "base/text_file.h"

enum { MOST_FILES = 1000, DEEPEST_ZIP = 3, MOST_ZIP_BYTES = 256 << 20 };

// These are not opened, and do not count towards the limit.
static const char other_kinds[] = ".csv .svg .png .jpg .jpeg .pdf .html .json .ipynb .doc .docx "
                                  ".odt .o .a .so .d .exe .ptx .cubin .orig ~ /";

typedef struct {
    const LabMarkers *markers;
    Submission *submission;
    char *scratch;
    size_t files_left, zip_bytes_left;
} Search;

static void doubt(Versions *versions, const char *path, const char *problem) {
    if (!versions->doubt) {
        versions->doubt =
            format_string("%s could not be read: %s", *path ? path : "the folder", problem);
    }
}

// The lab in whose folder a file lies, or the number of labs.
static size_t folder_lab(const Search *search, const char *path) {
    size_t lab = 0;
    while (lab < search->submission->lab_count && !lies_in(path, "", &search->markers[lab])) {
        lab++;
    }
    return lab;
}

// A file that cannot be read may hold work for any lab, so it leaves all their marks pending,
// unless its name or its folder shows what it is.
static void cast_doubt(Search *search, const char *path, const char *problem) {
    const size_t count = search->submission->lab_count;
    const size_t only = folder_lab(search, path);
    for (size_t lab = 0; lab < count; lab++) {
        LabWork *work = &search->submission->labs[lab];
        if ((only == count || only == lab) && !has_ending(path, "worksheet.txt")) {
            doubt(&work->kernels, path, problem);
        }
        if ((only == count || only == lab) && !has_ending(path, ".cu")) {
            doubt(&work->worksheets, path, problem);
        }
    }
}

static void version_free(Version *version) {
    free(version->path);
    free(version->text);
}

static int32_t rank(const Version *version) {
    const bool is_in_work = starts_with(version->path, "work/") || strstr(version->path, "/work/");
    return (version->is_starter ? 0 : version->problem ? 2 : 4) + is_in_work;
}

// Keeps the versions sorted by rank. Of identical copies, only the best ranked is kept.
static void add_version(Versions *versions, const Version *found) {
    size_t place = 0;
    while (place < versions->count && !same_string(versions->items[place].text, found->text) &&
           !(versions->items[place].is_starter && found->is_starter)) {
        place++;
    }
    if (place == MOST_VERSIONS) {
        doubt(versions, found->path, "there are more than 10 different versions");
        place--;
    }
    if (place < versions->count && rank(found) <= rank(&versions->items[place])) {
        return;
    }
    version_free(&versions->items[place]);
    versions->count += place == versions->count;
    for (; place > 0 && rank(found) > rank(&versions->items[place - 1]); place--) {
        versions->items[place] = versions->items[place - 1];
    }
    versions->items[place] = (Version){copy_string(found->path), copy_string(found->text),
                                       found->problem, found->is_starter};
}

static void add_kernel(LabWork *work, const LabMarkers *markers, Version found, const char *bare) {
    found.is_starter = same_string(bare, markers->starter);
    if (found.is_starter && lies_in(found.path, "labs", markers)) {
        work->has_our_starter = true;
    } else if (!is_shipped_solution(markers, found.path, found.text, bare)) {
        add_version(&work->kernels, &found);
    }
}

static void sort_file(Search *search, const Version *found) {
    Submission *submission = search->submission;
    char *bare = bare_code(found->text);
    const bool is_prose = has_ending(found->path, ".md .tex .rst .log"); // It may quote a kernel.
    bool is_known = false;
    for (size_t lab = 0; lab < submission->lab_count; lab++) {
        if (!is_prose && has_kernel(&search->markers[lab], bare)) {
            add_kernel(&submission->labs[lab], &search->markers[lab], *found, bare);
            is_known = true;
        }
        if (is_worksheet_of(&search->markers[lab], found->text)) {
            add_version(&submission->labs[lab].worksheets, found);
            is_known = true;
        }
    }
    // A file too broken to be recognized still gets feedback, if it lies where `start` put it.
    const size_t lab = is_known ? submission->lab_count : folder_lab(search, found->path);
    if (lab < submission->lab_count && has_ending(found->path, "/exercise.cu /exercise.cu.txt")) {
        add_kernel(&submission->labs[lab], &search->markers[lab], *found, bare);
    } else if (lab < submission->lab_count &&
               has_ending(found->path, "/worksheet.txt /worksheet.txt.txt")) {
        add_version(&submission->labs[lab].worksheets, found);
    } else if (!is_known) {
        strings_add(&submission->others, found->path);
    }
    free(bare);
}

static void search_file(Search *search, const Item *item, char *path) {
    char *copy = join_path(search->scratch, "file");
    Text text = {0};
    text_add(&text, "");
    const bool is_too_large = item->bytes > MOST_TEXT_FILE_BYTES;
    const char *obstacle = is_too_large ? NULL : fetch_item(item, copy);
    const char *problem = is_too_large ? "it is larger than 256 KB"
                          : obstacle   ? obstacle
                                       : read_text_file(copy, &text);
    if (problem && !is_too_large && problem != not_plain_text) {
        cast_doubt(search, path, problem);
    } else {
        sort_file(search, &(Version){.path = path, .text = text.bytes, .problem = problem});
    }
    text_free(&text);
    free(copy);
}

// A clone of the course has the course's own files, tests and builds in it, and some hold kernels.
static bool came_with_clone(const char *path, const Strings *clones) {
    bool is_courses = false;
    for (size_t i = 0; i < clones->count && !is_courses; i++) {
        if (starts_with(path, clones->items[i])) {
            const char *inner = path + strlen(clones->items[i]);
            char *shipped = share_path(inner);
            is_courses = starts_with(inner, "tests/") || starts_with(inner, "build/") ||
                         starts_with(inner, "build-") ||
                         (is_file(shipped) && !ends_with(inner, "/exercise.cu"));
            free(shipped);
        }
    }
    return is_courses;
}

static Strings find_clones(const Item *items, size_t count) {
    static const char sign[] = "labs/CMakeLists.txt";
    Strings clones = {0};
    for (size_t i = 0; i < count && clones.count < MOST_VERSIONS; i++) {
        if (ends_with(items[i].path, sign)) {
            const size_t length = strlen(items[i].path) - strlen(sign);
            strings_add_owned(&clones, format_string("%.*s", (int)length, items[i].path));
        }
    }
    return clones;
}

static void search_items(Search *search, const Item *items, size_t count, const char *zip_path,
                         int32_t depth);

static void search_zip(Search *search, const Item *item, const char *path, int32_t depth) {
    char *copy = format_string("%s/%d.zip", search->scratch, depth);
    FileList listing = {0};
    const char *problem = depth == DEEPEST_ZIP ? "it lies inside 3 other zip files"
                          : item->bytes > search->zip_bytes_left ? "the zip files are over 256 MB"
                                                                 : fetch_item(item, copy);
    if (!problem) {
        search->zip_bytes_left -= item->bytes;
        problem = list_zip(copy, &listing);
    }
    if (problem) {
        cast_doubt(search, path, problem);
    } else {
        search_items(search, listing.items, listing.count, path, depth + 1);
    }
    listing_free(&listing);
    free(copy);
}

static void search_items(Search *search, const Item *items, size_t count, const char *zip_path,
                         int32_t depth) {
    Strings clones = find_clones(items, count);
    bool *is_theirs = allocate(count, sizeof(bool));
    size_t to_open = 0;
    for (size_t i = 0; i < count; i++) {
        is_theirs[i] = !came_with_clone(items[i].path, &clones);
        to_open += is_theirs[i] && *items[i].path && !has_ending(items[i].path, other_kinds);
    }
    const bool is_too_much = to_open > search->files_left;
    if (is_too_much) {
        cast_doubt(search, zip_path, "there are more than 1,000 files to look through");
    } else {
        search->files_left -= to_open;
    }
    for (size_t i = 0; i < count && !is_too_much; i++) {
        const Item *item = &items[i];
        char *path = format_string("%s%s%s", zip_path, *zip_path ? "/" : "", item->path);
        if (!is_theirs[i] || (!item->problem && (!*item->path || ends_with(path, "/")))) {
            // There is nothing of the student's in it.
        } else if (item->problem) {
            cast_doubt(search, path, item->problem);
        } else if (has_ending(path, ".zip")) {
            search_zip(search, item, path, depth);
        } else if (has_ending(path, OTHER_ARCHIVES)) {
            cast_doubt(search, path, "of all archives, only zip files are opened");
        } else if (has_ending(path, other_kinds)) {
            strings_add(&search->submission->others, path);
        } else {
            search_file(search, item, path);
        }
        free(path);
    }
    free(is_theirs);
    strings_free(&clones);
}

static void drop_spare_starter(Versions *versions) {
    if (versions->count > 1 && versions->items[versions->count - 1].is_starter) {
        version_free(&versions->items[--versions->count]);
    }
}

Submission read_submission(const Student *student, const LabMarkers *markers, size_t lab_count) {
    Submission submission = {.labs = allocate(lab_count, sizeof(LabWork)), .lab_count = lab_count};
    Search search = {markers, &submission, new_scratch_folder(), MOST_FILES, MOST_ZIP_BYTES};
    search_items(&search, student->files, student->file_count, "", 0);
    for (size_t lab = 0; lab < lab_count; lab++) {
        drop_spare_starter(&submission.labs[lab].kernels);
    }
    remove_scratch_folder(search.scratch);
    stop_if_interrupted();
    return submission;
}

static void versions_free(Versions *versions) {
    for (size_t i = 0; i < versions->count; i++) {
        version_free(&versions->items[i]);
    }
    free(versions->doubt);
}

void submission_free(Submission *submission) {
    for (size_t lab = 0; lab < submission->lab_count; lab++) {
        versions_free(&submission->labs[lab].kernels);
        versions_free(&submission->labs[lab].worksheets);
    }
    free(submission->labs);
    strings_free(&submission->others);
}
