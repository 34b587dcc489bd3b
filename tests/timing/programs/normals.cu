// Add up the face normals around each vertex of a mesh whose faces come in no order.
#include "support.h"
constexpr int W = 768, V = W * W, F = 2 * V;

__device__ float3 face_normal(const float3 *p, int3 f) {
    float3 a = p[f.x], b = p[f.y], c = p[f.z];
    float3 u = {b.x - a.x, b.y - a.y, b.z - a.z}, v = {c.x - a.x, c.y - a.y, c.z - a.z};
    return {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

// One thread per face, with nine atomic additions.
__global__ void normals_scatter(const float3 *p, const int3 *faces, float3 *out) {
    int3 f = faces[blockIdx.x * blockDim.x + threadIdx.x];
    float3 n = face_normal(p, f);
    int corner[3] = {f.x, f.y, f.z};
    for (int k = 0; k < 3; k++) {
        atomicAdd(&out[corner[k]].x, n.x);
        atomicAdd(&out[corner[k]].y, n.y);
        atomicAdd(&out[corner[k]].z, n.z);
    }
}

// One thread per vertex, which follows its list of six faces.
__global__ void normals_gather(const float3 *p, const int3 *faces, const int *list, float3 *out) {
    int v = blockIdx.x * blockDim.x + threadIdx.x;
    float3 s = {0, 0, 0};
    for (int k = 0; k < 6; k++) {
        float3 n = face_normal(p, faces[list[v * 6 + k]]);
        s = {s.x + n.x, s.y + n.y, s.z + n.z};
    }
    out[v] = s;
}

// Each vertex has its own copy of its faces' other corners, laid out for coalesced reads.
__global__ void normals_ring(const float3 *p, const int2 *ring, float3 *out) {
    int v = blockIdx.x * blockDim.x + threadIdx.x;
    float3 s = {0, 0, 0};
    for (int k = 0; k < 6; k++) {
        int2 other = ring[k * V + v];
        float3 n = face_normal(p, make_int3(v, other.x, other.y));
        s = {s.x + n.x, s.y + n.y, s.z + n.z};
    }
    out[v] = s;
}

int main() {
    Random random(8);
    std::vector<int3> faces(F);
    std::vector<int> list(6 * V), used(V);
    std::vector<int2> ring(6 * V);
    for (int v = 0; v < V; v++) {
        faces[2 * v] = {v, (v + 1) % V, (v + W) % V};
        faces[2 * v + 1] = {(v + 1) % V, (v + W + 1) % V, (v + W) % V};
    }
    for (int f = F - 1; f > 0; f--) {
        std::swap(faces[f], faces[random.below(f + 1)]);
    }
    for (int f = 0; f < F; f++) {
        int c[3] = {faces[f].x, faces[f].y, faces[f].z};
        for (int k = 0; k < 3; k++) {
            int slot = used[c[k]]++;
            list[c[k] * 6 + slot] = f;
            ring[slot * V + c[k]] = {c[(k + 1) % 3], c[(k + 2) % 3]};
        }
    }
    float3 *p = (float3 *)random_reals(3 * V, 9), *out = device_zeros<float3>(V);
    int3 *f = upload(faces);
    int *l = upload(list);
    int2 *r = upload(ring);
    RUN("normals_scatter", normals_scatter<<<F / 256, 256>>>(p, f, out));
    RUN("normals_gather", normals_gather<<<V / 256, 256>>>(p, f, l, out));
    RUN("normals_ring", normals_ring<<<V / 256, 256>>>(p, r, out));
}
