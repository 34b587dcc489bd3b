// Which bytes each piece of pending work uses, and the conflicts between those uses.
//
// A footprint has a bit for each byte of one page that one piece of work uses in one way, on one
// line. Every page of a buffer has a list of them, newest first. When a piece of work has run, each
// of its footprints is held against the older ones on the same page. If the older work comes before
// it, the newer footprint takes over the bytes that they share, since whatever conflicts with the
// older use will conflict with the newer too. That keeps the lists short. If nothing orders the
// two, a byte that they share is a race, unless both only read it or both use atomics.
//
// The host's own accesses are held against the same lists. Footprints go when the host has waited
// for their work, so any that an access meets is a missing wait.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cli/explain/queue/queue.h"

enum { PAGE_WORDS = PTX_PAGE_BYTES / 64, BITS_BYTES = PTX_PAGE_BYTES / 8 };

typedef LIST_HEAD(, Footprint) Footprints;

typedef struct WatchedBuffer {
    const PtxBuffer *buffer;
    size_t index, bytes;    // The buffer's, which a kernel's free() may release at any time.
    uintptr_t host_address; // 0 if the host cannot reach it.
    bool is_from_pool;
    SimTrace allocation;
    Footprints *pages;
    LIST_ENTRY(WatchedBuffer) of_host;
} WatchedBuffer;

typedef struct Footprint {
    QueuedWork *work;
    WatchedBuffer *watched;
    size_t page;
    MemoryUse use;
    PtxLine line;
    bool is_doubtful;
    bool is_flag; // A kernel's store of no more than one word, which left `value` there.
    uint64_t value;
    LIST_ENTRY(Footprint) of_page, of_work;
    bool is_whole; // It has every byte of the page, and no bits.
    uint64_t bits[];
} Footprint;

static WatchedBuffer **by_index;
static size_t index_count;
static LIST_HEAD(, WatchedBuffer) reachable_by_host;

static WatchedBuffer **place_of(const PtxBuffer *buffer) {
    while (index_count <= buffer->index) {
        by_index = grow_array(by_index, index_count++, sizeof(WatchedBuffer *));
    }
    return &by_index[buffer->index];
}

static WatchedBuffer *watched_of(const PtxBuffer *buffer) {
    WatchedBuffer **place = place_of(buffer);
    if (!*place) {
        *place = allocate(1, sizeof **place);
        **place = (WatchedBuffer){
            buffer, buffer->index, buffer->bytes,
            .pages = allocate(buffer->bytes / PTX_PAGE_BYTES + 1, sizeof(Footprints))};
    }
    return *place;
}

void watch_buffer(const PtxBuffer *buffer, const PtxBuffer *same_bytes, bool is_from_pool) {
    WatchedBuffer *watched = watched_of(same_bytes ? same_bytes : buffer);
    *place_of(buffer) = watched;
    watched->is_from_pool = is_from_pool;
    watched->allocation = same_bytes ? (SimTrace){0} : sim_trace();
    if (buffer->is_borrowed) {
        watched->host_address = buffer->address;
        LIST_INSERT_HEAD(&reachable_by_host, watched, of_host);
    }
}

bool host_can_reach(const PtxBuffer *buffer) {
    return *place_of(buffer) && (*place_of(buffer))->host_address;
}

void describe_buffer(const PtxBuffer *buffer, HostFault *fault) {
    memcpy(fault->buffer, buffer->name, sizeof fault->buffer);
    fault->allocation = watched_of(buffer)->allocation;
}

// A buffer's page may lie across two of the host's.
static void count_for_host(const Footprint *print, uint32_t change) {
    const uintptr_t start = print->watched->host_address + print->page * PTX_PAGE_BYTES;
    for (size_t end = 0; print->watched->host_address && end < 2; end++) {
        const size_t page = watched_page_of(start + end * (PTX_PAGE_BYTES - 1));
        watched_pages[0][page] += print->use == USE_READ ? 0 : change;
        watched_pages[1][page] += change;
    }
}

static void drop(Footprint *print) {
    count_for_host(print, UINT32_MAX);
    LIST_REMOVE(print, of_page);
    LIST_REMOVE(print, of_work);
    free(print);
}

// With no buffer, this drops them all.
static void drop_on_buffer(QueuedWork *work, const WatchedBuffer *watched) {
    for (Footprint *print = LIST_FIRST(&work->footprints), *next; print; print = next) {
        next = LIST_NEXT(print, of_work);
        if (!watched || print->watched == watched) {
            drop(print);
        }
    }
}

void drop_footprints(QueuedWork *work) {
    drop_on_buffer(work, NULL);
}

