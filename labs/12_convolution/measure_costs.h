#ifndef WARPLAB_LAB12_MEASURE_COSTS_H
#define WARPLAB_LAB12_MEASURE_COSTS_H

#include "lab/measure.h"

// Needs a card that holds the FFT's tile, and so every tile of the direct kernel too.
void measure_costs(Run *run, Gpu *gpu);

#endif
