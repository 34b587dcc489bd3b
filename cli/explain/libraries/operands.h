// What the files of this folder share. All of it needs the simulator's lock.
#ifndef WARPLAB_CLI_EXPLAIN_LIBRARIES_OPERANDS_H
#define WARPLAB_CLI_EXPLAIN_LIBRARIES_OPERANDS_H

#include "cli/explain/libraries/libraries.h"
#include "cli/explain/queue/queue.h"

// An array as one call uses it.
typedef struct {
    SimArray array;
    int64_t sizes[SIM_AXES];
    PtxBuffer *buffer; // NULL if the array has no name.
    uint8_t *data;     // Its first element.
    bool is_in_pairs;  // Then it must start on a multiple of two elements.
} Matrices;

// operands.c. The first counts the call for the report.
LibraryCalls *count_library_call(const char *call);
QueuedWork *begin_library_work(const char *call, SimStream *stream);

// Each finds the operand's buffer and gives the work its footprints. If the operand does not lie in
// a buffer, that is reported, and they return false.
bool open_input(QueuedWork *work, Matrices *operand);
bool open_output(QueuedWork *work, Matrices *operand);

// Calls `visit` for each stretch of the operand's buffer that it covers.
typedef void VisitStretch(void *context, PtxBuffer *buffer, size_t offset, size_t bytes);
void each_stretch(const Matrices *operand, VisitStretch *visit, void *context);

// The output is void if any input was. Otherwise it is sound, if the call has written all of it.
void end_library_work(QueuedWork *work, const Matrices *output);

// multiply.c
void multiply(double alpha, const Matrices *a, const Matrices *b, double beta, const Matrices *c,
              bool sums_in_double);

#endif
