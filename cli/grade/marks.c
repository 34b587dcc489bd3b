#include "cli/grade/marks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "base/json.h"
#include "base/memory.h"

enum { FORMAT_VERSION = 1 };

static double to_hundredths(double points) {
    return round(points * 100) / 100 + 0.0; // Adding 0 turns -0 into 0.
}

void add_mark(Marks *marks, const char *lab, Mark mark) {
    mark.lab = copy_string(lab);
    mark.score = to_hundredths(mark.score);
    mark.most = to_hundredths(mark.most);
    marks->items = grow_array(marks->items, marks->count, sizeof(Mark));
    marks->items[marks->count++] = mark;
}

void add_adjustment(Marks *marks, const char *labs, double points, const char *comment) {
    marks->adjustments =
        grow_array(marks->adjustments, marks->adjustment_count, sizeof(Adjustment));
    marks->adjustments[marks->adjustment_count++] =
        (Adjustment){copy_string(labs), points, copy_string(comment)};
}

void adjustment_free(Adjustment *adjustment) {
    free(adjustment->labs);
    free(adjustment->comment);
}

// `names` have slashes between them.
static bool names_any(const char *names, const Catalog *labs) {
    bool is_found = false;
    for (; *names; names += strspn(names, "/")) {
        const size_t length = strcspn(names, "/");
        for (size_t i = 0; i < labs->count; i++) {
            const char *lab = labs->items[i].lab;
            is_found |= strlen(lab) == length && starts_with(names, lab);
        }
        names += length;
    }
    return is_found;
}

bool is_for_any(const Adjustment *adjustment, const Catalog *labs) {
    return names_any(adjustment->labs, labs);
}

bool counts_with(const Adjustment *adjustment, const Catalog *labs) {
    char *first = format_string("%.*s", (int)strcspn(adjustment->labs, "/"), adjustment->labs);
    const bool counts = names_any(first, labs);
    free(first);
    return counts;
}

Marks marks_for(const Marks *marks, const Catalog *labs) {
    Marks chosen = {0};
    for (size_t i = 0; i < marks->count; i++) {
        Mark mark = marks->items[i];
        if (names_any(mark.lab, labs)) {
            mark.feedback = copy_string(mark.feedback);
            add_mark(&chosen, mark.lab, mark);
        }
    }
    for (size_t i = 0; i < marks->adjustment_count; i++) {
        const Adjustment *adjustment = &marks->adjustments[i];
        if (counts_with(adjustment, labs)) {
            add_adjustment(&chosen, adjustment->labs, adjustment->points, adjustment->comment);
        }
    }
    return chosen;
}

void marks_free(Marks *marks) {
    for (size_t i = 0; i < marks->adjustment_count; i++) {
        adjustment_free(&marks->adjustments[i]);
    }
    free(marks->adjustments);
    for (size_t i = 0; i < marks->count; i++) {
        free(marks->items[i].lab);
        free(marks->items[i].feedback);
    }
    free(marks->items);
    *marks = (Marks){0};
}

static int by_lab_and_part(const void *left, const void *right) {
    const Mark *a = left;
    const Mark *b = right;
    return same_string(a->lab, b->lab) ? (int)a->part - (int)b->part : strcmp(a->lab, b->lab);
}

static void sort_marks(Marks *marks) {
    if (marks->count > 1) {
        qsort(marks->items, marks->count, sizeof(Mark), by_lab_and_part);
    }
}

void update_marks(Marks *marks, Marks *fresh) {
    const size_t fresh_count = fresh->count;
    for (size_t i = 0; i < marks->count; i++) {
        Mark *mark = &marks->items[i];
        bool is_replaced = false;
        for (size_t k = 0; k < fresh_count; k++) {
            is_replaced |= same_string(fresh->items[k].lab, mark->lab);
        }
        if (!is_replaced) {
            add_mark(fresh, mark->lab, *mark);
            mark->feedback = NULL;
        }
    }
    for (size_t i = 0; i < marks->adjustment_count; i++) {
        const Adjustment *adjustment = &marks->adjustments[i];
        add_adjustment(fresh, adjustment->labs, adjustment->points, adjustment->comment);
    }
    marks_free(marks);
    *marks = *fresh;
    *fresh = (Marks){0};
    sort_marks(marks);
}

