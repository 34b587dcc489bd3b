// Loops that repeat a launch, and loops that only seem to. The program checks every result itself.
// A kernel's comment says how many of its launches need not run.
#include <cstdio>
#include <cstdlib>

enum { N = 256, BYTES = N * sizeof(int) };

#define EXPECT(claim)                                                                              \
    if (!(claim)) {                                                                                \
        printf("WRONG on line %d\n", __LINE__);                                                    \
    }
#define ROUNDS(count) for (int round = 0; round < (count); round++)
#define I threadIdx.x

__device__ int variable;
__constant__ int constant;
__managed__ int managed_variable;

// clang-format off
__global__ void plain(int *to, const int *from) { to[I] = from[I * 7 % N] + 1; } // repeats 9
__global__ void cleared(int *to, const int *from) { to[I] = from[I] + 2; } // repeats 3
__global__ void odd_bytes(char *to) { to[3 * I + 1] = 5; } // repeats 2
__global__ void first(int *to, const int *from) { to[I] = from[I] + 3; } // repeats 3
__global__ void second(int *to, const int *from) { to[I] = 2 * from[I]; } // repeats 3
__global__ void shaped(int *to, int value) { to[blockIdx.x * blockDim.x + I] = value + gridDim.x; } // repeats 4
__global__ void swept(int *to, const int *from) { to[I] = from[I] + 4; } // repeats 6
__global__ void in_place(int *data) { data[I]++; } // repeats 0
__global__ void restored(int *data) { data[I] *= 3; } // repeats 3
__global__ void counts(int *sum) { atomicAdd(sum, 1); } // repeats 0
__global__ void counts_from_zero(int *sum) { atomicAdd(sum, 1); } // repeats 3
__global__ void clocked(int *to) { to[I] = clock(); } // repeats 0
__global__ void from_host(int *to, const int *from) { to[I] = from[I]; } // repeats 2
__global__ void to_host(int *to) { to[I] = 8; } // repeats 2
__global__ void indirect(int *to, int *const *from) { to[I] = (*from)[I]; } // repeats 1
__global__ void reallocated(int *to, const int *from) { to[I] = from[I]; } // repeats 0
__global__ void from_symbols(int *to) { to[I] = variable + constant; } // repeats 2
__global__ void steps_variable() { variable++; } // repeats 0
__global__ void steps_alias(int *alias) { *alias = managed_variable + 1; } // repeats 0
__global__ void textured(int *to, cudaTextureObject_t from) { to[I] = tex1Dfetch<int>(from, I); } // repeats 2
__global__ void prints(const char *word) { printf("%s ", word); } // repeats 2
__global__ void allocates(void **to) { *to = malloc(16); } // repeats 0
__global__ void beside(int *to, const int *from) { to[I] = from[I]; } // repeats 2
__global__ void once_written(int *to, const int *from) { to[I] = from[I]; } // repeats 0
__global__ void before_free(int *to) { to[I] = 1; } // repeats 1
// clang-format on

static int get(const int *from) {
    int value = 0;
    cudaMemcpy(&value, from, sizeof value, cudaMemcpyDefault);
    return value;
}

static void set(int *to, int value) {
    int values[N];
    for (int &each : values) {
        each = value;
    }
    cudaMemcpy(to, values, BYTES, cudaMemcpyDefault);
}

static int *array_of(int value) {
    int *array = nullptr;
    cudaMalloc(&array, BYTES);
    set(array, value);
    return array;
}

static void true_repeats() {
    int *a = array_of(10), *b = array_of(0), *c = array_of(0);
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    float first_ms = 0, ms = 0;
    ROUNDS(10) {
        cudaEventRecord(start);
        plain<<<1, N>>>(b, a);
        cudaEventRecord(stop);
        cudaEventSynchronize(stop);
        cudaEventElapsedTime(round ? &ms : &first_ms, start, stop);
    }
    EXPECT(get(b + 9) == 11 && ms > 0 && fabsf(ms - first_ms) < ms / 1000);
    ROUNDS(4) {
        cudaMemset(b, round, BYTES);
        cleared<<<1, N>>>(b, a);
        EXPECT(get(b + N - 1) == 12);
    }
    ROUNDS(3) { // The bytes between those that it writes stay as they are.
        cudaMemset(b, round, BYTES);
        odd_bytes<<<1, N>>>((char *)b);
        EXPECT(get(b + 3) == 0x01010001 * round + 0x500 && get(b + N - 1) == 0x01010101 * round);
    }
    ROUNDS(4) {
        first<<<1, N>>>(b, a);
        second<<<1, N>>>(c, b);
        EXPECT(get(c) == 26);
        set(b, 100 + round);
        set(c, 100 + round);
    }
    ROUNDS(2) {
        shaped<<<1, 64>>>(b, 1);
        EXPECT(get(b) == 2);
        shaped<<<1, 64>>>(b, 5);
        EXPECT(get(b) == 6);
        shaped<<<2, 64>>>(b, 5);
        EXPECT(get(b) == 7);
        shaped<<<2, 128>>>(b, 5);
        EXPECT(get(b + N - 1) == 7);
    }
    ROUNDS(12) { // As when a sweep over another kernel's block sizes is made a second time.
        set(c, round % 6);
        swept<<<1, N>>>(b, c);
        EXPECT(get(b) == round % 6 + 4);
    }
    ROUNDS(5) { // It runs twice, since only the first run shows that it needs a snapshot before.
        set(b, 4);
        restored<<<1, N>>>(b);
        EXPECT(get(b) == 12);
    }
    ROUNDS(4) {
        cudaMemset(b, 0, BYTES);
        counts_from_zero<<<2, N>>>(b);
        EXPECT(get(b) == 2 * N);
    }
}

