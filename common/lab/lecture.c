// A lab's screens have fixed numbers. Screen 0 is the opening, each table then has three (its
// question, its prediction and its result), and the claims come last. Some of these do not exist in
// a given run: a table may have no prediction, and the counters may not have been read. Moving on
// or back passes over those.
//
// A screen is made afresh each time that it is shown. The first one that needs the results hands
// control back to the caller, which measures the whole lab and then continues the lecture.
#include "lab/lecture.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/terminal.h"
#include "lab/counters.h"
#include "lab/print.h"

typedef enum { QUESTION, PREDICTION, RESULT, OPENING, CLAIMS, THE_END } ScreenKind;

enum { SCREENS_PER_TABLE = RESULT + 1 };

static size_t screen_of(size_t table, ScreenKind kind) {
    return 1 + table * SCREENS_PER_TABLE + kind;
}

static size_t table_of(size_t screen) {
    return (screen - 1) / SCREENS_PER_TABLE;
}

static size_t first_claims(const Lecture *lecture) {
    return screen_of(lecture->run->state->table_count, QUESTION);
}

static ScreenKind kind_of(const Lecture *lecture, size_t screen) {
    if (screen < first_claims(lecture)) {
        return screen == 0 ? OPENING : (ScreenKind)((screen - 1) % SCREENS_PER_TABLE);
    }
    const bool are_all_shown = screen - first_claims(lecture) >= lecture->claim_screens.count;
    return lecture->results && are_all_shown ? THE_END : CLAIMS;
}

static bool has_prediction(const Table *table) {
    for (const Column *column = table->spec->columns; column->name; column++) {
        if (column->role == ROLE_PREDICTED) {
            return true;
        }
    }
    return false;
}

// In a what-if, the prediction is the result.
static bool exists(const Lecture *lecture, size_t screen) {
    const RunState *state = lecture->run->state;
    const ScreenKind kind = kind_of(lecture, screen);
    if (kind > RESULT) {
        return true;
    }
    const Table *table = &state->tables[table_of(screen)];
    if (table->spec == &counter_table) {
        const bool are_known = lecture->results || state->is_recorded;
        const bool are_wanted = lecture->options->reads_counters || lecture->options->is_full;
        return are_known ? are_wanted && has_counts(lecture->run)
                         : lecture->options->reads_counters && table->count > 0;
    }
    if (state->is_what_if) {
        return has_prediction(table) && kind != PREDICTION;
    }
    return has_prediction(table) || kind != PREDICTION;
}

static size_t first_from(const Lecture *lecture, size_t screen) {
    while (!exists(lecture, screen)) {
        screen++;
    }
    return screen;
}

static size_t last_before(const Lecture *lecture, size_t screen) {
    while (screen > 0 && !exists(lecture, --screen)) {
    }
    return screen;
}

static void print_screen(const Lecture *lecture) {
    const Run *run = lecture->run;
    const bool is_full = lecture->options->is_full;
    const size_t table = table_of(lecture->screen);
    switch (kind_of(lecture, lecture->screen)) {
    case OPENING:
        print_lab_question(run->state->lab);
        print_card(run, is_full);
        break;
    case QUESTION:
        print_question(run, &run->state->tables[table]);
        break;
    case PREDICTION:
        print_prediction(run, &run->state->tables[table], is_full);
        break;
    case RESULT:
        print_result(run, &run->state->tables[table], lecture->results, is_full);
        break;
    case CLAIMS:
        fputs(lecture->claim_screens.items[lecture->screen - first_claims(lecture)], stdout);
        break;
    case THE_END:
        break;
    }
}

static size_t count_experiments(const Lab *lab, const LabOptions *options) {
    size_t count = 0;
    while (lab->tables[count]) {
        count++;
    }
    return count + options->reads_counters;
}

// Of "2" or "4.2" in lab 4, this is 2. It is 0 if the word names no experiment.
static size_t experiment_number(const Lab *lab, const LabOptions *options, const char *word) {
    char *prefix = format_string("%d.", lab_number(lab));
    const char *own = word + (starts_with(word, prefix) ? strlen(prefix) : 0);
    free(prefix);
    int64_t number = 0;
    const bool is_one = isdigit((unsigned char)*own) &&
                        parse_integer(own, 1, (int64_t)count_experiments(lab, options), &number);
    return is_one ? (size_t)number : 0;
}

char *list_experiments(const Lab *lab) {
    Text list = {0};
    for (size_t i = 0; lab->tables[i]; i++) {
        const TableSpec *spec = lab->tables[i];
        text_printf(&list, "\n  %d.%zu  %s", lab_number(lab), i + 1,
                    spec->question ? spec->question : spec->heading);
    }
    return text_release(&list);
}

size_t find_experiment(const Lab *lab, const LabOptions *options, const char *word) {
    const size_t number = experiment_number(lab, options, word);
    if (number == 0) {
        char *list = list_experiments(lab);
        note("there is no experiment '%s'. Give the number of one of:%s", word, list);
        free(list);
        exit(STATUS_USAGE);
    }
    return number - 1;
}