Totals totals_of(const Marks *marks) {
    Totals sum = {0};
    for (size_t i = 0; i < marks->count; i++) {
        const Mark *mark = &marks->items[i];
        sum.score += mark->score;
        sum.pending += mark->outcome == NOT_CHECKED ? mark->most : 0;
        sum.most += mark->most;
    }
    for (size_t i = 0; i < marks->adjustment_count; i++) {
        sum.adjustment += marks->adjustments[i].points;
    }
    const double score = to_hundredths(sum.score + sum.adjustment);
    return (Totals){score > 0 ? score : 0, to_hundredths(sum.pending), to_hundredths(sum.most),
                    to_hundredths(sum.adjustment)};
}

// Gradescope has no status for pending. A test may go without a score if the whole has one.
static void add_test(Json *json, const Mark *mark) {
    const bool is_pending = mark->outcome == NOT_CHECKED;
    char *name =
        format_string("%s: %s%s", mark->lab, part_name(mark->part), is_pending ? " (pending)" : "");
    json_open_object(json, NULL);
    json_string(json, "name", name);
    if (!is_pending) {
        json_number(json, "score", mark->score);
        json_string(json, "status", outcome_name(mark->outcome));
    }
    json_number(json, "max_score", mark->most);
    json_string(json, "output", mark->feedback);
    json_open_object(json, "extra_data");
    json_bool(json, "pending", is_pending);
    json_bool(json, "counted", mark->is_counted);
    if (mark->is_predicted) {
        json_bool(json, "predicted", true);
    }
    json_close_object(json);
    json_close_object(json);
    free(name);
}

static void add_adjustment_test(Json *json, const Adjustment *adjustment) {
    json_open_object(json, NULL);
    json_string(json, "name", "adjustment");
    json_number(json, "score", adjustment->points);
    json_number(json, "max_score", 0);
    json_string(json, "output", adjustment->comment);
    json_open_object(json, "extra_data");
    json_bool(json, "pending", false);
    json_string(json, "labs", adjustment->labs);
    json_close_object(json);
    json_close_object(json);
}

static Text overview_of(const Marks *marks) {
    const Totals totals = totals_of(marks);
    Text overview = {0};
    text_printf(&overview, "%.10g of %.10g points.", totals.score, totals.most);
    if (totals.adjustment != 0) {
        text_printf(&overview, " That includes an adjustment of %+.10g%s.", totals.adjustment,
                    totals.score > 0 ? "" : ", though a total does not go below 0");
    }
    if (totals.pending > 0) {
        text_printf(&overview,
                    " Another %.10g are pending: they could not be checked here, and are not lost.",
                    totals.pending);
    }
    for (size_t i = 0; i < marks->count; i++) {
        if (marks->items[i].is_counted) {
            text_printf(&overview, " Goals for speed were %s on the CPU, and nothing was timed.",
                        marks->items[i].is_predicted ? "predicted" : "counted");
            break;
        }
    }
    return overview;
}

Text gradescope_results(const Marks *marks) {
    const Totals totals = totals_of(marks);
    Text overview = overview_of(marks);
    Json json = {0};
    json_open_object(&json, NULL);
    json_number(&json, "score", totals.score);
    json_string(&json, "output", text_string(&overview));
    // Feedback quotes what students wrote, which must never be shown as HTML.
    json_string(&json, "output_format", "text");
    json_string(&json, "test_output_format", "text");
    json_string(&json, "test_name_format", "text");
    json_open_object(&json, "extra_data");
    json_number(&json, "format", FORMAT_VERSION);
    json_number(&json, "pending_points", totals.pending);
    json_close_object(&json);
    json_open_array(&json, "tests");
    for (size_t i = 0; i < marks->count; i++) {
        add_test(&json, &marks->items[i]);
    }
    for (size_t i = 0; i < marks->adjustment_count; i++) {
        add_adjustment_test(&json, &marks->adjustments[i]);
    }
    json_close_array(&json);
    json_close_object(&json);
    text_free(&overview);
    return json.text;
}

