// Every step of the histogram's ladder counts right, at awkward sizes and on skewed values.
#include "kernels/histogram/1_global_bins.cu"
#include "kernels/histogram/2_block_bins.cu"
#include "kernels/histogram/3_few_blocks.cu"
#include "kernels/histogram/4_wide_loads.cu"
#include "kernels/histogram/ladder.cu"
#include "tests/ptx/programs/support.cuh"

static void require(bool holds, const char *what, Sample sample) {
    if (!holds) {
        printf("%s is wrong for %d values in %d bins, with a skew of %d%%\n", what, sample.count,
               sample.bins, sample.skew_pct);
        exit(1);
    }
}

// The reference takes a short cut, which is held against plain counting.
static std::vector<int> checked_reference(Sample sample) {
    std::vector<int> counts(sample.bins, -1), plain(sample.bins);
    count_sample(sample, counts.data());
    for (int i = 0; i < sample.count; i++) {
        plain[sample_value(sample, i)]++;
    }
    require(counts == plain, "the reference", sample);
    return counts;
}

static void check_steps(Sample sample, int few_blocks) {
    const char *const names[] = {"step 1", "step 2", "step 3", "step 4"};
    const std::vector<int> right = checked_reference(sample);
    int *values = upload(std::vector<int>(sample.count, -1));
    const Launch fill = sample_launch(sample, values);
    fill.start(&fill);
    for (int step = 0; step < HISTOGRAM_STEPS; step++) {
        int *counts = upload(std::vector<int>(sample.bins, -1));
        const int blocks =
            step < FEW_BLOCKS ? (sample.count - 1) / HISTOGRAM_THREADS + 1 : few_blocks;
        const Launch launch =
            histogram_launch(step, blocks, {values, counts, sample.count, sample.bins, false});
        launch.start(&launch);
        const std::vector<int> got = download(counts, sample.bins);
        for (int bin = 0; bin < sample.bins; bin++) {
            require(got[bin] == histogram_reference(right.data(), bin), names[step], sample);
        }
        CHECK(cudaFree(counts));
    }
    CHECK(cudaFree(values));
}

int main() {
    check_steps({1, 1, 0}, 3);
    check_steps({HISTOGRAM_THREADS + 1, 33, 100}, 1);
    check_steps({HISTOGRAM_TILE - 1, 8192, 10}, 2);
    check_steps({HISTOGRAM_TILE, 256, 0}, 2);
    check_steps({5 * HISTOGRAM_TILE + 3 * HISTOGRAM_THREADS + 7, HISTOGRAM_THREADS + 5, 50}, 2);
    checked_reference({2 * SAMPLE_PERIOD + 1001, 4096, 5});
}
