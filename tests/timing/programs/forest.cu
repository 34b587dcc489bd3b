// Score samples with a forest of complete decision trees.
#include "support.h"

constexpr int N = 32768, F = 32, TREES = 96, NODES = 2048;
struct __align__(8) Node {
    int feature;
    float value;
};

__device__ float descend(const Node *tree, const float *x, int stride) {
    int n = 1;
    for (int level = 0; level < 10; level++) {
        Node node = tree[n];
        n = 2 * n + (x[node.feature * stride] > node.value);
    }
    return tree[n].value;
}

// One thread walks every tree for its sample.
__global__ void forest_sample(const Node *trees, const float *x, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int t = 0; t < TREES; t++) {
        sum += descend(trees + t * NODES, x + i * F, 1);
    }
    out[i] = sum;
}

// One block per sample and one thread per tree, adding into the output.
__global__ void forest_pair(const Node *trees, const float *x, float *out) {
    atomicAdd(&out[blockIdx.x], descend(trees + threadIdx.x * NODES, x + blockIdx.x * F, 1));
}

// Features wait in shared memory, one column per thread.
__global__ void forest_shared(const Node *trees, const float *x, float *out) {
    __shared__ float s[F * 128];
    int i = blockIdx.x * 128 + threadIdx.x;
    for (int f = 0; f < F; f++) {
        s[f * 128 + threadIdx.x] = x[i * F + f];
    }
    float sum = 0;
#pragma unroll 4
    for (int t = 0; t < TREES; t++) {
        sum += descend(trees + t * NODES, s + threadIdx.x, 128);
    }
    out[i] = sum;
}

int main() {
    Random random(1);
    std::vector<Node> host(TREES * NODES);
    for (Node &n : host) {
        n = {int(random.below(F)), random.between(-0.6f, 0.6f)};
    }
    Node *trees = upload(host);
    float *x = random_reals(N * F, 2), *out = device_zeros<float>(N);
    float *total = device_zeros<float>(N);
    RUN("forest_sample", forest_sample<<<N / 256, 256>>>(trees, x, out));
    RUN("forest_pair", forest_pair<<<N, TREES>>>(trees, x, total));
    RUN("forest_shared", forest_shared<<<N / 128, 128>>>(trees, x, out));
}
