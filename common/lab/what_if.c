#include "lab/what_if.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/scratch.h"
#include "base/terminal.h"
#include "lab/as_results.h"
#include "lab/lecture.h"
#include "results/export.h"
#include "results/gnuplot.h"
#include "results/html/wording.h"
#include "results/owned.h"
#include "results/plot_files.h"
#include "results/print.h"
#include "results/staging.h"

enum { MOST_FIGURE_BYTES = 64 << 20 };

// The knobs in which `run` differs from `other`, as they would be typed. The caller frees it.
static char *differing_knobs(const RunState *run, const RunState *other) {
    Text words = {0};
    for (size_t i = 0; run->lab->knobs[i].name; i++) {
        if (run->knobs[i] != other->knobs[i]) {
            text_printf(&words, "%s--%s %d", words.length ? " " : "", run->lab->knobs[i].name,
                        run->knobs[i]);
        }
    }
    return text_release(&words);
}

// Whether the chart, or a table that has none, is as it was to three digits or so.
static bool predicts_the_same(const CsvTable *now, const CsvTable *before) {
    const bool has_chart = *csv_get(now, "chart_x");
    bool is_same = csv_row_count(now) == csv_row_count(before);
    for (size_t i = 0; is_same && i < now->cells.count; i++) {
        const char *column = now->header.items[i % now->header.count];
        const size_t row = i / now->header.count;
        if (!has_chart || same_string(column, csv_get(now, "chart_x")) ||
            same_string(column, csv_get(now, "chart_predicted"))) {
            is_same =
                same_string(now->cells.items[i], before->cells.items[i]) ||
                fabs(csv_number(now, row, column) / csv_number(before, row, column) - 1) < 1e-3;
        }
    }
    return is_same;
}

static void set_findings(Run *run, const Run *recording) {
    char *recorded_knobs = differing_knobs(recording->state, run->state);
    for (size_t i = 0; run->state->lab->tables[i]; i++) {
        const Table *table = &run->state->tables[i];
        CsvTable now = table_as_csv(run, table, false);
        CsvTable before = table_as_csv(recording, &recording->state->tables[i], false);
        set_finding(run, table->spec, "This prediction %s with %s",
                    predicts_the_same(&now, &before) ? "is the same as" : "differs from the one",
                    recorded_knobs);
        csv_free(&before);
        csv_free(&now);
    }
    free(recorded_knobs);
}

static bool copy_figure(const char *scratch, const char *folder, const CsvTable *csv,
                        const char *format) {
    char *stem = table_file_stem(csv_get(csv, "lab"), csv_get(csv, "table"));
    char *from = format_string("%s/predicted.%s", scratch, format);
    char *to = format_string("%s.predicted.%s", stem, format);
    Text figure = {0};
    // False if the recording lacks the ceilings or facts that the prediction needs.
    const bool is_copied = !read_file(from, MOST_FIGURE_BYTES, &figure) ||
                           write_owned(folder, to, figure.bytes, figure.length);
    text_free(&figure);
    free(to);
    free(from);
    free(stem);
    return is_copied;
}

// A lab's own script needs measurements, so plots/predicted.gp draws the chart instead.
static bool draw_figure(CsvTable *csv, const char *knobs, const LabOptions *options,
                        const char *folder) {
    const char *y = csv_get(csv, charts_a_bound(csv) ? "chart_predicted" : "chart_measured");
    csv_set_owned(csv, "y_label", axis_label(csv, y));
    csv_set_owned(csv, "x_label", axis_label(csv, csv_get(csv, "chart_x")));
    csv_set_owned(csv, "finding", copy_string(question_of(csv)));
    csv_set_owned(csv, "caption", format_string("With %s: %s", knobs, csv_get(csv, "caption")));
    csv_set_number(csv, "has_bars", has_bars(csv));
    if (!isnan(csv_number(csv, 0, csv_get(csv, "chart_series")))) {
        csv_set_owned(csv, "series_label", column_heading(csv, csv_get(csv, "chart_series")));
    }
    csv_set(csv, "chart_measured", csv_get(csv, "chart_predicted"));
    char *scratch = new_scratch_folder();
    char *path = join_path(scratch, "predicted.csv");
    bool is_drawn = csv_save(csv, path) || cannot_write(path);
    if (is_drawn && options->plot_format) {
        is_drawn = draw_plot_files(scratch, "predicted", options->plot_format) &&
                   copy_figure(scratch, folder, csv, options->plot_format);
    }
    if (is_drawn && options->shows_plots) {
        show_plots("predicted", scratch);
    }
    free(path);
    remove_scratch_folder(scratch);
    return is_drawn;
}

