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

typedef struct {
    Mark *items;
    size_t count;
} Marks;

typedef struct {
    double score, pending, most;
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
