extern "C" __global__ void smooth_rows() {}
