// A folder of results, read without knowing anything about the labs that wrote it.
#ifndef WARPLAB_RESULTS_FOLDER_H
#define WARPLAB_RESULTS_FOLDER_H

#include "results/csv_table.h"

#define DEFAULT_RECORDING "h100"

// The keywords of a results file's "# caveats:" line. They are part of its format.
#define KEYWORD_EDITED "EDITED"
#define KEYWORD_NOISY "NOISY"
#define KEYWORD_THROTTLED "THROTTLED"
#define KEYWORD_QUICK "QUICK"
#define KEYWORD_ESTIMATED "estimated"

// One run of one lab: LAB_claims.csv, and the tables that it lists.
typedef struct {
    CsvTable claims;
    CsvTable *tables;
    size_t table_count;
} LabResults;

typedef struct {
    LabResults *labs; // In the order of their numbers.
    size_t lab_count;
    Strings left_out; // The labs that have a bad file.
} Results;

// LAB for the table called "main", and LAB_TABLE for the others. The caller frees it.
char *table_file_stem(const char *lab, const char *table);
char *table_path(const char *folder, const char *lab, const char *table); // ... with ".csv".

// The folder that "h100" (a shipped recording) or a path means. Anything else ends the program
// with the list of recordings. The caller frees it.
char *find_recording(const char *name_or_folder);
bool names_a_recording(const char *name_or_folder);

// Keeps runs from storing into a folder until the descriptor that it returns is unlocked. Others
// may still read, unless this is for writing.
int lock_folder(const char *folder, bool for_writing);
void unlock_folder(int lock);

// Reads the labs in `only`, or all if that is NULL. A lab with a bad file is left out, with a line
// in `errors`.
Results read_results(const char *folder, const Strings *only, Text *errors);

// Whether two files come from one run. If not, says so in `error`.
bool same_run(const CsvTable *a, const CsvTable *b, Text *error);

void lab_results_free(LabResults *lab);
void results_free(Results *results);

#endif
