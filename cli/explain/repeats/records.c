// What each piece of earlier work read and wrote.
//
// Snapshots are taken after the work, since only then is it known which buffers it uses. For a
// buffer that it both reads and writes, that is too late, unless contents.c happens to know what
// was there. Such a record cannot be repeated. It only tells the next work with its key which
// snapshots to take beforehand.
//
// The records that were used longest ago go once all of them take three times the program's
// buffers.
#include <stdlib.h>
#include <string.h>

#include "base/map.h"
#include "base/memory.h"
#include "cli/explain/queue/queue.h"
#include "cli/explain/repeats/repeats.h"

enum {
    MOST_RECORDS = 1024,
    MOST_PER_KEY = 8,
    SPARE_BYTES = 64 << 20,
    MASK_BYTES = PTX_PAGE_BYTES / 8,
};

typedef struct {
    size_t index; // The buffer's.
    bool is_read, is_written;
    bool was_void, is_void;
    Snapshot *before, *after;
    uint64_t **masks; // For each page: a bit per byte that was written, or NULL, or `whole_page`.
    size_t page_count;
    bool is_all_written;
} BufferUse;

typedef struct Record {
    Text key;
    uint64_t hash;
    BufferUse *uses;
    size_t use_count;
    bool can_repeat;
    WorkResult result;
    size_t bytes; // Besides its snapshots.
    TAILQ_ENTRY(Record) by_age;
} Record;

static uint64_t whole_page[1];
static TAILQ_HEAD(Records, Record) records = TAILQ_HEAD_INITIALIZER(records); // The latest first.
static size_t record_count, bytes_in_records;

// The work that is running.
static Record *open_record;
static Map use_numbers; // From a buffer's index to its place among the uses, each plus 1.

static PtxBuffer *buffer_of(const BufferUse *use) {
    return running_journal()->memory->buffers[use->index];
}

static BufferUse *use_of(const PtxBuffer *buffer) {
    uint64_t number = map_get(&use_numbers, buffer->index + 1);
    if (number == 0) {
        open_record->uses =
            grow_array(open_record->uses, open_record->use_count, sizeof(BufferUse));
        open_record->uses[open_record->use_count].index = buffer->index;
        number = ++open_record->use_count;
        map_set(&use_numbers, buffer->index + 1, number);
    }
    return &open_record->uses[number - 1];
}

void note_read(const PtxBuffer *buffer) {
    use_of(buffer)->is_read = true;
}

void note_write(const PtxBuffer *buffer, size_t offset, size_t bytes) {
    BufferUse *use = use_of(buffer);
    if (!use->is_written) {
        use->is_written = true;
        use->page_count = (buffer->bytes + PTX_PAGE_BYTES - 1) / PTX_PAGE_BYTES;
        use->masks = allocate(use->page_count + 1, sizeof(uint64_t *));
    }
    const size_t end = offset + bytes < buffer->bytes ? offset + bytes : buffer->bytes;
    for (size_t at = offset; at < end; at = (at | 63) + 1) {
        uint64_t **mask = &use->masks[at / PTX_PAGE_BYTES];
        *mask = *mask ? *mask : allocate(1, MASK_BYTES);
        (*mask)[at % PTX_PAGE_BYTES / 64] |= ptx_bits_from(at, end);
    }
}

static void free_record(Record *record) {
    for (size_t i = 0; i < record->use_count; i++) {
        BufferUse *use = &record->uses[i];
        release_snapshot(use->before);
        release_snapshot(use->after);
        for (size_t page = 0; page < use->page_count; page++) {
            free(use->masks[page] == whole_page ? NULL : use->masks[page]);
        }
        free(use->masks);
    }
    if (record->result.data) {
        record->result.release(record->result.data);
    }
    text_free(&record->key);
    free(record->uses);
    free(record);
}

static void drop_record(Record *record) {
    TAILQ_REMOVE(&records, record, by_age);
    record_count--;
    bytes_in_records -= record->bytes;
    free_record(record);
}

void make_room_for_snapshot(size_t bytes) {
    const PtxMemory *memory = running_journal()->memory;
    size_t allowed = SPARE_BYTES;
    for (size_t i = 0; i < memory->buffer_count; i++) {
        allowed += memory->buffers[i] ? 3 * memory->buffers[i]->bytes : 0;
    }
    for (Record *oldest = TAILQ_LAST(&records, Records), *next;
         oldest && (record_count >= MOST_RECORDS ||
                    bytes_in_records + bytes_in_snapshots() + bytes > allowed);
         oldest = next) {
        next = TAILQ_PREV(oldest, Records, by_age);
        drop_record(oldest);
    }
}

