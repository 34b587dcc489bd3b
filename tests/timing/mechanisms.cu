// Kernels whose lanes or machine instructions are easy to count wrongly.

// Half of the lanes skip each pass, and none ever breaks out.
__global__ void skips_and_breaks(float *values, int passes) {
    float sum = 0;
#pragma unroll 1
    for (int k = 0; k < passes; k++) {
        if ((threadIdx.x >> k % 5) % 2) {
            continue;
        }
        sum += values[32 + k];
        if (sum > 1) {
            break;
        }
    }
    values[threadIdx.x] = sum;
}

// ptxas fills the start of this with moves, which look like copies from an unrolled loop.
__global__ void many_doubles(const float *a, const float *b, const float *c, float *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) {
        return;
    }
    const double s = a[i], k = b[i], t = c[i];
    const double x = (log(s / k) + 0.065 * t) / (0.3 * sqrt(t));
    out[i] = s * normcdf(x) - k * exp(-0.02 * t) * normcdf(x - 0.3 * sqrt(t));
}

// The array fits in L1 many times over.
__global__ void local_array(float *values, int passes, int mask) {
    float ring[4] = {0, 1, 2, 3};
    for (int k = 0; k < passes; k++) {
        ring[k & mask] += ring[(k + 1) & mask];
    }
    values[blockIdx.x * blockDim.x + threadIdx.x] = ring[passes & mask];
}

int main() {
    float *values;
    cudaMalloc(&values, 1 << 20);
    cudaMemset(values, 0, 1 << 20);
    skips_and_breaks<<<1, 32>>>(values, 100);
    cudaMemset(values, 0x3f, 1 << 20);
    many_doubles<<<132, 256>>>(values, values, values, values + 65536, 132 * 256);
    local_array<<<132, 256>>>(values, 256, 3);
    return cudaDeviceSynchronize();
}
