#include "cli/worksheet/own_answer.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cli/worksheet/reply.h"
#include "cli/worksheet/variants.h"

static const char withheld[] = "(withheld)";

OwnAnswer *new_own_answer(const char *prompt) {
    OwnAnswer *own = allocate(1, sizeof *own);
    own->prompt = copy_string(prompt);
    own->kind = (QuestionKind){.name = "own", .prompt = own->prompt, .answer_kind = ANSWER_WORDS};
    return own;
}

void own_answer_free(OwnAnswer *own) {
    if (own) {
        strings_free(&own->written);
        free(own->accepted);
        free(own->prompt);
        free(own->unit);
        free(own->why);
        free(own);
    }
}

// Moves past a number such as "-2.50", and gives the worth of its last digit.
static bool take_number(const char **text, double *value, double *last_digit) {
    const char *start = *text + (**text == '-');
    const size_t whole = strspn(start, "0123456789");
    const size_t decimals = start[whole] == '.' ? strspn(start + whole + 1, "0123456789") : 0;
    const char *end = start + whole + (decimals ? 1 + decimals : 0);
    // "48KB" has a unit, but "2n" is a formula.
    const bool has_unit = isalpha((unsigned char)end[0]) && isalpha((unsigned char)end[1]);
    if (whole == 0 || !(strchr(" %", *end) || has_unit)) {
        return false;
    }
    *value = strtod(*text, NULL);
    *last_digit = pow(10, -(double)decimals);
    *text = end;
    return true;
}

// Returns its unit, which may be "", or NULL if it is no number or range.
static const char *read_quantity(const char *text, Accepted *accepted, AnswerKind *kind) {
    double last_digit = 0;
    if (!take_number(&text, &accepted->lowest, &last_digit)) {
        return NULL;
    }
    accepted->highest = accepted->lowest;
    const bool is_range = skip_word(&text, " to ") || skip_word(&text, "% to ");
    if ((is_range && !take_number(&text, &accepted->highest, &last_digit)) ||
        strpbrk(text, "0123456789")) {
        return NULL;
    }
    text += strspn(text, " ");
    *kind = *text == '%' ? ANSWER_PERCENT : is_range || last_digit < 1 ? ANSWER_REAL : ANSWER_COUNT;
    if (!is_range && *kind != ANSWER_COUNT) {
        accepted->lowest -= last_digit * 0.5001;
        accepted->highest += last_digit * 0.5001;
    }
    return *kind == ANSWER_PERCENT ? "" : text;
}

static bool is_number(AnswerKind kind) {
    return kind == ANSWER_COUNT || kind == ANSWER_REAL;
}

const char *add_right_answer(OwnAnswer *own, const char *written) {
    if (same_string(written, withheld)) {
        return NULL;
    }
    // "1,024" and "2,5" are surely numbers, but as words they would match no other spelling.
    const char *after_digits = written + strspn(written, "0123456789");
    if (after_digits > written && *after_digits == ',' && isdigit((unsigned char)after_digits[1])) {
        return "write a number without commas, or a list with a space after each, unlike";
    }
    Accepted accepted = {0};
    QuestionKind kind = {.answer_kind = ANSWER_YES_NO};
    const char *unit = read_quantity(written, &accepted, &kind.answer_kind);
    if (!unit) {
        const bool is_yes_or_no = !read_reply(&kind, written, &accepted.lowest);
        kind.answer_kind = is_yes_or_no ? ANSWER_YES_NO : ANSWER_WORDS;
        if (read_reply(&kind, written, &accepted.lowest)) {
            return "give a number or some words as the answer, not";
        }
        accepted.highest = accepted.lowest;
    }
    if (accepted.highest < accepted.lowest) {
        return "a range must rise, unlike";
    }
    const AnswerKind earlier = own->kind.answer_kind;
    if (own->written.count == 0) {
        own->kind.only_unit = own->unit = copy_string(unit ? unit : "");
        own->kind.answer_kind = kind.answer_kind;
    } else if ((earlier != kind.answer_kind &&
                !(is_number(earlier) && is_number(kind.answer_kind))) ||
               !same_string(own->unit, unit ? unit : "")) {
        return "the answers to one ask must be all words, or all numbers in one unit, unlike";
    } else if (kind.answer_kind == ANSWER_REAL) {
        own->kind.answer_kind = ANSWER_REAL;
    }
    own->accepted = grow_array(own->accepted, own->written.count, sizeof accepted);
    own->accepted[own->written.count] = accepted;
    strings_add(&own->written, written);
    return NULL;
}

bool accepts(const OwnAnswer *own, double value) {
    bool is_right = false;
    for (size_t i = 0; i < own->written.count; i++) {
        is_right |= value >= own->accepted[i].lowest && value <= own->accepted[i].highest;
    }
    return is_right;
}

// Comments go too, since they may well explain an answer.
static void add_without_answers(const char *path, Entry *entries, size_t count, Text *text) {
    Variants variants = read_variants(path, entries, count);
    for (size_t i = 0; i < count; i++) {
        const Entry *entry = &entries[i];
        const bool is_question = same_string(entry->key, "question");
        if (!is_question) {
            drop_comment(entry->value);
        }
        if (same_string(entry->key, "variants")) {
            text_add_public_variants(text, &variants);
        } else if (same_string(entry->key, "ask") && i + 1 < count &&
                   same_string(entry[1].key, "answer")) {
            text_printf(text, "ask = %s\nanswer = %s\n", entry->value, withheld);
        } else if (!gives_answer_away(entry) && !is_table_entry(entry)) {
            text_printf(text, "%s%s = %s\n", is_question ? "\n" : "", entry->key, entry->value);
        }
    }
    variants_free(&variants);
}

void withhold_answers(const char *path, Text *text) {
    KeyValues pairs = must_read_key_values(path);
    bool has_any = false;
    for (size_t i = 0; i < pairs.count; i++) {
        has_any |= gives_answer_away(&pairs.entries[i]) || is_table_entry(&pairs.entries[i]);
    }
    if (has_any) {
        text_free(text);
        for (size_t first = 0; first < pairs.count; first += question_length(&pairs, first)) {
            add_without_answers(path, &pairs.entries[first], question_length(&pairs, first), text);
        }
    }
    key_values_free(&pairs);
}
