// The edit distances of 40000 pairs of DNA strings, of 64 and 150 letters.
#include "support.h"

constexpr int PATTERN = 64;
constexpr int TEXT = 150;

// A thread per pair, with its column of the table in a global work space, interleaved by pair.
__global__ void edit_global(const uint8_t *patterns, const uint8_t *texts, int *work, int *out,
                            int n, int pattern_length, int text_length) {
    int pair = blockIdx.x * blockDim.x + threadIdx.x;
    if (pair >= n)
        return;
    for (int i = 0; i < pattern_length; i++)
        work[i * n + pair] = i + 1;
    for (int j = 0; j < text_length; j++) {
        int letter = texts[pair * text_length + j], diagonal = j, above = j + 1;
        for (int i = 0; i < pattern_length; i++) {
            int left = work[i * n + pair];
            int cost = patterns[pair * pattern_length + i] != letter;
            above = min(min(left, above) + 1, diagonal + cost);
            work[i * n + pair] = above;
            diagonal = left;
        }
    }
    out[pair] = work[(pattern_length - 1) * n + pair];
}

// A thread per pair, with the pattern and the column in arrays of its own.
__global__ void edit_local(const uint8_t *patterns, const uint8_t *texts, int *out, int n,
                           int pattern_length, int text_length) {
    int pair = blockIdx.x * blockDim.x + threadIdx.x;
    if (pair >= n)
        return;
    uint8_t pattern[PATTERN];
    short column[PATTERN];
    for (int i = 0; i < pattern_length; i++) {
        pattern[i] = patterns[pair * pattern_length + i];
        column[i] = i + 1;
    }
    for (int j = 0; j < text_length; j++) {
        int letter = texts[pair * text_length + j], diagonal = j, above = j + 1;
        for (int i = 0; i < pattern_length; i++) {
            int left = column[i];
            above = min(min(left, above) + 1, diagonal + (pattern[i] != letter));
            column[i] = above;
            diagonal = left;
        }
    }
    out[pair] = column[pattern_length - 1];
}

// A warp per pair sweeps the anti-diagonals, two rows per lane, passing cells on by shuffle.
__global__ void edit_wavefront(const uint8_t *__restrict__ patterns,
                               const uint8_t *__restrict__ texts, int *__restrict__ out, int n) {
    int pair = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
    if (pair >= n)
        return;
    int first = patterns[pair * PATTERN + 2 * lane],
        second = patterns[pair * PATTERN + 2 * lane + 1];
    int diagonal = 2 * lane, upper = 2 * lane + 1, lower = 2 * lane + 2;
    for (int step = 0; step < TEXT + 31; step++) {
        int j = step - lane;
        int above = __shfl_up_sync(0xffffffff, lower, 1);
        if (lane == 0)
            above = j + 1;
        if (j >= 0 && j < TEXT) {
            int letter = texts[pair * TEXT + j];
            int next = min(min(upper, above) + 1, diagonal + (first != letter));
            lower = min(min(lower, next) + 1, upper + (second != letter));
            upper = next;
            diagonal = above;
        }
    }
    if (lane == 31)
        out[pair] = lower;
}

// Myers's bit-parallel method: a thread per pair, the whole column in two 64-bit words.
__global__ void edit_bits(const uint8_t *__restrict__ patterns, const uint8_t *__restrict__ texts,
                          int *__restrict__ out, int n) {
    int pair = blockIdx.x * blockDim.x + threadIdx.x;
    if (pair >= n)
        return;
    uint64_t low = 0, high = 0;
    for (int i = 0; i < PATTERN; i++) {
        uint64_t letter = patterns[pair * PATTERN + i];
        low |= (letter & 1) << i;
        high |= (letter >> 1) << i;
    }
    uint64_t plus = ~0ull, minus = 0;
    int distance = PATTERN;
    for (int j = 0; j < TEXT; j++) {
        int letter = texts[pair * TEXT + j];
        uint64_t equal = (letter & 1 ? low : ~low) & (letter & 2 ? high : ~high);
        uint64_t vertical = equal | minus;
        uint64_t horizontal = (((equal & plus) + plus) ^ plus) | equal;
        uint64_t up = minus | ~(horizontal | plus), down = plus & horizontal;
        distance += int(up >> 63) - int(down >> 63);
        up = up << 1 | 1;
        plus = down << 1 | ~(vertical | up);
        minus = up & vertical;
    }
    out[pair] = distance;
}

int main() {
    const int n = 40000;
    uint8_t *patterns = random_integers<uint8_t>(n * PATTERN, 41, 4);
    uint8_t *texts = random_integers<uint8_t>(n * TEXT, 42, 4);
    int *work = device_array<int>(n * PATTERN);
    int *out = device_array<int>(n);

    RUN("edit_global",
        edit_global<<<blocks_for(n, 128), 128>>>(patterns, texts, work, out, n, PATTERN, TEXT));
    RUN("edit_local",
        edit_local<<<blocks_for(n, 128), 128>>>(patterns, texts, out, n, PATTERN, TEXT));
    RUN("edit_wavefront", edit_wavefront<<<blocks_for(n, 8), 256>>>(patterns, texts, out, n));
    RUN("edit_bits", edit_bits<<<blocks_for(n, 64), 64>>>(patterns, texts, out, n));
}
