// Decodes one instruction: its modifiers, its form and its operands.
//
// While it reads, it notes how the instruction is spelled: which kinds of modifier it has, how many
// types, and a character for each operand. Only a form that declares all of that is taken, so
// nothing that the PTX says can be dropped in silence.
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "ptx/read/reader.h"

enum { WIDEST_VECTOR_BYTES = 32 };

// `operands` is as in a Form, except that a value is "a", or "n" if it is a number or "_", which
// may also stand for a predicate.
typedef struct {
    Text name, operands;
    uint32_t modifiers, type_count;
    Type first_type, last_type;
    uint8_t vector;
} Spelling;

typedef struct {
    const char *word;
    uint32_t modifiers;
    uint8_t value; // The space, length, rounding or comparison, if it is one.
} ModifierWord;

// clang-format off
static const ModifierWord modifier_words[] = {
    {".global", OF_GLOBAL, GLOBAL}, {".shared", OF_SHARED, SHARED}, {".shared::cta", OF_SHARED, SHARED},
    {".local", OF_OTHER_SPACE, LOCAL}, {".const", OF_OTHER_SPACE, CONSTANT},
    {".param", OF_OTHER_SPACE, PARAMETER}, {".param::entry", OF_OTHER_SPACE, PARAMETER},
    {".param::func", OF_OTHER_SPACE, PARAMETER},
    {".v2", VECTORS, 2}, {".v4", VECTORS, 4}, {".v8", VECTORS, 8},
    {".rn", NEAREST, TO_NEAREST}, {".rz", DIRECTED, TO_ZERO}, {".rm", DIRECTED, DOWNWARD},
    {".rp", DIRECTED, UPWARD}, {".rni", TO_WHOLE, TO_NEAREST}, {".rzi", TO_WHOLE, TO_ZERO},
    {".rmi", TO_WHOLE, DOWNWARD}, {".rpi", TO_WHOLE, UPWARD},
    {".ftz", FLUSHES}, {".noftz", NEVER_FLUSHES}, {".sat", SATURATES},
    {".approx", APPROXIMATE}, {".full", APPROXIMATE},
    {".eq", COMPARES, 2}, {".ne", COMPARES, 5}, {".lt", COMPARES, 1}, {".le", COMPARES, 3},
    {".gt", COMPARES, 4}, {".ge", COMPARES, 6}, {".lo", COMPARES, 1}, {".ls", COMPARES, 3},
    {".hi", COMPARES, 4}, {".hs", COMPARES, 6}, {".equ", COMPARES, 10}, {".neu", COMPARES, 13},
    {".ltu", COMPARES, 9}, {".leu", COMPARES, 11}, {".gtu", COMPARES, 12}, {".geu", COMPARES, 14},
    {".num", COMPARES, 7}, {".nan", COMPARES, 8},
    {".volatile", VOLATILE}, {".relaxed", RELAXED}, {".acquire", ACQUIRES}, {".release", RELEASES},
    {".acq_rel", ACQUIRES | RELEASES}, {".sc", ACQUIRES | RELEASES}, {".aligned", ALIGNED},
    {".cta", BLOCK_SCOPE}, {".gl", WIDE_SCOPE}, {".gpu", WIDE_SCOPE}, {".sys", WIDE_SCOPE},
    {".nc", READ_ONLY}, {".cg", BYPASSES_L1}, {".cv", BYPASSES_L1}, {".wt", BYPASSES_L1},
    {".weak", CACHE_HINT}, {".mmio", CACHE_HINT}, {".ca", CACHE_HINT}, {".cs", CACHE_HINT},
    {".lu", CACHE_HINT}, {".wb", CACHE_HINT}, {".L1::no_allocate", CACHE_HINT},
    {".L1::evict_first", CACHE_HINT}, {".L1::evict_last", CACHE_HINT},
    {".L1::evict_normal", CACHE_HINT}, {".L1::evict_unchanged", CACHE_HINT},
    {".L2::evict_first", CACHE_HINT}, {".L2::evict_last", CACHE_HINT},
    {".L2::evict_normal", CACHE_HINT}, {".L2::evict_unchanged", CACHE_HINT},
    {".L2::64B", CACHE_HINT}, {".L2::128B", CACHE_HINT}, {".L2::256B", CACHE_HINT},
    {".L2::cache_hint", CACHE_POLICY},
};
// clang-format on

