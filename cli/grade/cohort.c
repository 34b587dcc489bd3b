#include "cli/grade/cohort.h"

#include <stdlib.h>

#include "base/children.h"
#include "base/escape.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/terminal.h"
#include "exercise/kernel_check.h"

void gather_work(Cohort *cohort, const Catalog *course, size_t share, size_t shares) {
    const Catalog *catalog = cohort->catalog;
    LabMarkers *markers = allocate(course->count, sizeof(LabMarkers));
    cohort->places = allocate(catalog->count, sizeof(size_t));
    cohort->fingerprints = allocate(catalog->count, sizeof(Fingerprints));
    for (size_t place = 0; place < course->count; place++) {
        markers[place] = markers_of(&course->items[place]);
        for (size_t lab = 0; lab < catalog->count; lab++) {
            if (same_string(catalog->items[lab].lab, course->items[place].lab)) {
                cohort->places[lab] = place;
                cohort->fingerprints[lab] = exercise_fingerprints(&catalog->items[lab]);
            }
        }
    }
    cohort->members = allocate(cohort->download->count, sizeof(Member));
    for (size_t i = share - 1; i < cohort->download->count; i += shares) {
        const Student *student = &cohort->download->students[i];
        cohort->members[cohort->count++] =
            (Member){student, join_path(cohort->out, student->name),
                     read_submission(student, markers, course->count)};
    }
    for (size_t place = 0; place < course->count; place++) {
        markers_free(&markers[place]);
    }
    free(markers);
}

void cohort_free(Cohort *cohort) {
    for (size_t i = 0; i < cohort->count; i++) {
        submission_free(&cohort->members[i].submission);
        free(cohort->members[i].folder);
    }
    free(cohort->members);
    free(cohort->places);
    free(cohort->fingerprints);
}

const LabWork *work_for_lab(const Cohort *cohort, const Member *member, size_t lab) {
    return &member->submission.labs[cohort->places[lab]];
}

static const char *source_of(const Cohort *cohort, HandedKernel kernel) {
    return work_for_lab(cohort, kernel.member, kernel.lab)->kernels.items[kernel.version].text;
}

static Fingerprints fingerprints_of(const Cohort *cohort, HandedKernel kernel) {
    Fingerprints forms = cohort->fingerprints[kernel.lab];
    const char *source = source_of(cohort, kernel);
    for (size_t i = 0; i < forms.count; i++) {
        forms.items[i] = fingerprint(forms.items[i], source);
    }
    return forms;
}

static char *check_file_name(const Cohort *cohort, HandedKernel kernel, CheckKind kind) {
    const char *lab = cohort->catalog->items[kernel.lab].lab;
    const char *ending = kind == REPLACED_CHECK ? ".replaced" : "";
    return kernel.version ? format_string("%s.%zu%s", lab, kernel.version + 1, ending)
                          : format_string("%s%s", lab, ending);
}

bool find_check(const Cohort *cohort, HandedKernel kernel, CheckKind kind, SavedCheck *saved) {
    char *name = check_file_name(cohort, kernel, kind);
    const bool is_found =
        load_check(kernel.member->folder, name, fingerprints_of(cohort, kernel), saved);
    free(name);
    return is_found;
}

static void store_check(const Cohort *cohort, HandedKernel kernel, CheckKind kind,
                        const SavedCheck *saved) {
    char *name = check_file_name(cohort, kernel, kind);
    save_check(kernel.member->folder, name, saved);
    free(name);
}

