// The GPU's queue of work, as `explain` keeps it in the program's process.
//
// Each launch, copy and host function is carried out at once, when the program asks for it. On a
// GPU it would run later, so it stays pending here until the host has waited for it. order.c knows
// which work comes after which, and footprints.c which bytes each piece of pending work uses. A
// wait is missing wherever two uses of one byte have no order, and at least one of them changes it.
// That depends only on the calls that the program makes, and never on timing.
#ifndef WARPLAB_CLI_EXPLAIN_QUEUE_QUEUE_H
#define WARPLAB_CLI_EXPLAIN_QUEUE_QUEUE_H

#include <sys/queue.h>

#include "cli/explain/journal.h"

typedef struct QueuedWork {
    Party party;
    size_t slot; // Its stream's.
    uint64_t tick;
    SimClock *clock; // It comes after all of that, and is the last of it.
    bool is_running, is_staged;
    bool is_alone_on_device; // No other stream can overlap with it, so only the host can.
    bool has_read_void;

    // The host may use atomics beside a kernel's, and then first read the word plainly. Such a read
    // is a fault until an atomic on the same word shows what it was for.
    HostFault *plain_read;
    bool has_host_atomics;

    LIST_HEAD(, Footprint) footprints;
    TAILQ_ENTRY(QueuedWork) of_stream;
} QueuedWork;

// simulator.c
Journal *running_journal(void);
const TimedCard *running_rates(void);
HostFault *add_host_fault(const HostFault *fault); // Returns where it is kept, if it is new.
PRINTF_LIKE(1, 2) _Noreturn void give_up(const char *format, ...);

// All that follows needs the lock.

// order.c
// With no trace, it takes the present one.
QueuedWork *begin_work(SimStream *stream, Actor actor, const char *call, const SimTrace *trace);
void end_work(QueuedWork *work);
void drop_if_unused(QueuedWork *work); // Once it has no footprints, nothing can conflict with it.
double ready_at_us(const QueuedWork *work); // When all that it comes after has ended.
void set_end_us(QueuedWork *work, double us, bool holds_host);
void leave_untimed(const QueuedWork *work); // No time can be predicted for it.
bool comes_before(const QueuedWork *earlier, const SimClock *clock);
void keep_printed(const QueuedWork *work, Text *printed);
void report_unflushed(void);
void set_kernel_error(PtxError error);
PtxError kernel_error(void); // Whether or not the host has seen it.

// The host function that this thread is in, or NULL; and the number that any thread is in.
extern _Thread_local QueuedWork *running_host_function;
extern _Atomic uint32_t host_function_count;

// timeline.c
void schedule_kernel(QueuedWork *work, const SimShape *shape, double us);
void schedule_copy(QueuedWork *work, const SimCopy *copy);

// buffers.c: called after each launch.
void note_void_results(const KernelEntry *kernel, PtxError error);

// footprints.c
void watch_buffer(const PtxBuffer *buffer, const PtxBuffer *same_bytes, bool is_from_pool);
void unwatch_buffer(const PtxBuffer *buffer, const char *call, bool is_in_stream);
bool host_can_reach(const PtxBuffer *buffer);
void describe_buffer(const PtxBuffer *buffer, HostFault *fault);
void add_footprint(QueuedWork *work, const PtxBuffer *buffer, size_t offset, size_t bytes,
                   MemoryUse use);
bool add_kernel_footprint(void *work,
                          const PtxGlobalAccess *access);  // False if it needs none there.
void save_footprints(const QueuedWork *work, Text *saved); // Before it ends.
void add_saved_footprints(QueuedWork *work, const Text *saved);
void check_footprints(QueuedWork *work);
void drop_footprints(QueuedWork *work);
void check_host_use(uintptr_t address, size_t bytes, MemoryUse use, bool is_volatile);

// Neighbouring lanes mostly use neighbouring bytes. This takes the first such run out of `lanes`,
// and returns its length.
static inline size_t take_run_of_lanes(const PtxGlobalAccess *access, uint32_t *lanes,
                                       size_t *offset) {
    const uint64_t start = access->address[__builtin_ctz(*lanes)];
    uint64_t end = start;
    for (; *lanes && access->address[__builtin_ctz(*lanes)] - start <= end - start;
         *lanes &= *lanes - 1) {
        const uint64_t own_end = access->address[__builtin_ctz(*lanes)] + access->bytes;
        end = own_end > end ? own_end : end;
    }
    *offset = start - access->buffer->address;
    return end - start;
}

// For each page of the host's, by its number modulo WATCHED_PAGES: how many footprints a read ([0])
// and a write ([1]) could conflict with. host_accesses.c looks here first, without the lock.
enum { WATCHED_PAGES = 1 << 20 };
extern _Atomic uint32_t watched_pages[2][WATCHED_PAGES];

static inline size_t watched_page_of(uintptr_t address) {
    return address / PTX_PAGE_BYTES % WATCHED_PAGES;
}

#endif
