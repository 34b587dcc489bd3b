#include "cli/grade/gradebook.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/escape.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "cli/grade/names.h"

#define COMMENT_COLUMN "Feedback comments"

static const char digits[] = "0123456789";

static bool has_column(const SheetRow *header, const char *name) {
    return column_named(header, name) != SIZE_MAX;
}

static bool is_header(const SheetRow *row) {
    return has_column(row, "Identifier") ||
           (has_column(row, "ID") && (has_column(row, "Student") || has_column(row, "LastName")));
}

// As in "10,00" or "1,000.00": the last point or comma starts the decimals. NAN if it is no number.
static double number_in(const char *cell) {
    Text plain = {0};
    for (const char *c = cell; *c; c++) {
        const bool is_mark = *c == '.' || *c == ',';
        if (is_mark ? !strpbrk(c + 1, ".,") : *c != ' ') {
            text_add_bytes(&plain, is_mark ? "." : c, 1);
        }
    }
    double number = 0;
    const bool is_number = parse_real(text_string(&plain), &number);
    text_free(&plain);
    return is_number ? number : NAN;
}

static void require_column(const Gradebook *book, const char *name) {
    if (!has_column(book->sheet.rows, name)) {
        fail(STATUS_USAGE, "%s has no column '%s', which %s needs to take it back; export it again",
             book->path, name, book->system == SYSTEM_CANVAS ? "Canvas" : "Moodle");
    }
}

static void enrol(Gradebook *book, SheetRow *row, char *name, const char *number) {
    static const char *const logins[] = {"SIS User ID",   "SIS Login ID", "Integration ID",
                                         "Email address", "ID number",    "Username"};
    if (!*number) {
        fail(STATUS_USAGE,
             "%s, line %zu has no student's ID; take that row out, or export the file again",
             book->path, row->line);
    }
    if (number[strspn(number, digits)] != '\0') {
        Text shown = {0};
        text_add_printable(&shown, number);
        fail(STATUS_USAGE,
             "%s, line %zu: the ID '%.40s' is not plain digits, so a spreadsheet has probably "
             "changed it; export the file again",
             book->path, row->line, text_string(&shown));
    }
    for (size_t i = 0; i < book->count; i++) {
        if (same_string(book->roster[i].number, number)) {
            fail(STATUS_USAGE, "%s: lines %zu and %zu have the same ID; export the file again",
                 book->path, book->roster[i].row->line, row->line);
        }
    }
    book->roster = grow_array(book->roster, book->count, sizeof(Enrolled));
    Enrolled *enrolled = &book->roster[book->count++];
    *enrolled = (Enrolled){.row = row, .number = number};
    enrolled->name = name;
    for (size_t i = 0; i < COUNT_OF(logins); i++) {
        const char *login = sheet_cell(row, column_named(book->sheet.rows, logins[i]));
        if (*login) {
            strings_add(&enrolled->logins, login);
        }
    }
}

static void read_moodle(Gradebook *book) {
    const SheetRow *header = book->sheet.rows;
    require_column(book, "Grade");
    require_column(book, "Last modified (grade)");
    if (has_column(header, "Scale")) {
        fail(STATUS_USAGE, "%s is graded on a scale; set the assignment's grade type to Point",
             book->path);
    }
    book->column = column_named(header, "Grade");
    for (SheetRow *row = book->sheet.rows + 1; row < header + book->sheet.count; row++) {
        const char *id = sheet_cell(row, column_named(header, "Identifier")); // "Participant 123"
        const char *name = sheet_cell(row, column_named(header, "Full name"));
        if (*id || *name) {
            enrol(book, row, copy_string(*name ? name : id), id + strcspn(id, digits));
            book->roster[book->count - 1].most =
                number_in(sheet_cell(row, column_named(header, "Maximum Grade")));
        }
    }
}

// Canvas heads an assignment's column "Title (123)". It may be named by either half, or by both.
static bool is_called(const char *heading, const char *name) {
    const char *open = strrchr(heading, '(');
    const size_t length = strlen(name);
    return strcasecmp(heading, name) == 0 ||
           (open == heading + length + 1 && strncasecmp(heading, name, length) == 0) ||
           (strlen(open) == length + 2 && starts_with(open + 1, name));
}

static bool has_no_marks(const Gradebook *book, size_t column) {
    bool is_empty = true;
    for (size_t i = 0; i < book->count; i++) {
        is_empty &= !strpbrk(sheet_cell(book->roster[i].row, column), digits);
    }
    return is_empty;
}