// An older judge's check gives way only to one that tells as much. So a GPU's timing stands against
// counts, and against a GPU that was too busy to time, unless the kernel has turned out wrong.
static void store_best_check(const Cohort *cohort, HandedKernel kernel, const SavedCheck *fresh,
                             bool is_wrong) {
    SavedCheck old = {0};
    const bool is_rejudged = find_check(cohort, kernel, CURRENT_CHECK, &old) &&
                             old.judge < JUDGE_NUMBER && old.level > LEVEL_NOTHING &&
                             !old.is_unchecked;
    const bool loses_timing = old.level == LEVEL_GPU && !is_wrong &&
                              (fresh->level < LEVEL_GPU || fresh->goal == NOT_CHECKED);
    if (!is_rejudged) {
        store_check(cohort, kernel, CURRENT_CHECK, fresh);
    } else if (!fresh->is_unchecked && !loses_timing) {
        store_check(cohort, kernel, REPLACED_CHECK, &old);
        store_check(cohort, kernel, CURRENT_CHECK, fresh);
    } else if (fresh->output == PASSED && old.output != FAILED) {
        old.cpu_judge = JUDGE_NUMBER;
        store_check(cohort, kernel, CURRENT_CHECK, &old);
    }
    saved_check_free(&old);
}

// A fault of the machine may pass, and a busy one may have slowed the compiler.
static Verdict check_with_retry(const KernelCheck *check, const char *source) {
    Verdict verdict = check_kernel(check, source);
    if (verdict.blame.machine_fault ||
        (verdict.blame.hit_limit && has_failed_at(&verdict, STEP_COMPILE))) {
        verdict_free(&verdict);
        verdict = check_kernel(check, source);
    }
    return verdict;
}

typedef struct {
    const Cohort *cohort;
    const Machine *machine;
    KernelCheck *checks;
    HandedKernel *kernels;
    size_t count;
} Queue;

static void check_queued(const void *context, size_t place) {
    const Queue *queue = context;
    const HandedKernel kernel = queue->kernels[place];
    char *name = check_file_name(queue->cohort, kernel, CURRENT_CHECK);
    Text student = {0};
    text_add_printable(&student, kernel.member->student->name);
    progress("%zu of %zu: %s, %s", place + 1, queue->count, text_string(&student), name);

    Verdict verdict =
        check_with_retry(&queue->checks[kernel.lab], source_of(queue->cohort, kernel));
    const char *fault = verdict.blame.machine_fault;
    char *card = describe_card(queue->machine);
    char *heading = format_string("Checked for %s.\n", card);
    SavedCheck saved = fault ? pending_check(fault) : saved_check_of(&verdict, heading);
    saved.fingerprint = fingerprints_of(queue->cohort, kernel).items[0];
    saved.judge = saved.cpu_judge = JUDGE_NUMBER;
    saved.level = queue->machine->level;
    saved.capability = capability_number(&queue->machine->arch);
    saved.seconds = queue->machine->options.seconds;
    store_best_check(queue->cohort, kernel, &saved, ran_wrongly(&verdict));

    saved_check_free(&saved);
    free(heading);
    free(card);
    verdict_free(&verdict);
    text_free(&student);
    free(name);
}

static void queue_versions(Queue *queue, const Member *member, size_t lab) {
    const Versions *versions = &work_for_lab(queue->cohort, member, lab)->kernels;
    for (size_t version = 0; version < versions->count; version++) {
        const HandedKernel kernel = {member, lab, version};
        SavedCheck saved = {0};
        if (!versions->items[version].problem &&
            (!find_check(queue->cohort, kernel, CURRENT_CHECK, &saved) ||
             can_improve(&saved, queue->machine))) {
            queue->kernels = grow_array(queue->kernels, queue->count, sizeof(HandedKernel));
            queue->kernels[queue->count++] = kernel;
        }
        saved_check_free(&saved);
    }
}

size_t check_kernels(const Cohort *cohort, const Machine *machine, int32_t jobs) {
    Queue queue = {.cohort = cohort, .machine = machine};
    for (size_t i = 0; i < cohort->count; i++) {
        for (size_t lab = 0; lab < cohort->catalog->count; lab++) {
            queue_versions(&queue, &cohort->members[i], lab);
        }
    }
    if (queue.count > 0) {
        queue.checks = prepare_checks(machine, cohort->catalog, jobs);
        run_jobs(check_queued, &queue, queue.count, jobs);
        close_checks(queue.checks, cohort->catalog->count);
        clear_progress();
    }
    free(queue.kernels);
    return queue.count;
}
