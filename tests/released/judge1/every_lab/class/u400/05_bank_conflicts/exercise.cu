extern "C" __global__ void sort_lists() {}
