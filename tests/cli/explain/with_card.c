// Stands in for the driver, so that `explain --counters` goes on to call ncu.
#include "gpu/device.h"

DeviceQuery __wrap_query_device(int32_t index);  // NOLINT(bugprone-reserved-identifier)
DeviceQuery __wrap_query_device(int32_t index) { // NOLINT(bugprone-reserved-identifier)
    return (DeviceQuery){.status = index == 0 ? DEVICE_READY : DEVICE_BAD_INDEX,
                         .device = {"NVIDIA H100 80GB HBM3",
                                    {9, 0, 1024, 2048, 32, 65536, 65536, 233472, 232448, 1024},
                                    .sm_count = 132}};
}
