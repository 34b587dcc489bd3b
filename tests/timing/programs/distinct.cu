// The number of different item ids in each of many fixed-length sessions.
#include "support.h"

constexpr int SESSIONS = 16384, LEN = 512, IDS = 4096, SLOTS = 1024;

// A thread per item looks for an earlier item with the same id.
__global__ void distinct_lookback(const int *ids, int *out) {
    const int *session = ids + blockIdx.x * LEN;
    int mine = session[threadIdx.x];
    bool first = true;
    for (int j = 0; j < threadIdx.x; j++) {
        if (session[j] == mine) {
            first = false;
            break;
        }
    }
    int count = __syncthreads_count(first);
    if (threadIdx.x == 0) {
        out[blockIdx.x] = count;
    }
}

// A block per session fills an open-addressing set in shared memory.
__global__ void distinct_hashset(const int *ids, int *out) {
    __shared__ int slots[SLOTS], count;
    for (int s = threadIdx.x; s < SLOTS; s += blockDim.x) {
        slots[s] = -1;
    }
    if (threadIdx.x == 0) {
        count = 0;
    }
    __syncthreads();
    for (int j = threadIdx.x; j < LEN; j += blockDim.x) {
        int id = ids[blockIdx.x * LEN + j];
        unsigned h = unsigned(id) * 0x85EBCA6Bu;
        unsigned s = (h ^ (h >> 15)) % SLOTS;
        while (true) {
            int old = atomicCAS(&slots[s], -1, id);
            if (old == -1) {
                atomicAdd(&count, 1);
            }
            if (old == -1 || old == id) {
                break;
            }
            s = (s + 1) % SLOTS;
        }
    }
    __syncthreads();
    if (threadIdx.x == 0) {
        out[blockIdx.x] = count;
    }
}

// A warp per session marks ids in a bitmap and counts the bits.
__global__ void distinct_bitmap(const int *ids, int *out) {
    __shared__ unsigned seen[4][IDS / 32];
    int warp = threadIdx.x / 32, lane = threadIdx.x % 32, session = blockIdx.x * 4 + warp;
    for (int w = lane; w < IDS / 32; w += 32) {
        seen[warp][w] = 0;
    }
    __syncwarp();
    for (int j = lane; j < LEN; j += 32) {
        int id = ids[session * LEN + j];
        atomicOr(&seen[warp][id >> 5], 1u << (id & 31));
    }
    __syncwarp();
    int count = 0;
    for (int w = lane; w < IDS / 32; w += 32) {
        count += __popc(seen[warp][w]);
    }
    count = __reduce_add_sync(0xffffffffu, count);
    if (lane == 0) {
        out[session] = count;
    }
}

int main() {
    int *ids = random_integers(size_t(SESSIONS) * LEN, 1, IDS);
    int *out = device_array<int>(SESSIONS);
    RUN("distinct_lookback", distinct_lookback<<<SESSIONS, LEN>>>(ids, out));
    RUN("distinct_hashset", distinct_hashset<<<SESSIONS, 128>>>(ids, out));
    RUN("distinct_bitmap", distinct_bitmap<<<SESSIONS / 4, 128>>>(ids, out));
}
