// What the warps of a launch did, for each line of source: actual beside ideal.
#ifndef WARPLAB_PTX_COUNTS_H
#define WARPLAB_PTX_COUNTS_H

#include "ptx/module.h"
#include "warplab/access.h"

// Each is counted in its own unit.
typedef enum {
    PTX_GLOBAL_LOAD, // Sectors. Ideally, only the bytes that are wanted move.
    PTX_GLOBAL_STORE,
    PTX_SHARED_LOAD, // Wavefronts. Ideally, no two lanes meet in a bank.
    PTX_SHARED_STORE,
    PTX_LOCAL_LOAD, // Sectors. Ideally there are none.
    PTX_LOCAL_STORE,
    PTX_GLOBAL_ATOMIC, // The turns that lanes with one address take. Ideally one.
    PTX_SHARED_ATOMIC,
    PTX_CONSTANT_LOAD, // Different addresses, which take turns too.
    PTX_TEXTURE_FETCH, // Requests.
    PTX_TRAFFIC_KINDS
} PtxTrafficKind;

typedef struct {
    uint64_t requests; // One for each instruction of a warp.
    uint64_t actual, ideal;
} PtxTraffic;

typedef struct {
    WlAccess access;
    uint32_t lanes; // The active ones; 0 if there is no request.
    int32_t excess;
    PtxTrafficKind kind;
} PtxRequest;

typedef struct {
    uint64_t instructions; // Of whole warps, leaving out the moves that ptxas removes.
    uint64_t lanes;        // That were active in them.
    uint64_t doubles;      // Those that were in double precision.
    uint64_t widenings;    // Those that turned a float into a double.
    PtxTraffic traffic[PTX_TRAFFIC_KINDS];

    PtxRequest worst; // Its global or shared request that was furthest above its ideal.
} PtxLineCounts;

typedef struct {
    PtxLineCounts *lines; // One for each of the module's.
    size_t line_count;
    uint64_t blocks, warps;
} PtxCounts;

PtxCounts ptx_new_counts(const PtxModule *module);
void ptx_counts_free(PtxCounts *counts);

// Adds `times` as many as `more` has, as for a launch of which only a part was run.
void ptx_add_counts(PtxCounts *counts, const PtxCounts *more, double times);
void ptx_add_line(PtxLineCounts *sum, const PtxLineCounts *more, double times);

// Where a kernel is declared.
PtxLine ptx_kernel_line(const PtxKernel *kernel);

// The sums over all lines.
PtxLineCounts ptx_total(const PtxCounts *counts);

#endif
