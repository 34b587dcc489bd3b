#include "cli/compare/points.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "results/html/wording.h"

enum { MOST_POINTS_OF_A_RUN = 2000 }; // The labs' longest curve has a tenth of that.

static const CsvTable *table_in_run(const LabResults *lab, const char *name) {
    for (size_t i = 0; lab && i < lab->table_count; i++) {
        if (same_string(csv_get(&lab->tables[i], "table"), name)) {
            return &lab->tables[i];
        }
    }
    return NULL;
}

double point_x(const Point *point) {
    double x = NAN;
    return parse_real(point->x, &x) ? x : NAN;
}

static void add_run(ChartPoints *points, size_t run, const CsvTable *csv) {
    const CsvTable *chart = points->table;
    if (csv_row_count(csv) > MOST_POINTS_OF_A_RUN) {
        note("%s is left out of the plots, which take %d rows at most", csv->path,
             MOST_POINTS_OF_A_RUN);
        return;
    }
    for (size_t row = 0; row < csv_row_count(csv); row++) {
        const Point point = {
            .run = run,
            .series = cell_or_empty(csv, row, csv_get(chart, "chart_series")),
            .x = cell_or_empty(csv, row, csv_get(chart, "chart_x")),
            .predicted = csv_number(csv, row, csv_get(chart, "chart_predicted")),
            .measured = csv_number(csv, row, csv_get(chart, "chart_measured")),
        };
        if (*point.x && !(isnan(point.predicted) && isnan(point.measured))) {
            points->x_is_named |= isnan(point_x(&point));
            points->items = grow_array(points->items, points->count, sizeof point);
            points->items[points->count++] = point;
        }
    }
}

// A series that is a bare number gets its column's name too: "threads: 256".
static char *group_title(const ChartPoints *points, const Point *point) {
    Text title = {0};
    double number = 0;
    if (parse_real(point->series, &number)) {
        char *column = column_heading(points->table, csv_get(points->table, "chart_series"));
        text_printf(&title, "%s: ", column);
        free(column);
    }
    text_add(&title, point->series);
    if (points->x_is_named) {
        text_printf(&title, "%s%s", title.length ? ", " : "", point->x);
    }
    return text_release(&title);
}

ChartPoints gather_chart_points(const Comparison *comparison, const char *lab,
                                const CsvTable *table) {
    ChartPoints points = {.table = table};
    for (size_t run = 0; run < comparison->run_count && *csv_get(table, "chart_x"); run++) {
        const CsvTable *own =
            table_in_run(lab_in_run(comparison, run, lab), csv_get(table, "table"));
        if (own) {
            add_run(&points, run, own);
        }
    }
    for (size_t i = 0; i < points.count; i++) {
        Point *point = &points.items[i];
        char *title = group_title(&points, point);
        while (point->group < points.groups.count &&
               !same_string(points.groups.items[point->group], title)) {
            point->group++;
        }
        if (point->group == points.groups.count) {
            strings_add(&points.groups, title);
        }
        free(title);
    }
    return points;
}

void chart_points_free(ChartPoints *points) {
    free(points->items);
    strings_free(&points->groups);
    *points = (ChartPoints){0};
}

static int ascending(const void *a, const void *b) {
    const double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

// It leaves the values sorted.
static double median(double *values, size_t count) {
    qsort(values, count, sizeof *values, ascending);
    return count ? (values[(count - 1) / 2] + values[count / 2]) / 2 : NAN;
}

// A sweep can meet one x twice, so the n-th visit in one run goes with the n-th in the other.
static const Point *counterpart(const ChartPoints *points, const Point *point, size_t run) {
    size_t visit = 0;
    for (const Point *other = points->items; other < point; other++) {
        visit += other->run == point->run && other->group == point->group &&
                 same_string(other->x, point->x);
    }
    for (const Point *other = points->items; other < points->items + points->count; other++) {
        if (other->run == run && other->group == point->group && same_string(other->x, point->x) &&
            visit-- == 0) {
            return other;
        }
    }
    return NULL;
}

double median_ratio(const ChartPoints *points, size_t run, size_t base_run, size_t first,
                    size_t end) {
    double *ratios = allocate(points->count, sizeof *ratios);
    size_t count = 0;
    for (size_t i = 0; i < points->count; i++) {
        const Point *point = &points->items[i];
        const bool is_wanted = point->run == run && point->group >= first && point->group < end;
        const Point *base = is_wanted ? counterpart(points, point, base_run) : NULL;
        if (base && isfinite(point->measured / base->measured)) {
            ratios[count++] = point->measured / base->measured;
        }
    }
    const double ratio = median(ratios, count);
    free(ratios);
    return ratio;
}

bool x_grows_by_factors(const ChartPoints *points) {
    if (points->x_is_named || points->count == 0) {
        return false;
    }
    double *xs = allocate(points->count, sizeof *xs);
    for (size_t i = 0; i < points->count; i++) {
        xs[i] = point_x(&points->items[i]);
    }
    const double middle = median(xs, points->count);
    const double lowest = xs[0];
    const double highest = xs[points->count - 1];
    free(xs);
    return lowest > 0 && highest >= 10 * lowest &&
           fabs(middle - sqrt(lowest * highest)) < fabs(middle - (lowest + highest) / 2);
}
