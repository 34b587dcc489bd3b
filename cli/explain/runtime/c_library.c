// The functions of the C and C++ libraries through which a program most often uses its memory, or
// wakes another thread. The libraries were compiled without the calls of ../queue/host_accesses.c,
// so the linker sends the program's calls here first; ../link.c lists them for it.
#include <printf.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "../simulator.h"

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses)
#define READS(start, bytes) sim_host_uses(start, bytes, false)
#define WRITES(start, bytes) sim_host_uses(start, bytes, true)
#define READS_STRING(string) READS(string, __real_strlen(string) + 1)
#define FILLED(start, bytes) WRITES(start, result > 0 ? (size_t)(bytes) : 0)

// clang-format off
#define WRAP(Result, name, parameters, arguments, uses) \
    Result __real_##name parameters; \
    Result __wrap_##name parameters; \
    Result __wrap_##name parameters { Result const result = __real_##name arguments; uses; return result; }

typedef void *Pointer;
WRAP(size_t, strlen, (const char *s), (s), READS(s, result + 1))
WRAP(Pointer, memcpy, (void *to, const void *from, size_t n), (to, from, n), (READS(from, n), WRITES(to, n)))
WRAP(Pointer, memmove, (void *to, const void *from, size_t n), (to, from, n), (READS(from, n), WRITES(to, n)))
WRAP(Pointer, memset, (void *to, int value, size_t n), (to, value, n), WRITES(to, n))
WRAP(int, memcmp, (const void *a, const void *b, size_t n), (a, b, n), (READS(a, n), READS(b, n)))
WRAP(int, strcmp, (const char *a, const char *b), (a, b), (READS(a, 1), READS(b, 1)))
WRAP(Pointer, strcpy, (char *to, const char *from), (to, from), (READS_STRING(from), WRITES(to, __real_strlen(to) + 1)))
WRAP(int, puts, (const char *s), (s), READS_STRING(s))
WRAP(int, fputs, (const char *s, FILE *file), (s, file), READS_STRING(s))
WRAP(size_t, fread, (void *to, size_t size, size_t n, FILE *file), (to, size, n, file), FILLED(to, size * result))
WRAP(size_t, fwrite, (const void *from, size_t size, size_t n, FILE *file), (from, size, n, file), READS(from, size * result))
WRAP(ssize_t, read, (int file, void *to, size_t n), (file, to, n), FILLED(to, result))
WRAP(ssize_t, pread, (int file, void *to, size_t n, off_t at), (file, to, n, at), FILLED(to, result))
WRAP(ssize_t, write, (int file, const void *from, size_t n), (file, from, n), (READS(from, n), sim_host_signals()))
WRAP(ssize_t, pwrite, (int file, const void *from, size_t n, off_t at), (file, from, n, at), READS(from, n))

// std::istream::read and std::ostream::write
WRAP(Pointer, _ZNSi4readEPcl, (void *stream, char *to, long n), (stream, to, n), WRITES(to, n > 0 ? (size_t)n : 0))
WRAP(Pointer, _ZNSo5writeEPKcl, (void *stream, const char *from, long n), (stream, from, n), READS(from, n > 0 ? (size_t)n : 0))

// These tell first, since the other thread may go on before they return.
#define SIGNAL(Result, name, parameters, arguments) \
    Result __real_##name parameters; \
    Result __wrap_##name parameters; \
    Result __wrap_##name parameters { sim_host_signals(); return __real_##name arguments; }

SIGNAL(int, pthread_mutex_unlock, (pthread_mutex_t *mutex), (mutex))
SIGNAL(int, pthread_cond_signal, (pthread_cond_t *condition), (condition))
SIGNAL(int, pthread_cond_broadcast, (pthread_cond_t *condition), (condition))
SIGNAL(int, pthread_barrier_wait, (pthread_barrier_t *barrier), (barrier))
SIGNAL(int, sem_post, (sem_t *semaphore), (semaphore))
SIGNAL(int, pthread_create, (pthread_t *thread, const pthread_attr_t *how, void *(*run)(void *), void *data), (thread, how, run, data))

// What std::thread starts with. It returns nothing.
SIGNAL(Pointer, _ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateESt14default_deleteIS1_EEPFvvE,
       (void *thread, void *state, void (*depend)(void)), (thread, state, depend))
// clang-format on

// A precision may cut a string short, so only the first character of a %s is sure to be read.
PRINTF_LIKE(2, 0) static int print(FILE *file, const char *format, va_list values) {
    enum { MOST_VALUES = 32 };
    int types[MOST_VALUES];
    const size_t count = parse_printf_format(format, MOST_VALUES, types);
    va_list rest;
    va_copy(rest, values);
    for (size_t i = 0; i < count && i < MOST_VALUES; i++) {
        if (types[i] == PA_STRING) {
            READS(va_arg(rest, const char *), 1);
        } else if (types[i] == (PA_DOUBLE | PA_FLAG_LONG_DOUBLE)) { // NOLINT(bugprone-branch-clone)
            (void)va_arg(rest, long double);
        } else if ((types[i] & ~PA_FLAG_MASK) == PA_DOUBLE) {
            (void)va_arg(rest, double);
        } else {
            (void)va_arg(rest, long); // Any whole number or pointer takes the same room.
        }
    }
    va_end(rest);
    return vfprintf(file, format, values);
}

PRINTF_LIKE(1, 2) int __wrap_printf(const char *format, ...);
int __wrap_printf(const char *format, ...) {
    va_list values;
    va_start(values, format);
    const int result = print(stdout, format, values);
    va_end(values);
    return result;
}

PRINTF_LIKE(2, 3) int __wrap_fprintf(FILE *file, const char *format, ...);
int __wrap_fprintf(FILE *file, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const int result = print(file, format, values);
    va_end(values);
    return result;
}
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)
