// Runs a launch: every block if that takes seconds, and otherwise whole blocks from all over the
// grid.
#ifndef WARPLAB_CLI_EXPLAIN_SAMPLING_H
#define WARPLAB_CLI_EXPLAIN_SAMPLING_H

#include "cli/explain/journal.h"

typedef struct {
    const SimShape *shape;
    void **arguments;
    bool is_cooperative;
    PtxWatcher watcher; // It sees only the blocks that run.
    Text *printed;      // What the kernel's printf says is added to this.
} LaunchOrder;

// Adds it to the kernel's entry. `us` gets its predicted time.
PtxOutcome run_or_sample(const ExplainRequest *request, Journal *journal, KernelEntry *kernel,
                         const LaunchOrder *order, double *us);

#endif
