// Everyone whom an instructor or a worksheet may mean, and the names that each goes by.
#ifndef WARPLAB_CLI_GRADE_PEOPLE_H
#define WARPLAB_CLI_GRADE_PEOPLE_H

#include "cli/grade/gradebook.h"

typedef struct {
    char *name;             // As in grades.csv, or else as in the gradebook.
    const Student *student; // NULL if they are not in this download.
    bool has_marks;         // False if they are only in the gradebook.
    Strings aliases;        // Full names, numbers and logins.
} Person;

typedef struct {
    Person *items;
    size_t count;
    const Download *download;
} People;

// The students in the download, in the folder of results and in the gradebook, which may be NULL.
// It ends the program if anonymous students would be mixed with named ones.
People gather_people(const Download *download, const Gradebook *gradebook, const char *out);
void people_free(People *people);

// The first person who goes by this name and comes after `previous`, which may be NULL.
// A name that is exactly one in grades.csv means nobody else.
const Person *next_called(const People *people, const char *name, const Person *previous);

// Whether a worksheet's ID is this student's, or that of someone in their Gradescope group.
bool is_own_id(const Student *student, const char *id);

#endif
