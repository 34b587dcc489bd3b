// Count the friends shared by each of many pairs of people, from sorted friend lists.
#include "support.h"
constexpr int PEOPLE = 100000, PAIRS = 1 << 16, MOST = 256;

// One thread per pair merges the two lists.
__global__ void friends_merge(const int2 *pairs, const int *first, const int *ids, int *out) {
    int t = blockIdx.x * blockDim.x + threadIdx.x, found = 0;
    int2 p = pairs[t];
    int i = first[p.x], j = first[p.y], i_end = first[p.x + 1], j_end = first[p.y + 1];
    while (i < i_end && j < j_end) {
        int a = ids[i], b = ids[j];
        found += a == b;
        i += a <= b;
        j += b <= a;
    }
    out[t] = found;
}

// One block per pair compares every entry with every other.
__global__ void friends_brute(const int2 *pairs, const int *first, const int *ids, int *out) {
    __shared__ int list[MOST], total;
    int2 p = pairs[blockIdx.x];
    int begin = first[p.x], n = first[p.x + 1] - begin, found = 0;
    if (threadIdx.x == 0) {
        total = 0;
    }
    for (int k = threadIdx.x; k < n; k += blockDim.x) {
        list[k] = ids[begin + k];
    }
    __syncthreads();
    for (int j = first[p.y] + threadIdx.x; j < first[p.y + 1]; j += blockDim.x) {
        int b = ids[j];
        for (int k = 0; k < n; k++) {
            found += list[k] == b;
        }
    }
    if (found) {
        atomicAdd(&total, found);
    }
    __syncthreads();
    if (threadIdx.x == 0) {
        out[blockIdx.x] = total;
    }
}

// One warp per pair marks one list in a shared bitmap and checks the other against it.
__global__ void friends_bitmap(const int2 *pairs, const int *first, const int *ids, int *out) {
    __shared__ unsigned maps[8][512];
    int lane = threadIdx.x % 32, t = blockIdx.x * 8 + threadIdx.x / 32, found = 0;
    unsigned *map = maps[threadIdx.x / 32];
    int2 p = pairs[t];
    for (int k = lane; k < 512; k += 32) {
        map[k] = 0;
    }
    __syncwarp();
    for (int i = first[p.x] + lane; i < first[p.x + 1]; i += 32) {
        atomicOr(&map[ids[i] >> 5], 1u << (ids[i] & 31));
    }
    __syncwarp();
    for (int j = first[p.y] + lane; j < first[p.y + 1]; j += 32) {
        found += map[ids[j] >> 5] >> (ids[j] & 31) & 1;
    }
    found = __reduce_add_sync(~0u, found);
    if (lane == 0) {
        out[t] = found;
    }
}

int main() {
    Random random(22);
    std::vector<int> starts(PEOPLE + 1);
    for (int p = 0; p < PEOPLE; p++) {
        starts[p + 1] = starts[p] + 8 + random.below(1 + random.below(MOST - 8));
    }
    std::vector<int> host(starts[PEOPLE]);
    for (int p = 0; p < PEOPLE; p++) {
        int n = starts[p + 1] - starts[p], gap = 16384 / n, *list = &host[starts[p]];
        for (int k = 0; k < n; k++) {
            list[k] = k * gap + random.below(gap);
        }
    }
    int2 *pairs = (int2 *)random_integers(2 * PAIRS, 23, PEOPLE);
    int *first = upload(starts), *ids = upload(host), *out = device_array<int>(PAIRS);
    RUN("friends_merge", friends_merge<<<PAIRS / 128, 128>>>(pairs, first, ids, out));
    RUN("friends_brute", friends_brute<<<PAIRS, 64>>>(pairs, first, ids, out));
    RUN("friends_bitmap", friends_bitmap<<<PAIRS / 8, 256>>>(pairs, first, ids, out));
}
