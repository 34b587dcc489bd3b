// Declarations: of registers, of variables in each space, and of parameters.
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "ptx/read/reader.h"

enum { MOST_ELEMENTS = 1 << 30, MOST_KERNEL_PARAMETER_BYTES = 32768 };

typedef struct {
    Token name;
    Type type;
    uint32_t alignment;
    uint64_t bytes; // 0 for an array with no length.
} Declaration;

// Everything between the space and the name.
static Declaration read_attributes(Tokens *tokens) {
    Declaration declared = {.type = B8, .alignment = 1};
    uint32_t vector = 1;
    while (is_dotted(tokens->next)) {
        const Token word = take_token(tokens);
        if (is_token(word, ".align")) {
            declared.alignment = expect_count(tokens, 1 << 16);
        } else if (is_token(word, ".attribute")) {
            skip_past(tokens, ")");
        } else if (is_token(word, ".ptr")) { // What follows is about its target.
            while (is_dotted(tokens->next) || is_number(tokens->next)) {
                take_token(tokens);
            }
        } else if (is_token(word, ".v2") || is_token(word, ".v4")) {
            vector = (uint32_t)(word.start[2] - '0');
        } else if (type_named(word)) {
            declared.type = type_named(word);
        }
    }
    declared.bytes = (uint64_t)bytes_of(declared.type) * (declared.type == B128 ? 2 : vector);
    declared.alignment =
        declared.alignment < declared.bytes ? (uint32_t)declared.bytes : declared.alignment;
    return declared;
}

static Declaration read_declarator(Tokens *tokens, Declaration declared) {
    declared.name = take_token(tokens);
    while (take_if(tokens, "[")) {
        declared.bytes *= is_token(tokens->next, "]") ? 0 : expect_count(tokens, MOST_ELEMENTS);
        expect(tokens, "]");
        if (declared.bytes >> 33) {
            refuse_size(tokens, "a variable that is too large");
        }
    }
    return declared;
}

static Name *declare(PtxReader *reader, const Declaration *declared, NameKind kind,
                     uint64_t value) {
    return add_name(&reader->names, declared->name.start, declared->name.length, kind, value);
}

// Returns where it goes in a frame that has `*used` bytes so far.
static uint32_t make_room(PtxReader *reader, const Declaration *declared, uint32_t *used,
                          uint32_t most) {
    const uint32_t offset =
        (*used + declared->alignment - 1) / declared->alignment * declared->alignment;
    if (offset + declared->bytes > most) {
        refuse_size(&reader->tokens, "variables that are too large");
        return 0;
    }
    *used = offset + (uint32_t)declared->bytes;
    return offset;
}

static void declare_registers(PtxReader *reader, const Declaration *declared) {
    const bool is_range = take_if(&reader->tokens, "<");
    const uint32_t count = is_range ? expect_count(&reader->tokens, MOST_ROWS) : 1;
    const Operand first = new_register(reader, declared->type, count);
    // A vector register is not supported. With no name, the instructions that use it are refused.
    if (declared->type == B128 || declared->bytes == bytes_of(declared->type)) {
        declare(reader, declared, is_range ? NAMES_REGISTERS : NAMES_OPERAND, count)->operand =
            first;
    }
    if (is_range) {
        expect(&reader->tokens, ">");
    }
}

static void declare_in_frame(PtxReader *reader, const Declaration *declared, bool is_parameter) {
    Function *function = reader->function;
    const Operand address = new_register(reader, B64, 1);
    uint32_t *used = is_parameter ? &function->call_bytes : &function->local_bytes;
    function->addresses =
        grow_array(function->addresses, function->address_count, sizeof(FrameAddress));
    function->addresses[function->address_count++] = (FrameAddress){
        address.row, make_room(reader, declared, used, MOST_FRAME_BYTES), is_parameter};
    declare(reader, declared, NAMES_OPERAND, 0)->operand = address;
}

// Where the last part of a mangled name, such as "4tile", has its letters if it ends at `end`.
static size_t last_part(Token name, size_t end) {
    for (size_t start = 3; start < end; start++) {
        char *length = format_string("%zu", end - start);
        const size_t digits = strlen(length);
        const bool is_found = digits < start && starts_with(name.start + start - digits, length) &&
                              !isdigit((unsigned char)name.start[start]);
        const bool is_whole = is_found && (strchr("EL", name.start[start - digits - 1]) ||
                                           starts_with(name.start, "_ZN"));
        free(length);
        if (is_whole) {
            return start;
        }
    }
    return 0;
}

// nvcc calls a kernel's `tile` "_ZZ6kernelPfE4tile", with "_0" or "__10_" after it if the kernel
// has several, and a namespace's "_ZN5space4tileE".
char *unmangled_name(Token name) {
    for (size_t cut = starts_with(name.start, "_ZN");
         starts_with(name.start, "_Z") && cut <= strlen("__10_") && cut < name.length; cut++) {
        const size_t end = name.length - cut, start = last_part(name, end);
        if (start > 0) {
            return format_string("%.*s", (int)(end - start), name.start + start);
        }
    }
    return format_string("%.*s", (int)name.length, name.start);
}

