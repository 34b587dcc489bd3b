#include "cli/grade/report.h"

#include <stdlib.h>
#include <string.h>

#include "base/csv_row.h"
#include "base/files.h"
#include "base/memory.h"
#include "cli/grade/copies.h"
#include "cli/grade/return_zip.h"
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
    for (size_t i = 0; i < report->adjustments->count && !report->is_share; i++) {
        char *folder = join_path(cohort->out, report->adjustments->rows[i].person->name);
        require_replaceable(folder, (const char *const[]){"results.json", "feedback.txt", NULL});
        free(folder);
    }
    if (system_to_return_to(cohort->download) != SYSTEM_NONE) {
        require_replaceable(cohort->out, (const char *const[]){RETURN_ZIP, NULL});
    }
    if (!report->is_share) {
        require_every_column(cohort);
        require_room_for_kernels(cohort);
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

static void write_student(const char *out, const StudentMarks *row) {
    char *folder = join_path(out, row->student);
    write_out(folder, "results.json", gradescope_results(&row->marks));
    write_out(folder, "feedback.txt", feedback_text(row->student, &row->marks));
    free(folder);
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
        if (download->students[i].is_guessed) {
            review_add(review, TOPIC_ID,
                       "%s: their file's name has three numbers, and %s was taken for the user's; "
                       "--gradebook can settle that",
                       download->students[i].name, download->students[i].number);
        }
    }
}

static void review_leftovers(const GradeReport *report, WrittenReport *written) {
    Review *review = &written->notes.review;
    const Download *download = report->cohort->download;
    for (size_t i = 0; i < download->strays.count; i++) {
        review_add(review, TOPIC_OTHER, "%s: passed over, since its name does not say whose it is",
                   download->strays.items[i]);
    }
    for (size_t i = 0; i < report->adjustments->withdrawn.count; i++) {
        review_add(review, TOPIC_ADJUSTED, "%s is no longer in the file, and no longer counts",
                   report->adjustments->withdrawn.items[i]);
    }
    if (!written->has_gradebook && is_ours(report->cohort->out, "gradebook.csv")) {
        review_add(review, TOPIC_GRADEBOOK,
                   "gradebook.csv is an earlier run's, and has not been renewed");
    }
    if (!written->has_return_zip && is_ours(report->cohort->out, RETURN_ZIP)) {
        review_add(review, TOPIC_RETURN,
                   RETURN_ZIP " is an earlier run's, and has not been renewed");
    }
}

// The uploads are addressed by what the download says of a student, so they lack an absent one.
static void review_absent(const GradeReport *report, const StudentMarks *row, Review *review) {
    review_add(review, TOPIC_OTHER, "%s: not in this download; their earlier marks are kept",
               row->student);
    Marks marks = marks_for(&row->marks, report->cohort->catalog);
    const Totals totals = totals_of(&marks);
    if (marks.adjustment_count > 0 || has_rows_for(report->adjustments, row->student)) {
        review_add(review, TOPIC_ADJUSTED,
                   "%s: not in this download, so no upload has their adjustment; enter %.10g of "
                   "%.10g by hand%s, and send their feedback.txt",
                   row->student, totals.score, totals.most,
                   totals.pending > 0 ? " with what their pending marks earn" : "");
    }
    marks_free(&marks);
}

// Those who are not in the download keep their files, unless an adjustment names them.
static void write_students(const GradeReport *report, ClassMarks *table, Review *review) {
    const Cohort *cohort = report->cohort;
    for (size_t i = 0, next = 0; i < table->count; i++) { // Both are in the order of their names.
        StudentMarks *row = &table->rows[i];
        const bool is_member =
            next < cohort->count && same_string(row->student, cohort->members[next].student->name);
        next += is_member;
        if (is_member || has_rows_for(report->adjustments, row->student)) {
            if (!report->is_share) {
                adjust_marks(report->adjustments, cohort->catalog, row, review);
            }
            write_student(cohort->out, row);
        }
        if (!is_member) {
            review_absent(report, row, review);
        }
    }
}

// What goes back to the course's system is about this run's labs alone.
static void write_uploads(const GradeReport *report, ClassMarks *table, WrittenReport *written) {
    const Cohort *cohort = report->cohort;
    Review *review = &written->notes.review;
    Marks *marks = allocate(cohort->count, sizeof(Marks));
    for (size_t i = 0; i < cohort->count; i++) {
        marks[i] = marks_for(marks_in(table, cohort->members[i].student->name), cohort->catalog);
    }
    if (report->gradebook && is_anonymous(cohort->download)) {
        review_add(review, TOPIC_GRADEBOOK,
                   "it was not filled in, since Canvas imports no marks while an assignment is "
                   "anonymous; enter them in SpeedGrader, from the feedback");
    } else if (report->gradebook) {
        write_out(cohort->out, "gradebook.csv",
                  filled_gradebook(report->gradebook, cohort->download, marks, review));
        written->has_gradebook = true;
    }
    if (system_to_return_to(cohort->download) != SYSTEM_NONE) {
        const Text zip = return_zip(cohort->download, marks, report->gradebook, review);
        written->has_return_zip = zip.bytes != NULL;
        if (written->has_return_zip) {
            write_out(cohort->out, RETURN_ZIP, zip);
        }
    }
    for (size_t i = 0; i < cohort->count; i++) {
        marks_free(&marks[i]);
    }
    free(marks);
}

static void write_class_files(const GradeReport *report, ClassMarks *table,
                              WrittenReport *written) {
    const Cohort *cohort = report->cohort;
    Review *review = &written->notes.review;
    write_out(cohort->out, "grades.csv", grades_csv(table));
    if (written->notes.found > 0) { // Otherwise it is the wrong download, and no class of zeros.
        write_uploads(report, table, written);
    }
    review_worksheet_ids(cohort, report->people, review);
    review_copied_kernels(cohort, review);
    review_odd_names(cohort->download, review);
    review_leftovers(report, written);
    Text text = review_text(review, SIZE_MAX);
    text_add_ready_rows(&text, review, table, cohort->catalog);
    write_out(cohort->out, "review.txt", text);
}

WrittenReport write_report(const GradeReport *report) {
    const Cohort *cohort = report->cohort;
    WrittenReport written = {0};
    ClassMarks table = report->is_share ? (ClassMarks){0} : read_earlier_table(cohort->out);
    for (size_t i = 0; i < cohort->count; i++) { // This can refuse a file, so it all comes first.
        const Member *member = &cohort->members[i];
        Marks fresh = score_member(cohort, member, &written.notes);
        written.waiting += totals_of(&fresh).pending > 0;
        Marks *marks = marks_in(&table, member->student->name);
        if (report->is_share) {
            *marks = read_earlier_marks(member->folder);
        }
        update_marks(marks, &fresh);
    }
    if (written.waiting > 0) {
        review_add(&written.notes.review, TOPIC_PENDING,
                   "students with marks pending: %zu; their feedback says why", written.waiting);
    }
    write_students(report, &table, &written.notes.review);
    if (!report->is_share) {
        write_class_files(report, &table, &written);
    }
    table_free(&table);
    return written;
}