static bool apply_modifier(Instruction *op, Spelling *spelling, Token word, bool compares) {
    for (size_t i = 0; i < COUNT_OF(modifier_words); i++) {
        const ModifierWord *known = &modifier_words[i];
        if (is_token(word, known->word) && (compares || known->modifiers != COMPARES)) {
            op->space = known->modifiers & SPACES ? known->value : op->space;
            op->vector = known->modifiers & VECTORS ? known->value : op->vector;
            op->rounding = known->modifiers & (ROUNDS | TO_WHOLE) ? known->value : op->rounding;
            op->comparison = known->modifiers & COMPARES ? known->value : op->comparison;
            spelling->modifiers |= known->modifiers;
            return true;
        }
    }
    return false;
}

static void read_opcode(Tokens *tokens, Instruction *op, Spelling *spelling) {
    const Token opcode = take_token(tokens);
    const bool compares = is_token(opcode, "setp") || is_token(opcode, "set");
    text_add_bytes(&spelling->name, opcode.start, opcode.length);
    while (is_dotted(tokens->next)) {
        const Token word = take_token(tokens);
        if (type_named(word)) {
            op->source_type = type_named(word);
            op->type = spelling->type_count++ == 0 ? op->source_type : op->type;
        } else if (!apply_modifier(op, spelling, word, compares)) {
            text_add_bytes(&spelling->name, word.start, word.length);
        }
    }
    if ((spelling->modifiers & SATURATES) && !(op->type & FLOATS) && !is_token(opcode, "cvt")) {
        text_add(&spelling->name, ".sat"); // On integers it is another operation altogether.
        spelling->modifiers &= ~(uint32_t)SATURATES;
    }
    spelling->first_type = op->type;
    spelling->last_type = op->source_type;
    if (op->type == B128) {
        op->type = op->source_type = B64;
        op->vector *= 2;
    }
    spelling->vector = op->vector;
    op->modifiers = (uint16_t)spelling->modifiers;
}

static bool operand_fits(char declared, char found, uint8_t vector) {
    const char *fitting = declared >= 'a' && declared <= 'e'   ? "an"
                          : declared == 'p' || declared == 'q' ? "pn"
                          : declared == '!'                    ? "pn!"
                          : declared == 'v' && vector == 1     ? "an1"
                                                               : NULL;
    return fitting ? strchr(fitting, found) != NULL
                   : found == (declared == 'v' ? '0' + vector : declared);
}

static bool operands_fit(const char *declared, const Spelling *spelling) {
    const size_t length = strcspn(declared, " ");
    bool fits = length == spelling->operands.length;
    for (size_t i = 0; fits && i < length; i++) {
        fits = operand_fits(declared[i], spelling->operands.bytes[i], spelling->vector);
    }
    return fits || (declared[length] && operands_fit(declared + length + 1, spelling));
}

static bool declares(const Form *form, const Spelling *spelling) {
    const bool types_fit =
        form->first_types ? spelling->type_count == 2 && (form->first_types & spelling->first_type)
                          : spelling->type_count < 2;
    return types_fit && !(spelling->modifiers & ~form->modifiers) &&
           operands_fit(form->operands, spelling);
}

// Before the operands have been read, any form with the name and type will do.
static const Form *find_form(const Spelling *spelling, bool has_operands) {
    static const Form *const tables[] = {moving_forms,     memory_forms,   control_forms,
                                         integer_forms,    floating_forms, barrier_forms,
                                         collective_forms, texture_forms};
    const char *name = spelling->name.bytes;
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const Form *form = tables[i]; form->name; form++) {
            if ((form->types & spelling->last_type) && *form->name == *name &&
                same_string(form->name, name) && (!has_operands || declares(form, spelling))) {
                return form;
            }
        }
    }
    return NULL;
}

// Where the operands that are read go: an instruction's results, or its sources.
typedef struct {
    Operand *items;
    uint8_t *count;
    uint8_t most;
} OperandList;

// Returns the operand's character, or 0 if it is unknown or there is no room.
static char read_one(PtxReader *reader, Type type, OperandList list) {
    Operand operand;
    if (!read_operand(reader, type, &operand) || *list.count + operand.is_128_bits >= list.most) {
        return 0;
    }
    list.items[(*list.count)++] = operand;
    if (operand.is_128_bits) {
        operand.row += 2;
        list.items[(*list.count)++] = operand;
    }
    const bool is_sink = operand.bank == IN_SPECIALS && operand.row == SPECIAL_SINK;
    return operand.is_negated                        ? '!'
           : operand.is_predicate                    ? 'p'
           : operand.is_128_bits                     ? '2'
           : operand.bank == IN_CONSTANTS || is_sink ? 'n'
                                                     : 'a';
}

