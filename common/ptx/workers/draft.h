// How a launch uses every core, and still gives what one core would.
//
// The launch is defined by running its blocks in order. A draft is a guess at some consecutive
// blocks that come later: a worker runs them in a PtxRun of its own, on global memory as it is now.
// Nothing changes that memory while drafts are made, since a draft keeps its stores to itself. It
// also has its own counts, profile and checks.
//
// The launch's own thread then takes the drafts in order. A draft was a right guess unless it
// shares a word with an earlier block and one of them wrote it, which is just what the race check's
// cells show. A right draft is merged: its stores go to memory, and each check adds the draft's
// state to its own. A wrong one is thrown away with all after it, and its blocks run in order. So a
// race between blocks is always found and worded by the usual path.
//
// A worker gives a draft up at anything whose order matters: a new fault, a flag, an atomic whose
// result is used, printf, the heap or the clock. An atomic whose result is not used is only noted,
// and is done when the draft is merged. So even a sum of floats has the same bits every time.
#ifndef WARPLAB_PTX_WORKERS_DRAFT_H
#define WARPLAB_PTX_WORKERS_DRAFT_H

#include "base/map.h"
#include "ptx/access.h"

// A draft holds global memory in pieces that are smaller than pages, since it may write a column.
enum { PIECE_BYTES = 256, PIECE_WORDS = PIECE_BYTES / 64 };

typedef struct Piece Piece;
typedef struct Update Update;

struct Draft {
    const PtxRun *parent;
    uint64_t first, end; // Its blocks.
    PtxRun *run;         // NULL until a worker takes it. `run->has_ended` means it was given up.
    int64_t *work;       // Of each block. It may be a little more than in order, but never less.
    size_t bytes;        // Roughly, of the memory that it has taken so far.

    int64_t budget;
    PtxCounts counts;
    PtxProfile profile;

    Map pieces; // From an address's piece to its index in `piece_list`, plus 1.
    Piece **piece_list;
    Piece *last_piece; // That was looked for. Neighbouring lanes mostly want the same.
    Update *updates;
    size_t update_count;
};

// draft.c
void run_draft(Draft *draft, int64_t work_per_block);
bool merge_draft(PtxRun *run,
                 Draft *draft); // False, with nothing changed, if it was a wrong guess.
void draft_free(Draft *draft);

// For an instruction that a draft cannot run: true if this is one, which is then given up.
static inline bool gives_up_draft(Warp *warp) {
    if (warp->run->draft) {
        end_launch(warp->block);
    }
    return warp->run->draft != NULL;
}

// draft_memory.c
void redirect_to_draft(Warp *warp, Access *access);
void mark_written_in_draft(Draft *draft, uint64_t address, size_t bytes);
size_t count_unwritten_in_draft(Draft *draft, const PtxBuffer *buffer, size_t offset, size_t bytes);
void defer_update(Warp *warp, const Access *access);
void merge_memory(const Draft *draft);
void free_draft_memory(Draft *draft);

// Whether ptx_bytes_at may be used near that address. If not, the draft is given up.
bool may_fetch(Warp *warp, uint64_t address);

// Sets the bits of those bytes, which must lie in one piece.
static inline void mark_in_piece(uint64_t *bits, uint64_t address, size_t bytes) {
    const size_t start = address % PIECE_BYTES;
    for (size_t at = start; at < start + bytes; at = (at | 63) + 1) {
        bits[at / 64] |= ptx_bits_from(at, start + bytes);
    }
}

// Moves `*at` to the next set bit of a piece, and returns how many are set from there, or 0.
size_t next_marked(const uint64_t *bits, size_t *at);

#endif
