// Reads from the PTX what each instruction is for. Two marks spread over the registers: "loaded"
// forwards from loads, and "stored" backwards from what stores and atomics write.
//
// A loop's counter is never marked as loaded, even if it starts from a loaded value, since its
// accesses then run along an array, as for a row of a sparse matrix.
#include <stdlib.h>

#include "base/memory.h"
#include "ptx/program.h"
#include "timing/cures/trial.h"

typedef struct {
    uint32_t settings;
    bool is_loaded, is_stored;
} Marks;

// Constants and special registers share one spare entry, which is kept clear.
static Marks *marks_of(Marks *marks, Operand operand) {
    marks[0] = (Marks){0};
    return &marks[operand.bank == IN_REGISTERS ? operand.row + 1 : 0];
}

static void mark_loaded(const Instruction *op, Marks *marks) {
    const bool loads = op->has_address && op->space != PARAMETER;
    bool has_loaded_source = false;
    for (size_t i = 0; i < op->source_count; i++) {
        has_loaded_source |= marks_of(marks, op->sources[i])->is_loaded;
    }
    for (size_t i = 0; i < op->result_count; i++) {
        Marks *result = marks_of(marks, op->results[i]);
        result->is_loaded |= loads || (has_loaded_source && result->settings == 1);
    }
}

// Returns whether it marked a register anew.
static bool mark_stored(const Instruction *op, Marks *marks, StepRole *role) {
    bool is_stored = op->has_address || op->form->behaviour == CALLS;
    bool has_changed = false;
    for (size_t i = 0; i < op->result_count; i++) {
        is_stored |= marks_of(marks, op->results[i])->is_stored;
    }
    for (size_t i = op->has_address; is_stored && i < op->source_count; i++) {
        Marks *source = marks_of(marks, op->sources[i]);
        has_changed |= source != marks && !source->is_stored;
        source->is_stored = true;
    }
    role->is_bookkeeping = !is_stored && !((op->type | op->source_type) & FLOATS) &&
                           (op->form->behaviour <= SELECTS || op->form->behaviour == BRANCHES);
    return has_changed;
}

static void find_function_roles(const Instruction *code, size_t count, uint32_t rows,
                                StepRole *roles) {
    Marks *marks = allocate((size_t)rows + 2, sizeof *marks);
    for (const Instruction *op = code; op < code + count; op++) {
        for (size_t i = 0; i < op->result_count; i++) {
            marks_of(marks, op->results[i])->settings++;
        }
    }
    for (size_t i = 0; i < 2 * count; i++) { // Twice, for what a loop's next pass uses.
        const Instruction *op = &code[i % count];
        roles[i % count].is_gather = op->has_address && marks_of(marks, op->sources[0])->is_loaded;
        mark_loaded(op, marks);
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t i = count; i-- > 0;) {
            has_changed |= mark_stored(&code[i], marks, &roles[i]);
        }
    }
    free(marks);
}

StepRole *find_roles(const PtxKernel *kernel, const PtxProfile *profile) {
    const PtxModule *module = kernel->module;
    StepRole *roles = allocate(profile->step_count + 1, sizeof *roles);
    for (size_t i = 0; i < module->function_count; i++) {
        const Function *function = &module->functions[i];
        if (function->first >= profile->first && function->first < function->end &&
            function->end <= profile->first + profile->step_count) {
            find_function_roles(&module->code[function->first], function->end - function->first,
                                function->rows, &roles[function->first - profile->first]);
        }
    }
    return roles;
}
