// JPlag and MOSS take a folder per submission, and the code that all were given. For each lab:
//
//   similarity/LAB/starter/exercise.cu
//   similarity/LAB/ours/solution/exercise.cu
//   similarity/LAB/students/NAME/exercise.cu
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/text_file.h"
#include "cli/grade/copies.h"
#include "cli/grade/scoring.h"
#include "results/owned.h"

#define KERNEL_FILE "exercise.cu"

typedef void Visit(const char *folder, const char *source);

static void visit_file(Visit *visit, const char *top, const char *inner, const char *path) {
    char *folder = join_path(top, inner);
    char *source = must_read_text_file(path);
    visit(folder, source);
    free(source);
    free(folder);
}

static void visit_kernels(const Cohort *cohort, Visit *visit) {
    for (size_t lab = 0; lab < cohort->catalog->count; lab++) {
        const Exercise *exercise = &cohort->catalog->items[lab];
        char *top = format_string("%s/" SIMILARITY_FOLDER "/%s", cohort->out, exercise->lab);
        bool has_any = false;
        for (size_t i = 0; i < cohort->count; i++) {
            const Member *member = &cohort->members[i];
            const Version *kernel = kernel_that_counts(cohort, member, lab);
            if (kernel && !kernel->problem) {
                char *folder = format_string("%s/students/%s", top, member->student->name);
                visit(folder, kernel->text);
                free(folder);
                has_any = true;
            }
        }
        if (has_any) {
            visit_file(visit, top, "starter", exercise->starter);
        }
        if (has_any && exercise->solution_folder) {
            char *solution = join_path(exercise->solution_folder, KERNEL_FILE);
            visit_file(visit, top, "ours/solution", solution);
            free(solution);
        }
        free(top);
    }
}

static void require_room(const char *folder, const char *source) {
    (void)source;
    require_replaceable(folder, (const char *const[]){KERNEL_FILE, NULL});
}

static void write_kernel(const char *folder, const char *source) {
    if (!write_owned(folder, KERNEL_FILE, source, strlen(source))) {
        exit(STATUS_FAILED);
    }
}

void require_room_for_kernels(const Cohort *cohort) {
    char *folder = join_path(cohort->out, SIMILARITY_FOLDER);
    if (is_file(folder)) {
        require_replaceable(cohort->out, (const char *const[]){SIMILARITY_FOLDER, NULL});
    }
    free(folder);
    visit_kernels(cohort, require_room);
}

// A kernel from an earlier run stays for as long as the marks that it got.
static bool still_counts(const Cohort *cohort, const char *lab_name, const char *student) {
    char *folder = join_path(cohort->out, student);
    Marks marks = is_folder(folder) ? read_earlier_marks(folder) : (Marks){0};
    bool counts = false;
    bool has_earned = false;
    for (size_t i = 0; i < marks.count; i++) {
        const bool is_for_lab = same_string(marks.items[i].lab, lab_name);
        counts |= is_for_lab;
        has_earned |= is_for_lab && marks.items[i].score > 0;
    }
    for (const Member *member = cohort->members; member < cohort->members + cohort->count;
         member++) {
        for (size_t lab = 0; lab < cohort->catalog->count; lab++) {
            if (same_string(member->student->name, student) &&
                same_string(cohort->catalog->items[lab].lab, lab_name)) {
                const Version *kernel = kernel_that_counts(cohort, member, lab);
                const bool is_kept =
                    has_earned && work_for_lab(cohort, member, lab)->worksheets.count == 0;
                counts = kernel ? !kernel->problem : is_kept;
            }
        }
    }
    marks_free(&marks);
    free(folder);
    return counts;
}

// The folder goes too if it has no more than the kernel and our list of files. A link is a
// person's.
static void remove_kernel(const char *top, const char *inner) {
    char *folder = join_path(top, inner);
    char *kernel = join_path(folder, KERNEL_FILE);
    Strings names = {0};
    struct stat status;
    if (lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) && is_ours(folder, KERNEL_FILE) &&
        !(list_folder(folder, &names) && remove_tree(names.count == 2 ? folder : kernel))) {
        fail(STATUS_FAILED, "cannot remove %s (%s); mend that, and grade again", kernel,
             strerror(errno));
    }
    strings_free(&names);
    free(kernel);
    free(folder);
}

static void remove_stale_kernels(const Cohort *cohort, const char *lab) {
    char *top = format_string("%s/" SIMILARITY_FOLDER "/%s", cohort->out, lab);
    char *students = join_path(top, "students");
    char *ours = join_path(top, "ours");
    Strings names = {0};
    list_folder(students, &names);
    for (size_t i = 0; i < names.count; i++) {
        if (!still_counts(cohort, lab, names.items[i])) {
            remove_kernel(students, names.items[i]);
        }
    }
    if (rmdir(students) == 0) { // rmdir leaves a folder that has anything in it.
        remove_kernel(top, "starter");
        remove_kernel(ours, "solution");
        rmdir(ours);
        rmdir(top);
    }
    strings_free(&names);
    free(ours);
    free(students);
    free(top);
}

void lay_out_kernels(const Cohort *cohort) {
    visit_kernels(cohort, write_kernel);
    char *folder = join_path(cohort->out, SIMILARITY_FOLDER);
    Strings labs = {0};
    list_folder(folder, &labs);
    for (size_t i = 0; i < labs.count; i++) {
        if (is_lab_name(labs.items[i])) {
            remove_stale_kernels(cohort, labs.items[i]);
        }
    }
    strings_free(&labs);
    free(folder);
}