Text feedback_text(const char *student, const Marks *marks) {
    Text text = {0};
    Text overview = overview_of(marks);
    text_add(&text, "Feedback for ");
    text_add_printable(&text, student);
    text_add(&text, "\n\n");
    text_add_wrapped(&text, "", "", text_string(&overview));
    text_free(&overview);
    for (size_t i = 0; i < marks->adjustment_count; i++) {
        const Adjustment *adjustment = &marks->adjustments[i];
        text_add(&text, "\n==== From your instructor");
        if (adjustment->points != 0) {
            text_printf(&text, ": %+.10g", adjustment->points);
        }
        text_printf(&text, " ====\n%s%s", adjustment->comment, *adjustment->comment ? "\n" : "");
    }
    for (const Mark *mark = marks->items; mark < marks->items + marks->count; mark++) {
        text_printf(&text, "\n==== %s, %s: ", mark->lab, part_name(mark->part));
        if (mark->outcome == NOT_CHECKED) {
            text_add(&text, "pending, out");
        } else {
            text_printf(&text, "%.10g", mark->score);
        }
        text_printf(&text, " of %.10g ====\n%s", mark->most, mark->feedback);
    }
    return text;
}

Marks *marks_in(ClassMarks *table, const char *student) {
    size_t place = table->count;
    while (place > 0 && strcmp(table->rows[place - 1].student, student) >= 0) {
        place--;
    }
    if (place == table->count || !same_string(table->rows[place].student, student)) {
        table->rows = grow_array(table->rows, table->count, sizeof(StudentMarks));
        memmove(table->rows + place + 1, table->rows + place,
                (table->count++ - place) * sizeof(StudentMarks));
        table->rows[place] = (StudentMarks){.student = copy_string(student)};
    }
    return &table->rows[place].marks;
}

void table_free(ClassMarks *table) {
    for (size_t i = 0; i < table->count; i++) {
        free(table->rows[i].student);
        marks_free(&table->rows[i].marks);
    }
    free(table->rows);
}

static const Mark *find_mark(const Marks *marks, const Mark *like) {
    for (size_t i = 0; i < marks->count; i++) {
        if (by_lab_and_part(&marks->items[i], like) == 0) {
            return &marks->items[i];
        }
    }
    return NULL;
}

// A blank mark for each part that any student has.
static Marks columns_of(const ClassMarks *table) {
    Marks columns = {0};
    for (size_t i = 0; i < table->count; i++) {
        const Marks *marks = &table->rows[i].marks;
        for (size_t k = 0; k < marks->count; k++) {
            if (!find_mark(&columns, &marks->items[k])) {
                add_mark(&columns, marks->items[k].lab, (Mark){.part = marks->items[k].part});
            }
        }
    }
    sort_marks(&columns);
    return columns;
}

Strings labs_in(const ClassMarks *table) {
    Marks columns = columns_of(table);
    Strings labs = {0};
    for (size_t i = 0; i < columns.count; i++) {
        strings_add(&labs, columns.items[i].lab);
    }
    marks_free(&columns);
    return labs;
}

static void add_row(Text *csv, const StudentMarks *row, const Marks *columns,
                    bool has_adjustments) {
    const Totals totals = totals_of(&row->marks);
    text_add_csv(csv, row->student);
    text_printf(csv, ",%.10g,%.10g,%.10g", totals.score, totals.pending, totals.most);
    for (size_t i = 0; i < columns->count; i++) {
        const Mark *mark = find_mark(&row->marks, &columns->items[i]);
        if (!mark || mark->outcome == NOT_CHECKED) {
            text_add(csv, mark ? ",pending" : ",");
        } else {
            text_printf(csv, ",%.10g", mark->score);
        }
    }
    if (has_adjustments) {
        text_printf(csv, ",%.10g", totals.adjustment);
    }
    text_printf(csv, ",%d\n", FORMAT_VERSION);
}

// The format is a column and not a comment line, which a spreadsheet's import would trip over.
Text grades_csv(const ClassMarks *table) {
    Marks columns = columns_of(table);
    Text csv = {0};
    text_add(&csv, "student,score,pending_points,possible_points");
    for (size_t i = 0; i < columns.count; i++) {
        char *name = format_string("%s.%s", columns.items[i].lab, part_name(columns.items[i].part));
        text_add(&csv, ",");
        text_add_csv(&csv, name);
        free(name);
    }
    bool has_adjustments = false;
    for (size_t i = 0; i < table->count; i++) {
        has_adjustments |= table->rows[i].marks.adjustment_count > 0;
    }
    text_add(&csv, has_adjustments ? ",adjustment,format\n" : ",format\n");
    for (size_t i = 0; i < table->count; i++) {
        add_row(&csv, &table->rows[i], &columns, has_adjustments);
    }
    marks_free(&columns);
    return csv;
}
