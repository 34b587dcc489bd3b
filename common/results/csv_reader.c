// Reads a results file, also after a trip through a spreadsheet. It forgives how things are
// spelled (separators, quotes, line ends, decimal commas), and the checksum then proves that no
// value has changed.
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/csv_row.h"
#include "base/decode.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "results/csv_table.h"

enum { MOST_BYTES = 16 << 20, MOST_COLUMNS = 200, MOST_LINE_BYTES = 4096 };

typedef struct {
    CsvTable *csv;
    Text *error;
    size_t line; // Counting from 1.
    char separator;
    bool has_format;
    int64_t declared_rows;
    char checksum[16];
    size_t checksum_line;
} Reader;

PRINTF_LIKE(2, 3) static bool refuse(const Reader *reader, const char *format, ...) {
    text_printf(reader->error, "%s:%zu: ", reader->csv->path, reader->line);
    va_list values;
    va_start(values, format);
    text_vprintf(reader->error, format, values);
    va_end(values);
    return false;
}

// A terminal would obey a control code, and XML forbids U+FFFE and U+FFFF.
static bool is_plain_character(const char *c) {
    const unsigned char first = (unsigned char)*c;
    const bool is_control = (first < ' ' && first != '\t') || first == 0x7F ||
                            (first == 0xC2 && (unsigned char)c[1] < 0xA0);
    return utf8_length(c) > 0 && !is_control && !starts_with(c, "\xEF\xBF\xBE") &&
           !starts_with(c, "\xEF\xBF\xBF");
}

// Splits the bytes into lines, and refuses what is not plain UTF-8 text.
static bool split_lines(Reader *reader, const Text *file, Strings *lines) {
    const char *c = text_string(file);
    const char *end = c + file->length;
    for (; c < end; reader->line++) {
        const char *start = c;
        for (; c < end && *c != '\n' && *c != '\r'; c += utf8_length(c)) {
            if (!is_plain_character(c)) {
                return refuse(reader, "this is not UTF-8 text, or holds a control code; " RESTORE);
            }
        }
        if (c - start > MOST_LINE_BYTES) {
            return refuse(reader, "a line of over %d bytes; " RESTORE, MOST_LINE_BYTES);
        }
        strings_add_owned(lines, format_string("%.*s", (int)(c - start), start));
        c += starts_with(c, "\r\n") ? 2 : 1;
    }
    return true;
}

// A line "sep=;" only tells Excel the separator.
static bool is_blank_line(const char *line) {
    const char *rest = starts_with(line, "sep=") ? line + 4 : line;
    return rest[strspn(rest, ",;\t\" ")] == '\0';
}

// "# key: value"
static bool is_key_line(const char *line) {
    return line[strspn(line, "\" ")] == '#';
}

// Column names hold no punctuation, so the first separator in the header is the file's.
static char find_separator(const Strings *lines) {
    for (size_t i = 0; i < lines->count; i++) {
        const char *found = strpbrk(lines->items[i], ",;\t");
        if (found && !is_blank_line(lines->items[i]) && !is_key_line(lines->items[i])) {
            return *found;
        }
    }
    return ',';
}

// A spreadsheet pads every line with empty cells, to the widest.
static size_t used_cells(const Strings *cells) {
    size_t count = cells->count;
    while (count > 0 && *cells->items[count - 1] == '\0') {
        count--;
    }
    return count;
}

static bool is_name(const char *name) {
    return *name && name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")] == '\0';
}

