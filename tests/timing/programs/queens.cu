// Counting the ways to finish a 13-queens board from each legal placing of its first six rows.
#include "support.h"

constexpr int N = 13, GIVEN = 6, LEFT = N - GIVEN, BLOCK = 128;
constexpr unsigned ALL = (1u << N) - 1;
struct Start {
    unsigned columns, left, right, queens;
}; // three masks, and four bits a row

// Backtracking over an array of columns, checking each try against all earlier rows.
__global__ void queens_board(const Start *starts, int n, int *ways) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, at[N], row = GIVEN, count = 0;
    if (i >= n) {
        return;
    }
    for (int r = 0; r < GIVEN; r++) {
        at[r] = starts[i].queens >> (4 * r) & 15;
    }
    at[row] = -1;
    while (row >= GIVEN) {
        int c = ++at[row];
        if (c == N) {
            row--;
            continue;
        }
        bool safe = true;
        for (int r = 0; r < row && safe; r++) {
            safe = at[r] != c && abs(at[r] - c) != row - r;
        }
        if (safe && row == N - 1) {
            count++;
        } else if (safe) {
            at[++row] = -1;
        }
    }
    ways[i] = count;
}

__device__ int search(Start s, uint4 *stack, int stride) {
    uint4 now = make_uint4(s.columns, s.left, s.right, ALL & ~(s.columns | s.left | s.right));
    int depth = 0, count = 0;
    while (now.w != 0 || depth > 0) {
        if (now.w == 0) {
            now = stack[--depth * stride];
            continue;
        }
        unsigned bit = now.w & -now.w;
        now.w ^= bit;
        if (depth == LEFT - 1) {
            count++;
            continue;
        }
        stack[depth++ * stride] = now;
        now = make_uint4(now.x | bit, (now.y | bit) << 1, (now.z | bit) >> 1, 0);
        now.w = ALL & ~(now.x | now.y | now.z);
    }
    return count;
}

// Bit masks, with the stack in local memory.
__global__ void queens_masks(const Start *starts, int n, int *ways) {
    uint4 stack[LEFT - 1];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        ways[i] = search(starts[i], stack, 1);
    }
}

// Bit masks, with the stack in shared memory and a fixed grid of threads.
__global__ void queens_shared(const Start *starts, int n, int *ways) {
    __shared__ uint4 stacks[(LEFT - 1) * BLOCK];
    for (int i = blockIdx.x * BLOCK + threadIdx.x; i < n; i += gridDim.x * BLOCK) {
        ways[i] = search(starts[i], stacks + threadIdx.x, BLOCK);
    }
}

void place(int row, Start s, std::vector<Start> &all) {
    if (row == GIVEN) {
        all.push_back(s);
        return;
    }
    for (unsigned c = 0; c < N; c++) {
        unsigned bit = 1u << c;
        if ((s.columns | s.left | s.right) & bit) {
            continue;
        }
        place(
            row + 1,
            {s.columns | bit, (s.left | bit) << 1, (s.right | bit) >> 1, s.queens | c << (4 * row)},
            all);
    }
}

int main() {
    std::vector<Start> host;
    place(0, {0, 0, 0, 0}, host);
    int n = int(host.size()), *ways = device_array<int>(n);
    Start *starts = upload(host);
    RUN("queens_board", queens_board<<<blocks_for(n, 64), 64>>>(starts, n, ways));
    RUN("queens_masks", queens_masks<<<blocks_for(n, 256), 256>>>(starts, n, ways));
    RUN("queens_shared", queens_shared<<<264, BLOCK>>>(starts, n, ways));
}
