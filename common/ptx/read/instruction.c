// Decodes one instruction: its modifiers, its form and its operands.
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "ptx/read/reader.h"

typedef enum {
    SETS_NOTHING,
    SETS_SPACE,
    SETS_VECTOR,
    SETS_ROUNDING,
    SETS_WHOLE,
    SETS_FLAG,
    SETS_COMPARISON
} Effect;

typedef struct {
    const char *word;
    Effect effect;
    uint16_t value;
} ModifierWord;

// clang-format off
static const ModifierWord modifier_words[] = {
    {".global", SETS_SPACE, GLOBAL}, {".shared", SETS_SPACE, SHARED},
    {".shared::cta", SETS_SPACE, SHARED}, {".local", SETS_SPACE, LOCAL},
    {".const", SETS_SPACE, CONSTANT}, {".param", SETS_SPACE, PARAMETER},
    {".param::entry", SETS_SPACE, PARAMETER}, {".param::func", SETS_SPACE, PARAMETER},
    {".v2", SETS_VECTOR, 2}, {".v4", SETS_VECTOR, 4},
    {".rn", SETS_ROUNDING, TO_NEAREST}, {".rz", SETS_ROUNDING, TO_ZERO},
    {".rm", SETS_ROUNDING, DOWNWARD}, {".rp", SETS_ROUNDING, UPWARD},
    {".rni", SETS_WHOLE, TO_NEAREST}, {".rzi", SETS_WHOLE, TO_ZERO},
    {".rmi", SETS_WHOLE, DOWNWARD}, {".rpi", SETS_WHOLE, UPWARD},
    {".ftz", SETS_FLAG, FLUSHES}, {".sat", SETS_FLAG, SATURATES}, {".nc", SETS_FLAG, READ_ONLY},
    {".volatile", SETS_FLAG, VOLATILE}, {".relaxed", SETS_FLAG, RELAXED},
    {".cg", SETS_FLAG, BYPASSES_L1}, {".cv", SETS_FLAG, BYPASSES_L1}, {".wt", SETS_FLAG, BYPASSES_L1},
    {".cta", SETS_FLAG, BLOCK_SCOPE},
    {".acquire", SETS_FLAG, ACQUIRES}, {".release", SETS_FLAG, RELEASES},
    {".acq_rel", SETS_FLAG, ACQUIRES | RELEASES},
    {".eq", SETS_COMPARISON, 2}, {".ne", SETS_COMPARISON, 5}, {".lt", SETS_COMPARISON, 1},
    {".le", SETS_COMPARISON, 3}, {".gt", SETS_COMPARISON, 4}, {".ge", SETS_COMPARISON, 6},
    {".lo", SETS_COMPARISON, 1}, {".ls", SETS_COMPARISON, 3}, {".hi", SETS_COMPARISON, 4},
    {".hs", SETS_COMPARISON, 6}, {".equ", SETS_COMPARISON, 10}, {".neu", SETS_COMPARISON, 13},
    {".ltu", SETS_COMPARISON, 9}, {".leu", SETS_COMPARISON, 11}, {".gtu", SETS_COMPARISON, 12},
    {".geu", SETS_COMPARISON, 14}, {".num", SETS_COMPARISON, 7}, {".nan", SETS_COMPARISON, 8},
    {".approx", SETS_FLAG, APPROXIMATE}, {".full", SETS_FLAG, APPROXIMATE},
    // Scopes, and hints for the caches.
    {".gl"}, {".gpu"}, {".sys"}, {".sc"}, {".weak"}, {".aligned"}, {".ca"},
    {".cs"}, {".lu"}, {".wb"}, {".L1::no_allocate"}, {".L1::evict_first"},
    {".L1::evict_last"}, {".L1::evict_normal"}, {".L2::64B"}, {".L2::128B"}, {".L2::256B"},
    {".noftz"},
};
// clang-format on

