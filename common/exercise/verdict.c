#include "exercise/verdict.h"

#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "base/memory.h"
#include "base/terminal.h"

enum { MOST_QUOTED_LINES = 30, MOST_QUOTED_COLUMNS = 200 };

static const char indent[] = "               ";

Finding *add_finding(Verdict *verdict, Step step, Outcome outcome, const char *format, ...) {
    Text clause = {0};
    va_list values;
    va_start(values, format);
    text_vprintf(&clause, format, values);
    va_end(values);
    verdict->findings = grow_array(verdict->findings, verdict->count, sizeof(Finding));
    Finding *finding = &verdict->findings[verdict->count++];
    *finding = (Finding){.step = step, .outcome = outcome, .clause = text_release(&clause)};
    return finding;
}

void quote_in_finding(Finding *finding, const char *text) {
    Text quoted = {0};
    for (size_t lines = 0; *text && lines < MOST_QUOTED_LINES;) {
        const size_t length = strcspn(text, "\n");
        if (length > 0) {
            const size_t shown = length < MOST_QUOTED_COLUMNS ? length : MOST_QUOTED_COLUMNS;
            char *line = format_string("%s| %.*s", indent, (int)shown, text);
            for (char *tab = strchr(line, '\t'); tab; tab = strchr(tab, '\t')) {
                *tab = ' ';
            }
            text_add_printable(&quoted, line);
            text_add(&quoted, "\n");
            free(line);
            lines++;
        }
        text += length + (text[length] == '\n');
    }
    if (text[strspn(text, "\n")] != '\0') {
        text_printf(&quoted, "%s| (and more)\n", indent);
    }
    finding->quoted = text_release(&quoted);
}

void verdict_free(Verdict *verdict) {
    for (size_t i = 0; i < verdict->count; i++) {
        free(verdict->findings[i].clause);
        free(verdict->findings[i].quoted);
    }
    free(verdict->findings);
    *verdict = (Verdict){0};
}

static const Finding *first_with(const Verdict *verdict, Step step, Outcome outcome) {
    for (size_t i = 0; i < verdict->count; i++) {
        if (verdict->findings[i].step == step && verdict->findings[i].outcome == outcome) {
            return &verdict->findings[i];
        }
    }
    return NULL;
}

bool has_failed_at(const Verdict *verdict, Step step) {
    return first_with(verdict, step, FAILED) != NULL;
}

bool ran_wrongly(const Verdict *verdict) {
    return !verdict->blame.hit_limit &&
           (has_failed_at(verdict, STEP_FAULTS) || has_failed_at(verdict, STEP_OUTPUT));
}

// Being wrong matters more than missing the goal.
static const Finding *gravest(const Verdict *verdict, Outcome outcome) {
    static const Step order[] = {STEP_COMPILE, STEP_FIT,       STEP_FAULTS,
                                 STEP_OUTPUT,  STEP_RESOURCES, STEP_SPEED};
    const Finding *finding = NULL;
    for (size_t i = 0; i < COUNT_OF(order) && !finding; i++) {
        finding = first_with(verdict, order[i], outcome);
    }
    return finding;
}

Outcome output_outcome(const Verdict *verdict) {
    const Finding *failure = gravest(verdict, FAILED);
    if (failure && failure->step != STEP_RESOURCES && failure->step != STEP_SPEED) {
        return FAILED;
    }
    return first_with(verdict, STEP_OUTPUT, PASSED) ? PASSED : NOT_CHECKED;
}

Outcome whole_outcome(const Verdict *verdict) {
    return gravest(verdict, FAILED)        ? FAILED
           : gravest(verdict, NOT_CHECKED) ? NOT_CHECKED
                                           : output_outcome(verdict);
}

bool rests_on_prediction(const Verdict *verdict) {
    const Finding *failure = gravest(verdict, FAILED);
    return !verdict->used_gpu && (failure ? failure->step == STEP_SPEED
                                          : first_with(verdict, STEP_SPEED, PASSED) != NULL);
}

char *summarize(const Verdict *verdict) {
    const Finding *failure = gravest(verdict, FAILED);
    const bool is_right = output_outcome(verdict) == PASSED;
    if (failure) {
        return format_string("%s%s", is_right ? "right, but " : "", failure->clause);
    }
    if (whole_outcome(verdict) == PASSED) {
        return copy_string(rests_on_prediction(verdict)
                               ? "right, and the goal is met as predicted; nothing was timed"
                           : verdict->used_gpu ? "right, and the goal is met"
                                               : "right, and the goal is met; nothing was timed");
    }
    return copy_string(is_right ? "right, but its speed could not be checked"
                       : first_with(verdict, STEP_COMPILE, PASSED)
                           ? "no fault found so far, but it could not be run"
                           : "the kernel could not be checked at all");
}

const char *unchecked_clause(const Verdict *verdict) {
    const Finding *finding = gravest(verdict, NOT_CHECKED);
    return finding ? finding->clause : NULL;
}

void text_add_outcome(Text *text, Outcome outcome, const char *words, bool is_for_terminal) {
    static const char *const labels[] = {"not checked", "FAILED", "ok", ""};
    static const Style styles[] = {STYLE_DIM, STYLE_BAD, STYLE_GOOD, STYLE_PLAIN};
    char *label = format_string("  %s%-11s%s  ", is_for_terminal ? style(styles[outcome]) : "",
                                labels[outcome], is_for_terminal ? style(STYLE_PLAIN) : "");
    Text printable = {0};
    text_add_printable(&printable, words);
    text_add_wrapped(text, label, indent, text_string(&printable));
    text_free(&printable);
    free(label);
}

typedef enum { TIER_COMPILER, TIER_CPU, TIER_GPU } Tier;

static Tier tier_of(const Verdict *verdict, const Finding *finding) {
    return finding->step < STEP_FAULTS                        ? TIER_COMPILER
           : finding->step > STEP_FAULTS && verdict->used_gpu ? TIER_GPU
                                                              : TIER_CPU;
}

void text_add_verdict(Text *text, const Verdict *verdict, bool is_for_terminal) {
    static const char *const headings[] = {"From the compiler and the model\n",
                                           "On the CPU, warp by warp\n", "On a GPU\n"};
    for (size_t i = 0; i < verdict->count; i++) {
        const Finding *finding = &verdict->findings[i];
        if (i == 0 || tier_of(verdict, finding) != tier_of(verdict, finding - 1)) {
            text_add(text, headings[tier_of(verdict, finding)]);
        }
        text_add_outcome(text, finding->outcome, finding->clause, is_for_terminal);
        if (finding->advice) {
            text_add_wrapped(text, indent, indent, finding->advice);
        }
        text_add(text, finding->quoted ? finding->quoted : "");
    }
    const Outcome outcome = whole_outcome(verdict);
    char *summary = summarize(verdict);
    text_printf(text, "Kernel %s: %s.\n",
                outcome == FAILED   ? "failed"
                : outcome != PASSED ? "not fully checked"
                : verdict->used_gpu ? "passed"
                                    : "passed on the CPU",
                summary);
    free(summary);
}

const char *outcome_name(Outcome outcome) {
    return outcome == PASSED ? "passed" : outcome == FAILED ? "failed" : "pending";
}

Outcome outcome_named(const char *name) {
    return same_string(name, "passed")   ? PASSED
           : same_string(name, "failed") ? FAILED
                                         : NOT_CHECKED;
}
