// Puts a comparison into a folder of its own.
// As with a lab's results, everything is staged first, so a failure leaves the folder as it was.
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "cli/compare/comparison.h"
#include "cli/compare/figures.h"
#include "cli/compare/verdicts.h"
#include "results/owned.h"
#include "results/plot_files.h"
#include "results/staging.h"

#define FIGURE_LIST COMPARE_PREFIX "figures"

static bool holds_lab_results(const char *folder) {
    Strings names = {0};
    bool found = false;
    list_folder(folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        found |= isdigit((unsigned char)*names.items[i]) && ends_with(names.items[i], ".csv");
    }
    strings_free(&names);
    return found;
}

static bool write_csv(const char *folder, const char *stem, const CsvTable *csv) {
    char *path = format_string("%s/%s.csv", folder, stem);
    const bool is_written = csv_save(csv, path);
    free(path);
    return is_written;
}

// The list of figures is how plots/compare.gp finds them.
static bool write_tables(const char *folder, const Comparison *comparison, const Figures *figures) {
    CsvTable verdicts = verdicts_as_sheet(comparison);
    CsvTable list = {0};
    strings_add(&list.header, "figure");
    bool is_written = write_csv(folder, COMPARE_PREFIX "claims", &verdicts);
    for (size_t i = 0; i < figures->count && is_written; i++) {
        const char *stem = csv_get(&figures->csvs[i], "figure");
        strings_add(&list.cells, stem);
        is_written = write_csv(folder, stem, &figures->csvs[i]);
    }
    is_written = is_written && write_csv(folder, FIGURE_LIST, &list);
    csv_free(&list);
    csv_free(&verdicts);
    return is_written;
}

static bool write_page(const char *folder, const Comparison *comparison, const Figures *figures) {
    char *page = comparison_as_page(folder, comparison, figures);
    char *path = join_path(folder, "index.html");
    const bool is_written = write_file(path, page, strlen(page));
    free(path);
    free(page);
    return is_written;
}

static bool move_all(const char *staging, const char *folder) {
    const int lock = lock_folder(folder, true);
    const bool is_moved = move_owned(staging, folder, COMPARE_PREFIX);
    unlock_folder(lock);
    return is_moved;
}

static bool stage_and_move(const char *staging, const char *folder, const Comparison *comparison,
                           const char *plot_format) {
    Figures figures = lay_out_figures(comparison);
    const bool is_staged = (write_tables(staging, comparison, &figures) || cannot_write(folder)) &&
                           draw_plot_files(staging, "compare", plot_format) &&
                           redraw_requested_plots(staging, "compare", plot_format, folder) &&
                           (write_page(staging, comparison, &figures) || cannot_write(folder));
    figures_free(&figures);
    return is_staged && move_all(staging, folder);
}

int write_comparison(const char *folder, const Comparison *comparison, const char *plot_format) {
    if (holds_lab_results(folder)) {
        note("%s holds a lab's results, whose index.html a comparison must not replace; choose "
             "another folder with --out",
             folder);
        return STATUS_USAGE;
    }
    Strings names = {0};
    strings_add_all(&names, (const char *const[]){"index.html", COMPARE_PREFIX "claims.csv",
                                                  FIGURE_LIST ".csv", NULL});
    add_files_to_renew(&names, folder, "compare", plot_format);
    require_replaceable(folder, (const char *const *)names.items);
    strings_free(&names);
    Staging staging = begin_staging(folder);
    const bool is_written =
        staging.path && stage_and_move(staging.path, folder, comparison, plot_format);
    end_staging(&staging);
    return is_written ? STATUS_DONE : STATUS_FAILED;
}
