// The host's side of right and wrong programs. A line that ends in a kind of fault is one side of
// such a fault, and no other line may be reported. "per-thread:" marks those that only
// --default-stream per-thread brings about.
#include <atomic>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <mutex>
#include <thread>

enum { N = 96, BYTES = N * sizeof(int) };
static const auto up = cudaMemcpyHostToDevice, down = cudaMemcpyDeviceToHost;

__global__ void fill(int *out, int value, int stride = 1) {
    out[threadIdx.x * stride] = value + threadIdx.x; // The store that reports name.
}
__global__ void copy(const int *in, int *out) {
    out[threadIdx.x] = in[threadIdx.x];
}
__global__ void count(int *total) {
    atomicAdd(total, 1);
}
__global__ void raise_flag(int *flag) {
    *flag = 1;
}
__global__ void keep_largest(int *largest, int value) {
    if (value > *largest) {
        atomicMax(largest, value);
    }
}
__global__ void add_locked(int *lock, int *sum) {
    while (atomicCAS(lock, 0, 1)) {
    }
    __threadfence();
    *(volatile int *)sum += 1;
    __threadfence();
    atomicExch(lock, 0);
}
__global__ void publish(int *value, volatile int *flag) {
    *value = 7;
    __threadfence_system();
    *flag = 1;
}
__constant__ int factor;
__managed__ int answer;
__global__ void set_answer() {
    answer = factor;
}
__global__ void greet(int number) {
    printf("kernel %d\n", number);
}

static int *device, *other, *pinned, *managed, pageable[N], sink;
static cudaStream_t first, second, unblocked;
static cudaEvent_t event;

static void host_reads_managed() {
    fill<<<1, N>>>(managed, 1); // missing_wait
    sink += managed[N - 1];     // missing_wait
}

static void host_reads_variable() {
    set_answer<<<1, 1>>>(); // missing_wait
    sink += answer;         // missing_wait
}

static void host_reuses_source() {
    for (int i = 0; i < 4; i++) {
        *pinned = i;                                       // missing_wait
        cudaMemcpyAsync(device + i, pinned, 4, up, first); // missing_wait
    }
}

static void host_waits_for_wrong_stream() {
    cudaMemcpyAsync(pinned, device, BYTES, down, first); // missing_wait
    cudaStreamSynchronize(second);
    memcpy(pageable, pinned, BYTES); // missing_wait
}

static void host_waits_for_earlier_event() {
    cudaEventRecord(event, first);
    fill<<<1, N, 0, first>>>(pinned, 1); // missing_wait
    cudaEventSynchronize(event);
    sink += *pinned; // missing_wait
}

static void host_ignores_query() {
    fill<<<1, N, 0, first>>>(managed, 1); // missing_wait
    cudaStreamQuery(first);
    sink += *managed; // missing_wait
}

static void host_counts_on_calls_that_do_not_wait() {
    fill<<<1, N>>>(managed, 1); // missing_wait
    cudaMemset(device, 0, BYTES);
    cudaMemcpy(other, device, BYTES, cudaMemcpyDeviceToDevice);
    cudaMemcpyAsync(device, pageable, BYTES, up);
    cudaFree(nullptr);
    sink += *managed; // missing_wait
}

static void host_writes_registered() {
    cudaHostRegister(pageable, BYTES, 0);
    cudaMemcpyAsync(device, pageable, BYTES, up, first); // missing_wait
    pageable[5] = 1;                                     // missing_wait
    cudaHostUnregister(pageable);
}

static void host_uses_library() {
    FILE *file = fopen("/dev/zero", "r+");
    fill<<<1, N>>>(managed, 1);                    // missing_wait
    sink += fwrite(managed, BYTES, 1, file);       // missing_wait
    copy<<<1, N>>>(pinned, device);                // missing_wait
    sink += fread(pinned, BYTES, 1, file);         // missing_wait
    fill<<<1, 1>>>(managed, 0);                    // missing_wait
    fprintf(file, "%f %s.", 1.0, (char *)managed); // missing_wait
    std::ifstream zeros("/dev/zero");
    fill<<<1, N>>>(pinned, 1);         // missing_wait
    zeros.read((char *)pinned, BYTES); // missing_wait
    fclose(file);
}

static void host_overtakes_function() {
    const auto set = [](void *) { *pinned = 1; };
    cudaLaunchHostFunc(first, set, nullptr); // missing_wait
    sink += *pinned;                         // missing_wait
}

static void host_frees_pooled() {
    int *pooled;
    cudaMallocAsync(&pooled, BYTES, first);
    fill<<<1, N, 0, first>>>(pooled, 1); // missing_wait
    cudaFree(pooled);                    // missing_wait
}

