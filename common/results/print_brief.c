// Chooses the rows and columns that fit a screen, and sets them beside or under their chart. The
// choice never looks at a measurement, so a prediction and its result show the same rows.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "results/folder.h"
#include "results/gnuplot.h"
#include "results/print.h"

enum {
    LONG_TABLE = 42, // Of more rows than these, only the first curve is shown.
    MOST_CURVES = 4, // Their panels stand side by side.
    ROWS_UNDER_CURVES = 8,
    LINES_AROUND_ROWS = 7, // The headings at their tallest, a key and two notes.
    NARROWEST_BARS = 27,
};

// One curve's rows, and how many more of them may be chosen.
typedef struct {
    const CsvTable *csv;
    size_t first, end, room;
    bool *is_chosen;
} Choice;

static void choose(Choice *choice, size_t row) {
    if (choice->room > 0 && !choice->is_chosen[row]) {
        choice->is_chosen[row] = true;
        choice->room--;
    }
}

// The factor by which the prediction jumps to the next row, where x only moves by one.
static double cliff_after(const CsvTable *csv, size_t row) {
    const char *x = csv_get(csv, "chart_x");
    const double before = csv_number(csv, row, csv_get(csv, "chart_predicted"));
    const double after = csv_number(csv, row + 1, csv_get(csv, "chart_predicted"));
    const bool is_one_step = csv_number(csv, row + 1, x) == csv_number(csv, row, x) + 1;
    return is_one_step ? fmax(before, after) / fmin(before, after) : 1;
}

static void choose_cliffs(Choice *choice) {
    while (choice->room >= 2) {
        size_t steepest = choice->end;
        double most = 1;
        for (size_t row = choice->first; row + 1 < choice->end; row++) {
            if (!choice->is_chosen[row] && cliff_after(choice->csv, row) > most) {
                most = cliff_after(choice->csv, row);
                steepest = row;
            }
        }
        if (steepest == choice->end) {
            return;
        }
        choose(choice, steepest);
        choose(choice, steepest + 1);
    }
}

static void choose_evenly(Choice *choice) {
    const size_t count = choice->room;
    const size_t last = choice->end - 1 - choice->first;
    for (size_t i = 0; i < count; i++) {
        choose(choice, choice->first + (count > 1 ? (i * last + count / 2 - 1) / (count - 1) : 0));
    }
}

static void choose_rows(Choice choice, const char *highlights) {
    const size_t room = choice.room;
    const bool all_fit = choice.end - choice.first <= room;
    for (size_t row = choice.first; row < choice.end; row++) {
        const char *x = csv_cell(choice.csv, row, csv_get(choice.csv, "chart_x"));
        if (all_fit || (x && highlights && lists_word(highlights, x))) {
            choose(&choice, row);
        }
    }
    if (choice.room == room) {
        choose_cliffs(&choice);
        choose_evenly(&choice);
    }
}

size_t rows_on_show(const CsvTable *csv, size_t *curves) {
    const size_t most = csv_row_count(csv) > LONG_TABLE ? 1 : MOST_CURVES;
    size_t rows = 0;
    for (*curves = 0; *curves < most && rows < csv_row_count(csv); ++*curves) {
        rows = curve_end(csv, rows);
    }
    return rows;
}

double step_gain(const CsvTable *csv, size_t row, const char *column) {
    const double ratio = csv_number(csv, row, column) / csv_number(csv, row - 1, column);
    return ends_with(column, "_s") ? ratio : 1 / ratio; // A rate is so much per second.
}

// By the measurement, or on a screen that has none, by the prediction.
static char *gain_cell(const CsvTable *csv, size_t row) {
    const char *measured = csv_get(csv, "chart_measured");
    const char *column = csv_cell(csv, 0, measured) ? measured : csv_get(csv, "chart_predicted");
    const double gain = row > 0 ? step_gain(csv, row, column) : NAN;
    return isfinite(gain) ? format_string("%.2fx", gain) : copy_string(row > 0 ? "" : " ");
}

// The chosen rows of the listed columns. With no list, it is the chart's columns, or else all.
static CsvTable excerpt(const CsvTable *csv, const bool *is_chosen, Brief brief) {
    char *charted =
        format_string("%s %s %s %s", csv_get(csv, "chart_series"), csv_get(csv, "chart_x"),
                      csv_get(csv, "chart_predicted"), csv_get(csv, "chart_measured"));
    char *names = copy_string(brief.columns ? brief.columns : charted);
    char *rest = NULL;
    CsvTable part = {0};
    for (const char *name = strtok_r(names, " ", &rest); name; name = strtok_r(NULL, " ", &rest)) {
        if (csv_cell(csv, 0, name)) {
            strings_add(&part.header, name);
        }
    }
    if (part.header.count == 0) {
        strings_add_all(&part.header, (const char *const *)csv->header.items);
    }
    for (size_t row = 0; row < csv_row_count(csv); row++) {
        for (size_t i = 0; is_chosen[row] && i < part.header.count; i++) {
            strings_add(&part.cells, csv_cell(csv, row, part.header.items[i]));
        }
        if (is_chosen[row] && brief.has_gains) {
            strings_add_owned(&part.cells, gain_cell(csv, row));
        }
    }
    if (brief.has_gains) {
        strings_add(&part.header, "gain");
    }
    copy_keys(&part, csv);
    free(names);
    free(charted);
    return part;
}

