// The rows of lab 12's tables.
#ifndef WARPLAB_LAB12_H
#define WARPLAB_LAB12_H

#include "kernels/convolution/ladder.h"
#include "lab/work.h"

// Saved results may have another last step, in which two outputs shared some of their products.
// It is not modelled, and is shown with the predictions that were saved with it.
enum { STEP_PAIRED_OUTPUTS = STEP_COUNT };

typedef struct {
    int32_t step, size, width, height;
    KernelFacts facts;
    double tile_bytes, occupancy_pct;
    Label bottleneck; // Or that the tile does not fit.
    double floor_ms, predicted_ms;
    Timing time;
} StepRow;

typedef struct {
    int32_t size, width, height;
    // Every rate counts the plain formula's arithmetic. The direct kernel (step 8) does all of it,
    // and the FFT less. The effective rate and `time` are those of the faster of the two.
    double flop_a_byte, roof_tflop_s, direct_tflop_s, effective_tflop_s, npp_tflop_s;
    Label bottleneck;
    double predicted_ms;
    Timing time;
    double predicted_direct_ms, direct_ms, npp_ms;
} SizeRow;

// In these three, "direct" is step 8, and the other columns are the FFT's.
typedef struct {
    int32_t size, width, height;
    KernelFacts facts;
    Label bottleneck;
    double floor_ms, predicted_ms;
    Timing time;
    double predicted_direct_ms, direct_ms;
} CrossingRow;

// A square image with one NaN, in column `place` of row `place`.
typedef struct {
    int32_t size, side, place;
    double predicted_pixels, counted_pixels;
    double predicted_direct_pixels, direct_pixels;
} SpoiledRow;

// The root mean square of the error, in millionths of that of the right outputs.
typedef struct {
    int32_t size;
    double predicted_error_ppm, measured_error_ppm;
    double predicted_direct_error_ppm, direct_error_ppm;
} ErrorRow;

extern const TableSpec step_table, size_table, crossing_table, spoiled_table, error_table;
extern const char *const step_names[];

enum { PIXEL_BYTES = 16, SMALL_SIDE = 256 }; // NaNs and errors are counted on a small image.

double convolution_flop(int32_t size, int32_t width, int32_t height);
int32_t tile_bytes(int32_t step, int32_t size);
bool tile_fits(const Run *run, int32_t step, int32_t size);
bool leaves_outputs(int32_t size);
Work least_work(int32_t size, int32_t width, int32_t height);
Work step_work(const Run *run, int32_t step, int32_t size, int32_t width, int32_t height,
               double resident);
double late_step_ms(const Run *run, int32_t step, int32_t size, int32_t width, int32_t height);

void plan_fft(Run *run, int32_t width, int32_t height);
void predict_fft(Run *run);
void judge_fft(Run *run);

#endif
