// The functions that a kernel can call and its module does not define: printf, assert and the heap.
#include <stdlib.h>

#include "ptx/state.h"
#include "ptx/workers/draft.h"

enum { LONGEST_STRING = 4096, WIDEST_FIELD = 1000 };

// One lane's call. Its result, if it has one, and its arguments lie in that lane's stack.
typedef struct {
    Warp *warp;
    const Instruction *op;
    uint32_t lane;
} Call;

// NULL unless all of these bytes are the thread's own or global.
static uint8_t *bytes_at(const Call *call, uint64_t address, size_t count) {
    const PtxRun *run = call->warp->run;
    uint8_t *stack = call->warp->stack + (size_t)call->lane * (run->local_bytes + run->call_bytes);
    const uint64_t local = address - LOCAL_WINDOW;
    const uint64_t parameter = local - CALL_PARAMETERS;
    return local < run->local_bytes && local + count <= run->local_bytes ? stack + local
           : parameter < run->call_bytes && parameter + count <= run->call_bytes
               ? stack + run->local_bytes + parameter
               : ptx_bytes_at(run->launch.memory, address, count);
}

static uint64_t value_at(const Call *call, uint64_t address, size_t count) {
    const uint8_t *bytes = bytes_at(call, address, count);
    uint64_t value = 0;
    if (bytes) {
        memcpy(&value, bytes, count);
    }
    return value;
}

static uint64_t slot_address(const Call *call, uint32_t index) {
    const Operand *slots = call->warp->run->module->arguments;
    return index < call->op->argument_count
               ? get_u64(rows_of(call->warp, slots[call->op->first_argument + index]), call->lane)
               : 0;
}

static uint64_t argument(const Call *call, uint32_t index, size_t count) {
    return value_at(call, slot_address(call, index), count);
}

static void set_result(const Call *call, uint64_t value, size_t count) {
    uint8_t *bytes = bytes_at(call, slot_address(call, 0), count);
    if (bytes) {
        memcpy(bytes, &value, count);
    }
}

static char *string_at(const Call *call, uint64_t address) {
    Text text = {0};
    for (char c;
         text.length < LONGEST_STRING && (c = (char)value_at(call, address + text.length, 1));) {
        text_add_bytes(&text, &c, 1);
    }
    *call->warp->run->launch.budget -= (int64_t)text.length;
    return text_release(&text);
}

// printf's values are packed, each on a multiple of its size.
typedef struct {
    uint64_t address; // Of the next.
    uint32_t taken;
} Values;

static uint64_t next_value(const Call *call, Values *values, size_t count) {
    values->address = (values->address + count - 1) / count * count + count;
    values->taken++;
    ANNOUNCE(call->warp->run, is_printed, call->warp, call->op, call->lane, values->address - count)
    return value_at(call, values->address - count, count);
}

static int read_field(const Call *call, const char **format, Values *values) {
    char *end = NULL;
    const long field =
        **format == '*' ? (int32_t)next_value(call, values, 4) : strtol(*format, &end, 10);
    *format = end ? end : *format + 1;
    return (int)(field < -WIDEST_FIELD  ? -WIDEST_FIELD
                 : field > WIDEST_FIELD ? WIDEST_FIELD
                                        : field);
}

