extern "C" __global__ void tally_calls() {}
