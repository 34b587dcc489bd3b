#include "results/staging.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/memory.h"

bool cannot_write(const char *path) {
    note("cannot write to %s (%s); make room there, or choose another folder with --out", path,
         strerror(errno));
    return false;
}

sigset_t hold_signals(void) {
    static const int signals[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};
    sigset_t held, before;
    sigemptyset(&held);
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        sigaddset(&held, signals[i]);
    }
    sigprocmask(SIG_BLOCK, &held, &before);
    return before;
}

void release_signals(const sigset_t *before) {
    sigprocmask(SIG_SETMASK, before, NULL);
}

Staging begin_staging(const char *folder) {
    Staging staging = {.signals_before = hold_signals()};
    staging.path = join_path(folder, ".warplab-XXXXXX");
    if (!make_folders(folder) || !mkdtemp(staging.path)) {
        cannot_write(folder);
        free(staging.path);
        staging.path = NULL;
    }
    return staging;
}

void end_staging(Staging *staging) {
    if (staging->path && !remove_tree(staging->path)) {
        note("could not remove %s (%s); it holds nothing of value", staging->path, strerror(errno));
    }
    free(staging->path);
    staging->path = NULL;
    release_signals(&staging->signals_before);
}
