// The child process: it loads the program, calls its main, and serves the replacement runtime.
#include "cli/explain/simulator.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/process.h"
#include "cli/explain/refusal.h"
#include "cli/explain/sampling.h"

// The runtime's calls have no place for a context.
static const ExplainRequest *request;
static Journal *journal;
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;

_Noreturn static void end_program(int status, void *unused) {
    (void)unused;
    journal->has_exited = true;

    fflush(NULL);
    _exit(status); // What warplab would do at its own exit is the parent's to do.
}

PRINTF_LIKE(1, 2) _Noreturn static void give_up(const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(journal->cannot_run, sizeof journal->cannot_run, format, values);
    va_end(values);
    end_program(STATUS_USAGE, NULL);
}

void sim_unsupported(const char *call) {
    give_up("the program calls %s, which needs a real GPU. Take that call out, or put the kernels "
            "that you want explained into a program of their own",
            call);
}

const SimCard *sim_card(void) {
    return &request->card;
}

PtxMemory *sim_lock(void) {
    pthread_mutex_lock(&turn);
    return journal->memory;
}

void sim_unlock(void) {
    pthread_mutex_unlock(&turn);
}

static const PtxModule *module_at(size_t index) {
    if (index >= journal->module_count) {
        give_up(
            "the program links device code that was compiled before; name its .cu files instead");
    }
    return journal->modules[index];
}

SimKernel *sim_find_kernel(size_t module, const char *name) {
    const PtxKernel *code = ptx_find_kernel(module_at(module), name);
    for (size_t i = 0; i < journal->kernel_count; i++) {
        if (journal->kernels[i].code == code) {
            return &journal->kernels[i].facts;
        }
    }
    return NULL;
}

PtxBuffer *sim_find_variable(size_t module, const char *name) {
    return ptx_find_variable(module_at(module), name);
}

void sim_refuse(const SimKernel *kernel, const char *call, const char *error, const char *reason) {
    Refusal news = {.kernel = (const KernelEntry *)kernel};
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
        news.times = known->times + 1;
        journal->refusal_count += known->times == 0;
        *known = news;
    }
    sim_unlock();
}

static SimOutcome run_kernel(KernelEntry *kernel, const SimShape *shape, void **arguments) {
    if (kernel->launches++ == 0) {
        journal->launched[journal->launched_count++] = kernel;
    }
    journal->is_in_kernel = true;
    Text printed = {0};
    const PtxOutcome ending = run_or_sample(request, journal, kernel,
                                            &(LaunchOrder){shape, arguments, .printed = &printed});
    const PtxFault *last = ending.last;
    fputs(text_string(&printed), stdout);
    text_free(&printed);
    journal->is_in_kernel = false;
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
        end_program(STATUS_FAILED, NULL);
    }
    return !last ? SIM_RAN : ending.error == PTX_ASSERTED ? SIM_ASSERTED : SIM_TRAPPED;
}

SimOutcome sim_launch(SimKernel *kernel, const SimShape *shape, void **arguments, char *reason) {
    sim_lock();
    SimOutcome outcome = check_launch(&request->card, (KernelEntry *)kernel, shape, reason);
    if (outcome == SIM_RAN) {
        outcome = run_kernel((KernelEntry *)kernel, shape, arguments);
    }
    sim_unlock();
    return outcome;
}

static void call_main(void *library_path) {
    setvbuf(stdout, NULL, _IOLBF, 0); // So that a crash loses no line.
    on_exit(end_program, NULL);
    void *library = dlopen(library_path, RTLD_NOW);
    if (!library) {
        give_up("the program cannot be loaded (%s); see that TMPDIR allows programs, and that "
                "LD_LIBRARY_PATH has its libraries",
                dlerror());
    }
    int (*program_main)(int, char **, char **) = NULL;
    *(void **)&program_main = dlsym(library, "main");
    if (!program_main) {
        give_up("the program has no main function, and only a launch shows a kernel's addresses. "
                "Name the file that has main as well, or write a short one that launches the "
                "kernel. For a kernel alone, `warplab occupancy` works out its occupancy");
    }
    extern char **environ;
    exit(program_main((int)request->arguments.count, request->arguments.items, environ));
}

void run_program(const ExplainRequest *asked, const Program *program, Journal *kept) {
    request = asked;
    journal = kept;
    Text output = {0};
    const bool shows_output = asked->format == FORMAT_TABLE && !asked->out;
    kept->status = run_process(&(Process){
        .work = call_main, .context = program->library, .output = shows_output ? NULL : &output});
    kept->output = output;
    const int signal = kept->status - PROCESS_SIGNALLED;
    if (!kept->has_exited && (signal == SIGKILL || signal == SIGXCPU)) {
        snprintf(
            kept->cannot_run, sizeof kept->cannot_run,
            "the system stopped the program (%s), as it does at a limit on CPU time or memory. "
            "`ulimit -a` shows yours; try smaller sizes, or a compute node",
            strsignal(signal));
    } else if (kept->is_in_kernel && !kept->has_exited) {
        snprintf(kept->cannot_run, sizeof kept->cannot_run,
                 "the executor ended with status %d in a kernel, which is a fault of warplab's",
                 kept->status);
    }
    kept->has_exited |= kept->status >= 0 && kept->status <= PROCESS_SIGNALLED; // As by _exit.
}
