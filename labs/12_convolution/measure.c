#include "lab/measure.h"

#include "gpu/peers/npp_filter.h"
#include "lab.h"
#include "measure_costs.h"
#include "measure_step.h"

// More than one block each way, and a multiple of nothing.
enum { AWKWARD_WIDTH = 67, AWKWARD_HEIGHT = 67 };

void inspect(Run *run) {
    EACH_ROW (StepRow, row, run, step_table) {
        const Picture picture = {.job.filter.size = row->size};
        row->facts = gpu_kernel_facts(convolution_launch(row->step, &picture).kernel);
    }
    const Picture any = {.job.filter.size = 3};
    const KernelFacts fft = gpu_kernel_facts(convolution_launch(STEP_FFT, &any).kernel);
    EACH_ROW (CrossingRow, row, run, crossing_table) {
        row->facts = fft;
    }
}

static void check_in_full(Gpu *gpu, Picture *picture, int32_t step, int32_t size) {
    set_picture(picture, size, AWKWARD_WIDTH, AWKWARD_HEIGHT);
    const Launch launch = convolution_launch(step, picture);
    const Expected expected = expected_picture(picture, step_names[step]);
    gpu_verify(gpu, &launch, &expected);
}

static Timing time_step(Gpu *gpu, const Picture *picture, int32_t step) {
    const Launch launch = convolution_launch(step, picture);
    const Expected expected = expected_picture(picture, step_names[step]);
    return verify_and_time(gpu, &launch, &expected);
}

// NPP is held to the same reference, so that both do the same job.
static double time_npp(const Run *run, Gpu *gpu, const Picture *picture, float *device_weights) {
    const Filter *filter = &picture->job.filter;
    const int32_t taps = filter->size * filter->size;
    float weights[LARGEST_FILTER * LARGEST_FILTER];
    for (int32_t tap = 0; tap < taps; tap++) {
        weights[taps - 1 - tap] =
            filter->gain *
            filter->weights[weight_index(filter->size, tap % filter->size, tap / filter->size)];
    }
    gpu_upload(device_weights, weights, (size_t)taps * sizeof(float));
    const NppFilter job = {&run->device,        picture->in,    picture->out, picture->job.width,
                           picture->job.height, device_weights, filter->size};
    const Expected expected = expected_picture(picture, "NPP's filter");
    gpu_poison_output(&expected);
    queue_npp_filter(&job);
    gpu_check_output(gpu, &expected);
    return gpu_time_call(gpu, queue_npp_filter, &job).ms;
}

static void measure_sizes(Run *run, Gpu *gpu, Picture *picture) {
    float *npp_weights = gpu_floats(gpu, (size_t)LARGEST_FILTER * LARGEST_FILTER);
    CrossingRow *crossing = NULL;
    EACH_ROW (SizeRow, row, run, size_table) {
        crossing = next_row(run, &crossing_table, crossing);
        const double flop = convolution_flop(row->size, row->width, row->height);
        set_picture(picture, row->size, row->width, row->height);
        if (tile_fits(run, STEP_ASYNC_TILE, row->size)) {
            row->time = time_step(gpu, picture, STEP_ASYNC_TILE);
            row->direct_ms = crossing->direct_ms = row->time.ms;
            row->direct_tflop_s = flop / row->direct_ms / 1e9;
        } else {
            note("the tile of a %dx%d filter does not fit this card", row->size, row->size);
        }
        if (tile_fits(run, STEP_FFT, row->size)) {
            crossing->time = time_step(gpu, picture, STEP_FFT);
            row->time = crossing->time.ms < row->direct_ms ? crossing->time : row->time;
        }
        row->effective_tflop_s = flop / row->time.ms / 1e9;
        // NPP wants an image that is at least as large as the filter.
        if (have_npp() && smaller(row->width, row->height) >= row->size) {
            row->npp_ms = time_npp(run, gpu, picture, npp_weights);
            row->npp_tflop_s = flop / row->npp_ms / 1e9;
        }
    }
}

void measure(Run *run, Gpu *gpu) {
    const StepRow *first = next_row(run, &step_table, NULL);
    Picture picture =
        new_picture(gpu, &run->device,
                    (size_t)larger(first->width * first->height, AWKWARD_WIDTH * AWKWARD_HEIGHT));
    progress("climbing the ladder");
    EACH_ROW (StepRow, row, run, step_table) {
        if (tile_fits(run, row->step, row->size)) {
            check_in_full(gpu, &picture, row->step, row->size);
            set_picture(&picture, row->size, row->width, row->height);
            row->time = time_step(gpu, &picture, row->step);
            const Launch launch = convolution_launch(row->step, &picture);
            offer_to_profiler(run, &launch, "%s", step_names[row->step]);
        }
    }
    progress(have_npp() ? "timing every filter size, beside NPP"
                        : "timing every filter size (this build has no NPP)");
    measure_sizes(run, gpu, &picture);
    if (tile_fits(run, STEP_FFT, first->size)) {
        progress("finding the errors, and counting what a NaN spoils");
        measure_costs(run, gpu);
    }
}
