extern "C" __global__ void grow_populations() {}