// The host's printf gets only a conversion that was put together here, from checked parts.
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
static const char *add_conversion(const Call *call, const char *format, Values *values,
                                  Text *text) {
    const char *const start = format++;
    const int flags = (int)strspn(format, "-+ #0");
    format += flags;
    const int width = read_field(call, &format, values);
    const int precision = *format == '.' ? (format++, read_field(call, &format, values)) : -1;
    const size_t bytes = strspn(format, "lzjt") > 0 ? 8 : 4;
    format += strspn(format, "hlzjtL");
    const char letter = *format;
    const bool is_whole = letter && strchr("diuxXo", letter);
    char *spec = format_string("%%%.*s*.*%s%c", flags < 8 ? flags : 8, start + 1,
                               is_whole ? "ll" : "", letter == 'c' ? 's' : letter);
    if (is_whole) {
        const uint64_t value = next_value(call, values, bytes);
        text_printf(text, spec, width, precision,
                    bytes == 4 && strchr("di", letter) ? (long long)(int32_t)value
                                                       : (long long)value);
    } else if (letter && strchr("fFeEgGaA", letter)) {
        text_printf(text, spec, width, precision, as_double(next_value(call, values, 8)));
    } else if (letter == 's' || letter == 'c') {
        char *string = letter == 's' ? string_at(call, next_value(call, values, 8))
                                     : format_string("%c", (char)next_value(call, values, 4));
        text_printf(text, spec, width, precision, string);
        free(string);
    } else if (letter == 'p') {
        text_printf(text, "0x%llx", (unsigned long long)next_value(call, values, 8));
    } else {
        text_add_bytes(text, start,
                       letter == '%' ? 1 : (size_t)(format - start) + (letter != '\0'));
    }
    free(spec);
    return format + (letter != '\0');
}

// Unlike the host's, it returns the number of values that it took, or -1 if it has no format.
static void call_printf(const Call *call) {
    const PtxLaunch *launch = &call->warp->run->launch;
    char *format = string_at(call, argument(call, 1, 8));
    Values values = {argument(call, 2, 8)};
    Text text = {0};
    for (const char *rest = format; *rest;) {
        const size_t plain = strcspn(rest, "%");
        text_add_bytes(&text, rest, plain);
        rest = rest[plain] ? add_conversion(call, rest + plain, &values, &text) : rest + plain;
    }
    *launch->budget -= (int64_t)text.length;
    if (launch->printed && launch->printed->length < launch->most_printed) {
        text_add_bytes(launch->printed, text_string(&text), text.length);
    }
    set_result(call, argument(call, 1, 8) ? values.taken : UINT32_MAX, 4);
    text_free(&text);
    free(format);
}

static void call_assert(const Call *call) {
    char *claim = string_at(call, argument(call, 0, 8));
    call->warp->run->outcome.error = PTX_ASSERTED;
    add_fault(call->warp->block, PTX_TRAP, line_of(call->warp, call->op), 0,
              thread_of(call->warp, call->lane), "fails the assertion `%.200s`", claim);
    free(claim);
}

// A GPU's heap also loses some room to each block's header, which is not counted here.
static void call_malloc(const Call *call) {
    PtxMemory *memory = call->warp->run->launch.memory;
    const size_t heap = memory->heap_bytes ? memory->heap_bytes : PTX_DEFAULT_HEAP_BYTES;
    const uint64_t bytes = argument(call, 1, 8);
    PtxBuffer *buffer = bytes <= heap - memory->used_heap_bytes
                            ? ptx_allocate(memory, bytes, "a block from malloc")
                            : NULL;
    memory->has_used_heap = true;
    if (buffer) {
        buffer->is_from_heap = true;
        memory->used_heap_bytes += bytes;
    }
    set_result(call, buffer ? buffer->address : 0, 8);
}

static void call_free(const Call *call) {
    PtxMemory *memory = call->warp->run->launch.memory;
    PtxBuffer *buffer = ptx_buffer_near(memory, argument(call, 0, 8));
    if (buffer && buffer->is_from_heap) {
        memory->used_heap_bytes -= buffer->bytes;
        ptx_release(memory, buffer);
    }
}

bool call_built_in(Warp *warp, const Instruction *op, uint32_t mask, const char *name) {
    void (*const function)(const Call *) = same_string(name, "vprintf")        ? call_printf
                                           : same_string(name, "__assertfail") ? call_assert
                                           : same_string(name, "malloc")       ? call_malloc
                                           : same_string(name, "free")         ? call_free
                                                                               : NULL;
    EACH_ACTIVE_LANE (l, function && !gives_up_draft(warp) ? mask : 0) {
        *warp->run->launch.budget -= SLOW_COST;
        function(&(Call){warp, op, l});
    }
    warp->must_choose = true;
    return function != NULL;
}