static bool is_touched(const BufferUse *use) {
    return use->is_read || use->is_written;
}

void drop_records_of(const PtxBuffer *buffer) {
    for (Record *record = TAILQ_FIRST(&records), *next; record; record = next) {
        next = TAILQ_NEXT(record, by_age);
        bool has_it = false;
        for (size_t i = 0; i < record->use_count; i++) {
            has_it |= record->uses[i].index == buffer->index && is_touched(&record->uses[i]);
        }
        if (has_it) {
            drop_record(record);
        }
    }
}

// If a buffer was void already, nothing shows whether the work would have made it so.
static bool finds_the_same(const BufferUse *use) {
    const PtxBuffer *buffer = buffer_of(use);
    if (!buffer) {
        return !is_touched(use);
    }
    return use->is_read ? buffer->is_void == use->was_void && holds_snapshot(buffer, use->before)
                        : buffer->is_void || !use->was_void;
}

static bool is_repeated_now(const Record *record) {
    bool is_same = record->can_repeat;
    for (size_t i = 0; is_same && i < record->use_count; i++) {
        is_same = finds_the_same(&record->uses[i]);
    }
    return is_same;
}

static void restore_bytes(PtxBuffer *buffer, const BufferUse *use, size_t offset, size_t bytes) {
    memcpy(ptx_bytes_at(running_journal()->memory, buffer->address + offset, bytes),
           snapshot_data(use->after) + offset, bytes);
    ptx_mark_written(buffer, offset, bytes);
}

static void restore_page(PtxBuffer *buffer, const BufferUse *use, size_t page) {
    const size_t start = page * PTX_PAGE_BYTES;
    if (use->masks[page] == whole_page) {
        const size_t left = buffer->bytes - start;
        restore_bytes(buffer, use, start, left < PTX_PAGE_BYTES ? left : PTX_PAGE_BYTES);
        return;
    }
    for (size_t word = 0; use->masks[page] && word < PTX_PAGE_BYTES / 64; word++) {
        for (uint64_t bits = use->masks[page][word]; bits;) {
            const uint64_t rest = bits & (bits + (bits & -bits)); // Without its first run of ones.
            restore_bytes(buffer, use, start + word * 64 + (size_t)__builtin_ctzll(bits),
                          (size_t)__builtin_popcountll(bits ^ rest));
            bits = rest;
        }
    }
}

static void repeat_writes(const BufferUse *use) {
    PtxBuffer *buffer = buffer_of(use);
    if (use->is_written && !holds_snapshot(buffer, use->after)) {
        for (size_t page = 0; page < use->page_count; page++) {
            restore_page(buffer, use, page);
        }
        note_contents(buffer, use->is_all_written ? use->after : NULL);
    }
    if (buffer) {
        buffer->is_void |= use->is_void;
    }
}

static bool has_open_key(const Record *record) {
    return record->hash == open_record->hash && record->key.length == open_record->key.length &&
           memcmp(record->key.bytes, open_record->key.bytes, record->key.length) == 0;
}

// `like` is the latest record with the same key, or NULL.
static void look_before_work(const Record *like) {
    const PtxMemory *memory = running_journal()->memory;
    for (size_t i = 0; like && i < like->use_count; i++) {
        if (like->uses[i].is_read && like->uses[i].is_written && buffer_of(&like->uses[i])) {
            use_of(buffer_of(&like->uses[i]));
        }
    }
    for (size_t i = 0; i < open_record->use_count; i++) { // This may drop `like`.
        open_record->uses[i].before = take_snapshot(buffer_of(&open_record->uses[i]));
    }
    for (size_t i = 0; i < memory->buffer_count; i++) {
        if (memory->buffers[i] && memory->buffers[i]->is_void) {
            use_of(memory->buffers[i])->was_void = true;
        }
    }
}