// What Enter does, to go on to that screen.
static const char *purpose_of(const Lecture *lecture, size_t screen) {
    const RunState *state = lecture->run->state;
    const ScreenKind kind = kind_of(lecture, screen);
    if (kind == QUESTION) {
        return lecture->screen == 0 ? "for the first question" : "for the next question";
    }
    if (kind == PREDICTION || (kind == RESULT && state->is_what_if)) {
        return "for the prediction";
    }
    if (kind == RESULT) {
        return state->is_recorded ? "to see the recording"
               : lecture->results ? "for the measurement"
                                  : "to measure";
    }
    if (kind == CLAIMS) {
        return screen == first_claims(lecture) ? "for the claims" : "for more claims";
    }
    return "to end the lab";
}

// Reads a line without its spaces, and returns false at the end of the input. It takes a byte at a
// time, so that the next lab still finds the lines that are meant for it.
static bool read_reply(Text *reply) {
    char typed = '\0';
    while (read(STDIN_FILENO, &typed, 1) == 1 && typed != '\n') {
        const char lower = (char)tolower((unsigned char)typed);
        text_add_bytes(reply, &lower, isspace((unsigned char)typed) ? 0 : 1);
    }
    return typed == '\n';
}

// Sets `screen` to the one that a reply asks for. Returns false if it asks for none.
static bool follow_reply(const Lecture *lecture, const char *reply, size_t *screen) {
    if (same_string(reply, "b") || same_string(reply, "back")) {
        *screen = last_before(lecture, lecture->screen);
        return true;
    }
    const size_t number = experiment_number(lecture->run->state->lab, lecture->options, reply);
    if (number > 0) {
        *screen = first_from(lecture, screen_of(number - 1, QUESTION));
    }
    return number > 0 || !*reply;
}

// A slip of the finger must not show the answer, so a terminal is asked again. Other input goes
// on, as it does at its end, so that no script waits for ever.
static void ask_where_to_go(Lecture *lecture) {
    size_t screen = first_from(lecture, lecture->screen + 1);
    bool has_replied = false;
    bool is_settled = false;
    fflush(stdout);
    while (!is_settled) {
        fprintf(stderr, "\nPress Enter %s. (First type %san experiment's number to jump.) ",
                purpose_of(lecture, screen), lecture->screen > 0 ? "b to go back, or " : "");
        Text reply = {0};
        has_replied = read_reply(&reply);
        is_settled = follow_reply(lecture, text_string(&reply), &screen) || !has_replied ||
                     !isatty(STDIN_FILENO);
        text_free(&reply);
    }
    fputc('\n', stderr);
    if (has_replied && *style(STYLE_PLAIN)) {
        fputs("\033[H\033[2J", stdout);
        fflush(stdout);
    }
    lecture->screen = screen;
}

static bool is_at_last_screen(const Lecture *lecture) {
    return kind_of(lecture, first_from(lecture, lecture->screen + 1)) == THE_END;
}

static bool can_show_screen(const Lecture *lecture) {
    const ScreenKind kind = kind_of(lecture, lecture->screen);
    return kind != THE_END && (lecture->results || (kind != RESULT && kind != CLAIMS));
}

static void step_through(Lecture *lecture, bool stops_at_last_screen) {
    while (can_show_screen(lecture)) {
        print_screen(lecture);
        if (stops_at_last_screen && is_at_last_screen(lecture)) {
            return;
        }
        ask_where_to_go(lecture);
    }
}

static bool is_stepped(const LabOptions *options) {
    return options->format == FORMAT_TABLE && options->steps;
}

Lecture begin_lecture(const Run *run, const LabOptions *options) {
    Lecture lecture = {run, options};
    if (options->experiment) {
        const size_t table = find_experiment(run->state->lab, options, options->experiment);
        lecture.screen = first_from(&lecture, screen_of(table, QUESTION));
        if (table_of(lecture.screen) != table) {
            note("%s has nothing to show in this run, and is passed over", options->experiment);
        }
    }
    if (is_stepped(options)) {
        step_through(&lecture, false);
    } else if (options->format == FORMAT_TABLE) {
        print_card(run, options->is_full);
    }
    return lecture;
}

void continue_lecture(Lecture *lecture, const LabResults *results) {
    const LabOptions *options = lecture->options;
    if (options->format != FORMAT_TABLE) {
        return;
    }
    lecture->results = results;
    lecture->claim_screens = claim_screens(lecture->run, &results->claims, options);
    lecture->screen = first_from(lecture, lecture->screen);
    if (is_stepped(options)) {
        step_through(lecture, true);
        return;
    }
    for (; can_show_screen(lecture); lecture->screen = first_from(lecture, lecture->screen + 1)) {
        const ScreenKind kind = kind_of(lecture, lecture->screen);
        if (kind == RESULT || kind == CLAIMS) {
            print_screen(lecture);
        }
    }
}

void end_lecture(Lecture *lecture) {
    if (is_stepped(lecture->options) && can_show_screen(lecture)) {
        ask_where_to_go(lecture);
        step_through(lecture, false);
    }
    strings_free(&lecture->claim_screens);
}
