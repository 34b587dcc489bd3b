// Notes where and why the program's process crashed, in the moment that it does.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include <errno.h>
#include <pthread.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/process.h"
#include "cli/explain/queue/queue.h"

enum { NULL_PAGES_BYTES = 64 << 10, STACK_GUARD_BYTES = 1 << 20, HANDLER_STACK_BYTES = 256 << 10 };

static uintptr_t stack_end;
static struct sigaction earlier_actions[NSIG];

static CrashCause cause_of(int signal, const siginfo_t *info) {
    const uintptr_t address = (uintptr_t)info->si_addr;
    if (signal == SIGABRT) {
        return CRASH_BY_ABORT;
    }
    if (signal == SIGFPE) {
        return CRASH_BY_DIVISION;
    }
    // The system gives no address if no host could have it, as with one from cudaMalloc.
    if (signal != SIGSEGV || (info->si_code != SEGV_MAPERR && info->si_code != SEGV_ACCERR)) {
        return signal == SIGILL ? CRASH_UNEXPLAINED : CRASH_BY_STRAY_POINTER;
    }
    return address < NULL_PAGES_BYTES                 ? CRASH_BY_NULL
           : stack_end - address <= STACK_GUARD_BYTES ? CRASH_BY_STACK
                                                      : CRASH_BY_STRAY_POINTER;
}

// It exits, so that the system does not announce a crash of warplab's or dump its core.
static void note_crash(int signal, siginfo_t *info, void *context) {
    (void)context;
    Journal *journal = running_journal();
    journal->was_refused_memory = errno == ENOMEM;
    if (!claim_crash_for_program()) {
        sigaction(signal, &earlier_actions[signal], NULL);
        raise(signal);
        return;
    }
    journal->crash_cause = cause_of(signal, info);
    journal->crash_trace = sim_trace();
    // The frame below this handler's caller has the instruction itself, and no return address.
    void **frames = journal->crash_trace.frames;
    for (size_t i = 0; i + 1 < SIM_TRACE_DEPTH; i++) {
        if (frames[i] == __builtin_return_address(0)) {
            frames[i + 1] = (char *)frames[i + 1] + 1;
        }
    }
    _exit(PROCESS_SIGNALLED + signal);
}

void watch_for_crashes(void) {
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    static char handler_stack[HANDLER_STACK_BYTES]; // The program's own may be the trouble.
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        void *end = NULL;
        pthread_attr_getstack(&attributes, &end, &(size_t){0});
        pthread_attr_destroy(&attributes);
        stack_end = (uintptr_t)end;
    }
    sim_trace(); // The first one loads a library, which a handler must not.
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    const struct sigaction action = {.sa_sigaction = note_crash,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        sigaction(signals[i], &action, &earlier_actions[signals[i]]);
    }
}
