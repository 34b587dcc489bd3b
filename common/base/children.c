#include "base/children.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/fail.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/scratch.h"

pid_t start_child(int parent_death_signal) {
    fflush(NULL);
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child < 0) {
        fail(STATUS_FAILED,
             "cannot start a process (%s); close other programs, or use fewer --jobs",
             strerror(errno));
    }
    if (child == 0 && (prctl(PR_SET_PDEATHSIG, parent_death_signal) != 0 || getppid() != parent)) {
        _exit(STATUS_FAILED);
    }
    return child;
}

void *allocate_shared(size_t bytes) {
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) { // NOLINT(performance-no-int-to-ptr): the system's own macro.
        fail(STATUS_FAILED, "out of host memory; close other programs, or raise this job's limit");
    }
    return memory;
}

void free_shared(void *memory, size_t bytes) {
    munmap(memory, bytes);
}

typedef struct {
    pid_t *running;
    size_t count;
    bool has_failed;
} Workers;

static void wait_for_one(Workers *workers) {
    for (size_t i = 0; was_interrupted() && i < workers->count; i++) {
        kill(workers->running[i], SIGTERM);
    }
    int status = 0;
    const pid_t ended = wait(&status);
    if (ended < 0 && errno != EINTR) {
        fail(STATUS_FAILED, "lost track of a job (%s); run the command again", strerror(errno));
    }
    for (size_t i = 0; i < workers->count; i++) {
        if (workers->running[i] == ended) {
            workers->running[i] = workers->running[--workers->count];
            workers->has_failed |= status != 0;
        }
    }
}

void run_jobs(Job *job, const void *context, size_t count, int32_t at_once) {
    char *scratch = new_scratch_folder(); // The jobs' own then lie where this process removes them.
    Workers workers = {.running = allocate((size_t)at_once, sizeof(pid_t))};
    for (size_t next = 0; next < count && !workers.has_failed && !was_interrupted();) {
        if (workers.count == (size_t)at_once) {
            wait_for_one(&workers);
            continue;
        }
        const pid_t child = start_child(SIGTERM);
        if (child == 0) {
            job(context, next);
            _exit(STATUS_DONE);
        }
        workers.running[workers.count++] = child;
        next++;
    }
    while (workers.count > 0) {
        wait_for_one(&workers);
    }
    free(workers.running);
    stop_if_interrupted();
    remove_scratch_folder(scratch);
    if (workers.has_failed) {
        fail(STATUS_FAILED, "stopped, because a job broke; mend the cause and run this again");
    }
}

// A container sees all of its host's processors and memory. Its own share stands in a file, as a
// number that may be followed by its divisor; or there is no such file, or it says "max".
static int32_t within_limit(int32_t jobs, const char *path, double per_job) {
    Text file = {0};
    read_file(path, 100, &file);
    char *rest = NULL;
    const double limit = strtod(text_string(&file), &rest);
    const double divisor = strtod(rest, NULL);
    const double allowed = limit / (divisor > 0 ? divisor : per_job);
    text_free(&file);
    return limit > 0 && allowed < jobs ? larger((int32_t)allowed, 1) : jobs;
}

int32_t allowed_processors(void) {
    cpu_set_t allowed;
    const int32_t count =
        sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    return within_limit(count, "/sys/fs/cgroup/cpu.max", 1);
}

int32_t default_jobs(void) {
    enum { JOB_BYTES = 1 << 30 };
    const int64_t memory = (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    const int32_t jobs = smaller(allowed_processors(), (int32_t)(memory / JOB_BYTES) + 1);
    return within_limit(jobs, "/sys/fs/cgroup/memory.max", JOB_BYTES);
}
