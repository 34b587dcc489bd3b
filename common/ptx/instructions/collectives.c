// What the lanes of a warp do together: shuffles, votes, matches, reductions and __syncwarp. The
// last source is a mask of members, and they wait for each other even if they are on other paths.
#include "ptx/state.h"

enum { MEMBERS = 3 }; // Where a Compute here finds the mask; it puts a predicate in result[2].

// `c` holds a clamp for the source lane, and above it a mask of the lane bits that stay.
#define SHUFFLE(id, source, is_inside)                                                             \
    static void id(Row *restrict result, const Row *const *sources, const Instruction *op) {       \
        (void)op;                                                                                  \
        EACH_LANE (l) {                                                                            \
            const int32_t lane = (int32_t)l;                                                       \
            const int32_t b = (int32_t)(sources[1]->lane[l] % LANES);                              \
            const int32_t kept = (int32_t)(sources[2]->lane[l] >> 8) % LANES;                      \
            const int32_t bound =                                                                  \
                (lane & kept) | ((int32_t)(sources[2]->lane[l] % LANES) & ~kept);                  \
            const int32_t from = source;                                                           \
            result[2].lane[l] = is_inside;                                                         \
            result[0].lane[l] = sources[0]->lane[result[2].lane[l] ? from : lane];                 \
        }                                                                                          \
    }
// clang-format off
SHUFFLE(shuffle_up, lane - b, from >= bound)
SHUFFLE(shuffle_down, lane + b, from <= bound)
SHUFFLE(shuffle_across, lane ^ b, from <= bound)
SHUFFLE(shuffle_from, (lane & kept) | (b & ~kept), from <= bound)
// clang-format on

// A vote is a comparison of `yes`, the members whose predicate is true, with `all` of them.
#define VOTE(id, outcome)                                                                          \
    static void id(Row *restrict result, const Row *const *sources, const Instruction *op) {       \
        uint32_t ballot = 0;                                                                       \
        EACH_LANE (l) {                                                                            \
            ballot |= ((sources[0]->lane[l] & 1) ^ op->sources[0].is_negated) << l;                \
        }                                                                                          \
        EACH_LANE (l) {                                                                            \
            const uint32_t all = sources[MEMBERS]->lane[l];                                        \
            const uint32_t yes = ballot & all;                                                     \
            result->lane[l] = outcome;                                                             \
        }                                                                                          \
    }
// clang-format off
VOTE(vote_ballot, yes)
VOTE(vote_all, yes == all)
VOTE(vote_any, yes != 0)
VOTE(vote_alike, yes == 0 || yes == all)
// clang-format on

static void match(Row *restrict result, const Row *const *sources, const Instruction *op) {
    const uint64_t compared = op->type == B64 ? UINT64_MAX : UINT32_MAX;
    const bool wants_all = starts_with(op->form->name, "match.all");
    EACH_LANE (l) {
        uint32_t same = 0;
        EACH_ACTIVE_LANE (other, sources[MEMBERS]->lane[l]) {
            same |=
                (uint32_t)(((get_u64(sources[0], other) ^ get_u64(sources[0], l)) & compared) == 0)
                << other;
        }
        result[2].lane[l] = same == sources[MEMBERS]->lane[l];
        result[0].lane[l] = wants_all && !result[2].lane[l] ? 0 : same;
    }
}

#define REDUCTION(id, T, combined)                                                                 \
    static void id(Row *restrict result, const Row *const *sources, const Instruction *op) {       \
        (void)op;                                                                                  \
        EACH_LANE (l) {                                                                            \
            T a = get_##T(sources[0], l);                                                          \
            EACH_ACTIVE_LANE (other, sources[MEMBERS]->lane[l] & ~(1U << l)) {                     \
                const T b = get_##T(sources[0], other);                                            \
                a = combined;                                                                      \
            }                                                                                      \
            put_##T(result, l, a);                                                                 \
        }                                                                                          \
    }
// clang-format off
REDUCTION(reduce_add, u32, a + b)
REDUCTION(reduce_and, u32, a & b)
REDUCTION(reduce_or, u32, a | b)
REDUCTION(reduce_xor, u32, a ^ b)
REDUCTION(reduce_min_u32, u32, a < b ? a : b)
REDUCTION(reduce_max_u32, u32, a > b ? a : b)
REDUCTION(reduce_min_s32, s32, a < b ? a : b)
REDUCTION(reduce_max_s32, s32, a > b ? a : b)
// clang-format on

static void elect(Row *restrict result, const Row *const *sources, const Instruction *op) {
    (void)op;
    EACH_LANE (l) {
        result[0].lane[l] = first_lane(sources[MEMBERS]->lane[l] | 1U << l);
        result[2].lane[l] = result[0].lane[l] == l;
    }
}

static const Row *members_of(Warp *warp, const Callers *party) {
    use_frame(warp, &party->path->frame);
    return rows_of(
        warp, party->op->sources[party->op->source_count > 0 ? party->op->source_count - 1 : 0]);
}

static uint32_t lanes_needed(Warp *warp, const Callers *party) {
    const Row *members = members_of(warp, party);
    uint32_t needed = 0;
    EACH_ACTIVE_LANE (l, party->mask) {
        needed |= members->lane[l];
    }
    return needed & warp->live;
}

