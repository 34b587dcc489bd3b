// What the stand-in for CUDA's runtime, in runtime/, asks of the GPU behind it. The stand-in checks
// each call's arguments and gives CUDA's errors; these functions then do the work. `explain` has
// them in simulator.c and queue/, and the tests of the labs have their own, which run no kernel.
// exports.txt lets a loaded program reach them.
#ifndef WARPLAB_CLI_EXPLAIN_SIMULATOR_H
#define WARPLAB_CLI_EXPLAIN_SIMULATOR_H

#include "ptx/launch.h"
#include "timing/data_sheets.h"
#include "warplab/occupancy.h"

typedef struct {
    char name[96];
    WlArch arch;
    int32_t sm_count;
    DataSheet sheet;
} SimCard;

typedef struct {
    WlKernel uses;  // Without the threads and the dynamic shared memory, which a launch gives.
    int32_t target; // As it was compiled: 90 is sm_90.
    int32_t local_bytes;
    int32_t most_threads;
    int32_t most_dynamic_smem; // The program may raise this.
    bool has_parameters, calls_printf;
} SimKernel;

typedef struct {
    uint32_t grid[3], block[3];
    size_t dynamic_smem;
} SimShape;

typedef enum {
    SIM_RAN,
    SIM_BAD_SHAPE,
    SIM_BAD_CLUSTER,
    SIM_TOO_MANY_REGISTERS,
    SIM_BAD_VALUE,
    SIM_TOO_MANY_BLOCKS, // For a cooperative launch.
    SIM_OUT_OF_MEMORY,
} SimOutcome;

// The host's return addresses at some call, from which the report finds the program's line.
enum { SIM_TRACE_DEPTH = 40 };
typedef struct {
    void *frames[SIM_TRACE_DEPTH];
} SimTrace;

typedef struct SimStream SimStream;

// All the work that was queued before some point. It is freed with free().
typedef struct SimClock SimClock;

typedef struct {
    const void *function; // As the host knows it.
    SimKernel *kernel;
    SimShape shape;
    void **arguments;
    SimStream *stream;
    bool is_cooperative;
    SimTrace trace;
} SimLaunch;

// One end of a copy.
typedef struct {
    PtxBuffer *buffer; // NULL for pageable memory.
    uint64_t address;
    size_t pitch, slice_pitch;
    bool is_on_host;
} SimPlace;

// A copy, or a memset if it has no source.
typedef struct {
    const char *call;
    SimStream *stream;
    SimPlace to, from;
    size_t width, height, depth;
    int32_t value;
    bool is_async;
    bool is_staged; // A cudaMemcpy from pageable memory, which returns before the data has arrived.
} SimCopy;

const SimCard *sim_card(void);
const DataSheet *sim_data_sheet(void); // The card's. The report then says whose it is.
SimTrace sim_trace(void);

// The program's threads take turns with the memory. The functions below take the lock themselves,
// and a thread may take it twice.
PtxMemory *sim_lock(void);
void sim_unlock(void);

// Modules are numbered in the order of the program's files.
size_t sim_add_module(void);
SimKernel *sim_find_kernel(size_t module, const char *name);
PtxBuffer *sim_find_variable(size_t module, const char *name); // Or NULL.

// If it cannot start, `reason` gets a clause that says why.
enum { SIM_REASON_BYTES = 400 };
SimOutcome sim_launch(const SimLaunch *launch, char *reason);

// The first gives NULL if the card is full. With a stream, they take effect in its order.
PtxBuffer *sim_allocate(const char *call, size_t bytes, SimStream *stream);
void sim_release(const char *call, PtxBuffer *buffer, SimStream *stream);

// Let the host and the kernels both use some of the host's memory, or a __managed__ variable.
PtxBuffer *sim_share(const char *call, void *data, size_t bytes);
PtxBuffer *sim_share_variable(PtxBuffer *variable);

void sim_copy(const SimCopy *copy);

// Between true and false, copies make the input of a --call, and are left out of the report.
void sim_set_up(bool is_setting_up);

SimStream *sim_default_stream(bool is_per_thread);
SimStream *sim_new_stream(bool is_blocking);
void sim_destroy_stream(SimStream *stream);

// What a wait for the stream covers. With no stream, that is all work so far.
SimClock *sim_stream_clock(const SimStream *stream);
void sim_stream_wait(SimStream *stream, const SimClock *clock);
void sim_host_wait(const SimClock *clock);

// The time from the end of one clock's work to the end of the other's. It is NaN if a library's
// work lies between them, since nothing predicts that.
double sim_elapsed_ms(const SimClock *first, const SimClock *second);

// Says no the first time that it is asked about some work, and after that waits and says yes.
bool sim_poll(const SimClock *clock);

// `function` is told of any error that a kernel has had.
void sim_call_host(const char *call, SimStream *stream, void (*function)(void *, PtxError),
                   void *context);

// Prints the output of the kernels that the host has waited for.
void sim_flush_printf(void);

// A kernel's error, from the host's next wait on.
PtxError sim_sticky_error(void);

// The rest of cudaDeviceReset, once the memory and the streams are gone.
void sim_reset(void);

// For the report: a call failed, and the program may not have looked. `kernel` is for a launch.
void sim_refuse(const SimKernel *kernel, const char *call, const char *error, const char *reason,
                const SimTrace *trace);

// The C library is about to use these bytes for the host.
void sim_host_uses(const void *start, size_t bytes, bool is_write);

// The host is about to wake another of its threads.
void sim_host_signals(void);

// Ends the program, which has called something that the runtime lacks.
_Noreturn void sim_unsupported(const char *call);

#endif
