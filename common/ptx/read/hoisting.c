// nvcc turns `if (t == 0) sum += tile[0];` into a load by every thread, and a selection that drops
// what the others loaded. Only thread 0 can race there, so such a load is given its condition back.
#include <stdlib.h>

#include "base/memory.h"
#include "ptx/read/reader.h"

enum { FURTHEST_USE = 2048, MOST_FOLLOWED = 32 };

// Only registers that are set in one place are followed, since those hold the same at every use.
typedef struct {
    const Instruction *setter;
    uint32_t sets, uses;
    const Instruction *depends_on; // The load that is being followed, if it does.
    const Instruction *fails_for;  // The same, for a predicate that fails where its condition does.
} Register;

// What comes of one load in the lanes where its condition fails.
typedef struct {
    Register *registers;
    const Instruction *load;
    const Instruction *comparison; // That sets the condition; NULL until one is found.
    bool is_negated;
    uint32_t followed, uses_left;
} Flow;

static Register *set_once(const Flow *flow, Operand operand) {
    return operand.bank == IN_REGISTERS && flow->registers[operand.row].sets == 1
               ? &flow->registers[operand.row]
               : NULL;
}

static bool is_pure(const Instruction *op) {
    return op->form->behaviour <= SELECTS && !op->is_guarded && op->result_count == 1;
}

// Whether it would give the same result at the load as where it stands.
static bool is_known_at_load(const Flow *flow, const Instruction *op) {
    bool is_known = is_pure(op) && starts_with(op->form->name, "setp");
    for (size_t i = 0; i < op->source_count; i++) {
        const Register *source = set_once(flow, op->sources[i]);
        is_known &= op->sources[i].bank == IN_CONSTANTS || (source && source->setter < flow->load);
    }
    return is_known;
}

// nvcc repeats a comparison sooner than keep its result.
static bool repeats_comparison(const Flow *flow, const Instruction *op) {
    const Instruction *first = flow->comparison;
    bool is_same = op->form == first->form && op->comparison == first->comparison &&
                   op->type == first->type && is_known_at_load(flow, op);
    for (size_t i = 0; i < op->source_count; i++) {
        is_same &= same_operand(op->sources[i], first->sources[i]);
    }
    return op == first || is_same;
}

// Whether `predicate` is sure to be `value` where the condition fails. The first predicate that
// could drop the loaded value becomes the condition.
static bool is_settled(Flow *flow, Operand predicate, bool value) {
    const Register *known = set_once(flow, predicate);
    if (!known || predicate.is_negated || known->depends_on == flow->load) {
        return false;
    }
    if (!flow->comparison && is_pure(known->setter) &&
        (known->setter < flow->load || is_known_at_load(flow, known->setter))) {
        flow->comparison = known->setter;
        flow->is_negated = value;
    }
    return flow->comparison && value == flow->is_negated &&
           (known->fails_for == flow->load || repeats_comparison(flow, known->setter));
}

static bool follow_results(Flow *flow, const Instruction *op) {
    for (size_t i = 0; i < op->result_count; i++) {
        Register *result = set_once(flow, op->results[i]);
        if (!result || ++flow->followed > MOST_FOLLOWED) {
            return false;
        }
        result->depends_on = flow->load;
        flow->uses_left += result->uses;
    }
    return true;
}

// Returns false if the loaded value has an effect here, or can be followed no further.
static bool follow(Flow *flow, const Instruction *op) {
    bool depends = false;
    for (size_t i = 0; i < op->source_count; i++) {
        const Register *source = set_once(flow, op->sources[i]);
        if (source && source->depends_on == flow->load) {
            flow->uses_left--;
            depends |= op->form->behaviour != SELECTS || i == 2 ||
                       !is_settled(flow, op->sources[2], i == 1);
        }
    }
    if (!depends || !is_pure(op)) {
        return !depends;
    }
    const bool is_or = same_string(op->form->name, "or");
    Register *result = set_once(flow, op->results[0]);
    if (result && op->type == PRED && (is_or || same_string(op->form->name, "and")) &&
        (is_settled(flow, op->sources[0], is_or) || is_settled(flow, op->sources[1], is_or))) {
        result->fails_for = flow->load;
        return true;
    }
    return follow_results(flow, op);
}

static void find_condition(Register *registers, Instruction *load, const Instruction *end) {
    Flow flow = {registers, load};
    bool is_harmless = follow_results(&flow, load);
    for (const Instruction *op = load + 1;
         is_harmless && flow.uses_left > 0 && op < end && op - load < FURTHEST_USE; op++) {
        is_harmless = follow(&flow, op);
    }
    if (is_harmless && flow.uses_left == 0 && flow.comparison) {
        load->wanted_if = flow.comparison->results[0];
        load->wanted_if.is_negated = flow.is_negated;
        load->condition_ahead = flow.comparison > load ? (uint16_t)(flow.comparison - load) : 0;
    }
}

static void count_uses(Register *registers, const Operand *operands, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (operands[i].bank == IN_REGISTERS) {
            registers[operands[i].row].uses++;
        }
    }
}

void find_hoisted_loads(PtxModule *module, const Function *function) {
    Instruction *first = &module->code[function->first];
    const Instruction *end = &module->code[function->end];
    Register *registers = allocate(function->rows + 1, sizeof *registers);
    for (const Instruction *op = first; op < end; op++) {
        count_uses(registers, op->sources, op->source_count);
        count_uses(registers, &op->guard, op->is_guarded);
        if (op->form->behaviour == CALLS && op->argument_count > 0) {
            count_uses(registers, &module->arguments[op->first_argument], op->argument_count);
        }
        for (size_t i = 0; i < op->result_count; i++) {
            if (op->results[i].bank == IN_REGISTERS) {
                registers[op->results[i].row].setter = op;
                registers[op->results[i].row].sets++;
            }
        }
    }
    for (Instruction *op = first; op < end; op++) {
        if (op->form->behaviour == LOADS && op->space == SHARED) {
            find_condition(registers, op, end);
        }
    }
    free(registers);
}