static uint64_t word_of(const Footprint *print, size_t word) {
    return print->is_whole ? UINT64_MAX : print->bits[word];
}

static Footprint *footprint_on(QueuedWork *work, WatchedBuffer *watched, size_t page, MemoryUse use,
                               PtxLine line, bool is_whole) {
    Footprint *print = LIST_FIRST(&watched->pages[page]);
    for (; print && print->work == work; print = LIST_NEXT(print, of_page)) {
        if (print->use == use && print->line.number == line.number &&
            print->line.file == line.file) {
            return print;
        }
    }
    print = allocate(1, sizeof *print + (is_whole ? 0 : BITS_BYTES));
    *print = (Footprint){work, watched, page, use, line, work->has_read_void, .is_whole = is_whole};
    LIST_INSERT_HEAD(&watched->pages[page], print, of_page);
    LIST_INSERT_HEAD(&work->footprints, print, of_work);
    count_for_host(print, 1);
    return print;
}

static void add_bytes(QueuedWork *work, WatchedBuffer *watched, size_t at, size_t end,
                      MemoryUse use, PtxLine line) {
    while (at < end) {
        const size_t page = at / PTX_PAGE_BYTES;
        const size_t next = (page + 1) * PTX_PAGE_BYTES;
        const size_t stop = end < next ? end : next;
        Footprint *print =
            footprint_on(work, watched, page, use, line, stop - at == PTX_PAGE_BYTES);
        for (; !print->is_whole && at < stop; at = (at | 63) + 1) {
            print->bits[at / 64 % PAGE_WORDS] |= ptx_bits_from(at, stop);
        }
        at = stop;
    }
}

// NULL if nothing could conflict with this work there.
static WatchedBuffer *watched_for(const QueuedWork *work, const PtxBuffer *buffer) {
    const WatchedBuffer *known = *place_of(buffer);
    return work->is_alone_on_device && !(known && (known->host_address || known->is_from_pool))
               ? NULL
               : watched_of(buffer);
}

void add_footprint(QueuedWork *work, const PtxBuffer *buffer, size_t offset, size_t bytes,
                   MemoryUse use) {
    WatchedBuffer *watched = watched_for(work, buffer);
    if (watched) {
        add_bytes(work, watched, offset, offset + bytes, use, (PtxLine){0});
    }
}

bool add_kernel_footprint(void *work, const PtxGlobalAccess *access) {
    const MemoryUse use = access->is_atomic ? USE_ATOMIC : access->is_write ? USE_WRITE : USE_READ;
    WatchedBuffer *watched = watched_for(work, access->buffer);
    for (uint32_t lanes = watched ? access->lanes : 0; lanes;) {
        size_t offset = 0;
        const size_t bytes = take_run_of_lanes(access, &lanes, &offset);
        add_bytes(work, watched, offset, offset + bytes, use, access->line);
    }
    ((QueuedWork *)work)->has_read_void |= use != USE_WRITE && access->buffer->is_void;
    return watched != NULL;
}

// Oldest first, and without those on buffers that a kernel has freed. The caller frees the array.
static Footprint **list_footprints(const QueuedWork *work, size_t *count) {
    Footprint *print = NULL;
    *count = 0;
    LIST_FOREACH(print, &work->footprints, of_work) {
        *count += running_journal()->memory->buffers[print->watched->index] != NULL;
    }
    Footprint **prints = allocate(*count + 1, sizeof(Footprint *));
    size_t left = *count;
    LIST_FOREACH(print, &work->footprints, of_work) {
        if (running_journal()->memory->buffers[print->watched->index]) {
            prints[--left] = print;
        }
    }
    return prints;
}

// Its bits follow it, unless all of them are set.
typedef struct {
    size_t index, page;
    PtxLine line;
    MemoryUse use;
    bool is_doubtful, has_bits;
} SavedFootprint;

void save_footprints(const QueuedWork *work, Text *saved) {
    size_t count = 0;
    Footprint **prints = list_footprints(work, &count);
    for (size_t i = 0; i < count; i++) {
        const Footprint *print = prints[i];
        SavedFootprint head = {print->watched->index, print->page, print->line, print->use,
                               print->is_doubtful};
        for (size_t word = 0; word < PAGE_WORDS; word++) {
            head.has_bits |= word_of(print, word) != UINT64_MAX;
        }
        text_add_bytes(saved, (const char *)&head, sizeof head);
        text_add_bytes(saved, (const char *)print->bits, head.has_bits ? BITS_BYTES : 0);
    }
    free(prints);
}

