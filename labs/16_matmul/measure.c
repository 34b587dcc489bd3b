#include "lab/measure.h"

#include "gpu/peers/cublas_product.h"
#include "kernels/matmul/ladder.h"
#include "lab.h"

// Two tiles each way, with ragged edges: once in whole float4s, and once not.
static const Product awkward_sizes[] = {{.m = 131, .n = 132, .k = 20},
                                        {.m = 130, .n = 133, .k = 19}};

static KernelFacts facts_of(int32_t step, int32_t m, int32_t n, int32_t k) {
    return gpu_kernel_facts(matmul_launch(step, (Product){.m = m, .n = n, .k = k}).kernel);
}

void inspect(Run *run) {
    EACH_ROW (StepRow, row, run, step_table) {
        row->facts = facts_of(row->step, row->m, row->n, row->k);
    }
    EACH_ROW (SizeRow, row, run, size_table) {
        row->facts = facts_of(MATMUL_DOUBLE_BUFFER, row->m, row->n, row->k);
    }
}

static Product new_product(Gpu *gpu, int32_t m, int32_t n, int32_t k) {
    gpu_free_buffers(gpu);
    return (Product){.a = gpu_seeded_floats(gpu, (size_t)m * (size_t)k, A_SEED),
                     .b = gpu_seeded_floats(gpu, (size_t)k * (size_t)n, B_SEED),
                     .c = gpu_floats(gpu, (size_t)m * (size_t)n),
                     .m = m,
                     .n = n,
                     .k = k};
}

// The tolerance is a fifth of one term of the longest sum. TF32 misses it on the short ones.
static Expected expected_product(const Product *product, const char *what) {
    return (Expected){.what = what,
                      .output = product->c,
                      .count = (size_t)product->m * (size_t)product->n,
                      .reference = matmul_reference,
                      .context = product,
                      .tolerance = 2.5e-5};
}

static void check_in_full(Gpu *gpu, Product size) {
    const Product product = new_product(gpu, size.m, size.n, size.k);
    for (int32_t step = 0; step < MATMUL_STEP_COUNT; step++) {
        const Launch launch = matmul_launch(step, product);
        Expected expected = expected_product(&product, step_names[step]);
        expected.samples = expected.count;
        gpu_verify(gpu, &launch, &expected);
    }
}

static Timing time_step(Gpu *gpu, const Product *product, int32_t step) {
    const Launch launch = matmul_launch(step, *product);
    const Expected expected = expected_product(product, step_names[step]);
    return verify_and_time(gpu, &launch, &expected);
}

static double time_cublas(Gpu *gpu, Cublas *cublas, const Product *p) {
    const CublasProduct job = {cublas, p->a, p->b, p->c, p->m, p->n, p->k};
    const Expected expected = expected_product(p, "cuBLAS");
    gpu_poison_output(&expected);
    queue_cublas_product(&job);
    gpu_check_output(gpu, &expected);
    return gpu_time_call(gpu, queue_cublas_product, &job).ms;
}

static void measure_ladder(Run *run, Gpu *gpu) {
    progress("climbing the ladder");
    for (size_t i = 0; i < COUNT_OF(awkward_sizes); i++) {
        check_in_full(gpu, awkward_sizes[i]);
    }
    const StepRow *first = next_row(run, &step_table, NULL);
    const Product product = new_product(gpu, first->m, first->n, first->k);
    RoofRow *roof = NULL;
    EACH_ROW (StepRow, row, run, step_table) {
        row->time = time_step(gpu, &product, row->step);
        roof = next_row(run, &roof_table, roof);
        roof->measured_tflop_s = tflop_per_s(row->m, row->n, row->k, row->time.ms);
        const Launch launch = matmul_launch(row->step, product);
        offer_to_profiler(run, &launch, "%s", step_names[row->step]);
    }
}

static void measure_sizes(Run *run, Gpu *gpu) {
    Cublas *cublas = open_cublas();
    progress(cublas ? "timing other sizes, beside cuBLAS"
                    : "timing other sizes (this build has no cuBLAS)");
    EACH_ROW (SizeRow, row, run, size_table) {
        const Product product = new_product(gpu, row->m, row->n, row->k);
        row->time = time_step(gpu, &product, MATMUL_DOUBLE_BUFFER);
        row->measured_tflop_s = tflop_per_s(row->m, row->n, row->k, row->time.ms);
        if (cublas) {
            row->cublas_ms = time_cublas(gpu, cublas, &product);
            row->cublas_tflop_s = tflop_per_s(row->m, row->n, row->k, row->cublas_ms);
        }
    }
    close_cublas(cublas);
}

void measure(Run *run, Gpu *gpu) {
    measure_ladder(run, gpu);
    measure_sizes(run, gpu);
}
