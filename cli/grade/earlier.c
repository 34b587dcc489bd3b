// Reads a student's results.json back, so that grading one lab keeps the marks of the others.
// This is no reader of JSON. It knows that gradescope_results puts each key on a line of its own.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "cli/grade/marks.h"

enum { MOST_RESULTS_BYTES = 64 << 20 };

// `c` is just after the opening quote. Only control characters are ever written as \u.
static char *unescaped(const char *c) {
    Text text = {0};
    for (; *c && *c != '"'; c++) {
        char plain = *c;
        if (starts_with(c, "\\u00") && c[4] && c[5]) {
            plain = (char)strtol((char[]){c[4], c[5], '\0'}, NULL, 16);
            c += 5;
        } else if (*c == '\\' && c[1]) {
            plain = (char)(*++c == 'n' ? '\n' : *c);
        }
        text_add_bytes(&text, &plain, 1);
    }
    return text_release(&text);
}

// "03_local_memory: goal", perhaps with " (pending)".
static void start_mark(Marks *marks, const char *escaped) {
    char *name = unescaped(escaped);
    char *colon = strrchr(name, ':');
    for (Part part = 0; part < PART_COUNT && colon; part++) {
        if (colon[1] && starts_with(colon + 2, part_name(part))) {
            *colon = '\0';
            add_mark(marks, name, (Mark){.part = part});
        }
    }
    free(name);
}

static void read_key(Mark *mark, const char *line) {
    if (skip_word(&line, "\"score\": ")) {
        mark->score = strtod(line, NULL);
    } else if (skip_word(&line, "\"max_score\": ")) {
        mark->most = strtod(line, NULL);
    } else if (skip_word(&line, "\"status\": \"")) {
        mark->outcome = starts_with(line, "passed") ? PASSED : FAILED;
    } else if (skip_word(&line, "\"counted\": ")) {
        mark->is_counted = starts_with(line, "true");
    } else if (skip_word(&line, "\"predicted\": ")) {
        mark->is_predicted = starts_with(line, "true");
    } else if (skip_word(&line, "\"output\": \"")) {
        free(mark->feedback);
        mark->feedback = unescaped(line);
    }
}

static void read_adjustment_key(Adjustment *adjustment, const char *line) {
    if (skip_word(&line, "\"score\": ")) {
        adjustment->points = strtod(line, NULL);
    } else if (skip_word(&line, "\"output\": \"")) {
        free(adjustment->comment);
        adjustment->comment = unescaped(line);
    } else if (skip_word(&line, "\"labs\": \"")) {
        free(adjustment->labs);
        adjustment->labs = unescaped(line);
    }
}

Marks read_earlier_marks(const char *student_folder) {
    char *path = join_path(student_folder, "results.json");
    Text file = {0};
    text_add(&file, "");
    if (!read_file(path, MOST_RESULTS_BYTES, &file) && errno != ENOENT) {
        fail(STATUS_USAGE, "cannot read %s (%s); mend that, or choose another folder with --out",
             path, strerror(errno));
    }
    Marks marks = {0};
    char *rest = NULL;
    for (const char *line = strtok_r(file.bytes, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        line += strspn(line, " ");
        if (starts_with(line, "\"name\": \"adjustment\"")) {
            add_adjustment(&marks, "", 0, "");
        } else if (skip_word(&line, "\"name\": \"")) {
            start_mark(&marks, line);
        } else if (marks.adjustment_count > 0) { // They come after all the marks.
            read_adjustment_key(&marks.adjustments[marks.adjustment_count - 1], line);
        } else if (marks.count > 0) {
            read_key(&marks.items[marks.count - 1], line);
        }
    }
    text_free(&file);
    free(path);
    return marks;
}
