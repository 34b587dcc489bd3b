// What the FFT costs: its rounding error, and how far it spreads a NaN.
#include "measure_costs.h"

#include <stdlib.h>

#include "lab.h"
#include "measure_step.h"

enum { SMALL_FLOATS = SMALL_SIDE * SMALL_SIDE * 4, ERROR_SAMPLES = 2048 };

static void fetch_outputs(int32_t step, const Picture *picture, float *outputs) {
    const Launch launch = convolution_launch(step, picture);
    gpu_poison(picture->out, SMALL_FLOATS);
    gpu_run(&launch);
    gpu_download(outputs, picture->out, SMALL_FLOATS * sizeof *outputs);
}

static double measure_error_ppm(int32_t step, const Picture *picture, float *outputs) {
    fetch_outputs(step, picture, outputs);
    double squared_error = 0;
    double squared = 0;
    for (size_t sample = 0; sample < ERROR_SAMPLES; sample++) {
        const size_t index = convolution_sample(&picture->job, sample);
        const double right = convolution_reference(&picture->job, index);
        squared_error += pow(outputs[index] - right, 2);
        squared += right * right;
    }
    return 1e6 * sqrt(squared_error / squared);
}

static double count_spoiled(int32_t step, const Picture *picture, float *outputs) {
    fetch_outputs(step, picture, outputs);
    int32_t pixels = 0;
    for (size_t i = 0; i < SMALL_FLOATS; i += 4) {
        pixels += isnan(outputs[i] + outputs[i + 1] + outputs[i + 2] + outputs[i + 3]) ? 1 : 0;
    }
    return pixels;
}

void measure_costs(Run *run, Gpu *gpu) {
    Picture picture = new_picture(gpu, &run->device, SMALL_FLOATS / 4);
    float *outputs = allocate(SMALL_FLOATS, sizeof *outputs);
    EACH_ROW (ErrorRow, row, run, error_table) {
        set_picture(&picture, row->size, SMALL_SIDE, SMALL_SIDE);
        row->measured_error_ppm = measure_error_ppm(STEP_FFT, &picture, outputs);
        row->direct_error_ppm = measure_error_ppm(STEP_ASYNC_TILE, &picture, outputs);
    }
    EACH_ROW (SpoiledRow, row, run, spoiled_table) {
        const size_t pixel = (size_t)row->place * SMALL_SIDE + (size_t)row->place;
        gpu_upload((float *)picture.in + 4 * pixel, &(float){NAN}, sizeof(float));
        set_picture(&picture, row->size, SMALL_SIDE, SMALL_SIDE);
        row->counted_pixels = count_spoiled(STEP_FFT, &picture, outputs);
        row->direct_pixels = count_spoiled(STEP_ASYNC_TILE, &picture, outputs);
    }
    free(outputs);
}
