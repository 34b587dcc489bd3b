#include "results/folder.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/files.h"
#include "base/installation.h"
#include "base/memory.h"

#define CLAIMS_SUFFIX "_claims.csv"

char *table_file_stem(const char *lab, const char *table) {
    return same_string(table, "main") ? copy_string(lab) : format_string("%s_%s", lab, table);
}

char *table_path(const char *folder, const char *lab, const char *table) {
    char *stem = table_file_stem(lab, table);
    char *name = format_string("%s.csv", stem);
    char *path = join_path(folder, name);
    free(name);
    free(stem);
    return path;
}

// The folder of the shipped recording with this name, or NULL. `known` gets all of their names.
static char *find_shipped(const char *name, Text *known) {
    char *shipped = share_path("plots/recorded");
    char *found = NULL;
    Strings names = {0};
    list_folder(shipped, &names); // With none shipped, a folder still works.
    for (size_t i = 0; i < names.count; i++) {
        text_printf(known, "%s%s", i ? ", " : "", names.items[i]);
        if (!found && strcasecmp(names.items[i], name) == 0) {
            found = join_path(shipped, names.items[i]);
        }
    }
    strings_free(&names);
    free(shipped);
    return found;
}

char *find_recording(const char *name_or_folder) {
    Text known = {0};
    char *found = find_shipped(name_or_folder, &known);
    if (found && is_folder(name_or_folder)) {
        note("'%s' means the shipped recording; for the folder here, write ./%s", name_or_folder,
             name_or_folder);
    } else if (is_folder(name_or_folder)) {
        found = copy_string(name_or_folder);
    } else if (!found) {
        note("'%s' is neither a results folder nor a recording (%s)", name_or_folder,
             text_string(&known));
    }
    text_free(&known);
    if (!found) {
        exit(STATUS_USAGE);
    }
    return found;
}

bool names_a_recording(const char *name_or_folder) {
    Text known = {0};
    char *shipped = find_shipped(name_or_folder, &known);
    const bool is_found = shipped || is_folder(name_or_folder);
    free(shipped);
    text_free(&known);
    return is_found;
}

// Some cluster file systems have no locks. There, same_run still tells if two runs got mixed.
int lock_folder(const char *folder, bool for_writing) {
    const int lock = open(folder, O_RDONLY | O_CLOEXEC);
    if (lock >= 0) {
        (void)flock(lock, for_writing ? LOCK_EX : LOCK_SH);
    }
    return lock;
}

void unlock_folder(int lock) {
    if (lock >= 0) {
        close(lock);
    }
}

bool same_run(const CsvTable *a, const CsvTable *b, Text *error) {
    static const char *const keys[] = {"lab", "gpu", "date", "copy_gb_s"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (!same_string(csv_get(a, keys[i]), csv_get(b, keys[i]))) {
            text_printf(error,
                        "%s:%zu: its '# %s:' line differs from that of %s, so they come from two "
                        "runs; keep each run in a folder of its own",
                        b->path, csv_key_line(b, keys[i]), keys[i], a->path);
            return false;
        }
    }
    return true;
}

// The names come from a file, so they may hold nothing that could lead out of the folder.
static bool read_tables(const char *folder, const char *name, LabResults *lab, Text *error) {
    const char *list = csv_get(&lab->claims, "tables");
    bool is_good = same_string(csv_get(&lab->claims, "lab"), name) &&
                   list[strspn(list, "abcdefghijklmnopqrstuvwxyz0123456789_ ")] == '\0';
    if (!is_good) {
        text_printf(error, "%s:1: its '# lab:' or '# tables:' line is wrong; run the lab again",
                    lab->claims.path);
    }
    char *tables = copy_string(list);
    char *rest = NULL;
    for (const char *table = strtok_r(tables, " ", &rest); table && is_good;
         table = strtok_r(NULL, " ", &rest)) {
        char *path = table_path(folder, name, table);
        lab->tables = grow_array(lab->tables, lab->table_count, sizeof *lab->tables);
        CsvTable *csv = &lab->tables[lab->table_count++];
        is_good = csv_read(path, csv, error) && same_run(&lab->claims, csv, error);
        if (is_good) {
            csv_set(csv, "table", table);
        }
        free(path);
    }
    free(tables);
    return is_good;
}

static void add_lab(const char *folder, const char *name, Results *results, Text *errors) {
    LabResults lab = {0};
    char *path = table_path(folder, name, "claims");
    if (csv_read(path, &lab.claims, errors) && read_tables(folder, name, &lab, errors)) {
        results->labs = grow_array(results->labs, results->lab_count, sizeof lab);
        results->labs[results->lab_count++] = lab;
    } else {
        text_add(errors, "\n");
        strings_add(&results->left_out, name);
        lab_results_free(&lab);
    }
    free(path);
}

Results read_results(const char *folder, const Strings *only, Text *errors) {
    Results results = {0};
    Strings names = {0};
    if (!list_folder(folder, &names)) {
        text_printf(errors, "%s: cannot be read (%s)\n", folder, strerror(errno));
    }
    for (size_t i = 0; i < names.count; i++) {
        char *name = names.items[i];
        if (isdigit((unsigned char)name[0]) && ends_with(name, CLAIMS_SUFFIX)) {
            name[strlen(name) - strlen(CLAIMS_SUFFIX)] = '\0';
            if (!only || strings_contain(only, name)) {
                add_lab(folder, name, &results, errors);
            }
        }
    }
    strings_free(&names);
    return results;
}

void lab_results_free(LabResults *lab) {
    csv_free(&lab->claims);
    for (size_t i = 0; i < lab->table_count; i++) {
        csv_free(&lab->tables[i]);
    }
    free(lab->tables);
    *lab = (LabResults){0};
}

void results_free(Results *results) {
    for (size_t i = 0; i < results->lab_count; i++) {
        lab_results_free(&results->labs[i]);
    }
    free(results->labs);
    strings_free(&results->left_out);
    *results = (Results){0};
}
