// Global memory as a draft sees it. Its first store to a piece copies that piece, and its accesses
// go to the copy from then on. A merge writes back only the bytes that it stored, since its
// neighbours may have stored the others.
#include <stdlib.h>

#include "base/memory.h"
#include "ptx/checks/races.h"
#include "ptx/workers/draft.h"

enum { MOST_DRAFT_BYTES = 32 << 20 };

struct Piece {
    uint8_t data[PIECE_BYTES];
    uint64_t written[PIECE_WORDS];
    uint64_t
        updated[PIECE_WORDS]; // By atomics that are still to be done, so `data` is stale there.
    PtxBuffer *buffer;
    uint64_t address;
};

struct Update {
    const Instruction *op;
    const PtxBuffer *buffer;
    uint32_t mask;
    uint64_t address[LANES];
    Row operand[2];
};

size_t next_marked(const uint64_t *bits, size_t *at) {
    while (*at < PIECE_BYTES && !(bits[*at / 64] >> *at % 64)) {
        *at = (*at | 63) + 1;
    }
    if (*at == PIECE_BYTES) {
        return 0;
    }
    *at += (size_t)__builtin_ctzll(bits[*at / 64] >> *at % 64);
    size_t end = *at;
    while (end < PIECE_BYTES && !(~bits[end / 64] >> end % 64)) {
        end = (end | 63) + 1;
    }
    end += end < PIECE_BYTES ? (size_t)__builtin_ctzll(~bits[end / 64] >> end % 64) : 0;
    return end - *at;
}

// Two buffers of the host's may lie in one piece of the address space, and then share its key.
static inline Piece *find_piece(Draft *draft, uint64_t address) {
    if (!draft->last_piece || address - draft->last_piece->address >= PIECE_BYTES) {
        const uint64_t index = map_get(&draft->pieces, address / PIECE_BYTES);
        draft->last_piece = index ? draft->piece_list[index - 1] : NULL;
    }
    return draft->last_piece;
}

static Piece *copy_piece(Draft *draft, PtxBuffer *buffer, uint64_t address) {
    Piece *piece = allocate(1, sizeof *piece);
    piece->buffer = buffer;
    piece->address = address - address % PIECE_BYTES;
    const uint64_t start = piece->address > buffer->address ? piece->address : buffer->address;
    const size_t in_piece = piece->address + PIECE_BYTES - start;
    const size_t in_buffer = buffer->address + buffer->bytes - start;
    memcpy(piece->data + start % PIECE_BYTES, buffer->data + (start - buffer->address),
           in_piece < in_buffer ? in_piece : in_buffer);
    const size_t count = draft->pieces.count;
    draft->piece_list = grow_array(draft->piece_list, count, sizeof(Piece *));
    draft->piece_list[count] = piece;
    map_set(&draft->pieces, address / PIECE_BYTES, count + 1);
    draft->bytes += sizeof *piece;
    return piece;
}

static bool is_updated(const Piece *piece, uint64_t address, size_t bytes) {
    const size_t start = address % PIECE_BYTES;
    uint64_t found = 0;
    for (size_t at = start; at < start + bytes; at = (at | 63) + 1) {
        found |= piece->updated[at / 64] & ptx_bits_from(at, start + bytes);
    }
    return found != 0;
}

// Points `count` lanes, whose bytes follow each other in one piece, to the draft's copy if it has
// or needs one. Returns false if the draft cannot make that access.
static bool redirect_lanes(Draft *draft, Access *access, uint32_t first, uint32_t count) {
    const uint64_t address = access->address[first];
    const size_t bytes = (size_t)count * access->bytes;
    PtxBuffer *buffer =
        access->is_scattered ? ptx_buffer_near(draft->run->launch.memory, address) : access->buffer;
    Piece *piece = find_piece(draft, address);
    if (!piece && access->use == READS) {
        return !buffer->is_alias;
    }
    if (buffer->is_alias || (piece ? piece->buffer != buffer : !might_write(draft->run, buffer))) {
        return false;
    }
    piece = piece ? piece : copy_piece(draft, buffer, address);
    if (access->use == UPDATES) {
        mark_in_piece(piece->updated, address, bytes);
        return true;
    }
    for (uint32_t i = 0; i < count; i++) {
        access->data[first + i] = piece->data + address % PIECE_BYTES + (size_t)i * access->bytes;
    }
    return draft->update_count == 0 || !is_updated(piece, address, bytes);
}

