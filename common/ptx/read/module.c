// The outline of a module: its functions, their scopes and their labels.
#include "ptx/module.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "ptx/read/reader.h"

enum { DEEPEST_SCOPE = 64, MOST_FUNCTIONS = 1 << 16 };

static void resolve_branches(PtxReader *reader, size_t first_branch, size_t first_name) {
    size_t kept = first_branch;
    for (size_t i = first_branch; i < reader->branch_count; i++) {
        const OpenBranch branch = reader->branches[i];
        const Name *label = find_name(&reader->names, branch.label.start, branch.label.length);
        if (label && label->kind == NAMES_LABEL && label >= reader->names.items + first_name) {
            reader->module->code[branch.instruction].target = (uint32_t)label->value;
        } else {
            reader->branches[kept++] = branch;
        }
    }
    reader->branch_count = kept;
}

static bool read_label(PtxReader *reader) {
    Tokens ahead = reader->tokens;
    const Token name = take_token(&ahead);
    if (!take_if(&ahead, ":")) {
        return false;
    }
    reader->tokens = ahead;
    if (take_if(&reader->tokens, ".branchtargets")) {
        add_name(&reader->names, name.start, name.length, NAMES_TABLE,
                 (uint64_t)(reader->tokens.next.start - reader->tokens.text));
        skip_past(&reader->tokens, ";");
    } else {
        add_name(&reader->names, name.start, name.length, NAMES_LABEL, reader->module->code_count);
    }
    return true;
}

static void read_scope(PtxReader *reader, int32_t depth) {
    Tokens *tokens = &reader->tokens;
    const size_t first_name = reader->names.count;
    const size_t first_branch = reader->branch_count;
    while (!take_if(tokens, "}") && !tokens->has_failed) {
        if (tokens->next.length == 0 || depth == DEEPEST_SCOPE) {
            refuse_ptx(tokens, "braces that do not end");
        } else if (take_if(tokens, "{")) {
            read_scope(reader, depth + 1);
        } else if (take_if(tokens, ".loc")) {
            read_location(reader);
        } else if (read_variable(reader) || take_if(tokens, ";") || read_label(reader)) {
            continue;
        } else if (is_dotted(tokens->next)) {
            skip_past(tokens, ";"); // A pragma, or the prototype of an indirect call.
        } else {
            read_instruction(reader);
        }
    }
    resolve_branches(reader, first_branch, first_name);
    forget_names(&reader->names, first_name);
}

static void read_kernel_limits(Tokens *tokens, PtxKernel *kernel) {
    while (is_dotted(tokens->next)) {
        const Token word = take_token(tokens);
        int32_t figures[3] = {1, 1, 1};
        for (size_t i = 0; i < 3 && is_number(tokens->next); i++) {
            figures[i] = (int32_t)expect_count(tokens, 1 << 20);
            take_if(tokens, ",");
        }
        if (is_token(word, ".maxntid") || is_token(word, ".reqntid")) {
            const int64_t threads = (int64_t)figures[0] * figures[1] * figures[2];
            kernel->most_threads = threads < INT32_MAX ? (int32_t)threads : INT32_MAX;
            if (is_token(word, ".reqntid")) {
                memcpy(kernel->block, figures, sizeof figures);
            }
        } else if (is_token(word, ".maxnreg")) {
            kernel->most_registers = figures[0];
        } else if (is_token(word, ".explicitcluster")) {
            kernel->needs_cluster = true;
        } else if (is_token(word, ".minnctapersm")) {
            kernel->least_blocks = figures[0];
        } else if (is_token(word, ".reqnctapercluster")) {
            memcpy(kernel->cluster, figures, sizeof figures);
        } else if (is_token(word, ".pragma")) {
            skip_past(tokens, ";");
        }
    }
}

static void function_free(Function *function) {
    free(function->name);
    free(function->dynamic_array);
    free(function->addresses);
    free(function->purposes);
    free(function->kernel_parameters);
}

