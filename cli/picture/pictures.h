// The pictures of the mechanism. Each is laid out from the model's answer for its numbers.
#ifndef WARPLAB_CLI_PICTURE_PICTURES_H
#define WARPLAB_CLI_PICTURE_PICTURES_H

#include "cli/picture/pattern.h"
#include "results/canvas.h"

// The first warp's lanes over sectors or banks.
Canvas lanes_picture(const Pattern *pattern, WarpUse use);

// Each lane's bank, before and after padding: in shared memory, or else in L1.
Canvas padding_picture(const Pattern *pattern, const Pattern *padded, bool is_l1);

// How warps cut through a block.
Canvas warps_picture(int32_t width, int32_t height);

// The data of an SM's resident blocks, against the cache that they share.
Canvas cache_picture(int32_t blocks, int32_t bytes_per_block, int32_t cache_bytes);

// A scheduler's warps covering a latency in clocks, each with some instructions in flight.
Canvas latency_picture(int32_t warps, int32_t in_flight, int32_t latency);

// A grid's equal blocks over the SMs and over time.
Canvas waves_picture(int32_t grid_blocks, int32_t sm_count, int32_t blocks_per_sm);

// Copies and a kernel over time, in one piece and in chunks. The kernel's time is a share of a
// copy's.
enum { MOST_DRAWN_CHUNKS = 64 };
Canvas streams_picture(int32_t chunks, int32_t streams, int32_t kernel_pct, int32_t copy_engines);

// The tile of a block in which each thread filters a column of `outputs` pixels.
Canvas tile_picture(const Pattern *block, int32_t outputs, int32_t filter);

// What each warp runs, and what it would with its threads sorted. Thread t takes path
// t / group % paths; or it makes `passes` passes if it is the first of its group, and otherwise
// one. There are at most 32 paths or passes.
Canvas paths_picture(int32_t threads, int32_t group, int32_t paths);
Canvas loops_picture(int32_t threads, int32_t group, int32_t passes);

// An FFT's tile, alone and among its neighbours.
enum { LARGEST_FFT_FILTER = 31 };
Canvas overlap_save_picture(int32_t filter);

// A warp's atomics on a histogram's bins, turn by turn; and a warp of seeded values for it, of
// which a share is forced into bin 0.
Canvas turns_picture(const WlAccess *access, int32_t bins);
WlAccess histogram_warp(int32_t bins, int32_t skew_pct);

// A block's part of a matrix product, with outputs x outputs per thread and `depth` values of k.
Canvas product_picture(const Pattern *block, int32_t outputs, int32_t depth);

#endif
