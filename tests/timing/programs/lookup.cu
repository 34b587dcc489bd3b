// Looks up two million random keys in a set of two million, and gives each key's value or -1.
#include "support.h"

constexpr int KEYS = 1 << 21;
constexpr int SAMPLES = 2048;
constexpr int SLOT_BITS = 22;
constexpr uint32_t SLOTS = 1u << SLOT_BITS;

__host__ __device__ uint32_t home_slot(uint32_t key) {
    key = (key ^ key >> 16) * 0x85EBCA6Bu;
    key = (key ^ key >> 13) * 0xC2B2AE35u;
    return key >> (32 - SLOT_BITS);
}

// Binary search in the sorted keys, leaving at the first match.
__global__ void lookup_binary(const int *keys, const int *values, int count, const int *queries,
                              int *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int query = queries[i], low = 0, high = count - 1, found = -1;
    while (low <= high) {
        int middle = (low + high) / 2;
        if (keys[middle] == query) {
            found = values[middle];
            break;
        }
        if (keys[middle] < query)
            low = middle + 1;
        else
            high = middle - 1;
    }
    out[i] = found;
}

// Branchless search, the first eleven steps in a sample of the keys held in shared memory.
__global__ void lookup_sampled(const int *__restrict__ keys, const int *__restrict__ values,
                               const int *__restrict__ samples, const int *__restrict__ queries,
                               int *__restrict__ out, int n) {
    __shared__ int top[SAMPLES];
    for (int s = threadIdx.x; s < SAMPLES; s += blockDim.x)
        top[s] = samples[s];
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        int query = queries[i], at = 0;
        for (int step = SAMPLES / 2; step > 0; step /= 2)
            at += top[at + step] <= query ? step : 0;
        at *= KEYS / SAMPLES;
        for (int step = KEYS / SAMPLES / 2; step > 0; step /= 2)
            at += keys[at + step] <= query ? step : 0;
        out[i] = keys[at] == query ? values[at] : -1;
    }
}

// A half-full hash table of key and value pairs, with linear probing.
__global__ void lookup_hashed(const int2 *__restrict__ table, const int *__restrict__ queries,
                              int *__restrict__ out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int query = queries[i];
    uint32_t slot = home_slot(query);
    int2 entry = table[slot];
    while (entry.x != query && entry.x != -1) {
        slot = (slot + 1) % SLOTS;
        entry = table[slot];
    }
    out[i] = entry.y;
}

int main() {
    const int n = 2000000;
    Random random(31);
    std::vector<int> host_keys(KEYS), host_values(KEYS), host_samples(SAMPLES);
    std::vector<int2> host_table(SLOTS, make_int2(-1, -1));
    int key = 0;
    for (int i = 0; i < KEYS; i++) {
        key += 1 + random.below(4);
        host_keys[i] = key;
        host_values[i] = random.below(1000000);
        uint32_t slot = home_slot(key);
        while (host_table[slot].x != -1)
            slot = (slot + 1) % SLOTS;
        host_table[slot] = make_int2(key, host_values[i]);
    }
    for (int s = 0; s < SAMPLES; s++)
        host_samples[s] = host_keys[s * (KEYS / SAMPLES)];
    int *keys = upload(host_keys), *values = upload(host_values), *samples = upload(host_samples);
    int2 *table = upload(host_table);
    int *queries = random_integers(n, 32, key + 1);
    int *out = device_array<int>(n);

    RUN("lookup_binary",
        lookup_binary<<<blocks_for(n, 256), 256>>>(keys, values, KEYS, queries, out, n));
    RUN("lookup_sampled", lookup_sampled<<<528, 512>>>(keys, values, samples, queries, out, n));
    RUN("lookup_hashed", lookup_hashed<<<blocks_for(n, 256), 256>>>(table, queries, out, n));
}
