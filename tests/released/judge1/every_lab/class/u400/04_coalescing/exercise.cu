extern "C" __global__ void cross_fade() {}
