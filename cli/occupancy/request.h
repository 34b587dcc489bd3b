// What the user asked `warplab occupancy` for.
#ifndef WARPLAB_CLI_OCCUPANCY_REQUEST_H
#define WARPLAB_CLI_OCCUPANCY_REQUEST_H

#include "base/arguments.h"
#include "cli/values.h"
#include "compiler/usage/report.h"
#include "warplab/occupancy.h"

enum { NOT_GIVEN = -1 };

typedef enum { SWEEP_NONE, SWEEP_THREADS, SWEEP_REGISTERS, SWEEP_SHARED } Sweep;

// A string that was not given is NULL, and a number NOT_GIVEN.
typedef struct {
    const char *capability;
    const char *card;
    int32_t device;
    int32_t sm_count;
    bool is_every_generation; // --cc all

    Shape block, grid;
    int32_t registers, static_smem, dynamic_smem, param_bytes, barriers, carveout_percent;

    const char *report;
    const char *source;
    char **compiler_flags; // Ends with NULL.
    const char *kernel_filter;

    Sweep sweep;
    const char *plot;
    Format format;
} Request;

// Bad or contradictory options end the program.
Request read_request(Arguments *arguments);

// The kernel as far as the options describe it.
WlKernel requested_kernel(const Request *request);

// calculator.c: prints the answers and returns an exit status.
int calculate(const Request *request);

#endif
