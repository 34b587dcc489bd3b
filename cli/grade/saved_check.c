#include "cli/grade/saved_check.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/installation.h"
#include "base/key_values.h"
#include "base/memory.h"
#include "base/text_file.h"
#include "exercise/kernel_check.h"

static const char *const level_names[] = {"nothing", "compiler", "cpu", "gpu"};

static void add_earlier_forms(const KeyValues *pairs, uint64_t hash, Fingerprints *forms) {
    char *key = format_string("%" PRIx64, hash);
    const char *list = value_of(pairs, key);
    for (char *end = NULL; *list && forms->count < MOST_FINGERPRINTS; list = end) {
        forms->items[forms->count++] = strtoull(list, &end, 16);
    }
    free(key);
}

static uint64_t with_file(uint64_t hash, const char *path) {
    char *text = must_read_text_file(path);
    hash = fingerprint(hash, text);
    free(text);
    return hash;
}

Fingerprints exercise_fingerprints(const Exercise *exercise) {
    Strings paths = checker_files(exercise);
    uint64_t hash = 0;
    for (size_t i = 0; i < paths.count; i++) {
        hash = with_file(hash, paths.items[i]);
    }
    strings_free(&paths);
    char *path = share_path("labs/same_checkers.txt");
    KeyValues pairs = must_read_key_values(path);
    Fingerprints forms = {{hash}, 1};
    add_earlier_forms(&pairs, hash, &forms);
    for (size_t i = 0; i < forms.count; i++) {
        forms.items[i] = with_file(forms.items[i], exercise->starter);
    }
    add_earlier_forms(&pairs, forms.items[0], &forms);
    key_values_free(&pairs);
    free(path);
    return forms;
}

SavedCheck saved_check_of(const Verdict *verdict, const char *heading) {
    SavedCheck saved = {.output = output_outcome(verdict),
                        .goal = whole_outcome(verdict),
                        .is_counted = rests_on_prediction(verdict),
                        .hit_limit = verdict->blame.hit_limit,
                        .summary = summarize(verdict)};
    text_add(&saved.feedback, heading);
    text_add_verdict(&saved.feedback, verdict, false);
    return saved;
}

SavedCheck pending_check(const char *cause) {
    SavedCheck saved = {.is_unchecked = true,
                        .summary = format_string("not checked, since %s", cause)};
    text_printf(&saved.feedback,
                "This kernel has not been checked yet, through no fault of yours: %s.\n", cause);
    return saved;
}

void saved_check_free(SavedCheck *saved) {
    free(saved->summary);
    text_free(&saved->feedback);
    *saved = (SavedCheck){0};
}

void save_check(const char *student_folder, const char *name, const SavedCheck *saved) {
    Text text = {0};
    text_printf(&text,
                "format = 1\nfingerprint = %" PRIx64 "\nchecked_with = %s\ncapability = %d\n"
                "output = %s\ngoal = %s\nsummary = %s\n",
                saved->fingerprint, level_names[saved->level], saved->capability,
                outcome_name(saved->output), outcome_name(saved->goal), saved->summary);
    text_printf(&text, "time_limit = %d\ncounted = %s\nunchecked = %s\n", saved->seconds,
                saved->is_counted ? "yes" : "no", saved->is_unchecked ? "yes" : "no");
    text_printf(&text, "judge = %d\ncpu_judge = %d\nhit_limit = %s\n", saved->judge,
                saved->cpu_judge, saved->hit_limit ? "yes" : "no");
    // Every line of feedback gets a key, so nothing that a student made it say can become an entry.
    for (const char *line = text_string(&saved->feedback); *line;) {
        const size_t length = strcspn(line, "\n");
        text_printf(&text, "feedback = >%.*s\n", (int)length, line);
        line += length + (line[length] == '\n');
    }
    text_add(&text, "whole = yes\n");
    char *folder = join_path(student_folder, "checks");
    char *file = format_string("%s.txt", name);
    must_write_file(folder, file, &text);
    free(file);
    free(folder);
    text_free(&text);
}