// The one that was named; or the only one; or the only unmarked one that is worth as much.
static size_t choose_assignment(Gradebook *book, const SheetRow *worth, const char *name,
                                double points) {
    const Strings *headings = &book->sheet.rows->cells;
    Text all = {0};
    size_t count = 0;
    size_t fitting = 0;
    size_t chosen = 0;
    for (size_t i = 0; i < headings->count; i++) {
        if (fnmatch("* ([0-9]*)", headings->items[i], 0) != 0 || *sheet_cell(worth, i) == '(') {
            continue; // A total's points are "(read only)".
        }
        text_add(&all, "\n  ");
        text_add_printable(&all, headings->items[i]);
        const bool fits =
            name ? is_called(headings->items[i], name)
                 : has_no_marks(book, i) && fabs(number_in(sheet_cell(worth, i)) - points) < 0.005;
        chosen = fits || count == 0 ? i : chosen;
        fitting += fits;
        count++;
    }
    if (count == 0) {
        fail(STATUS_USAGE,
             "%s has no assignment's column; publish the assignment, and export again", book->path);
    }
    if (fitting != 1 && (name || count > 1)) {
        fail(STATUS_USAGE, "say with --column which assignment of %s gets the marks; it has:%s",
             book->path, text_string(&all));
    }
    text_free(&all);
    book->is_column_inferred = !name && count > 1;
    return chosen;
}

static void read_canvas(Gradebook *book, const char *column, double points) {
    const SheetRow *header = book->sheet.rows;
    const size_t id = column_named(header, "ID");
    const bool has_two_names = column_named(header, "LastName") == 0;
    require_column(book, "Section");
    if (has_two_names ? id != 2 : id != 1 || column_named(header, "Student") != 0) {
        fail(STATUS_USAGE,
             "%s must start with the columns Student and ID for Canvas to take it "
             "back; export it again",
             book->path);
    }
    const SheetRow *worth = &(SheetRow){0};
    for (SheetRow *row = book->sheet.rows + 1; row < header + book->sheet.count; row++) {
        if (strstr(sheet_cell(row, 0), "Points Possible")) {
            worth = row;
        } else if (*sheet_cell(row, 0) || *sheet_cell(row, id)) {
            enrol(book, row,
                  format_string("%s%s%s", sheet_cell(row, 0), has_two_names ? ", " : "",
                                has_two_names ? sheet_cell(row, 1) : ""),
                  sheet_cell(row, id));
        }
    }
    book->column = book->count > 0 ? choose_assignment(book, worth, column, points) : 0;
    for (size_t i = 0; i < book->count; i++) {
        book->roster[i].most = number_in(sheet_cell(worth, book->column));
    }
}

Gradebook read_gradebook(const char *path, const char *column, double points) {
    Gradebook book = {.path = path, .sheet = read_sheet(path, is_header)};
    if (book.sheet.count == 0) {
        fail(STATUS_USAGE,
             "%s is neither Canvas's gradebook export, with the columns Student, ID and Section, "
             "nor a Moodle assignment's grading worksheet in English, with Identifier and Grade",
             path);
    }
    book.system = has_column(book.sheet.rows, "Identifier") ? SYSTEM_MOODLE : SYSTEM_CANVAS;
    if (book.system == SYSTEM_MOODLE) {
        read_moodle(&book);
    } else {
        read_canvas(&book, column, points);
    }
    if (book.count == 0) {
        fail(STATUS_USAGE, "%s lists no students; export it again", path);
    }
    return book;
}

void gradebook_free(Gradebook *gradebook) {
    for (size_t i = 0; i < gradebook->count; i++) {
        free(gradebook->roster[i].name);
        strings_free(&gradebook->roster[i].logins);
    }
    free(gradebook->roster);
    sheet_free(&gradebook->sheet);
}

// In a word of unknown encoding, a run of bytes beyond ASCII may stand for any letters beyond it.
static bool may_be_same_word(const char *word, const char *listed) {
    if (is_utf8(listed)) {
        return is_utf8(word) ? same_name(word, listed) : may_be_same_word(listed, word);
    }
    Text pattern = {0};
    for (const char *c = listed; *c; c++) {
        if ((unsigned char)*c < 0x80) {
            text_printf(&pattern, "\\%c", *c);
        } else if (c == listed || (unsigned char)c[-1] < 0x80) {
            text_add(&pattern, "*[! -~]*");
        }
    }
    const bool is_match = fnmatch(text_string(&pattern), word, 0) == 0;
    text_free(&pattern);
    return is_match;
}

// Without the characters that Moodle keeps out of a folder's name, as in O'Brien.
static Strings words_of(const char *name) {
    Strings words = {0};
    Text word = {0};
    for (const char *c = name; *c; c++) {
        text_add_bytes(&word, c, !strchr(" _-,.'\"`&<>|:/\\", *c));
        if (word.length > 0 && strchr(" _-,", c[1])) {
            strings_add_owned(&words, text_release(&word));
        }
    }
    text_free(&word);
    return words;
}

