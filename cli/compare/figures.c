#include "cli/compare/figures.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cli/compare/points.h"
#include "results/html/wording.h"
#include "results/print_words.h"

// Colours tell the runs apart, so each series needs its own panel. Extra panels go in a new figure.
enum { MOST_PANELS = 4, MOST_BARS = 20 };

// The share of a table's points that one figure shows.
typedef struct {
    const ChartPoints *points;
    size_t first, end; // Groups.
    bool has_run[MOST_RUNS];
} Part;

static void add_rows(CsvTable *csv, const Comparison *comparison, Part *part) {
    static const char *const header[] = {"run", "label",     "place",   "series",
                                         "x",   "predicted", "measured"};
    for (size_t i = 0; i < COUNT_OF(header); i++) {
        strings_add(&csv->header, header[i]);
    }
    const ChartPoints *points = part->points;
    for (size_t group = part->first; group < part->end; group++) {
        char *key = format_string("place_%zu", group - part->first + 1);
        csv_set(csv, key, points->groups.items[group]);
        free(key);
        for (const Point *point = points->items; point < points->items + points->count; point++) {
            if (point->group != group) {
                continue;
            }
            char *label = run_label(comparison, point->run, csv_get(csv, "lab"));
            part->has_run[point->run] = true;
            csv_add_number(csv, (double)point->run + 1);
            strings_add(&csv->cells, label);
            csv_add_number(csv, (double)(group - part->first) + 1);
            strings_add(&csv->cells, point->series);
            strings_add(&csv->cells, point->x);
            csv_add_number(csv, point->predicted);
            csv_add_number(csv, point->measured);
            free(label);
        }
    }
}

static void describe_runs(CsvTable *csv, const Comparison *comparison, const Part *part) {
    Text numbers = {0};
    Text ratios = {0};
    size_t base = MOST_RUNS;
    for (size_t run = 0; run < comparison->run_count; run++) {
        if (!part->has_run[run]) {
            continue;
        }
        char *key = format_string("label_%zu", run + 1);
        csv_set_owned(csv, key, run_label(comparison, run, csv_get(csv, "lab")));
        free(key);
        text_printf(&numbers, "%s%zu", numbers.length ? " " : "", run + 1);
        base = run < base ? run : base;
        const double ratio = median_ratio(part->points, run, base, part->first, part->end);
        if (run != base && !isnan(ratio)) {
            text_printf(&ratios, "%s%s %.2fx", ratios.length ? ", " : "", run_letter(run), ratio);
        }
    }
    csv_set_owned(csv, "runs", text_release(&numbers));
    csv_set_owned(
        csv, "caption",
        ratios.length
            ? format_string("Lab %.2s. Relative to %s: %s (median of the shared points)",
                            csv_get(csv, "lab"), run_letter(base), ratios.bytes)
            : format_string("Lab %.2s. No point is shared between runs", csv_get(csv, "lab")));
    text_free(&ratios);
}

static void describe_x(CsvTable *csv, const ChartPoints *points) {
    double lowest = NAN;
    double highest = NAN;
    for (size_t i = 0; i < points->count; i++) {
        lowest = fmin(lowest, point_x(&points->items[i]));
        highest = fmax(highest, point_x(&points->items[i]));
    }
    const char *column = csv_get(points->table, "chart_x");
    const bool is_in_kib = ends_with(column, "_bytes") && highest >= 16384;
    char *words = axis_words(points->table, column);
    csv_set_owned(csv, "x_label",
                  is_in_kib ? format_string("%s (KiB)", words) : axis_label(points->table, column));
    free(words);
    csv_set(csv, "x_column", column);
    csv_set_number(csv, "x_divisor", is_in_kib ? 1024 : 1);
    csv_set_number(csv, "x_lowest", lowest);
    csv_set_number(csv, "x_highest", highest);
    csv_set(csv, "x_scale",
            points->x_is_named           ? "names"
            : x_grows_by_factors(points) ? "log"
                                         : "linear");
}

