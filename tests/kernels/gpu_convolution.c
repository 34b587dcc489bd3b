// Every step of lab 12, at every filter size, on images that are smaller than the filter, thin,
// exactly a block, one past a block, and large. A wrong pixel ends the program with status 1.
#include <stdio.h>

#include "base/memory.h"
#include "labs/12_convolution/measure_step.h"

enum { SKIPPED = 77, MOST_PIXELS = 1 << 21 };

int main(void) {
    static const Extent images[] = {{1, 1},   {2, 3},   {1, 131},    {131, 1},
                                    {32, 64}, {33, 65}, {1531, 1033}};
    DeviceQuery query = query_device(0);
    if (query.status != DEVICE_READY) {
        printf("skipped: %s\n", query.problem);
        return SKIPPED;
    }
    Gpu *gpu = gpu_open(0, GPU_MEASURING, &query.device);
    Picture picture = new_picture(gpu, &query.device, MOST_PIXELS);
    int32_t checked = 0;
    int32_t too_large = 0;
    for (int32_t size = 3; size <= LARGEST_FILTER; size += 2) {
        for (size_t i = 0; i < COUNT_OF(images); i++) {
            set_picture(&picture, size, images[i].x, images[i].y);
            for (int32_t step = 0; step < STEP_COUNT; step++) {
                char what[64];
                snprintf(what, sizeof what, "step %d of a %dx%d filter on %dx%d", step + 1, size,
                         size, images[i].x, images[i].y);
                const Launch launch = convolution_launch(step, &picture);
                const Expected expected = expected_picture(&picture, what);
                if (launch.dynamic_smem_bytes > query.device.sizes.max_smem_per_block_optin) {
                    too_large++;
                } else {
                    gpu_verify(gpu, &launch, &expected);
                    checked++;
                }
            }
        }
    }
    gpu_close(gpu);
    printf("%d convolutions are right; the tiles of %d do not fit this card\n", checked, too_large);
    return checked > 0 ? 0 : 1;
}
