// The host's own loads and stores.
//
// If a program has managed or pinned memory, its host code is compiled with -fsanitize=thread, so
// the compiler puts a call to one of these functions before each access to memory. The sanitizer's
// library, which would define them, is left out. Unlike protected pages, this is exact to the byte,
// leaves system calls alone, and works on any processor. runtime/c_library.c adds what memcpy,
// fread and their kin do for the program.
#include <string.h>

#include "cli/explain/queue/queue.h"

_Atomic uint32_t watched_pages[2][WATCHED_PAGES];

static bool is_watched(uintptr_t address, bool is_write) {
    return watched_pages[is_write][watched_page_of(address)] || host_function_count;
}

__attribute__((noinline)) static void check(uintptr_t address, size_t bytes, bool is_write,
                                            bool is_volatile) {
    if (is_write && is_volatile) {
        sim_host_signals();
    }
    sim_lock();
    check_host_use(address, bytes, is_write ? USE_WRITE : USE_READ, is_volatile);
    sim_unlock();
}

static inline void note_access(const volatile void *place, size_t bytes, bool is_write,
                               bool is_volatile) {
    if (is_watched((uintptr_t)place, is_write)) {
        check((uintptr_t)place, bytes, is_write, is_volatile);
    }
}

void sim_host_uses(const void *start, size_t bytes, bool is_write) {
    const uintptr_t first = (uintptr_t)start;
    for (uintptr_t at = first; at < first + bytes; at = (at | (PTX_PAGE_BYTES - 1)) + 1) {
        if (is_watched(at, is_write)) {
            check(first, bytes, is_write, false);
            return;
        }
    }
}

__extension__ typedef unsigned __int128 Bits128;
typedef uint64_t Bits64;
typedef uint32_t Bits32;
typedef uint16_t Bits16;
typedef uint8_t Bits8;

// The compiler chooses these names and parameters.
// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses, misc-unused-parameters)
// NOLINTBEGIN(readability-non-const-parameter)
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#pragma GCC diagnostic ignored "-Wunused-parameter"
// clang-format off
#define ACCESS(name, bytes, is_write, is_volatile) \
    void __tsan_##name##bytes(void *place) { note_access(place, bytes, is_write, is_volatile); }
#define ACCESSES(bytes) \
    ACCESS(read, bytes, false, false) ACCESS(write, bytes, true, false) \
    ACCESS(unaligned_read, bytes, false, false) ACCESS(unaligned_write, bytes, true, false) \
    ACCESS(volatile_read, bytes, false, true) ACCESS(volatile_write, bytes, true, true)
ACCESSES(1) ACCESSES(2) ACCESSES(4) ACCESSES(8) ACCESSES(16)

void __tsan_read_range(void *start, size_t bytes) { sim_host_uses(start, bytes, false); }
void __tsan_write_range(void *start, size_t bytes) { sim_host_uses(start, bytes, true); }
void __tsan_vptr_read(void **place) { note_access(place, sizeof *place, false, false); }
void __tsan_vptr_update(void **place, void *value) { note_access(place, sizeof *place, true, false); }
void *__tsan_memmove(void *to, const void *from, size_t bytes) {
    sim_host_uses(from, bytes, false);
    sim_host_uses(to, bytes, true);
    return memmove(to, from, bytes);
}
void *__tsan_memcpy(void *to, const void *from, size_t bytes) { return __tsan_memmove(to, from, bytes); }
void *__tsan_memset(void *to, int value, size_t bytes) { return sim_host_uses(to, bytes, true), memset(to, value, bytes); }
void __tsan_init(void) {}
void __tsan_func_entry(void *caller) {}
void __tsan_func_exit(void) {}

// The compiler replaces an atomic operation by the call, so these have to do it as well. All are made
// of a load and a compare-and-swap, for which 128 bits need a lock.
#define PRIMITIVES(n) \
    static Bits##n load##n(volatile Bits##n *place) { return __atomic_load_n(place, __ATOMIC_SEQ_CST); } \
    static Bits##n swap##n(volatile Bits##n *place, Bits##n expected, Bits##n value) { \
        return __sync_val_compare_and_swap(place, expected, value); }
PRIMITIVES(8) PRIMITIVES(16) PRIMITIVES(32) PRIMITIVES(64)

static Bits128 swap128(volatile Bits128 *place, Bits128 expected, Bits128 value) {
    sim_lock();
    const Bits128 old = *place;
    *place = old == expected ? value : old;
    sim_unlock();
    return old;
}
static Bits128 load128(volatile Bits128 *place) { return swap128(place, 0, 0); }

#define UPDATE(n, name, result) \
    Bits##n __tsan_atomic##n##_##name(volatile Bits##n *place, Bits##n value, int order) { \
        note_access(place, n / 8, true, true); \
        Bits##n old = 0; \
        do { old = load##n(place); } while (swap##n(place, old, (Bits##n)(result)) != old); \
        return old; }
#define COMPARE(n, name) \
    int __tsan_atomic##n##_##name(volatile Bits##n *place, Bits##n *expected, Bits##n value, int order, int failure) { \
        const Bits##n hoped = *expected; \
        *expected = __tsan_atomic##n##_compare_exchange_val(place, hoped, value, order, failure); \
        return *expected == hoped; }
#define ATOMICS(n) \
    Bits##n __tsan_atomic##n##_load(volatile Bits##n *place, int order) { \
        note_access(place, n / 8, false, true); \
        return load##n(place); } \
    Bits##n __tsan_atomic##n##_compare_exchange_val(volatile Bits##n *place, Bits##n expected, Bits##n value, int order, int failure) { \
        note_access(place, n / 8, true, true); \
        return swap##n(place, expected, value); } \
    COMPARE(n, compare_exchange_strong) COMPARE(n, compare_exchange_weak) \
    UPDATE(n, store, value) UPDATE(n, exchange, value) \
    UPDATE(n, fetch_add, old + value) UPDATE(n, fetch_sub, old - value) UPDATE(n, fetch_and, old & value) \
    UPDATE(n, fetch_or, old | value) UPDATE(n, fetch_xor, old ^ value) UPDATE(n, fetch_nand, ~(old & value))
ATOMICS(8) ATOMICS(16) ATOMICS(32) ATOMICS(64) ATOMICS(128)

void __tsan_atomic_thread_fence(int order) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
void __tsan_atomic_signal_fence(int order) {}
// clang-format on
// NOLINTEND(readability-non-const-parameter)
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses, misc-unused-parameters)
