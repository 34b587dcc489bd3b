// What the harness keeps during a run. Labs do not include this.
#ifndef WARPLAB_LAB_RUN_STATE_H
#define WARPLAB_LAB_RUN_STATE_H

#include "lab/lab.h"
#include "results/csv_table.h"

typedef struct Table {
    const TableSpec *spec;
    char *rows;
    char *saved_rows; // In a replay: the same rows, with the predictions that their file had.
    size_t count;
    char *finding;
} Table;

typedef struct {
    const char *id, *claim, *unit;
    double measured, threshold;
    bool is_upper_bound;
    const char *not_expected; // Why this card should not show it, or NULL.
} Claim;

typedef struct RunState {
    const Lab *lab;
    Table tables[MOST_TABLES + 1]; // The lab's, and then the counters.
    size_t table_count;
    int32_t knobs[MOST_KNOBS];
    Claim *claims;
    size_t claim_count;
    bool is_profiling; // This process runs under Nsight Compute, for its key kernels alone.

    // Where the numbers come from.
    bool is_recorded;
    bool is_edited;
    bool is_what_if; // The card is a recording's, the knobs are not, and nothing is measured.
    char date[32];
    double other_processes_pct;
    double noisy_timings_pct;
    double end_clock_ghz;
    bool has_assumed_ceilings; // The first release measured fewer of them.
} RunState;

void start_run(Run *run, RunState *state, const Lab *lab);
void end_run(Run *run);

Table *find_table(const Run *run, const TableSpec *spec);
void *row_field(const Table *table, size_t row, const Column *column);
bool knob_accepts(const Knob *knob, int64_t value);

// Rounds the measured columns as a file would, so that a replay reaches the very same verdicts.
void round_as_stored(const Run *run);

bool is_shown(const Claim *claim);

// replay.c: returns false if the folder has no recording of this lab. A bad file ends the program.
bool load_recording(Run *run, const char *folder);

#endif
