// Holds a kernel's counts against the limits that stand for its goal for speed.
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "exercise/judge.h"
#include "warplab/arch.h"

bool has_timed_goal(const Goal *goal) {
    return goal->least_speedup > 0 || goal->least_copy_share > 0;
}

bool has_counted_goal(const Goal *goal) {
    const CountedGoal *limits = &goal->counted;
    return limits->most_sectors_per_request + limits->most_sectors_per_output +
               limits->most_wavefronts_per_request + limits->most_loads_per_fma +
               limits->most_instructions_per_output + limits->least_bytes_in_flight +
               limits->least_outputs_per_block + limits->most_global_atomics_per_output >
           0;
}

typedef struct {
    double limit, value;
    bool is_least;
    const char *before, *after; // The words around the value.
    char *blame;                // Of a line, or NULL.
    const char *advice;
    bool is_share; // The blame is for a share of the value, and says nothing without it.
} Limit;

static double ratio(uint64_t count, uint64_t per) {
    return per ? (double)count / (double)per : 0;
}

static char *blame_traffic(BlamedLine line, const char *verb, const char *unit) {
    const PtxTraffic traffic = line.traffic;
    return line.number ? format_string("line %d %s %.3g %s per request, where %.3g would do",
                                       line.number, verb, ratio(traffic.actual, traffic.requests),
                                       unit, ratio(traffic.ideal, traffic.requests))
                       : NULL;
}

static char *blame_share(BlamedLine line, uint64_t all) {
    return line.number ? format_string("line %d makes %.0f%% of them", line.number,
                                       100 * ratio(line.traffic.requests, all))
                       : NULL;
}

static char *blame_instructions(const Counted *counted) {
    const BlamedLine line = counted->for_instructions;
    return line.number
               ? format_string("line %d runs %.0f%% of them, with %.3g lanes active", line.number,
                               100 * ratio(line.instructions, counted->instructions),
                               line.active_lanes)
               : NULL;
}

// Rounds away from the goal, so that a figure that just misses it is never printed as the goal.
static double shown_value(const Limit *limit) {
    const double unit = limit->value < 10 ? 0.01 : limit->value < 100 ? 0.1 : 1;
    const double units = limit->value / unit;
    return fabs(limit->is_least ? floor(units + 1e-9) : ceil(units - 1e-9)) * unit;
}

static void judge_limit(const Limit *limit, Verdict *verdict) {
    const bool is_met =
        limit->is_least ? limit->value >= limit->limit : limit->value <= limit->limit;
    char *figure =
        format_string("%s %.8g %s, and the goal is at %s %g", limit->before, shown_value(limit),
                      limit->after, limit->is_least ? "least" : "most", limit->limit);
    if (is_met) {
        add_finding(verdict, STEP_SPEED, PASSED, "%s", figure);
    } else if (limit->blame && limit->is_share) {
        add_finding(verdict, STEP_SPEED, FAILED, "%s; %s", figure, limit->blame)->advice =
            limit->advice;
    } else if (limit->blame) {
        add_finding(verdict, STEP_SPEED, FAILED, "%s", limit->blame);
        add_finding(verdict, STEP_SPEED, NOTED, "In all %s. %s", figure, limit->advice);
    } else {
        add_finding(verdict, STEP_SPEED, FAILED, "%s", figure)->advice = limit->advice;
    }
    free(figure);
}

void judge_counts(const CountedGoal *goal, const Counted *counted, double resident_warps,
                  Verdict *verdict) {
    const double warp_outputs = (double)counted->outputs / WL_WARP_SIZE;
    // An answer with far fewer or far more requests than the solution is judged by their sum.
    const double requests = (double)counted->shared.requests / warp_outputs;
    const double usual = goal->shared_requests_per_output;
    const double allowed = usual > 0 ? fmin(fmax(requests, usual), 2 * usual) : requests;
    const bool is_usual = allowed == requests;
    const char *spread = "Lanes that want different words of one bank take turns.";
    const char *coalesce = "Neighbouring lanes of a warp should touch neighbouring addresses.";
    const bool is_per_element = counted->is_per_element;
    const Limit limits[] = {
        {goal->most_sectors_per_request, 4 * ratio(counted->global.actual, counted->global.ideal),
         false, "it touches", "sectors per request for 32 floats",
         blame_traffic(counted->for_sectors, "touches", "sectors"), coalesce},
        {goal->most_sectors_per_output, ratio(counted->global.actual, counted->outputs), false,
         "its loads and stores touch",
         is_per_element ? "sectors per element" : "sectors per output",
         blame_traffic(counted->for_sectors, "touches", "sectors"),
         counted->for_sectors.number
             ? coalesce
             : "What many threads need, their block should load only once."},
        {is_usual ? goal->most_wavefronts_per_request : 0,
         ratio(counted->shared.actual, counted->shared.requests), false, "shared memory takes",
         "wavefronts per load or store",
         blame_traffic(counted->for_wavefronts, "takes", "wavefronts"), spread},
        {is_usual ? 0 : goal->most_wavefronts_per_request * allowed,
         (double)counted->shared.actual / warp_outputs, false, "shared memory takes",
         is_per_element ? "wavefronts per 32 elements" : "wavefronts per 32 outputs",
         blame_traffic(counted->for_wavefronts, "takes", "wavefronts"), spread},
        {goal->most_loads_per_fma, (double)counted->loads / warp_outputs / goal->fmas_per_output,
         false, "it makes", "loads per multiply-add",
         blame_share(counted->for_loads, counted->loads),
         "A value that is in a register should serve several outputs.", true},
        {goal->most_instructions_per_output, (double)counted->instructions / warp_outputs, false,
         "it takes", is_per_element ? "instructions per element" : "instructions per output",
         blame_instructions(counted),
         "An idle lane costs as much as a busy one, and a division as much as a dozen "
         "instructions.",
         true},
        {goal->least_bytes_in_flight,
         resident_warps * WL_SECTOR_BYTES * ratio(counted->fetched_sectors, counted->waits), true,
         "it keeps", "bytes in flight per SM", NULL,
         "Start more loads before the first is used, or where the goal allows it, keep more warps "
         "resident."},
        {goal->least_outputs_per_block, ratio(counted->outputs, counted->blocks), true,
         is_per_element ? "it covers" : "it writes",
         is_per_element ? "elements per block" : "outputs per block", NULL,
         "Handing out a block takes time, however little it does."},
        {goal->most_global_atomics_per_output, ratio(counted->atomics, counted->outputs), false,
         "it makes", is_per_element ? "global atomics per element" : "global atomics per output",
         blame_share(counted->for_atomics, counted->atomics),
         "Atomics on one address take turns. Let a block gather its own result first.", true},
    };
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        if (limits[i].limit > 0) {
            judge_limit(&limits[i], verdict);
        }
        free(limits[i].blame);
    }
    add_finding(verdict, STEP_SPEED, NOTED,
                "Nothing was timed. These figures were counted in %" PRIu64
                " block%s of %sthe timed size, and stand for the goal for speed.",
                counted->blocks_run, counted->blocks_run == 1 ? "" : "s",
                is_per_element ? "one SM's share of " : "");
}
