extern "C" __global__ void distances() {}
