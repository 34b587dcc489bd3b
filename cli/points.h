// The points file: what each part of a lab is worth, and the course's other choices.
#ifndef WARPLAB_CLI_POINTS_H
#define WARPLAB_CLI_POINTS_H

#include "base/key_values.h"
#include "exercise/catalog.h"

typedef enum { PART_WORKSHEET, PART_OUTPUT, PART_GOAL, PART_COUNT } Part;

typedef struct {
    char *path;
    KeyValues pairs;
    bool has_personal_worksheets;
    bool goal_needs_gpu; // A goal that was only counted stays pending.
    bool shows_answers;  // Feedback on a wrong answer gives the right one, and the working.
} Points;

// Reads `path`, or else the private folder's points.txt, or else the one that ships. Either may be
// NULL. A mistake in the file ends the program.
Points load_points(const char *path, const char *private_folder);
void points_free(Points *points);

// Says which lines are about a lab that the catalog lacks.
void note_unknown_labs(const Points *points, const Catalog *catalog);

// 0 for the worksheet of a lab that has none.
double points_for(const Points *points, const Exercise *exercise, Part part);

// Reads points as people type them, with a decimal point or comma, and of either sign. It refuses
// 1,000, which may be one or a thousand.
bool parse_points(const char *typed, double *points);

const char *part_name(Part part);

#endif
