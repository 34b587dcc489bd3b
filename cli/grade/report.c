#include "cli/grade/report.h"

#include <stdlib.h>
#include <string.h>

#include "base/csv_row.h"
#include "base/files.h"
#include "base/memory.h"
#include "cli/grade/marks.h"
#include "results/owned.h"

enum { MOST_GRADES_BYTES = 64 << 20 };

static bool has_listed(const char *folder, const char *name) {
    Strings names = listed_files(folder, name);
    const bool is_listed = names.count > 0;
    strings_free(&names);
    return is_listed;
}

// The students whom an earlier run graded into this folder.
static ClassMarks read_earlier_table(const char *out) {
    ClassMarks table = {0};
    Strings names = {0};
    list_folder(out, &names);
    for (size_t i = 0; i < names.count; i++) {
        char *folder = join_path(out, names.items[i]);
        if (is_folder(folder) && has_listed(folder, "results.json")) {
            require_replaceable(folder, (const char *const[]){"results.json", NULL});
            *marks_in(&table, names.items[i]) = read_earlier_marks(folder);
        }
        free(folder);
    }
    strings_free(&names);
    return table;
}

// grades.csv is made from the students' folders, so without those it would lose its other labs.
static void require_every_column(const Cohort *cohort) {
    ClassMarks table = read_earlier_table(cohort->out);
    char *path = join_path(cohort->out, "grades.csv");
    Text grades = {0};
    read_file(path, MOST_GRADES_BYTES, &grades);
    Strings labs = labs_in(&table);
    for (size_t lab = 0; lab < cohort->catalog->count; lab++) {
        strings_add(&labs, cohort->catalog->items[lab].lab);
    }
    Strings columns = {0};
    read_csv_row(&(CsvCursor){text_string(&grades), ','}, &columns, NULL);
    for (size_t i = 0; i < columns.count; i++) {
        char *column = columns.items[i];
        if (is_lab_name(column) && ends_with(column, ".goal")) {
            *strrchr(column, '.') = '\0';
            if (!strings_contain(&labs, column)) {
                fail(
                    STATUS_USAGE,
                    "%s has marks for %s that would be lost, since the students' folders beside it "
                    "are gone; move it away, or choose another folder with --out",
                    path, column);
            }
        }
    }
    strings_free(&columns);
    strings_free(&labs);
    text_free(&grades);
    free(path);
    table_free(&table);
}

void require_room_for(const GradeReport *report) {
    const Cohort *cohort = report->cohort;
    require_replaceable(cohort->out,
                        (const char *const[]){"grades.csv", "review.txt",
                                              report->gradebook ? "gradebook.csv" : NULL, NULL});
    for (size_t i = 0; i < cohort->count; i++) {
        const Member *member = &cohort->members[i];
        if (is_file(member->folder)) {
            require_replaceable(cohort->out, (const char *const[]){member->student->name, NULL});
        }
        require_replaceable(member->folder,
                            (const char *const[]){"results.json", "feedback.txt", NULL});
    }
    if (!report->is_share) {
        require_every_column(cohort);
    }
}

// Frees the text.
static void write_out(const char *folder, const char *name, Text text) {
    const bool is_written = write_owned(folder, name, text_string(&text), text.length);
    text_free(&text);
    if (!is_written) {
        exit(STATUS_FAILED);
    }
}

Gradebook *gradebook_to_fill(const GradeReport *report, const ClassNotes *notes) {
    return !report->is_share && notes->found > 0 ? report->gradebook : NULL;
}

// Among plain zip files, lab_3_1001_a.zip and lab_3_1002_b.zip read as one student's from Canvas.
static void review_odd_names(const Download *download, Review *review) {
    size_t counts[SYSTEM_COUNT] = {0};
    for (size_t i = 0; i < download->count; i++) {
        counts[download->students[i].system]++;
    }
    for (size_t i = 0; i < download->count; i++) {
        if (2 * counts[download->students[i].system] <= download->count) {
            review_add(review, TOPIC_ID,
                       "%s: named unlike the rest of the download; see that it is one student's",
                       download->students[i].name);
        }
    }
}

static void review_leftovers(const GradeReport *report, const ClassMarks *table,
                             ClassNotes *notes) {
    Review *review = &notes->review;
    const Download *download = report->cohort->download;
    for (size_t i = 0; i < download->strays.count; i++) {
        review_add(review, TOPIC_OTHER, "%s: passed over, since its name does not say whose it is",
                   download->strays.items[i]);
    }
    for (size_t i = 0, next = 0; i < table->count; i++) { // Both are in the order of their names.
        if (next < download->count &&
            same_string(table->rows[i].student, download->students[next].name)) {
            next++;
        } else {
            review_add(review, TOPIC_OTHER,
                       "%s: not in this download; their earlier marks are kept",
                       table->rows[i].student);
        }
    }
    if (!gradebook_to_fill(report, notes) && is_ours(report->cohort->out, "gradebook.csv")) {
        review_add(review, TOPIC_GRADEBOOK,
                   "gradebook.csv is an earlier run's, and has not been renewed");
    }
}

size_t write_report(const GradeReport *report, ClassNotes *notes) {
    const Cohort *cohort = report->cohort;
    ClassMarks table = report->is_share ? (ClassMarks){0} : read_earlier_table(cohort->out);
    Totals *totals = allocate(cohort->count, sizeof(Totals));
    Marks *fresh = allocate(cohort->count, sizeof(Marks));
    size_t waiting = 0;
    for (size_t i = 0; i < cohort->count; i++) { // This can refuse a file, so it all comes first.
        fresh[i] = score_member(cohort, &cohort->members[i], notes);
        totals[i] = totals_of(&fresh[i]);
        waiting += totals[i].pending > 0;
    }
    if (waiting > 0) {
        review_add(&notes->review, TOPIC_PENDING,
                   "students with marks pending: %zu; their feedback says why", waiting);
    }
    for (size_t i = 0; i < cohort->count; i++) {
        const Member *member = &cohort->members[i];
        Marks *marks = marks_in(&table, member->student->name);
        if (report->is_share) {
            *marks = read_earlier_marks(member->folder);
        }
        update_marks(marks, &fresh[i]);
        write_out(member->folder, "results.json", gradescope_results(marks));
        write_out(member->folder, "feedback.txt", feedback_text(member->student->name, marks));
    }
    if (!report->is_share) {
        write_out(cohort->out, "grades.csv", grades_csv(&table));
        if (gradebook_to_fill(report, notes)) {
            write_out(
                cohort->out, "gradebook.csv",
                filled_gradebook(report->gradebook, cohort->download, totals, &notes->review));
        }
        review_odd_names(cohort->download, &notes->review);
        review_leftovers(report, &table, notes);
        write_out(cohort->out, "review.txt", review_text(&notes->review, SIZE_MAX));
    }
    free(fresh);
    free(totals);
    table_free(&table);
    return waiting;
}
