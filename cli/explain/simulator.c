// The child process: it loads the program, calls its main, and serves the stand-in for CUDA's
// runtime.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "cli/explain/simulator.h"

#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <inttypes.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/process.h"
#include "base/terminal.h"
#include "cli/explain/call/calls.h"
#include "cli/explain/journal.h"
#include "cli/explain/queue/queue.h"

// The runtime's calls have no place for a context.
static const ExplainRequest *request;
static Journal *journal;
static pid_t program_id;
static KernelEntry *running_kernel;
static _Thread_local bool is_launching_thread;
static pthread_mutex_t turn = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

Journal *running_journal(void) {
    return journal;
}

const TimedCard *running_rates(void) {
    return &request->rates;
}

// What warplab would do at its own exit is the parent's to do.
_Noreturn static void end_program(int status) {
    journal->was_refused_memory = errno == ENOMEM;
    journal->has_exited = true;
    fflush(NULL);
    _exit(status);
}

_Noreturn static void at_programs_exit(int status, void *unused) {
    (void)unused;
    if (getpid() != program_id) {
        fflush(NULL);
        _exit(status);
    }
    sim_lock();
    report_unflushed();
    end_program(status);
}

// A launch that another thread's crash cuts short is left out of the report.
bool claim_crash_for_program(void) {
    if (getpid() != program_id || is_launching_thread) {
        return false;
    }
    if (journal->is_in_kernel) {
        journal->is_in_kernel = false;
        journal->launched_count -= --running_kernel->launches == 0;
    }
    return true;
}

// What the kernels have printed may say why the program could not go on.
_Noreturn static void stop_program(int status) {
    sim_host_wait(sim_stream_clock(NULL));
    sim_flush_printf();
    end_program(status);
}

void give_up(const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(journal->cannot_run, sizeof journal->cannot_run, format, values);
    va_end(values);
    stop_program(STATUS_USAGE);
}

void sim_unsupported(const char *call) {
    give_up("the program calls %s, which needs a real GPU. Take that call out, or put the kernels "
            "that you want explained into a program of their own",
            call);
}

const SimCard *sim_card(void) {
    return &request->card;
}

const DataSheet *sim_data_sheet(void) {
    journal->has_read_properties = true;
    return &request->card.sheet;
}

SimTrace sim_trace(void) {
    SimTrace trace = {0};
    backtrace(trace.frames, SIM_TRACE_DEPTH);
    return trace;
}

PtxMemory *sim_lock(void) {
    pthread_mutex_lock(&turn);
    return journal->memory;
}

void sim_unlock(void) {
    pthread_mutex_unlock(&turn);
}

void sim_set_up(bool is_setting_up) {
    journal->is_setting_up = is_setting_up;
}

size_t sim_add_module(void) {
    static size_t count;
    if (count == journal->module_count) {
        give_up(
            "the program links device code that was compiled before; name its .cu files instead");
    }
    return count++;
}

SimKernel *sim_find_kernel(size_t module, const char *name) {
    const PtxKernel *code = ptx_find_kernel(journal->modules[module], name);
    for (size_t i = 0; i < journal->kernel_count; i++) {
        if (journal->kernels[i].code == code) {
            return &journal->kernels[i].facts;
        }
    }
    return NULL;
}

PtxBuffer *sim_find_variable(size_t module, const char *name) {
    return ptx_find_variable(journal->modules[module], name);
}

void sim_refuse(const SimKernel *kernel, const char *call, const char *error, const char *reason,
                const SimTrace *trace) {
    Refusal news = {.kernel = (const KernelEntry *)kernel, .trace = *trace};
    snprintf(news.call, sizeof news.call, "%s", call);
    snprintf(news.error, sizeof news.error, "%s", error);
    snprintf(news.reason, sizeof news.reason, "%s", reason);
    sim_lock();
    Refusal *known = journal->refusals;
    while (known < journal->refusals + journal->refusal_count &&
           (known->kernel != news.kernel || !same_string(known->call, news.call) ||
            !same_string(known->reason, news.reason))) {
        known++;
    }
    if (known < journal->refusals + MOST_REFUSALS) {
        if (known->times == 0) {
            *known = news;
            journal->refusal_count++;
        }
        known->times++;
    }
    sim_unlock();
}

static bool same_place(const Party *a, const Party *b) {
    return memcmp(&a->trace, &b->trace, sizeof a->trace) == 0;
}

// Keeps the first of each kind between two places in the program. A sure one replaces a doubtful
// one.
HostFault *add_host_fault(const HostFault *fault) {
    size_t notes = 0;
    HostFault *old = journal->host_faults;
    for (; old < journal->host_faults + journal->host_fault_count; old++) {
        notes += is_only_a_note(old->kind);
        if (old->kind == fault->kind && !old->is_withdrawn &&
            same_place(&old->earlier, &fault->earlier) && same_place(&old->later, &fault->later)) {
            *old = old->is_doubtful && !fault->is_doubtful ? *fault : *old;
            return NULL;
        }
    }
    if (journal->host_fault_count < MOST_HOST_FAULTS &&
        (!is_only_a_note(fault->kind) || notes < MOST_NOTES)) {
        *old = *fault;
        journal->host_fault_count++;
        return old;
    }
    return NULL;
}

