// Every output of lab 13's kernels equals its reference, and sorting keeps the items.
#include <algorithm>
#include <functional>

#include "kernels/branches.cu"
#include "kernels/uneven_loops.cu"
#include "tests/ptx/programs/support.cuh"

static void require(bool holds, const char *what) {
    if (!holds) {
        printf("wrong: %s\n", what);
        exit(1);
    }
}

// The kernels count in whole numbers, so there is no tolerance.
static void check(const char *name, const Launch &launch, float *out,
                  double (*reference)(const void *, size_t), const void *context) {
    const size_t count = (size_t)launch.grid.x * launch.block.x;
    CHECK(cudaMemset(out, 0xFF, count * sizeof *out));
    launch.start(&launch);
    const std::vector<float> values = download(out, count);
    for (size_t i = 0; i < count; i++) {
        require(values[i] == reference(context, i), name);
    }
}

int main() {
    const Config config = {{11}, {100}}; // A block's last warp is not full.
    const int threads = config.grid.x * config.block.x;
    float *out = upload(std::vector<float>(threads));

    for (const Branches job : {Branches{1, 1, 1}, {1, 3, 2}, {1, 32, 1}, {32, 32, 3}, {33, 4, 2}}) {
        check("choose_code", choose_code_launch(config, out, job), out, branches_reference, &job);
        check("choose_data", choose_data_launch(config, out, job), out, branches_reference, &job);
    }

    for (const int long_pct : {0, 5, 50, 100}) {
        const UnevenWork work = {threads, 2, 9, long_pct};
        std::vector<int32_t> mixed(threads);
        fill_mixed_passes(mixed.data(), work);
        const double long_items = std::count(mixed.begin(), mixed.end(), work.long_passes);
        require(fabs(100 * long_items / threads - long_pct) < 3, "the share of long items");
        std::vector<int32_t> sorted = mixed;
        sort_passes(sorted.data(), work);
        for (const std::vector<int32_t> &passes : {mixed, sorted}) {
            check("uneven_loops", uneven_loops_launch(config, upload(passes), out), out,
                  uneven_loops_reference, passes.data());
        }
        std::sort(mixed.begin(), mixed.end(), std::greater<int32_t>());
        require(sorted == mixed, "sort_passes");
    }
}
