extern "C" __global__ void sensor_variance() {}
