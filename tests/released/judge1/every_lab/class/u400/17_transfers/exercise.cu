extern "C" __global__ void fall() {}
