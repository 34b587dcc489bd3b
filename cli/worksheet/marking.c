#include "cli/worksheet/marking.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/key_values.h"
#include "base/memory.h"
#include "base/text_file.h"
#include "cli/points.h"
#include "cli/worksheet/questions.h"
#include "cli/worksheet/reply.h"
#include "exercise/verdict.h"

enum { MOST_STRAY_LINES = 5 };

typedef struct {
    WorksheetMarks marks;
    KeyValues pairs;
    Strings keys;      // Those that belong in this worksheet.
    Text last_working; // Neighbouring answers often share theirs.
    Marking marking;
} Marker;

PRINTF_LIKE(3, 4) static void say(Marker *marker, Outcome outcome, const char *format, ...) {
    Text words = {0};
    va_list values;
    va_start(values, format);
    text_vprintf(&words, format, values);
    va_end(values);
    text_add_outcome(&marker->marks.feedback, outcome, text_string(&words),
                     marker->marking.is_for_terminal);
    marker->marks.has_fault |= outcome == FAILED;
    text_free(&words);
}

// NULL if there is none. `rival` is set to a later, different answer under the same key. A line
// that cannot be read, such as "1a: I am not sure", gives way to one that can.
static const Entry *find_reply(KeyValues *pairs, const QuestionKind *kind, const char *key,
                               const Entry **rival) {
    const Entry *reply = NULL;
    bool has_value = false;
    double first = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        Entry *entry = &pairs->entries[i];
        if (!same_string(entry->key, key)) {
            continue;
        }
        drop_comment(entry->value);
        double value = 0;
        const bool is_read = !read_reply(kind, entry->value, &value);
        if (!has_value && (is_read || (*entry->value && !reply))) {
            reply = entry;
            has_value = is_read;
            first = value;
        } else if (is_read && value != first) {
            *rival = entry;
        }
    }
    return reply;
}

static void compare_with_model(Marker *marker, const Question *question, const QuestionKind *kind,
                               const Entry *reply, double value) {
    Text working = {0};
    const double answer = kind->solve(&question->givens, &working);
    if (is_right_reply(kind, value, answer)) {
        marker->marks.right++;
        say(marker, PASSED, "%s: %.40s", reply->key, reply->value);
        text_free(&working);
        return;
    }
    if (!marker->marking.shows_answers) {
        say(marker, FAILED, "%s: %.40s is not right", reply->key, reply->value);
        text_free(&working);
        return;
    }
    Text right = {0};
    text_add_answer(&right, kind, answer);
    const bool is_repeat = same_string(text_string(&working), text_string(&marker->last_working));
    say(marker, FAILED, "%s: you wrote %.40s, and the model says %s. %s", reply->key, reply->value,
        text_string(&right),
        is_repeat ? "The working is the same as above." : text_string(&working));
    if (marker->marking.is_for_terminal) { // Only a learner's own check is.
        text_add_question_picture(&marker->marks.feedback, kind, &question->givens);
    }
    text_free(&right);
    text_free(&marker->last_working);
    marker->last_working = working;
}

static void compare_with_own(Marker *marker, const OwnAnswer *own, const Entry *reply,
                             double value) {
    if (accepts(own, value)) {
        marker->marks.right++;
        say(marker, PASSED, "%s: %.40s", reply->key, reply->value);
        return;
    }
    // Other words may mean the same, which only a person can tell.
    marker->marks.unread += own->kind.answer_kind == ANSWER_WORDS && strlen(reply->value) > 1;
    if (marker->marking.shows_answers) {
        say(marker, FAILED, "%s: you wrote %.40s, and the answer is %s.%s", reply->key,
            reply->value, own->written.items[0], own->why ? own->why : "");
    } else {
        say(marker, FAILED, "%s: %.40s is not right", reply->key, reply->value);
    }
}

static bool is_withheld(const OwnAnswer *own) {
    return own && own->written.count == 0;
}

static void mark_reply(Marker *marker, const Question *question, size_t part, const char *key) {
    const QuestionKind *kind = question->kinds[part];
    const Entry *rival = NULL;
    const Entry *reply = find_reply(&marker->pairs, kind, key, &rival);
    if (is_withheld(question->own[part])) {
        say(marker, NOTED, "%s is %s.", key,
            reply ? "left for your instructor to mark" : "not answered yet");
        return;
    }
    if (!reply) {
        marker->marks.blank++;
        return;
    }
    double value = 0;
    const char *problem = read_reply(kind, reply->value, &value);
    marker->marks.unread += rival || problem;
    if (rival) {
        say(marker, FAILED, "%s: lines %zu and %zu give different answers; keep one", key,
            reply->line, rival->line);
    } else if (problem) {
        say(marker, FAILED, "%s: cannot read '%.40s' on line %zu: %s", key, reply->value,
            reply->line, problem);
    } else if (question->own[part]) {
        compare_with_own(marker, question->own[part], reply, value);
    } else {
        compare_with_model(marker, question, kind, reply, value);
    }
}