void add_saved_footprints(QueuedWork *work, const Text *saved) {
    for (size_t at = 0; at < saved->length;) {
        SavedFootprint head;
        memcpy(&head, saved->bytes + at, sizeof head);
        at += sizeof head;
        Footprint *print =
            footprint_on(work, by_index[head.index], head.page, head.use, head.line, false);
        print->is_doubtful = head.is_doubtful;
        if (head.has_bits) {
            memcpy(print->bits, saved->bytes + at, BITS_BYTES);
            at += BITS_BYTES;
        } else {
            memset(print->bits, 0xFF, BITS_BYTES);
        }
    }
}

// The first byte of the page that both use, or PTX_PAGE_BYTES.
static size_t first_common_byte(const Footprint *a, const Footprint *b) {
    for (size_t word = 0; word < PAGE_WORDS; word++) {
        const uint64_t common = word_of(a, word) & word_of(b, word);
        if (common) {
            return word * 64 + (size_t)__builtin_ctzll(common);
        }
    }
    return PTX_PAGE_BYTES;
}

static void take_over(const Footprint *newer, Footprint *older) {
    uint64_t left = 0;
    for (size_t word = 0; word < PAGE_WORDS; word++) {
        const uint64_t rest = word_of(older, word) & ~word_of(newer, word);
        left |= rest;
        if (!older->is_whole) {
            older->bits[word] = rest;
        }
    }
    if (!left) {
        QueuedWork *work = older->work;
        drop(older);
        drop_if_unused(work);
    }
}

static void note_flag(Footprint *print) {
    const size_t first = first_common_byte(print, print);
    size_t count = 0;
    for (size_t word = 0; word < PAGE_WORDS && count <= sizeof print->value; word++) {
        count += (size_t)__builtin_popcountll(word_of(print, word));
    }
    print->is_flag = count <= sizeof print->value &&
                     word_of(print, first / 64) == ptx_bits_from(first, first + count);
    if (print->is_flag) {
        memcpy(&print->value, print->watched->buffer->data + print->page * PTX_PAGE_BYTES + first,
               count);
    }
}

// A kernel that has an atomicMax or an atomicCAS may first read the word plainly, to see whether to
// try.
static bool reads_before_trying(const Footprint *reader, const Footprint *other) {
    const KernelEntry *kernel = reader->work->party.kernel;
    return reader->use == USE_READ && other->use == USE_ATOMIC && kernel && kernel->tries_atomics;
}

static bool is_harmless(const Footprint *a, const Footprint *b) {
    return (a->use == b->use && (a->use == USE_READ || a->use == USE_ATOMIC)) ||
           (a->is_flag && b->is_flag && a->value == b->value) || reads_before_trying(a, b) ||
           reads_before_trying(b, a);
}

// Whether both are kernels that can take a lock, and use atomics on the same word.
static bool share_a_lock(const QueuedWork *work, const QueuedWork *other) {
    if (!work->party.kernel || !work->party.kernel->can_lock || !other->party.kernel ||
        !other->party.kernel->can_lock) {
        return false;
    }
    const Footprint *ours = NULL;
    LIST_FOREACH(ours, &work->footprints, of_work) {
        for (const Footprint *older = LIST_NEXT(ours, of_page); older && ours->use == USE_ATOMIC;
             older = LIST_NEXT(older, of_page)) {
            if (older->work->slot == other->slot && older->use == USE_ATOMIC &&
                first_common_byte(ours, older) < PTX_PAGE_BYTES) {
                return true;
            }
        }
    }
    return false;
}

static Party party_of(const Footprint *print) {
    Party party = print->work->party;
    party.use = print->use;
    party.line = print->line;
    return party;
}

static HostFault *report(HostFaultKind kind, const Footprint *earlier, const Party *later,
                         size_t byte, bool is_doubtful) {
    HostFault fault = {earlier->work->is_staged ? HOST_STAGED_COPY : kind,
                       is_doubtful || earlier->is_doubtful, .earlier = party_of(earlier),
                       .later = *later, .offset = earlier->page * PTX_PAGE_BYTES + byte};
    describe_buffer(earlier->watched->buffer, &fault);
    return add_host_fault(&fault);
}

static void check_against_older(Footprint *print) {
    const QueuedWork *work = print->work;
    for (Footprint *older = LIST_NEXT(print, of_page), *next; older; older = next) {
        next = LIST_NEXT(older, of_page);
        if (older->work == work || older->work->is_running) {
            continue;
        }
        if (comes_before(older->work, work->clock)) {
            if (print->use == older->use || (print->use == USE_WRITE && !print->is_flag)) {
                take_over(print, older);
            }
            continue;
        }
        const size_t byte = first_common_byte(print, older);
        if (byte < PTX_PAGE_BYTES && !is_harmless(print, older) &&
            !share_a_lock(work, older->work)) {
            const Party later = party_of(print);
            report(HOST_STREAM_RACE, older, &later, byte, print->is_doubtful);
        }
    }
}

