// Runs every kernel of labs 01 to 12 at a small size, and holds its output against its reference.
#include <cmath>

#include "kernels/bank_reads.cu"
#include "kernels/batched_copy.cu"
#include "kernels/block_shapes.cu"
#include "kernels/box_sum.cu"
#include "kernels/convolution/ladder.h"
#include "kernels/finite_difference.cu"
#include "kernels/fma_chains.cu"
#include "kernels/halve_image.cu"
#include "kernels/launch_bounds.cu"
#include "kernels/linked_walk.cu"
#include "kernels/list.cu"
#include "kernels/load_then_compute.cu"
#include "kernels/register_caps.cu"
#include "kernels/serial_sum.cu"
#include "kernels/strided_sum.cu"
#include "kernels/table_gather.cu"
#include "kernels/transpose.cu"
#include "kernels/volume_walk.cu"
#include "support.cuh"

enum { FLOATS = 1 << 19 };
static float *in, *out;

void gpu_upload_constant(const void *symbol, const void *host, size_t bytes) {
    CHECK(cudaMemcpyToSymbol(symbol, host, bytes));
}

template <typename Job>
static void run(Launch launch, double (*reference)(const void *, size_t), Job job, size_t outputs,
                int line = __builtin_LINE()) {
    CHECK(cudaMemset(out, 0xFF, outputs * sizeof(float)));
    CHECK(cudaFuncSetAttribute(launch.kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                               launch.dynamic_smem_bytes));
    launch.start(&launch);
    const std::vector<float> got = download(out, outputs);
    for (size_t i = 0; i < outputs; i++) {
        const double wanted = reference(&job, i);
        if (!(fabs(got[i] - wanted) <= 1e-4 * fabs(wanted))) {
            printf("line %d: output %zu is %g, not %g\n", line, i, got[i], wanted);
            exit(1);
        }
    }
}

static void run_register_kernels() {
    const Config two = {{2}, {256}};
    for (const int cap : {REGISTER_CAPS(AS_LIST_ITEM)}) {
        run(capped_launch(two, cap, in, out, 2), live_values_reference,
            LiveValues{capped_value_count(cap), 2}, 512);
    }
    for (const int values : {LIVE_VALUE_COUNTS(AS_LIST_ITEM)}) {
        for (const bool is_double : {false, true}) {
            run(uncapped_launch(two, values, is_double, in, out, 2), live_values_reference,
                LiveValues{values, 2}, 512);
        }
    }
    for (const int blocks : {DEMANDED_BLOCKS(AS_LIST_ITEM)}) {
        run(bounded_launch(two, blocks, in, out, 2), live_values_reference,
            LiveValues{BOUNDED_LIVE_VALUES, 2}, 512);
    }
    for (const int length : {LIST_LENGTHS(AS_LIST_ITEM)}) {
        for (int form = 0; form < LIST_FORM_COUNT; form++) {
            const ListJob job = {length, 3};
            const int shared = form == LIST_SHARED ? LIST_THREADS * length * 16 : 0;
            run(list_launch({{2}, {LIST_THREADS}, shared}, form, in, out, job), list_reference, job,
                8 * LIST_THREADS);
        }
    }
    for (const int form : {HALVE_3X3, HALVE_5X5, HALVE_5X5_BOUNDED}) {
        const Halving job = {form, 27};
        run(halve_launch({{2, 2}, {16, 16}}, in, out, job), halve_reference, job, 4 * 27 * 27);
    }
}

static double mass_total(const void *, size_t index) {
    const Stride masses = {8, 6};
    return strided_sum_reference(&masses, index);
}

