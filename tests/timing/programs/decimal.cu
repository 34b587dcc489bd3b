// Printing unsigned integers as decimal text, right-aligned in fields of 16 characters.
#include "support.h"

constexpr int N = 3 << 20, FIELD = 16, BLOCK = 256;

// Digits go to a small buffer, and then to the output a character at a time.
__global__ void decimal_chars(const unsigned *values, char *text) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, length = 0;
    unsigned v = values[i];
    char digits[10], *field = text + size_t(i) * FIELD;
    do {
        digits[length++] = '0' + v % 10;
        v /= 10;
    } while (v != 0);
    for (int k = 0; k < FIELD - length; k++) {
        field[k] = ' ';
    }
    for (int k = 0; k < length; k++) {
        field[FIELD - 1 - k] = digits[k];
    }
}

// A thread per character divides down to its own digit.
__global__ void decimal_places(const unsigned *values, char *text) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, place = FIELD - 1 - i % FIELD;
    unsigned v = values[i / FIELD];
    for (int k = 0; k < place && v != 0; k++) {
        v /= 10;
    }
    text[i] = v == 0 && place > 0 ? ' ' : '0' + v % 10;
}

// The field is built in registers and stored in one piece.
__global__ void decimal_packed(const unsigned *values, uint4 *text) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned v = values[i], word[4] = {0, 0, 0, 0};
#pragma unroll
    for (int k = FIELD - 1; k >= 0; k--) {
        bool blank = k < FIELD - 10 || (v == 0 && k < FIELD - 1);
        word[k / 4] |= (blank ? ' ' : '0' + v % 10) << (k % 4 * 8);
        v /= 10;
    }
    text[i] = make_uint4(word[0], word[1], word[2], word[3]);
}

int main() {
    Random random(1);
    std::vector<unsigned> host(N);
    for (unsigned &v : host) {
        v = random.next();
        v >>= random.below(28);
    }
    unsigned *values = upload(host);
    char *text = device_array<char>(size_t(N) * FIELD);
    RUN("decimal_chars", decimal_chars<<<N / BLOCK, BLOCK>>>(values, text));
    RUN("decimal_places", decimal_places<<<N * FIELD / 1024, 1024>>>(values, text));
    RUN("decimal_packed", decimal_packed<<<N / BLOCK, BLOCK>>>(values, (uint4 *)text));
}
