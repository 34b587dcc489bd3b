// Allocations and copies, and what they do to bytes that are unwritten or void.
//
// Data is void if a block that sampling skipped might have written it. On the device that is known
// per buffer. In pageable memory it is known for the ranges that copies have put it in.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cli/explain/queue/queue.h"
#include "cli/explain/repeats/repeats.h"

typedef struct {
    uint64_t start, end;
} HostRange;

static HostRange *void_ranges;
static size_t void_range_count;

// A fault can only name a buffer by the call that made it.
static void name_buffer(PtxBuffer *buffer, const char *call) {
    static size_t count;
    snprintf(buffer->name, sizeof buffer->name, "buffer %zu (%s)", ++count, call);
}

static void use_whole(const char *call, const PtxBuffer *buffer, SimStream *stream, MemoryUse use) {
    QueuedWork *work = begin_work(stream, BY_CALL, call, NULL);
    add_footprint(work, buffer, 0, buffer->bytes, use);
    end_work(work);
}

PtxBuffer *sim_allocate(const char *call, size_t bytes, SimStream *stream) {
    PtxMemory *memory = sim_lock();
    PtxBuffer *buffer = ptx_allocate(memory, bytes, "");
    if (buffer) {
        name_buffer(buffer, call);
        ptx_mark_unwritten(buffer);
        watch_buffer(buffer, NULL, stream != NULL);
    } else if (bytes <= memory->most_bytes - memory->used_bytes) {
        give_up("%s asks for %zu MiB, which the card has room for and this machine has not. Try "
                "smaller sizes, or a smaller card such as --gpu T4",
                call, bytes >> 20);
    }
    if (buffer && stream) {
        use_whole(call, buffer, stream, USE_ALLOCATE);
    }
    sim_unlock();
    return buffer;
}

PtxBuffer *sim_share(const char *call, void *data, size_t bytes) {
    PtxBuffer *buffer = ptx_borrow(sim_lock(), data, bytes, "");
    name_buffer(buffer, call);
    watch_buffer(buffer, NULL, false);
    sim_unlock();
    return buffer;
}

PtxBuffer *sim_share_variable(PtxBuffer *variable) {
    PtxBuffer *buffer = ptx_borrow(sim_lock(), variable->data, variable->bytes, variable->name);
    watch_buffer(buffer, variable, false);
    sim_unlock();
    return buffer;
}

void sim_release(const char *call, PtxBuffer *buffer, SimStream *stream) {
    PtxMemory *memory = sim_lock();
    if (stream) {
        use_whole(call, buffer, stream, USE_FREE);
    }
    unwatch_buffer(buffer, call, stream != NULL);
    drop_records_of(buffer);
    ptx_release(memory, buffer);
    sim_unlock();
}

static uint64_t row_address(const SimCopy *copy, const SimPlace *place, size_t row) {
    return place->address + row / copy->height * place->slice_pitch +
           row % copy->height * place->pitch;
}

static HostRange range_of(const SimCopy *copy, const SimPlace *place) {
    return (HostRange){place->address,
                       row_address(copy, place, copy->height * copy->depth - 1) + copy->width};
}

static bool is_void(const SimCopy *copy, const SimPlace *place) {
    const HostRange range = range_of(copy, place);
    bool overlaps = false;
    for (size_t i = 0; i < void_range_count; i++) {
        overlaps |= void_ranges[i].start < range.end && range.start < void_ranges[i].end;
    }
    return place->buffer ? place->buffer->is_void : overlaps;
}

static void add_void_range(HostRange range) {
    if (range.start < range.end) {
        void_ranges = grow_array(void_ranges, void_range_count, sizeof range);
        void_ranges[void_range_count++] = range;
    }
}

static void clear_void_range(HostRange good) {
    HostRange *old = void_ranges;
    const size_t count = void_range_count;
    void_ranges = NULL;
    void_range_count = 0;
    for (size_t i = 0; i < count; i++) {
        add_void_range(
            (HostRange){old[i].start, old[i].end < good.start ? old[i].end : good.start});
        add_void_range((HostRange){old[i].start > good.end ? old[i].start : good.end, old[i].end});
    }
    free(old);
}

