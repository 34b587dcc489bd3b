// The folder of results. Marks of other labs and other students that are there already stay.
#ifndef WARPLAB_CLI_GRADE_REPORT_H
#define WARPLAB_CLI_GRADE_REPORT_H

#include "cli/grade/adjustments.h"
#include "cli/grade/scoring.h"

typedef struct {
    const Cohort *cohort;
    Gradebook *gradebook; // May be NULL.
    const People *people;
    AdjustmentFile *adjustments;
    bool is_share; // It then writes only its own students' files, and leaves adjustments to the
                   // merge.
} GradeReport;

// Ends the program if writing would replace a file that is not ours, or lose earlier marks.
void require_room_for(const GradeReport *report);

typedef struct {
    ClassNotes notes;
    size_t waiting; // Students with marks pending.
    bool has_gradebook, has_return_zip;
} WrittenReport;

// The caller frees the review.
WrittenReport write_report(const GradeReport *report);

#endif
