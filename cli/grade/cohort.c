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
    Signs *signs = allocate(course->count, sizeof(Signs));
    cohort->places = allocate(catalog->count, sizeof(size_t));
    cohort->fingerprints = allocate(catalog->count, sizeof(Fingerprints));
    for (size_t place = 0; place < course->count; place++) {
        signs[place] = signs_of(&course->items[place]);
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
        cohort->members[cohort->count++] = (Member){student, join_path(cohort->out, student->name),
                                                    read_submission(student, signs, course->count)};
    }
    for (size_t place = 0; place < course->count; place++) {
        signs_free(&signs[place]);
    }
    free(signs);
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

const Handed *handed_in(const Cohort *cohort, const Member *member, size_t lab) {
    return &member->submission.labs[cohort->places[lab]];
}

static const char *source_of(const Cohort *cohort, HandedKernel kernel) {
    return handed_in(cohort, kernel.member, kernel.lab)->kernels.items[kernel.version].text;
}

static Fingerprints fingerprints_of(const Cohort *cohort, HandedKernel kernel) {
    const Fingerprints exercise = cohort->fingerprints[kernel.lab];
    const char *source = source_of(cohort, kernel);
    return (Fingerprints){fingerprint(exercise.current, source),
                          fingerprint(exercise.earlier, source)};
}

static char *record_name(const Cohort *cohort, HandedKernel kernel, RecordKind kind) {
    const char *lab = cohort->catalog->items[kernel.lab].lab;
    const char *ending = kind == REPLACED_RECORD ? ".replaced" : "";
    return kernel.version ? format_string("%s.%zu%s", lab, kernel.version + 1, ending)
                          : format_string("%s%s", lab, ending);
}

bool find_record(const Cohort *cohort, HandedKernel kernel, RecordKind kind, Record *record) {
    char *name = record_name(cohort, kernel, kind);
    const bool is_found =
        load_record(kernel.member->folder, name, fingerprints_of(cohort, kernel), record);
    free(name);
    return is_found;
}

static void store_record(const Cohort *cohort, HandedKernel kernel, RecordKind kind,
                         const Record *record) {
    char *name = record_name(cohort, kernel, kind);
    save_record(kernel.member->folder, name, record);
    free(name);
}

// An older judge's check gives way only to one that tells as much. So a GPU's timing stands against
// counts, and against a GPU that was too busy to time, unless the kernel has turned out wrong.
static void store_best_record(const Cohort *cohort, HandedKernel kernel, const Record *fresh,
                              bool is_wrong) {
    Record old = {0};
    const bool is_rejudged = find_record(cohort, kernel, CURRENT_RECORD, &old) &&
                             old.judge < JUDGE_NUMBER && old.level > LEVEL_NOTHING &&
                             !old.is_unchecked;
    const bool loses_timing = old.level == LEVEL_GPU && !is_wrong &&
                              (fresh->level < LEVEL_GPU || fresh->goal == NOT_CHECKED);
    if (!is_rejudged) {
        store_record(cohort, kernel, CURRENT_RECORD, fresh);
    } else if (!fresh->is_unchecked && !loses_timing) {
        store_record(cohort, kernel, REPLACED_RECORD, &old);
        store_record(cohort, kernel, CURRENT_RECORD, fresh);
    } else if (fresh->output == PASSED && old.output != FAILED) {
        old.cpu_judge = JUDGE_NUMBER;
        store_record(cohort, kernel, CURRENT_RECORD, &old);
    }
    record_free(&old);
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
    char *name = record_name(queue->cohort, kernel, CURRENT_RECORD);
    Text student = {0};
    text_add_printable(&student, kernel.member->student->name);
    progress("%zu of %zu: %s, %s", place + 1, queue->count, text_string(&student), name);

    Verdict verdict =
        check_with_retry(&queue->checks[kernel.lab], source_of(queue->cohort, kernel));
    const char *fault = verdict.blame.machine_fault;
    char *card = describe_card(queue->machine);
    char *heading = format_string("Checked for %s.\n", card);
    Record record = fault ? unchecked_record(fault) : record_of(&verdict, heading);
    record.fingerprint = fingerprints_of(queue->cohort, kernel).current;
    record.judge = record.cpu_judge = JUDGE_NUMBER;
    record.level = queue->machine->level;
    record.capability = capability_number(&queue->machine->arch);
    record.seconds = queue->machine->options.seconds;
    store_best_record(queue->cohort, kernel, &record, ran_wrongly(&verdict));

    record_free(&record);
    free(heading);
    free(card);
    verdict_free(&verdict);
    text_free(&student);
    free(name);
}

static void queue_versions(Queue *queue, const Member *member, size_t lab) {
    const Versions *versions = &handed_in(queue->cohort, member, lab)->kernels;
    for (size_t version = 0; version < versions->count; version++) {
        const HandedKernel kernel = {member, lab, version};
        Record record = {0};
        if (!versions->items[version].problem &&
            (!find_record(queue->cohort, kernel, CURRENT_RECORD, &record) ||
             can_improve(&record, queue->machine))) {
            queue->kernels = grow_array(queue->kernels, queue->count, sizeof(HandedKernel));
            queue->kernels[queue->count++] = kernel;
        }
        record_free(&record);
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
