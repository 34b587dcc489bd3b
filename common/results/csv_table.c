#include "results/csv_table.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "base/files.h"
#include "base/numbers.h"

enum { NUMBER_BYTES = 32 };

static void spell_number(double value, char spelled[NUMBER_BYTES]) {
    if (!isfinite(value)) {
        spelled[0] = '\0';
    } else if (value == floor(value) && fabs(value) < 1e12) {
        snprintf(spelled, NUMBER_BYTES, "%lld", (long long)value);
    } else {
        snprintf(spelled, NUMBER_BYTES, "%.6g", value);
    }
}

static double number_or_nan(const char *string) {
    double value = NAN;
    return string && parse_real(string, &value) ? value : NAN;
}

double as_stored(double value) {
    char spelled[NUMBER_BYTES];
    spell_number(value, spelled);
    return number_or_nan(spelled);
}

static size_t position(const Strings *strings, const char *string) {
    size_t i = 0;
    while (i < strings->count && !same_string(strings->items[i], string)) {
        i++;
    }
    return i;
}

// These lines are not quoted, so a spreadsheet splits them at separators. No piece may look like a
// formula to it. And gnuplot would pass "&#" and "]]>" into an SVG file as markup, and read a
// backslash as the start of any character's code.
static char *safe_value(const char *value) {
    Text printable = {0};
    Text safe = {0};
    text_add_printable(&printable, value);
    for (const char *c = text_string(&printable); *c; c++) {
        text_add_bytes(&safe, *c == '"' ? "'" : *c == '\\' ? "/" : c, 1);
        if ((strchr(",;", *c) && c[1] && strchr("=+-@", c[1])) || starts_with(c, "&#") ||
            starts_with(c, "]>")) {
            text_add(&safe, " ");
        }
    }
    text_free(&printable);
    return text_release(&safe);
}

void csv_set(CsvTable *csv, const char *key, const char *value) {
    char *safe = safe_value(value);
    const size_t i = position(&csv->keys, key);
    if (i < csv->values.count) {
        free(csv->values.items[i]);
        csv->values.items[i] = safe;
    } else {
        strings_add(&csv->keys, key);
        strings_add(&csv->values, safe);
        free(safe);
    }
}

void csv_set_owned(CsvTable *csv, const char *key, char *value) {
    csv_set(csv, key, value);
    free(value);
}

void csv_set_number(CsvTable *csv, const char *key, double value) {
    char spelled[NUMBER_BYTES];
    spell_number(value, spelled);
    csv_set(csv, key, spelled);
}

const char *csv_get(const CsvTable *csv, const char *key) {
    const size_t i = position(&csv->keys, key);
    return i < csv->keys.count ? csv->values.items[i] : "";
}

double csv_get_number(const CsvTable *csv, const char *key) {
    return number_or_nan(csv_get(csv, key));
}

size_t csv_key_line(const CsvTable *csv, const char *key) {
    const size_t i = position(&csv->keys, key);
    return csv->key_lines && i < CSV_MOST_KEYS && csv->key_lines[i] ? csv->key_lines[i] : 1;
}

void csv_add_number(CsvTable *csv, double value) {
    char spelled[NUMBER_BYTES];
    spell_number(value, spelled);
    strings_add(&csv->cells, spelled);
}

size_t csv_row_count(const CsvTable *csv) {
    return csv->header.count ? csv->cells.count / csv->header.count : 0;
}

const char *csv_cell(const CsvTable *csv, size_t row, const char *column) {
    const size_t i = position(&csv->header, column);
    return i < csv->header.count ? csv->cells.items[row * csv->header.count + i] : NULL;
}

double csv_number(const CsvTable *csv, size_t row, const char *column) {
    return number_or_nan(csv_cell(csv, row, column));
}

// FNV-1a, over all but the characters that a spreadsheet may add or drop.
static uint32_t hash_string(uint32_t hash, const char *string) {
    for (const char *c = string; *c; c++) {
        if (*c != ' ' && *c != ',' && *c != ';') {
            hash = (hash ^ (unsigned char)*c) * 16777619U;
        }
    }
    return (hash ^ (hash >> 15)) * 16777619U;
}

