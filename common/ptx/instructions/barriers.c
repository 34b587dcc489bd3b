// Barriers among the warps of a block.
#include "ptx/checks/checks.h"

// The warps whose threads have all arrived. If that completes it, `is_complete` says so.
static uint32_t warps_at(const PtxRun *run, const Barrier *barrier, bool *is_complete) {
    uint32_t whole = 0;
    bool is_everyone = true;
    for (uint32_t i = 0; i < run->warp_count; i++) {
        const bool is_missing = (run->warps[i].live & ~barrier->arrived[i]) != 0;
        whole |= (uint32_t)(barrier->arrived[i] && !is_missing) << i;
        is_everyone &= !is_missing;
    }
    *is_complete = barrier->expected ? lane_count(whole) * LANES >= barrier->expected : is_everyone;
    return whole;
}

// __syncthreads_count, _and and _or.
static void give_votes(Warp *warp, const Path *path, const Barrier *barrier) {
    const Instruction *op = &warp->run->module->code[path->pc - 1];
    const char *name = op->form->name;
    if (op->result_count > 0) {
        fill_rows(warp->result, ends_with(name, "popc")  ? barrier->votes
                                : ends_with(name, "and") ? barrier->votes == barrier->voters
                                                         : barrier->votes > 0);
        use_frame(warp, &path->frame);
        commit(warp, op->results[0], warp->result, path->mask);
    }
}

static void release(PtxRun *run, uint32_t id, uint32_t warps) {
    Barrier *barrier = &run->barriers[id];
    uint32_t waited = 0;
    EACH_ACTIVE_LANE (i, warps) {
        Warp *warp = &run->warps[i];
        for (Path *path = warp->paths; path < warp->paths + warp->path_count; path++) {
            if (path->state == WAITS_AT_BARRIER && path->barrier == id) {
                give_votes(warp, path, barrier);
                path->state = RUNS;
                waited |= 1U << i;
            }
        }
        merge_paths(warp);
        warp->must_choose = true;
        barrier->arrived[i] = 0;
    }
    if (barrier->expected && barrier->expected < run->warp_count * LANES) {
        order_warps(run, warps, waited);
    } else {
        settle_unwritten(run);
        order_block(run);
    }
    barrier->votes = barrier->voters = 0;
    barrier->first_op = NULL;
}

void release_barriers(PtxRun *run) {
    for (uint32_t id = 0; id < BARRIER_COUNT; id++) {
        bool is_complete = false;
        const uint32_t warps =
            run->barriers[id].first_op ? warps_at(run, &run->barriers[id], &is_complete) : 0;
        if (is_complete) {
            release(run, id, warps);
        }
    }
}

// "bar.sync id, threads" and "bar.red result, id, threads, vote", with or without the threads.
static void execute_barrier(Warp *warp, const Instruction *op, uint32_t mask) {
    PtxRun *run = warp->run;
    const uint32_t lane = first_lane(mask);
    const uint32_t id = rows_of(warp, op->sources[0])->lane[lane] % BARRIER_COUNT;
    const bool has_vote = op->result_count > 0 && op->source_count > 1;
    Barrier *barrier = &run->barriers[id];
    barrier->expected =
        op->source_count - has_vote > 1 ? rows_of(warp, op->sources[1])->lane[lane] : 0;
    if (!barrier->first_op) {
        barrier->first_op = op;
        barrier->first_line = line_of(warp, op);
        barrier->first_thread = thread_of(warp, lane);
    } else if (barrier->first_op != op && barrier->expected == 0) {
        add_fault(run, PTX_BARRIER, line_of(warp, op), barrier->first_line, thread_of(warp, lane),
                  "waits at a __syncthreads(), and %s at another, on %s; all of a block's threads "
                  "must reach the same one",
                  thread_words(run, barrier->first_thread).text,
                  line_words(run, barrier->first_line, line_of(warp, op)).text);
    }
    barrier->arrived[warp->index] |= mask;
    barrier->voters += lane_count(mask);
    barrier->votes +=
        has_vote ? lane_count(mask & true_lanes(warp, op->sources[op->source_count - 1])) : 0;
    *run->launch.budget -= MEMORY_COST;
    if (!ends_with(op->form->name, "arrive")) {
        make_wait(warp, mask, WAITS_AT_BARRIER, id);
    }
    release_barriers(run);
}

// Lanes that wait for others of their warp are the likelier cause, so they are named first.
void report_deadlock(PtxRun *run) {
    static const PathState states[] = {WAITS_FOR_LANES, WAITS_AT_BARRIER};
    for (size_t i = 0; i < 2; i++) {
        for (const Warp *warp = run->warps; warp < run->warps + run->warp_count; warp++) {
            for (const Path *path = warp->paths; path < warp->paths + warp->path_count; path++) {
                if (path->state == states[i] && !run->has_ended) {
                    const uint32_t line = run->module->code[path->pc - 1].line;
                    add_fault(run, PTX_BARRIER, line ? line : path->frame.line, 0,
                              thread_of(warp, first_lane(path->mask)), "waits for ever, since %s",
                              i == 0 ? "some of the lanes in its mask never come here"
                                     : "too few threads come to this barrier");
                    run->has_ended = true;
                }
            }
        }
    }
    run->has_ended = true;
}

// clang-format off
#define BARRIER_FORMS(opcode) \
    {opcode ".sync", UNTYPED, "a ab", BLOCK_SCOPE | ALIGNED, ORDERS, execute_barrier}, \
    {opcode ".arrive", UNTYPED, "ab", BLOCK_SCOPE | ALIGNED, ORDERS, execute_barrier}, \
    {opcode ".red.popc", U32, "d=a! d=ab!", BLOCK_SCOPE | ALIGNED, EXCHANGES, execute_barrier}, \
    {opcode ".red.and", PRED, "p=a! p=ab!", BLOCK_SCOPE | ALIGNED, EXCHANGES, execute_barrier}, \
    {opcode ".red.or", PRED, "p=a! p=ab!", BLOCK_SCOPE | ALIGNED, EXCHANGES, execute_barrier},

const Form barrier_forms[] = {BARRIER_FORMS("bar") BARRIER_FORMS("barrier") {0}};
// clang-format on
