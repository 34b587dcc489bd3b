// Launching and checking one step of the ladder. The test of every size and step uses it too.
#ifndef WARPLAB_LAB12_MEASURE_STEP_H
#define WARPLAB_LAB12_MEASURE_STEP_H

#include "gpu/verify.h"
#include "kernels/convolution/ladder.h"

// Allocates for images of up to `pixels`, and seeds the input.
Picture new_picture(Gpu *gpu, const Device *device, size_t pixels);
void set_picture(Picture *picture, int32_t size, int32_t width, int32_t height);

// A small image is compared in full, and a large one at its edges and at seeded places.
Expected expected_picture(const Picture *picture, const char *what);

#endif