static bool apply_modifier(Instruction *op, Token word, bool compares) {
    for (size_t i = 0; i < COUNT_OF(modifier_words); i++) {
        const ModifierWord *known = &modifier_words[i];
        if (!is_token(word, known->word) || (known->effect == SETS_COMPARISON && !compares)) {
            continue;
        }
        const bool rounds = known->effect == SETS_ROUNDING || known->effect == SETS_WHOLE;
        op->space = known->effect == SETS_SPACE ? (uint8_t)known->value : op->space;
        op->vector = known->effect == SETS_VECTOR ? (uint8_t)known->value : op->vector;
        op->rounding = rounds ? (uint8_t)known->value : op->rounding;
        op->comparison = known->effect == SETS_COMPARISON ? (uint8_t)known->value : op->comparison;
        op->modifiers |= known->effect == SETS_FLAG    ? known->value
                         : known->effect == SETS_WHOLE ? TO_WHOLE
                                                       : 0;
        return true;
    }
    return false;
}

static const Form *find_form(const char *name, Type type) {
    static const Form *const tables[] = {moving_forms,     memory_forms,   control_forms,
                                         integer_forms,    floating_forms, barrier_forms,
                                         collective_forms, texture_forms};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const Form *form = tables[i]; form->name; form++) {
            if ((form->types & type) && *form->name == *name && same_string(form->name, name)) {
                return form;
            }
        }
    }
    return NULL;
}

static void read_opcode(Tokens *tokens, Instruction *op) {
    const Token opcode = take_token(tokens);
    const bool compares = is_token(opcode, "setp") || is_token(opcode, "set");
    Text name = {0};
    text_add_bytes(&name, opcode.start, opcode.length);
    while (is_dotted(tokens->next)) {
        const Token word = take_token(tokens);
        if (type_named(word)) {
            op->source_type = type_named(word);
            op->type = op->type == UNTYPED ? op->source_type : op->type;
        } else if (!apply_modifier(op, word, compares)) {
            text_add_bytes(&name, word.start, word.length);
        }
    }
    if ((op->modifiers & SATURATES) && !(op->type & FLOATS) && !is_token(opcode, "cvt")) {
        text_add(&name, ".sat"); // On integers it is another operation altogether.
        op->modifiers &= (uint16_t)~SATURATES;
    }
    op->form = find_form(name.bytes, op->source_type);
    text_free(&name);
}

// One operand, "a|b" or "{a, b}".
static bool read_list(PtxReader *reader, Type type, Operand *list, uint8_t *count, uint8_t most) {
    const bool is_vector = take_if(&reader->tokens, "{");
    do {
        if (*count == most || !read_operand(reader, type, &list[(*count)++])) {
            return false;
        }
    } while (take_if(&reader->tokens, is_vector ? "," : "|"));
    return !is_vector || take_if(&reader->tokens, "}");
}

static bool read_sources(PtxReader *reader, Instruction *op) {
    Tokens *tokens = &reader->tokens;
    size_t addresses = 0;
    do {
        const bool is_address = take_if(tokens, "[");
        // A vote's mask and a barrier's number are no predicates, whatever the result is.
        const bool has_mixed_sources = op->source_type == PRED && op->form->behaviour > SELECTS;
        if (!read_list(reader, is_address || has_mixed_sources ? U64 : op->source_type, op->sources,
                       &op->source_count, MOST_SOURCES)) {
            return false;
        }
        if (is_address && addresses == COUNT_OF(op->offsets)) {
            return false;
        }
        if (is_address && (take_if(tokens, "+") || is_token(tokens->next, "-"))) {
            op->offsets[addresses] = (int32_t)read_number(reader, S64);
        }
        addresses += is_address;
        op->has_address |= is_address;
    } while ((take_if(tokens, "]"), take_if(tokens, ",")));
    return true;
}

static bool read_arguments(PtxReader *reader, Instruction *op) {
    PtxModule *module = reader->module;
    while (!take_if(&reader->tokens, ")")) {
        module->arguments = grow_array(module->arguments, module->argument_count, sizeof(Operand));
        if (!read_operand(reader, B64, &module->arguments[module->argument_count++])) {
            return false;
        }
        op->argument_count++;
        take_if(&reader->tokens, ",");
    }
    return true;
}

