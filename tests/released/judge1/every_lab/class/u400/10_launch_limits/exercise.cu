extern "C" __global__ void sum_products() {}
