// Turns a student's worksheets and saved checks into marks. Of several versions, the best counts.
#ifndef WARPLAB_CLI_GRADE_SCORING_H
#define WARPLAB_CLI_GRADE_SCORING_H

#include "cli/grade/cohort.h"
#include "cli/grade/marks.h"
#include "cli/grade/review.h"

// What the scoring of a whole class has come across.
typedef struct {
    Review review;
    size_t found;     // Kernels and worksheets, readable or not.
    size_t unchecked; // Kernels that have no saved check, or that the machine failed on.
} ClassNotes;

Marks score_member(const Cohort *cohort, const Member *member, ClassNotes *notes);

// NULL if there is none.
const Version *kernel_that_counts(const Cohort *cohort, const Member *member, size_t lab);

#endif
