// Canvas's gradebook export or Moodle's grading worksheet: the roster, and where the marks go.
#ifndef WARPLAB_CLI_GRADE_GRADEBOOK_H
#define WARPLAB_CLI_GRADE_GRADEBOOK_H

#include "cli/grade/download.h"
#include "cli/grade/marks.h"
#include "cli/grade/review.h"
#include "cli/grade/sheet.h"

// A student's row.
typedef struct {
    SheetRow *row;
    char *name;
    const char *number; // The system's own.
    Strings logins;
    double most;   // What the assignment is out of there, or NAN.
    size_t claims; // How many of the download's students it seems to be.
    size_t student;
} Enrolled;

typedef struct {
    const char *path;
    System system;
    Sheet sheet;
    size_t column;           // Of the marks.
    bool is_column_inferred; // From among several.
    Enrolled *roster;
    size_t count;
} Gradebook;

// `column` names Canvas's assignment, or is NULL; `points` are what the labs are worth.
// A file that the system would not take back ends the program.
Gradebook read_gradebook(const char *path, const char *column, double points);
void gradebook_free(Gradebook *gradebook);

// Finds each student's row, and tells the student its logins and whether it says late.
void match_roster(Gradebook *gradebook, Download *download);

// Moodle names a group's work with the group's number, which can be some student's as well.
bool has_anothers_number(const Gradebook *gradebook, const Student *student);

// The file, with the marks in it, and for Moodle the feedback. `marks` has those of each of the
// download's students.
Text filled_gradebook(Gradebook *gradebook, const Download *download, const Marks *marks,
                      Review *review);

// moodle_comment.c: the cell that follows on `before`, with its quotes. The caller frees it.
char *moodle_comment(const char *before, const char *feedback, bool is_ascii);

#endif
