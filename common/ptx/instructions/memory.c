// Loads, stores, atomics, asynchronous copies and fences.
#include "ptx/checks/checks.h"

static void begin_access(Warp *warp, Access *access, const Instruction *op, uint32_t mask,
                         Use use) {
    access->op = op;
    access->mask = mask;
    access->bytes = bytes_of(op->type) * op->vector;
    access->use = use;
    access->space = op->space;
    access->source = 0;
    access->copied_to = NULL;
    if (op->modifiers & RELEASES) {
        note_release(warp, mask);
    }
    locate(warp, access);
}

// A thread that keeps reading what does not change is waiting for another, and should let it run.
static void note_poll(Warp *warp, uint32_t mask) {
    warp->has_polled = true;
    note_acquire(warp, mask);
}

#define GATHER(C, put, Wide)                                                                       \
    EACH_LANE (l) {                                                                                \
        C value;                                                                                   \
        memcpy(&value, access->data[l] + offset, sizeof value);                                    \
        put(rows, l, (Wide)value);                                                                 \
    }

// A value that is narrower than its register is extended to fill it.
VECTORIZED static void gather(Row *restrict rows, const Access *access, size_t offset, Type type,
                              bool is_wide) {
    const uint32_t bytes = bytes_of(type);
    if (bytes == 4 && !is_wide) {
        GATHER(uint32_t, put_u32, u32)
    } else if (bytes == 8) {
        GATHER(uint64_t, put_u64, u64)
    } else if (type == S32) {
        GATHER(int32_t, put_s64, s64)
    } else if (bytes == 4) {
        GATHER(uint32_t, put_u64, u64)
    } else if (type == S16) {
        GATHER(int16_t, put_s64, s64)
    } else if (bytes == 2) {
        GATHER(uint16_t, put_u64, u64)
    } else if (type == S8) {
        GATHER(int8_t, put_s64, s64) // NOLINT(bugprone-signed-char-misuse)
    } else {
        GATHER(uint8_t, put_u64, u64)
    }
}

static void execute_load(Warp *warp, const Instruction *op, uint32_t mask) {
    Access access;
    begin_access(warp, &access, op, mask, READS);
    if (op->wanted_if.bank == IN_REGISTERS) {
        if (op->condition_ahead > 0) {
            op[op->condition_ahead].execute(warp, &op[op->condition_ahead], mask);
        }
        access.shared_lanes &= true_lanes(warp, op->wanted_if);
    }
    if (access.shared_lanes) {
        check_shared_read(warp, &access);
    }
    if (warp->run->follows_unwritten) {
        carry_unwritten(warp, &access);
    }
    if (op->modifiers & (VOLATILE | RELAXED | ACQUIRES)) {
        note_poll(warp, mask);
    }
    for (size_t i = 0; i < op->vector; i++) {
        gather(warp->result, &access, i * bytes_of(op->type), op->type, op->results[i].is_wide);
        commit(warp, op->results[i], warp->result, mask);
    }
}

typedef uint8_t LaneBytes[LANES][WIDEST_ACCESS];

static inline void put_bytes(uint8_t *to, const void *from, uint32_t bytes) {
    if (bytes == 4) { // With its size known, this copy is one instruction.
        memcpy(to, from, 4);
    } else {
        memcpy(to, from, bytes);
    }
}

static void scatter(Warp *warp, const Access *access, LaneBytes values) {
    if (access->shared_lanes) {
        check_shared_write(warp, access, values[0]);
    }
    EACH_ACTIVE_LANE (l, access->mask & ~access->shared_lanes) {
        put_bytes(access->data[l], values[l], access->bytes);
    }
    warp->idle_loops = 0;
}

static void execute_store(Warp *warp, const Instruction *op, uint32_t mask) {
    Access access;
    begin_access(warp, &access, op, mask, WRITES);
    if (warp->run->follows_unwritten) {
        carry_unwritten(warp, &access);
    }

    const uint32_t bytes = bytes_of(op->type);
    LaneBytes values;
    for (size_t i = 0; i < op->vector; i++) {
        const Row *rows = rows_of(warp, op->sources[1 + i]);
        EACH_LANE (l) {
            const uint64_t value = get_u64(rows, l);
            put_bytes(values[l] + i * bytes, &value, bytes);
        }
    }
    scatter(warp, &access, values);
}

