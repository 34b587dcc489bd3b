// Every step of lab 18's ladder and its compaction give the exact result, at awkward lengths.
#include <algorithm>
#include <numeric>

#include "../ptx/programs/support.cuh"
#include "kernels/scan/1_three_passes.cu"
#include "kernels/scan/2_reduce_then_scan.cu"
#include "kernels/scan/3_chain.cu"
#include "kernels/scan/4_look_back.cu"
#include "kernels/scan/5_prefetch.cu"
#include "kernels/scan/compaction.cu"
#include "kernels/scan/inputs.cu"
#include "kernels/scan/ladder.cu"
#include "kernels/scan/states.cuh"

static void require(bool is_true, const char *what, int form, int threads, int count) {
    if (!is_true) {
        printf("wrong: %s %d, with %d threads and %d values\n", what, form, threads, count);
        exit(1);
    }
}

static int *poisoned(size_t count) {
    return upload(std::vector<int>(count, -1));
}

static int *filled(Launch (*fill_launch)(int *, int), int count) {
    int *values = poisoned(count);
    const Launch fill = fill_launch(values, count);
    fill.start(&fill);
    return values;
}

// They hold prefixes that are wrong, as an earlier scan would leave them.
static States stale_states(int tiles, int spacing) {
    const unsigned long long stale = (unsigned long long)PREFIX << 32 | 77;
    return {upload(std::vector<unsigned long long>(state_words(tiles, spacing), stale)), spacing};
}

static void check_scans(int threads, int count) {
    const int tiles = tiles_of(count, threads);
    const int *in = filled(fill_differences_launch, count);
    std::vector<int> sums = download(in, count);
    std::partial_sum(sums.begin(), sums.end(), sums.begin());
    require(sums.back() == running_sum_reference(nullptr, count - 1), "reference", 0, 0, count);
    for (int step = 0; step < ARRAY_SCAN_STEP_COUNT; step++) {
        const ArrayScan scan = {
            in,      poisoned(count), count,
            threads, poisoned(tiles), stale_states(tiles, step == PREFETCH ? 16 : 1)};
        const Launch launch = array_scan_launch(step, scan);
        launch.start(&launch);
        require(download(scan.out, count) == sums, "step", step + 1, threads, count);
    }
}

// More totals than the one block takes at a time.
static void check_scan_of_totals(int count) {
    int *totals = filled(fill_differences_launch, count);
    queue_scan_of_totals(totals, count);
    const std::vector<int> sums = download(totals, count);
    for (int i = 0; i < count; i++) {
        require(sums[i] == running_sum_reference(nullptr, i), "totals", 0, 0, count);
    }
}

static void check_compaction(int threads, int count, int percent) {
    const Compaction job = {filled(fill_candidates_launch, count),
                            poisoned(count),
                            poisoned(1),
                            count,
                            threads,
                            percent * ONE_PERCENT,
                            stale_states(tiles_of(count, threads), 2)};
    const Launch launch = compaction_launch(job);
    launch.start(&launch);
    const std::vector<int> in = download(job.in, count);
    std::vector<int> right(count, -1);
    const auto is_kept = [&](int value) { return value < job.limit; };
    const int kept = std::copy_if(in.begin(), in.end(), right.begin(), is_kept) - right.begin();
    require(download(job.out, count) == right && download(job.kept_count, 1)[0] == kept,
            "compaction to", percent, threads, count);
    static KeptPlaces places;
    find_kept_places(count, percent, &places);
    require(places.total == kept &&
                (kept == 0 || kept_reference(&places, kept - 1) == right[kept - 1]),
            "reference of", percent, threads, count);
}

// When blocks run in order, the nearest tile always has its prefix. Here only one far back has,
// and a later tile's state is empty, so that to wait for it would be endless.
__global__ void look_back_far(States states, int tile, int prefixed, int *before) {
    for (int other = threadIdx.x; other < tile; other += blockDim.x) {
        publish(states, other, {other == prefixed ? PREFIX : TOTAL, -other - 1});
    }
    __syncthreads();
    const int sum = look_back(states, tile, 1000);
    if (threadIdx.x == blockDim.x - 1) {
        const State own = state_of(states, tile);
        *before = own.flag == PREFIX && own.sum == sum + 1000 ? sum : 1;
    }
}

static void check_look_back(int tile, int prefixed) {
    const States states = {upload(std::vector<unsigned long long>(state_words(tile + 2, 1))), 1};
    int *before = poisoned(1);
    look_back_far<<<1, 64>>>(states, tile, prefixed, before);
    int right = 0;
    for (int other = std::max(prefixed, 0); other < tile; other++) {
        right += -other - 1;
    }
    require(download(before, 1)[0] == right, "look-back to", prefixed, 64, tile);
}

int main() {
    for (const int threads : {32, 96, 1024}) {
        const int tile = threads * INTS_PER_THREAD;
        for (const int count : {1, 1021, tile - 1, tile, tile + 1, 2 * tile + 1027}) {
            check_scans(threads, count);
            check_compaction(threads, count, 37);
        }
    }
    check_scan_of_totals(40003);
    check_compaction(64, 5003, 0);
    check_compaction(64, KEPT_PERIOD + 5003, 100);
    for (const int prefixed : {99, 69, 68, 67, 36, 35, 0, -1}) {
        check_look_back(100, prefixed);
    }
    return 0;
}
