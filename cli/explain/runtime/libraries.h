// What the stand-ins for cuBLAS and cuRAND share. Their answers are held to a GPU's by
// tests/cli/explain/libraries.cu.
#ifndef WARPLAB_CLI_EXPLAIN_RUNTIME_LIBRARIES_H
#define WARPLAB_CLI_EXPLAIN_RUNTIME_LIBRARIES_H

#include <signal.h>

#include "../libraries/libraries.h"
#include "runtime.h"

static inline void shim_report(const char *call, const char *status, const char *reason) {
    const SimTrace trace = sim_trace();
    sim_refuse(NULL, call, status, reason, &trace);
}

// A library uses the host's pointers without a look, and so crashes on null or the device's.
static inline void shim_use_on_host(const char *call, const void *pointer, const char *reason) {
    if (!pointer || (uintptr_t)pointer >= PTX_FIRST_ADDRESS) {
        shim_report(call, "a crash", pointer ? reason : NULL_POINTER);
        raise(SIGSEGV);
    }
}

#endif