// Lanes with the same address take turns. The form's arithmetic gets the old value as its first
// source.
static void update(Warp *warp, const Instruction *op, uint32_t mask, Use use) {
    Access access;
    begin_access(warp, &access, op, mask, use);
    if (access.shared_lanes) {
        check_shared_write(warp, &access, NULL);
    }
    note_poll(warp, mask);
    uint32_t turns[LANES];
    const uint32_t turn_count = rank_lanes(access.address, mask, turns);
    *warp->run->launch.budget -= (int64_t)turn_count * MEMORY_COST;
    Row old[2] = {0};
    Row operands[2][2];
    memcpy(operands[0], rows_of(warp, op->sources[1]), sizeof operands[0]);
    memcpy(operands[1], rows_of(warp, op->sources[2]), sizeof operands[1]);
    const uint32_t bytes = bytes_of(op->type);
    Instruction as_done = *op; // In global memory, a sum of floats has no subnormals.
    as_done.modifiers |= op->type == F32 && !access.shared_lanes ? FLUSHES : 0;
    for (uint32_t turn = 0; turn < turn_count; turn++) {
        EACH_ACTIVE_LANE (l, turns[turn]) {
            uint64_t value = 0;
            put_bytes((uint8_t *)&value, access.data[l], bytes);
            put_u64(old, l, value);
        }
        compute(warp->result, (const Row *const[]){old, operands[0], operands[1], old}, &as_done);
        EACH_ACTIVE_LANE (l, turns[turn]) {
            const uint64_t value = get_u64(warp->result, l);
            warp->idle_loops = memcmp(access.data[l], &value, bytes) == 0 ? warp->idle_loops : 0;
            put_bytes(access.data[l], &value, bytes);
        }
    }
    if (op->result_count > 0) {
        commit(warp, op->results[0], old, mask);
    }
}

static void execute_atomic(Warp *warp, const Instruction *op, uint32_t mask) {
    update(warp, op, mask, UPDATES);
}

// These two overwrite, so what was there before need not have been written.
static void execute_swap(Warp *warp, const Instruction *op, uint32_t mask) {
    update(warp, op, mask, SWAPS);
}

// "cp.async [to], [from], size, taken": what is not taken from the source becomes zero.
static void execute_copy(Warp *warp, const Instruction *op, uint32_t mask) {
    const uint32_t bytes = rows_of(warp, op->sources[2])->lane[0];
    if (bytes != 4 && bytes != 8 && bytes != WIDEST_ACCESS) {
        unsupported_form.execute(warp, op, mask);
        return;
    }
    const Row *taken = rows_of(warp, op->sources[op->source_count > 3 ? 3 : 2]);
    Access to = {.op = op, .mask = mask, .bytes = bytes, .use = COPIES, .space = SHARED};
    locate(warp, &to);
    Access from = {.op = op, .bytes = bytes, .use = READS, .space = GLOBAL, .source = 1};
    from.copied_to = to.address;
    LaneBytes values = {0};
    EACH_ACTIVE_LANE (l, mask) {
        from.mask |= (uint32_t)(taken->lane[l] >= bytes) << l;
    }
    if (from.mask) {
        locate(warp, &from);
    }
    EACH_ACTIVE_LANE (l, mask) {
        const uint32_t count = taken->lane[l] < bytes ? taken->lane[l] : bytes;
        const uint64_t address =
            get_u64(rows_of(warp, op->sources[1]), l) + (uint64_t)op->offsets[1];
        const void *source = from.mask >> l & 1
                                 ? from.data[l]
                                 : ptx_bytes_at(warp->run->launch.memory, address, count);
        if (source) {
            memcpy(values[l], source, count);
        }
    }
    scatter(warp, &to, values);
}

