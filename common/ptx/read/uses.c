// Whether a kernel's code has some instruction.
#include "ptx/program.h"

// A call may go through a pointer, so a kernel that makes any is taken to reach every function.
bool ptx_kernel_uses(const PtxKernel *kernel, const char *name) {
    const PtxModule *module = kernel->module;
    const Function *own = &module->functions[kernel->function];
    for (const Function *function = module->functions;
         function < module->functions + module->function_count; function++) {
        const bool is_reached = function == own || (own->has_calls && !function->is_kernel);
        for (uint32_t i = function->first; is_reached && i < function->end; i++) {
            if (module->code[i].form->name && same_string(module->code[i].form->name, name)) {
                return true;
            }
        }
    }
    return false;
}
