#include "warplab/transfers.h"

#include <math.h>

double wl_copy_ns(WlCopyCost cost, double bytes) {
    if (cost.tiny_gb_s != 0 && bytes <= WL_TINY_BYTES) {
        return cost.tiny_latency_ns + bytes / cost.tiny_gb_s;
    }
    if (cost.first_piece_gb_s == 0) {
        return cost.latency_ns + bytes / cost.gb_s;
    }
    const double first = bytes < WL_STAGED_BYTES ? bytes : WL_STAGED_BYTES;
    return cost.latency_ns + first / cost.first_piece_gb_s + (bytes - first) / cost.gb_s;
}

// A host that does not wait makes its next call while the kernel runs, and the slower one counts.
double wl_launch_ns(const WlLink *link, double kernel_ns, bool waits_for_each) {
    if (waits_for_each) {
        return link->waited_launch_ns + kernel_ns;
    }
    const double card_ns = link->queued_launch.gap_ns + kernel_ns;
    const double host_ns = link->queued_launch.call_ns;
    return isnan(host_ns) || host_ns > card_ns ? host_ns : card_ns;
}

WlLink wl_ideal_link(double gb_s) {
    return (WlLink){.copies = {{0, gb_s}, {0, gb_s}, {0, gb_s}, {0, gb_s}},
                    .both_ways_gb_s = 2 * gb_s,
                    .copy_engines = 2};
}

// The unit that does one stage. It takes the chunks in order, and each is a gap and then work.
typedef struct {
    WlQueuedCost cost;
    double work_ns;
    double delay_ns; // From the end of its work until the stream's next stage can start.
    int32_t done;
    double handed_over_ns; // When that delay ends for the last chunk done.
    enum { IDLE, IN_GAP, WORKING } phase;
    double left_ns; // Of the phase, at full speed.
} Unit;

typedef struct {
    Unit units[WL_STAGE_COUNT];
    int32_t chunks, streams;
    bool has_one_engine;
    double both_ways_slowdown;
    double now_ns;
    WlSpan (*spans)[WL_STAGE_COUNT];
} Schedule;

// A pageable copy keeps the host until it is done. So it costs its whole latency, and the next
// chunk is not even queued meanwhile, whatever its stream.
static Unit copy_unit(const WlLink *link, const WlPipeline *pipeline, WlCopyKind kind) {
    const WlCopyCost copy = link->copies[kind];
    const double bytes = pipeline->bytes / pipeline->chunks;
    return pipeline->is_pinned ? (Unit){link->queued_copy, bytes / copy.gb_s, link->handover_ns}
                               : (Unit){.work_ns = wl_copy_ns(copy, bytes)};
}

static Schedule first_schedule(const WlLink *link, const WlPipeline *pipeline) {
    const bool is_pinned = pipeline->is_pinned;
    const double apart_gb_s = link->copies[WL_PINNED_UP].gb_s + link->copies[WL_PINNED_DOWN].gb_s;
    const double kernel_ns = pipeline->kernel_ns / pipeline->chunks;
    // While a small kernel's last threads finish, the SMs are free for another stream's.
    const double lingering_ns =
        pipeline->thread_ns > kernel_ns ? pipeline->thread_ns - kernel_ns : 0;
    return (Schedule){
        .units = {copy_unit(link, pipeline, is_pinned ? WL_PINNED_UP : WL_PAGEABLE_UP),
                  {link->queued_launch, kernel_ns, lingering_ns + link->handover_ns},
                  copy_unit(link, pipeline, is_pinned ? WL_PINNED_DOWN : WL_PAGEABLE_DOWN)},
        .chunks = pipeline->chunks,
        .streams = is_pinned ? pipeline->streams : 1,
        .has_one_engine = link->copy_engines < 2,
        .both_ways_slowdown = apart_gb_s / link->both_ways_gb_s};
}

static bool is_cost(double value) {
    return isfinite(value) && value >= 0;
}

static bool has_costs(const Schedule *schedule) {
    bool has_all = is_cost(schedule->both_ways_slowdown);
    for (const Unit *unit = schedule->units; unit < schedule->units + WL_STAGE_COUNT; unit++) {
        has_all &= is_cost(unit->cost.call_ns) && is_cost(unit->cost.gap_ns) &&
                   is_cost(unit->work_ns) && is_cost(unit->delay_ns);
    }
    return has_all;
}

