#include "results/print_words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "base/memory.h"
#include "base/numbers.h"

typedef struct {
    const char *suffix;
    const char *unit;
    const char *quantity; // What an axis calls a column that is named only "measured".
} Unit;

static const Unit units[] = {
    {"_gb_s", "GB/s", "bandwidth"},
    {"_gflop_s", "GFLOP/s", "arithmetic rate"},
    {"_tflop_s", "TFLOP/s", "arithmetic rate"},
    {"_ms", "ms", "time"},
    {"_ns", "ns", "time"},
    {"_clocks", "clocks", "time"},
    {"_pct", "%", "share"},
    {"_bytes", "bytes", "size"},
    {"_floats", "floats", "size"},
    {"_words", "words", "size"},
    {"_elements", "elements", "size"},
};

typedef struct {
    const char *terse, *plain;
} Wording;

// Words within a column's name.
static const Wording words[] = {
    {"a", "per"},   {"an", "per"},  {"sm", "SM"},   {"smem", "shared memory"}, {"api", "API"},
    {"npp", "NPP"}, {"l1", "L1"},   {"l2", "L2"},   {"carveout", "carve-out"}, {"flop", "FLOP"},
    {"n", "N"},     {"fma", "FMA"}, {"cub", "CUB"}, {"cublas", "cuBLAS"},      {"m", "M"},
    {"k", "K"},
};

// Columns whose words do not explain themselves.
static const Wording headings[] = {
    {"naive_blocks", "blocks by plain division"},
    {"local_bytes", "local memory (bytes)"},
    {"largest_bytes", "largest request (bytes)"},
    {"block_wavefronts", "wavefronts per block"},
    {"block_sectors", "sectors per block"},
    {"block_lines", "lines per block"},
    {"l1_passes", "passes through L1"},
    {"littles_law_gb_s", "Little's law (GB/s)"},
    {"littles_law_pct", "Little's law (%)"},
    {"block_warps", "warps per block"},
    {"block_registers", "registers per block"},
    {"column_wavefronts", "wavefronts per column"},
    {"busiest_sm_blocks", "blocks on the busiest SM"},
    {"predicted_hit_pct", "predicted L1 hits (%)"},
    {"floor_ms", "plain copy (ms)"},
    {"predicted_pixels", "predicted by FFT"},
    {"counted_pixels", "counted by FFT"},
    {"predicted_error_ppm", "predicted by FFT (ppm)"},
    {"measured_error_ppm", "measured by FFT (ppm)"},
    {"direct_error_ppm", "direct (ppm)"},
    {"size_kib", "size (KiB)"},
    {"fmas_per_thread", "FMAs per thread"},
    {"grid_blocks", "blocks in the grid"},
    {"long_pct", "long items (%)"},
    {"opt_in", "opt-in"},
};

// Columns whose headings are too terse to stand alone on an axis.
static const Wording axis_labels[] = {
    {"counted_blocks", "resident blocks per SM"},
    {"smem_bytes", "shared memory per block (bytes)"},
    {"achieved_pct", "achieved occupancy (%)"},
    {"measured_pct", "share of the ceiling (%)"},
    {"written_pct", "output written (%)"},
    {"threads", "threads per block"},
    {"registers", "registers per thread"},
    {"effective_tflop_s", "effective rate (TFLOP/s)"},
    {"size", "filter size (N x N)"},
    {"counted_pixels", "pixels that the FFT spoils"},
    {"measured_error_ppm", "the FFT's error (ppm)"},
    {"length", "items in the list"},
    {"group", "threads per group"},
};

// How some cells end in the files.
static const Wording endings[] = {
    {"1 tables an SM", "1 table per SM"}, {" an SM", " per SM"},
    {" a block", " per block"},           {" a thread", " per thread"},
    {"s a request", "s per request"},     {"s a load", "s per load"},
    {"s a warp", "s per warp"},
};

static const char *look_up(const Wording *list, size_t count, const char *terse) {
    for (size_t i = 0; i < count; i++) {
        if (same_string(terse, list[i].terse)) {
            return list[i].plain;
        }
    }
    return NULL;
}

static const Unit *unit_of(const char *column) {
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (ends_with(column, units[i].suffix)) {
            return &units[i];
        }
    }
    return NULL;
}

char *column_heading(const char *column) {
    const char *whole = look_up(headings, COUNT_OF(headings), column);
    if (whole) {
        return copy_string(whole);
    }
    const Unit *unit = unit_of(column);
    char *name = copy_string(column);
    name[strlen(name) - (unit ? strlen(unit->suffix) : 0)] = '\0';
    Text heading = {0};
    char *rest = NULL;
    for (const char *word = strtok_r(name, "_", &rest); word; word = strtok_r(NULL, "_", &rest)) {
        const char *plain = look_up(words, COUNT_OF(words), word);
        text_add(&heading, heading.length ? " " : "");
        text_add_printable(&heading, plain ? plain : word);
    }
    if (unit) {
        text_printf(&heading, " (%s)", unit->unit);
    }
    free(name);
    return text_release(&heading);
}

char *axis_label(const char *column) {
    const char *whole = look_up(axis_labels, COUNT_OF(axis_labels), column);
    if (whole) {
        return copy_string(whole);
    }
    const Unit *unit = unit_of(column);
    if (unit && starts_with(column, "measured") &&
        same_string(column + strlen("measured"), unit->suffix)) {
        return format_string("%s (%s)", unit->quantity, unit->unit);
    }
    return column_heading(column);
}

void set_true_name(CsvTable *csv, const char *column, const char *name) {
    char *key = format_string("chart_name_%s", column);
    csv_set(csv, key, name);
    free(key);
}

const char *true_name(const CsvTable *csv, const char *column) {
    char *key = format_string("chart_name_%s", column);
    const char *name = csv_get(csv, key);
    free(key);
    return *name ? name : column;
}

bool charts_a_bound(const CsvTable *csv) {
    const char *column = csv_get(csv, "chart_predicted");
    return starts_with(column, "floor_") || starts_with(column, "roof_");
}

char *display_cell(const char *cell) {
    double number = 0;
    if (parse_real(cell, &number)) {
        return format_string(fabs(number) >= 1000 && fabs(number) < 1e12 ? "%.0f" : "%.4g", number);
    }
    Text text = {0};
    text_add_printable(&text, *cell ? cell : "-");
    char *shown = text_release(&text);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (ends_with(shown, endings[i].terse)) {
            const int kept = (int)(strlen(shown) - strlen(endings[i].terse));
            char *plain = format_string("%.*s%s", kept, shown, endings[i].plain);
            free(shown);
            return plain;
        }
    }
    return shown;
}

bool lists_word(const char *list, const char *word) {
    const size_t length = strlen(word);
    for (; *list; list += strcspn(list, " "), list += strspn(list, " ")) {
        if (strcspn(list, " ") == length && starts_with(list, word)) {
            return true;
        }
    }
    return false;
}
