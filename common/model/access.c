#include "warplab/access.h"

// A lane's word is at most 16 bytes, so even in pieces of one byte a warp touches no more.
enum { MOST_PIECES = WL_WARP_SIZE * 16 };

typedef struct {
    uint64_t index[MOST_PIECES];
    uint64_t hashes[8]; // A bit for the hash of each.
    int32_t count;
} Pieces;

WlAccess wl_strided_access(uint64_t first_word, uint64_t stride_words, int32_t word_bytes) {
    WlAccess access = {.lanes = WL_WARP_SIZE, .word_bytes = word_bytes};
    for (uint64_t lane = 0; lane < WL_WARP_SIZE; lane++) {
        access.address[lane] = (first_word + lane * stride_words) * (uint64_t)word_bytes;
    }
    return access;
}

WlAccess wl_block_access(int32_t width, int32_t height, int32_t warp, uint64_t x_stride_words,
                         uint64_t y_stride_words, int32_t word_bytes) {
    WlAccess access = {.word_bytes = word_bytes};
    if (width < 1 || height < 1 || warp < 0) {
        return access;
    }
    for (int64_t thread = (int64_t)warp * WL_WARP_SIZE;
         thread < (int64_t)width * height && access.lanes < WL_WARP_SIZE; thread++) {
        const uint64_t x = (uint64_t)(thread % width);
        const uint64_t y = (uint64_t)(thread / width);
        access.address[access.lanes++] =
            (x * x_stride_words + y * y_stride_words) * (uint64_t)word_bytes;
    }
    return access;
}

static bool is_valid(const WlAccess *access) {
    return access && access->lanes >= 1 && access->lanes <= WL_WARP_SIZE &&
           access->word_bytes >= 1 && access->word_bytes <= 16 &&
           (access->word_bytes & (access->word_bytes - 1)) == 0;
}

static bool is_active(const WlAccess *access, uint32_t active, int32_t lane) {
    return lane < access->lanes && (active >> lane & 1);
}

static void clear_pieces(Pieces *pieces) {
    pieces->count = 0;
    for (int32_t i = 0; i < 8; i++) {
        pieces->hashes[i] = 0;
    }
}

// A piece whose hash is new needs no search.
static inline void add_once(Pieces *pieces, uint64_t index) {
    const uint64_t hash = index * 0x9E3779B97F4A7C15ULL >> 55;
    if (pieces->hashes[hash / 64] >> hash % 64 & 1) {
        for (int32_t i = pieces->count; i-- > 0;) {
            if (pieces->index[i] == index) {
                return;
            }
        }
    }
    pieces->hashes[hash / 64] |= 1ULL << hash % 64;
    pieces->index[pieces->count++] = index;
}

// The different pieces that the active lanes touch.
static inline void find_pieces(const WlAccess *access, uint32_t active, uint64_t piece_bytes,
                               Pieces *pieces) {
    clear_pieces(pieces);
    for (int32_t lane = 0; lane < access->lanes; lane++) {
        const uint64_t start = access->address[lane];
        const uint64_t more =
            (start % piece_bytes + (uint64_t)access->word_bytes - 1) / piece_bytes;
        for (uint64_t i = 0; i <= more && is_active(access, active, lane); i++) {
            add_once(pieces, start / piece_bytes + i);
        }
    }
}

int32_t wl_pieces_touched(const WlAccess *access, int32_t piece_bytes) {
    if (!is_valid(access) || piece_bytes < 1) {
        return 0;
    }
    Pieces pieces;
    find_pieces(access, UINT32_MAX, (uint64_t)piece_bytes, &pieces);
    return pieces.count;
}

WlCost wl_sector_cost(const WlAccess *access, uint32_t active) {
    if (!is_valid(access)) {
        return (WlCost){0};
    }
    Pieces sectors;
    Pieces words;
    find_pieces(access, active, WL_SECTOR_BYTES, &sectors);
    clear_pieces(&words);
    for (int32_t lane = 0; lane < access->lanes; lane++) {
        if (is_active(access, active, lane)) {
            add_once(&words, access->address[lane]);
        }
    }
    return (WlCost){sectors.count,
                    (words.count * access->word_bytes + WL_SECTOR_BYTES - 1) / WL_SECTOR_BYTES};
}

// A bank delivers one 4-byte word a pass, so the busiest bank sets the number of passes.
static int32_t busiest_bank(const WlAccess *access, uint32_t active) {
    Pieces words;
    find_pieces(access, active, WL_BANK_BYTES, &words);
    int32_t load[WL_BANKS] = {0};
    int32_t most = 0;
    for (int32_t i = 0; i < words.count; i++) {
        const int32_t queued = ++load[words.index[i] % WL_BANKS];
        most = queued > most ? queued : most;
    }
    return most;
}

static bool lanes_pair_up(const WlAccess *access, uint32_t active, int32_t distance) {
    for (int32_t lane = 0; lane < access->lanes; lane++) {
        const int32_t partner = lane ^ distance;
        if (is_active(access, active, lane) && is_active(access, active, partner) &&
            access->address[lane] != access->address[partner]) {
            return false;
        }
    }
    return true;
}

// A pass carries 128 bytes, so 8-byte words go by half-warps and 16-byte words by quarters.
// Where neighbouring lanes read the same word, two such groups travel together.
static WlCost shared_cost(const WlAccess *access, uint32_t active, bool is_load) {
    if (!is_valid(access)) {
        return (WlCost){0};
    }
    int32_t group = WL_WARP_SIZE;
    if (access->word_bytes > WL_BANK_BYTES) {
        const bool is_paired =
            is_load && (lanes_pair_up(access, active, 1) || lanes_pair_up(access, active, 2));
        group = WL_BANKS * WL_BANK_BYTES / access->word_bytes * (is_paired ? 2 : 1);
    }
    WlCost cost = {0};
    for (int32_t first = 0; first < access->lanes; first += group) {
        const int32_t passes =
            busiest_bank(access, active & UINT32_MAX >> (WL_WARP_SIZE - group) << first);
        cost.actual += passes;
        cost.ideal += passes > 0;
    }
    return cost;
}

WlCost wl_shared_load_cost(const WlAccess *access, uint32_t active) {
    return shared_cost(access, active, true);
}

WlCost wl_shared_store_cost(const WlAccess *access, uint32_t active) {
    return shared_cost(access, active, false);
}

int32_t wl_bank_wavefronts(const WlAccess *access) {
    return wl_shared_load_cost(access, UINT32_MAX).actual;
}

int32_t wl_l1_wavefronts(const WlAccess *access) {
    if (!is_valid(access)) {
        return 0;
    }
    Pieces lines;
    find_pieces(access, UINT32_MAX, WL_LINE_BYTES, &lines);
    const int32_t for_banks = shared_cost(access, UINT32_MAX, false).actual;
    const int32_t for_lines = (lines.count + WL_L1_LINES_PER_PASS - 1) / WL_L1_LINES_PER_PASS;
    return for_banks > for_lines ? for_banks : for_lines;
}
