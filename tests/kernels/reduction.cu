// Every step of lab 14's ladder and each of its scans gives the exact result, at awkward lengths.
#include <cmath>

#include "../ptx/programs/support.cuh"
#include "kernels/block_scan.cu"
#include "kernels/exact_terms.cu"
#include "kernels/reduction/1_interleaved.cu"
#include "kernels/reduction/2_packed.cu"
#include "kernels/reduction/3_sequential.cu"
#include "kernels/reduction/4_shuffles.cu"
#include "kernels/reduction/5_many_loads.cu"
#include "kernels/reduction/6_wide_loads.cu"
#include "kernels/reduction/7_one_launch.cu"
#include "kernels/reduction/ladder.cu"

static void require(bool is_true, const char *what, int form, int threads, int count) {
    if (!is_true) {
        printf("wrong: %s %d, with %d threads and %d values\n", what, form + 1, threads, count);
        exit(1);
    }
}

static float *poisoned(size_t count) {
    return upload(std::vector<float>(count, NAN));
}

static float *new_terms(int count) {
    float *terms = poisoned(count);
    const Launch fill = fill_terms_launch(terms, count);
    fill.start(&fill);
    return terms;
}

// All launches share one count of finished blocks, so each relies on the last to have reset it.
static float total_of(const float *in, int count, Launch (*launch_for)(SumShape, Sum),
                      SumShape shape) {
    static unsigned *const finished = upload(std::vector<unsigned>{0});
    const Sum sum = {in, count, poisoned(partial_floats(count)), finished, poisoned(1)};
    const Launch launch = launch_for(shape, sum);
    launch.start(&launch);
    const float total = download(sum.total, 1)[0];
    CHECK(cudaFree(sum.partials));
    CHECK(cudaFree(sum.total));
    return total;
}

// With so few blocks, each takes several tiles of a short array.
static Launch in_three_blocks(SumShape shape, Sum sum) {
    return one_launch_launch({{3, 1}, {shape.threads, 1}, 0, 0}, sum);
}

static void check_sum(SumShape shape, int count, Launch (*launch_for)(SumShape, Sum) = sum_launch) {
    float *terms = new_terms(count);
    require(total_of(terms, count, launch_for, shape) == total_reference(&count, 0), "step",
            shape.step, shape.threads, count);
    CHECK(cudaFree(terms));
}

static void check_scan(Scan scan) {
    float *terms = new_terms(scan.count);
    float *out = poisoned(scan.count);
    const Launch launch = scan_launch(scan, terms, out);
    launch.start(&launch);
    const std::vector<float> sums = download(out, scan.count);
    for (int i = 0; i < scan.count; i++) {
        require(sums[i] == scan_reference(&scan, i), "scan", scan.form, scan.threads, scan.count);
    }
    CHECK(cudaFree(terms));
    CHECK(cudaFree(out));
}

// No term is 0, or it could be dropped unnoticed.
static void check_terms(int count) {
    double total = 0;
    for (const float term : download(new_terms(count), count)) {
        require(term != 0, "input", 0, 0, count);
        total += term;
    }
    require(total == total_reference(&count, 0), "reference", 0, 0, count);
}

int main() {
    check_terms(100003);
    for (const int threads : {32, 256, 1024}) {
        for (const int count : {1, 31, threads, threads + 1, 5003}) {
            for (int step = 0; step < SUM_MANY_LOADS; step++) {
                check_sum(sum_shape(step, threads, 1), count);
            }
            for (const int values : {VALUES_PER_THREAD(AS_LIST_ITEM)}) {
                check_sum(sum_shape(SUM_MANY_LOADS, threads, values), count * values + count % 2);
            }
            for (int form = 0; form < SCAN_FORM_COUNT; form++) {
                check_scan({form, threads, count, 1});
            }
        }
    }
    const SumShape top = sum_shape(SUM_ONE_LAUNCH, 0, 0);
    for (const int count :
         {1, 3, WIDE_TILE - 1, +WIDE_TILE, WIDE_TILE + 1, 6 * WIDE_TILE, 8 * WIDE_TILE - 2}) {
        check_sum(sum_shape(SUM_WIDE_LOADS, 0, 0), count);
        check_sum(top, count);
        check_sum(top, count, in_three_blocks);
    }
    // More partial sums than the last block has threads.
    check_sum(top, (WIDE_THREADS + 2) * WIDE_TILE + 5);
    return 0;
}
