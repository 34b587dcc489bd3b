// The CPU time and the memory that `explain` takes for large programs, each in a process of its
// own:
//
//     warplab explain tests/bench/explain_scale.cu --full --format json --args "add 40000000" | jq
//     -j .program_output
//
// The arguments are pairs of a kind and a size. `add` is one sum of vectors, `stream` the same in a
// stream, and `steps` eight different ones. `launches` repeats a tiny one so often, with no wait.
// `hgemm`, `sgemm` and `dgemm` are cuBLAS's products of square matrices.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include <cublas_v2.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

__global__ void add(const float *a, const float *b, float *c, size_t n, int round) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        c[i] = a[i] + b[i] + round;
    }
}

static void measure(const std::string &kind, size_t size) {
    const bool is_product = kind.find("gemm") != kind.npos;
    const size_t n = is_product ? 2 * size * size : kind == "launches" ? 32 : size;
    std::vector<float> host[3];
    float *device[3];
    for (int i = 0; i < 3; i++) {
        host[i].assign(n, 0.5F);
        cudaMalloc(&device[i], n * sizeof(float));
        cudaMemcpy(device[i], host[i].data(), i < 2 ? n * sizeof(float) : 0, cudaMemcpyDefault);
    }
    cudaStream_t stream = nullptr;
    if (kind == "stream") {
        cudaStreamCreate(&stream);
    }
    if (is_product) {
        const cudaDataType type = kind == "hgemm"   ? CUDA_R_16F
                                  : kind == "sgemm" ? CUDA_R_32F
                                                    : CUDA_R_64F;
        const double wide[] = {1, 0};
        const float narrow[] = {1, 0};
        const bool is_wide = type == CUDA_R_64F;
        cublasHandle_t handle;
        cublasCreate(&handle);
        cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, size, size, size,
                     is_wide ? (const void *)wide : narrow, device[0], type, size, device[1], type,
                     size, wide + 1, device[2], type, size,
                     is_wide ? CUBLAS_COMPUTE_64F : CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
    } else {
        const size_t rounds = kind == "launches" ? size : kind == "steps" ? 8 : 1;
        for (size_t round = 0; round < rounds; round++) {
            add<<<(n + 255) / 256, 256, 0, stream>>>(device[0], device[1], device[2], n,
                                                     kind == "steps" ? round : 0);
        }
        cudaMemcpy(host[2].data(), device[2], n * sizeof(float), cudaMemcpyDefault);
    }
    rusage used;
    getrusage(RUSAGE_SELF, &used);
    printf("%-8s %9zu: %5.2f s of CPU time, and %4ld MiB for arrays of %4zu MiB\n", kind.c_str(),
           size,
           used.ru_utime.tv_sec + used.ru_stime.tv_sec +
               (used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6,
           used.ru_maxrss >> 10, 6 * n * sizeof(float) >> 20);
}

int main(int count, char **words) {
    for (int i = 1; i + 1 < count; i += 2) {
        if (fork() == 0) {
            measure(words[i], atol(words[i + 1]));
            return 0;
        }
        wait(nullptr);
    }
}
