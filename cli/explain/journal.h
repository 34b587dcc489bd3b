// What happened while the program ran. It runs in a child process, which may end at any point, so
// this lies in shared memory and is kept up to date.
#ifndef WARPLAB_CLI_EXPLAIN_JOURNAL_H
#define WARPLAB_CLI_EXPLAIN_JOURNAL_H

#include "cli/explain/build.h"
#include "ptx/launch.h"
#include "timing/findings.h"
#include "timing/passes.h"

// Of the launches that ran to their end.
typedef struct {
    uint64_t count;
    Prediction sum;
} Times;

// A kernel's launches with one grid, block and scalar arguments.
typedef struct {
    uint64_t key;
    SimShape shape;
    Phrase arguments;
    bool is_mixed; // It also has all those for which there was no room.
    uint64_t launches;
    PtxLineCounts counts;
    Times times;
    Pass latest;
} Variant;

enum { MOST_VARIANTS = 1024 };

// What is read about a kernel at its first launch, in the program's process.
typedef struct {
    bool is_read;
    MachineCode machine_code;
    Strings parameters;
} KernelText;

// All launches of one kernel together.
typedef struct {
    SimKernel facts;
    const PtxKernel *code;
    const ReportedKernel *usage;
    bool can_lock;      // It has an atomicCAS or an atomicExch.
    bool tries_atomics; // It has an atomic that may change nothing, such as atomicMax.

    uint64_t launches;
    uint64_t repeats;    // Those that were not run, since they repeated an earlier one.
    uint64_t blocks_run; // If that is fewer than `counts` has, the counts were scaled up.
    PtxCounts counts;
    int64_t work;

    const char *listing; // Its module's machine code.
    KernelText *text;    // Not in shared memory, so a program that forks reads it in each process.
    Times times;
    double *line_us; // Only their shares count.
    Pass longest;    // The launch that the findings are of.
    KernelFindings findings;
    Variant *variants;
    size_t variant_count;

    // The launch with the most instructions.
    SimShape shape;
    uint64_t most_instructions;
    bool has_other_shapes;

    PtxFaults faults;
} KernelEntry;

typedef struct {
    const KernelEntry *kernel; // NULL unless it was a launch.
    char call[48], error[48], reason[SIM_REASON_BYTES];
    SimTrace trace; // Of the first time.
    uint64_t times;
} Refusal;

typedef enum { BY_HOST, BY_KERNEL, BY_CALL, BY_HOST_FUNCTION } Actor;
typedef enum { USE_READ, USE_WRITE, USE_ATOMIC, USE_ALLOCATE, USE_FREE } MemoryUse;

// One side of a conflict over memory.
typedef struct {
    Actor actor;
    char call[32];
    SimTrace trace; // Of the access, or of the call that queued the work.
    const KernelEntry *kernel;
    PtxLine line;    // In the kernel.
    char stream[40]; // Its name, or "" if the host does this itself.
    MemoryUse use;
} Party;

typedef enum {
    HOST_MISSING_WAIT,
    HOST_STREAM_RACE,
    HOST_LOST_OUTPUT,
    HOST_UNWRITTEN,
    HOST_STRAY_OPERAND, // These three are of a library's call, and come with their words.
    HOST_MISALIGNED_OPERAND,
    HOST_UNWRITTEN_OPERAND,
    // The rest are only notes.
    HOST_PARTLY_UNWRITTEN,
    HOST_STAGED_COPY,
} HostFaultKind;

typedef struct {
    HostFaultKind kind;
    bool is_doubtful, is_withdrawn;
    Party earlier, later; // A fault with one side has only the later.
    char buffer[48];
    SimTrace allocation;
    size_t offset, bytes, unwritten_bytes;
    char output[64]; // The start of what was lost.
    char words[320];
} HostFault;

// The first four are those of WlCopyKind.
typedef enum {
    COPY_PAGEABLE_UP,
    COPY_PAGEABLE_DOWN,
    COPY_PINNED_UP,
    COPY_PINNED_DOWN,
    COPY_ON_DEVICE,
    COPY_MEMSET,
    COPY_KINDS
} CopyKind;

typedef struct {
    uint64_t count;
    double bytes, us, floor_us;
} Copies;

// A launch or a copy, at its predicted time.
typedef struct {
    const KernelEntry *kernel; // NULL for a copy.
    CopyKind copy;
    double start_us, end_us;
} Span;

enum { MOST_SPANS = 2048, LONGEST_CHAIN = 8, MOST_CHAINS = 8 };

// Launches in a row that could be one. The times are summed over the program's rounds of them.
typedef struct {
    const KernelEntry *kernels[LONGEST_CHAIN];
    size_t count;
    char array[sizeof((PtxArray){0}).name];
    double us;
    Pass fused;
} Chain;

