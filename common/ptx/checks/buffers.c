// Which buffers a launch reads and writes, and what that means for the launches after it.
#include <stdlib.h>

#include "base/memory.h"
#include "ptx/access.h"
#include "ptx/checks/races.h"
#include "ptx/workers/draft.h"

// The buffers that the launch might write.
typedef struct {
    bool *is_target; // By a buffer's index.
    size_t count;
} Targets;

bool might_write(const PtxRun *run, const PtxBuffer *buffer) {
    const Targets *targets = STATE(run->draft ? run->draft->parent : run, buffers);
    return !buffer->is_read_only &&
           (run->function->stores_anywhere ||
            (buffer->index < targets->count && targets->is_target[buffer->index]));
}

static void set_target(const PtxRun *run, size_t index) {
    Targets *targets = STATE(run, buffers);
    if (index >= targets->count) {
        const size_t count = 2 * index + 1;
        targets->is_target = resize(targets->is_target, count, sizeof(bool));
        memset(targets->is_target + targets->count, 0, count - targets->count);
        targets->count = count;
    }
    targets->is_target[index] = true;
}

static void add_target(PtxRun *run, uint64_t address) {
    const PtxBuffer *buffer = ptx_buffer_near(run->launch.memory, address);
    if (buffer && !buffer->is_read_only) {
        set_target(run, buffer->index);
    }
}

static void add_targets_in_parameters(PtxRun *run, uint64_t offset, uint64_t bytes) {
    for (uint64_t at = offset; at < offset + bytes && at < run->parameters.bytes; at += 8) {
        uint64_t pointer = 0;
        memcpy(&pointer, run->parameters.data + at, sizeof pointer);
        add_target(run, pointer);
    }
}

// A store's address comes from a parameter, or is a variable's, which is a constant here.
static void launch_begins(PtxRun *run) {
    const PtxModule *module = run->module;
    const Function *function = run->function;
    add_targets_in_parameters(run, 0, function->stores_anywhere ? run->parameters.bytes : 0);
    for (const Instruction *op = &module->code[function->first]; op < &module->code[function->end];
         op++) {
        const Behaviour behaviour = op->form->behaviour;
        const bool leads_to_store =
            (op->purposes & ADDRESSES_STORE) || (op->has_address && behaviour > LOADS);
        for (size_t i = 0; leads_to_store && i < op->source_count; i++) {
            if (op->sources[i].bank != IN_CONSTANTS) {
                continue;
            }
            const uint64_t value = get_u64(&module->constants[op->sources[i].row], 0);
            if (behaviour == LOADS) {
                add_targets_in_parameters(
                    run, value + (uint64_t)op->offsets[0] - KERNEL_PARAMETER_WINDOW,
                    sizeof(uint64_t) * op->vector);
            } else if (value >= PTX_FIRST_ADDRESS) {
                add_target(run, value);
            }
        }
    }
}

static void access_memory(Warp *warp, const Access *access) {
    PtxRun *run = warp->run;
    const PtxBuffer *buffer = access->buffer;
    if (access->use != READS) {
        warp->block->has_written = true;
        set_target(run, buffer->index);
    }
    // Within one launch, only a flag or an atomic's result can come from another block.
    run->has_read_void |= access->use != WRITES && (access->op->purposes || access->copied_to) &&
                          (buffer->is_void || (run->has_skipped_blocks && is_strong(access) &&
                                               might_write(run, buffer)));
}

static void merge(PtxRun *run, const PtxRun *draft) {
    const Targets *targets = STATE(draft, buffers);
    for (size_t i = 0; i < targets->count; i++) {
        if (targets->is_target[i]) {
            set_target(run, i);
        }
    }
}

static void launch_ends(PtxRun *run) {
    Targets *targets = STATE(run, buffers);
    const bool spoils = !run->draft && (run->has_skipped_blocks || run->has_read_void);
    for (size_t i = 0; spoils && i < targets->count; i++) {
        if (targets->is_target[i] && run->launch.memory->buffers[i]) {
            run->launch.memory->buffers[i]->is_void = true;
        }
    }
    free(targets->is_target);
}

const Check buffers_check = {.job = ALWAYS,
                             .run_bytes = sizeof(Targets),
                             .launch_begins = launch_begins,
                             .launch_ends = launch_ends,
                             .access = access_memory,
                             .only_in = 1 << GLOBAL | 1 << CONSTANT,
                             .merge = merge};
