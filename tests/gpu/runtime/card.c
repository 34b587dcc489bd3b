// The card. Its work is done as soon as it is queued, so its streams and events need no order.
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/process.h"
#include "base/text.h"
#include "stand_in.h"

static const StandInCard cards[] = {
    {"T4", 7, 5, 40, 4096},         {"RTX3060", 8, 6, 28, 2304},   {"A100", 8, 0, 108, 40960},
    {"RTX4060", 8, 9, 24, 24576},   {"RTX4090", 8, 9, 128, 73728}, {"RTX5090", 12, 0, 170, 98304},
    {"future", 19, 0, 200, 131072},
};

const StandInCard *stand_in_card(void) {
    const char *name = getenv("STAND_IN_CARD");
    for (size_t i = 0; name && i < COUNT_OF(cards); i++) {
        if (same_string(cards[i].name, name)) {
            return &cards[i];
        }
    }
    fail(STATUS_FAILED, "stand-in: set STAND_IN_CARD to a card in %s", __FILE__);
}

// A card that the model lacks has the newest SM that it knows.
const SimCard *sim_card(void) {
    static SimCard card;
    if (!*card.name) {
        const StandInCard *chosen = stand_in_card();
        const WlArch *arch = wl_arch_find(chosen->major, chosen->minor);
        card = (SimCard){.arch = *(arch ? arch : wl_arch_at(wl_arch_count() - 1)),
                         .sm_count = chosen->sm_count,
                         .sheet = {.l2_kib = chosen->l2_kib,
                                   .copy_engines = starts_with(chosen->name, "RTX") ? 1 : 2}};
        card.arch.major = chosen->major;
        card.arch.minor = chosen->minor;
        snprintf(card.name, sizeof card.name, "STAND-IN %s", chosen->name);
    }
    return &card;
}

void sim_refuse(const SimKernel *kernel, const char *call, const char *error, const char *reason,
                const SimTrace *trace) {
    note("stand-in: %s failed with %s: %s", call, error, reason);
}

struct SimClock {
    double seconds;
};

SimClock *sim_stream_clock(const SimStream *stream) {
    SimClock *clock = allocate(1, sizeof *clock);
    clock->seconds = seconds_now();
    return clock;
}

// clang-format off
const DataSheet *sim_data_sheet(void) { return &sim_card()->sheet; }
SimTrace sim_trace(void) { return (SimTrace){0}; }
SimStream *sim_default_stream(bool is_per_thread) { return NULL; }
SimStream *sim_new_stream(bool is_blocking) { return NULL; }
void sim_destroy_stream(SimStream *stream) {}
double sim_elapsed_ms(const SimClock *first, const SimClock *second) { return 1000 * (second->seconds - first->seconds); }
void sim_stream_wait(SimStream *stream, const SimClock *clock) {}
void sim_host_wait(const SimClock *clock) {}
bool sim_poll(const SimClock *clock) { return true; }
void sim_call_host(const char *call, SimStream *stream, void (*function)(void *, PtxError), void *context) { function(context, PTX_NO_ERROR); }
void sim_flush_printf(void) {}
PtxError sim_sticky_error(void) { return PTX_NO_ERROR; }
void sim_unsupported(const char *call) { fail(STATUS_FAILED, "stand-in: %s is not supported", call); }
// clang-format on
