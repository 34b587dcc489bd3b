// Work that may not be the student's own. It is listed for a person, and never changes a mark.
#ifndef WARPLAB_CLI_GRADE_COPIES_H
#define WARPLAB_CLI_GRADE_COPIES_H

#include "cli/grade/cohort.h"
#include "cli/grade/people.h"

// Our solution, and kernels that several students handed in.
void review_copied_kernels(const Cohort *cohort, Review *review);

// Worksheets that bear another student's ID, or the same ID as another student's.
void review_worksheet_ids(const Cohort *cohort, const People *people, Review *review);

// similarity.c: lays the kernels out for JPlag and MOSS, in this folder among the results.
#define SIMILARITY_FOLDER "similarity"
void require_room_for_kernels(const Cohort *cohort);
void lay_out_kernels(const Cohort *cohort);

#endif
