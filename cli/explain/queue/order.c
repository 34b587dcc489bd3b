// Which work comes after which, by CUDA's rules for streams and events.
//
// Each stream numbers its work 1, 2, 3 and so on. A clock has one such number per stream, and
// stands for all the work up to those numbers. A stream's clock says what its next work will come
// after, an event is a copy of a clock, and to wait for a clock is to take the larger of each pair
// of numbers.
//
// The host has a clock too, of the work that it has waited for, and whatever it queues comes after
// that. Its threads share that clock, since they can tell each other things in ways that we cannot
// see.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cli/explain/queue/queue.h"

struct SimClock {
    double end_us; // When all of that work is predicted to have ended.
    size_t count;
    uint64_t ticks[];
};

struct SimStream {
    char name[sizeof((Party){0}).stream];
    size_t slot; // Its place in every clock.
    bool is_blocking, is_destroyed;
    SimClock *clock;
    TAILQ_HEAD(, QueuedWork) pending;
    uint64_t *untimed; // The numbers of its work that has no time, in order.
    size_t untimed_count;
};

// What a kernel has printed, until CUDA would flush it.
typedef struct Printed {
    QueuedWork work;
    Text text;
    STAILQ_ENTRY(Printed) next;
} Printed;

static SimStream **streams;
static size_t stream_count;
static SimStream *legacy;
static SimClock *waited, *polled;
static STAILQ_HEAD(PrintedList, Printed) unflushed = STAILQ_HEAD_INITIALIZER(unflushed);
static PtxError raised_error, seen_error;

_Thread_local QueuedWork *running_host_function;
_Atomic uint32_t host_function_count;

// NULL is the clock of no work.
static uint64_t tick_of(const SimClock *clock, size_t slot) {
    return clock && slot < clock->count ? clock->ticks[slot] : 0;
}

static void join(SimClock **clock, const SimClock *other) {
    const size_t count = *clock ? (*clock)->count : 0;
    const double end_us = *clock ? (*clock)->end_us : 0;
    if (!*clock || count < stream_count) {
        *clock = resize(*clock, 1, sizeof(SimClock) + stream_count * sizeof(uint64_t));
        memset((*clock)->ticks + count, 0, (stream_count - count) * sizeof(uint64_t));
        (*clock)->count = stream_count;
    }
    (*clock)->end_us = fmax(end_us, other ? other->end_us : 0);
    for (size_t slot = 0; slot < stream_count; slot++) {
        if (tick_of(other, slot) > (*clock)->ticks[slot]) {
            (*clock)->ticks[slot] = tick_of(other, slot);
        }
    }
}

static bool includes(const SimClock *clock, const SimClock *part) {
    for (size_t slot = 0; slot < stream_count; slot++) {
        if (tick_of(part, slot) > tick_of(clock, slot)) {
            return false;
        }
    }
    return true;
}

bool comes_before(const QueuedWork *earlier, const SimClock *clock) {
    return earlier->tick <= tick_of(clock, earlier->slot);
}

// A destroyed stream that has finished passes its slot and its numbers on, which keeps clocks
// short.
static SimStream *add_stream(bool is_blocking, const char *name) {
    size_t slot = 0;
    while (slot < stream_count &&
           !(streams[slot]->is_destroyed && includes(waited, streams[slot]->clock) &&
             TAILQ_EMPTY(&streams[slot]->pending))) {
        slot++;
    }
    if (slot == stream_count) {
        streams = grow_array(streams, stream_count, sizeof(SimStream *));
        streams[stream_count++] = allocate(1, sizeof(SimStream));
    }
    SimStream *stream = streams[slot];
    *stream = (SimStream){.slot = slot,
                          .is_blocking = is_blocking,
                          .clock = stream->clock,
                          .untimed = stream->untimed,
                          .untimed_count = stream->untimed_count};
    snprintf(stream->name, sizeof stream->name, "%s", name);
    TAILQ_INIT(&stream->pending);
    return stream;
}

SimStream *sim_new_stream(bool is_blocking) {
    static size_t count;
    sim_lock();
    char *name = format_string("%sstream %zu", is_blocking ? "" : "non-blocking ", ++count);
    SimStream *stream = add_stream(is_blocking, name);
    sim_unlock();
    free(name);
    return stream;
}

