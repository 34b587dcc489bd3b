// Decide which of many points lie inside a polygon, by counting edge crossings.
#include "support.h"
#include <cmath>
constexpr int N = 1 << 18, E = 512, BANDS = 64;

// Every point tests every edge, and divides where the edge spans its height.
__global__ void polygon_divide(const float2 *points, const float2 *corner, int *inside) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, odd = 0;
    float2 p = points[i];
    for (int e = 0; e < E; e++) {
        float2 a = corner[e], b = corner[(e + 1) % E];
        if ((a.y > p.y) != (b.y > p.y) && p.x < (b.x - a.x) * (p.y - a.y) / (b.y - a.y) + a.x) {
            odd = !odd;
        }
    }
    inside[i] = odd;
}

// Slopes are prepared in shared memory, so the loop has no branch.
__global__ void polygon_slopes(const float2 *points, const float2 *corner, int *inside) {
    __shared__ float4 edge[E];
    for (int e = threadIdx.x; e < E; e += blockDim.x) {
        float2 a = corner[e], b = corner[(e + 1) % E];
        edge[e] = make_float4(a.x, a.y, b.y, a.y == b.y ? 0 : (b.x - a.x) / (b.y - a.y));
    }
    __syncthreads();
    int i = blockIdx.x * blockDim.x + threadIdx.x, odd = 0;
    float2 p = points[i];
    for (int e = 0; e < E; e++) {
        float4 g = edge[e];
        odd ^= ((g.y > p.y) != (g.z > p.y)) & (p.x < g.w * (p.y - g.y) + g.x);
    }
    inside[i] = odd;
}

__host__ __device__ int band_of(float y) {
    return min(BANDS - 1, int((y + 1) * BANDS / 2));
}

// A point tests only the edges that touch its horizontal band.
__global__ void polygon_bands(const float2 *points, const int *first, const float4 *edges,
                              int *inside) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, odd = 0;
    float2 p = points[i];
    int band = band_of(p.y);
    for (int e = first[band]; e < first[band + 1]; e++) {
        float4 g = edges[e];
        odd ^= ((g.y > p.y) != (g.z > p.y)) & (p.x < g.w * (p.y - g.y) + g.x);
    }
    inside[i] = odd;
}

int main() {
    Random random(17);
    std::vector<float2> corner(E);
    for (int e = 0; e < E; e++) {
        float r = random.between(0.5f, 0.98f), angle = 6.2831853f * e / E;
        corner[e] = {r * cosf(angle), r * sinf(angle)};
    }
    std::vector<int> first = {0};
    std::vector<float4> edges;
    for (int band = 0; band < BANDS; band++) {
        for (int e = 0; e < E; e++) {
            float2 a = corner[e], b = corner[(e + 1) % E];
            if (a.y != b.y && (band_of(a.y) - band) * (band_of(b.y) - band) <= 0) {
                edges.push_back({a.x, a.y, b.y, (b.x - a.x) / (b.y - a.y)});
            }
        }
        first.push_back(int(edges.size()));
    }
    float2 *p = (float2 *)random_reals(2 * N, 18), *c = upload(corner);
    float4 *g = upload(edges);
    int *f = upload(first), *inside = device_array<int>(N);
    RUN("polygon_divide", polygon_divide<<<N / 256, 256>>>(p, c, inside));
    RUN("polygon_slopes", polygon_slopes<<<N / 256, 256>>>(p, c, inside));
    RUN("polygon_bands", polygon_bands<<<N / 128, 128>>>(p, f, g, inside));
}
