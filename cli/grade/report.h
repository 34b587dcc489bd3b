// The folder of results. Marks of other labs and other students that are there already stay.
#ifndef WARPLAB_CLI_GRADE_REPORT_H
#define WARPLAB_CLI_GRADE_REPORT_H

#include "cli/grade/gradebook.h"
#include "cli/grade/scoring.h"

typedef struct {
    const Cohort *cohort;
    Gradebook *gradebook; // May be NULL.
    bool is_share;        // It then writes only its own students' files.
} GradeReport;

// Ends the program if writing would replace a file that is not ours, or lose earlier marks.
void require_room_for(const GradeReport *report);

// NULL if nobody handed in anything: that is the wrong download, and no class of zeros.
Gradebook *gradebook_to_fill(const GradeReport *report, const ClassNotes *notes);

// Returns how many students have marks pending.
size_t write_report(const GradeReport *report, ClassNotes *notes);

#endif