static void declare_shared(PtxReader *reader, const Declaration *declared) {
    PtxModule *module = reader->module;
    size_t index = DYNAMIC_SHARED;
    if (module->shared_count == MOST_SHARED_VARIABLES || declared->bytes > SHARED_STRETCH / 4) {
        refuse_size(&reader->tokens, "too much shared memory");
    } else if (declared->bytes > 0) {
        index = module->shared_count++;
        module->shared[index] =
            (SharedVariable){unmangled_name(declared->name), (uint32_t)declared->bytes};
    }
    declare(reader, declared, NAMES_ADDRESS, index * SHARED_STRETCH + SHARED_STRETCH / 2);
}

// A number, or an address: "x", "generic(x)+4", or "0xFF00(generic(x))" for one of its bytes.
static uint64_t read_initial_value(PtxReader *reader, Type type) {
    Tokens *tokens = &reader->tokens;
    uint64_t byte_mask = 0;
    if (is_number(tokens->next) || is_token(tokens->next, "-")) {
        byte_mask = read_number(reader, type);
        if (!take_if(tokens, "(")) {
            return byte_mask;
        }
    }
    const bool is_generic = take_if(tokens, "generic") && take_if(tokens, "(");
    const Name *name = find_name(&reader->names, tokens->next.start, tokens->next.length);
    if (!name || name->kind != NAMES_ADDRESS) {
        refuse_ptx(tokens, "an unknown name");
        return 0;
    }
    take_token(tokens);
    if (is_generic) {
        expect(tokens, ")");
    }
    const uint64_t address = name->value + (take_if(tokens, "+") ? read_number(reader, U64) : 0);
    if (byte_mask) {
        expect(tokens, ")");
    }
    return byte_mask ? (address & byte_mask) >> __builtin_ctzll(byte_mask) : address;
}

static void read_initializer(PtxReader *reader, Type type, const PtxBuffer *buffer) {
    Tokens *tokens = &reader->tokens;
    for (size_t offset = 0; tokens->next.length > 0 && !is_token(tokens->next, ";");) {
        if (take_if(tokens, "{") || take_if(tokens, "}") || take_if(tokens, ",")) {
            continue;
        }
        const uint64_t value = read_initial_value(reader, type);
        if (offset + bytes_of(type) > buffer->bytes) {
            refuse_ptx(tokens, "too many values");
            return;
        }
        memcpy(buffer->data + offset, &value, bytes_of(type));
        offset += bytes_of(type);
    }
}

static void declare_global(PtxReader *reader, const Declaration *declared, bool is_constant) {
    PtxModule *module = reader->module;
    char *name = unmangled_name(declared->name);
    PtxBuffer *buffer = ptx_allocate(reader->memory, declared->bytes, name);
    free(name);
    if (!buffer) {
        refuse_size(&reader->tokens, "variables that are too large");
        return;
    }
    buffer->is_read_only = buffer->is_constant = is_constant;
    module->variables =
        grow_array(module->variables, module->variable_names.count, sizeof(PtxBuffer *));
    module->variables[module->variable_names.count] = buffer;
    strings_add(&module->variable_names,
                declare(reader, declared, NAMES_ADDRESS, buffer->address)->text);
    if (take_if(&reader->tokens, "=")) {
        read_initializer(reader, declared->type, buffer);
    }
}

bool read_variable(PtxReader *reader) {
    Tokens *tokens = &reader->tokens;
    const Token space = tokens->next;
    const bool is_global = is_token(space, ".global") || is_token(space, ".const");
    const bool is_in_frame = is_token(space, ".local") || is_token(space, ".param");
    if (!is_global && !is_token(space, ".shared") &&
        !(reader->function && (is_in_frame || is_token(space, ".reg")))) {
        return false;
    }
    take_token(tokens);
    const Declaration attributes = read_attributes(tokens);
    do {
        const Declaration declared = read_declarator(tokens, attributes);
        if (is_global) {
            declare_global(reader, &declared, is_token(space, ".const"));
        } else if (is_in_frame) {
            declare_in_frame(reader, &declared, is_token(space, ".param"));
        } else if (is_token(space, ".shared")) {
            declare_shared(reader, &declared);
        } else {
            declare_registers(reader, &declared);
        }
    } while (take_if(tokens, ","));
    expect(tokens, ";");
    return true;
}

void read_parameters(PtxReader *reader) {
    Tokens *tokens = &reader->tokens;
    Function *function = reader->function;
    uint32_t used = 0;
    if (!take_if(tokens, "(")) {
        return;
    }
    while (take_if(tokens, ".param")) {
        const Declaration declared = read_declarator(tokens, read_attributes(tokens));
        if (function->is_kernel) {
            const uint32_t offset =
                make_room(reader, &declared, &used, MOST_KERNEL_PARAMETER_BYTES);
            function->kernel_parameters = grow_array(
                function->kernel_parameters, function->parameter_count, sizeof(KernelParameter));
            function->kernel_parameters[function->parameter_count] =
                (KernelParameter){offset, (uint32_t)declared.bytes, declared.type};
            declare(reader, &declared, NAMES_ADDRESS, KERNEL_PARAMETER_WINDOW + offset);
        } else {
            const Operand address = new_register(reader, B64, 1);
            declare(reader, &declared, NAMES_OPERAND, 0)->operand = address;
        }
        function->parameter_count++;
        function->kernel.has_parameters = true;
        take_if(tokens, ",");
    }
    expect(tokens, ")");
}
