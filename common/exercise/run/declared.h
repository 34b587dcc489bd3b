// The launch that an exercise declares with its six constants.
#ifndef WARPLAB_EXERCISE_RUN_DECLARED_H
#define WARPLAB_EXERCISE_RUN_DECLARED_H

#include "exercise/checker.h"

enum { MOST_BLOCKS_PER_SM = 65536, MOST_DECLARED_CHUNKS = 4096 };

// All 0 unless the checker has a goal for one.
typedef struct {
    int32_t is_pinned, chunks, streams;
} DeclaredPipeline;

typedef struct {
    Size block;
    Size tile;
    int32_t blocks_per_sm; // If it is not 0, the grid is this many blocks for each SM.
    int32_t dynamic_shared_bytes;
    DeclaredPipeline pipeline;
} DeclaredLaunch;

bool has_timed_goal(const Goal *goal);
bool has_pipeline(const Checker *rules);

Size grid_of(const DeclaredLaunch *launch, Size covered, int32_t sm_count);

// Whether its blocks add to a common result, so that no output is any one block's work.
bool has_common_result(const Checker *rules);

// The sizes that a checker tries, the timed one last. Returns how many there are.
size_t list_sizes(const Checker *rules, Size sizes[MOST_SIZES + 1]);

#endif