static void execute_commit(Warp *warp, const Instruction *op, uint32_t mask) {
    (void)op;
    commit_copies(warp, mask);
}

static void execute_wait(Warp *warp, const Instruction *op, uint32_t mask) {
    commit_copies(warp, op->source_count == 0 ? mask : 0);
    finish_copies(warp, mask, rows_of(warp, op->sources[0])->lane[0]);
}

static void execute_fence(Warp *warp, const Instruction *op, uint32_t mask) {
    (void)op;
    note_release(warp, mask);
}

static void execute_nothing(Warp *warp, const Instruction *op, uint32_t mask) {
    (void)warp, (void)op, (void)mask;
}

// clang-format off
#define EXTREMES(X, T, types) \
    X(min_##T, "min", types, T, T, T, T, a < b ? a : b) X(max_##T, "max", types, T, T, T, T, a > b ? a : b)
#define ATOMICS(X) \
    X(add_whole, "add", U32 | S32 | U64 | S64, u64, u64, u64, u64, a + b) \
    X(add_f32, "add", F32, f32, f32, f32, f32, a + b) \
    X(add_f64, "add", F64, f64, f64, f64, f64, a + b) \
    X(add_f16, "add", F16 | F16X2, f16, f16, f16, f16, a + b) \
    X(add_bf16, "add", BF16 | BF16X2, bf16, bf16, bf16, bf16, a + b) \
    EXTREMES(X, s32, S32) EXTREMES(X, u32, U32) EXTREMES(X, s64, S64) EXTREMES(X, u64, U64) \
    X(and_bits, "and", B32 | B64, u64, u64, u64, u64, a & b) \
    X(or_bits, "or", B32 | B64, u64, u64, u64, u64, a | b) \
    X(xor_bits, "xor", B32 | B64, u64, u64, u64, u64, a ^ b) \
    X(increment, "inc", U32, u32, u32, u32, u32, a >= b ? 0 : a + 1) \
    X(decrement, "dec", U32, u32, u32, u32, u32, a == 0 || a > b ? b : a - 1)
#define SWAPPING(X) \
    X(exchange, "exch", B32 | B64, u64, u64, u64, u64, b) \
    X(swap_16, "cas", B16, u16, u16, u16, u16, a == b ? c : a) \
    X(swap_32, "cas", B32, u32, u32, u32, u32, a == b ? c : a) \
    X(swap_64, "cas", B64, u64, u64, u64, u64, a == b ? c : a)
ATOMICS(AS_FUNCTION)
SWAPPING(AS_FUNCTION)

#define AS_ATOMIC_FORMS(id, name, types, ...) \
    {"atom." name, types, EXCHANGES, execute_atomic, id}, \
    {"red." name, types, STORES, execute_atomic, id},
#define AS_SWAPPING_FORM(id, name, types, ...) {"atom." name, types, EXCHANGES, execute_swap, id},

const Form memory_forms[] = {
    {"ld", ANY_TYPE & ~UNTYPED, LOADS, execute_load},
    {"ldu", ANY_TYPE & ~UNTYPED, LOADS, execute_load},
    {"st", ANY_TYPE & ~UNTYPED, STORES, execute_store},
    ATOMICS(AS_ATOMIC_FORMS)
    SWAPPING(AS_SWAPPING_FORM)
    {"cp.async", UNTYPED, STORES, execute_copy},
    {"cp.async.commit_group", UNTYPED, ORDERS, execute_commit},
    {"cp.async.wait_group", UNTYPED, ORDERS, execute_wait},
    {"cp.async.wait_all", UNTYPED, ORDERS, execute_wait},
    {"membar", UNTYPED, ORDERS, execute_fence},
    {"fence", UNTYPED, ORDERS, execute_fence},
    {"cp.async.bulk.prefetch.L2", UNTYPED, STORES, execute_nothing},
    {"prefetch.L1", UNTYPED, STORES, execute_nothing},
    {"prefetch.L2", UNTYPED, STORES, execute_nothing},
    {0},
};
// clang-format on
