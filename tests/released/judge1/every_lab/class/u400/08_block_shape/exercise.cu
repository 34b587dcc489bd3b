extern "C" __global__ void rescale_table() {}
