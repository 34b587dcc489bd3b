// random_array and zero_array, for --call. Each returns an object that becomes a device array when
// it meets a pointer, since only then is the type of its elements known. This is C++11, as the
// user's file may be.
#include <stdio.h>
#include <stdlib.h>
#include <type_traits>

#include "../../../common/base/seeded.h"

// simulator.h has it. On a real GPU there is none.
extern "C" void sim_set_up(bool is_setting_up) __attribute__((weak));

namespace warplab_call {

// Such as half. The test for an aggregate is not in C++11, but nvcc has it.
template <typename T>
using IsNumber = std::integral_constant<bool, std::is_arithmetic<T>::value ||
                                                  (sizeof(T) <= 2 && !__is_aggregate(T) &&
                                                   std::is_constructible<T, float>::value)>;

struct Sequence {
    uint32_t seed;
    size_t index;
    bool has_range;
    double low, high;

    template <typename T> T next(std::false_type /* is an integer */) {
        const double share = seeded_float(seed, index++);
        typedef typename std::conditional<std::is_class<T>::value, float, T>::type Wide;
        return T((Wide)(has_range ? low + share * (high - low) : share));
    }

    template <typename T> T next(std::true_type /* is an integer */) {
        const double share = seeded_bits(seed, index++) / 4294967296.0;
        const double usual = std::is_same<T, bool>::value                 ? 2
                             : sizeof(T) == 1 && std::is_signed<T>::value ? 128
                                                                          : 256;
        return (T)(has_range ? floor(low + share * (high - low)) : share * usual);
    }
};

// It becomes the next number, of whatever type is asked for.
struct Field {
    Sequence *sequence;

    template <typename T, typename = typename std::enable_if<IsNumber<T>::value>::type>
    operator T() const {
        return sequence->next<T>(std::is_integral<T>());
    }
};

// A struct gets as many numbers as its braces will take: where the first form does not compile, the
// second drops one. The rest of it is zero.
struct LastResort {};
struct FirstChoice : LastResort {};

template <typename T> T from_fields(LastResort) {
    return T();
}

template <typename T, typename... More>
auto from_fields(FirstChoice, Field first, More... more) -> decltype(T{first, more...}) {
    return T{first, more...};
}

template <typename T, typename... More> T from_fields(LastResort, Field, More... more) {
    return from_fields<T>(FirstChoice(), more...);
}

template <typename T> T element(Field field, std::true_type /* is a number */) {
    return field.operator T();
}

template <typename T> T element(Field f, std::false_type /* is a number */) {
    return from_fields<T>(FirstChoice(), f, f, f, f, f, f, f, f, f, f, f, f, f, f, f, f);
}

inline void require(bool holds, const char *problem) {
    if (!holds) {
        fprintf(stderr, "warplab: an array for --call cannot be made: %s\n", problem);
        exit(EXIT_FAILURE);
    }
}

inline void require(cudaError_t error) {
    require(error == cudaSuccess, cudaGetErrorString(error));
}

// A piece at a time, so that the host needs no second array.
template <typename T> void fill(T *array, size_t count, Sequence sequence) {
    const size_t piece = (1 << 20) / sizeof(T) + 1;
    T *values = (T *)malloc(piece * sizeof(T));
    require(values != nullptr, "the host is out of memory");
    for (size_t first = 0; first < count; first += piece) {
        const size_t length = count - first < piece ? count - first : piece;
        for (size_t i = 0; i < length; i++) {
            const T value = element<T>(Field{&sequence}, IsNumber<T>());
            memcpy((void *)&values[i], &value, sizeof value);
        }
        require(cudaMemcpy(array + first, values, length * sizeof(T), cudaMemcpyHostToDevice));
    }
    free(values);
    if (sequence.index == 0) {
        fputs("warplab: random_array cannot set this type's fields, so each element is as its "
              "default "
              "constructor leaves it; fill the array in an earlier --call\n",
              stderr);
    }
}

// What is made here is the calls' input, so the report leaves its copies out.
struct SettingUp {
    SettingUp() {
        sim_set_up ? sim_set_up(true) : (void)0;
    }
    ~SettingUp() {
        sim_set_up ? sim_set_up(false) : (void)0;
    }
};

template <typename T> void fill(T *array, size_t count, std::nullptr_t) {
    require(cudaMemset(array, 0, count * sizeof(T)));
}

template <typename Contents> struct Array {
    long long count;
    Contents contents;
    mutable void *made;

    // A void pointer gets floats, and `float a[N][N]` whole rows.
    template <typename Pointee> operator Pointee *() const {
        typedef typename std::remove_cv<Pointee>::type Plain;
        typedef typename std::conditional<std::is_void<Plain>::value, float, Plain>::type T;
        typedef typename std::remove_all_extents<T>::type Element;
        if (!made) {
            const SettingUp setting_up;
            require(count > 0 && count < (1LL << 40), "its length must be from 1 to 2^40");
            const size_t rows = (count * sizeof(Element) + sizeof(T) - 1) / sizeof(T);
            require(cudaMalloc(&made, rows * sizeof(T)));
            fill((Element *)made, rows * sizeof(T) / sizeof(Element), contents);
            require(cudaStreamSynchronize(0));
        }
        return (Pointee *)made;
    }
};

// Every array has numbers of its own, and the same ones on every run.
inline uint32_t next_seed() {
    static uint32_t seed;
    return ++seed;
}

inline Array<Sequence> random_array(long long count) {
    return {count, {next_seed(), 0, false, 0, 0}, nullptr};
}

inline Array<Sequence> random_array(long long count, double low, double high) {
    require(low <= high, "its low bound is above its high one");
    return {count, {next_seed(), 0, true, low, high}, nullptr};
}

inline Array<std::nullptr_t> zero_array(long long count) {
    return {count, nullptr, nullptr};
}

// For where the parameter does not settle the type, as in a template.
template <typename T> T *random_array(long long count) {
    return random_array(count);
}

template <typename T> T *random_array(long long count, double low, double high) {
    return random_array(count, low, high);
}

template <typename T> T *zero_array(long long count) {
    return zero_array(count);
}

} // namespace warplab_call
