#include "exercise/run/declared.h"

#include "base/numbers.h"

Size grid_of(const DeclaredLaunch *launch, Size covered, int32_t sm_count) {
    if (launch->blocks_per_sm > 0) {
        return (Size){launch->blocks_per_sm * sm_count, 1};
    }
    return (Size){divide_up(covered.width, launch->tile.width),
                  divide_up(covered.height, launch->tile.height)};
}

bool has_timed_goal(const Goal *goal) {
    return goal->least_speedup > 0 || goal->least_copy_share > 0;
}

bool has_pipeline(const Checker *rules) {
    return rules->pipeline.least_speedup_over_pinned > 0;
}

bool has_common_result(const Checker *rules) {
    return rules->has_zeroed_output || rules->has_second_launch;
}

size_t list_sizes(const Checker *rules, Size sizes[MOST_SIZES + 1]) {
    size_t count = 0;
    for (; count < MOST_SIZES && rules->sizes[count].width > 0; count++) {
        sizes[count] = rules->sizes[count];
    }
    sizes[count] = rules->timed_size;
    return count + 1;
}