// A lane that takes no part gives 0.
VECTORIZED static void perform(Warp *warp, const Callers *parties, size_t count, uint32_t present) {
    Row inputs[MEMBERS + 1][2] = {0};
    Row masks = {0};
    for (const Callers *party = parties; party < parties + count; party++) {
        const Row *members = members_of(warp, party);
        for (size_t i = 0; i < MEMBERS; i++) {
            copy_lanes(inputs[i], rows_of(warp, party->op->sources[i]), 2, party->mask);
        }
        copy_lanes(&masks, members, 1, party->mask);
    }
    EACH_LANE (l) {
        inputs[MEMBERS]->lane[l] = (masks.lane[l] | 1U << l) & present;
    }
    *warp->run->launch.budget -= MEMORY_COST;
    const Row *const sources[] = {inputs[0], inputs[1], inputs[2], inputs[3]};
    const Collective collective = {parties, count, present, &masks, sources};
    ANNOUNCE(warp->run, collective, warp, &collective)
    if (!parties->op->form->compute) {
        for (uint32_t left = present; left; left &= ~inputs[MEMBERS]->lane[first_lane(left)]) {
            ANNOUNCE(warp->run, lanes_meet, warp, inputs[MEMBERS]->lane[first_lane(left)])
        }
        return;
    }
    parties->op->form->compute(warp->result, sources, parties->op);
    for (const Callers *party = parties; party < parties + count; party++) {
        use_frame(warp, &party->path->frame);
        commit(warp, party->op->results[0], &warp->result[0], party->mask);
        commit(warp, party->op->results[1], &warp->result[2], party->mask);
    }
}

static void execute_collective(Warp *warp, const Instruction *op, uint32_t mask) {
    const Callers party = {warp->path, op, mask};
    if (lanes_needed(warp, &party) & ~mask) {
        make_wait(warp, mask, WAITS_FOR_LANES, 0);
    } else {
        perform(warp, &party, 1, mask);
    }
}

static Callers party_on(const Warp *warp, Path *path) {
    return (Callers){path, &warp->run->module->code[path->pc - 1], path->mask};
}

// Gathers the waiting paths that `first` needs, and those that they need.
static bool complete_for(Warp *warp, Path *first) {
    Callers parties[LANES];
    parties[0] = party_on(warp, first);
    size_t count = 1;
    uint32_t present = first->mask;
    for (size_t i = 0; i < count; i++) {
        const uint32_t needed = lanes_needed(warp, &parties[i]);
        for (Path *path = warp->paths; path < warp->paths + warp->path_count; path++) {
            if (path->state == WAITS_FOR_LANES && (path->mask & needed & ~present) &&
                party_on(warp, path).op->form == parties->op->form) {
                parties[count++] = party_on(warp, path);
                present |= path->mask;
            }
        }
        if (needed & ~present) {
            return false;
        }
    }
    perform(warp, parties, count, present);
    for (size_t i = 0; i < count; i++) {
        parties[i].path->state = RUNS;
    }
    merge_paths(warp);
    return true;
}

bool complete_collectives(Warp *warp) {
    for (Path *path = warp->paths; path < warp->paths + warp->path_count; path++) {
        if (path->state == WAITS_FOR_LANES && complete_for(warp, path)) {
            return true;
        }
    }
    return false;
}

static void execute_active_mask(Warp *warp, const Instruction *op, uint32_t mask) {
    fill_rows(warp->result, mask);
    commit(warp, op->results[0], warp->result, mask);
}

// clang-format off
#define COLLECTIVE(name, types, operands, compute) {name, types, operands, 0, EXCHANGES, execute_collective, compute}
const Form collective_forms[] = {
    {"bar.warp.sync", UNTYPED, "a", 0, ORDERS, execute_collective},
    {"activemask", B32, "d=", 0, COMPUTES, execute_active_mask},
    COLLECTIVE("shfl.sync.up", B32, "d=abce dp=abce", shuffle_up),
    COLLECTIVE("shfl.sync.down", B32, "d=abce dp=abce", shuffle_down),
    COLLECTIVE("shfl.sync.bfly", B32, "d=abce dp=abce", shuffle_across),
    COLLECTIVE("shfl.sync.idx", B32, "d=abce dp=abce", shuffle_from),
    COLLECTIVE("vote.sync.ballot", B32, "d=!a", vote_ballot),
    COLLECTIVE("vote.ballot.sync", B32, "d=!a", vote_ballot), // As CUB spells it.
    COLLECTIVE("vote.sync.all", PRED, "p=!a", vote_all),
    COLLECTIVE("vote.sync.any", PRED, "p=!a", vote_any),
    COLLECTIVE("vote.sync.uni", PRED, "p=!a", vote_alike),
    COLLECTIVE("match.any.sync", B32 | B64, "d=ab", match),
    COLLECTIVE("match.all.sync", B32 | B64, "d=ab dp=ab", match),
    COLLECTIVE("redux.sync.add", U32 | S32, "d=ab", reduce_add),
    COLLECTIVE("redux.sync.and", B32, "d=ab", reduce_and),
    COLLECTIVE("redux.sync.or", B32, "d=ab", reduce_or),
    COLLECTIVE("redux.sync.xor", B32, "d=ab", reduce_xor),
    COLLECTIVE("redux.sync.min", U32, "d=ab", reduce_min_u32),
    COLLECTIVE("redux.sync.max", U32, "d=ab", reduce_max_u32),
    COLLECTIVE("redux.sync.min", S32, "d=ab", reduce_min_s32),
    COLLECTIVE("redux.sync.max", S32, "d=ab", reduce_max_s32),
    COLLECTIVE("elect.sync", UNTYPED, "dp=a", elect),
    {0},
};
// clang-format on
