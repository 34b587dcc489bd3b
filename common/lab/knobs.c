#include "lab/knobs.h"

#include <stdio.h>

static void describe_values(const Knob *knob, char values[KNOB_WORDS_BYTES]) {
    Text text = {0};
    for (const int32_t *choice = knob->choices; *choice; choice++) {
        text_printf(&text, "%s%d",
                    choice == knob->choices ? ""
                    : choice[1]             ? ", "
                                            : " or ",
                    *choice);
    }
    if (!knob->choices[0]) {
        text_printf(&text, "%d to %d", knob->lowest, knob->highest);
    }
    if (knob->step > 1) {
        text_printf(&text, " in steps of %d", knob->step);
    }
    snprintf(values, KNOB_WORDS_BYTES, "%s", text_string(&text));
    text_free(&text);
}

static void read_knob(TypedOption option, void *target) {
    KnobOption *row = target;
    int64_t value = 0;
    if (!parse_integer(option.value, 0, INT32_MAX, &value) || !knob_accepts(row->knob, value)) {
        fail(STATUS_USAGE, "%s takes %s, not '%s'", option.name, row->values, option.value);
    }
    *row->value = (int32_t)value;
    row->is_given = true;
}

Option *add_knob_options(Option *table, RunState *state, KnobOption knobs[MOST_KNOBS]) {
    for (size_t i = 0; state->lab->knobs[i].name; i++) {
        const Knob *knob = &state->lab->knobs[i];
        KnobOption *row = &knobs[i];
        *row = (KnobOption){knob, &state->knobs[i]};
        snprintf(row->name, sizeof row->name, "--%s", knob->name);
        describe_values(knob, row->values);
        snprintf(row->help, sizeof row->help, "%s: %s (default: %d)", knob->help, row->values,
                 knob->usual);
        *table++ = (Option){row->name, "N", row->help, .read = read_knob, row};
    }
    return table;
}

void add_knob_arguments(const RunState *state, Strings *arguments) {
    for (size_t i = 0; state->lab->knobs[i].name; i++) {
        char word[KNOB_WORDS_BYTES];
        snprintf(word, sizeof word, "--%s=%d", state->lab->knobs[i].name, state->knobs[i]);
        strings_add(arguments, word);
    }
}
