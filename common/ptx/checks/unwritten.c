// Reports values that nothing wrote. Right code reads such values and then discards them, as at the
// edge of a tile. So they are a fault only once they are stored in global memory, branched on, or
// used in an address or an atomic.
#include "ptx/checks/tags.h"

enum { MOST_PLACES = 16 };

typedef struct {
    Tag first_used; // Since the last barrier.
    uint32_t line_of_use;
    const char *how;

    // The first unwritten place that each line has read.
    struct {
        uint32_t line;
        Words words;
    } places[MOST_PLACES];
    size_t place_count;
} Unwritten;

static uint32_t line_in(Tag tag) {
    return tag >> 10 & 0xFFFF;
}

static Origin origin_in(Tag tag) {
    return tag >> 26 & 7;
}

static const char *place_on(const Unwritten *state, uint32_t line) {
    for (size_t i = 0; i < state->place_count; i++) {
        if (state->places[i].line == line) {
            return state->places[i].words.text;
        }
    }
    return NULL;
}

void note_unwritten_read(Warp *warp, const Access *access, uint32_t lane) {
    Unwritten *state = STATE(warp->block, unwritten);
    const uint32_t line = line_of(warp, access->op);
    if (access->buffer && state->place_count < MOST_PLACES && !place_on(state, line)) {
        state->places[state->place_count].line = line;
        state->places[state->place_count++].words = place_words(warp, access, lane);
    }
}

// A library's own registers and shared memory are not the user's to mend.
void use_value(Warp *warp, const Instruction *op, Tag tag, const char *how) {
    Unwritten *state = STATE(warp->block, unwritten);
    if ((tag & UNWRITTEN) && !state->first_used &&
        (line_in(tag) > 0 || origin_in(tag) == FROM_GLOBAL || warp->run->module->line_count == 1)) {
        state->first_used = tag;
        state->line_of_use = line_of(warp, op);
        state->how = how ? how : "is updated atomically";
    }
}

// A missing barrier also makes a thread read too early, and then the race is the better report.
static void report(Block *block) {
    static const struct {
        const char *what, *cure;
    } origins[] = {
        [FROM_SHARED] = {"reads shared memory that no thread has written",
                         "Shared memory starts with whatever was there, so write it first"},
        [FROM_LOCAL] = {"reads a local array where it has written nothing",
                        "Give the array initial values, as with = {}"},
        [FROM_GLOBAL] = {"reads global memory that nothing has written",
                         "Fresh memory holds whatever was there, so write, copy or clear it first"},
        [FROM_REGISTER] = {"reads a variable that has not been set", "Give it an initial value"},
        [FROM_ABSENT_LANE] = {"shuffles from a lane that takes no part",
                              "Let all lanes take part, with a neutral value in those that have "
                              "no data, or leave out what comes from them"}};
    Unwritten *state = STATE(block, unwritten);
    const Tag tag = state->first_used;
    state->first_used = 0;
    if (!tag || block->has_raced) {
        return;
    }
    const uint32_t line = line_in(tag) ? line_in(tag) : state->line_of_use;
    const char *place = origin_in(tag) == FROM_GLOBAL ? place_on(state, line_in(tag)) : NULL;
    add_fault(block, PTX_UNINITIALISED, line, state->line_of_use, tag % MOST_THREADS,
              "%s%s%s%s, and the value %s on %s. %s", origins[origin_in(tag)].what,
              place ? " (such as " : "", place ? place : "", place ? ")" : "", state->how,
              line_words(block->run, state->line_of_use, line).text, origins[origin_in(tag)].cure);
}

static void block_ends(Block *block) {
    report(block);
    ((Unwritten *)STATE(block, unwritten))->place_count = 0;
}

const Check unwritten_check = {
    .block_bytes = sizeof(Unwritten), .block_ends = block_ends, .block_meets = report};
