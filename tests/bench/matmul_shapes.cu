// Ranks settings of the last step of lab 16 against cuBLAS. The winner's numbers go into
// TUNED_SHAPE and TUNED_TILING, in kernels/matmul/ladder.h. From the top of the repository:
//
//     nvcc -O3 -arch=sm_90 -I . -I common tests/bench/matmul_shapes.cu -lcublas -o build/shapes
//     build/shapes [M N K]
#include <algorithm>
#include <cmath>
#include <cublas_v2.h>
#include <string>

#include "kernels/matmul/6_double_buffer.cu"
#include "tests/ptx/programs/support.cuh"

struct Result {
    std::string name;
    float ms;
    cudaFuncAttributes facts;
    size_t wrong;
};

static Product product;
static std::vector<float> wanted; // What cuBLAS computed.
static std::vector<Result> results;

// As a lab times it: the median of seven runs, after one to warm up.
template <typename Queue> static float median_ms(Queue queue) {
    cudaEvent_t events[8];
    for (cudaEvent_t &event : events) {
        CHECK(cudaEventCreate(&event));
        queue();
        CHECK(cudaEventRecord(event));
    }
    CHECK(cudaDeviceSynchronize());
    float ms[7];
    for (int i = 0; i < 7; i++) {
        CHECK(cudaEventElapsedTime(&ms[i], events[i], events[i + 1]));
        CHECK(cudaEventDestroy(events[i]));
    }
    CHECK(cudaEventDestroy(events[7]));
    std::sort(ms, ms + 7);
    return ms[3];
}

template <int... SETTINGS> static void try_tiling() {
    Result result = {};
    for (const int setting : {SETTINGS...}) {
        result.name += (result.name.empty() ? "" : ", ") + std::to_string(setting);
    }
    const Launch launch = double_buffer_launch<Tiling<SETTINGS...>, true>(product);
    CHECK(cudaFuncGetAttributes(&result.facts, launch.kernel));
    CHECK(cudaMemset(product.c, 0xFF, wanted.size() * sizeof(float)));
    result.ms = median_ms([&] { launch.start(&launch); });
    const std::vector<float> got = download(product.c, wanted.size());
    for (size_t i = 0; i < got.size(); i++) {
        result.wrong += !(fabs(got[i] - wanted[i]) <= 2.5e-5 * wanted[i]);
    }
    results.push_back(result);
}

// The tile's rows, columns and depth; a thread's rows and columns; lanes across; strip.
static void try_tilings() {
    // One large block per SM, which copies least.
    try_tiling<128, 256, 8, 16, 8, 4, 8>();
    try_tiling<128, 256, 8, 16, 8, 8, 8>();
    try_tiling<128, 256, 8, 16, 8, 16, 8>();
    try_tiling<128, 256, 8, 16, 8, 8, 4>();
    try_tiling<128, 256, 8, 8, 16, 4, 16>();
    try_tiling<256, 128, 8, 16, 8, 4, 8>();
    // Two or four smaller ones, which cover each other's barriers.
    try_tiling<128, 128, 8, 16, 8, 8, 8>();
    try_tiling<128, 128, 8, 16, 8, 16, 8>();
    try_tiling<128, 128, 16, 16, 8, 16, 8>();
    try_tiling<64, 128, 8, 16, 8, 8, 8>();
    // Twice the warps, with half the outputs each.
    try_tiling<128, 128, 8, 8, 8, 4, 4>();
    try_tiling<128, 128, 16, 8, 8, 8, 4>();
}

static float time_cublas(cublasHandle_t cublas) {
    const float one = 1, zero = 0;
    const Product p = product;
    return median_ms([&] {
        if (const cublasStatus_t status =
                cublasSgemm(cublas, CUBLAS_OP_N, CUBLAS_OP_N, p.n, p.m, p.k, &one, p.b, p.n, p.a,
                            p.k, &zero, p.c, p.n)) {
            printf("cuBLAS failed with %s\n", cublasGetStatusName(status));
            exit(1);
        }
    });
}

int main(int argc, char **argv) {
    const auto side = [=](int i) { return argc == 4 ? atoi(argv[i]) : argc == 1 ? 4096 : 0; };
    const int m = side(1), n = side(2), k = side(3);
    if (std::min({m, n, k}) < 1 || std::max({m, n, k}) > 16384 || !has_aligned_rows(n, k)) {
        printf("usage: %s [M N K], from 1 to 16384, where N and K are multiples of 4\n", argv[0]);
        return 2;
    }
    cublasHandle_t cublas;
    if (cublasCreate(&cublas) != CUBLAS_STATUS_SUCCESS) {
        printf("cuBLAS did not start; this needs a GPU\n");
        return 1;
    }
    wanted.resize((size_t)m * n);
    product = {upload(seeded_floats(A_SEED, (size_t)m * k)),
               upload(seeded_floats(B_SEED, (size_t)k * n)),
               upload(wanted),
               m,
               n,
               k};
    const float before_ms = time_cublas(cublas);
    wanted = download(product.c, wanted.size());
    try_tilings();
    const float after_ms = time_cublas(cublas); // If the two differ, the card's clock has moved.

    std::sort(results.begin(), results.end(), [](auto &a, auto &b) { return a.ms < b.ms; });
    printf("cuBLAS took %.3f ms before these, and %.3f ms after\n", before_ms, after_ms);
    printf("%-36s %7s %6s %9s %5s %5s\n", "tiling", "ms", "lead", "registers", "local", "wrong");
    bool is_right = true;
    for (const Result &result : results) {
        printf("%-36s %7.3f %6.3f %9d %5zu %5zu\n", result.name.c_str(), result.ms,
               std::min(before_ms, after_ms) / result.ms, result.facts.numRegs,
               result.facts.localSizeBytes, result.wrong);
        is_right &= result.wrong == 0;
    }
    return is_right ? 0 : 1;
}
