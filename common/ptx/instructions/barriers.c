// Barriers among the warps of a block.
#include "ptx/state.h"

// The warps whose threads have all arrived. If that completes it, `is_complete` says so.
static uint32_t warps_at(const Block *block, const Barrier *barrier, bool *is_complete) {
    uint32_t whole = 0;
    bool is_everyone = true;
    for (uint32_t i = 0; i < block->run->warp_count; i++) {
        const bool is_missing = (block->warps[i].live & ~barrier->arrived[i]) != 0;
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

static void release(Block *block, uint32_t id, uint32_t warps) {
    const PtxRun *run = block->run;
    Barrier *barrier = &block->barriers[id];
    uint32_t waited = 0;
    EACH_ACTIVE_LANE (i, warps) {
        Warp *warp = &block->warps[i];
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
        ANNOUNCE(run, warps_meet, block, warps, waited)
    } else {
        ANNOUNCE(run, block_meets, block)
    }
    barrier->votes = barrier->voters = 0;
    barrier->first_op = NULL;
}

static void release_if_complete(Block *block, uint32_t id) {
    bool is_complete = false;
    const uint32_t warps = warps_at(block, &block->barriers[id], &is_complete);
    if (is_complete) {
        release(block, id, warps);
    }
}

void release_barriers(Block *block) {
    for (uint32_t id = 0; id < BARRIER_COUNT; id++) {
        if (block->barriers[id].first_op) {
            release_if_complete(block, id);
        }
    }
}

// As __syncthreads() is. The other kind may be reached in several places.
static bool is_aligned(const Instruction *op) {
    return starts_with(op->form->name, "bar.") || (op->modifiers & ALIGNED);
}

// "bar.sync id, threads" and "bar.red result, id, threads, vote", with or without the threads.
static void execute_barrier(Warp *warp, const Instruction *op, uint32_t mask) {
    PtxRun *run = warp->run;
    Block *block = warp->block;
    const uint32_t lane = first_lane(mask);
    const uint32_t id = rows_of(warp, op->sources[0])->lane[lane] % BARRIER_COUNT;
    const bool has_vote = op->result_count > 0 && op->source_count > 1;
    Barrier *barrier = &block->barriers[id];
    barrier->expected =
        op->source_count - has_vote > 1 ? rows_of(warp, op->sources[1])->lane[lane] : 0;
    if (!barrier->first_op) {
        barrier->first_op = op;
        barrier->first_line = line_of(warp, op);
        barrier->first_thread = thread_of(warp, lane);
    } else if (barrier->first_op != op && barrier->expected == 0 && is_aligned(op) &&
               is_aligned(barrier->first_op)) {
        add_fault(block, PTX_BARRIER, line_of(warp, op), barrier->first_line, thread_of(warp, lane),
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
    if (op->source_count == 1 || !ends_with(op->form->name, "arrive")) { // That one has two.
        make_wait(warp, mask, WAITS_AT_BARRIER, id);
    }
    release_if_complete(block, id);
}

// Lanes that wait for others of their warp are the likelier cause, so they are named first.
void report_deadlock(Block *block) {
    const PtxRun *run = block->run;
    static const PathState states[] = {WAITS_FOR_LANES, WAITS_AT_BARRIER};
    for (size_t i = 0; i < 2; i++) {
        for (const Warp *warp = block->warps; warp < block->warps + run->warp_count; warp++) {
            for (const Path *path = warp->paths; path < warp->paths + warp->path_count; path++) {
                if (path->state == states[i] && !run->has_ended) {
                    end_launch(block);
                    add_fault(block, PTX_BARRIER, line_on(path, &run->module->code[path->pc - 1]),
                              0, thread_of(warp, first_lane(path->mask)),
                              "waits for ever, since %s",
                              i == 0 ? "some of the lanes in its mask never come here"
                                     : "too few threads come to this barrier");
                }
            }
        }
    }
    end_launch(block);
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
