// The saved check of one student's kernel for one lab. It is what lets a stopped run resume, and
// shares be merged. It holds outcomes and no points, so the points can change without a new check.
#ifndef WARPLAB_CLI_GRADE_SAVED_CHECK_H
#define WARPLAB_CLI_GRADE_SAVED_CHECK_H

#include "exercise/catalog.h"
#include "exercise/machine.h"
#include "exercise/verdict.h"

typedef struct {
    uint64_t fingerprint; // Of the kernel's source, the starter and the checker.
    int32_t judge;        // The JUDGE_NUMBER of the warplab that made it.
    int32_t cpu_judge; // That of the latest to run it on the CPU. A GPU's timing outlives a judge.
    CheckLevel level;
    int32_t capability;
    int32_t seconds; // The time limit.
    Outcome output;
    Outcome goal;
    bool is_counted;   // The CPU decided the goal, in place of a timing.
    bool is_unchecked; // Nothing is known, through no fault of the student's.
    bool hit_limit;    // It failed for want of time, memory or disk.
    char *summary;
    Text feedback;
} SavedCheck;

enum { MOST_FINGERPRINTS = 8 };

// A saved check counts if it has any of these. The first is that of today's exercise, and the rest
// are of the earlier forms that labs/same_checkers.txt lists for it.
typedef struct {
    uint64_t items[MOST_FINGERPRINTS];
    size_t count;
} Fingerprints;

// Fold a student's source into these to get a saved check's.
Fingerprints exercise_fingerprints(const Exercise *exercise);

// Only the outcomes and the words are filled in. `heading` starts the feedback.
SavedCheck saved_check_of(const Verdict *verdict, const char *heading);
SavedCheck pending_check(const char *cause);
void saved_check_free(SavedCheck *saved);

void save_check(const char *student_folder, const char *name, const SavedCheck *saved);

// False if there is none, if it is damaged, or if it is of another source or exercise. One in
// another format, or a file that is no saved check, ends the program and is not overwritten.
bool load_check(const char *student_folder, const char *name, Fingerprints wanted,
                SavedCheck *saved);

// Whether no judge as strict as today's has seen the kernel.
bool is_outdated(const SavedCheck *saved);

// Whether checking again on this machine could tell more.
bool can_improve(const SavedCheck *saved, const Machine *machine);

#endif
