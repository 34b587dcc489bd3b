// What happened while the program ran. It runs in a child process, which may end at any point, so
// this lies in shared memory and is kept up to date.
#ifndef WARPLAB_CLI_EXPLAIN_JOURNAL_H
#define WARPLAB_CLI_EXPLAIN_JOURNAL_H

#include "cli/explain/build.h"
#include "ptx/launch.h"
#include "timing/prediction.h"

// All launches of one kernel together.
typedef struct {
    SimKernel facts;
    const PtxKernel *code;
    const ReportedKernel *usage;
    bool can_lock;      // It has an atomicCAS or an atomicExch.
    bool tries_atomics; // It has an atomic that may change nothing, such as atomicMax.

    uint64_t launches;
    uint64_t blocks_run; // If that is fewer than `counts` has, the counts were scaled up.
    PtxCounts counts;
    int64_t work;

    const char *listing;      // Its module's machine code.
    MachineCode machine_code; // Read at its first launch, in the program's process.
    uint64_t predictions;     // Of the launches that ran to their end. These two are their sums.
    Prediction predicted;
    double *line_us;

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
} HostFault;

enum { MOST_REFUSALS = 16, MOST_HOST_FAULTS = 64, MOST_NOTES = 4 };

typedef struct {
    PtxMemory *memory; // Not shared: each process has its own.
    PtxModule **modules;
    size_t module_count;
    KernelEntry *kernels;
    size_t kernel_count, kernel_room;
    KernelEntry **launched; // In the order of their first launches.
    size_t launched_count;

    Refusal refusals[MOST_REFUSALS];
    size_t refusal_count;
    HostFault host_faults[MOST_HOST_FAULTS];
    size_t host_fault_count;
    uintptr_t library_address; // Where the program was loaded.
    bool has_non_blocking_streams, has_read_properties;

    bool has_received_void; // The host may have seen data that a skipped block should have written.
    bool has_skipped_blocks, is_in_kernel, has_exited;
    bool was_stopped;     // By us, in a kernel that could not go on.
    char cannot_run[640]; // The cause and the cure, if the shortcoming is ours.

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

// Printed when blocks are first skipped, and again before the report.
#define SAMPLING_NOTICE                                                                            \
    "SAMPLED: blocks were skipped to save time, so the program's own results may be void. --full " \
    "runs "                                                                                        \
    "every block."

// refusal.c: returns SIM_RAN if the launch could start on the card. Otherwise `reason`, of
// SIM_REASON_BYTES, gets the cause and the cure.
SimOutcome check_launch(const SimCard *card, const KernelEntry *kernel, const SimShape *shape,
                        char *reason);

SimKernel facts_of_kernel(const PtxKernel *code, const ReportedKernel *usage, const WlArch *arch);

// What the calculator needs to know of a launch.
WlKernel launched_as(const SimKernel *kernel, const SimShape *shape);

#endif
