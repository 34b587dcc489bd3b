// One student's marks, a class's, and the forms in which they are written.
#ifndef WARPLAB_CLI_GRADE_MARKS_H
#define WARPLAB_CLI_GRADE_MARKS_H

#include "cli/points.h"
#include "exercise/verdict.h"

typedef struct {
    char *lab;
    Part part;
    Outcome outcome; // NOT_CHECKED is pending: neither earned nor lost.
    double score;
    double most;
    bool is_counted;   // The CPU decided it, in place of a timing.
    bool is_predicted; // It did so by a predicted time. The first judge went by counts alone.
    char *feedback;
} Mark;

// A person's decision.
typedef struct {
    char *labs; // Those of the run that gave it, with slashes between.
    double points;
    char *comment;
} Adjustment;

typedef struct {
    Mark *items;
    size_t count;
    Adjustment *adjustments;
    size_t adjustment_count;
} Marks;

typedef struct {
    double score; // With the adjustments, and never below 0.
    double pending, most, adjustment;
} Totals;

typedef struct {
    char *student;
    Marks marks;
} StudentMarks;

typedef struct {
    StudentMarks *rows; // In the order of their names.
    size_t count;
} ClassMarks;

// Takes over the mark's feedback.
void add_mark(Marks *marks, const char *lab, Mark mark);

void add_adjustment(Marks *marks, const char *labs, double points, const char *comment);
void adjustment_free(Adjustment *adjustment);
bool is_for_any(const Adjustment *adjustment, const Catalog *labs);

// Its labs may later get a gradebook column each, so it counts with the first of them alone.
bool counts_with(const Adjustment *adjustment, const Catalog *labs);

// A copy of the marks and the adjustments for these labs.
Marks marks_for(const Marks *marks, const Catalog *labs);

// The fresh marks take the place of those of the same labs, and are left empty.
void update_marks(Marks *marks, Marks *fresh);

void marks_free(Marks *marks);
Totals totals_of(const Marks *marks);

// Gradescope's results.json.
Text gradescope_results(const Marks *marks);

// The same for a person to read.
Text feedback_text(const char *student, const Marks *marks);

// A student's marks, which are added if there are none. The pointer lasts until the next call.
Marks *marks_in(ClassMarks *table, const char *student);
Strings labs_in(const ClassMarks *table);
void table_free(ClassMarks *table);

Text grades_csv(const ClassMarks *table);

// earlier.c: none if the folder has no such file. The file must be as warplab wrote it.
Marks read_earlier_marks(const char *student_folder);

#endif
