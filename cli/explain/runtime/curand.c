// cuRAND's pseudorandom generators, as the host calls them.
#include "include/curand.h"
#include "libraries.h"

typedef struct {
    curandRngType_t type;
    bool is_on_host;
    cudaStream_t stream;
    uint64_t seed, offset;
    uint64_t drawn; // Since the offset was set. A new seed goes on from the same place.
} Generator;

#define RAND_REQUIRE(call, condition, status, reason)                                              \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            shim_report(call, #status, reason);                                                    \
            return status;                                                                         \
        }                                                                                          \
    } while (0)

#define FIND_GENERATOR(call)                                                                       \
    Generator *state = shim_settings_of(generator, SHIM_GENERATOR);                                \
    RAND_REQUIRE(call, state, CURAND_STATUS_NOT_INITIALIZED,                                       \
                 "the generator was never created, or has been destroyed")

static curandStatus_t create_generator(const char *call, curandGenerator_t *generator,
                                       curandRngType_t type, bool is_on_host) {
    if (type >= CURAND_RNG_QUASI_DEFAULT && type <= CURAND_RNG_QUASI_SCRAMBLED_SOBOL64) {
        sim_unsupported("cuRAND for a quasirandom generator");
    }
    type = type == CURAND_RNG_PSEUDO_DEFAULT ? CURAND_RNG_PSEUDO_XORWOW : type;
    RAND_REQUIRE(call,
                 type == CURAND_RNG_PSEUDO_XORWOW || type == CURAND_RNG_PSEUDO_MRG32K3A ||
                     type == CURAND_RNG_PSEUDO_MTGP32 || type == CURAND_RNG_PSEUDO_MT19937 ||
                     type == CURAND_RNG_PSEUDO_PHILOX4_32_10 || type == CURAND_RNG_TEST,
                 CURAND_STATUS_TYPE_ERROR, "its type is no curandRngType_t");
    RAND_REQUIRE(call, generator, CURAND_STATUS_INITIALIZATION_FAILED, NULL_POINTER);
    *generator = shim_add_library_handle(SHIM_GENERATOR, sizeof(Generator));
    *(Generator *)shim_settings_of(*generator, SHIM_GENERATOR) = (Generator){type, is_on_host};
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandCreateGenerator(curandGenerator_t *generator, curandRngType_t type) {
    return create_generator(__func__, generator, type, false);
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t *generator, curandRngType_t type) {
    return create_generator(__func__, generator, type, true);
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
    FIND_GENERATOR(__func__);
    if (!state->is_on_host) {
        shim_wait(NULL);
    }
    shim_destroy_handle(generator);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
    FIND_GENERATOR(__func__);
    state->stream = stream;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                  unsigned long long seed) {
    FIND_GENERATOR(__func__);
    state->seed = seed;
    return CURAND_STATUS_SUCCESS;
}

static bool is_twister(const Generator *state) {
    return state->type == CURAND_RNG_PSEUDO_MTGP32 || state->type == CURAND_RNG_PSEUDO_MT19937;
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
    FIND_GENERATOR(__func__);
    RAND_REQUIRE(__func__, !is_twister(state), CURAND_STATUS_TYPE_ERROR,
                 "a Mersenne Twister takes no offset");
    state->offset = offset;
    state->drawn = 0;
    return CURAND_STATUS_SUCCESS;
}

// The numbers are not cuRAND's in any order, so this changes nothing.
curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t order) {
    FIND_GENERATOR(__func__);
    const bool has_it =
        order == CURAND_ORDERING_PSEUDO_SEEDED ? state->type == CURAND_RNG_PSEUDO_XORWOW
        : order == CURAND_ORDERING_PSEUDO_DYNAMIC
            ? !state->is_on_host && state->type != CURAND_RNG_PSEUDO_MT19937
            : order >= CURAND_ORDERING_PSEUDO_BEST && order <= CURAND_ORDERING_PSEUDO_LEGACY;
    RAND_REQUIRE(__func__, has_it, CURAND_STATUS_OUT_OF_RANGE,
                 "this generator has no such ordering");
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
    FIND_GENERATOR(__func__);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGenerateLongLong(curandGenerator_t generator, unsigned long long *output,
                                      size_t count) {
    FIND_GENERATOR(__func__);
    RAND_REQUIRE(__func__, false, CURAND_STATUS_TYPE_ERROR,
                 "only a quasirandom generator of 64 bits gives those");
}

static curandStatus_t generate(const char *call, curandGenerator_t generator, void *output,
                               size_t count, SimType type, SimDistribution distribution,
                               double mean, double deviation) {
    FIND_GENERATOR(call);
    if (state->type == CURAND_RNG_TEST) {
        sim_unsupported("cuRAND for CURAND_RNG_TEST");
    }
    const bool is_in_pairs =
        distribution >= SIM_NORMAL &&
        (state->type == CURAND_RNG_PSEUDO_XORWOW || state->type == CURAND_RNG_PSEUDO_MRG32K3A);
    RAND_REQUIRE(call, !is_in_pairs || count % 2 == 0, CURAND_STATUS_LENGTH_NOT_MULTIPLE,
                 "this generator's normal numbers come in pairs, so the count must be even. Round "
                 "it up, and the "
                 "array's size too");
    SimDraw draw = {call,
                    NULL,
                    state->seed + ((uint64_t)state->type << 56),
                    state->offset + state->drawn,
                    distribution,
                    mean,
                    deviation,
                    {"its output", (uintptr_t)output, type, {1}},
                    count,
                    is_in_pairs};
    if (count == 0) {
        return CURAND_STATUS_SUCCESS;
    }
    if (state->is_on_host) {
        shim_use_on_host(call, output,
                         "a generator from curandCreateGeneratorHost fills the host's memory, and "
                         "this is the device's");
    } else if (shim_begin_in(call, state->stream, &draw.stream)) {
        return CURAND_STATUS_LAUNCH_FAILURE;
    }
    sim_draw(&draw);
    state->drawn += count;
    return CURAND_STATUS_SUCCESS;
}

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses)
#define DEFINE_FLAT(name, T, type, distribution) \
    curandStatus_t name(curandGenerator_t generator, T *output, size_t count) { \
        return generate(#name, generator, output, count, type, distribution, 0, 0); }
#define DEFINE_NORMAL(name, T, type, distribution) \
    curandStatus_t name(curandGenerator_t generator, T *output, size_t count, T mean, T deviation) { \
        return generate(#name, generator, output, count, type, distribution, mean, deviation); }
// NOLINTEND(bugprone-macro-parentheses)
DEFINE_FLAT(curandGenerate, unsigned, SIM_UNSIGNED, SIM_BITS)
DEFINE_FLAT(curandGenerateUniform, float, SIM_FLOAT, SIM_UNIFORM)
DEFINE_FLAT(curandGenerateUniformDouble, double, SIM_DOUBLE, SIM_UNIFORM)
DEFINE_NORMAL(curandGenerateNormal, float, SIM_FLOAT, SIM_NORMAL)
DEFINE_NORMAL(curandGenerateNormalDouble, double, SIM_DOUBLE, SIM_NORMAL)
DEFINE_NORMAL(curandGenerateLogNormal, float, SIM_FLOAT, SIM_LOG_NORMAL)
DEFINE_NORMAL(curandGenerateLogNormalDouble, double, SIM_DOUBLE, SIM_LOG_NORMAL)
// clang-format on