// One name may have more words, such as a middle name, but must have all of the other's. A single
// word is not enough for that, since the group A is not Mary A Smith.
static bool resembles(const char *name, const char *enrolled) {
    Strings words = words_of(name);
    Strings listed = words_of(enrolled);
    size_t shared = 0;
    for (size_t i = 0; i < words.count; i++) {
        for (size_t k = 0; k < listed.count; k++) {
            if (may_be_same_word(words.items[i], listed.items[k])) {
                *listed.items[k] = '\0'; // It is used up.
                shared++;
                break;
            }
        }
    }
    const bool is_match = (shared == words.count || shared == listed.count) &&
                          (shared > 1 || words.count == listed.count);
    strings_free(&listed);
    strings_free(&words);
    return is_match;
}

static Enrolled *row_with_number(const Gradebook *book, const Student *student) {
    for (size_t i = 0; i < book->count && !student->is_anonymous; i++) {
        if (same_string(student->number, book->roster[i].number)) {
            return &book->roster[i];
        }
    }
    return NULL;
}

bool has_anothers_number(const Gradebook *gradebook, const Student *student) {
    const Enrolled *enrolled = row_with_number(gradebook, student);
    // Where students are anonymous, the folder Participant_15 has the row "Participant 15".
    return gradebook->system == SYSTEM_MOODLE && student->system == SYSTEM_MOODLE && enrolled &&
           !resembles(student->owner, enrolled->name) && !resembles(student->name, enrolled->name);
}

// How much of the login the row accounts for; 0 if it is another's row.
static size_t likeness(const Enrolled *enrolled, const Download *download, const char *login) {
    size_t best = same_name(login, enrolled->name) ? strlen(login) : 0;
    for (size_t i = 0; i < enrolled->logins.count; i++) {
        const char *known = enrolled->logins.items[i];
        const size_t wanted = strchr(login, '@') ? strlen(known) : strcspn(known, "@");
        char *id = format_string("%.*s", (int)wanted, known);
        best = wanted > best && is_login_for(download, login, id) ? wanted : best;
        free(id);
    }
    return best;
}

// NULL if two of their logins lead to different rows, as after a mistyped student ID.
static Enrolled *row_by_logins(const Gradebook *book, const Download *download,
                               const Strings *logins) {
    Enrolled *agreed = NULL;
    for (size_t i = 0; i < logins->count; i++) {
        Enrolled *match = NULL;
        size_t best = 0;
        for (size_t k = 0; k < book->count; k++) {
            const size_t length = likeness(&book->roster[k], download, logins->items[i]);
            match = length > best ? &book->roster[k] : length == best ? NULL : match;
            best = length > best ? length : best;
        }
        if (match && agreed && match != agreed) {
            return NULL;
        }
        agreed = match ? match : agreed;
    }
    return agreed;
}

void match_roster(Gradebook *gradebook, Download *download) {
    const size_t status = column_named(gradebook->sheet.rows, "Status");
    for (size_t i = 0; i < download->count; i++) {
        const Student *student = &download->students[i];
        Enrolled *match = student->system == gradebook->system
                              ? row_with_number(gradebook, student)
                              : row_by_logins(gradebook, download, &student->logins);
        if (match && !has_anothers_number(gradebook, student)) {
            match->claims++;
            match->student = i;
        }
    }
    for (const Enrolled *enrolled = gradebook->roster;
         enrolled < gradebook->roster + gradebook->count; enrolled++) {
        Student *student = &download->students[enrolled->student];
        for (size_t i = 0; i < enrolled->logins.count && enrolled->claims == 1; i++) {
            strings_add(&student->logins, enrolled->logins.items[i]);
        }
        // Moodle's is such as "Submitted for grading - 2 hours late".
        student->is_late |=
            enrolled->claims == 1 && strstr(sheet_cell(enrolled->row, status), " late");
    }
}

// Moodle passes over a row whose grade is above the maximum, and does not say so.
static double scaled_mark(const Gradebook *book, const Enrolled *enrolled, Totals totals,
                          Review *review) {
    const double scale = enrolled->most > 0 && totals.most > 0 ? enrolled->most / totals.most : 1;
    const double mark = round(totals.score * scale * 100) / 100;
    if (book->system == SYSTEM_MOODLE && mark > enrolled->most) {
        review_add(review, TOPIC_GRADEBOOK, "%s: has %.10g, but Moodle takes no more than %.10g",
                   enrolled->name, mark, enrolled->most);
        return enrolled->most;
    }
    return mark;
}

static void fill_in_comment(const Gradebook *book, const Enrolled *enrolled, const char *student,
                            const Marks *marks) {
    const size_t column = column_named(book->sheet.rows, COMMENT_COLUMN);
    if (book->system == SYSTEM_MOODLE && column != SIZE_MAX) {
        Text feedback = feedback_text(student, marks);
        char *cell = moodle_comment(sheet_cell(enrolled->row, column), text_string(&feedback),
                                    !book->sheet.is_utf8);
        set_cell(enrolled->row, column, cell);
        free(cell);
        text_free(&feedback);
    }
}

