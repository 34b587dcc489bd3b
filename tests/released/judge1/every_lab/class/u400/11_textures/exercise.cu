extern "C" __global__ void streak() {}
