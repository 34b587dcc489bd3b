// Accesses beyond plain loads and stores: vector and 128-bit atomics, partial copies, and advice to
// the caches. Most kernels are one warp, with 16 bytes per thread to read and 32 to write.
#include <cuda/annotated_ptr>

#include "support.cuh"

enum { THREADS = 32 };
#define KERNEL(name) __global__ void name(uint4 *out, const uint4 *in)

// The sums are of small whole numbers, so their order does not matter.
KERNEL(contended_floats) {
    const float x = (float)threadIdx.x;
    out[threadIdx.x] = {};
    __syncwarp();
    atomicAdd((float4 *)out + threadIdx.x % 3, make_float4(1, x, 3 * x, -4));
    atomicAdd((float2 *)(out + 3) + threadIdx.x % 2, make_float2(x, 2));
}

// Each thread applies its input to its neighbour's, and keeps the old value too.
#define VECTOR_ATOMIC(name, text)                                                                  \
    KERNEL(name) {                                                                                 \
        const uint4 b = in[threadIdx.x];                                                           \
        uint4 d = b;                                                                               \
        out[threadIdx.x] = in[threadIdx.x ^ 1];                                                    \
        asm volatile("{ .reg .b16 h<8>; mov.b32 {h0, h1}, %0; mov.b32 {h2, h3}, %1;"               \
                     "mov.b32 {h4, h5}, %2; mov.b32 {h6, h7}, %3;" text "; }"                      \
                     : "+r"(d.x), "+r"(d.y), "+r"(d.z), "+r"(d.w)                                  \
                     : "l"(out + threadIdx.x)                                                      \
                     : "memory");                                                                  \
        out[THREADS + threadIdx.x] = d;                                                            \
    }
#define WORDS "{%0, %1, %2, %3}"
#define HALVES "{h0, h1, h2, h3, h4, h5, h6, h7}"
#define TO_WORDS                                                                                   \
    "; mov.b32 %0, {h0, h1}; mov.b32 %1, {h2, h3}; mov.b32 %2, {h4, h5}; mov.b32 %3, {h6, h7}"
VECTOR_ATOMIC(add_v4_f32, "atom.global.v4.f32.add {%3, %2, %1, %0}, [%4], " WORDS)
VECTOR_ATOMIC(red_v2_f32, "red.global.add.v2.f32 [%4 + 8], {%0, %1}")
VECTOR_ATOMIC(add_v8_f16, "atom.global.add.noftz.v8.f16 " HALVES ", [%4], " HALVES TO_WORDS)
VECTOR_ATOMIC(max_v8_bf16, "atom.global.max.noftz.v8.bf16 " HALVES ", [%4], " HALVES TO_WORDS)
VECTOR_ATOMIC(red_v4_f16, "red.global.min.noftz.v4.f16 [%4], {h0, h1, h2, h3}")
VECTOR_ATOMIC(red_v2_bf16, "red.relaxed.gpu.add.noftz.v2.bf16 [%4], {h6, h7}")
VECTOR_ATOMIC(add_v4_bf16x2, "atom.global.add.noftz.v4.bf16x2 " WORDS ", [%4], " WORDS)
VECTOR_ATOMIC(max_v2_f16x2, "atom.global.max.noftz.v2.f16x2 {%0, %1}, [%4], {%2, %3}")

// A swap must happen only where both halves are as expected.
template <bool IS_SHARED> KERNEL(swap_128) {
    __shared__ uint4 cells[THREADS];
    uint4 *cell = (IS_SHARED ? cells : out) + threadIdx.x;
    uint4 expected = *cell = in[threadIdx.x];
    expected.x ^= threadIdx.x & 1;
    expected.w ^= threadIdx.x & 2;
    struct __align__(16) Wide {
        uint4 words;
    };
    const Wide old = atomicCAS((Wide *)cell, Wide{expected}, Wide{in[threadIdx.x ^ 1]});
    out[THREADS + threadIdx.x] = atomicExch((Wide *)cell, old).words;
    out[threadIdx.x] = *cell;
}

KERNEL(move_128) {
    uint4 d;
    asm volatile("{ .reg .b128 q<2>; .reg .b64 low, high; ld.relaxed.gpu.b128 q0, [%4];"
                 "mov.b128 {low, high}, q0; mov.b128 q1, {high, low}; st.relaxed.gpu.b128 [%5], q1;"
                 "mov.b64 {%0, %1}, high; mov.b64 {%2, %3}, low; }"
                 : "=r"(d.x), "=r"(d.y), "=r"(d.z), "=r"(d.w)
                 : "l"(in + threadIdx.x), "l"(out + threadIdx.x)
                 : "memory");
    out[THREADS + threadIdx.x] = d;
}