// All figures of a table get the same range. A bar starts at zero, so its scale is always linear.
static void describe_y(CsvTable *csv, const ChartPoints *points) {
    double lowest = NAN;
    double highest = NAN;
    for (size_t i = 0; i < points->count; i++) {
        lowest = fmin(lowest, fmin(points->items[i].predicted, points->items[i].measured));
        highest = fmax(highest, fmax(points->items[i].predicted, points->items[i].measured));
    }
    const char *column = csv_get(points->table, "chart_measured");
    const double widest_linear_span = x_grows_by_factors(points) ? 20 : 50;
    const bool is_log = !points->x_is_named && lowest > 0 && highest > widest_linear_span * lowest;
    csv_set_owned(csv, "y_label", axis_label(points->table, column));
    csv_set(csv, "y_column", column);
    csv_set_number(csv, "y_lowest", lowest);
    csv_set_number(csv, "y_highest", highest);
    csv_set(csv, "y_scale", is_log ? "log" : "linear");
}

static CsvTable figure_of(const Comparison *comparison, const char *lab, Part *part, size_t number,
                          size_t part_count) {
    const CsvTable *table = part->points->table;
    CsvTable csv = {0};
    char *stem = table_file_stem(lab, csv_get(table, "table"));
    const char *heading = csv_get(table, "heading");
    csv_set(&csv, "lab", lab);
    if (part_count == 1) {
        csv_set_owned(&csv, "figure", format_string(COMPARE_PREFIX "%s", stem));
        csv_set(&csv, "finding", heading);
    } else {
        csv_set_owned(&csv, "figure", format_string(COMPARE_PREFIX "%s-%zu", stem, number));
        csv_set_owned(&csv, "finding", format_string("%s (%zu/%zu)", heading, number, part_count));
    }
    free(stem);
    add_rows(&csv, comparison, part);
    describe_runs(&csv, comparison, part);
    describe_x(&csv, part->points);
    describe_y(&csv, part->points);
    csv_set_number(&csv, "places", (double)(part->end - part->first));
    return csv;
}

static void add_figures(Figures *figures, const Comparison *comparison, const char *lab,
                        const CsvTable *table) {
    ChartPoints points = gather_chart_points(comparison, lab, table);
    const size_t groups = points.groups.count;
    const size_t most = points.x_is_named ? MOST_BARS / comparison->run_count : MOST_PANELS;
    const size_t part_count = (groups + most - 1) / most;
    for (size_t i = 0; i < part_count; i++) {
        Part part = {.points = &points,
                     .first = i * groups / part_count,
                     .end = (i + 1) * groups / part_count};
        figures->csvs = grow_array(figures->csvs, figures->count, sizeof(CsvTable));
        figures->csvs[figures->count++] = figure_of(comparison, lab, &part, i + 1, part_count);
    }
    chart_points_free(&points);
}

Figures lay_out_figures(const Comparison *comparison) {
    Figures figures = {0};
    for (size_t i = 0; i < comparison->labs.count; i++) {
        const char *name = comparison->labs.items[i];
        Strings done = {0};
        for (size_t run = 0; run < comparison->run_count; run++) {
            const LabResults *lab = lab_in_run(comparison, run, name);
            for (size_t j = 0; lab && j < lab->table_count; j++) {
                const CsvTable *table = &lab->tables[j];
                if (*csv_get(table, "chart_x") &&
                    !strings_contain(&done, csv_get(table, "table"))) {
                    strings_add(&done, csv_get(table, "table"));
                    add_figures(&figures, comparison, name, table);
                }
            }
        }
        strings_free(&done);
    }
    return figures;
}

void figures_free(Figures *figures) {
    for (size_t i = 0; i < figures->count; i++) {
        csv_free(&figures->csvs[i]);
    }
    free(figures->csvs);
    *figures = (Figures){0};
}
