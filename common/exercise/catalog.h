// Which exercises there are and where their files lie: in labs/, or in an instructor's own folder.
#ifndef WARPLAB_EXERCISE_CATALOG_H
#define WARPLAB_EXERCISE_CATALOG_H

#include "base/installation.h"

// Every path is absolute, or NULL if the lab has no such thing.
typedef struct {
    char *lab; // "03_local_memory"
    char *starter;
    char *checker_folder;
    char *hints;
    char *questions;
    char *solution_folder;
    char *readme;
} Exercise;

typedef struct {
    Exercise *items; // One for each lab, in order, whether or not it has a starter.
    size_t count;
} Catalog;

// A lab in `private_folder`, which may be NULL, takes the place of ours with that number: file by
// file under the same name, and as a whole under another.
Catalog open_catalog(const char *private_folder);
void catalog_free(Catalog *catalog);

// Keeps the labs that the words name, or all of them if there are no words.
void keep_labs(Catalog *catalog, const Strings *words);

// The same, but only labs that have an exercise. Naming one that has none ends the program.
void keep_exercises(Catalog *catalog, const Strings *words);

// The paths of checker*.c and checker*.h.
Strings checker_files(const Exercise *exercise);

// Whether a name has the form NN_name.
bool is_lab_name(const char *name);

#endif
