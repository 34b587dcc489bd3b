// The steps of lab 21 that need no Hopper against the reference, at lengths that end inside a tile,
// with the mask and without, and with large scores. Then the jobs of the last step.
#include <set>
#include <utility>

#include "kernels/attention/1_three_kernels.cu"
#include "kernels/attention/2_fused.cu"
#include "kernels/attention/3_mma_sync.cu"
#include "kernels/attention/reference.h"
#include "kernels/attention/schedule.h"
#include "tests/ptx/programs/support.cuh"

static Half *upload_input(uint32_t seed, size_t count, float limit) {
    std::vector<Half> halves(count);
    for (size_t i = 0; i < count; i++) {
        halves[i] = half_of((float)attention_input(seed, i, limit));
    }
    return upload(halves);
}

static void check(int heads, int length, bool is_causal, float query_limit) {
    const size_t count = (size_t)heads * length * HEAD_SIZE;
    const Attention p = {upload_input(QUERY_SEED, count, query_limit),
                         upload_input(KEY_SEED, count, USUAL_LIMIT),
                         upload_input(VALUE_SEED, count, USUAL_LIMIT),
                         upload(std::vector<Half>(count)),
                         upload(std::vector<float>((size_t)heads * length * length)),
                         heads,
                         length,
                         is_causal};
    std::vector<double> wanted(count);
    for (int row = 0; row < heads * length; row++) {
        attention_reference(p, query_limit, row / length, row % length,
                            &wanted[(size_t)row * HEAD_SIZE]);
    }
    const AttentionKernels steps[] = {attention_three_launches(p),
                                      {{attention_fused_launch(p)}, 1},
                                      {{attention_mma_sync_launch(p)}, 1}};
    for (int step = 0; step <= ATTENTION_MMA_SYNC; step++) {
        CHECK(cudaMemset(p.out, 0xFF, count * sizeof(Half)));
        for (int i = 0; i < steps[step].count; i++) {
            steps[step].launches[i].start(&steps[step].launches[i]);
        }
        const std::vector<Half> got = download(p.out, count);
        for (size_t i = 0; i < count; i++) {
            if (!(fabs(float_of_half(got[i]) - wanted[i]) <= 1.5e-3)) {
                printf("step %d, length %d, mask %d: output %zu is %g, not %g\n", step + 1, length,
                       is_causal, i, float_of_half(got[i]), wanted[i]);
                exit(1);
            }
        }
    }
}

// Every job is done once, and no block has a deal's worth of tiles more than another.
static void check_jobs(int heads, int length, bool is_causal, int sm_count) {
    const Attention p = {NULL, NULL, NULL, NULL, NULL, heads, length, is_causal};
    const int blocks = min(deal_count(p), sm_count), side = tiles_for(length, WGMMA_TILE);
    std::set<std::pair<int, int>> jobs;
    int fewest = INT32_MAX, most = 0;
    bool is_right = true;
    for (int block = 0; block < blocks; block++) {
        int tiles = 0;
        AttentionJob job;
        for (int done = 0; (job = job_of(p, block, blocks, done)).head < heads; done++) {
            const int end = keys_seen(p, job.top + WGMMA_TILE - 1);
            is_right = is_right && jobs.insert({job.head, job.top}).second && job.top < length &&
                       job.last_left < end && job.last_left + WGMMA_TILE >= end;
            tiles += job.last_left / WGMMA_TILE + 1;
        }
        fewest = min(fewest, tiles);
        most = max(most, tiles);
    }
    if (!is_right || (int)jobs.size() != heads * side || fewest == 0 || most - fewest > side + 1) {
        printf("%d heads of %d, mask %d: %zu jobs, of %d to %d tiles per block\n", heads, length,
               is_causal, jobs.size(), fewest, most);
        exit(1);
    }
}

int main() {
    check(2, 1, false, USUAL_LIMIT);
    check(1, 63, true, USUAL_LIMIT);
    check(2, 65, false, LARGE_QUERY_LIMIT);
    check(1, 131, true, LARGE_QUERY_LIMIT);
    for (const bool is_causal : {false, true}) {
        check_jobs(1, 1, is_causal, 132);
        check_jobs(7, 257, is_causal, 2);
        check_jobs(16, 16384, is_causal, 132);
        check_jobs(64, 4096, is_causal, 114);
    }
}
