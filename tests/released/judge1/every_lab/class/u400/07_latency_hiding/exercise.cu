extern "C" __global__ void apply_curve() {}
