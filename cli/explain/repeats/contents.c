// Snapshots of buffers, and which of them each buffer is known to equal.
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cli/explain/queue/queue.h"
#include "cli/explain/repeats/repeats.h"

enum { MOST_COMPARED = 4 }; // A new snapshot shares its bytes with one of the last few, if it can.

typedef struct {
    LIST_HEAD(, Snapshot) snapshots; // The newest first.
    Snapshot *current;
    bool is_filled;
    uint8_t fill;
} Contents;

struct Snapshot {
    Contents *owner;
    size_t users;
    uint8_t *data; // NULL if every byte is `fill`.
    uint8_t fill;
    uint64_t *written;
    size_t kept_bytes;
    LIST_ENTRY(Snapshot) of_buffer;
};

static size_t all_kept_bytes;

static Contents *contents_of(const PtxBuffer *buffer) {
    static Contents **by_index;
    static size_t count;
    while (count <= buffer->index) {
        by_index = grow_array(by_index, count++, sizeof(Contents *));
    }
    if (!by_index[buffer->index]) {
        by_index[buffer->index] = allocate(1, sizeof(Contents));
    }
    return by_index[buffer->index];
}

// The host may write to managed and pinned memory at any time, so nothing stays known of those.
void note_contents(const PtxBuffer *buffer, Snapshot *snapshot) {
    Contents *contents = contents_of(buffer);
    contents->current = host_can_reach(buffer) ? NULL : snapshot;
    contents->is_filled = false;
}

void note_filled(const PtxBuffer *buffer, uint8_t value) {
    if (!is_filled_with(buffer, value)) {
        Contents *contents = contents_of(buffer);
        contents->current = NULL;
        contents->is_filled = !host_can_reach(buffer);
        contents->fill = value;
    }
}

bool is_filled_with(const PtxBuffer *buffer, uint8_t value) {
    return contents_of(buffer)->is_filled && contents_of(buffer)->fill == value;
}

static const uint8_t *bytes_in(const PtxBuffer *buffer) {
    return ptx_bytes_at(running_journal()->memory, buffer->address, buffer->bytes);
}

static size_t bytes_of_map(const PtxBuffer *buffer) {
    return buffer->written ? (buffer->bytes / 64 + 1) * sizeof(uint64_t) : 0;
}

static bool has_same_bytes(const PtxBuffer *buffer, const Snapshot *snapshot) {
    if (!buffer->written != !snapshot->written ||
        (buffer->written &&
         memcmp(buffer->written, snapshot->written, bytes_of_map(buffer)) != 0)) {
        return false;
    }
    if (!snapshot->data && is_filled_with(buffer, snapshot->fill)) {
        return true;
    }
    const uint8_t *bytes = bytes_in(buffer);
    return snapshot->data
               ? memcmp(bytes, snapshot->data, buffer->bytes) == 0
               : *bytes == snapshot->fill && memcmp(bytes, bytes + 1, buffer->bytes - 1) == 0;
}

bool holds_snapshot(const PtxBuffer *buffer, Snapshot *snapshot) {
    Contents *contents = contents_of(buffer);
    const bool holds = contents->current == snapshot || has_same_bytes(buffer, snapshot);
    if (holds && !host_can_reach(buffer)) {
        contents->current = snapshot;
    }
    return holds;
}

static Snapshot *new_snapshot(Contents *owner) {
    Snapshot *snapshot = allocate(1, sizeof *snapshot);
    *snapshot = (Snapshot){owner, .users = 1};
    LIST_INSERT_HEAD(&owner->snapshots, snapshot, of_buffer);
    return snapshot;
}

static Snapshot *share(Snapshot *snapshot) {
    snapshot->users++;
    return snapshot;
}

Snapshot *take_snapshot(const PtxBuffer *buffer) {
    Contents *contents = contents_of(buffer);
    if (contents->current && contents->current->data) {
        return share(contents->current);
    }
    Snapshot *old = LIST_FIRST(&contents->snapshots);
    for (size_t i = 0; old && i < MOST_COMPARED; i++, old = LIST_NEXT(old, of_buffer)) {
        if (old->data && holds_snapshot(buffer, old)) {
            return share(old);
        }
    }
    const size_t map_bytes = bytes_of_map(buffer);
    make_room_for_snapshot(buffer->bytes + map_bytes);
    Snapshot *snapshot = new_snapshot(contents);
    snapshot->data = memcpy(resize(NULL, buffer->bytes + 1, 1), bytes_in(buffer), buffer->bytes);
    if (buffer->written) {
        snapshot->written = memcpy(resize(NULL, map_bytes, 1), buffer->written, map_bytes);
    }
    snapshot->kept_bytes = buffer->bytes + map_bytes;
    all_kept_bytes += snapshot->kept_bytes;
    contents->current = host_can_reach(buffer) ? NULL : snapshot;
    return snapshot;
}

Snapshot *last_known_contents(const PtxBuffer *buffer) {
    Contents *contents = contents_of(buffer);
    if (contents->is_filled) {
        Snapshot *snapshot = new_snapshot(contents);
        snapshot->fill = contents->fill;
        return snapshot;
    }
    return contents->current ? share(contents->current) : NULL;
}

void release_snapshot(Snapshot *snapshot) {
    if (snapshot && --snapshot->users == 0) {
        if (snapshot->owner->current == snapshot) {
            snapshot->owner->current = NULL;
        }
        all_kept_bytes -= snapshot->kept_bytes;
        LIST_REMOVE(snapshot, of_buffer);
        free(snapshot->data);
        free(snapshot->written);
        free(snapshot);
    }
}

const uint8_t *snapshot_data(const Snapshot *snapshot) {
    return snapshot->data;
}

size_t bytes_in_snapshots(void) {
    return all_kept_bytes;
}