// A function may be declared before it is defined. Returns its number.
static size_t name_function(PtxReader *reader, Token name) {
    PtxModule *module = reader->module;
    const Name *known = find_name(&reader->names, name.start, name.length);
    if (known && known->kind == NAMES_ADDRESS &&
        known->value - FUNCTION_WINDOW < module->function_count) {
        return known->value - FUNCTION_WINDOW;
    }
    if (module->function_count == MOST_FUNCTIONS) {
        refuse_size(&reader->tokens, "too many functions");
    }
    add_name(&reader->names, name.start, name.length, NAMES_ADDRESS,
             FUNCTION_WINDOW + module->function_count);
    module->functions = grow_array(module->functions, module->function_count, sizeof(Function));
    return module->function_count++;
}

static void read_function(PtxReader *reader, bool is_kernel) {
    PtxModule *module = reader->module;
    Tokens ahead = reader->tokens; // The name comes after the result, which is inside its scope.
    if (is_token(ahead.next, "(")) {
        skip_past(&ahead, ")");
    }
    const size_t number = name_function(reader, ahead.next);
    const size_t first_name = reader->names.count;
    Function function = {.name = format_string("%.*s", (int)ahead.next.length, ahead.next.start),
                         .is_kernel = is_kernel};
    function.kernel =
        (PtxKernel){.module = module, .function = (uint32_t)number, .name = function.name};
    reader->function = &function;
    reader->line = 0;
    if (!is_kernel) {
        read_parameters(reader);
    }
    take_token(&reader->tokens);
    read_parameters(reader);
    read_kernel_limits(&reader->tokens, &function.kernel);
    if (take_if(&reader->tokens, "{")) {
        function.first = (uint32_t)module->code_count;
        read_scope(reader, 0);
        end_function(reader);
        function.end = (uint32_t)module->code_count;
    } else {
        expect(&reader->tokens, ";");
    }
    if (reader->branch_count > 0) {
        refuse_ptx(&reader->tokens, "a branch to no label");
    }
    if (!reader->tokens.has_failed && function.end > 0) {
        find_joins(module, &function);
        find_purposes(module, &function);
        find_hoisted_loads(module, &function);
        merge_shared_accesses(module, &function);
    }
    forget_names(&reader->names, first_name);
    reader->function = NULL;
    const bool is_defined = module->functions[number].end > 0;
    function_free(is_defined ? &function : &module->functions[number]);
    module->functions[number] = is_defined ? module->functions[number] : function;
}

static void read_statements(PtxReader *reader) {
    Tokens *tokens = &reader->tokens;
    while (tokens->next.length > 0) {
        if (is_token(tokens->next, ".entry") || is_token(tokens->next, ".func")) {
            read_function(reader, is_token(take_token(tokens), ".entry"));
        } else if (take_if(tokens, ".section")) {
            skip_past(tokens, "}");
        } else if (!read_variable(reader)) {
            take_token(tokens); // The version, the target, linkage and file names.
        }
    }
}

// Passes what functions do on to those that call them, until nothing changes.
static void follow_calls(PtxModule *module) {
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t i = 0; i < module->function_count; i++) {
            Function *caller = &module->functions[i];

            for (uint32_t pc = caller->first; caller->has_calls && pc < caller->end; pc++) {
                const Instruction *op = &module->code[pc];
                const bool is_direct =
                    op->form->behaviour == CALLS && op->sources[0].bank == IN_CONSTANTS;
                const uint32_t number =
                    is_direct ? module->constants[op->sources[0].row].lane[0] : NOWHERE;
                if (number < module->function_count) {
                    const Function *callee = &module->functions[number];
                    const bool prints =
                        callee->kernel.calls_printf || same_string(callee->name, "vprintf");
                    has_changed |=
                        prints > caller->kernel.calls_printf ||
                        callee->kernel.uses_dynamic_shared > caller->kernel.uses_dynamic_shared;
                    caller->kernel.calls_printf |= prints;
                    caller->kernel.uses_dynamic_shared |= callee->kernel.uses_dynamic_shared;
                }
            }
        }
    }
}

