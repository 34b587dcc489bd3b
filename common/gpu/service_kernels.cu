#include "gpu/service_kernels.h"

#include "gpu/launch.cuh"
#include "gpu/registers.cuh"

template <typename Element>
__global__ void fill_between(Element *values, size_t count, uint32_t seed, float low, float high) {
    const size_t step = (size_t)gridDim.x * blockDim.x;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < count; i += step) {
        const float value = seeded_between(seed, i, low, high);
        values[i] = sizeof(Element) == sizeof(Half) ? half_of(value) : value;
    }
}

__global__ void fill_integers(uint32_t *values, size_t count, uint32_t seed, uint32_t range) {
    const size_t step = (size_t)gridDim.x * blockDim.x;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < count; i += step) {
        values[i] = seeded_bits(seed, i) % range;
    }
}

__global__ void count_poison(const void *values, size_t count, unsigned long long *poisoned,
                             bool are_halves) {
    const size_t step = (size_t)gridDim.x * blockDim.x;
    unsigned long long found = 0;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < count; i += step) {
        found += are_halves ? ((const Half *)values)[i] == (Half)POISON_WORD
                            : ((const uint32_t *)values)[i] == POISON_WORD;
    }
    if (found) {
        atomicAdd(poisoned, found);
    }
}

__global__ void take_samples(const void *values, const size_t *indices, float *samples,
                             bool are_halves) {
    const uint32_t i = blockIdx.x * blockDim.x + threadIdx.x;
    samples[i] = are_halves ? float_of_half(((const Half *)values)[indices[i]])
                            : ((const float *)values)[indices[i]];
}

// Reads the clock over and over. A long jump means that the GPU ran another process meanwhile.
__global__ void watch_clock(uint64_t duration_ns, uint64_t *absent_ns) {
    const uint64_t shortest_absence_ns = 100000;
    uint64_t last = wall_clock_ns();
    uint64_t absent = 0;
    for (uint64_t present = 0; present < duration_ns;) {
        const uint64_t now = wall_clock_ns();
        if (now - last > shortest_absence_ns) {
            absent += now - last;
            present += 1000; // Even a clock that only ever jumps lets the loop end.
        } else {
            present += now - last;
        }
        last = now;
    }
    *absent_ns = absent;
}

Kernel sample_kernel(void) {
    return (Kernel)fill_integers;
}

template <typename Element>
static Launch between_launch(Config config, Element *values, size_t count, uint32_t seed, float low,
                             float high) {
    return launch_of(fill_between<Element>, config, [=](On on) {
        fill_between<<<on.grid, on.block, on.smem>>>(values, count, seed, low, high);
    });
}

Launch fill_between_launch(Config config, void *values, bool are_halves, size_t count,
                           uint32_t seed, float low, float high) {
    return are_halves ? between_launch(config, (Half *)values, count, seed, low, high)
                      : between_launch(config, (float *)values, count, seed, low, high);
}

Launch fill_integers_launch(Config config, uint32_t *values, size_t count, uint32_t seed,
                            uint32_t range) {
    return launch_of(fill_integers, config, [=](On on) {
        fill_integers<<<on.grid, on.block, on.smem>>>(values, count, seed, range);
    });
}

Launch count_poison_launch(Config config, const void *values, bool are_halves, size_t count,
                           uint64_t *poisoned) {
    return launch_of(count_poison, config, [=](On on) {
        count_poison<<<on.grid, on.block, on.smem>>>(values, count, (unsigned long long *)poisoned,
                                                     are_halves);
    });
}

Launch take_samples_launch(Config config, const void *values, bool are_halves,
                           const size_t *indices, float *samples) {
    return launch_of(take_samples, config, [=](On on) {
        take_samples<<<on.grid, on.block, on.smem>>>(values, indices, samples, are_halves);
    });
}

Launch watch_clock_launch(Config config, uint64_t duration_ns, uint64_t *absent_ns) {
    return launch_of(watch_clock, config, [=](On on) {
        watch_clock<<<on.grid, on.block, on.smem>>>(duration_ns, absent_ns);
    });
}
