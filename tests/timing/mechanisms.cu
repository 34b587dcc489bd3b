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

__constant__ float table[4096];

__global__ void scattered_constants(float *values) {
    values[blockIdx.x * blockDim.x + threadIdx.x] = table[threadIdx.x * 16];
}

__global__ void long_table(float *values, int length) {
    float sum = threadIdx.x;
    for (int k = 0; k < length; k++) {
        sum = sum * sum + table[k];
    }
    values[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

__global__ void matches(float *values) {
    values[blockIdx.x * blockDim.x + threadIdx.x] = __match_any_sync(~0U, threadIdx.x);
}

// nvcc sends small operands round the routine for 64 bits.
__global__ void small_remainders(float *values, long long divisor) {
    values[blockIdx.x * blockDim.x + threadIdx.x] = threadIdx.x % divisor;
}

__device__ __noinline__ double branches(int depth, double x) {
    return depth == 0 ? x : branches(depth - 1, x + 1) * branches(depth - 1, x + 2);
}

__global__ void recursion(float *values, int depth) {
    values[blockIdx.x * blockDim.x + threadIdx.x] = branches(depth, threadIdx.x);
}

__global__ void fills_host(float *values) {
    values[blockIdx.x * blockDim.x + threadIdx.x] = 1;
}

// Each lane fetches from another line.
__global__ void fetches(float *values, cudaTextureObject_t texture) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    values[i] = tex1Dfetch<float>(texture, i % 4096 * 32);
}

// Its one block too many runs alone.
__global__ void one_block_over(float *values, int passes) {
    __shared__ float fills_the_sm[12000];
    fills_the_sm[threadIdx.x] = threadIdx.x;
    __syncthreads();
    float value = fills_the_sm[threadIdx.x ^ 1];
#pragma unroll 1
    for (int k = 0; k < passes; k++) {
        value = value * value + 1;
    }
    values[blockIdx.x * blockDim.x + threadIdx.x] = value;
}

int main() {
    float *values;
    cudaMalloc(&values, 1 << 20);
    cudaMemset(values, 0, 1 << 20);
    skips_and_breaks<<<1, 32>>>(values, 100);
    cudaMemset(values, 0x3f, 1 << 20);
    many_doubles<<<132, 256>>>(values, values, values, values + 65536, 132 * 256);
    local_array<<<132, 256>>>(values, 256, 3);
    scattered_constants<<<132, 256>>>(values);
    long_table<<<264, 256>>>(values, 256);
    matches<<<132, 256>>>(values);
    small_remainders<<<132, 256>>>(values, 7);
    recursion<<<132, 32>>>(values, 5);

    float *pinned;
    cudaMallocHost(&pinned, 1 << 20);
    fills_host<<<1024, 256>>>(pinned);

    cudaResourceDesc memory = {cudaResourceTypeLinear};
    memory.res.linear = {values + (1 << 17), cudaCreateChannelDesc<float>(), 1 << 19};
    const cudaTextureDesc plain = {};
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &memory, &plain, nullptr);
    fetches<<<132, 256>>>(values, texture);
    one_block_over<<<4 * 132 + 1, 32>>>(values, 2000);
    return cudaDeviceSynchronize();
}
