#include "lab/guess.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "results/print.h"

enum { MOST_CASES = 32 }; // No slide has room for more.

// One of the cases that the class ranks.
typedef struct {
    const char *name;
    size_t row;
    double predicted; // What it is ranked by.
} Candidate;

typedef struct {
    Candidate *items;
    size_t count;
} Ranking;

static int by_name(const void *a, const void *b) {
    return strcasecmp(((const Candidate *)a)->name, ((const Candidate *)b)->name);
}

static bool is_in_order_of_answer(const Ranking *ranking) {
    bool rises = false;
    bool falls = false;
    for (size_t i = 1; i < ranking->count; i++) {
        rises |= ranking->items[i].predicted > ranking->items[i - 1].predicted;
        falls |= ranking->items[i].predicted < ranking->items[i - 1].predicted;
    }
    return rises != falls;
}

// A lab lists its cases as its story goes, which is often from the slowest to the fastest. So they
// are put in the order of the alphabet. If that happens to be the answer too, the first goes last.
static Ranking cases_to_rank(const TableSpec *spec, const CsvTable *csv) {
    const size_t rows = curve_end(csv, 0);
    Ranking ranking = {allocate(rows, sizeof(Candidate))};
    for (size_t row = spec->is_ladder ? 1 : 0; row < rows; row++) {
        ranking.items[ranking.count++] =
            (Candidate){csv_cell(csv, row, spec->chart.x), row,
                        spec->is_ladder ? step_gain(csv, row, spec->chart.predicted)
                                        : csv_number(csv, row, spec->chart.predicted)};
    }
    qsort(ranking.items, ranking.count, sizeof(Candidate), by_name);
    if (ranking.count > 2 && is_in_order_of_answer(&ranking)) {
        const Candidate first = ranking.items[0];
        memmove(ranking.items, ranking.items + 1, (ranking.count - 1) * sizeof first);
        ranking.items[ranking.count - 1] = first;
    }
    return ranking;
}

// Wraps `words` and frees them.
static void add_sentence(Text *text, char *words) {
    text_add_wrapped(text, "", "", words);
    free(words);
}

// The names stand apart, and none is broken over two lines.
static void add_cases(Text *text, const TableSpec *spec, const CsvTable *csv) {
    const Ranking ranking = cases_to_rank(spec, csv);
    size_t line_start = text->length;
    for (size_t i = 0; i < ranking.count; i++) {
        char *name = display_cell(ranking.items[i].name);
        char *item = spec->is_ladder ? format_string("    %zu. %s", ranking.items[i].row + 1, name)
                                     : format_string("    %s", name);
        if (text->length - line_start + strlen(item) > SCREEN_COLUMNS) {
            text_add(text, "\n");
            line_start = text->length;
        }
        text_add(text, item);
        free(item);
        free(name);
    }
    text_add(text, "\n");
    free(ranking.items);
}

static void add_task(Text *text, const TableSpec *spec, const CsvTable *csv) {
    char *y = axis_label(csv, spec->chart.measured);
    char *x = axis_label(csv, spec->chart.x);
    char *first = display_cell(csv_cell(csv, 0, spec->chart.x));
    if (!has_bars(csv)) {
        add_sentence(text, format_string("Guess first. Sketch %s against %s.", y, x));
    } else {
        add_sentence(text, spec->is_ladder
                               ? format_string("Guess first. Step 1 is \"%s\". Rank these by their "
                                               "gain over the step before:",
                                               first)
                               : format_string("Guess first. Rank these by %s:", y));
        add_cases(text, spec, csv);
    }
    free(first);
    free(x);
    free(y);
}

// Only those that the result's screen will show.
static void add_curves(Text *text, const char *series, const CsvTable *csv) {
    size_t curves = 0;
    const size_t rows = has_bars(csv) ? csv_row_count(csv) : rows_on_show(csv, &curves);
    char *name =
        isnan(csv_number(csv, 0, series)) ? copy_string("these cases") : axis_label(csv, series);
    Text list = {0};
    for (size_t row = 0; row < rows; row = curve_end(csv, row)) {
        char *cell = display_cell(csv_cell(csv, row, series));
        text_printf(&list, "%s%s", row > 0 ? ", " : "", cell);
        free(cell);
    }
    add_sentence(text, curves == 1
                           ? format_string("One curve will do (%s: %s).", name, text_string(&list))
                           : format_string("Compare %s: %s.", name, text_string(&list)));
    text_free(&list);
    free(name);
}

// Before the measuring, a table lacks its measured columns.
static bool has_cells(const CsvTable *csv, const char *column) {
    return column && csv_row_count(csv) > 0 && csv_cell(csv, 0, column) &&
           *csv_cell(csv, 0, column);
}

void add_guess(Text *text, const TableSpec *spec, const CsvTable *csv) {
    if (spec->task) {
        add_sentence(text, format_string("Guess first. %s", spec->task));
    } else if (!has_cells(csv, spec->chart.x)) {
        text_add(text, "Guess first.\n");
    } else {
        add_task(text, spec, csv);
        if (has_cells(csv, spec->chart.series)) {
            add_curves(text, spec->chart.series, csv);
        }
    }
}

// A ladder's slide keeps its steps in order: there the answer is how far each bar moves.
void set_guess_places(const TableSpec *spec, CsvTable *csv) {
    const bool is_ranked = has_cells(csv, spec->chart.x) && has_bars(csv) && !spec->task;
    if (!is_ranked || spec->chart.series || spec->is_ladder || csv_row_count(csv) > MOST_CASES) {
        return;
    }
    const Ranking ranking = cases_to_rank(spec, csv);
    Text places = {0};
    for (size_t row = 0; row < ranking.count; row++) {
        for (size_t place = 0; place < ranking.count; place++) {
            if (ranking.items[place].row == row) {
                text_printf(&places, "%s%zu", row > 0 ? " " : "", place);
            }
        }
    }
    csv_set(csv, "chart_guess_places", text_string(&places));
    text_free(&places);
    free(ranking.items);
}
