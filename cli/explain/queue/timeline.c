// When each piece of work would run on the card. It starts once all that it comes after has ended
// and its engine is free: the SMs, or the copy engine of its direction. The host's own code takes
// no time here.
#include <math.h>

#include "cli/explain/queue/queue.h"

typedef enum { THE_SMS, THE_WAY_UP, THE_WAY_DOWN, ENGINE_COUNT } Engine;

// Work that needs only a `share` of its engine lets the next start that much sooner.
static void schedule(QueuedWork *work, Span span, Engine engine, double us, double share) {
    static double free_at_us[ENGINE_COUNT];
    Journal *journal = running_journal();
    span.start_us = fmax(ready_at_us(work), free_at_us[engine]);
    span.end_us = span.start_us + us;
    free_at_us[engine] = span.start_us + us * share;
    set_end_us(work, span.end_us, !span.kernel && span.copy <= COPY_PAGEABLE_DOWN);
    journal->end_us = fmax(journal->end_us, span.end_us);
    if (journal->span_count < MOST_SPANS) {
        journal->spans[journal->span_count++] = span;
    }
}

void schedule_kernel(QueuedWork *work, const SimShape *shape, double us) {
    const double blocks = (double)shape->grid[0] * shape->grid[1] * shape->grid[2];
    schedule(work, (Span){.kernel = work->party.kernel}, THE_SMS, us,
             fmin(1, blocks / sim_card()->sm_count));
}

// A memset, or a copy within the device, is a kernel at its floor.
static double device_us(const Ceilings *card, double bytes) {
    const double gb_s = bytes <= card->l2_kept_bytes ? card->l2_write_gb_s : card->copy_gb_s;
    return (card->launch_ns + bytes / gb_s) / 1000;
}

void schedule_copy(QueuedWork *work, const SimCopy *copy) {
    static uint64_t latest_download;
    const Ceilings *card = &running_rates()->ceilings;
    Journal *journal = running_journal();
    const bool is_up = copy->from.is_on_host, is_down = copy->to.is_on_host;
    if (journal->is_setting_up || (is_down && (is_up || !copy->from.address))) {
        return;
    }
    const CopyKind kind = is_up     ? (copy->from.buffer ? COPY_PINNED_UP : COPY_PAGEABLE_UP)
                          : is_down ? (copy->to.buffer ? COPY_PINNED_DOWN : COPY_PAGEABLE_DOWN)
                          : copy->from.address ? COPY_ON_DEVICE
                                               : COPY_MEMSET;
    const double bytes = (double)(copy->width * copy->height * copy->depth);
    const double us = is_up || is_down ? wl_copy_ns(card->link.copies[kind], bytes) / 1000
                                       : device_us(card, kind == COPY_MEMSET ? bytes : 2 * bytes);
    const WlCopyCost pinned = card->link.copies[is_up ? WL_PINNED_UP : WL_PINNED_DOWN];
    Copies *copies = &journal->copies[kind];
    copies->count++;
    copies->bytes += bytes;
    copies->us += us;
    copies->floor_us += is_up || is_down ? fmin(us, wl_copy_ns(pinned, bytes) / 1000) : us;
    const bool has_own_engine = is_down && sim_card()->sheet.copy_engines > 1;
    schedule(work, (Span){.copy = kind},
             has_own_engine     ? THE_WAY_DOWN
             : is_up || is_down ? THE_WAY_UP
                                : THE_SMS,
             us, 1);
    if (is_down) {
        end_chain(journal);
        latest_download = copy->to.address;
    } else if (is_up && copy->from.address == latest_download) {
        journal->round_trips++;
        latest_download = 0;
    }
}
