// Step 9 of ladder.h, by overlap-save: each block transforms a tile, multiplies it by the
// filter's spectrum, and transforms it back.
#ifndef WARPLAB_KERNELS_CONVOLUTION_FFT_H
#define WARPLAB_KERNELS_CONVOLUTION_FFT_H

#include "kernels/convolution/ladder.h"

// A thread's transforms of FFT_SIDE points, and the additions and FMAs of each.
enum { FFT_PASSES = 4, FFT_INSTRUCTIONS = 912 };

// A tile's outputs along each side. At the others, the filter would wrap round the tile's edge.
HOST_AND_DEVICE int fft_kept(int size) {
    return FFT_SIDE - size + 1;
}

HOST_AND_DEVICE int fft_tiles_along(int length, int size) {
    return (length - 1) / fft_kept(size) + 1;
}

// Along a side of the image, the outputs of all the tiles that hold the pixel at `place`.
static inline int fft_spoiled_along(int length, int size, int place) {
    const int kept = fft_kept(size);
    int outputs = 0;
    for (int first = 0; first < length; first += kept) {
        if (place >= first - size / 2 && place < first + kept + size / 2) {
            outputs += first + kept < length ? kept : length - first;
        }
    }
    return outputs;
}

// How many blocks ahead to prefetch: a row of tiles, and enough more to outlast DRAM's latency.
// It is 0, for no prefetch, if that many inputs and outputs would push each other out of L2.
static inline int fft_blocks_ahead(const Picture *picture) {
    const int size = picture->job.filter.size;
    const int blocks = fft_tiles_along(picture->job.width, size) + picture->sm_count / 4;
    const double bytes = 2.0 * 16 * fft_kept(size) * fft_kept(size) * blocks;
    return bytes <= 0.5 * picture->l2_bytes ? blocks : 0;
}

#endif