static void other_thread_reads() {
    fill<<<1, N, 0, first>>>(managed, 1);         // missing_wait
    std::thread([] { sink += *managed; }).join(); // missing_wait
}

static void streams_share_a_buffer() {
    fill<<<1, N, 0, first>>>(device, 1);      // stream_race
    copy<<<1, N, 0, second>>>(device, other); // stream_race
}

static void streams_overlap_by_one() {
    fill<<<1, 33, 0, first>>>(device, 1);       // stream_race
    fill<<<1, 32, 0, second>>>(device + 32, 1); // stream_race
}

static void stream_waits_before_record() {
    cudaStreamWaitEvent(second, event);
    copy<<<1, N, 0, first>>>(device, other); // stream_race
    cudaEventRecord(event, first);
    cudaMemsetAsync(device, 0, BYTES, second); // stream_race
}

static void non_blocking_stream_ignores_default() {
    cudaMemset(device, 0, BYTES);             // stream_race
    count<<<1, 1, 0, unblocked>>>(device);    // stream_race
    fill<<<1, N, 0, unblocked>>>(other, 1);   // stream_race
    cudaMemcpy(pageable, other, BYTES, down); // stream_race
}

static void streams_store_two_values() {
    fill<<<1, 1, 0, first>>>(device, 1);  // stream_race
    fill<<<1, 1, 0, second>>>(device, 2); // stream_race
}

static void constant_changes_under_kernel() {
    set_answer<<<1, 1, 0, first>>>();                          // stream_race
    cudaMemcpyToSymbolAsync(factor, pinned, 4, 0, up, second); // stream_race
}

static void pooled_memory_in_other_stream() {
    int *early, *late;
    cudaMallocAsync(&late, BYTES, second);
    cudaMallocAsync(&early, BYTES, first); // stream_race
    fill<<<1, N, 0, second>>>(early, 1);   // stream_race
    fill<<<1, N, 0, second>>>(late, 1);    // stream_race
    cudaFreeAsync(late, first);            // stream_race
}

static void default_stream_orders_the_others() {
    fill<<<1, N, 0, first>>>(device, 1);      // per-thread: stream_race
    copy<<<1, N>>>(device, other);            // per-thread: stream_race
    copy<<<1, N, 0, second>>>(other, pinned); // per-thread: stream_race
}

static void threads_share_default_stream() {
    fill<<<1, N>>>(device, 1);                                 // per-thread: stream_race
    std::thread([] { copy<<<1, N>>>(device, other); }).join(); // per-thread: stream_race
}

static void copies_unwritten() {
    int *fresh, *second_hand;
    cudaMalloc(&fresh, BYTES);
    cudaMalloc(&second_hand, BYTES);
    fill<<<1, N / 2>>>(fresh, 1);
    cudaMemcpy(second_hand, fresh, BYTES, cudaMemcpyDeviceToDevice);
    cudaMemcpy(pageable, second_hand, BYTES / 2, down);
    cudaMemcpy(pageable, second_hand, BYTES, down);             // partly_unwritten
    cudaMemcpy(pageable, second_hand + N / 2, BYTES / 2, down); // uninitialised
}

static void copies_padded_rows() {
    int *rows;
    size_t pitch;
    cudaMallocPitch(&rows, &pitch, 8, 4);
    cudaMemset2D(rows, pitch, 0, 8, 4);
    cudaMemcpy2D(pageable, 8, rows, pitch, 8, 4, down);
}

static void upload_may_still_be_arriving() {
    cudaMemcpy(device, pageable, BYTES, up);     // staged_copy
    copy<<<1, N, 0, unblocked>>>(device, other); // staged_copy
}

// The chunks lie in one page, and the host fills one while the other is in flight.
static void pipeline() {
    const cudaStream_t streams[] = {first, second};
    for (int i = 0; i < 6; i++) {
        const int at = i % 2 * N / 2;
        cudaStreamSynchronize(streams[i % 2]);
        for (int j = at; j < at + N / 2; j++) {
            pinned[j] += i;
        }
        cudaMemcpyAsync(device + at, pinned + at, BYTES / 2, up, streams[i % 2]);
        copy<<<1, N / 2, 0, streams[i % 2]>>>(device + at, other + at);
        cudaMemcpyAsync(pinned + at, other + at, BYTES / 2, down, streams[i % 2]);
    }
}