static bool draw_figures(LabResults *results, const char *knobs, const LabOptions *options,
                         const char *folder) {
    bool is_drawn = true;
    for (size_t i = 0; i < results->table_count && is_drawn; i++) {
        CsvTable *csv = &results->tables[i];
        is_drawn = !*csv_get(csv, "chart_x") || csv_row_count(csv) == 0 ||
                   draw_figure(csv, knobs, options, folder);
    }
    if (is_drawn && options->plot_format) {
        note("wrote %s/%s*.predicted.%s", folder, csv_get(&results->claims, "lab"),
             options->plot_format);
    }
    return is_drawn;
}

static void say_it_is_predicted(const char *knobs, bool has_stand_ins, const LabOptions *options) {
    char *warning = format_string(
        "Only a GPU can measure %s, so this is the model's prediction alone.%s", knobs,
        has_stand_ins ? " It needs a kernel that was not recorded, which is taken to use the "
                        "registers of the nearest one that was."
                      : "");
    if (options->format == FORMAT_TABLE) {
        putchar('\n');
        print_wrapped("", "", warning);
    } else {
        note("%s", warning);
    }
    free(warning);
}

int answer_what_if(const Run *recording, const int32_t knobs[MOST_KNOBS], const LabOptions *options,
                   const char *folder) {
    RunState state;
    Run run;
    start_run(&run, &state, recording->state->lab);
    run = *recording;
    run.state = &state;
    state.is_recorded = state.is_what_if = true;
    state.other_processes_pct = recording->state->other_processes_pct;
    state.noisy_timings_pct = recording->state->noisy_timings_pct;
    state.end_clock_ghz = recording->state->end_clock_ghz;
    state.has_assumed_ceilings = recording->state->has_assumed_ceilings;
    memcpy(state.date, recording->state->date, sizeof state.date);
    memcpy(state.knobs, knobs, sizeof state.knobs);
    char *changed = differing_knobs(&state, recording->state);
    if (recording->state->is_edited) { // plan() relies on the sizes being those of a real card.
        fail(STATUS_USAGE,
             "%s needs the card's sizes, and nothing vouches for those of an edited recording; "
             "leave the flag out, or " RESTORE,
             changed);
    }
    state.lab->plan(&run);
    const bool has_stand_ins = borrow_facts(&run, recording);
    state.lab->predict(&run);
    set_findings(&run, recording);

    LabResults results = run_as_results(&run);
    say_it_is_predicted(changed, has_stand_ins, options);
    Lecture lecture = begin_lecture(&run, options);
    continue_lecture(&lecture, &results);
    if (options->format != FORMAT_TABLE) {
        print_results(&(Results){&results, 1}, options->format);
    }
    const bool wants_figures = (options->plot_format || options->shows_plots) && have_gnuplot();
    // Drawing rewrites the tables, and the lecturer may still go back to those.
    LabResults drawn = run_as_results(&run);
    const bool is_done = !wants_figures || draw_figures(&drawn, changed, options, folder);
    note("nothing was measured, and no results were stored");
    end_lecture(&lecture);
    lab_results_free(&drawn);
    lab_results_free(&results);
    free(changed);
    end_run(&run);
    return is_done ? STATUS_DONE : STATUS_FAILED;
}