static void carry_void(const SimCopy *copy, bool is_source_void) {
    PtxBuffer *target = copy->to.buffer;
    const HostRange range = range_of(copy, &copy->to);
    const size_t bytes = copy->width * copy->height * copy->depth;
    if (target) {
        target->is_void = is_source_void || (target->is_void && bytes < target->bytes);
    } else if (is_source_void || bytes == range.end - range.start) {
        clear_void_range(range);
        add_void_range(is_source_void ? range : (HostRange){0});
    }
    running_journal()->has_received_void |= is_source_void && (!target || target->is_borrowed);
}

// The host can read managed and pinned memory without a call. An error is a result, too.
void note_void_results(const KernelEntry *kernel, PtxError error) {
    Journal *journal = running_journal();
    for (size_t i = 0; journal->has_skipped_blocks && i < journal->memory->buffer_count; i++) {
        const PtxBuffer *buffer = journal->memory->buffers[i];
        journal->has_received_void |= buffer && buffer->is_void && host_can_reach(buffer);
    }
    for (size_t i = 0; error && i < kernel->faults.count; i++) {
        journal->has_received_void |= kernel->faults.items[i].is_doubtful;
    }
}

static size_t offset_of_row(const SimCopy *copy, const SimPlace *place, size_t row) {
    return row_address(copy, place, row) - place->buffer->address;
}

// Part of a copy may well be padding or spare room, which the program then ignores.
static void check_written(const SimCopy *copy, const QueuedWork *work) {
    const PtxBuffer *source = copy->from.buffer;
    size_t unwritten = 0;
    for (size_t row = 0; row < copy->height * copy->depth; row++) {
        unwritten +=
            ptx_count_unwritten(source, offset_of_row(copy, &copy->from, row), copy->width);
    }
    const size_t bytes = copy->width * copy->height * copy->depth;
    if (unwritten > 0) {
        HostFault fault = {unwritten == bytes ? HOST_UNWRITTEN : HOST_PARTLY_UNWRITTEN,
                           .later = work->party, .offset = offset_of_row(copy, &copy->from, 0),
                           .bytes = bytes, .unwritten_bytes = unwritten};
        describe_buffer(source, &fault);
        add_host_fault(&fault);
    }
}

static void *use_row(QueuedWork *work, const SimCopy *copy, const SimPlace *place, size_t row,
                     MemoryUse use) {
    const uint64_t address = row_address(copy, place, row);
    if (!place->buffer) {
        return (void *)(uintptr_t)address; // NOLINT(performance-no-int-to-ptr)
    }
    add_footprint(work, place->buffer, offset_of_row(copy, place, row), copy->width, use);
    return ptx_bytes_at(running_journal()->memory, address, copy->width);
}

void sim_copy(const SimCopy *copy) {
    sim_lock();
    QueuedWork *work = begin_work(copy->stream, BY_CALL, copy->call, NULL);
    work->is_staged = copy->is_staged;
    PtxBuffer *target = copy->to.buffer;
    const PtxBuffer *source = copy->from.buffer;
    const bool is_source_void = copy->from.address && is_void(copy, &copy->from);
    if (source && (!target || target->is_borrowed) && !is_source_void && !kernel_error()) {
        check_written(copy, work);
    }
    // A benchmark may clear a large buffer before every launch, only to empty the cache.
    const bool fills_target = target && !copy->from.address && copy->width == target->bytes;
    const bool is_needless = fills_target && is_filled_with(target, (uint8_t)copy->value);
    for (size_t row = 0; row < copy->height * copy->depth; row++) {
        void *to = use_row(work, copy, &copy->to, row, USE_WRITE);
        if (copy->from.address) {
            memmove(to, use_row(work, copy, &copy->from, row, USE_READ), copy->width);
        } else if (!is_needless) {
            memset(to, copy->value, copy->width);
        }
        if (target && source && !is_source_void) {
            ptx_copy_written(target, offset_of_row(copy, &copy->to, row), source,
                             offset_of_row(copy, &copy->from, row), copy->width);
        } else if (target) {
            ptx_mark_written(target, offset_of_row(copy, &copy->to, row), copy->width);
        }
    }
    if (fills_target) {
        note_filled(target, (uint8_t)copy->value);
    } else if (target) {
        note_contents(target, NULL);
    }
    carry_void(copy, is_source_void);
    schedule_copy(work, copy);
    end_work(work);
    sim_unlock();
}
