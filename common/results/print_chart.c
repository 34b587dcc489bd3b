// Hands a table's chart to gnuplot's text terminal, through plots/terminal.gp.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/scratch.h"
#include "results/gnuplot.h"
#include "results/print.h"

enum {
    LOWEST_CURVES = 6,
    LONGEST_LABEL = 40,
    WIDEST_LINEAR_SPAN =
        25, // A bar this much shorter than the longest vanishes. So in bar_axis.gp.
};

bool has_bars(const CsvTable *csv) {
    return csv_row_count(csv) > 0 && isnan(csv_number(csv, 0, csv_get(csv, "chart_x")));
}

// The shortest bar's value, if the bars take a log scale; otherwise 0.
static double shortest_log_bar(const CsvTable *csv) {
    double shortest = INFINITY;
    double next_shortest = INFINITY;
    double longest = 0;
    for (size_t row = 0; row < csv_row_count(csv); row++) {
        const double predicted = csv_number(csv, row, csv_get(csv, "chart_predicted"));
        const double measured = csv_number(csv, row, csv_get(csv, "chart_measured"));
        const double least = fmin(predicted, measured);
        if (!isnan(least)) {
            next_shortest = fmin(next_shortest, fmax(shortest, least));
            shortest = fmin(shortest, least);
            longest = fmax(longest, fmax(predicted, measured));
        }
    }
    const bool do_two_vanish = longest > WIDEST_LINEAR_SPAN * next_shortest;
    return has_bars(csv) && shortest > 0 && do_two_vanish ? shortest : 0;
}

bool has_log_bars(const CsvTable *csv) {
    return shortest_log_bar(csv) > 0;
}

size_t curve_end(const CsvTable *csv, size_t first) {
    const char *series = csv_get(csv, "chart_series");
    const char *name = csv_cell(csv, first, series);
    size_t end = first + 1;
    while (end < csv_row_count(csv) && (!name || same_string(csv_cell(csv, end, series), name))) {
        end++;
    }
    return end;
}

// Frees `label`.
static void add_label(Text *data, char *label) {
    for (char *c = label; *c; c++) {
        *c = (char)(*c == '"' || *c == '\\' ? '\'' : *c); // gnuplot's data has no escape for these.
    }
    text_printf(data, "\"%.*s\" ", LONGEST_LABEL, label);
    free(label);
}

// As in "threads 256", or "along rows".
static char *curve_name(const CsvTable *csv, size_t row) {
    const char *series = csv_get(csv, "chart_series");
    if (!csv_cell(csv, row, series)) {
        return copy_string("");
    }
    char *name = display_cell(csv_cell(csv, row, series));
    if (isnan(csv_number(csv, row, series))) {
        return name;
    }
    char *heading = column_heading(csv, series);
    char *both = format_string("%s: %s", heading, name);
    free(heading);
    free(name);
    return both;
}

// What the key calls the model's line: "predicted", or a bound's heading without its unit.
static char *line_name(const CsvTable *csv) {
    return charts_a_bound(csv) ? column_words(csv, csv_get(csv, "chart_predicted"))
                               : copy_string("predicted");
}

// plots/terminal.gp describes the format.
static Text chart_data(const CsvTable *csv, size_t rows, size_t width, size_t height) {
    const char *x = csv_get(csv, "chart_x");
    const char *measured = csv_get(csv, "chart_measured");
    Text data = {0};
    text_add(&data, "-1 ");
    add_label(&data, axis_label(csv, measured));
    add_label(&data, axis_label(csv, x));
    text_printf(&data, "%zu %zu ", width, height);
    add_label(&data, line_name(csv));
    text_printf(&data, "%g\n", shortest_log_bar(csv));
    for (size_t row = 0, curve = 0, end = 0; row < rows; row++) {
        if (row == end && !has_bars(csv)) {
            end = curve_end(csv, row);
            curve++;
        }
        text_printf(&data, "%zu ", curve);
        add_label(&data, curve_name(csv, row));
        text_printf(&data, "%g %g %g\n", csv_number(csv, row, x),
                    csv_number(csv, row, csv_get(csv, "chart_predicted")),
                    csv_number(csv, row, measured));
    }
    return data;
}

Strings chart_lines(const CsvTable *csv, size_t rows, size_t width, size_t height) {
    Strings lines = {0};
    const bool has_room = width > 0 && (has_bars(csv) || height >= LOWEST_CURVES);
    if (rows == 0 || !has_room || !csv_cell(csv, 0, csv_get(csv, "chart_x")) || !have_gnuplot()) {
        return lines;
    }
    Text data = chart_data(csv, rows, width, height);
    char *folder = new_scratch_folder();
    char *path = join_path(folder, "chart.txt");
    if (write_file(path, data.bytes, data.length)) {
        lines = text_plot("terminal", folder);
    }
    free(path);
    remove_scratch_folder(folder);
    text_free(&data);
    return lines;
}