static bool store_key(Reader *reader, const char *key, const char *value) {
    int64_t format = 0;
    if (same_string(key, "format")) {
        reader->has_format = parse_integer(value, 1, INT64_MAX, &format);
        if (format > CSV_FORMAT) {
            return refuse(reader, "format %s is newer than this warplab reads (%d); update warplab",
                          value, CSV_FORMAT);
        }
    } else if (same_string(key, "rows")) {
        parse_integer(value, 0, INT32_MAX, &reader->declared_rows);
    } else if (same_string(key, "checksum")) {
        snprintf(reader->checksum, sizeof reader->checksum, "%s", value);
        reader->checksum_line = reader->line;
    } else if (reader->csv->keys.count == CSV_MOST_KEYS) {
        return refuse(reader, "more than %d '# key: value' lines; " RESTORE, CSV_MOST_KEYS);
    } else if (strings_contain(&reader->csv->keys, key)) {
        return refuse(reader, "a second '# %s:' line; " RESTORE, key);
    } else if (is_name(key)) {
        reader->csv->key_lines[reader->csv->keys.count] = reader->line;
        csv_set(reader->csv, key, value);
    }
    return true;
}

// A spreadsheet cuts such a line at its commas. Each had a space after it, unless it grouped
// digits.
static bool read_key_line(Reader *reader, const char *as_saved, const Strings *cells) {
    Text joined = {0};
    for (size_t i = 0; i < used_cells(cells); i++) {
        const char *cell = cells->items[i];
        char *tight =
            format_string("%s%c%s", i ? cells->items[i - 1] : "", reader->separator, cell);
        const bool is_grouped = isdigit((unsigned char)*cell) && strstr(as_saved, tight);
        text_printf(&joined, "%s%s", i == 0 ? "" : is_grouped ? "," : ", ", cell);
        free(tight);
    }
    char *line = text_release(&joined);
    char *key = line + strspn(line, "# ");
    char *colon = strchr(key, ':');
    bool is_good = true;
    if (colon) {
        *colon = '\0';
        is_good = store_key(reader, key, colon + 1 + strspn(colon + 1, " "));
    }
    free(line);
    return is_good;
}

static bool read_header(Reader *reader, const Strings *cells) {
    if (!reader->has_format) {
        return refuse(reader, "no '# format:' line comes before this one, so it is not a warplab "
                              "results file, or its '#' lines were lost; " RESTORE);
    }
    for (size_t i = 0; i < used_cells(cells); i++) {
        char *name = cells->items[i];
        for (char *c = name; *c; c++) {
            *c = (char)tolower((unsigned char)*c);
        }
        if (i == MOST_COLUMNS || !is_name(name) || strings_contain(&reader->csv->header, name)) {
            return refuse(reader, "'%s' cannot be the name of column %zu; " RESTORE, name, i + 1);
        }
        strings_add(&reader->csv->header, name);
    }
    return true;
}

static void restore_decimal_point(char *cell) {
    char *comma = strchr(cell, ',');
    double number = 0;
    if (comma) {
        *comma = '.';
        *comma = parse_real(cell, &number) ? '.' : ',';
    }
}

// "1,234" is a thousand times as much in some countries as in others.
static bool has_ambiguous_comma(const char *cell) {
    const size_t digits = strspn(cell, "0123456789");
    return digits >= 1 && digits <= 3 && *cell != '0' && cell[digits] == ',' &&
           strspn(cell + digits + 1, "0123456789") == 3 && cell[digits + 4] == '\0';
}

static bool read_cell(Reader *reader, char *cell) {
    if (strstr(cell, "&#") || strstr(cell, "]]>") || strchr(cell, '\\')) {
        return refuse(reader, "'%s' holds what gnuplot would read as markup; " RESTORE, cell);
    }
    if (reader->checksum_line == 0 && reader->separator != ';' && has_ambiguous_comma(cell)) {
        return refuse(reader,
                      "the comma in '%s' could mean two things; write the number with a "
                      "decimal point and no grouping",
                      cell);
    }
    restore_decimal_point(cell);
    // The writer puts an apostrophe before text that a spreadsheet would run as a formula.
    const bool is_guarded = cell[0] == '\'' && cell[1] && strchr("=+-@\t", cell[1]);
    strings_add(&reader->csv->cells, cell + is_guarded);
    return true;
}

