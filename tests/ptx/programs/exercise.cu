// Runs the kernel of EXERCISE once, at its checker's last small size, always on the same input.
#include EXERCISE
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

int main() {
    Size size = {};
    for (const Size &each : checker.sizes) {
        size = each.width ? each : size;
    }
    const Layout layout = checker.layout(size);
    std::vector<uint64_t> values;
    for (size_t k = 0; k < MOST_INPUTS && layout.inputs[k]; k++) {
        const uint32_t range = checker.integer_ranges[k];
        std::vector<int> integers(range ? layout.inputs[k] : 0);
        for (size_t i = 0; i < integers.size(); i++) {
            integers[i] = seeded_bits(k, i) % range;
        }
        values.push_back(range ? (uint64_t)upload(integers)
                               : (uint64_t)upload(seeded_floats(k, layout.inputs[k])));
    }
    if (checker.has_texture) {
        values.push_back(texture_of(seeded_floats(0, layout.inputs[0]), size));
    }
    const dim3 tiles((layout.covered.width - 1) / TILE_X + 1,
                     (layout.covered.height - 1) / TILE_Y + 1);
    const dim3 grid = BLOCKS_PER_SM ? dim3(132 * BLOCKS_PER_SM) : tiles;
    const size_t outputs = checker.has_second_launch ? grid.x : layout.outputs;
    values.insert(values.end(),
                  {(uint64_t)upload(std::vector<float>(outputs)), (uint64_t)size.width,
                   (uint64_t)size.height, (uint64_t)size.depth});
    std::vector<void *> arguments;
    for (uint64_t &value : values) {
        arguments.push_back(&value);
    }
    CHECK(cudaLaunchKernel((const void *)KERNEL, grid, dim3(BLOCK_X, BLOCK_Y), arguments.data(),
                           DYNAMIC_SHARED_BYTES, 0));
    CHECK(cudaDeviceSynchronize());
}
