// Everything is first written to a staging folder, and then moved into place under a lock.
#include "results/store.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/memory.h"
#include "results/export.h"
#include "results/gnuplot.h"
#include "results/html/pages.h"
#include "results/owned.h"
#include "results/plot_files.h"
#include "results/staging.h"

// A file that cannot be read may be someone's only copy of a measurement, so it counts as one.
// With "" for `lab`, any lab's files count.
static bool holds_measurements(const char *folder, const char *lab) {
    Strings names = {0};
    bool found = false;
    list_folder(folder, &names);
    for (size_t i = 0; i < names.count && !found; i++) {
        const char *name = names.items[i];
        if (strspn(name, "0123456789") == 2 && starts_with(name, lab) && ends_with(name, ".csv")) {
            char *path = join_path(folder, name);
            CsvTable csv = {0};
            Text error = {0};
            csv_read(path, &csv, &error);
            found = !same_string(csv_get(&csv, "source"), "recorded");
            text_free(&error);
            csv_free(&csv);
            free(path);
        }
    }
    strings_free(&names);
    return found;
}

char *prepare_results_folder(const char *wanted, bool is_replay) {
    char *folder = copy_string(wanted);
    while (is_replay && holds_measurements(folder, "")) {
        char *inner = join_path(folder, "replay");
        note("%s holds measurements, which a replay must not replace; using %s", folder, inner);
        free(folder);
        folder = inner;
    }
    if (!make_folders(folder) || access(folder, W_OK | X_OK) != 0) {
        cannot_write(folder);
        free(folder);
        exit(STATUS_FAILED);
    }
    return folder;
}

void require_room_for_lab(const char *folder, const char *lab, const Strings *tables,
                          const char *plot_format) {
    Strings names = {0};
    strings_add_all(&names, (const char *const[]){"index.html", "summary.json", NULL});
    strings_add_owned(&names, format_string("%s_claims.csv", lab));
    strings_add_owned(&names, format_string("%s.html", lab));
    for (size_t i = 0; i < (tables ? tables->count : 1); i++) {
        char *stem = table_file_stem(lab, tables ? tables->items[i] : "main");
        strings_add_owned(&names, format_string("%s.csv", stem));
        strings_add_owned(&names, format_string("%s.svg", stem));
        strings_add_owned(&names, format_string("%s.%s", stem, plot_format ? plot_format : "svg"));
        if (plot_format) {
            strings_add_owned(&names, format_string("%s.guess.%s", stem, plot_format));
        }
        free(stem);
    }
    add_files_to_renew(&names, folder, lab, plot_format);
    require_replaceable(folder, (const char *const *)names.items);
    strings_free(&names);
}

static bool write_csv(const char *folder, const CsvTable *csv) {
    char *path = table_path(folder, csv_get(csv, "lab"), csv_get(csv, "table"));
    const bool is_written = csv_save(csv, path);
    free(path);
    return is_written;
}

static bool write_csvs(const char *folder, const LabResults *lab) {
    bool is_written = write_csv(folder, &lab->claims);
    for (size_t i = 0; i < lab->table_count && is_written; i++) {
        is_written = write_csv(folder, &lab->tables[i]);
    }
    return is_written;
}

static bool write_in(const char *folder, const char *name, char *text) {
    const bool is_written = write_owned(folder, name, text, strlen(text));
    free(text);
    return is_written;
}

static bool write_summary(const char *folder, const char *only_page) {
    Text errors = {0};
    Results results = read_results(folder, NULL, &errors);
    if (errors.length > 0) {
        note("left out of the summary: %.*s", (int)errors.length - 1, errors.bytes);
    }
    const bool is_written = write_in(folder, "summary.json", results_as_json(&results, false)) &&
                            write_pages(folder, &results, only_page, write_in);
    results_free(&results);
    text_free(&errors);
    return is_written;
}

static bool move_lab(const char *staging, const char *folder, const LabResults *lab) {
    const char *name = csv_get(&lab->claims, "lab");
    if (same_string(csv_get(&lab->claims, "source"), "recorded") &&
        holds_measurements(folder, name)) {
        note("%s now holds measurements, which a replay must not replace; choose another folder "
             "with --out",
             folder);
        return false;
    }
    return move_owned(staging, folder, name);
}

static bool move_into_place(const char *staging, const char *folder, const LabResults *lab,
                            const char *only_page) {
    if (!make_folders(folder)) {
        return cannot_write(folder);
    }
    const int lock = lock_folder(folder, true);
    const bool is_moved = move_lab(staging, folder, lab) && write_summary(folder, only_page);
    unlock_folder(lock);
    return is_moved;
}

// New numbers without plots must neither be lost nor displace a complete earlier run.
static void keep_unplotted(const char *staging, const char *folder, const LabResults *lab) {
    char *earlier = table_path(folder, csv_get(&lab->claims, "lab"), "main");
    char *place = is_file(earlier) ? join_path(folder, "unplotted") : copy_string(folder);
    drop_plot_files(staging);
    if (move_into_place(staging, place, lab, NULL)) {
        note("this run's numbers are in %s, without plots", place);
    }
    free(place);
    free(earlier);
}

static bool stage_and_move(const char *staging, const char *folder, const LabResults *lab,
                           const char *plot_format, bool is_one_of_several) {
    if (!write_csvs(staging, lab)) {
        return cannot_write(folder);
    }
    const char *name = csv_get(&lab->claims, "lab");
    if (draw_guesses(name, staging, plot_format) && draw_plot_files(staging, name, plot_format) &&
        redraw_requested_plots(staging, name, plot_format, folder)) {
        return move_into_place(staging, folder, lab, is_one_of_several ? name : NULL);
    }
    sigset_t pending;
    const bool is_interrupted = sigpending(&pending) == 0 && sigismember(&pending, SIGINT);
    if (!is_interrupted) {
        keep_unplotted(staging, folder, lab);
    }
    return false;
}

bool store_results(const char *folder, const LabResults *lab, const char *plot_format,
                   bool is_one_of_several) {
    Staging staging = begin_staging(folder);
    const bool is_stored =
        staging.path && stage_and_move(staging.path, folder, lab, plot_format, is_one_of_several);
    end_staging(&staging);
    return is_stored;
}

bool renew_pages(const char *folder) {
    const sigset_t signals = hold_signals();
    const int lock = lock_folder(folder, true);
    Text errors = {0}; // Each lab has already named any file that it could not read.
    Results results = read_results(folder, NULL, &errors);
    const bool is_written = results.lab_count == 0 || write_pages(folder, &results, NULL, write_in);
    results_free(&results);
    text_free(&errors);
    unlock_folder(lock);
    release_signals(&signals);
    return is_written;
}
