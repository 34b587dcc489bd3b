// Tells the launch's PtxWatcher of its accesses to global memory. A draft only notes which bytes
// each line has used, and the watcher hears of those when the draft is merged.
#include <stdlib.h>

#include "base/memory.h"
#include "ptx/workers/draft.h"

enum { MOST_IGNORED = 16 };

typedef struct {
    const PtxBuffer *buffer;
    uint64_t piece;
    uint32_t line;
    bool is_write, is_atomic;
    uint64_t used[PIECE_WORDS];
} Note;

typedef struct {
    uint64_t ignored[MOST_IGNORED]; // The addresses of buffers whose plain reads are not wanted.
    Note *notes;
    size_t note_count;
    Map note_numbers; // From a hash of a note to its index, plus 1.
} Watching;

static void tell(const PtxRun *run, const PtxGlobalAccess *access) {
    const PtxWatcher *watcher = &run->launch.watcher;
    if (!watcher->call(watcher->context, access) && !access->is_write && !access->is_atomic) {
        Watching *own = STATE(run, watcher);
        own->ignored[access->buffer->index % MOST_IGNORED] = access->buffer->address;
    }
}

static Note *note_like(const PtxRun *run, const Note *wanted) {
    Watching *own = STATE(run, watcher);
    const uint64_t kind = wanted->line * 4ULL + wanted->is_write * 2ULL + wanted->is_atomic;
    const uint64_t key = mix_bits(mix_bits(0, wanted->piece), kind) | 1;
    const uint64_t number = map_get(&own->note_numbers, key);
    Note *note = number ? &own->notes[number - 1] : NULL;
    if (!note || note->buffer != wanted->buffer || note->piece != wanted->piece ||
        note->line != wanted->line || note->is_write != wanted->is_write ||
        note->is_atomic != wanted->is_atomic) {
        own->notes = grow_array(own->notes, own->note_count, sizeof *note);
        note = &own->notes[own->note_count++];
        *note = *wanted;
        map_set(&own->note_numbers, key, own->note_count);
        run->draft->bytes += 2 * sizeof *note;
    }
    return note;
}

static void note_access(const Warp *warp, const Access *access) {
    Note wanted = {access->buffer, 0, line_of(warp, access->op), access->use != READS,
                   is_atomic(access)};
    for (uint32_t lanes = access->lanes; lanes;) {
        size_t offset = 0;
        const size_t bytes = take_run(access, &lanes, &offset);
        const uint64_t end = access->buffer->address + offset + bytes;
        for (uint64_t at = end - bytes, next; at < end; at = next) {
            wanted.piece = at / PIECE_BYTES;
            next = (wanted.piece + 1) * PIECE_BYTES;
            mark_in_piece(note_like(warp->run, &wanted)->used, at, (next < end ? next : end) - at);
        }
    }
}

static void access_memory(Warp *warp, const Access *access) {
    const PtxRun *run = warp->run;
    const PtxBuffer *buffer = access->buffer;
    const Watching *launch = STATE(run->draft ? run->draft->parent : run, watcher);
    if (access->use == READS && launch->ignored[buffer->index % MOST_IGNORED] == buffer->address &&
        !is_atomic(access)) {
        return;
    }
    if (run->draft) {
        note_access(warp, access);
    } else {
        tell(run, &(PtxGlobalAccess){buffer, access->address, access->lanes, access->bytes,
                                     access->use != READS, is_atomic(access),
                                     run->module->lines[line_of(warp, access->op)]});
    }
}

static void merge(PtxRun *run, const PtxRun *draft) {
    const Watching *own = STATE(draft, watcher);
    for (size_t i = 0; i < own->note_count; i++) {
        const Note *note = &own->notes[i];
        for (size_t at = 0, bytes; (bytes = next_marked(note->used, &at)) > 0; at += bytes) {
            const uint64_t address = note->piece * PIECE_BYTES + at;
            tell(run, &(PtxGlobalAccess){note->buffer, &address, 1, (uint32_t)bytes, note->is_write,
                                         note->is_atomic, run->module->lines[note->line]});
        }
    }
}

static void launch_ends(PtxRun *run) {
    Watching *own = STATE(run, watcher);
    free(own->notes);
    map_free(&own->note_numbers);
}

const Check watcher_check = {.job = TELLS_WATCHER,
                             .run_bytes = sizeof(Watching),
                             .launch_ends = launch_ends,
                             .access = access_memory,
                             .only_in = 1 << GLOBAL | 1 << CONSTANT,
                             .merge = merge};