#define COPY(name, text)                                                                           \
    KERNEL(name) {                                                                                 \
        __shared__ uint4 cells[THREADS];                                                           \
        cells[threadIdx.x] = {1, 2, 3, 4};                                                         \
        asm volatile("{ .reg .pred p; .reg .b64 policy; setp.lt.u32 p, %2, 7;"                     \
                     "createpolicy.fractional.L2::evict_last.b64 policy, 0.5;" text                \
                     "; cp.async.wait_all; }"                                                      \
                     :                                                                             \
                     : "r"((uint32_t)__cvta_generic_to_shared(cells + threadIdx.x)),               \
                       "l"(in + threadIdx.x), "r"(threadIdx.x % 17)                                \
                     : "memory");                                                                  \
        out[threadIdx.x] = cells[threadIdx.x];                                                     \
    }
COPY(copy_ignoring, "cp.async.ca.shared.global [%0], [%1], 4, p")
COPY(copy_not_ignoring, "cp.async.cg.shared.global [%0], [%1], 16, !p")
COPY(copy_part, "cp.async.cg.shared.global.L2::cache_hint.L2::128B [%0], [%1], 16, %2, policy")
COPY(copy_with_policy, "cp.async.ca.shared.global.L2::cache_hint [%0 + 8], [%1], 8, policy")

KERNEL(advice) {
    using Property = cuda::access_property;
    const cuda::annotated_ptr<const uint32_t, Property::streaming> from(&in->x);
    const cuda::annotated_ptr<uint32_t, Property> to(&out->x,
                                                     Property(Property::persisting{}, 0.5f));
    cudaGridDependencySynchronize();
    cuda::apply_access_property(in, 128, Property::persisting{});
    to[threadIdx.x] = from[threadIdx.x] + __ldcs(&in->y) + __ldlu(&in->z) + __ldcv(&in->w);
    __stwt(out + THREADS + threadIdx.x, __ldcg(in + threadIdx.x));
    cudaTriggerProgrammaticLaunchCompletion();
}

// Which spaces a pointer is in, for pointers that the compiler cannot trace.
__constant__ uint32_t constant;
__global__ void spaces(uint32_t *out, const __grid_constant__ uint32_t parameter) {
    __shared__ uint32_t shared;
    uint32_t local = 0;
    const void *volatile pointers[] = {out, &shared, &local, &constant, &parameter};
    const void *pointer = pointers[threadIdx.x];
    out[threadIdx.x] = __isGlobal(pointer) | __isShared(pointer) << 1 | __isLocal(pointer) << 2 |
                       __isConstant(pointer) << 3 | __isGridConstant(pointer) << 4;
}

int main() {
    // The words begin as subnormal numbers of every type, and go on to any bits but a NaN's.
    std::vector<uint4> input(THREADS);
    for (uint32_t i = 0; i < 4 * THREADS; i++) {
        ((uint32_t *)input.data())[i] = seeded_bits(1, i) & (i < 16 ? 0x807F807F : 0xBFFFBFFF);
    }
    const uint4 *in = upload(input);
#define TRY(kernel)                                                                                \
    {                                                                                              \
        uint4 *out = upload(std::vector<uint4>(2 * THREADS));                                      \
        kernel<<<1, THREADS>>>(out, in);                                                           \
        print_exact(#kernel, download(out, 2 * THREADS));                                          \
    }
    // clang-format off
    TRY(contended_floats) TRY(add_v4_f32) TRY(red_v2_f32) TRY(add_v8_f16) TRY(max_v8_bf16)
    TRY(red_v4_f16) TRY(red_v2_bf16) TRY(add_v4_bf16x2) TRY(max_v2_f16x2)
    TRY(swap_128<false>) TRY(swap_128<true>) TRY(move_128)
    TRY(copy_ignoring) TRY(copy_not_ignoring) TRY(copy_part) TRY(copy_with_policy) TRY(advice)
        // clang-format on
        uint32_t *out = upload(std::vector<uint32_t>(5));
    spaces<<<1, 5>>>(out, 0);
    print_near("spaces", 0, 0, download(out, 5));
}
