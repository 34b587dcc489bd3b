// What a check found, step by step.
#ifndef WARPLAB_EXERCISE_VERDICT_H
#define WARPLAB_EXERCISE_VERDICT_H

#include "base/text.h"

typedef enum { NOT_CHECKED, FAILED, PASSED, NOTED } Outcome;

typedef enum {
    // These need only the compiler and the model.
    STEP_COMPILE,
    STEP_FIT,
    STEP_RESOURCES,
    // These run the kernel.
    STEP_FAULTS,
    STEP_OUTPUT,
    STEP_SPEED,
} Step;

typedef struct {
    Step step;
    Outcome outcome;
    char *clause;       // Such as "640 B of local memory remain".
    const char *advice; // Whole sentences, or NULL.
    char *quoted;       // What the compiler or the kernel printed, or NULL.
} Finding;

// What a failure is due to, where that is not simply the kernel.
typedef struct {
    bool hit_limit;            // On time, memory or disk.
    const char *machine_fault; // Such as "a disk failed", or NULL. The failure then proves nothing.
} Blame;

typedef struct {
    Blame blame;
    Finding *findings;
    size_t count;
    double speed;  // As the goal measures it, or 0.
    bool used_gpu; // Otherwise the CPU proved the output, and the model predicted the speed.
} Verdict;

// The finding can be added to until the next one is made.
Finding *add_finding(Verdict *verdict, Step step, Outcome outcome, const char *format, ...)
    PRINTF_LIKE(4, 5);

// Quotes the start of a text that nobody vouches for, without its control characters.
void quote_in_finding(Finding *finding, const char *text);

void verdict_free(Verdict *verdict);

bool has_failed_at(const Verdict *verdict, Step step);

// Whether running it showed a fault or a wrong output. That holds on any card, whatever was timed,
// which is not so of running into a limit.
bool ran_wrongly(const Verdict *verdict);

// Whether the kernel compiles, launches and gives the right output.
Outcome output_outcome(const Verdict *verdict);

// Whether it does all that and meets the goal. Any failure decides; otherwise anything unchecked.
Outcome whole_outcome(const Verdict *verdict);

// Whether that outcome would be open if only a GPU could judge the speed.
bool rests_on_prediction(const Verdict *verdict);

// One line, such as "right, but 640 B of local memory remain". The caller frees it.
char *summarize(const Verdict *verdict);

// What was not checked and why, as in "its speed: ...", or NULL if nothing was left out.
const char *unchecked_clause(const Verdict *verdict);

// Every finding under its tier's heading, and the summary.
void text_add_verdict(Text *text, const Verdict *verdict, bool is_for_terminal);

// A line of that report: a label such as FAILED, and wrapped words.
void text_add_outcome(Text *text, Outcome outcome, const char *words, bool is_for_terminal);

// For saved files: "passed", "failed" or "pending", and back. Any other word is NOT_CHECKED.
const char *outcome_name(Outcome outcome);
Outcome outcome_named(const char *name);

#endif