static void run_global_kernels() {
    const Config two = {{2}, {128}};
    run(serial_sum_launch(two, in, out), serial_sum_reference, 128, 256);
    for (const Stride job : {Stride{1, 0}, {1, 3}, {2, 0}, {5, 1}, {32, 0}}) {
        run(sum_strided_launch(two, in, out, job), strided_sum_reference, job, 8);
    }
    float *stored = upload(std::vector<float>(3 * 8 * STRIDED_LOADS_A_WARP));
    const Launch store = store_strided_launch(two, stored, 3);
    store.start(&store);
    run(sum_strided_launch(two, stored, out, {3, 0}), strided_sum_reference, Stride{3, 0}, 8);
    run(read_l1_launch(two, in, out, 33, 3), read_banks_reference, BankReads{4, 33, 3}, 256);
    run(sum_masses_of_structs_launch(two, (const Particle *)in, out), mass_total, 0, 8);
    run(sum_masses_of_arrays_launch(two, in, out), strided_sum_reference, Stride{1, 0}, 8);
    for (const Walk job : {Walk{1, 64, 4096, 64, 19}, {64, 4096, 1, 64, 19}}) {
        run(walk_volume_launch({{2, 3}, {32}}, in, out, job), walk_volume_reference, job, 192);
    }
    const Gather gather = {1000, 2 * GATHER_BATCH};
    run(gather_launch(two, in, out, gather), gather_reference, gather, 256);
    for (const int loads : {1, 2, 4, 8, 16}) {
        run(batched_copy_launch(two, loads, in, out), batched_copy_reference, 0, 1024 * loads);
    }
    for (const int indexing : {ALONG_ROWS, DOWN_COLUMNS}) {
        run(heat_step_launch({{4, 4}, {16, 16}}, indexing, in, out, 53), heat_step_reference, 53,
            53 * 53);
        const FrameStack stack = {48, 4, 11, 3, 16, 16, indexing};
        run(add_frames_launch({{16, 3}, {3, 16}}, in, out, stack), add_frames_reference, stack,
            48 * 48);
    }
    cudaResourceDesc image = {cudaResourceTypePitch2D};
    image.res.pitch2D = {in, cudaCreateChannelDesc<float>(), 96, 96, 96 * sizeof(float)};
    const cudaTextureDesc sampling = {{}, cudaFilterModeLinear};
    cudaTextureObject_t texture;
    CHECK(cudaCreateTextureObject(&texture, &image, &sampling, nullptr));
    for (int kind = 0; kind < 2 * PATH_COUNT; kind++) {
        const Box box = {96, kind % 2, kind / 2 < PATH_TEXTURE ? 97 : 96};
        run(box_sum_launch({{2, 8}, {32, 8}}, kind / 2, in, texture, out, box), box_sum_reference,
            box, 64 * 64);
    }
}

static void run_shared_kernels() {
    const Config two = {{2}, {128}};
    for (const int word_bytes : {4, 8, 16}) {
        for (const int stride : {0, 1, 2, 3, 8}) {
            run(read_banks_launch(two, word_bytes, in, out, stride, 3), read_banks_reference,
                BankReads{word_bytes, stride, 3}, 256);
        }
    }
    for (int layout = 0; layout < TILE_LAYOUT_COUNT; layout++) {
        run(transpose_launch({{2, 2}, {32, TRANSPOSE_BLOCK_ROWS}}, layout, in, out, 64),
            transpose_reference, 64, 64 * 64);
    }
    for (const int indexing : {ALONG_ROWS, DOWN_COLUMNS}) {
        run(reread_tile_launch({{2}, {3, 16}}, in, out, indexing), reread_tile_reference, 0, 96);
    }
    for (const bool has_barriers : {false, true}) {
        const Alternation job = {256, 3, 1};
        run(load_then_compute_launch({{2}, {128}, 512}, has_barriers, in, out, job),
            load_then_compute_reference, job, 256);
    }
    run(follow_links_launch(two, out, 200, upload(std::vector<BlockTrace>(2))),
        follow_links_reference, 200, 2);
    for (const int chains : {1, 2, 4, 8}) {
        const FmaChains job = {chains, 2};
        run(fma_chains_launch(two, out, job), fma_chains_reference, job, 256);
    }
}

static void run_convolutions() {
    for (const int size : {FILTER_SIZES(AS_LIST_ITEM)}) {
        const Filter filter = seeded_filter(size);
        const Picture picture = {in, out, upload(std::vector<Filter>{filter}), {37, 19, filter}};
        for (int step = 0; step < STEP_COUNT; step++) {
            run(convolution_launch(step, &picture), convolution_reference, picture.job,
                4 * 37 * 19);
        }
    }
}

int main() {
    in = upload(seeded_floats(INPUT_SEED, FLOATS));
    out = upload(std::vector<float>(FLOATS));
    run_register_kernels();
    run_global_kernels();
    run_shared_kernels();
    run_convolutions();
}
