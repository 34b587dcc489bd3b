#include "cli/grade/markers.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/key_values.h"
#include "base/memory.h"
#include "base/text_file.h"
#include "cli/worksheet/questions.h"

static bool is_in_word(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

char *bare_code(const char *source) {
    Text bare = {0};
    bool follows_gap = false;
    for (const char *c = source; *c;) {
        size_t gap = isspace((unsigned char)*c) ? 1 : starts_with(c, "//") ? strcspn(c, "\n") : 0;
        if (starts_with(c, "/*")) {
            const char *end = strstr(c + 2, "*/");
            gap = end ? (size_t)(end - c) + 2 : strlen(c);
        }
        if (gap == 0) {
            const bool parts_words = follows_gap && bare.length > 0 && is_in_word(*c) &&
                                     is_in_word(bare.bytes[bare.length - 1]);
            text_add(&bare, parts_words ? " " : "");
            text_add_bytes(&bare, c, 1);
        }
        follows_gap = gap > 0;
        c += gap ? gap : 1;
    }
    return text_release(&bare);
}

static char *bare_file(const char *folder, const char *name) {
    char *path = name ? join_path(folder, name) : copy_string(folder);
    char *source = must_read_text_file(path);
    char *bare = bare_code(source);
    free(source);
    free(path);
    return bare;
}

// The checker's text is read, since merging shares and marking worksheets need no compiler.
static char *kernel_name(const Exercise *exercise) {
    static const char field[] = ".kernel=\"";
    char *checker = bare_file(exercise->checker_folder, "checker.c");
    const char *found = strstr(checker, field);
    const char *start = found ? found + strlen(field) : "";
    char *name = format_string("%.*s", (int)strcspn(start, "\""), start);
    free(checker);
    return name;
}

LabMarkers markers_of(const Exercise *exercise) {
    return (LabMarkers){.exercise = exercise,
                        .kernel = kernel_name(exercise),
                        .starter = bare_file(exercise->starter, NULL),
                        .solution = exercise->solution_folder
                                        ? bare_file(exercise->solution_folder, "exercise.cu")
                                        : copy_string("")};
}

void markers_free(LabMarkers *markers) {
    free(markers->kernel);
    free(markers->starter);
    free(markers->solution);
}

bool has_kernel(const LabMarkers *markers, const char *bare) {
    const char *at = *markers->kernel ? strstr(bare, "__global__") : NULL;
    while (at && (at = strstr(at + 1, markers->kernel))) {
        if (!is_in_word(at[-1]) && at[strlen(markers->kernel)] == '(') {
            return true;
        }
    }
    return false;
}

// Its first line names the lab. If the comments were deleted, the `set` line still tells.
bool is_worksheet_of(const LabMarkers *markers, const char *text) {
    const Exercise *exercise = markers->exercise;
    if (!exercise->questions) {
        return false;
    }
    char *header = format_string("The worksheet of %s.", exercise->lab);
    bool is_it = strstr(text, header) != NULL;
    free(header);
    if (!is_it && !strstr(text, "The worksheet of ") && strstr(text, "\nset =")) {
        KeyValues pairs = parse_key_values(text);
        QuestionSet questions =
            load_question_set(exercise->questions, exercise->lab, value_of(&pairs, "student"));
        is_it = same_string(questions.set, value_of(&pairs, "set"));
        question_set_free(&questions);
        key_values_free(&pairs);
    }
    return is_it;
}

bool lies_in(const char *path, const char *folder, const LabMarkers *markers) {
    char *whole = format_string("/%s", path);
    char *wanted = format_string("%s%s/%s/", *folder ? "/" : "", folder, markers->exercise->lab);
    bool is_inside = false;
    for (const char *rest = whole; *rest && !is_inside; rest++) {
        is_inside = skip_word(&rest, wanted);
    }
    free(wanted);
    free(whole);
    return is_inside;
}

bool has_solutions_heading(const Exercise *exercise, const char *text) {
    char *heading = format_string("// Exercise %.2s, solved.", exercise->lab);
    const bool has_it = strstr(text, heading) != NULL;
    free(heading);
    return has_it;
}

// A student may well call a folder of their own "solutions".
bool is_shipped_solution(const LabMarkers *markers, const char *path, const char *text,
                         const char *bare) {
    const bool is_ours =
        has_solutions_heading(markers->exercise, text) || same_string(bare, markers->solution);
    return is_ours && lies_in(path, "solutions", markers);
}
