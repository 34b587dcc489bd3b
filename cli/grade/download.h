// A class's download, as a folder or a zip file, sorted into students.
#ifndef WARPLAB_CLI_GRADE_DOWNLOAD_H
#define WARPLAB_CLI_GRADE_DOWNLOAD_H

#include "cli/grade/layouts.h"
#include "cli/grade/listing.h"

// How well a file's name suits feedback, from the worst to the best.
typedef enum { UPLOAD_OTHER, UPLOAD_SOURCE, UPLOAD_ZIP, UPLOAD_TEXT } UploadKind;

// The file of a student's to which Canvas is to attach the feedback.
typedef struct {
    uint64_t id; // 0 if there is none.
    UploadKind kind;
} Upload;

typedef struct {
    char *name; // Also that of their folder of results.
    System system;
    char *owner;    // The name before Canvas's or Moodle's number, or "".
    char *number;   // That number, or "".
    Strings logins; // What else they go by: a folder's name, a user name, an e-mail address.
    Strings team;   // The logins of all who handed in together on Gradescope.
    Upload upload;
    bool is_late;
    bool is_anonymous;
    bool is_guessed; // Which number in a file's name is theirs.
    Item *files;     // With their paths as the student knows them. The download owns the strings.
    size_t file_count;
} Student;

typedef struct {
    Student *students; // In the order of their names.
    size_t count;
    Strings strays; // What is at the top, and is nobody's.
    FileList listing;
    char *scratch;
} Download;

// `canvas_users` are the IDs in Canvas's gradebook, if there is one. This ends the program if the
// download has no student in it.
Download open_download(const char *path, const Strings *canvas_users);

// Whether Canvas hid who the students are.
bool is_anonymous(const Download *download);

// After this no file can be read, and the students remain.
void close_download_files(Download *download);
void download_free(Download *download);

// Whether a login stands for this ID: it is the ID or its e-mail address, or it ends with it, as
// GitHub Classroom's labs-u100 does with u100.
bool stands_for(const char *login, const char *id);

// The same, but what comes before the ID must be the assignment's name, which the others' folders
// start with too. Otherwise the folder mary-ann could be taken for ann.
bool is_login_for(const Download *download, const char *login, const char *id);

#endif
