// Several folders of results, side by side. Each is a "run", and is known by a letter.
#ifndef WARPLAB_CLI_COMPARE_COMPARISON_H
#define WARPLAB_CLI_COMPARE_COMPARISON_H

#include "results/folder.h"

enum { MOST_RUNS = 6 }; // The plots have six colours and shapes that can be told apart.

typedef struct {
    Results runs[MOST_RUNS];
    size_t run_count;
    Strings labs; // Those that any run has, in order.
} Comparison;

// `sources` are folders or the names of recordings; `only` is NULL for all labs. A source that
// cannot be read ends the program.
Comparison read_comparison(const Strings *sources, const Strings *only);
void comparison_free(Comparison *comparison);

const char *run_letter(size_t run);

// NULL if the run lacks it.
const LabResults *lab_in_run(const Comparison *comparison, size_t run, const char *lab);

// The lab as the first run that has it tells it.
const CsvTable *first_claims(const Comparison *comparison, const char *lab);

// The knobs in which the runs of a lab differ, as in "--threads 128". The caller frees it.
char *differing_knobs(const Comparison *comparison, const LabResults *lab);

// As in "B: H200 (RECORDED, --threads 128)". It is for one lab, since a folder can mix cards. The
// caller frees it.
char *run_label(const Comparison *comparison, size_t run, const char *lab);

// One claim in every run. `claims` is NULL where a run lacks it.
typedef struct {
    const CsvTable *claims;
    size_t row;
} ClaimInRun;

typedef struct {
    ClaimInRun first; // Of the first run that has it.
    ClaimInRun runs[MOST_RUNS];
} SharedClaim;

// The claims that any run makes in a lab, matched by id. The caller frees the array.
SharedClaim *match_claims(const Comparison *comparison, const char *lab, size_t *count);

// output.c: writes the CSV files, the plots (SVG, and `plot_format` if that is not NULL) and
// index.html, in place of an earlier comparison's. Says what went wrong and returns an exit status.
int write_comparison(const char *folder, const Comparison *comparison, const char *plot_format);

#endif
