// A class's work, and the checking of each kernel that has no saved check yet.
#ifndef WARPLAB_CLI_GRADE_COHORT_H
#define WARPLAB_CLI_GRADE_COHORT_H

#include "cli/grade/saved_check.h"
#include "cli/grade/submission.h"
#include "cli/points.h"

typedef struct {
    const Student *student;
    char *folder; // Of their results.
    Submission submission;
} Member;

typedef struct {
    const char *out;
    const Catalog *catalog; // The labs that are graded.
    const Points *points;
    const Download *download;
    Member *members;
    size_t count;
    size_t *places;             // Of each of those labs in a submission.
    Fingerprints *fingerprints; // Of each of their exercises.
} Cohort;

// Reads the work of every `shares`th student, starting with number `share`, counted from 1, into a
// cohort whose first four fields are set. `course` has all labs with an exercise.
void gather_work(Cohort *cohort, const Catalog *course, size_t share, size_t shares);
void cohort_free(Cohort *cohort);

const LabWork *work_for_lab(const Cohort *cohort, const Member *member, size_t lab);

// One version of one student's kernel for one lab.
typedef struct {
    const Member *member;
    size_t lab, version;
} HandedKernel;

// An older judge's check is kept beside the one that replaced it.
typedef enum { CURRENT_CHECK, REPLACED_CHECK } CheckKind;

// False if there is none.
bool find_check(const Cohort *cohort, HandedKernel kernel, CheckKind kind, SavedCheck *saved);

// Returns how many kernels it checked.
size_t check_kernels(const Cohort *cohort, const Machine *machine, int32_t jobs);

#endif
