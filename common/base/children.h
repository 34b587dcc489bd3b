// Child processes: memory that they share with their parent, and running many at once.
#ifndef WARPLAB_BASE_CHILDREN_H
#define WARPLAB_BASE_CHILDREN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

// Like fork, but the child gets `parent_death_signal` if the parent dies first.
pid_t start_child(int parent_death_signal);

// Zeroed memory in which the parent sees what later children write.
void *allocate_shared(size_t bytes);
void free_shared(void *memory, size_t bytes);

typedef void Job(const void *context, size_t index);

// Runs jobs 0 to count - 1, each in a process of its own, `at_once` at a time. If one ends the
// program, no more are started, and this ends it too once the rest have finished.
void run_jobs(Job *job, const void *context, size_t count, int32_t at_once);

int32_t allowed_processors(void); // That this process may use.

// A job per allowed processor, or fewer if that leaves each under 1 GB of memory.
int32_t default_jobs(void);

#endif
