// Lab 17's kernel gives the right output through the host code that the lab times, however the
// array is cut up.
#include <algorithm>
#include <cmath>

#include "../ptx/programs/support.cuh"
#include "gpu/pipeline.cu"
#include "kernels/relax.cu"

extern "C" void check_cuda(cudaError_t error, const char *call) {
    if (error != cudaSuccess) {
        printf("%s gave %s\n", call, cudaGetErrorName(error));
        exit(1);
    }
}

static void compare(const char *what, const float *out, int count, int steps) {
    for (int i = 0; i < count; i++) {
        const double right = relax_reference(&steps, i);
        if (!(fabs(out[i] - right) <= 1e-4 * right)) {
            printf("%s, %d floats, %d steps: out[%d] is %.8g, not %.8g\n", what, count, steps, i,
                   out[i], right);
            exit(1);
        }
    }
}

// With 0 chunks, it runs in one piece.
static void try_pipeline(int count, int steps, int chunks, int stream_count, bool is_pinned) {
    std::vector<float> input = seeded_floats(INPUT_SEED, count);
    std::vector<float> output(count, NAN);
    float *pinned;
    CHECK(cudaMallocHost(&pinned, 2 * count * sizeof(float)));
    std::copy(input.begin(), input.end(), pinned);
    std::fill_n(pinned + count, count, NAN);
    std::vector<cudaStream_t> streams(stream_count);
    for (cudaStream_t &stream : streams) {
        CHECK(cudaStreamCreate(&stream));
    }
    const Pipeline job = {is_pinned ? pinned : input.data(),
                          is_pinned ? pinned + count : output.data(),
                          upload(output),
                          upload(output),
                          count,
                          chunks,
                          streams.data(),
                          stream_count,
                          relax_chunk,
                          &steps,
                          nullptr};
    (chunks ? run_in_chunks : run_in_one_piece)(&job);
    compare(chunks ? "in chunks" : "in one piece", job.host_out, count, steps);
    for (cudaStream_t stream : streams) {
        CHECK(cudaStreamDestroy(stream));
    }
    CHECK(cudaFree(job.in));
    CHECK(cudaFree(job.out));
    CHECK(cudaFreeHost(pinned));
}

static void try_launch(int count, int steps) {
    float *in = upload(seeded_floats(INPUT_SEED, count));
    float *out = upload(std::vector<float>(count, NAN));
    const Launch launch = relax_launch(in, out, count, steps);
    launch.start(&launch);
    compare("one launch", download(out, count).data(), count, steps);
    CHECK(cudaFree(in));
    CHECK(cudaFree(out));
}

int main() {
    for (const int count : {1, 63, 257, 4099}) {
        for (const int chunks : {0, 1, 3, 16, 100}) {
            try_pipeline(count, RELAX_ROUND, chunks, 1 + chunks % 7, chunks % 2 == 0);
        }
    }
    for (const int steps : {128, 4160, (int)RELAX_MOST_STEPS}) {
        try_launch(1025, steps);
    }
    return 0;
}
