// JPlag and MOSS take a folder per submission, and the code that all were given. For each lab:
//
//   similarity/LAB/starter/exercise.cu
//   similarity/LAB/ours/solution/exercise.cu
//   similarity/LAB/students/NAME/exercise.cu
#include <stdlib.h>
#include <string.h>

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

void lay_out_kernels(const Cohort *cohort) {
    visit_kernels(cohort, write_kernel);
}
