extern "C" __global__ void checksum() {}