static bool can_defer(const PtxRun *run, const Access *access) {
    const Instruction *op = access->op;
    return access->use == UPDATES && op->is_result_unused && op->vector == 1 &&
           !(op->modifiers & (ACQUIRES | RELEASES | BLOCK_SCOPE)) && !access->is_scattered &&
           !touches_unwritten(run, access);
}

static bool redirect(Draft *draft, Access *access, uint32_t lanes) {
    if (draft->bytes > MOST_DRAFT_BYTES || (is_strong(access) && !can_defer(draft->run, access))) {
        return false;
    }
    if (!access->is_scattered && access->use == READS &&
        (draft->pieces.count == 0 || !might_write(draft->run, access->buffer))) {
        return !access->buffer->is_alias;
    }
    access->is_dense &=
        access->address[0] / PIECE_BYTES == access->address[LANES - 1] / PIECE_BYTES;
    if (access->is_dense) {
        return redirect_lanes(draft, access, 0, LANES);
    }
    bool is_done = true;
    EACH_ACTIVE_LANE (l, lanes) {
        is_done &= redirect_lanes(draft, access, l, 1);
    }
    return is_done;
}

void redirect_to_draft(Warp *warp, Access *access) {
    const uint32_t lanes = access->lanes_in[GLOBAL] | access->lanes_in[CONSTANT];
    if (lanes && !redirect(warp->run->draft, access, lanes)) {
        end_launch(warp->block);
        EACH_LANE (l) { // The instruction still has to end, and must touch nothing.
            access->data[l] = access->nowhere;
        }
        memset(access->lanes_in, 0, sizeof access->lanes_in);
        access->is_scattered = true;
        access->is_dense = access->is_broadcast = false;
    }
}

bool may_fetch(Warp *warp, uint64_t address) {
    const PtxRun *run = warp->run;
    const PtxBuffer *buffer = run->draft ? ptx_buffer_near(run->launch.memory, address) : NULL;
    if (buffer && (might_write(run, buffer) || buffer->is_alias || !buffer->was_fetched)) {
        end_launch(warp->block);
        return false;
    }
    return true;
}

void mark_written_in_draft(Draft *draft, uint64_t address, size_t bytes) {
    for (const uint64_t end = address + bytes; address < end;) {
        const uint64_t next = (address | (PIECE_BYTES - 1)) + 1;
        Piece *piece = find_piece(draft, address);
        if (piece) {
            mark_in_piece(piece->written, address, (next < end ? next : end) - address);
        }
        address = next;
    }
}

// A buffer that has unwritten bytes is not the host's, so it starts where a piece does.
size_t count_unwritten_in_draft(Draft *draft, const PtxBuffer *buffer, size_t offset,
                                size_t bytes) {
    size_t found = 0;
    for (size_t at = offset; buffer->written && at < offset + bytes; at = (at | 63) + 1) {
        const uint64_t gaps = ptx_bits_from(at, offset + bytes) & ~buffer->written[at / 64];
        const Piece *piece = gaps ? find_piece(draft, buffer->address + at) : NULL;
        found += (size_t)__builtin_popcountll(piece ? gaps & ~piece->written[at / 64 % PIECE_WORDS]
                                                    : gaps);
    }
    return found;
}

void defer_update(Warp *warp, const Access *access) {
    Draft *draft = warp->run->draft;
    draft->updates = grow_array(draft->updates, draft->update_count, sizeof(Update));
    Update *update = &draft->updates[draft->update_count++];
    update->op = access->op;
    update->buffer = access->buffer;
    update->mask = access->mask;
    memcpy(update->address, access->address, sizeof update->address);
    memcpy(update->operand, rows_of(warp, access->op->sources[1]), sizeof update->operand);
    draft->bytes += sizeof *update;
}

// No store of the draft came after an atomic on the same bytes, so the stores can go first.
void merge_memory(const Draft *draft) {
    for (size_t i = 0; i < draft->pieces.count; i++) {
        const Piece *piece = draft->piece_list[i];
        for (size_t at = 0, bytes; (bytes = next_marked(piece->written, &at)) > 0; at += bytes) {
            const size_t offset = piece->address + at - piece->buffer->address;
            memcpy(piece->buffer->data + offset, piece->data + at, bytes);
            ptx_mark_written(piece->buffer, offset, bytes);
        }
    }
    for (size_t i = 0; i < draft->update_count; i++) {
        const Update *update = &draft->updates[i];
        update_buffer(update->op, update->buffer, update->address, update->mask, update->operand);
    }
}

void free_draft_memory(Draft *draft) {
    for (size_t i = 0; i < draft->pieces.count; i++) {
        free(draft->piece_list[i]);
    }
    free(draft->piece_list);
    free(draft->updates);
    map_free(&draft->pieces);
}
