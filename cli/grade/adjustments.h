// An instructor's decisions: a CSV file that gives students points and a comment.
//
// An adjustment is saved with the student's marks, and goes with the first lab of the run that gave
// it. A later file takes the place of what goes with its run's labs, and adds nothing that the
// student already has. So a row counts once, whether there is a file per week or one for all.
#ifndef WARPLAB_CLI_GRADE_ADJUSTMENTS_H
#define WARPLAB_CLI_GRADE_ADJUSTMENTS_H

#include "cli/grade/people.h"

typedef struct {
    const Person *person;
    double points;
    char *comment;
    size_t line;
} AdjustmentRow;

typedef struct {
    const char *path; // NULL if the run has no such file.
    AdjustmentRow *rows;
    size_t count;
    Strings withdrawn; // For the review: what this run has taken out of the saved marks.
} AdjustmentFile;

// A mistake in the file ends the program, and names its line.
AdjustmentFile read_adjustments(const char *path, const People *people);
void adjustment_file_free(AdjustmentFile *file);

bool has_rows_for(const AdjustmentFile *file, const char *student);

// Brings a student's saved adjustments up to date, and lists them for review.
void adjust_marks(AdjustmentFile *file, const Catalog *labs, StudentMarks *row, Review *review);

// Appends a file to fill in, with the adjustments that count, and a blank row for each other
// student in the review.
void text_add_ready_rows(Text *text, const Review *review, const ClassMarks *table,
                         const Catalog *labs);

#endif