// When the host has queued a stage's next chunk, and its stream has handed it over. Only the chunk
// that the stage before has just done can still be on its way.
static double offered_at(const Schedule *schedule, int32_t stage) {
    const int32_t chunk = schedule->units[stage].done;
    double ns = 0;
    for (int32_t call = 0; call < WL_STAGE_COUNT; call++) {
        ns += (chunk + (call <= stage)) * schedule->units[call].cost.call_ns;
    }
    const Unit *before = &schedule->units[stage == WL_UPLOAD ? WL_DOWNLOAD : stage - 1];
    const bool is_just_done =
        before->done - 1 == chunk - (stage == WL_UPLOAD ? schedule->streams : 0);
    return is_just_done && before->handed_over_ns > ns ? before->handed_over_ns : ns;
}

// Whether its next chunk lacks nothing but, perhaps, that offer.
static bool is_ready(const Schedule *schedule, int32_t stage) {
    const Unit *units = schedule->units;
    const int32_t chunk = units[stage].done;
    const bool is_first_in_stream = stage == WL_UPLOAD
                                        ? chunk - units[WL_DOWNLOAD].done < schedule->streams
                                        : chunk < units[stage - 1].done;
    const bool lacks_engine =
        schedule->has_one_engine && stage != WL_KERNEL && units[WL_DOWNLOAD - stage].phase != IDLE;
    return units[stage].phase == IDLE && chunk < schedule->chunks && is_first_in_stream &&
           !lacks_engine;
}

static double slowdown(const Schedule *schedule, int32_t stage) {
    const bool shares_link = stage != WL_KERNEL && schedule->units[WL_UPLOAD].phase == WORKING &&
                             schedule->units[WL_DOWNLOAD].phase == WORKING;
    return shares_link && schedule->both_ways_slowdown > 1 ? schedule->both_ways_slowdown : 1;
}

// The later stages hold the older chunks, which get a single copy engine first.
static void start_ready_stages(Schedule *schedule) {
    for (int32_t stage = WL_DOWNLOAD; stage >= WL_UPLOAD; stage--) {
        Unit *unit = &schedule->units[stage];
        if (is_ready(schedule, stage) && offered_at(schedule, stage) <= schedule->now_ns) {
            unit->phase = IN_GAP;
            unit->left_ns = unit->cost.gap_ns;
            if (schedule->spans) {
                schedule->spans[unit->done][stage].start_ns = schedule->now_ns;
            }
        }
    }
}

static void end_phase(Schedule *schedule, int32_t stage) {
    Unit *unit = &schedule->units[stage];
    if (unit->phase == IN_GAP) {
        unit->phase = WORKING;
        unit->left_ns = unit->work_ns;
        return;
    }
    if (schedule->spans) {
        schedule->spans[unit->done][stage].end_ns = schedule->now_ns;
    }
    unit->phase = IDLE;
    unit->done++;
    unit->handed_over_ns = schedule->now_ns + unit->delay_ns;
}

// Moves on to the next moment at which a phase ends, or a chunk that is waited for is offered.
static void advance(Schedule *schedule) {
    double slowdowns[WL_STAGE_COUNT];
    double due_ns[WL_STAGE_COUNT];
    double next_ns = INFINITY;
    for (int32_t stage = 0; stage < WL_STAGE_COUNT; stage++) {
        const Unit *unit = &schedule->units[stage];
        slowdowns[stage] = slowdown(schedule, stage);
        due_ns[stage] = unit->phase != IDLE ? schedule->now_ns + unit->left_ns * slowdowns[stage]
                        : is_ready(schedule, stage) ? offered_at(schedule, stage)
                                                    : INFINITY;
        next_ns = due_ns[stage] < next_ns ? due_ns[stage] : next_ns;
    }
    schedule->now_ns = next_ns;
    for (int32_t stage = 0; stage < WL_STAGE_COUNT; stage++) {
        Unit *unit = &schedule->units[stage];
        if (unit->phase != IDLE && due_ns[stage] <= next_ns * (1 + 1e-12)) { // A tie stays a tie.
            end_phase(schedule, stage);
        } else if (unit->phase != IDLE) {
            unit->left_ns = (due_ns[stage] - next_ns) / slowdowns[stage];
        }
    }
}

double wl_pipeline_ns(const WlLink *link, const WlPipeline *pipeline,
                      WlSpan (*spans)[WL_STAGE_COUNT]) {
    for (int32_t chunk = 0; spans && chunk < pipeline->chunks; chunk++) {
        for (int32_t stage = 0; stage < WL_STAGE_COUNT; stage++) {
            spans[chunk][stage] = (WlSpan){NAN, NAN};
        }
    }
    if (pipeline->chunks < 1 || pipeline->streams < 1) {
        return NAN;
    }
    Schedule schedule = first_schedule(link, pipeline);
    if (!has_costs(&schedule) || isnan(link->copy_engines)) {
        return NAN;
    }
    schedule.spans = spans;
    while (schedule.units[WL_DOWNLOAD].done < schedule.chunks) {
        start_ready_stages(&schedule);
        advance(&schedule);
    }
    return schedule.now_ns;
}
