// Counts the triangles at each of 120000 vertices of a graph with skewed degrees. Each edge is
// stored at its lower end, in a sorted list, and a triangle counts at its lowest vertex.
#include "support.h"
#include <cmath>

constexpr int MAX_DEGREE = 128;
constexpr int WARPS = 8;

__device__ int common(const int *neighbours, int a, int a_end, int b, int b_end) {
    int count = 0;
    while (a < a_end && b < b_end) {
        int x = neighbours[a], y = neighbours[b];
        if (x < y) {
            a++;
        } else if (x > y) {
            b++;
        } else {
            count++;
            a++;
            b++;
        }
    }
    return count;
}

// A thread per vertex merges its list with each neighbour's.
__global__ void triangles_vertex(const int *starts, const int *neighbours, int *counts, int n) {
    int u = blockIdx.x * blockDim.x + threadIdx.x;
    if (u >= n)
        return;
    int count = 0;
    for (int e = starts[u]; e < starts[u + 1]; e++) {
        int v = neighbours[e];
        count += common(neighbours, e + 1, starts[u + 1], starts[v], starts[v + 1]);
    }
    counts[u] = count;
}

// A thread per edge merges two lists, and adds to its vertex's count.
__global__ void triangles_edge(const int *starts, const int *sources, const int *neighbours,
                               int *counts, int edges) {
    int e = blockIdx.x * blockDim.x + threadIdx.x;
    if (e >= edges)
        return;
    int u = sources[e], v = neighbours[e];
    int count = common(neighbours, e + 1, starts[u + 1], starts[v], starts[v + 1]);
    if (count > 0)
        atomicAdd(&counts[u], count);
}

// A warp per vertex keeps its list in shared memory, and eight lanes search it for each neighbour.
__global__ void triangles_warp(const int *__restrict__ starts, const int *__restrict__ neighbours,
                               int *__restrict__ counts, int n) {
    __shared__ int lists[WARPS][MAX_DEGREE];
    int warp = threadIdx.x / 32, lane = threadIdx.x % 32, u = blockIdx.x * WARPS + warp;
    if (u >= n)
        return;
    int *list = lists[warp];
    int first = starts[u], degree = starts[u + 1] - first, count = 0;
    for (int k = lane; k < degree; k += 32)
        list[k] = neighbours[first + k];
    __syncwarp();
    for (int k = lane / 8; k < degree; k += 4) {
        int v = list[k], end = starts[v + 1];
        for (int e = starts[v] + lane % 8; e < end; e += 8) {
            int w = neighbours[e], low = k + 1, high = degree;
            while (low < high) {
                int middle = (low + high) / 2;
                if (list[middle] < w)
                    low = middle + 1;
                else
                    high = middle;
            }
            count += low < degree && list[low] == w;
        }
    }
    for (int offset = 16; offset > 0; offset /= 2)
        count += __shfl_down_sync(0xffffffff, count, offset);
    if (lane == 0)
        counts[u] = count;
}

int main() {
    const int n = 120000, reach = 600;
    Random random(91);
    std::vector<int> host_starts = {0}, host_sources, host_neighbours;
    for (int u = 0; u < n; u++) {
        int degree = std::min(MAX_DEGREE, int(6 / std::pow(random.between(1e-4f, 1), 0.65f)));
        int v = u;
        for (int k = 0; k < degree; k++) {
            v += 1 + random.below(2 * reach / degree);
            if (v >= n)
                break;
            host_sources.push_back(u);
            host_neighbours.push_back(v);
        }
        host_starts.push_back(int(host_neighbours.size()));
    }
    const int edges = host_starts.back();
    int *starts = upload(host_starts), *sources = upload(host_sources);
    int *neighbours = upload(host_neighbours);
    int *counts = device_array<int>(n), *sums = device_zeros<int>(n);

    RUN("triangles_vertex",
        triangles_vertex<<<blocks_for(n, 128), 128>>>(starts, neighbours, counts, n));
    RUN("triangles_edge",
        triangles_edge<<<blocks_for(edges, 256), 256>>>(starts, sources, neighbours, sums, edges));
    RUN("triangles_warp",
        triangles_warp<<<blocks_for(n, WARPS), 32 * WARPS>>>(starts, neighbours, counts, n));
}
