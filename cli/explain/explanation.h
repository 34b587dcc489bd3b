// A finished run, put into the words that the terminal, the page and the JSON share.
#ifndef WARPLAB_CLI_EXPLAIN_EXPLANATION_H
#define WARPLAB_CLI_EXPLAIN_EXPLANATION_H

#include "cli/explain/counters.h"

typedef struct {
    const KernelEntry *entry;
    char *name, *brief_name;
    char *launch; // A paragraph on its shape and its occupancy.
    HardwareCounts hardware;
    bool is_in_program_finding;
    char *verdict; // Said if there are no findings. It may be NULL.
} ExplainedKernel;

// A row of the table of times: a kernel, one of its variants, or a kind of copy.
typedef struct {
    Phrase name;
    uint64_t count;
    double us, floor_us, measured_us; // Of one. The last is 0 unless a GPU ran it.
    const char *bound;
    const KernelEntry *kernel;
    CopyKind copy;
    bool is_variant;
} TimeRow;

// A fault is doubtful if sampling may have caused it. A note is about code that may well be right.
typedef enum { FAULT_SURE, FAULT_DOUBTFUL, FAULT_NOTED, FAULT_UNSAID } FaultStanding;
#define MAY_BE_FROM_SAMPLING " That may come only from skipping blocks."

// A refused call, or a HostFault.
typedef struct {
    const char *kind;
    FaultStanding standing;
    char *text;
    PtxLine line, other_line;
    const char *error;      // Of a refused call.
    const HostFault *fault; // Of any other.
} HostReport;

typedef struct {
    const ExplainRequest *request;
    const Program *program;
    const Journal *journal;
    ExplainedKernel *kernels;
    size_t kernel_count;
    TimeRow *rows; // None if no kernel has a time.
    size_t row_count;
    bool has_measured_times;
    KernelFindings findings; // Of the program as a whole.
    HostReport *host_reports;
    size_t host_report_count;
    HostReport ending;                      // It has a kind if the program crashed or aborted.
    Strings host_files;                     // What their lines point to.
    Strings faults, doubts, notes, caveats; // Sentences.
    bool is_empty;                          // The GPU was given nothing to compute.
    int exit_status;                        // warplab's.
} Explanation;

// `counters` is what Nsight Compute printed, or "".
Explanation explain_run(const ExplainRequest *request, const Program *program,
                        const Journal *journal, const char *counters);
void explanation_free(Explanation *explanation);

FaultStanding fault_standing(const PtxFault *fault);

// host_faults.c
void add_host_reports(Explanation *explanation);

// The innermost of the calls that is in the user's own files. Without addr2line there is none.
PtxLine find_host_line(Explanation *explanation, const SimTrace *trace);

// " on line 12", with the file unless it is the program's first.
void add_host_line(Text *text, const Explanation *explanation, PtxLine line);

// ending.c
void judge_ending(Explanation *explanation);

// library_calls.c. The prefix is "cublas", "curand", or "" for either. The caller frees the caveat.
bool has_called_library(const Journal *journal, const char *prefix);
char *library_caveat(const Journal *journal);

// times.c
typedef enum {
    COLUMN_NAME,
    COLUMN_CALLS,
    COLUMN_PREDICTED,
    COLUMN_MEASURED,
    COLUMN_FLOOR,
    COLUMN_IN_ALL,
    COLUMN_BOUND,
    TIME_COLUMNS
} TimeColumn;
typedef struct {
    const char *key, *words, *bound_key, *bound_words;
} CopyNames;
extern const CopyNames copy_names[COPY_KINDS];
extern const char *const time_headings[TIME_COLUMNS];
void add_times(Explanation *explanation);
TimeRow *append_row(Explanation *explanation, TimeRow row);
TimeRow row_of_times(Phrase name, const Times *times, double measured_us);
void add_variant_rows(Explanation *explanation, const KernelEntry *kernel); // variants.c
Phrase time_cell(const TimeRow *row, TimeColumn column);
double line_time_us(const KernelEntry *kernel, size_t line); // In an average launch.

// Paragraphs, which the caller frees. The second is for a kernel that has times.
char *times_note(const Explanation *explanation);
char *where_time_goes(const KernelEntry *kernel);

// "Bank conflicts, line 12", with the file if that is not the kernel's. The caller frees it. These
// two take no kernel for a finding of the whole program.
char *finding_heading(const ExplainedKernel *kernel, const KernelFinding *finding);
Phrase finding_gain(const ExplainedKernel *kernel, const KernelFinding *finding);

// A file's path from the current folder, if it lies in there.
const char *shown_path(const char *path);

// "global load" and "sectors"; "global_load" is the key.
typedef struct {
    const char *key, *words, *unit;
} TrafficNames;
extern const TrafficNames traffic_names[PTX_TRAFFIC_KINDS];

#define DOUBTS_TITLE "Possible faults"
#define TIMES_TITLE "Predicted times"

// listing.c: a kernel's source, with each line's counts under it. `add_row` is given each row, as
// text that may hold anything.
typedef enum { ROW_FILE, ROW_SOURCE, ROW_COUNT, ROW_WASTE } RowKind;
typedef void AddRow(Text *to, RowKind kind, const char *row);
void add_listing(const ExplainedKernel *kernel, AddRow *add_row, Text *to);

// time_plots.c
void add_time_plots(Text *page, const Explanation *explanation);

// print.c, json.c and page.c
void print_explanation(const Explanation *explanation);
void print_explanation_json(const Explanation *explanation);
void check_page_folder(const char *folder); // Ends warplab if the page would replace a user's file.
void write_page(const Explanation *explanation);

#endif
