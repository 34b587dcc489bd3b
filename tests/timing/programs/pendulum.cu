// Integrate many driven, damped pendulums with the midpoint rule.
#include "support.h"
constexpr int N = 100000, STEPS = 400;

// The state is floats, but unsuffixed constants make the arithmetic double.
__global__ void pendulum_literals(const float *start, float2 *end) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= N) {
        return;
    }
    float x = start[i], v = 0;
    for (int s = 0; s < STEPS; s++) {
        double t = s * 0.01;
        double a = -sin(1.0 * x) - 0.2 * v + 0.9 * cos(0.67 * t);
        double xm = x + 0.005 * v, vm = v + 0.005 * a;
        x += 0.01 * vm;
        v += 0.01 * (-sin(xm) - 0.2 * vm + 0.9 * cos(0.67 * (t + 0.005)));
    }
    end[i] = make_float2(x, v);
}

// Single precision throughout.
__global__ void pendulum_float(const float *start, float2 *end) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= N) {
        return;
    }
    float x = start[i], v = 0;
    for (int s = 0; s < STEPS; s++) {
        float t = s * 0.01f;
        float a = -sinf(x) - 0.2f * v + 0.9f * cosf(0.67f * t);
        float xm = x + 0.005f * v, vm = v + 0.005f * a;
        x += 0.01f * vm;
        v += 0.01f * (-sinf(xm) - 0.2f * vm + 0.9f * cosf(0.67f * (t + 0.005f)));
    }
    end[i] = make_float2(x, v);
}

// Each block works out the driving force once, and the sines are the fast kind.
__global__ void pendulum_fast(const float *start, float2 *end) {
    __shared__ float drive[2 * STEPS];
    for (int s = threadIdx.x; s < 2 * STEPS; s += blockDim.x) {
        drive[s] = 0.9f * cosf(0.67f * 0.005f * s);
    }
    __syncthreads();
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= N) {
        return;
    }
    float x = start[i], v = 0;
    for (int s = 0; s < STEPS; s++) {
        float a = -__sinf(x) - 0.2f * v + drive[2 * s];
        float xm = x + 0.005f * v, vm = v + 0.005f * a;
        x += 0.01f * vm;
        v += 0.01f * (-__sinf(xm) - 0.2f * vm + drive[2 * s + 1]);
    }
    end[i] = make_float2(x, v);
}

int main() {
    float *start = random_reals(N, 7, -3, 3);
    float2 *end = device_array<float2>(N);
    RUN("pendulum_literals", pendulum_literals<<<blocks_for(N, 256), 256>>>(start, end));
    RUN("pendulum_float", pendulum_float<<<blocks_for(N, 512), 512>>>(start, end));
    RUN("pendulum_fast", pendulum_fast<<<blocks_for(N, 128), 128>>>(start, end));
}
