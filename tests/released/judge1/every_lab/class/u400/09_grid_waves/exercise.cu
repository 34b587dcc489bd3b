extern "C" __global__ void evaluate_curves() {}
