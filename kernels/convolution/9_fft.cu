// Step 9 of lab 12: when the arithmetic is the limit, change the algorithm.
#include "kernels/convolution/fft_registers.cuh"
#include "kernels/convolution/fft_spectrum.cuh"
#include "kernels/convolution/fft_tile.cuh"

static __device__ Spectrum spectrum;

// The way back is the same FFT as the way there. The tile only comes out turned by half a turn.
// With a third block per SM, a thread would have too few registers to load the spectrum early.
__global__ void __launch_bounds__(FFT_THREADS, 2)
    convolve_fft(Image image, int size, int blocks_ahead) {
    const int kept = fft_kept(size);
    const int left = blockIdx.x * kept;
    const int top = blockIdx.y * kept;
    const int x = x_in_column(FFT_SIDE - 1 - threadIdx.x / 2, left); // Of this thread's outputs.

    float2 line[FFT_SIDE];
    load_line(line, image, left - size / 2, top - size / 2);
    prefetch_later_tile(image, size, blocks_ahead); // Or DRAM would idle during the FFTs.

    fft(line); // Down the columns.
    hand_in(line);
    __syncthreads();
    take_crosswise(line);
    fft(line); // Along the rows.
    multiply_line(line, &spectrum);
    fft(line); // Back along the rows.
    __syncthreads();
    hand_in(line, kept_pairs(left, kept)); // The other columns are thrown away.
    __syncthreads();
    if (x < min(left + kept, image.width)) {
        take_crosswise(line);
        fft(line); // Back down the columns.
        store_line(line, image, x, top, min(kept, image.height - top));
    }
}

Launch fft_launch(Config config, const Picture *picture) {
    const Spectrum factors = spectrum_of(&picture->job.filter);
    gpu_upload_constant(&spectrum, &factors, sizeof factors);
    const Image image = image_of(picture);
    const int size = picture->job.filter.size;
    const int blocks_ahead = fft_blocks_ahead(picture);
    config.grid = {fft_tiles_along(image.width, size), fft_tiles_along(image.height, size)};
    return launch_of(convolve_fft, config, [=](On on) {
        convolve_fft<<<on.grid, on.block, on.smem>>>(image, size, blocks_ahead);
    });
}