SimStream *sim_default_stream(bool is_per_thread) {
    static _Thread_local SimStream *own;
    static size_t threads;
    sim_lock();
    if (is_per_thread && !own) {
        char *name = format_string("the default stream of thread %zu", ++threads);
        own = add_stream(true, name);
        free(name);
    } else if (!is_per_thread && !legacy) {
        legacy = add_stream(true, "the default stream");
    }
    sim_unlock();
    return is_per_thread ? own : legacy;
}

void sim_destroy_stream(SimStream *stream) {
    sim_lock();
    stream->is_destroyed = true;
    sim_unlock();
}

// The legacy default stream waits for every blocking stream.
SimClock *sim_stream_clock(const SimStream *stream) {
    SimClock *clock = NULL;
    sim_lock();
    join(&clock, waited);
    for (size_t slot = 0; slot < stream_count; slot++) {
        const SimStream *other = streams[slot];
        if (!stream || other == stream || (stream == legacy && other->is_blocking)) {
            join(&clock, other->clock);
        }
    }
    sim_unlock();
    return clock;
}

// A blocking stream waits for the legacy one only once something is put in it.
void sim_stream_wait(SimStream *stream, const SimClock *clock) {
    sim_lock();
    SimClock *before = sim_stream_clock(stream);
    join(&stream->clock, before);
    join(&stream->clock, stream->is_blocking && legacy ? legacy->clock : NULL);
    join(&stream->clock, clock);
    sim_unlock();
    free(before);
}

void drop_if_unused(QueuedWork *work) {
    if (LIST_EMPTY(&work->footprints)) {
        TAILQ_REMOVE(&streams[work->slot]->pending, work, of_stream);
        free(work->clock);
        free(work);
    }
}

static void drop_finished_work(void) {
    for (size_t slot = 0; slot < stream_count; slot++) {
        for (QueuedWork *work = TAILQ_FIRST(&streams[slot]->pending), *next;
             work && !work->is_running && comes_before(work, waited); work = next) {
            next = TAILQ_NEXT(work, of_stream);
            drop_footprints(work);
            drop_if_unused(work);
        }
    }
}

void sim_host_wait(const SimClock *clock) {
    sim_lock();
    join(&waited, clock);
    drop_finished_work();
    seen_error = raised_error;
    sim_unlock();
}

// A program that asks once and ignores the answer has not waited, and one that keeps asking has.
bool sim_poll(const SimClock *clock) {
    sim_lock();
    join(&polled, waited);
    const bool is_finished = includes(polled, clock);
    join(&polled, clock);
    if (is_finished) {
        sim_host_wait(clock);
    }
    sim_unlock();
    return is_finished;
}

QueuedWork *begin_work(SimStream *stream, Actor actor, const char *call, const SimTrace *trace) {
    sim_stream_wait(stream, NULL);
    QueuedWork *work = allocate(1, sizeof *work);
    *work = (QueuedWork){{actor, .trace = trace ? *trace : sim_trace()},
                         stream->slot,
                         ++stream->clock->ticks[stream->slot],
                         .is_running = true};
    snprintf(work->party.call, sizeof work->party.call, "%s", call);
    memcpy(work->party.stream, stream->name, sizeof stream->name);
    join(&work->clock, stream->clock);
    work->is_alone_on_device = stream == legacy && !running_journal()->has_non_blocking_streams;
    TAILQ_INSERT_TAIL(&stream->pending, work, of_stream);
    return work;
}

double ready_at_us(const QueuedWork *work) {
    return work->clock->end_us;
}

void set_end_us(QueuedWork *work, double us, bool holds_host) {
    work->clock->end_us = streams[work->slot]->clock->end_us = us;
    if (holds_host) {
        join(&waited, &(SimClock){.end_us = us});
    }
}

void leave_untimed(const QueuedWork *work) {
    SimStream *stream = streams[work->slot];
    stream->untimed = grow_array(stream->untimed, stream->untimed_count, sizeof(uint64_t));
    stream->untimed[stream->untimed_count++] = work->tick;
}

