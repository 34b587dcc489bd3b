// Says why a program did not end well, and whose fault that is: its own, a limit's, or warplab's.
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

#include "base/process.h"
#include "cli/explain/explanation.h"

// 0 if there is none.
static uint64_t limit_on(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur : 0;
}

Phrase memory_limit_text(void) {
    const uint64_t all = limit_on(RLIMIT_AS), data = limit_on(RLIMIT_DATA);
    return all || data ? phrase("`ulimit -%c` limits a process to %s MiB of memory here",
                                all ? 'v' : 'd', grouped((int64_t)((all ? all : data) >> 20)).text)
                       : (Phrase){""};
}

static Phrase cause_of_stop(int signal) {
    const uint64_t seconds = limit_on(RLIMIT_CPU);
    struct rusage used = {0};
    getrusage(RUSAGE_CHILDREN, &used);
    if (seconds && (uint64_t)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) + 2 >= seconds) {
        return phrase("`ulimit -t` allows it %s of CPU time",
                      counted((int64_t)seconds, "second").text);
    }
    return signal == SIGKILL
               ? phrase("It had taken up to %s MiB, which may be all that this machine, container "
                        "or job allows",
                        grouped(used.ru_maxrss >> 10).text)
               : phrase("`ulimit -a` shows yours");
}

void blame_limits(Journal *journal) {
    const int signal = journal->has_exited ? 0 : journal->status - PROCESS_SIGNALLED;
    const Phrase limit = memory_limit_text();
    char *reason = journal->cannot_run;
    const size_t room = sizeof journal->cannot_run, used = strlen(reason);
    if (signal == SIGKILL || signal == SIGXCPU) {
        snprintf(reason, room,
                 "the system stopped the program (%s), as it does at a limit on CPU time or "
                 "memory. %s; try smaller sizes, or a compute node",
                 strsignal(signal), cause_of_stop(signal).text);
    } else if (journal->was_refused_memory && journal->status != 0 && *limit.text) {
        snprintf(reason + used, room - used, "%s. %s; raise that, or try smaller sizes",
                 used ? "" : "the program was refused memory", limit.text);
    } else if (journal->is_in_kernel && !journal->has_exited) {
        snprintf(reason, room,
                 "the executor ended with status %d in a kernel. Unless the host's code has "
                 "written past one of its arrays, that is a fault of warplab's",
                 journal->status);
    }
}

static void add_crash_cause(Text *text, CrashCause cause) {
    switch (cause) {
    case CRASH_BY_STACK:
        text_printf(text,
                    "It ran out of stack, which `ulimit -s` limits to %s KiB. Take large arrays "
                    "from malloc or std::vector, and see that any recursion ends.",
                    grouped((int64_t)(limit_on(RLIMIT_STACK) >> 10)).text);
        break;
    case CRASH_BY_NULL:
        text_add(text, "It used a null pointer, such as a failed fopen, malloc or cudaMalloc "
                       "leaves.");
        break;
    case CRASH_BY_STRAY_POINTER:
        text_add(text, "Often it has read through a pointer from cudaMalloc, which only a kernel "
                       "or cudaMemcpy may use, or given one to free(); or it has run past an "
                       "array.");
        break;
    case CRASH_BY_DIVISION:
        text_add(text, "It divided an integer by zero.");
        break;
    default:
        text_add(text, "Its own output may say why.");
    }
}

void judge_ending(Explanation *explanation) {
    const Journal *journal = explanation->journal;
    if (*journal->cannot_run || journal->was_stopped || journal->status == 0) {
        return;
    }
    const PtxLine line = find_host_line(explanation, &journal->crash_trace);
    const bool is_own_verdict = journal->has_exited || journal->crash_cause == CRASH_BY_ABORT;
    Text text = {0};
    if (journal->has_exited) {
        text_printf(&text, "The program failed: it exited with status %d.", journal->status);
    } else if (is_own_verdict) {
        text_add(&text, "The program stopped itself");
        add_host_line(&text, explanation, line);
        text_add(&text, ", by a failed assert, abort() or an exception that nothing caught.");
    } else {
        text_printf(&text, "The program's host code crashed (%s)",
                    strsignal(journal->status - PROCESS_SIGNALLED));
        add_host_line(&text, explanation, line);
        text_add(&text, ". ");
        add_crash_cause(&text, journal->crash_cause);
    }
    if (journal->was_refused_memory) {
        text_add(&text, " It had asked for more memory than this machine would give; try smaller "
                        "sizes.");
    }
    const bool is_doubtful = journal->has_received_void && journal->crash_cause != CRASH_BY_STACK;
    if (is_doubtful) {
        text_add(&text, is_own_verdict ? " A check of its results means nothing after blocks were "
                                         "skipped, so this says nothing against the kernels."
                                       : MAY_BE_FROM_SAMPLING);
    }
    strings_add(is_doubtful ? &explanation->doubts : &explanation->faults, text_string(&text));
    explanation->ending =
        (HostReport){journal->has_exited ? NULL
                     : is_own_verdict    ? "abort"
                                         : "crash",
                     is_doubtful ? FAULT_DOUBTFUL : FAULT_SURE, text_release(&text), line};
}
