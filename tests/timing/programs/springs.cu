// Adding up the forces on the nodes of an irregular network of springs.
#include "support.h"

constexpr int NODES = 1 << 18, EACH = 8, SPRINGS = NODES * EACH;

__device__ float3 pull(float4 p, float4 q) {
    float dx = q.x - p.x, dy = q.y - p.y, dz = q.z - p.z;
    float f = 40 * (1 - 0.5f * rsqrtf(dx * dx + dy * dy + dz * dz + 1e-9f));
    return make_float3(f * dx, f * dy, f * dz);
}

// A thread per spring adds to both ends, one component at a time.
__global__ void springs_scatter(const int2 *ends, const float4 *at, float4 *force) {
    int2 e = ends[blockIdx.x * blockDim.x + threadIdx.x];
    float3 f = pull(at[e.x], at[e.y]);
    atomicAdd(&force[e.x].x, f.x);
    atomicAdd(&force[e.x].y, f.y);
    atomicAdd(&force[e.x].z, f.z);
    atomicAdd(&force[e.y].x, -f.x);
    atomicAdd(&force[e.y].y, -f.y);
    atomicAdd(&force[e.y].z, -f.z);
}

// The eight lanes that share a first end combine their forces; atomics take a whole vector.
__global__ void springs_combined(const int2 *ends, const float4 *at, float4 *force) {
    int2 e = ends[blockIdx.x * blockDim.x + threadIdx.x];
    float3 f = pull(at[e.x], at[e.y]);
    atomicAdd(&force[e.y], make_float4(-f.x, -f.y, -f.z, 0));
    for (int d = EACH / 2; d > 0; d /= 2) {
        f.x += __shfl_down_sync(0xffffffffu, f.x, d, EACH);
        f.y += __shfl_down_sync(0xffffffffu, f.y, d, EACH);
        f.z += __shfl_down_sync(0xffffffffu, f.z, d, EACH);
    }
    if (threadIdx.x % EACH == 0) {
        atomicAdd(&force[e.x], make_float4(f.x, f.y, f.z, 0));
    }
}

// A thread per node walks its neighbours, so every spring is worked out twice, without atomics.
__global__ void springs_gather(const int *first, const int *next, const float4 *at, float4 *force) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 p = at[i], sum = force[i];
    for (int k = first[i]; k < first[i + 1]; k++) {
        float3 f = pull(p, at[next[k]]);
        sum.x += f.x;
        sum.y += f.y;
        sum.z += f.z;
    }
    force[i] = sum;
}

int main() {
    Random random(1);
    std::vector<int2> pairs(SPRINGS);
    std::vector<int> offsets(NODES + 1, 0), others(2 * SPRINGS);
    for (int s = 0; s < SPRINGS; s++) {
        pairs[s] = make_int2(s / EACH, (s / EACH + 1 + random.below(1500)) % NODES);
        offsets[pairs[s].x + 1]++;
        offsets[pairs[s].y + 1]++;
    }
    for (int i = 0; i < NODES; i++) {
        offsets[i + 1] += offsets[i];
    }
    std::vector<int> cursor = offsets;
    for (int2 e : pairs) {
        others[cursor[e.x]++] = e.y;
        others[cursor[e.y]++] = e.x;
    }
    int2 *ends = upload(pairs);
    int *first = upload(offsets), *next = upload(others);
    float4 *at = (float4 *)random_reals(4 * NODES, 2), *force = device_zeros<float4>(NODES);
    RUN("springs_scatter", springs_scatter<<<SPRINGS / 256, 256>>>(ends, at, force));
    RUN("springs_combined", springs_combined<<<SPRINGS / 256, 256>>>(ends, at, force));
    RUN("springs_gather", springs_gather<<<NODES / 128, 128>>>(first, next, at, force));
}