static bool read_row(Reader *reader, const Strings *cells) {
    CsvTable *csv = reader->csv;
    const size_t columns = csv->header.count;
    if (cells->count < columns || used_cells(cells) > columns) {
        return refuse(reader, "%zu cells under %zu columns: the file is cut short or damaged; %s",
                      cells->count, columns, RESTORE);
    }
    const size_t row = csv_row_count(csv);
    csv->row_lines = grow_array(csv->row_lines, row, sizeof *csv->row_lines);
    csv->row_lines[row] = reader->line;
    bool is_good = true;
    for (size_t i = 0; i < columns && is_good; i++) {
        is_good = read_cell(reader, cells->items[i]);
    }
    return is_good;
}

static bool read_line(Reader *reader, const char *line) {
    Strings cells = {0};
    read_csv_row(&(CsvCursor){line, reader->separator}, &cells, NULL);
    const bool is_good = reader->csv->header.count > 0 ? read_row(reader, &cells)
                         : is_key_line(line)           ? read_key_line(reader, line, &cells)
                                                       : read_header(reader, &cells);
    strings_free(&cells);
    return is_good;
}

static bool check_whole(Reader *reader, bool ends_with_newline) {
    CsvTable *csv = reader->csv;
    const size_t rows = csv_row_count(csv);
    if (csv->header.count == 0) {
        return refuse(reader, "the file ends before its header: it is cut short; " RESTORE);
    }
    if (reader->declared_rows < 0) {
        return refuse(reader, "there is no '# rows:' line with a count; " RESTORE);
    }
    if (rows != (size_t)reader->declared_rows) {
        return refuse(reader, "%zu rows where '# rows:' says %zu: %s; " RESTORE, rows,
                      (size_t)reader->declared_rows,
                      rows < (size_t)reader->declared_rows ? "it is cut short" : "some were added");
    }
    char checksum[sizeof reader->checksum];
    snprintf(checksum, sizeof checksum, "%08x", csv_checksum(csv));
    csv->is_edited = reader->checksum_line == 0;
    if (csv->is_edited || same_string(checksum, reader->checksum)) {
        return true;
    }
    if (!ends_with_newline) {
        return refuse(reader, "the last line is cut short, or a value has changed; " RESTORE);
    }
    reader->line = reader->checksum_line;
    return refuse(reader, "the values do not match the checksum: a spreadsheet has rounded, sorted "
                          "or renamed something; " RESTORE ". If you edited it on purpose, delete "
                          "this line, and it will be shown as edited");
}

bool csv_parse(const char *path, const char *bytes, size_t count, CsvTable *csv, Text *error) {
    csv->path = copy_string(path);
    csv->key_lines = allocate(CSV_MOST_KEYS, sizeof *csv->key_lines);
    Reader reader = {.csv = csv, .error = error, .line = 1, .declared_rows = -1};
    Text file = {0};
    Strings lines = {0};
    bool is_good =
        decode_bytes(bytes, count, &file)
            ? split_lines(&reader, &file, &lines)
            : refuse(&reader, "it is not in the encoding that it says; save it as 'CSV UTF-8'");
    reader.separator = find_separator(&lines);
    for (size_t i = 0; is_good && i < lines.count; i++) {
        reader.line = i + 1;
        is_good = is_blank_line(lines.items[i]) || read_line(&reader, lines.items[i]);
    }
    is_good =
        is_good && check_whole(&reader, ends_with(file.bytes, "\n") || ends_with(file.bytes, "\r"));
    strings_free(&lines);
    text_free(&file);
    return is_good;
}

bool csv_read(const char *path, CsvTable *csv, Text *error) {
    Text file = {0};
    bool is_good = read_file(path, MOST_BYTES, &file);
    if (is_good) {
        is_good = csv_parse(path, text_string(&file), file.length, csv, error);
    } else {
        text_printf(error, "%s: cannot be read (%s); " RESTORE, path, strerror(errno));
    }
    text_free(&file);
    return is_good;
}
