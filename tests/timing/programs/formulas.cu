// Genetic programming: running many postfix formulas of x and y on many sample points.
#include "support.h"

constexpr int FORMULAS = 2048, POINTS = 512, LEN = 63, DEPTH = 8;
enum { PUSH_X, PUSH_Y, ADD, SUB, MUL, DIV, HYPOT };

__device__ float apply(int op, float a, float b) {
    switch (op) {
    case ADD:
        return a + b;
    case SUB:
        return a - b;
    case MUL:
        return a * b;
    case DIV:
        return fabsf(b) < 1e-3f ? 1 : a / b;
    default:
        return sqrtf(a * a + b * b);
    }
}

__device__ float evaluate(const uint8_t *code, float2 p) {
    float stack[DEPTH];
    int n = 0;
    for (int k = 0; k < LEN; k++) {
        int op = code[k];
        if (op <= PUSH_Y) {
            stack[n++] = op == PUSH_X ? p.x : p.y;
            continue;
        }
        n--;
        stack[n - 1] = apply(op, stack[n - 1], stack[n]);
    }
    return stack[0];
}

// Neighbouring threads run different formulas on the same point.
__global__ void formulas_mixed(const uint8_t *code, const float2 *points, float *out) {
    int f = blockIdx.x * blockDim.x + threadIdx.x, p = blockIdx.y;
    out[f * POINTS + p] = evaluate(code + f * LEN, points[p]);
}

// A block per formula, so that all its threads take the same branches.
__global__ void formulas_uniform(const uint8_t *code, const float2 *points, float *out) {
    out[blockIdx.x * POINTS + threadIdx.x] = evaluate(code + blockIdx.x * LEN, points[threadIdx.x]);
}

// Four points per thread, with the code and the stack in shared memory and its top in registers.
__global__ void formulas_batched(const uint8_t *code, const float4 *points, float4 *out) {
    __shared__ float4 stack[DEPTH][POINTS / 4];
    __shared__ int ops[LEN];
    int t = threadIdx.x, n = 0;
    if (t < LEN) {
        ops[t] = code[blockIdx.x * LEN + t];
    }
    __syncthreads();
    float4 p = points[2 * t], q = points[2 * t + 1], top = make_float4(0, 0, 0, 0);
    for (int k = 0; k < LEN; k++) {
        int op = ops[k];
        if (op <= PUSH_Y) {
            stack[n++][t] = top;
            top = op == PUSH_X ? make_float4(p.x, p.z, q.x, q.z) : make_float4(p.y, p.w, q.y, q.w);
        } else {
            float4 a = stack[--n][t];
            top = make_float4(apply(op, a.x, top.x), apply(op, a.y, top.y), apply(op, a.z, top.z),
                              apply(op, a.w, top.w));
        }
    }
    out[blockIdx.x * (POINTS / 4) + t] = top;
}

int main() {
    Random random(1);
    std::vector<uint8_t> host(FORMULAS * LEN);
    for (int f = 0; f < FORMULAS; f++) {
        for (int k = 0, n = 0; k < LEN; k++) {
            bool push = n < 2 || (n < DEPTH && n < LEN - k && random.below(2));
            host[f * LEN + k] = push ? random.below(2) : ADD + random.below(5);
            n += push ? 1 : -1;
        }
    }
    uint8_t *code = upload(host);
    float *xy = random_reals(2 * POINTS, 2), *out = device_array<float>(FORMULAS * POINTS);
    dim3 grid(FORMULAS / 128, POINTS);
    RUN("formulas_mixed", formulas_mixed<<<grid, 128>>>(code, (float2 *)xy, out));
    RUN("formulas_uniform", formulas_uniform<<<FORMULAS, POINTS>>>(code, (float2 *)xy, out));
    RUN("formulas_batched", formulas_batched<<<FORMULAS, 128>>>(code, (float4 *)xy, (float4 *)out));
}