static void name_special_row(PtxReader *reader, const char *name, uint32_t row) {
    add_name(&reader->names, name, strlen(name), NAMES_OPERAND, 0)->operand =
        operand_at(IN_SPECIALS, row, true);
}

static void name_special_registers(PtxReader *reader) {
#define AS_SPECIAL_NAME(id, name) name,
    static const char *const names[] = {SPECIAL_REGISTERS(AS_SPECIAL_NAME)};
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        name_special_row(reader, names[i], 2 * i);
    }
    name_special_row(reader, "%clock_hi", SPECIAL_CLOCK64_HIGH);
    name_special_row(reader, "%globaltimer_lo", SPECIAL_GLOBALTIMER);
    name_special_row(reader, "%globaltimer_hi", SPECIAL_GLOBALTIMER_HIGH);
    add_name(&reader->names, "WARP_SZ", strlen("WARP_SZ"), NAMES_ADDRESS, LANES);
}

PtxModule *ptx_read(const char *text, PtxMemory *memory, const Strings *system_folders,
                    PtxProblem *problem) {
    PtxModule *module = allocate(1, sizeof *module);
    module->shared = allocate(MOST_SHARED_VARIABLES, sizeof(SharedVariable));
    module->shared_count = DYNAMIC_SHARED + 1;
    module->shared_grain = 4;
    module->lines = grow_array(NULL, module->line_count++, sizeof(PtxLine));
    module->lines[0].file = "";

    PtxReader *reader = allocate(1, sizeof *reader);
    reader->tokens = start_tokens(text, &problem->words);
    reader->counted_to = text;
    reader->ptx_line = 1;
    reader->module = module;
    reader->memory = memory;
    constant_operand(reader, 0);
    name_special_registers(reader);
    read_file_names(reader, system_folders);
    read_statements(reader);
    const bool has_failed = reader->tokens.has_failed;
    problem->is_too_large = reader->tokens.is_too_large;
    names_free(&reader->names);
    names_free(&reader->numbers);
    free(reader->branches);
    free(reader);
    if (has_failed) {
        ptx_module_free(module);
        return NULL;
    }
    follow_calls(module);
    return module;
}

void ptx_module_free(PtxModule *module) {
    if (!module) {
        return;
    }
    for (size_t i = 0; i < module->code_count; i++) {
        free(module->code[i].text);
    }
    for (size_t i = 0; i < module->function_count; i++) {
        function_free(&module->functions[i]);
    }
    for (size_t i = 0; i < module->shared_count; i++) {
        free(module->shared[i].name);
    }
    strings_free(&module->variable_names);
    strings_free(&module->files);
    void *const arrays[] = {module->code,   module->functions, module->constants, module->arguments,
                            module->shared, module->variables, module->lines};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        free(arrays[i]);
    }
    free(module);
}

const PtxKernel *ptx_find_kernel(const PtxModule *module, const char *name) {
    for (size_t i = 0; i < module->function_count; i++) {
        const Function *function = &module->functions[i];
        if (function->is_kernel && function->end > 0 && same_string(function->name, name)) {
            return &function->kernel;
        }
    }
    return NULL;
}

PtxBuffer *ptx_find_variable(const PtxModule *module, const char *name) {
    for (size_t i = 0; i < module->variable_names.count; i++) {
        if (same_string(module->variable_names.items[i], name)) {
            return module->variables[i];
        }
    }
    return NULL;
}

size_t ptx_line_count(const PtxModule *module) {
    return module->line_count;
}

PtxLine ptx_line(const PtxModule *module, size_t index) {
    return module->lines[index];
}
