// What a PyTorch extension's kernels often take from PyTorch's headers without asking.
#include <cassert>
#include <cfloat>
#include <cstdint>
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <vector>
