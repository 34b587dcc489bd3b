// Recognizes a lab's kernel or worksheet by its contents, and tells a student's from the course's.
#ifndef WARPLAB_CLI_GRADE_MARKERS_H
#define WARPLAB_CLI_GRADE_MARKERS_H

#include "exercise/catalog.h"

typedef struct {
    const Exercise *exercise;
    char *kernel;   // Its name, or "".
    char *starter;  // As bare_code gives it.
    char *solution; // The same, or "".
} LabMarkers;

LabMarkers markers_of(const Exercise *exercise);
void markers_free(LabMarkers *markers);

// The source without comments, and with spaces only between two words. The caller frees it.
char *bare_code(const char *source);

bool has_kernel(const LabMarkers *markers, const char *bare);
bool is_worksheet_of(const LabMarkers *markers, const char *text);

bool has_solutions_heading(const Exercise *exercise, const char *text);

// A solution that came with a clone of the course, of this release or another.
bool is_shipped_solution(const LabMarkers *markers, const char *path, const char *text,
                         const char *bare);

// Whether the file lies in FOLDER/NN_name/, or with "" in any folder of the lab's name.
bool lies_in(const char *path, const char *folder, const LabMarkers *markers);

#endif
