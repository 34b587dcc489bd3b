// Random numbers in place of cuRAND's. They have the same distributions, and other values.
#include <math.h>
#include <string.h>

#include "base/map.h"
#include "base/seeded.h"
#include "cli/explain/libraries/operands.h"
#include "cli/explain/repeats/repeats.h"

// Each place in a sequence has a few words of its own.
static uint32_t word_of(const SimDraw *draw, uint64_t place, uint64_t word) {
    return seeded_bits(0, mix_bits(0, draw->sequence) + 4 * place + word);
}

// As in cuRAND, it may be 1 and is never 0.
static double uniform_of(const SimDraw *draw, uint64_t place, uint64_t word) {
    const uint64_t bits =
        (uint64_t)word_of(draw, place, word) << 32 | word_of(draw, place, word + 1);
    return (double)((bits >> 11) + 1) * 0x1p-53;
}

static double number_of(const SimDraw *draw, uint64_t place) {
    const double uniform = uniform_of(draw, place, 0);
    if (draw->distribution == SIM_UNIFORM) {
        return uniform;
    }
    // Box and Muller's transform.
    const double standard = sqrt(-2 * log(uniform)) * cos(2 * M_PI * uniform_of(draw, place, 2));
    const double normal = draw->mean + draw->deviation * standard;
    return draw->distribution == SIM_NORMAL ? normal : exp(normal);
}

static void fill_with_draws(const SimDraw *draw, uint8_t *to) {
    const size_t width = sim_bytes_of(draw->output.type);
    for (size_t i = 0; i < draw->count; i++) {
        if (draw->distribution == SIM_BITS) {
            memcpy(to + i * width, &(uint32_t){word_of(draw, draw->first + i, 0)},
                   sizeof(uint32_t));
        } else {
            sim_set_number_at(to + i * width, draw->output.type, number_of(draw, draw->first + i));
        }
    }
}

void sim_draw(const SimDraw *draw) {
    sim_lock();
    count_library_call(draw->call);
    if (draw->stream) {
        QueuedWork *work = begin_library_work(draw->call, draw->stream);
        Matrices output = {draw->output,
                           {draw->count < INT64_MAX ? (int64_t)draw->count : INT64_MAX, 1, 1},
                           .is_in_pairs = draw->is_in_pairs};
        if (open_output(work, &output)) {
            fill_with_draws(draw, output.data);
            note_contents(output.buffer, NULL);
        }
        end_library_work(work, &output);
    } else {
        uint8_t *to =
            (uint8_t *)(uintptr_t)draw->output.address; // NOLINT(performance-no-int-to-ptr)
        sim_host_uses(to, draw->count * sim_bytes_of(draw->output.type), true);
        fill_with_draws(draw, to);
    }
    sim_unlock();
}