// The first two releases saved no judge's number, and named a limit only in the summary.
static void complete_unnumbered(SavedCheck *saved) {
    saved->judge = saved->cpu_judge = 1;
    saved->hit_limit = strstr(saved->summary, "compiling it took more") ||
                       strstr(saved->summary, "it was stopped after");
}

static int32_t number_of(const KeyValues *pairs, const char *key) {
    return (int32_t)strtol(value_of(pairs, key), NULL, 10);
}

static SavedCheck parse_check(const KeyValues *pairs) {
    SavedCheck saved = {.fingerprint = strtoull(value_of(pairs, "fingerprint"), NULL, 16),
                        .judge = number_of(pairs, "judge"),
                        .cpu_judge = number_of(pairs, "cpu_judge"),
                        .capability = number_of(pairs, "capability"),
                        .seconds = number_of(pairs, "time_limit"),
                        .output = outcome_named(value_of(pairs, "output")),
                        .goal = outcome_named(value_of(pairs, "goal")),
                        .is_counted = same_string(value_of(pairs, "counted"), "yes"),
                        .is_unchecked = same_string(value_of(pairs, "unchecked"), "yes"),
                        .hit_limit = same_string(value_of(pairs, "hit_limit"), "yes"),
                        .summary = copy_string(value_of(pairs, "summary"))};
    if (saved.judge == 0) {
        complete_unnumbered(&saved);
    }
    for (CheckLevel level = 0; level <= LEVEL_GPU; level++) {
        if (same_string(value_of(pairs, "checked_with"), level_names[level])) {
            saved.level = level;
        }
    }
    for (size_t i = 0; i < pairs->count; i++) {
        const Entry *entry = &pairs->entries[i];
        if (same_string(entry->key, "feedback") && *entry->value == '>') {
            text_printf(&saved.feedback, "%s\n", entry->value + 1);
        }
    }
    return saved;
}

bool load_check(const char *student_folder, const char *name, Fingerprints wanted,
                SavedCheck *saved) {
    char *path = format_string("%s/checks/%s.txt", student_folder, name);
    Text text = {0};
    read_text_file(path, &text);
    KeyValues pairs = parse_key_values(text_string(&text));
    if (has_other_format(&pairs)) {
        fail(STATUS_USAGE, "%s is not in format 1; use the warplab that wrote it, or another --out",
             path);
    }
    if (text.length >= strlen("format") && !starts_with(text.bytes, "format")) {
        fail(STATUS_USAGE, "%s was not written by warplab; move it away, or use another --out",
             path);
    }
    *saved = parse_check(&pairs);
    bool is_current = false;
    for (size_t i = 0; i < wanted.count; i++) {
        is_current |= saved->fingerprint == wanted.items[i];
    }
    is_current &= same_string(value_of(&pairs, "whole"), "yes");
    if (!is_current) {
        saved_check_free(saved);
    }
    key_values_free(&pairs);
    text_free(&text);
    free(path);
    return is_current;
}

bool is_outdated(const SavedCheck *saved) {
    return saved->cpu_judge < JUDGE_NUMBER && saved->level > LEVEL_NOTHING && !saved->is_unchecked;
}

bool can_improve(const SavedCheck *saved, const Machine *machine) {
    if (saved->is_unchecked) {
        return machine->level > LEVEL_NOTHING;
    }
    if (machine->level == LEVEL_CPU && saved->level == LEVEL_GPU) {
        return is_outdated(saved) && saved->output != FAILED; // The CPU may yet find a fault.
    }
    if (machine->level != saved->level) {
        return machine->level > saved->level;
    }
    if (saved->judge < JUDGE_NUMBER && machine->level > LEVEL_NOTHING) {
        return true;
    }
    if (saved->output == FAILED && saved->seconds < machine->options.seconds) {
        return true; // It may have failed for want of time.
    }
    if (machine->level == LEVEL_GPU) {
        return saved->output == NOT_CHECKED || saved->goal == NOT_CHECKED;
    }
    // What the CPU could not do may have been for want of time, of nvdisasm or of a later warplab.
    return (machine->level == LEVEL_CPU &&
            (saved->output == NOT_CHECKED || saved->goal == NOT_CHECKED)) ||
           saved->capability != capability_number(&machine->arch);
}
