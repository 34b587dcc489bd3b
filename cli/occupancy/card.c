#include "cli/occupancy/card.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "warplab/cards.h"

enum { SUGGESTIONS = 4 };

Card card_of_arch(const WlArch *arch) {
    return (Card){.arch = *arch, .target = target_of(arch->major, arch->minor)};
}

static Card card_of_capability(const char *word) {
    const Target target = read_cc_option(word, ", or all; --gpu takes a card's name");
    return (Card){.arch = *wl_arch_find(target.major, target.minor), .target = target};
}

_Noreturn static void refuse_card(const char *name) {
    bool *is_named = allocate(wl_card_count(), sizeof(bool));
    Text nearest = {0};
    for (int32_t n = 0; n < SUGGESTIONS; n++) {
        size_t best = 0;
        int32_t best_distance = INT32_MAX;
        for (size_t i = 0; i < wl_card_count(); i++) {
            const int32_t distance = wl_card_distance(wl_card_at(i), name);
            if (!is_named[i] && distance <= best_distance) { // Among equals, the newer card.
                best = i;
                best_distance = distance;
            }
        }
        is_named[best] = true;
        text_printf(&nearest, "%s%s", n ? ", " : "", wl_card_at(best)->name);
    }
    note("unknown GPU '%s'. The nearest names are %s. For any other card give --cc, and --sms if "
         "you use --grid",
         name, text_string(&nearest));
    text_free(&nearest);
    free(is_named);
    exit(STATUS_USAGE);
}

static Card card_of_entry(const WlCard *card) {
    Card gpu = card_of_arch(wl_arch_find(card->major, card->minor));
    snprintf(gpu.name, sizeof gpu.name, "%s", card->name);
    gpu.sm_count = card->sm_count;
    return gpu;
}

// The kind of variant whose word starts `text`, or NULL.
static const char *variant_at(const char *text) {
    static const char *const words[][2] = {
        {"laptop", "Laptop"}, {"mobile", "Laptop"}, {"max-q", "Max-Q"}, {"mig", "MIG"}};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (skip_word(&text, words[i][0])) {
            return words[i][1];
        }
    }
    return NULL;
}

// From Pascal on, a laptop model or a MIG slice has its card's capability, but not its SM count.
static Card card_of_variant(const char *name) {
    const char *word = name;
    while (*word && !variant_at(word)) {
        word++;
    }
    char *start = format_string("%.*s", (int)(word - name), name);
    const WlCard *card = wl_card_find(start);
    free(start);
    if (!card || card->major < 6) {
        const WlCard *family = wl_card_family(name);
        if (!family) {
            refuse_card(name);
        }
        return card_of_entry(family);
    }
    Card gpu = card_of_arch(wl_arch_find(card->major, card->minor));
    snprintf(gpu.name, sizeof gpu.name, "%s %s", card->name, variant_at(word));
    const WlCard *listed = wl_card_find(gpu.name);
    return listed ? card_of_entry(listed) : gpu;
}

static Card card_named(const char *name) {
    const WlCard *card = wl_card_find(name);
    return card ? card_of_entry(card) : card_of_variant(name);
}

static Card card_of_device(const Device *device) {
    const WlArch arch = wl_arch_for_device(&device->sizes);
    Card gpu = card_of_arch(&arch);
    snprintf(gpu.name, sizeof gpu.name, "%.*s", (int)sizeof gpu.name - 1, device->name);
    gpu.sm_count = device->sm_count;
    return gpu;
}

bool find_named_card(const Request *request, Card *gpu) {
    if (request->card) {
        *gpu = card_named(request->card);
    } else if (request->capability && !request->is_every_generation) {
        *gpu = card_of_capability(request->capability);
    } else if (request->device != NOT_GIVEN) {
        const DeviceQuery query = query_device(request->device);
        if (query.status != DEVICE_READY) {
            fail(STATUS_USAGE, "%s; name a GPU with --cc or --gpu instead of --device",
                 query.problem);
        }
        *gpu = card_of_device(&query.device);
    } else {
        return false;
    }
    return true;
}

bool find_installed_card(Card *gpu, DeviceQuery *query) {
    *query = query_device(0);
    if (query->status == DEVICE_READY) {
        *gpu = card_of_device(&query->device);
    }
    return query->status == DEVICE_READY;
}