// "call (result), function, (a, b), prototype", of which only the function need be there.
static bool read_call(PtxReader *reader, Instruction *op) {
    Tokens *tokens = &reader->tokens;
    op->first_argument = (uint32_t)reader->module->argument_count;
    op->source_count = 1;
    reader->function->has_calls = true;
    if ((take_if(tokens, "(") && !(read_arguments(reader, op) && take_if(tokens, ","))) ||
        !read_operand(reader, B64, &op->sources[0]) ||
        (take_if(tokens, ",") && !(take_if(tokens, "(") && read_arguments(reader, op)))) {
        return false;
    }
    if (take_if(tokens, ",")) {
        take_token(tokens);
    }
    return true;
}

static bool read_operands(PtxReader *reader, Instruction *op) {
    Tokens *tokens = &reader->tokens;
    const Behaviour behaviour = op->form->behaviour;
    if (behaviour == CALLS) {
        return read_call(reader, op);
    }
    if (behaviour == BRANCHES) {
        reader->branches = resize(reader->branches, reader->branch_count + 1, sizeof(OpenBranch));
        reader->branches[reader->branch_count++] =
            (OpenBranch){(uint32_t)reader->module->code_count, take_token(tokens)};
        return true;
    }
    if (behaviour < STORES &&
        !read_list(reader, op->type, op->results, &op->result_count, MOST_RESULTS)) {
        return false;
    }
    for (size_t i = 0; i < MOST_RESULTS; i++) {
        if (op->results[i].bank != IN_REGISTERS) {
            op->results[i] = (Operand){.row = SPECIAL_SINK, .bank = IN_SPECIALS};
        }
    }
    take_if(tokens, ",");
    return is_token(tokens->next, ";") || read_sources(reader, op);
}

static void note_memory_access(PtxModule *module, Instruction *op) {
    const uint32_t bytes = op->type == UNTYPED ? 4 : bytes_of(op->type) * op->vector;
    op->merged_bytes = (uint8_t)bytes;
    op->access_number = module->access_count;
    module->access_count += op->type == UNTYPED ? 2 : 1; // A copy makes two accesses.
    if (bytes < module->shared_grain && op->space != GLOBAL && op->space < LOCAL) {
        module->shared_grain = bytes;
    }
}

static void add_instruction(PtxReader *reader, Instruction op) {
    PtxModule *module = reader->module;
    if (module->code_count == MOST_INSTRUCTIONS) {
        refuse_ptx(&reader->tokens, "too many instructions");
    }
    op.execute = op.form->execute;
    op.line = reader->line;
    op.is_counted = op.form->behaviour != MOVES && op.space != PARAMETER;
    const char *name = op.form->name;
    op.is_division =
        !(op.modifiers & APPROXIMATE) && (same_string(name, "div") || same_string(name, "rem") ||
                                          same_string(name, "rcp") || same_string(name, "sqrt"));
    if (op.has_address) {
        note_memory_access(module, &op);
    }
    module->code = grow_array(module->code, module->code_count, sizeof op);
    module->code[module->code_count++] = op;
}

void read_instruction(PtxReader *reader) {
    Tokens *tokens = &reader->tokens;
    Instruction op = {
        .vector = 1, .type = UNTYPED, .source_type = UNTYPED, .target = NOWHERE, .join = NOWHERE};
    op.is_guarded = take_if(tokens, "@");
    if (op.is_guarded && !read_operand(reader, PRED, &op.guard)) {
        refuse_ptx(tokens, "an unknown predicate");
    }
    const char *start = tokens->next.start;
    read_opcode(tokens, &op);
    const bool is_known = op.form && bytes_of(op.type) * op.vector <= 16 &&
                          read_operands(reader, &op) && is_token(tokens->next, ";");
    skip_past(tokens, ";");
    if (!is_known) {
        const size_t length = strcspn(start, op.form ? ";\n" : " \t;\n");
        op = (Instruction){.form = &unsupported_form,
                           .guard = op.guard,
                           .is_guarded = op.is_guarded,
                           .text = format_string("%.*s", length < 60 ? (int)length : 60, start)};
    }
    add_instruction(reader, op);
}

// Running off the end is returning.
void end_function(PtxReader *reader) {
    add_instruction(reader, (Instruction){.form = find_form("ret", UNTYPED), .join = NOWHERE});
}