void *repeat_or_record(Text *key) {
    open_record = allocate(1, sizeof(Record));
    *open_record = (Record){*key, hash_bytes(0, key->bytes, key->length)};
    *key = (Text){0};
    const Record *like = NULL;
    size_t alike = 0;
    for (Record *record = TAILQ_FIRST(&records), *next; record; record = next) {
        next = TAILQ_NEXT(record, by_age);
        if (!has_open_key(record)) {
            continue;
        }
        if (is_repeated_now(record)) {
            for (size_t i = 0; i < record->use_count; i++) {
                repeat_writes(&record->uses[i]);
            }
            TAILQ_REMOVE(&records, record, by_age);
            TAILQ_INSERT_HEAD(&records, record, by_age);
            free_record(open_record);
            return record->result.data;
        }
        like = like ? like : record;
        if (++alike == MOST_PER_KEY) {
            drop_record(record);
        }
    }
    look_before_work(like);
    return NULL;
}

// A __managed__ variable is two buffers, so what is read as one may have been written as the other.
static bool is_written_by_alias(const Record *record, const PtxBuffer *buffer) {
    for (size_t i = 0; host_can_reach(buffer) && i < record->use_count; i++) {
        const PtxBuffer *other = buffer_of(&record->uses[i]);
        if (other && other != buffer && record->uses[i].is_written &&
            (uintptr_t)other->data < (uintptr_t)buffer->data + buffer->bytes &&
            (uintptr_t)buffer->data < (uintptr_t)other->data + other->bytes) {
            return true;
        }
    }
    return false;
}

// Settles what the work did to each buffer, and returns the bytes that snapshots would need. A
// buffer that has come and gone meanwhile was the executor's own.
static double settle_uses(Record *record) {
    const PtxMemory *memory = running_journal()->memory;
    for (size_t i = 0; i < memory->buffer_count; i++) {
        if (memory->buffers[i] && memory->buffers[i]->is_void) {
            BufferUse *use = use_of(memory->buffers[i]);
            use->is_void = true;
            use->is_written |= use->is_read && !use->was_void; // Its unwritten bytes were cleared.
        }
    }
    double bytes = 0;
    record->can_repeat = true;
    for (size_t i = 0; i < record->use_count; i++) {
        BufferUse *use = &record->uses[i];
        const PtxBuffer *buffer = buffer_of(use);
        use->is_read &= buffer != NULL;
        use->is_written &= buffer != NULL;
        if (use->is_read && use->is_written && !use->before) {
            use->before = last_known_contents(buffer);
            record->can_repeat &= use->before != NULL;
        }
        if (use->is_written) {
            note_contents(buffer, NULL);
        }
        if (is_touched(use)) {
            record->can_repeat &= !is_written_by_alias(record, buffer);
            bytes += (double)buffer->bytes;
        }
    }
    return bytes;
}

// Returns the bytes that the masks then take.
static size_t shrink_masks(BufferUse *use, size_t buffer_bytes) {
    size_t kept = use->page_count * sizeof(uint64_t *);
    use->is_all_written = use->page_count > 0;
    for (size_t page = 0; page < use->page_count; page++) {
        const size_t start = page * PTX_PAGE_BYTES;
        bool is_whole = use->masks[page] != NULL;
        for (size_t at = start; is_whole && at < start + PTX_PAGE_BYTES && at < buffer_bytes;
             at += 64) {
            is_whole = use->masks[page][(at - start) / 64] == ptx_bits_from(at, buffer_bytes);
        }
        kept += use->masks[page] && !is_whole ? MASK_BYTES : 0;
        use->is_all_written &= is_whole;
        if (is_whole) {
            free(use->masks[page]);
            use->masks[page] = whole_page;
        }
    }
    return kept;
}

bool end_record(double worth, WorkResult result) {
    Record *record = open_record;
    const bool is_worth_it = settle_uses(record) < worth;
    map_free(&use_numbers);
    if (!is_worth_it) {
        free_record(record);
        return false;
    }
    record->bytes = sizeof *record + record->key.length + record->use_count * sizeof(BufferUse);
    for (size_t i = 0; i < record->use_count; i++) {
        BufferUse *use = &record->uses[i];
        if (use->is_written) {
            record->bytes += shrink_masks(use, buffer_of(use)->bytes);
            use->after = record->can_repeat ? take_snapshot(buffer_of(use)) : NULL;
        } else if (use->is_read && record->can_repeat && !use->before) {
            use->before = take_snapshot(buffer_of(use));
        }
    }
    if (record->can_repeat) {
        record->result = result;
        record->bytes += result.bytes;
    }
    make_room_for_snapshot(record->bytes);
    TAILQ_INSERT_HEAD(&records, record, by_age);
    record_count++;
    bytes_in_records += record->bytes;
    return record->can_repeat;
}
