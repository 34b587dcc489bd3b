// Runs an exercise's kernel once, at its checker's last small size, always on the same input.
#include <mma.h>

#include "support.cuh"
extern "C" {
#include "exercise/checker.h"
}

static cudaTextureObject_t texture_of(const std::vector<float> &image, Size size) {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaResourceDesc resource = {cudaResourceTypeArray};
    CHECK(cudaMallocArray(&resource.res.array.array, &format, size.width, size.height));
    CHECK(cudaMemcpy2DToArray(resource.res.array.array, 0, 0, image.data(), 4 * size.width,
                              4 * size.width, size.height, cudaMemcpyHostToDevice));
    cudaTextureDesc sampling = {{cudaAddressModeClamp, cudaAddressModeClamp}, cudaFilterModeLinear};
    cudaTextureObject_t texture;
    CHECK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
    return texture;
}

template <typename T> uint64_t upload_input(const Problem &problem, size_t input, size_t count) {
    std::vector<T> elements(count);
    for (size_t i = 0; i < count; i++) {
        const double value = input_at(&problem, input, i);
        elements[i] = problem.half_inputs[input] ? half_of(value) : value;
    }
    return (uint64_t)upload(elements);
}

static void run_exercise(const Checker &checker, const void *kernel, dim3 block, dim3 tile,
                         int blocks_per_sm, int shared_bytes) {
    Size size = {};
    for (const Size &each : checker.sizes) {
        size = each.width ? each : size;
    }
    const Layout layout = checker.layout(size);
    std::vector<uint64_t> values;
    Problem problem = {size};
    for (size_t k = 0; k < MOST_INPUTS; k++) {
        problem.seeds[k] = k;
        problem.integer_ranges[k] = checker.integer_ranges[k];
        problem.half_inputs[k] = checker.half_inputs[k];
        problem.chosen_inputs[k] = checker.chosen_inputs[k];
    }
    for (size_t k = 0; k < MOST_INPUTS && layout.inputs[k]; k++) {
        const size_t count = layout.inputs[k];
        values.push_back(checker.integer_ranges[k] ? upload_input<int>(problem, k, count)
                         : checker.half_inputs[k]  ? upload_input<Half>(problem, k, count)
                                                   : upload_input<float>(problem, k, count));
    }
    if (checker.has_texture) {
        values.push_back(texture_of(seeded_floats(0, layout.inputs[0]), size));
    }
    const dim3 tiles((layout.covered.width - 1) / tile.x + 1,
                     (layout.covered.height - 1) / tile.y + 1);
    const dim3 grid = blocks_per_sm ? dim3(132 * blocks_per_sm) : tiles;
    const size_t outputs = checker.has_second_launch ? grid.x : layout.outputs;
    values.push_back((uint64_t)upload(std::vector<float>(outputs)));
    if (layout.scratch_bytes > 0) {
        values.push_back((uint64_t)upload(std::vector<char>(layout.scratch_bytes)));
    }
    values.insert(values.end(),
                  {(uint64_t)size.width, (uint64_t)size.height, (uint64_t)size.depth});
    std::vector<void *> arguments;
    for (uint64_t &value : values) {
        arguments.push_back(&value);
    }
    CHECK(cudaLaunchKernel(kernel, grid, block, arguments.data(), shared_bytes, 0));
    CHECK(cudaDeviceSynchronize());
}