// A decimal point is read in every language, and a comma is not.
static void fill_in(const Gradebook *book, const Enrolled *enrolled, Totals totals,
                    Review *review) {
    const char *before = sheet_cell(enrolled->row, book->column);
    const char *may_change =
        sheet_cell(enrolled->row, column_named(book->sheet.rows, "Grade can be changed"));
    if (strcasecmp(before, "EX") == 0 || strcasecmp(before, "N/A") == 0) {
        review_add(review, TOPIC_GRADEBOOK, "%s: handed in work, but the cell says %s and stays so",
                   enrolled->name, before);
    } else if (totals.pending > 0) {
        review_add(review, TOPIC_GRADEBOOK, "%s: marks are pending, so the cell %s%s",
                   enrolled->name, *before ? "keeps its " : "is left empty", before);
    } else {
        const double mark = scaled_mark(book, enrolled, totals, review);
        if (*before && !(fabs(number_in(before) - mark) <= 0.005)) {
            review_add(review, TOPIC_GRADEBOOK, "%s: %.10g takes the place of %s", enrolled->name,
                       mark, before);
        }
        if (strcasecmp(may_change, "No") == 0) {
            review_add(review, TOPIC_GRADEBOOK, "%s: the grade is locked, so Moodle will skip it",
                       enrolled->name);
        }
        char *cell = format_string("%.10g", mark);
        set_cell(enrolled->row, book->column, cell);
        free(cell);
    }
}

static void review_file(const Gradebook *gradebook, double points, Review *review) {
    const double most = gradebook->roster->most;
    if (gradebook->is_column_inferred) {
        review_add(review, TOPIC_GRADEBOOK,
                   "the marks went to '%s', the only unmarked assignment worth %.10g; if you are "
                   "grading an earlier one again, name it with --column",
                   sheet_cell(gradebook->sheet.rows, gradebook->column), most);
    }
    if (!(most > 0)) {
        review_add(
            review, TOPIC_GRADEBOOK,
            "the file does not say what the assignment is out of; the marks are out of %.10g",
            points);
    } else if (fabs(most - points) > 0.005) {
        review_add(review, TOPIC_GRADEBOOK,
                   "the labs are out of %.10g and the assignment out of %.10g, so the marks were "
                   "scaled",
                   points, most);
    }
    if (gradebook->system == SYSTEM_MOODLE && !has_column(gradebook->sheet.rows, COMMENT_COLUMN)) {
        review_add(review, TOPIC_GRADEBOOK,
                   "there is no column for the feedback; for one, turn on the assignment's "
                   "'" COMMENT_COLUMN "' and download the worksheet again");
    }
    if (!gradebook->sheet.is_utf8) {
        review_add(review, TOPIC_GRADEBOOK,
                   "the file is not in UTF-8, and nor is the copy; if the upload is refused, grade "
                   "again with an export that no spreadsheet has saved");
    }
}

Text filled_gradebook(Gradebook *gradebook, const Download *download, const Marks *marks,
                      Review *review) {
    review_file(gradebook, totals_of(marks).most, review);
    bool *has_row = allocate(download->count, sizeof(bool));
    for (size_t i = 0; i < gradebook->count; i++) {
        const Enrolled *enrolled = &gradebook->roster[i];
        if (enrolled->claims == 1) {
            fill_in(gradebook, enrolled, totals_of(&marks[enrolled->student]), review);
            fill_in_comment(gradebook, enrolled, download->students[enrolled->student].name,
                            &marks[enrolled->student]);
            has_row[enrolled->student] = true;
        } else {
            review_add(review, TOPIC_GRADEBOOK, "%s (ID %s): in the gradebook, but %s",
                       enrolled->name, enrolled->number,
                       enrolled->claims ? "several in the download match; the cell is left alone"
                                        : "not in the download; the cell is left alone");
        }
    }
    for (size_t i = 0; i < download->count; i++) {
        const Totals totals = totals_of(&marks[i]);
        if (!has_row[i] && totals.pending > 0) {
            review_add(review, TOPIC_GRADEBOOK,
                       "%s: in the download, but no single row of the gradebook matches, and marks "
                       "are pending",
                       download->students[i].name);
        } else if (!has_row[i]) {
            review_add(review, TOPIC_GRADEBOOK,
                       "%s: in the download, but no single row of the gradebook matches; enter "
                       "%.10g of %.10g by hand",
                       download->students[i].name, totals.score, totals.most);
        }
    }
    free(has_row);
    return sheet_text(&gradebook->sheet);
}
