extern "C" __global__ void match_pattern() {}
