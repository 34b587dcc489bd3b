// Every SIMD and DPX intrinsic, as nvcc compiles it, on seeded bytes and on those at the edges.
#include "support.cuh"

enum { TRIALS = 1024 };

// clang-format off
#define BY_SIGN(X, name, n) X(name##s##n(a, b)) X(name##u##n(a, b))
#define ORDERS(X, name, n) \
    X(name##eq##n(a, b)) X(name##ne##n(a, b)) BY_SIGN(X, name##lt, n) BY_SIGN(X, name##le, n) \
    BY_SIGN(X, name##gt, n) BY_SIGN(X, name##ge, n)
#define SIMD(X, n) \
    X(__vabs##n(a)) X(__vabsss##n(a)) X(__vneg##n(a)) X(__vnegss##n(a)) X(__vhaddu##n(a, b)) \
    X(__vadd##n(a, b)) X(__vaddss##n(a, b)) X(__vaddus##n(a, b)) \
    X(__vsub##n(a, b)) X(__vsubss##n(a, b)) X(__vsubus##n(a, b)) \
    BY_SIGN(X, __vavg, n) BY_SIGN(X, __vabsdiff, n) BY_SIGN(X, __vsad, n) BY_SIGN(X, __vmin, n) \
    BY_SIGN(X, __vmax, n) ORDERS(X, __vcmp, n) ORDERS(X, __vset, n)
#define OF_THREE(X, name) \
    X(name##_s32(a, b, c)) X(name##_u32(a, b, c)) X(name##_s16x2(a, b, c)) X(name##_u16x2(a, b, c)) \
    X(name##_s32_relu(a, b, c)) X(name##_s16x2_relu(a, b, c))
#define DPX(X, way) \
    X(__vi##way##_s32_relu(a, b)) X(__vi##way##_s16x2_relu(a, b)) \
    OF_THREE(X, __vi##way##3) OF_THREE(X, __viadd##way) \
    X(__vib##way##_s32(a, b, &p)) X(__vib##way##_u32(a, b, &p)) \
    X(__vib##way##_s16x2(a, b, &p, &q)) X(__vib##way##_u16x2(a, b, &p, &q))
#define INTRINSICS(X) \
    SIMD(X, 2) SIMD(X, 4) DPX(X, min) DPX(X, max) \
    X(__dp2a_lo(a, b, c)) X(__dp2a_hi((int)a, (int)b, (int)c)) X(__fns(a, b % 32, (int)c % 9))
// clang-format on

#define AS_NAME(call) #call,
static const char *const names[] = {INTRINSICS(AS_NAME)};

__global__ void try_all(uint32_t *out, const uint3 *operands) {
    const uint32_t a = operands[threadIdx.x].x, b = operands[threadIdx.x].y,
                   c = operands[threadIdx.x].z;
    out += threadIdx.x;
#define TRY(call)                                                                                  \
    {                                                                                              \
        bool p = false, q = false;                                                                 \
        const uint32_t result = call;                                                              \
        *out = result ^ p ^ q << 1;                                                                \
        out += TRIALS;                                                                             \
    }
    INTRINSICS(TRY)
}

int main() {
    const uint8_t edges[] = {0, 0x7F, 0x80, 0xFF};
    std::vector<uint3> operands(TRIALS);
    for (uint32_t i = 0; i < TRIALS * sizeof(uint3); i++) {
        const uint32_t any = seeded_bits(1, i);
        ((uint8_t *)operands.data())[i] = i < TRIALS * sizeof(uint3) / 2 ? edges[any % 4] : any;
    }
    uint32_t *out = upload(std::vector<uint32_t>(TRIALS * sizeof names / sizeof *names));
    try_all<<<1, TRIALS>>>(out, upload(operands));
    for (const char *name : names) {
        print_exact(name, download(out, TRIALS));
        out += TRIALS;
    }
}