// Most cells are whole numbers that are already spelled as they would be here.
static uint32_t hash_value(uint32_t place, const char *name, const char *value) {
    const size_t digits = strspn(value, "0123456789");
    const bool is_plain = !value[digits] && digits <= 12 && *value != '0';
    const double number = is_plain ? NAN : number_or_nan(value);
    char spelled[NUMBER_BYTES];
    if (!isnan(number)) {
        snprintf(spelled, sizeof spelled, "%.12g", number + 0.0);
        value = spelled;
    }
    return hash_string(hash_string(2166136261U + place, name), value);
}

uint32_t csv_checksum(const CsvTable *csv) {
    uint32_t sum = 0;
    for (size_t i = 0; i < csv->keys.count; i++) {
        sum += hash_value(0, csv->keys.items[i], csv->values.items[i]);
    }
    const size_t columns = csv->header.count;
    for (size_t i = 0; i < csv->cells.count; i++) {
        const uint32_t row = (uint32_t)(i / columns);
        sum += hash_value((row + 1) << 8, csv->header.items[i % columns], csv->cells.items[i]);
    }
    return sum;
}

static void write_cell(Text *out, const char *cell, bool ends_row) {
    if (isnan(number_or_nan(cell))) {
        text_add_csv(out, cell);
    } else {
        text_add(out, cell);
    }
    text_add(out, ends_row ? "\n" : ",");
}

static void write_rows(Text *out, const Strings *cells, size_t columns) {
    for (size_t i = 0; i < cells->count; i++) {
        write_cell(out, cells->items[i], (i + 1) % columns == 0);
    }
}

void csv_write(const CsvTable *csv, Text *out) {
    text_printf(out, "# format: %d\n", CSV_FORMAT);
    for (size_t i = 0; i < csv->keys.count; i++) {
        text_printf(out, "# %s: %s\n", csv->keys.items[i], csv->values.items[i]);
    }
    text_printf(out, "# rows: %zu\n", csv_row_count(csv));
    if (!csv->is_edited) {
        text_printf(out, "# checksum: %08x\n", csv_checksum(csv));
    }
    write_rows(out, &csv->header, csv->header.count);
    write_rows(out, &csv->cells, csv->header.count);
}

bool csv_save(const CsvTable *csv, const char *path) {
    Text out = {0};
    csv_write(csv, &out);
    const bool is_written = write_file(path, out.bytes, out.length);
    text_free(&out);
    return is_written;
}

static bool all_agree(const CsvTable *const *csvs, size_t count, const char *key) {
    bool agree = true;
    for (size_t i = 1; i < count; i++) {
        agree &= same_string(csv_get(csvs[i], key), csv_get(csvs[0], key));
    }
    return agree;
}

static void add_merged_rows(const CsvTable *csv, CsvTable *merged) {
    for (size_t row = 0; row < csv_row_count(csv); row++) {
        strings_add(&merged->cells, csv_get(csv, "lab"));
        strings_add(&merged->cells, csv_get(csv, "table"));
        for (size_t column = 2; column < merged->header.count; column++) {
            const char *cell = csv_cell(csv, row, merged->header.items[column]);
            strings_add(&merged->cells, cell ? cell : "");
        }
    }
}

void csv_write_merged(const CsvTable *const *csvs, size_t count, Text *out) {
    CsvTable merged = {0};
    for (size_t i = 0; count > 0 && i < csvs[0]->keys.count; i++) {
        const char *key = csvs[0]->keys.items[i];
        if (all_agree(csvs, count, key) || same_string(key, "date")) {
            csv_set(&merged, key, csv_get(csvs[0], key));
        }
    }
    strings_add(&merged.header, "lab");
    strings_add(&merged.header, "table");
    for (size_t i = 0; i < count; i++) {
        merged.is_edited |= csvs[i]->is_edited;
        for (size_t column = 0; column < csvs[i]->header.count; column++) {
            if (!strings_contain(&merged.header, csvs[i]->header.items[column])) {
                strings_add(&merged.header, csvs[i]->header.items[column]);
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        add_merged_rows(csvs[i], &merged);
    }
    csv_write(&merged, out);
    csv_free(&merged);
}

void csv_free(CsvTable *csv) {
    strings_free(&csv->keys);
    strings_free(&csv->values);
    strings_free(&csv->header);
    strings_free(&csv->cells);
    free(csv->path);
    free(csv->key_lines);
    free(csv->row_lines);
    *csv = (CsvTable){0};
}
