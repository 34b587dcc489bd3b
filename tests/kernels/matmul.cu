// Every step of lab 16 against the reference, at sizes that end inside a tile, a slice or a float4.
#include <cmath>

#include "kernels/matmul/1_naive.cu"
#include "kernels/matmul/2_coalesced.cu"
#include "kernels/matmul/3_shared_tiles.cu"
#include "kernels/matmul/4_register_tiles.cu"
#include "kernels/matmul/5_wide_loads.cu"
#include "kernels/matmul/6_double_buffer.cu"
#include "kernels/matmul/ladder.cu"
#include "tests/ptx/programs/support.cuh"

static void check(int m, int n, int k) {
    const size_t outputs = (size_t)m * n;
    float *a = upload(seeded_floats(A_SEED, (size_t)m * k));
    float *b = upload(seeded_floats(B_SEED, (size_t)k * n));
    float *c = upload(std::vector<float>(outputs));
    const Product product = {a, b, c, m, n, k};
    for (int step = 0; step < MATMUL_STEP_COUNT; step++) {
        CHECK(cudaMemset(c, 0xFF, outputs * sizeof(float)));
        const Launch launch = matmul_launch(step, product);
        launch.start(&launch);
        const std::vector<float> got = download(c, outputs);
        for (size_t i = 0; i < outputs; i++) {
            const double wanted = matmul_reference(&product, i);
            if (!(fabs(got[i] - wanted) <= 2e-6 * wanted)) {
                printf("step %d, %d x %d x %d: output %zu is %g, not %g\n", step + 1, m, n, k, i,
                       got[i], wanted);
                exit(1);
            }
        }
    }
    for (float *buffer : {a, b, c}) {
        CHECK(cudaFree(buffer));
    }
}

int main() {
    // Rows that can be read as float4s.
    check(1, 4, 4);
    check(128, 128, 32);
    check(131, 260, 52);
    check(261, 12, 8);
    // Rows that cannot, for the sake of n, of k, or of both.
    check(1, 1, 1);
    check(3, 130, 16);
    check(129, 8, 35);
    check(133, 135, 49);
    check(5, 3, 70);
}
