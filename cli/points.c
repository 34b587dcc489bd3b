#include "cli/points.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/files.h"
#include "base/installation.h"
#include "base/memory.h"
#include "base/numbers.h"

enum { MOST_POINTS = 100000 };

const char *part_name(Part part) {
    static const char *const names[PART_COUNT] = {"worksheet", "output", "goal"};
    return names[part];
}

bool parse_points(const char *typed, double *points) {
    char *plain = copy_string(typed);
    char *comma = strchr(plain, ',');
    const bool may_be_thousands = comma && strlen(comma + 1) == 3 && strtol(plain, NULL, 10) != 0;
    if (comma) {
        *comma = '.';
    }
    const bool is_read =
        !may_be_thousands && parse_real(plain, points) && fabs(*points) <= MOST_POINTS;
    free(plain);
    return is_read;
}

// "goal", or "03_local_memory.goal".
static bool names_part(const char *key) {
    const char *dot = strrchr(key, '.');
    const char *name = dot && is_lab_name(key) ? dot + 1 : key;
    for (Part part = 0; part < PART_COUNT; part++) {
        if (same_string(name, part_name(part))) {
            return true;
        }
    }
    return false;
}

static bool read_yes_or_no(const Points *points, const Entry *entry) {
    const bool is_yes = strcasecmp(entry->value, "yes") == 0;
    if (!is_yes && strcasecmp(entry->value, "no") != 0) {
        fail(STATUS_USAGE, "%s, line %zu: write yes or no, not '%s'", points->path, entry->line,
             entry->value);
    }
    return is_yes;
}

static void read_entry(Points *points, const Entry *entry) {
    double value = 0;
    if (value_of(&points->pairs, entry->key) != entry->value) {
        fail(STATUS_USAGE, "%s, line %zu: %s is set twice; keep one", points->path, entry->line,
             entry->key);
    } else if (same_string(entry->key, "personal_worksheets")) {
        points->has_personal_worksheets = read_yes_or_no(points, entry);
    } else if (same_string(entry->key, "goal_needs_gpu")) {
        points->goal_needs_gpu = read_yes_or_no(points, entry);
    } else if (same_string(entry->key, "show_answers")) {
        points->shows_answers = read_yes_or_no(points, entry);
    } else if (names_part(entry->key)) {
        if (!parse_points(entry->value, &value) || value < 0) {
            fail(STATUS_USAGE,
                 "%s, line %zu: write points from 0 to %d, such as 3 or 2.5, not '%s'",
                 points->path, entry->line, MOST_POINTS, entry->value);
        }
    } else if (!same_string(entry->key, "format")) {
        fail(STATUS_USAGE,
             "%s, line %zu: '%s' is not worksheet, output or goal, nor one lab's own, "
             "such as 03_local_memory.goal",
             points->path, entry->line, entry->key);
    }
}

static char *choose_file(const char *path, const char *private_folder) {
    if (path) {
        return copy_string(path);
    }
    char *own = private_folder ? join_path(private_folder, "points.txt") : NULL;
    if (own && is_file(own)) {
        return own;
    }
    free(own);
    return share_path("grading/points.txt");
}

Points load_points(const char *path, const char *private_folder) {
    Points points = {.path = choose_file(path, private_folder), .shows_answers = true};
    points.pairs = must_read_key_values(points.path);
    for (size_t i = 0; i < points.pairs.count; i++) {
        drop_comment(points.pairs.entries[i].value);
        read_entry(&points, &points.pairs.entries[i]);
    }
    for (Part part = 0; part < PART_COUNT; part++) {
        if (*value_of(&points.pairs, part_name(part)) == '\0') {
            fail(STATUS_USAGE, "%s needs a line such as `%s = 3`", points.path, part_name(part));
        }
    }
    return points;
}

void points_free(Points *points) {
    key_values_free(&points->pairs);
    free(points->path);
}

static bool is_about(const char *key, const char *lab) {
    return strncasecmp(key, lab, strlen(lab)) == 0 && key[strlen(lab)] == '.';
}

void note_unknown_labs(const Points *points, const Catalog *catalog) {
    for (size_t i = 0; i < points->pairs.count; i++) {
        const Entry *entry = &points->pairs.entries[i];
        bool is_known = !is_lab_name(entry->key);
        for (size_t k = 0; k < catalog->count; k++) {
            is_known |= is_about(entry->key, catalog->items[k].lab);
        }
        if (!is_known) {
            note("%s, line %zu has no effect: `warplab list` shows no lab that %s could be about",
                 points->path, entry->line, entry->key);
        }
    }
}

double points_for(const Points *points, const Exercise *exercise, Part part) {
    const char *value = value_of(&points->pairs, part_name(part));
    for (size_t i = 0; i < points->pairs.count; i++) {
        const Entry *entry = &points->pairs.entries[i];
        if (is_about(entry->key, exercise->lab) && ends_with(entry->key, part_name(part))) {
            value = entry->value;
        }
    }
    double worth = 0;
    const bool has_part = part != PART_WORKSHEET || exercise->questions;
    return has_part && parse_points(value, &worth) ? worth : 0;
}
