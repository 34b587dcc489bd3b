// The figures that NVIDIA gives for common cards.
#ifndef WARPLAB_TIMING_DATA_SHEETS_H
#define WARPLAB_TIMING_DATA_SHEETS_H

#include "warplab/arch.h"

typedef struct {
    int32_t memory_mib, l2_kib, bus_bits;
    int32_t clock_mhz, memory_clock_mhz; // The memory moves data twice per clock.
    int32_t copy_engines;
} DataSheet;

// For a card that the table lacks, it takes the one of the nearest capability and number of SMs,
// and returns that one's name. Otherwise it returns NULL.
const char *find_data_sheet(const char *name, const WlArch *arch, int32_t sm_count,
                            DataSheet *sheet);

#endif