static void uses_that_do_not_conflict() {
    fill<<<1, N / 3, 0, first>>>(managed, 1, 3);
    fill<<<1, N / 3, 0, second>>>(managed + 1, 1, 3);
    for (int i = 2; i < N; i += 3) {
        managed[i] = i;
    }
    copy<<<1, 8, 0, first>>>(pinned, other);
    copy<<<1, 8, 0, second>>>(pinned, other + 8);
    sink += *pinned;
    for (const cudaStream_t stream : {first, second}) {
        count<<<1, 32, 0, stream>>>(device);
        raise_flag<<<1, 1, 0, stream>>>(device + 1);
        keep_largest<<<1, 1, 0, stream>>>(device + 2, stream == first ? 5 : 3);
        add_locked<<<1, 1, 0, stream>>>(device + 3, device + 4);
    }
    cudaMemcpyAsync(other + 16, pageable, 4, up, first);
    *pageable = 1;
}

static void host_beside_atomics() {
    count<<<1, 1>>>(managed);
    for (int old = *managed; !__sync_bool_compare_and_swap(managed, old, old + 1); old = *managed) {
    }
    cudaDeviceSynchronize();
    count<<<1, 1>>>(managed); // missing_wait
    sink += *managed;         // missing_wait
}

static void ways_to_wait() {
    int *spare;
    void (*const waits[])() = {
        [] { cudaStreamSynchronize(cudaStreamLegacy); },
        [] { cudaMemcpyAsync(pageable, device, 4, down, first); },
        [] {
            while (cudaStreamQuery(first) == cudaErrorNotReady) {
            }
        },
        [] {
            cudaEventRecord(event, first);
            cudaStreamWaitEvent(unblocked, event);
            cudaEventRecord(event, unblocked);
            while (cudaEventQuery(event) == cudaErrorNotReady) {
            }
        },
        [] { std::thread([] { cudaStreamSynchronize(first); }).join(); },
        [] {
            static std::atomic<bool> is_done;
            cudaLaunchHostFunc(
                first, [](void *) { is_done = *managed; }, nullptr);
            while (!is_done) {
            }
        },
        [] {
            static std::thread reader;
            cudaLaunchHostFunc(
                first, [](void *) { reader = std::thread([] { sink += *managed; }); }, nullptr);
            while (!reader.joinable()) {
            }
            reader.join();
        },
        [] {
            static std::mutex until_done;
            until_done.lock();
            cudaStreamAddCallback(
                first, [](cudaStream_t, cudaError_t, void *) { until_done.unlock(); }, nullptr, 0);
            until_done.lock();
        }};
    for (const auto wait : waits) {
        fill<<<1, N, 0, first>>>(managed, 1);
        wait();
        sink += managed[N - 1]++;
    }
    cudaMalloc(&spare, 4);
    fill<<<1, N, 0, unblocked>>>(managed, 1);
    cudaFree(spare);
    *managed = 0;
    publish<<<1, 1, 0, first>>>(pinned, pinned + 1);
    while (!((volatile int *)pinned)[1]) {
    }
    sink += *pinned;
}

static void prints() {
    greet<<<1, 1, 0, first>>>(1);
    puts("host 1");
    cudaStreamSynchronize(first);
    greet<<<1, 1, 0, first>>>(2);
    cudaLaunchHostFunc(
        first, [](void *) { puts("host 2"); }, nullptr);
    greet<<<1, 1, 0, first>>>(3); // lost_output
    cudaStreamSynchronize(unblocked);
}

int main() {
    cudaMalloc(&device, BYTES);
    cudaMalloc(&other, BYTES);
    cudaMallocHost(&pinned, BYTES);
    cudaMallocManaged(&managed, BYTES);
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    cudaStreamCreateWithFlags(&unblocked, cudaStreamNonBlocking);
    cudaEventCreate(&event);
    for (const auto part : {host_reads_managed,
                            host_reads_variable,
                            host_reuses_source,
                            host_waits_for_wrong_stream,
                            host_waits_for_earlier_event,
                            host_ignores_query,
                            host_counts_on_calls_that_do_not_wait,
                            host_writes_registered,
                            host_uses_library,
                            host_overtakes_function,
                            host_frees_pooled,
                            other_thread_reads,
                            streams_share_a_buffer,
                            streams_overlap_by_one,
                            stream_waits_before_record,
                            non_blocking_stream_ignores_default,
                            streams_store_two_values,
                            constant_changes_under_kernel,
                            pooled_memory_in_other_stream,
                            default_stream_orders_the_others,
                            threads_share_default_stream,
                            copies_unwritten,
                            copies_padded_rows,
                            upload_may_still_be_arriving,
                            pipeline,
                            uses_that_do_not_conflict,
                            host_beside_atomics,
                            ways_to_wait,
                            prints}) {
        cudaDeviceSynchronize();
        for (int *buffer : {device, other, pinned, managed}) {
            cudaMemset(buffer, 0, BYTES);
        }
        cudaDeviceSynchronize();
        part();
    }
}