typedef enum {
    CRASH_UNEXPLAINED,
    CRASH_BY_ABORT,
    CRASH_BY_STACK,
    CRASH_BY_NULL,
    CRASH_BY_STRAY_POINTER,
    CRASH_BY_DIVISION,
} CrashCause;

// The work that one function of cuBLAS or cuRAND has done.
typedef struct {
    char name[32];
    uint64_t count, repeats;
} LibraryCalls;

enum { MOST_LIBRARY_FUNCTIONS = 32 }; // The stand-ins have fewer.

enum { MOST_REFUSALS = 16, MOST_HOST_FAULTS = 64, MOST_NOTES = 4 };

typedef struct {
    PtxMemory *memory; // Not shared: each process has its own.
    PtxModule **modules;
    size_t module_count;
    KernelEntry *kernels;
    size_t kernel_count, kernel_room;
    KernelEntry **launched; // In the order of their first launches.
    size_t launched_count;
    bool may_read_results; // As in Program.

    Refusal refusals[MOST_REFUSALS];
    size_t refusal_count;
    HostFault host_faults[MOST_HOST_FAULTS];
    size_t host_fault_count;
    uintptr_t library_address; // Where the program was loaded.
    bool has_non_blocking_streams, has_read_properties;

    Copies copies[COPY_KINDS];
    uint64_t round_trips; // Uploads of what had just been downloaded.
    Span spans[MOST_SPANS];
    size_t span_count;
    double end_us;
    Chain open_chain, chains[MOST_CHAINS];
    bool has_timed_events;

    LibraryCalls library_calls[MOST_LIBRARY_FUNCTIONS]; // Up to one that has no count.
    bool has_timed_libraries;

    bool has_received_void; // The host may have seen data that a skipped block should have written.
    bool has_skipped_blocks, is_in_kernel, has_exited;
    bool was_stopped;     // By us, in a kernel that could not go on.
    char cannot_run[640]; // The cause and the cure, if the shortcoming is ours.

    double skipped_seconds; // The CPU time that the skipped blocks would have needed, roughly.
    bool lacks_main, was_refused_memory;
    bool is_setting_up; // The arrays of a --call are being made.
    CrashCause crash_cause;
    SimTrace crash_trace;

    int status;
    Text output; // Unless it went straight to the terminal.
} Journal;

Journal *new_journal(const Program *program, const SimCard *card);
void journal_free(Journal *journal);

// Runs the program's main, and returns when it has ended.
void run_program(const ExplainRequest *asked, const Program *program, Journal *kept);

static inline bool is_sampled(const KernelEntry *kernel) {
    return kernel->blocks_run < kernel->counts.blocks;
}

static inline bool is_only_a_note(HostFaultKind kind) {
    return kind >= HOST_PARTLY_UNWRITTEN;
}

// crash.c: for the program's process.
void watch_for_crashes(void);

// simulator.c. False for the executor's own crash, and for that of a child of the program's.
bool claim_crash_for_program(void);

// ending.c: fills `cannot_run` if the program was ended by the system, or by a fault of ours.
void blame_limits(Journal *journal);

// sampling.c: said when blocks are first skipped, and again before the report. The caller frees it.
char *sampling_notice(const Journal *journal);

// refusal.c: returns SIM_RAN if the launch could start on the card. Otherwise `reason`, of
// SIM_REASON_BYTES, gets the cause and the cure.
SimOutcome check_launch(const SimCard *card, const KernelEntry *kernel, const SimShape *shape,
                        char *reason);

// What was predicted of one launch.
typedef struct {
    Pass pass;
    double *line_us; // NULL until then. The owner frees it.
} LaunchTime;

// launch_times.c. The first takes a launch that has just run, with its own counts, and returns its
// time in microseconds. It fills `time`, unless the launch repeats one for which it has done so.
double time_launch(const TimedCard *card, Journal *journal, KernelEntry *kernel,
                   const SimShape *shape, const PtxLaunch *launch, const PtxOutcome *outcome,
                   LaunchTime *time);
void end_chain(Journal *journal);
Prediction mean_time(const Times *times);

SimKernel facts_of_kernel(const PtxKernel *code, const ReportedKernel *usage, const WlArch *arch);

// What the calculator needs to know of a launch.
WlKernel launched_as(const SimKernel *kernel, const SimShape *shape);

typedef struct {
    const SimShape *shape;
    void **arguments;
    bool is_cooperative;
    struct QueuedWork *work; // It gets the footprints of the blocks that run.
    Text *printed;           // What the kernel's printf says is added to this.
} LaunchOrder;

// Adds it to the kernel's entry. `us` gets its predicted time.
PtxOutcome run_or_sample(const ExplainRequest *request, Journal *journal, KernelEntry *kernel,
                         const LaunchOrder *order, double *us);

#endif
