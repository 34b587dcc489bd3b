#include "measure_step.h"

enum { FLOATS_COMPARED_IN_FULL = 32768, SAMPLES_OF_A_LARGE_IMAGE = 2048 };

Picture new_picture(Gpu *gpu, const Device *device, size_t pixels) {
    return (Picture){.in = gpu_seeded_floats(gpu, pixels * 4, INPUT_SEED),
                     .out = gpu_floats(gpu, pixels * 4),
                     .global_filter = gpu_allocate(gpu, sizeof(Filter)),
                     .sm_count = device->sm_count,
                     .l2_bytes = device->l2_bytes};
}

void set_picture(Picture *picture, int32_t size, int32_t width, int32_t height) {
    picture->job = (Convolution){width, height, seeded_filter(size)};
    gpu_upload(picture->global_filter, &picture->job.filter, sizeof(Filter));
}

Expected expected_picture(const Picture *picture, const char *what) {
    const size_t floats = (size_t)picture->job.width * (size_t)picture->job.height * 4;
    return (Expected){.what = what,
                      .output = picture->out,
                      .count = floats,
                      .reference = convolution_reference,
                      .context = &picture->job,
                      .tolerance = 1e-5, // Tight enough to miss no single tap.
                      .samples =
                          floats <= FLOATS_COMPARED_IN_FULL ? floats : SAMPLES_OF_A_LARGE_IMAGE,
                      .choose = convolution_sample};
}
