// Finds what a student handed in, at any depth, under any name, and whatever else came with it.
#ifndef WARPLAB_CLI_GRADE_SUBMISSION_H
#define WARPLAB_CLI_GRADE_SUBMISSION_H

#include "cli/grade/download.h"
#include "cli/grade/markers.h"

enum { MOST_VERSIONS = 10 };

typedef struct {
    char *path; // As the student knows it.
    char *text;
    const char *problem; // Why it has no text, in words that can follow "because".
    bool is_starter;
} Version;

// The different versions of one kernel or one worksheet: first those under work/, then by name.
typedef struct {
    Version items[MOST_VERSIONS];
    size_t count;
    char *doubt; // Why a better one may have been missed, or NULL.
} Versions;

typedef struct {
    Versions kernels, worksheets;
    bool has_our_starter; // In labs/ of a clone. It is no version.
} LabWork;

typedef struct {
    LabWork *labs; // One for each of the signs.
    size_t lab_count;
    Strings others; // The files that are neither kernel nor worksheet.
} Submission;

// `signs` must be those of all labs, so that what is found does not depend on which are graded.
Submission read_submission(const Student *student, const LabMarkers *markers, size_t lab_count);
void submission_free(Submission *submission);

#endif
