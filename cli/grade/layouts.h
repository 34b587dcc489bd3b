// Whose a file or folder is, going by the name that Canvas, Moodle or Blackboard gave it.
#ifndef WARPLAB_CLI_GRADE_LAYOUTS_H
#define WARPLAB_CLI_GRADE_LAYOUTS_H

#include "base/text.h"

// A plain folder, a GitHub Classroom clone and a Gradescope submission are all SYSTEM_NONE.
typedef enum { SYSTEM_NONE, SYSTEM_CANVAS, SYSTEM_MOODLE, SYSTEM_BLACKBOARD, SYSTEM_COUNT } System;

typedef struct {
    System system;
    int owner_start, owner_end; // The part that says who it is.
    int id_start, id_end;       // Canvas's or Moodle's own number for them.
    int file_start;             // Where the student's own name for the file starts.
    uint64_t file_id;           // Canvas's number for the file, or 0 for a text entry or a link.
    bool is_late;
    bool is_anonymous; // The ID is then five letters and digits, which no gradebook has.
} Label;

// `name` is that of a file, or of a folder with its "/".
Label read_label(const char *name);

// Canvas's team_1_101_9001_work.zip has a second reading, in which 1 ends a group's name and is not
// the user. Given the first, this returns that one, or a label with SYSTEM_NONE.
Label read_group_label(const char *name, Label first);

#endif