static void print_under_curves(const CsvTable *csv, size_t rows, const CsvTable *part,
                               size_t lines) {
    Strings table = table_lines(part, SCREEN_COLUMNS);
    const size_t taken = table.count + 2; // With the key and the note.
    Strings chart = chart_lines(csv, rows, SCREEN_COLUMNS - 2, lines > taken ? lines - taken : 0);
    for (size_t i = 0; i < chart.count; i++) {
        puts(chart.items[i]);
    }
    for (size_t i = 0; i < table.count; i++) {
        puts(table.items[i]);
    }
    strings_free(&chart);
    strings_free(&table);
}

// The key goes beside the last line of the headings, and each bar beside its row.
static void print_beside_bars(const CsvTable *csv, const CsvTable *part) {
    Strings table = table_lines(part, SCREEN_COLUMNS - NARROWEST_BARS - 1);
    const size_t used = strlen(table.items[0]) + 1;
    const size_t width = used + NARROWEST_BARS <= SCREEN_COLUMNS ? SCREEN_COLUMNS - used : 0;
    Strings bars = chart_lines(csv, csv_row_count(part), width, 0);
    if (bars.count != csv_row_count(part) + 1) {
        strings_free(&bars); // A bar beside the wrong row would be worse than none.
    }
    for (size_t i = 0; i < table.count; i++) {
        const size_t from_end = table.count - i;
        const char *bar = from_end <= bars.count ? bars.items[bars.count - from_end] : "";
        printf("%s%s%s\n", table.items[i], *bar ? " " : "", bar);
    }
    if (bars.count > 0 && has_log_bars(csv)) {
        puts("  (the bars are on a log scale)");
    }
    strings_free(&bars);
    strings_free(&table);
}

static void print_note(const CsvTable *csv, const CsvTable *part) {
    const bool is_cut = csv_row_count(part) < csv_row_count(csv);
    const bool has_gaps = strings_contain(&part->cells, "");
    if (is_cut) {
        printf("  (%zu of %zu rows; --full prints the rest)", csv_row_count(part),
               csv_row_count(csv));
    }
    printf("%s%s", has_gaps ? "  (-: not recorded, or there is no such figure)" : "",
           is_cut || has_gaps ? "\n" : "");
}

static void point_to_plot(const CsvTable *csv) {
    char *stem = table_file_stem(csv_get(csv, "lab"), csv_get(csv, "table"));
    printf(have_gnuplot()
               ? "  These %zu rows make a picture: open %s.svg in the results folder.\n"
               : "  These %zu rows are in %s.csv. Install gnuplot to see their picture.\n",
           csv_row_count(csv), stem);
    free(stem);
}

void print_brief(const CsvTable *csv, Brief brief) {
    const size_t count = csv_row_count(csv);
    if (count == 0) {
        puts("  not recorded");
        return;
    }
    const bool has_chart = csv_cell(csv, 0, csv_get(csv, "chart_x")) != NULL;
    if (!has_chart && count > LONG_TABLE) {
        point_to_plot(csv);
        return;
    }
    const bool has_curves = has_chart && !has_bars(csv);
    bool *is_chosen = allocate(count, sizeof *is_chosen);
    size_t curves = 0;
    const size_t rows = rows_on_show(csv, &curves);
    for (size_t first = 0; has_curves && first < rows; first = curve_end(csv, first)) {
        // Three curves may have three rows each.
        const size_t room = (ROWS_UNDER_CURVES + 1) / curves - (curves == 1);
        choose_rows((Choice){csv, first, curve_end(csv, first), room, is_chosen}, brief.highlights);
    }
    for (size_t row = 0; !has_curves && row < count; row++) {
        is_chosen[row] = row == 0 || row + LINES_AROUND_ROWS <= brief.lines;
    }
    CsvTable part = excerpt(csv, is_chosen, brief);
    if (has_curves) {
        print_under_curves(csv, rows, &part, brief.lines);
    } else {
        print_beside_bars(csv, &part);
    }
    print_note(csv, &part);
    csv_free(&part);
    free(is_chosen);
}