static void mark_replies(Marker *marker, const QuestionSet *questions) {
    strings_add(&marker->keys, "format");
    strings_add(&marker->keys, "student");
    strings_add(&marker->keys, "set");
    for (size_t i = 0; i < questions->count; i++) {
        for (size_t k = 0; k < questions->items[i].kind_count; k++) {
            char key[32];
            snprintf(key, sizeof key, "%zu%c", i + 1, (char)('a' + k));
            strings_add(&marker->keys, key);
            mark_reply(marker, &questions->items[i], k, key);
        }
    }
    // Such a line costs nothing, but it may be an answer that has lost its place.
    for (size_t i = 0, strays = 0; i < marker->pairs.count && strays < MOST_STRAY_LINES; i++) {
        if (!strings_contain(&marker->keys, marker->pairs.entries[i].key)) {
            say(marker, NOTED,
                "line %zu was passed over: an answer looks like `1a = 8`, and a note starts with #",
                marker->pairs.entries[i].line);
            marker->marks.unread += marker->marks.blank > 0;
            strays++;
        }
    }
}

// Answers to other numbers than these cannot be marked right or wrong.
static bool belongs(Marker *marker, const QuestionSet *questions, const char *student) {
    const char *named = value_of(&marker->pairs, "student");
    const char *set = value_of(&marker->pairs, "set");
    if (has_other_format(&marker->pairs)) {
        say(marker, FAILED, "it is not in format 1; mark it with the warplab that made it");
    } else if (student && strcasecmp(student, named) != 0 && *named &&
               !marker->marking.is_learners) {
        // That ID may be a classmate's, which has no place in this student's feedback.
        say(marker, FAILED,
            "it has the numbers of another ID, not those of '%s'; move it away, and run "
            "`warplab start` with your own --student",
            student);
    } else if (student && strcasecmp(student, named) != 0) {
        say(marker, FAILED,
            "it has the numbers of '%.80s', not those of '%s'; move it away, and run "
            "`warplab start` with your own --student",
            *named ? named : "no student", student);
    } else if (*set && strcasecmp(set, questions->set) != 0) {
        say(marker, FAILED,
            "it was made from other questions or for another student; use the same "
            "--exercises as then, or move it away and run `warplab start` again");
    }
    return !marker->marks.has_fault;
}

WorksheetMarks mark_worksheet_text(const Exercise *exercise, const char *text, const char *problem,
                                   Marking marking) {
    Marker marker = {.pairs = parse_worksheet(text), .marking = marking};
    QuestionSet questions =
        load_question_set(exercise->questions, exercise->lab, value_of(&marker.pairs, "student"));
    WorksheetMarks *marks = &marker.marks;
    for (size_t i = 0; i < questions.count; i++) {
        for (size_t k = 0; k < questions.items[i].kind_count; k++) {
            ++*(is_withheld(questions.items[i].own[k]) ? &marks->withheld : &marks->asked);
        }
    }
    if (marks->withheld > 0 && !marking.is_learners) {
        fail(STATUS_USAGE,
             "%s is a students' copy, without the instructor's answers; name the folder that has "
             "them with --exercises",
             exercise->questions);
    }
    if (problem) {
        say(&marker, FAILED, "worksheet.txt cannot be read because %s", problem);
    }
    marks->is_refused = problem || !belongs(&marker, &questions, marking.student);
    if (!marks->is_refused) {
        mark_replies(&marker, &questions);
    }
    text_printf(&marks->feedback, "Worksheet: %zu of %zu right", marks->right, marks->asked);
    if (marks->blank > 0) {
        text_printf(&marks->feedback, ", %zu not answered yet", marks->blank);
    }
    if (marks->withheld > 0) {
        text_printf(&marks->feedback, ", and %zu more for your instructor to mark",
                    marks->withheld);
    }
    text_add(&marks->feedback, ".\n");

    question_set_free(&questions);
    text_free(&marker.last_working);
    strings_free(&marker.keys);
    key_values_free(&marker.pairs);
    return *marks;
}

WorksheetMarks mark_worksheet(const Exercise *exercise, const char *path, const char *student,
                              bool is_for_terminal) {
    Points points = load_points(NULL, NULL);
    Text text = {0};
    const char *problem = read_text_file(path, &text);
    const WorksheetMarks marks =
        mark_worksheet_text(exercise, text_string(&text), problem,
                            (Marking){student, points.shows_answers, is_for_terminal, true});
    text_free(&text);
    points_free(&points);
    return marks;
}

char *worksheet_student(const char *text) {
    KeyValues pairs = parse_key_values(text);
    char *student = copy_string(value_of(&pairs, "student"));
    key_values_free(&pairs);
    return student;
}
