// Matches what people type, and what nvidia-smi prints, to the names in the card table.
#include <string.h>

#include "warplab/cards.h"

enum { MOST_LETTERS = 64 };

// A name in lower case, without spaces, punctuation or brands: "rtx4090".
typedef struct {
    char letters[MOST_LETTERS + 1];
} Key;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// The caller's locale must not matter, so this does without <ctype.h>.
static char plain_letter(char c) {
    if (c >= 'A' && c <= 'Z') {
        return (char)(c - 'A' + 'a');
    }
    return (char)(is_digit(c) || (c >= 'a' && c <= 'z') ? c : '\0');
}

static bool is_among(const char *word, const char *const *words) {
    while (*words && strcmp(word, *words) != 0) {
        words++;
    }
    return *words != NULL;
}

// A detail tells models apart, and only the table knows whether those differ in their SMs.
static bool is_detail(const char *word) {
    const char *unit = word + strspn(word, "0123456789");
    return (unit > word && strcmp(unit, "gb") == 0) || strcmp(word, "pcie") == 0;
}

static Key make_key(const char *name, bool keeps_details) {
    static const char *const noise[] = {
        "nvidia",     "geforce",   "tesla",       "quadro", "jetson",  "gpu",   "nvgpu", "sxm",
        "sxm2",       "sxm3",      "sxm4",        "sxm5",   "hbm2",    "hbm2e", "hbm3",  "hbm3e",
        "generation", "blackwell", "workstation", "server", "edition", "with",  NULL};
    Key key = {{0}};
    size_t length = 0;
    while (*name && length < MOST_LETTERS) {
        char *word = key.letters + length;
        for (; plain_letter(*name) && length < MOST_LETTERS; name++) {
            key.letters[length++] = plain_letter(*name);
        }
        key.letters[length] = '\0';
        if (is_among(word, noise) || (!keeps_details && is_detail(word))) {
            *word = '\0';
            length = (size_t)(word - key.letters);
        }
        name += *name && !plain_letter(*name);
    }
    return key;
}

static const WlCard *find_key(Key key) {
    for (size_t i = 0; i < wl_card_count(); i++) {
        const Key own = make_key(wl_card_at(i)->name, true);
        // "4090" is the RTX 4090, but a Quadro 4000 is no Quadro RTX 4000.
        const bool has_series = strncmp(wl_card_at(i)->name + 1, "TX", 2) == 0;
        if (strcmp(key.letters, own.letters) == 0 ||
            (has_series && strcmp(key.letters, own.letters + 3) == 0)) {
            return wl_card_at(i);
        }
    }
    return NULL;
}

const WlCard *wl_card_find(const char *name) {
    if (!name) {
        return NULL;
    }
    const Key key = make_key(name, true);
    const WlCard *card = find_key(key);
    if (!card && strstr(key.letters, "pcie")) {
        // "H100 80GB PCIe" must find the H100 PCIe, which has fewer SMs than the H100.
        Key on_bus = make_key(name, false);
        const size_t length = strlen(on_bus.letters);
        if (length + sizeof "pcie" <= sizeof on_bus.letters) {
            memcpy(on_bus.letters + length, "pcie", sizeof "pcie");
            card = find_key(on_bus);
        }
    }
    return card ? card : find_key(make_key(name, false));
}

// In a pattern, '#' is any digit and '+' is a GeForce card's tier, from 5 to 9. The first pattern
// that fits counts. Before Pascal, one series mixed several capabilities.
static const struct {
    const char *pattern;
    WlCard family;
} families[] = {
    {"p100", {"P100 family", 6, 0, 0}},
    {"p###", {"Quadro P series", 6, 1, 0}},
    {"p####", {"Quadro P series", 6, 1, 0}},
    {"gtx10+0", {"GTX 10 series", 6, 1, 0}},
    {"v100", {"V100 family", 7, 0, 0}},
    {"gv100", {"V100 family", 7, 0, 0}},
    {"t4", {"T4 family", 7, 5, 0}},
    {"t###", {"Quadro T series", 7, 5, 0}},
    {"t####", {"Quadro T series", 7, 5, 0}},
    {"gtx16#0", {"GTX 16 series", 7, 5, 0}},
    {"rtx2050", {"RTX 2050 family", 8, 6, 0}},
    {"rtx20+0", {"RTX 20 series", 7, 5, 0}},
    {"a100", {"A100 family", 8, 0, 0}},
    {"a800", {"A100 family", 8, 0, 0}},
    {"a10", {"A10 family", 8, 6, 0}},
    {"rtxa###", {"RTX A series", 8, 6, 0}},
    {"rtxa####", {"RTX A series", 8, 6, 0}},
    {"rtx30+0", {"RTX 30 series", 8, 6, 0}},
    {"l40", {"L40 family", 8, 9, 0}},
    {"rtx###ada", {"RTX Ada series", 8, 9, 0}},
    {"rtx####ada", {"RTX Ada series", 8, 9, 0}},
    {"rtx40+0", {"RTX 40 series", 8, 9, 0}},
    {"h100", {"H100 family", 9, 0, 0}},
    {"h800", {"H100 family", 9, 0, 0}},
    {"h200", {"H200 family", 9, 0, 0}},
    {"gh200", {"H200 family", 9, 0, 0}},
    {"b200", {"B200 family", 10, 0, 0}},
    {"b300", {"B300 family", 10, 3, 0}},
    {"rtx50+0", {"RTX 50 series", 12, 0, 0}},
    {"rtxpro###", {"RTX PRO series", 12, 0, 0}},
    {"rtxpro####", {"RTX PRO series", 12, 0, 0}},
};

// Any word may follow the pattern, but no further digit: an A1000 is no A100.
static bool fits_pattern(const char *letters, const char *pattern) {
    for (; *pattern; pattern++, letters++) {
        const char lowest_digit = *pattern == '+' ? '5' : '0';
        const bool is_wild = *pattern == '+' || *pattern == '#';
        if (is_wild ? !is_digit(*letters) || *letters < lowest_digit : *letters != *pattern) {
            return false;
        }
    }
    return !is_digit(*letters);
}

const WlCard *wl_card_family(const char *name) {
    const Key key = make_key(name ? name : "", false);
    for (size_t i = 0; i < sizeof families / sizeof families[0]; i++) {
        if (fits_pattern(key.letters, families[i].pattern)) {
            return &families[i].family;
        }
    }
    return NULL;
}

static int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

// The edit distance, in which a missing or extra letter costs less than a wrong one. So a card with
// a word more or less comes before one with another number.
int32_t wl_card_distance(const WlCard *card, const char *name) {
    if (!card || !name) {
        return INT32_MAX;
    }
    const Key own = make_key(card->name, true);
    const Key typed = make_key(name, true);
    const int32_t length = (int32_t)strlen(typed.letters);
    int32_t cost[MOST_LETTERS + 1] = {0};
    for (int32_t j = 0; j <= length; j++) {
        cost[j] = 2 * j;
    }
    for (const char *letter = own.letters; *letter; letter++) {
        int32_t diagonal = cost[0];
        cost[0] += 2;
        for (int32_t j = 1; j <= length; j++) {
            const int32_t replaced = diagonal + (*letter == typed.letters[j - 1] ? 0 : 3);
            diagonal = cost[j];
            cost[j] = least(replaced, least(cost[j], cost[j - 1]) + 2);
        }
    }
    return cost[length];
}
