// Whether a kernel's code has some instruction.
#include "ptx/program.h"

typedef bool InstructionTest(const Instruction *op, const char *name);

// A call may go through a pointer, so a kernel that makes any is taken to reach every function.
static bool reaches(const PtxKernel *kernel, InstructionTest *is_wanted, const char *name) {
    const PtxModule *module = kernel->module;
    const Function *own = &module->functions[kernel->function];
    for (const Function *function = module->functions;
         function < module->functions + module->function_count; function++) {
        const bool is_reached = function == own || (own->has_calls && !function->is_kernel);
        for (uint32_t i = function->first; is_reached && i < function->end; i++) {
            if (is_wanted(&module->code[i], name)) {
                return true;
            }
        }
    }
    return false;
}

static bool has_name(const Instruction *op, const char *name) {
    return op->form->name && same_string(op->form->name, name);
}

static bool reads_clock(const Instruction *op, const char *name) {
    (void)name;
    return op->sources[0].bank == IN_SPECIALS && op->sources[0].row >= SPECIAL_CLOCK;
}

bool ptx_kernel_uses(const PtxKernel *kernel, const char *name) {
    return reaches(kernel, has_name, name);
}

bool ptx_kernel_reads_clock(const PtxKernel *kernel) {
    return reaches(kernel, reads_clock, NULL);
}