static bool shows_output(void) {
    return request->format == FORMAT_TABLE && !request->out;
}

// It goes where the user is watching, ahead of whatever the program makes of its results.
static void announce_sampling(void) {
    char *notice = sampling_notice(journal);
    if (shows_output()) {
        print_wrapped("warplab: ", "         ", notice);
    } else {
        note("%s", notice);
    }
    free(notice);
}

static void run_kernel(KernelEntry *kernel, const SimLaunch *launch) {
    if (kernel->launches++ == 0) {
        journal->launched[journal->launched_count++] = kernel;
    }
    QueuedWork *work = begin_work(launch->stream, BY_KERNEL, "", &launch->trace);
    work->party.kernel = kernel;
    const bool had_skipped_blocks = journal->has_skipped_blocks;
    Text printed = {0};
    double us = 0;
    running_kernel = kernel;
    journal->is_in_kernel = is_launching_thread = true;
    const PtxOutcome ending = run_or_sample(
        request, journal, kernel,
        &(LaunchOrder){&launch->shape, launch->arguments, launch->is_cooperative, work, &printed},
        &us);
    journal->is_in_kernel = is_launching_thread = false;
    schedule_kernel(work, &launch->shape, us);
    if (journal->has_skipped_blocks && !had_skipped_blocks) {
        announce_sampling();
    }
    keep_printed(work, &printed);
    end_work(work);
    note_void_results(kernel, ending.error);
    set_kernel_error(ending.error);
    const PtxFault *last = ending.last;
    if (last && last->kind == PTX_TOO_LONG) {
        give_up("%s. It may be endless, or only long; --full lets it go on, and a smaller size is "
                "quicker",
                last->text);
    }
    if (last && last->kind > PTX_TOO_LONG) {
        give_up("%s. This kernel needs a GPU and Nsight Compute", last->text);
    }
    if (last && last->kind != PTX_TRAP) {
        journal->was_stopped = true;
        stop_program(STATUS_FAILED);
    }
}

// The blocks of a cooperative launch must all be on the card at once.
static SimOutcome check_cooperative(const SimLaunch *launch, char *reason) {
    const WlKernel uses = launched_as(launch->kernel, &launch->shape);
    const int32_t per_sm = wl_occupancy(&request->card.arch, &uses).blocks_per_sm;
    const uint32_t *grid = launch->shape.grid;
    const uint64_t blocks = (uint64_t)grid[0] * grid[1] * grid[2];
    if (!launch->is_cooperative || blocks <= (uint64_t)per_sm * (uint64_t)request->card.sm_count) {
        return SIM_RAN;
    }
    snprintf(reason, SIM_REASON_BYTES,
             "its %" PRIu64
             " blocks must all be resident at once, and the card holds %d on each of "
             "its %d SMs. Size the grid with cudaOccupancyMaxActiveBlocksPerMultiprocessor",
             blocks, per_sm, request->card.sm_count);
    return SIM_TOO_MANY_BLOCKS;
}

// A trap leaves its kernel's work half done, so nothing runs after one. A stray access does not,
// and later kernels run until the host has seen the error, so that one run shows all of their
// faults.
SimOutcome sim_launch(const SimLaunch *launch, char *reason) {
    KernelEntry *kernel = (KernelEntry *)launch->kernel;
    sim_lock();
    sim_flush_printf();
    SimOutcome outcome = check_launch(&request->card, kernel, &launch->shape, reason);
    if (outcome == SIM_RAN) {
        outcome = check_cooperative(launch, reason);
    }
    if (outcome == SIM_RAN && kernel_error() < PTX_TRAPPED) {
        run_kernel(kernel, launch);
    }
    sim_unlock();
    return outcome;
}

static void call_main(void *library_path) {
    setvbuf(stdout, NULL, _IOLBF, 0); // So that a crash loses no line.
    on_exit(at_programs_exit, NULL);
    program_id = getpid();
    watch_for_crashes();
    void *library = dlopen(library_path, RTLD_NOW);
    if (!library) {
        give_up("the program cannot be loaded (%s); see that TMPDIR allows programs, and that "
                "LD_LIBRARY_PATH has its libraries",
                dlerror());
    }
    struct link_map *loaded = NULL;
    if (dlinfo(library, RTLD_DI_LINKMAP, &loaded) == 0) {
        journal->library_address = loaded->l_addr;
    }
    int (*program_main)(int, char **, char **) = NULL;
    *(void **)&program_main = dlsym(library, request->calls.count > 0 ? MAIN_OF_CALLS : "main");
    if (!program_main) {
        journal->lacks_main = true;
        give_up("the program has no main function. Say what to run with --call, or name the file "
                "that has main as well");
    }
    extern char **environ;
    exit(program_main((int)request->arguments.count, request->arguments.items, environ));
}

void run_program(const ExplainRequest *asked, const Program *program, Journal *kept) {
    request = asked;
    journal = kept;
    Text output = {0};
    kept->status = run_process(&(Process){
        .work = call_main, .context = program->library, .output = shows_output() ? NULL : &output});
    kept->output = output;
    end_chain(kept);
    blame_limits(kept);
    kept->has_exited |= kept->status >= 0 && kept->status <= PROCESS_SIGNALLED; // As by _exit.
}