static size_t count_untimed(const SimStream *stream, const SimClock *clock) {
    size_t count = stream->untimed_count;
    while (count > 0 && stream->untimed[count - 1] > tick_of(clock, stream->slot)) {
        count--;
    }
    return count;
}

double sim_elapsed_ms(const SimClock *first, const SimClock *second) {
    bool is_untimed = false;
    sim_lock();
    for (size_t slot = 0; slot < stream_count; slot++) {
        is_untimed |= count_untimed(streams[slot], first) != count_untimed(streams[slot], second);
    }
    sim_unlock();
    running_journal()->has_timed_libraries |= is_untimed;
    running_journal()->has_timed_events |= !is_untimed;
    return is_untimed ? NAN : (second->end_us - first->end_us) / 1000;
}

void end_work(QueuedWork *work) {
    work->is_running = false;
    if (comes_before(work, waited)) { // A host function can be waited for while it runs.
        drop_finished_work();
    } else {
        check_footprints(work);
        drop_if_unused(work);
    }
}

void keep_printed(const QueuedWork *work, Text *printed) {
    if (printed->length > 0) {
        Printed *kept = allocate(1, sizeof *kept);
        *kept = (Printed){{work->party, work->slot, work->tick}, *printed};
        STAILQ_INSERT_TAIL(&unflushed, kept, next);
        *printed = (Text){0};
    }
}

static void flush_printed(const SimClock *clock) {
    struct PrintedList all = STAILQ_HEAD_INITIALIZER(all);
    STAILQ_CONCAT(&all, &unflushed);
    for (Printed *printed; (printed = STAILQ_FIRST(&all));) {
        STAILQ_REMOVE_HEAD(&all, next);
        if (comes_before(&printed->work, clock)) {
            fwrite(printed->text.bytes, 1, printed->text.length, stdout);
            text_free(&printed->text);
            free(printed);
        } else {
            STAILQ_INSERT_TAIL(&unflushed, printed, next);
        }
    }
}

void sim_flush_printf(void) {
    static SimClock *flushed;
    sim_lock();
    if (!includes(flushed, waited)) {
        join(&flushed, waited);
        flush_printed(waited);
    }
    sim_unlock();
}

void report_unflushed(void) {
    const Printed *printed = NULL;
    STAILQ_FOREACH(printed, &unflushed, next) {
        HostFault fault = {HOST_LOST_OUTPUT, .later = printed->work.party};
        snprintf(fault.output, sizeof fault.output, "%.*s", (int)strcspn(printed->text.bytes, "\n"),
                 printed->text.bytes);
        add_host_fault(&fault);
    }
}

void sim_call_host(const char *call, SimStream *stream, void (*function)(void *, PtxError),
                   void *context) {
    sim_lock();
    QueuedWork *work = begin_work(stream, BY_HOST_FUNCTION, call, NULL);
    flush_printed(work->clock);
    const PtxError error = raised_error;
    running_host_function = work;
    host_function_count++;
    sim_unlock();

    function(context, error);

    sim_lock();
    running_host_function = NULL;
    end_work(work);
    host_function_count--;
    sim_unlock();
}

// A host function that signals to another thread may be how the program waits for its stream.
void sim_host_signals(void) {
    if (running_host_function) {
        sim_lock();
        check_footprints(running_host_function);
        join(&waited, running_host_function->clock);
        drop_finished_work();
        sim_unlock();
    }
}

void set_kernel_error(PtxError error) {
    raised_error = raised_error ? raised_error : error;
}

void sim_reset(void) {
    PtxMemory *memory = sim_lock();
    for (size_t i = 0; i < memory->buffer_count; i++) {
        if (memory->buffers[i] && memory->buffers[i]->is_from_heap) {
            ptx_release(memory, memory->buffers[i]);
        }
    }
    memory->heap_bytes = memory->used_heap_bytes = 0;
    memory->has_used_heap = false;
    raised_error = seen_error = PTX_NO_ERROR;
    sim_unlock();
}

PtxError kernel_error(void) {
    return raised_error;
}

PtxError sim_sticky_error(void) {
    sim_lock();
    const PtxError error = seen_error;
    sim_unlock();
    return error;
}