static void own_input() {
    int *a = array_of(0), *alias = &managed_variable;
    ROUNDS(6) {
        in_place<<<1, N>>>(a);
    }
    ROUNDS(6) {
        counts<<<1, N>>>(a + 1);
    }
    EXPECT(get(a) == 6 && get(a + 1) == 6 + 6 * N);
    ROUNDS(4) {
        clocked<<<1, N>>>(a);
        steps_alias<<<1, 1>>>(alias);
        steps_variable<<<1, 1>>>();
    }
    int stepped = 0;
    cudaMemcpyFromSymbol(&stepped, variable, sizeof stepped);
    EXPECT(stepped == 4 && managed_variable == 4);
}

static void changed_input() {
    int *a = array_of(1), *b = array_of(2), *to = array_of(0), *managed, **table;
    cudaMallocManaged(&managed, BYTES);
    ROUNDS(4) {
        managed[N - 1] = round / 2;
        from_host<<<1, N>>>(to, managed);
        EXPECT(get(to + N - 1) == round / 2);
    }
    ROUNDS(3) {
        managed[5] = round;
        to_host<<<1, N>>>(managed);
        cudaDeviceSynchronize();
        EXPECT(managed[5] == 8);
    }

    cudaMalloc(&table, sizeof a);
    ROUNDS(4) { // The same, other data behind the pointer, and another pointer.
        set(a, round / 2 + 20);
        cudaMemcpy(table, round < 3 ? &a : &b, sizeof a, cudaMemcpyDefault);
        indirect<<<1, N>>>(to, table);
        EXPECT(get(to) == (round < 3 ? round / 2 + 20 : 2));
    }

    alignas(4096) static int page[1024];
    ROUNDS(3) { // A new buffer at the old address.
        page[0] = round;
        cudaHostRegister(page, BYTES, 0);
        reallocated<<<1, N>>>(to, page);
        EXPECT(get(to) == round);
        cudaHostUnregister(page);
    }

    const int values[][2] = {{1, 10}, {1, 10}, {2, 10}, {2, 20}, {1, 10}};
    for (const int *pair : values) {
        cudaMemcpyToSymbol(variable, pair, sizeof(int));
        cudaMemcpyToSymbol(constant, pair + 1, sizeof(int));
        from_symbols<<<1, N>>>(to);
        EXPECT(get(to) == pair[0] + pair[1]);
    }

    cudaResourceDesc resource = {cudaResourceTypeLinear};
    resource.res.linear = {a, cudaCreateChannelDesc<int>(), BYTES};
    cudaTextureDesc plainly = {};
    cudaTextureObject_t texture = 0;
    cudaCreateTextureObject(&texture, &resource, &plainly, nullptr);
    ROUNDS(4) {
        set(a, 30 + round / 2);
        textured<<<8, N / 8>>>(to, texture);
        EXPECT(get(to) == 30 + round / 2);
    }
    ROUNDS(4) {
        set(a, 'a' + round / 2);
        prints<<<1, 1>>>((char *)a);
    }
    cudaDeviceSynchronize();
}

static void faults() {
    int *a = array_of(1), *b = array_of(0), *fresh, *pinned;
    cudaStream_t one, other;
    cudaStreamCreate(&one);
    cudaStreamCreate(&other);
    cudaMallocHost(&pinned, BYTES);
    beside<<<1, N, 0, one>>>(pinned, a);
    cudaDeviceSynchronize();
    beside<<<1, N, 0, other>>>(pinned, a); // stream_race
    cudaMemsetAsync(a, 0, 4, one);         // stream_race
    cudaDeviceSynchronize();
    set(a, 1);
    beside<<<1, N, 0, one>>>(pinned, a); // missing_wait
    EXPECT(pinned[7] == 1);              // missing_wait
    cudaDeviceSynchronize();

    // Unwritten bytes read as 0xFF, so only their standing differs the second time.
    cudaMalloc(&fresh, BYTES);
    cudaMemset(b, 0xFF, BYTES);
    once_written<<<1, N>>>(a, b);
    cudaMemcpy(b, fresh, BYTES, cudaMemcpyDefault);
    once_written<<<1, N>>>(a, b);

    void *blocks[3];
    ROUNDS(3) {
        allocates<<<1, 1>>>((void **)fresh);
        cudaMemcpy(&blocks[round], fresh, sizeof(void *), cudaMemcpyDefault);
    }
    EXPECT(blocks[0] != blocks[1] && blocks[1] != blocks[2]);
}

int main() {
    int *freed = array_of(0);
    ROUNDS(2) {
        before_free<<<1, N>>>(freed);
    }
    true_repeats();
    own_input();
    changed_input();
    faults();
    cudaFree(freed);
    before_free<<<1, N>>>(freed);
    EXPECT(cudaDeviceSynchronize() == cudaErrorIllegalAddress);
}