// One operand, or "{a, b}".
static char read_group(PtxReader *reader, Type type, OperandList list) {
    if (!take_if(&reader->tokens, "{")) {
        return read_one(reader, type, list);
    }
    char count = '0';
    do {
        const char found = read_one(reader, type, list);
        if (found != 'a' && found != 'n') {
            return 0;
        }
        count++;
    } while (take_if(&reader->tokens, ","));
    return take_if(&reader->tokens, "}") ? count : 0;
}

static bool spell(Spelling *spelling, char operand) {
    text_add_bytes(&spelling->operands, &operand, 1);
    return operand != 0;
}

static bool read_results(PtxReader *reader, Instruction *op, Spelling *spelling) {
    const OperandList results = {op->results, &op->result_count, MOST_RESULTS};
    do {
        if (!spell(spelling, read_group(reader, op->type, results))) {
            return false;
        }
    } while (take_if(&reader->tokens, "|"));
    take_if(&reader->tokens, ",");
    return spell(spelling, '=');
}

static bool read_sources(PtxReader *reader, Instruction *op, Spelling *spelling) {
    Tokens *tokens = &reader->tokens;
    const OperandList sources = {op->sources, &op->source_count, MOST_SOURCES};
    // A vote's mask and a barrier's number are no predicates, whatever the result is.
    const bool has_mixed_sources = op->source_type == PRED && op->form->behaviour > SELECTS;
    size_t addresses = 0;
    do {
        const bool is_address = take_if(tokens, "[");
        const char found =
            read_group(reader, is_address || has_mixed_sources ? U64 : op->source_type, sources);
        if (!spell(spelling, is_address && (found == 'a' || found == 'n') ? '@' : found) ||
            (is_address && addresses == COUNT_OF(op->offsets))) {
            return false;
        }
        if (is_address && (take_if(tokens, "+") || is_token(tokens->next, "-"))) {
            op->offsets[addresses] = (int32_t)read_number(reader, S64);
        }
        addresses += is_address;
        op->has_address |= is_address;
    } while ((take_if(tokens, "]"), take_if(tokens, ",")));

    if (spelling->modifiers & CACHE_POLICY) { // It comes last, and changes no value.
        op->sources[--op->source_count] = (Operand){0};
        spelling->operands.length--;
    }
    // A store can leave out an element of a vector with "_", but the executor cannot.
    bool has_gap = false;
    for (size_t i = 0; i < op->source_count; i++) {
        has_gap |= op->sources[i].bank == IN_SPECIALS && op->sources[i].row == SPECIAL_SINK;
    }
    return !has_gap;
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

static bool read_operands(PtxReader *reader, Instruction *op, Spelling *spelling) {
    Tokens *tokens = &reader->tokens;
    const Behaviour behaviour = op->form->behaviour;
    if (behaviour == CALLS) {
        return read_call(reader, op) && spell(spelling, 'F');
    }
    if (behaviour == BRANCHES) {
        reader->branches = resize(reader->branches, reader->branch_count + 1, sizeof(OpenBranch));
        reader->branches[reader->branch_count++] =
            (OpenBranch){(uint32_t)reader->module->code_count, take_token(tokens)};
        return spell(spelling, 'L');
    }
    if (behaviour < STORES && !read_results(reader, op, spelling)) {
        return false;
    }
    for (size_t i = 0; i < MOST_RESULTS; i++) {
        if (op->results[i].bank != IN_REGISTERS) {
            op->results[i] = (Operand){.row = SPECIAL_SINK, .bank = IN_SPECIALS};
        }
    }
    return is_token(tokens->next, ";") || read_sources(reader, op, spelling);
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
    Spelling spelling = {0};
    read_opcode(tokens, &op, &spelling);
    op.form = find_form(&spelling, false);
    const bool is_read = op.form && bytes_of(op.type) * op.vector <= WIDEST_VECTOR_BYTES &&
                         read_operands(reader, &op, &spelling) && is_token(tokens->next, ";");
    const Form *form = is_read ? find_form(&spelling, true) : NULL;
    text_free(&spelling.name);
    text_free(&spelling.operands);
    skip_past(tokens, ";");
    if (form) {
        op.form = form;
    } else {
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
    const Spelling spelling = {.name.bytes = (char[]){"ret"}, .last_type = UNTYPED};
    add_instruction(reader, (Instruction){.form = find_form(&spelling, false), .join = NOWHERE});
}
