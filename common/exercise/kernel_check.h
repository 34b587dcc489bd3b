// Checks kernels against one exercise, as far as this machine allows. `check`, `grade` and
// `self-check` all come through here, so they cannot disagree.
#ifndef WARPLAB_EXERCISE_KERNEL_CHECK_H
#define WARPLAB_EXERCISE_KERNEL_CHECK_H

#include "exercise/compile.h"
#include "exercise/loaded_checker.h"
#include "exercise/verdict.h"

// Saved checks carry this number, and `grade` judges older ones again. Raise it in any release that
// can give the same kernel and checker another verdict.
enum { JUDGE_NUMBER = 2 };

typedef struct StarterRun StarterRun;

typedef struct {
    const Machine *machine;
    const Exercise *exercise;
    LoadedChecker checker;          // Empty without a toolkit.
    char *starter_path;             // Of its device code, if speed is measured against it.
    DeclaredLaunch *starter_launch; // In shared memory, since a child process finds it out.
    StarterRun *starter_run;        // The same, if its time is to be predicted.
} KernelCheck;

// One for each of the catalog's exercises. Where speed will be measured against a starter,
// that is compiled now, `jobs` at a time.
KernelCheck *prepare_checks(const Machine *machine, const Catalog *catalog, int32_t jobs);
void close_checks(KernelCheck *checks, size_t count);

Verdict check_kernel(const KernelCheck *check, const char *source);

// The verdict on a file that is missing or is no text. `reason` can follow "because".
Verdict unreadable_verdict(const char *reason);

#endif