// A report should name the first access that conflicts.
void check_footprints(QueuedWork *work) {
    size_t count = 0;
    Footprint **prints = list_footprints(work, &count);
    for (size_t i = 0; i < count; i++) {
        if (prints[i]->use == USE_WRITE && work->party.kernel) {
            note_flag(prints[i]);
        }
        check_against_older(prints[i]);
    }
    free(prints);
}

// The first footprint that the host's use of those bytes conflicts with, and where in its page.
static const Footprint *find_conflict(const WatchedBuffer *watched, size_t at, size_t end,
                                      MemoryUse use, size_t *byte) {
    while (at < end) {
        const Footprint *print = LIST_FIRST(&watched->pages[at / PTX_PAGE_BYTES]);
        const size_t next = (at | (print ? 63 : PTX_PAGE_BYTES - 1)) + 1;
        for (; print; print = LIST_NEXT(print, of_page)) {
            const uint64_t common = word_of(print, at / 64 % PAGE_WORDS) & ptx_bits_from(at, end);
            if (common && (use != USE_READ || print->use != USE_READ) &&
                print->use != USE_ALLOCATE) {
                *byte = at % PTX_PAGE_BYTES / 64 * 64 + (size_t)__builtin_ctzll(common);
                return print;
            }
        }
        at = next;
    }
    return NULL;
}

static void check_host_bytes(WatchedBuffer *watched, size_t at, size_t end, const Party *host,
                             bool is_volatile) {
    size_t byte = 0;
    const Footprint *print = find_conflict(watched, at, end, host->use, &byte);
    if (!print) {
        return;
    }
    QueuedWork *work = print->work;
    const bool may_lead_to_atomic = host->use == USE_READ && print->use == USE_ATOMIC;
    if (is_volatile && host->use == USE_READ) {
        sim_host_wait(work->clock); // That is how the host polls a flag.
    } else if (is_volatile) {
        work->has_host_atomics = true;
        if (work->plain_read && work->plain_read->offset == at) {
            work->plain_read->is_withdrawn = true;
        }
    } else if (!may_lead_to_atomic || !(work->plain_read || work->has_host_atomics)) {
        Party traced = *host;
        traced.trace = sim_trace();
        HostFault *fault = report(HOST_MISSING_WAIT, print, &traced, byte, false);
        if (fault && may_lead_to_atomic) {
            work->plain_read = fault;
        } else {
            drop_on_buffer(work, watched); // The loop's next element is the same fault.
        }
    }
}

void check_host_use(uintptr_t address, size_t bytes, MemoryUse use, bool is_volatile) {
    static Party host = {BY_HOST};
    host.use = use;
    WatchedBuffer *watched = NULL;
    LIST_FOREACH(watched, &reachable_by_host, of_host) {
        const uintptr_t start = watched->host_address;
        if (address >= start + watched->bytes || address + bytes <= start) {
            continue;
        }
        const size_t at = address > start ? address - start : 0;
        const size_t past = address + bytes - start;
        const size_t end = past < watched->bytes ? past : watched->bytes;
        // While a host function runs, the other threads may be working for it.
        if (running_host_function && !is_volatile) {
            add_bytes(running_host_function, watched, at, end, use, (PtxLine){0});
        } else if (host_function_count == 0) {
            check_host_bytes(watched, at, end, &host, is_volatile);
        }
    }
}

void unwatch_buffer(const PtxBuffer *buffer, const char *call, bool is_in_stream) {
    WatchedBuffer *watched = watched_of(buffer);
    if (!is_in_stream) {
        Party host = {BY_CALL, .use = USE_FREE};
        snprintf(host.call, sizeof host.call, "%s", call);
        check_host_bytes(watched, 0, watched->bytes, &host, false);
    }
    for (size_t page = 0; page <= watched->bytes / PTX_PAGE_BYTES; page++) {
        for (Footprint *print = LIST_FIRST(&watched->pages[page]), *next; print; print = next) {
            next = LIST_NEXT(print, of_page);
            drop(print);
        }
    }
    if (watched->host_address) {
        LIST_REMOVE(watched, of_host);
    }
    *place_of(buffer) = NULL;
    free(watched->pages);
    free(watched);
}
