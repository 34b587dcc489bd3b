// Which buffers a launch reads and writes, and what that means for the launches after it.
#include "base/map.h"
#include "ptx/access.h"
#include "ptx/checks/races.h"

// The state is a Map. Its keys are the addresses of the buffers that the launch might write.

bool might_write(const PtxRun *run, const PtxBuffer *buffer) {
    return !buffer->is_read_only &&
           (run->function->stores_anywhere || map_get(STATE(run, buffers), buffer->address));
}

static void add_target(PtxRun *run, uint64_t address) {
    const PtxBuffer *buffer = ptx_buffer_near(run->launch.memory, address);
    if (buffer && !buffer->is_read_only) {
        map_set(STATE(run, buffers), buffer->address, true);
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
        map_set(STATE(run, buffers), buffer->address, true);
    }
    // Within one launch, only a flag or an atomic's result can come from another block.
    run->has_read_void |= access->use != WRITES && (access->op->purposes || access->copied_to) &&
                          (buffer->is_void || (run->has_skipped_blocks && is_strong(access) &&
                                               might_write(run, buffer)));
    const PtxWatcher *watcher = &run->launch.watcher;
    if (watcher->call) {
        watcher->call(watcher->context,
                      &(PtxGlobalAccess){buffer, access->address, access->lanes, access->bytes,
                                         access->use != READS, is_atomic(access),
                                         run->module->lines[line_of(warp, access->op)]});
    }
}

static void launch_ends(PtxRun *run) {
    Map *targets = STATE(run, buffers);
    for (size_t i = 0; (run->has_skipped_blocks || run->has_read_void) && i < targets->capacity;
         i++) {
        PtxBuffer *buffer = ptx_buffer_near(run->launch.memory, targets->entries[i].key);
        if (buffer) {
            buffer->is_void = true;
        }
    }
    map_free(targets);
}

const Check buffers_check = {.job = ALWAYS,
                             .run_bytes = sizeof(Map),
                             .launch_begins = launch_begins,
                             .launch_ends = launch_ends,
                             .access = access_memory,
                             .only_in = 1 << GLOBAL | 1 << CONSTANT};
