// What each step of the ladder asks of the card.
#include "lab.h"

#include "kernels/convolution/fft.h"
#include "lab/predict.h"

enum { PASSES_A_PIXEL_LOAD = 4 }; // A warp's float4s are 512 bytes: four lines, or wavefronts.

double convolution_flop(int32_t size, int32_t width, int32_t height) {
    return 2.0 * 4 * size * size * width * height;
}

int32_t tile_bytes(int32_t step, int32_t size) {
    const StepShape shape = step_shape(step, smaller(size, 1024));
    return shape.tile_width * shape.tile_height * PIXEL_BYTES;
}

bool tile_fits(const Run *run, int32_t step, int32_t size) {
    return tile_bytes(step, size) <= run->arch.max_smem_per_block_optin;
}

// What no kernel can avoid: the FMAs, and reading and writing the image once.
Work least_work(int32_t size, int32_t width, int32_t height) {
    return (Work){.fmas = convolution_flop(size, width, height) / 2,
                  .dram_copied_bytes = 2.0 * width * height * PIXEL_BYTES};
}

// A saved row may hold any size, and a tile keeps nothing of a filter that is larger than itself.
bool leaves_outputs(int32_t size) {
    return size > 0 && size <= FFT_SIDE;
}

// Every tile takes the same work. A larger filter only leaves fewer of its outputs to keep.
static Work fft_work(const Run *run, int32_t size, int32_t width, int32_t height, double resident) {
    if (!leaves_outputs(size)) {
        return (Work){.fmas = NAN};
    }
    const double kept = fft_kept(size);
    const double tiles = (double)fft_tiles_along(width, size) * fft_tiles_along(height, size);
    const double threads = tiles * FFT_THREADS;
    Work work = {.blocks = tiles, .fmas = threads * (FFT_PASSES * FFT_INSTRUCTIONS + 4 * FFT_SIDE)};

    // A point is loaded, and twice stored and loaded again. Shared stores take two points at once,
    // and so do the spectrum's loads. A global load needs an address, and a store a test as well.
    work.other_instructions = threads * (FFT_SIDE * (2 + 2 * 1.5 + 0.5) + 4 * kept);
    // A warp's points take two wavefronts, and its factors, which pairs of threads share, take one.
    work.l1_passes = threads / WL_WARP_SIZE * (FFT_SIDE * (2 + 4 * 2 + 1) + 2 * kept);

    // The halos come from L2. Those above and below do so only if L2 can keep a row of tiles.
    const double image_bytes = (double)width * height * PIXEL_BYTES;
    const double band_bytes = (FFT_SIDE + kept) * width * PIXEL_BYTES;
    const double read_bytes =
        image_bytes * (band_bytes > run->ceilings.l2_kept_bytes ? FFT_SIDE / kept : 1);
    work.dram_copied_bytes = read_bytes + image_bytes;
    work.l2_read_bytes = greater(0, tiles * tile_bytes(STEP_FFT, size) - read_bytes);
    add_waiting(run, &work, resident, run->ceilings.dram_latency_ns);
    return work;
}

// The direct steps differ in how many loads an output takes. Each load is an instruction too.
Work step_work(const Run *run, int32_t step, int32_t size, int32_t width, int32_t height,
               double resident) {
    if (step == STEP_FFT) {
        return fft_work(run, size, width, height, resident);
    }
    const StepShape shape = step_shape(step, smaller(size, 1024));
    const double pixels = (double)width * height;
    const double pixel_loads = size * (shape.rows + size - 1.0) / shape.rows;
    const double weight_loads = step < STEP_CONSTANT_WEIGHTS ? (double)size * size : 0;
    Work work = least_work(size, width, height);
    work.has_no_barrier = step < STEP_TILE;
    work.blocks = pixels / shape.width / shape.height / shape.rows;
    work.other_instructions = pixels * (pixel_loads + weight_loads);
    work.l1_passes = pixels / WL_WARP_SIZE * (pixel_loads * PASSES_A_PIXEL_LOAD + weight_loads);
    add_waiting(run, &work, resident, run->ceilings.dram_latency_ns);
    return work;
}

// With an asynchronous copy, it is the tile that limits the resident blocks.
double late_step_ms(const Run *run, int32_t step, int32_t size, int32_t width, int32_t height) {
    const StepShape shape = step_shape(step, smaller(size, 1024));
    const WlKernel kernel = {.threads = shape.width * shape.height,
                             .dynamic_smem = tile_bytes(step, size)};
    const Work work = step_work(run, step, size, width, height, predict_blocks(run, kernel));
    return tile_fits(run, step, size) ? predict_ms(run, work) : NAN;
}
