// Files are first written to a private folder inside their destination, and moved out of it only
// when all of them are whole.
#ifndef WARPLAB_RESULTS_STAGING_H
#define WARPLAB_RESULTS_STAGING_H

#include <signal.h>
#include <stdbool.h>

typedef struct {
    char *path; // NULL if it could not be made.
    sigset_t signals_before;
} Staging;

// Between these two, Ctrl-C and the like wait, so that the folder is always left in order. Call
// both, even if the first could not make the folder; it has then said why.
Staging begin_staging(const char *folder);
void end_staging(Staging *staging);

// Says that `path` cannot be written, for the reason in errno, and returns false.
bool cannot_write(const char *path);

// The holding back of Ctrl-C and its like alone, for work that needs no folder.
sigset_t hold_signals(void);
void release_signals(const sigset_t *before);

#endif
