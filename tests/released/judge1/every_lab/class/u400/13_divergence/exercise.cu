extern "C" __global__ void light_points() {}
