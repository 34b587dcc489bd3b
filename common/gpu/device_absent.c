// Stands in for device.c in a build without the CUDA Toolkit.
#include "gpu/device.h"

DeviceQuery query_device(int32_t index) {
    (void)index;
    return (DeviceQuery){
        .status = DEVICE_NOT_BUILT,
        .problem = "no GPU can be used, since this build has no kernels in it (./warplab builds "
                   "them once there are a card and a CUDA Toolkit)",
    };
}
