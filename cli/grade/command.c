// warplab grade: from a class's download to marks, feedback and the gradebook.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "base/files.h"
#include "base/numbers.h"
#include "cli/commands.h"
#include "cli/course_options.h"
#include "cli/grade/copies.h"
#include "cli/grade/report.h"
#include "cli/grade/return_zip.h"

enum { MOST_PRINTED_LINES = 8 }; // Under each heading of the review.

typedef struct {
    CourseOptions course;
    const char *submissions;
    const char *out;
    const char *points;
    const char *gradebook;
    const char *column;
    const char *adjustments;
    int64_t share, shares; // 0 of 0 for the whole cohort.
    bool is_merge;
} Request;

static void read_share(TypedOption option, void *target) {
    Request *request = target;
    const char *word = option.value;
    const char *slash = strchr(word, '/');
    char *share = format_string("%.*s", (int)strcspn(word, "/"), word);
    const bool is_valid = slash && parse_integer(slash + 1, 1, 100000, &request->shares) &&
                          parse_integer(share, 1, request->shares, &request->share);
    free(share);
    if (!is_valid) {
        fail(STATUS_USAGE, "--share takes K/N with K from 1 to N, such as 2/8, not '%s'", word);
    }
}

static Request read_request(Arguments *arguments) {
    Request request = {.course = default_course_options()};
    const Option table[] = {
        {.help =
             "usage: warplab grade DOWNLOAD --out DIR [LAB...] [OPTION...]\n\n"
             "DOWNLOAD is a folder or a zip file from Canvas, Moodle, Blackboard, GitHub\n"
             "Classroom or Gradescope, or has a folder for each student. This writes\n"
             "DIR/grades.csv, each student's feedback.txt and results.json, and\n"
             "DIR/review.txt, which lists what a person should look at. For Canvas and Moodle,\n"
             "DIR/return.zip returns all the feedback in one upload. Without a GPU the\n"
             "kernels run on the CPU, and speed is predicted. Run it again to resume.\n"},
        {.text = &request.submissions},
        {"--out", "DIR", "where the marks go", .text = &request.out},
        {"--gradebook", "FILE",
         "Canvas's export or Moodle's grading worksheet; a copy with the marks filled in is "
         "written as DIR/gradebook.csv",
         .text = &request.gradebook},
        {"--column", "NAME",
         "the assignment in Canvas's export that gets the marks, if it has several",
         .text = &request.column},
        {"--adjustments", "FILE",
         "your decisions, as CSV with the columns student, points (added to the total) and comment",
         .text = &request.adjustments},
        {"--points", "FILE", "what each part is worth (default: grading/points.txt)",
         .text = &request.points},
        {"--share", "K/N", "grade only the Kth of N shares of the class; write no grades.csv",
         .read = read_share, &request},
        {"--merge", .help = "check nothing; write the results of what the shares have checked",
         .flag = &request.is_merge},
        {.words = &request.course.labs},
        exercises_option(&request.course),
        cc_option(&request.course),
        device_option(&request.course.machine.device_index),
        time_limit_option(&request.course),
        jobs_option(&request.course),
        {0},
    };
    read_options(arguments, table);
    if (!request.submissions || !request.out || !*request.out) {
        fail(STATUS_USAGE,
             "name the download and a folder, as in `warplab grade submissions.zip --out marks`");
    }
    if (request.is_merge && request.shares > 0) {
        fail(STATUS_USAGE, "--merge is for the whole class; leave out --share");
    }
    if (request.column && !request.gradebook) {
        fail(STATUS_USAGE, "--column names a column of the file that --gradebook gives; add that");
    }
    return request;
}

// The real path, with a slash at its end, of the nearest folder at or above `path` that exists.
static char *nearest_real_folder(const char *path) {
    char *rest = format_string("%s%s", *path == '/' ? "" : "./", path);
    char *real = realpath(rest, NULL);
    for (char *slash = strrchr(rest, '/'); !real && slash; slash = strrchr(rest, '/')) {
        *slash = '\0';
        real = realpath(rest, NULL);
    }
    char *folder = join_path(real ? real : "", "");
    free(real);
    free(rest);
    return folder;
}

// Results among the submissions would be graded as a student, and a student could hand in marks.
static void require_out_elsewhere(const Request *request) {
    char *submissions = nearest_real_folder(request->submissions);
    char *out = nearest_real_folder(request->out);
    const bool is_inside = starts_with(out, submissions);
    free(out);
    free(submissions);
    if (is_inside) {
        fail(STATUS_USAGE, "--out %s lies inside the submissions; name a folder elsewhere",
             request->out);
    }
}

static void require_a_class(const char *path, const Download *download, const Catalog *course) {
    for (size_t i = 0; i < download->count; i++) {
        const char *name = download->students[i].name;
        bool is_a_students = same_string(name, "work");
        for (size_t lab = 0; lab < course->count; lab++) {
            is_a_students |= same_string(name, course->items[lab].lab);
        }
        if (is_a_students) {
            fail(STATUS_USAGE,
                 "%s looks like one student's work; name the folder that holds a folder for each "
                 "student",
                 path);
        }
    }
}

static double points_in_all(const Points *points, const Catalog *catalog) {
    double sum = 0;
    for (size_t lab = 0; lab < catalog->count; lab++) {
        for (Part part = 0; part < PART_COUNT; part++) {
            sum += points_for(points, &catalog->items[lab], part);
        }
    }
    return sum;
}

// Returns whether there was a GPU to check with.
static bool check_cohort(const Request *request, const Cohort *cohort) {
    Machine machine = open_course_machine(&request->course);
    if (machine.shortfall) {
        note("%s, so %s", machine.shortfall,
             machine.level == LEVEL_CPU ? "the kernels run on the CPU, and their speed is predicted"
                                        : "some marks will be pending");
    }
    const size_t checked = check_kernels(cohort, &machine, request->course.jobs);
    char *card = describe_card(&machine);
    printf("Kernels checked in this run: %zu, for %s.\n", checked, card);
    const bool has_gpu = machine.level == LEVEL_GPU;
    free(card);
    close_machine(&machine);
    return has_gpu;
}

// Uploading feedback files makes Moodle take the worksheet's rows for out of date.
static void say_what_to_upload(const GradeReport *report, const WrittenReport *written) {
    const Cohort *cohort = report->cohort;
    if (report->gradebook && written->has_gradebook) {
        const Sheet *sheet = &report->gradebook->sheet;
        Text heading = {0};
        text_add_printable(&heading, sheet_cell(sheet->rows, report->gradebook->column));
        printf("Upload %s/gradebook.csv%s. The marks are in its column '%s'.\n", cohort->out,
               sheet->separator == ';' ? ", which is separated by semicolons" : "",
               text_string(&heading));
        text_free(&heading);
    }
    if (written->has_return_zip) {
        printf("%s %s/" RETURN_ZIP ", with %s.\n",
               written->has_gradebook ? "After that, upload" : "Upload", cohort->out,
               system_to_return_to(cohort->download) == SYSTEM_CANVAS
                   ? "'Re-Upload Submissions'"
                   : "'Upload multiple feedback files in a zip'");
    }
}

static int conclude(const GradeReport *report, bool is_merge, bool had_gpu) {
    const Cohort *cohort = report->cohort;
    WrittenReport written = write_report(report);
    ClassNotes notes = written.notes;
    if (!report->is_share) {
        lay_out_kernels(cohort);
    }
    printf("Students graded: %zu, of whom %zu have marks pending. The results are in %s.\n",
           cohort->count, written.waiting, cohort->out);
    say_what_to_upload(report, &written);
    Text review = review_text(&notes.review, MOST_PRINTED_LINES);
    printf("\nTo look at%s:\n\n%s", report->is_share ? "" : " (all of it is in review.txt there)",
           text_string(&review));
    fflush(stdout);
    int status = STATUS_FAILED;
    if (notes.unchecked > 0) {
        note("%zu kernels have not been checked as they are now; %s", notes.unchecked,
             is_merge ? "run this or the shares again, without --merge"
                      : "mend the cause that is listed above, and run this again");
    } else if (had_gpu && written.waiting > 0) {
        note("marks are pending although there is a GPU; the list above says why");
    } else if (notes.found == 0 && !report->is_share) {
        note(
            "nobody has handed in anything for these labs; see whether this is the right download, "
            "with the right labs and --exercises");
    } else {
        status = STATUS_DONE;
    }
    text_free(&review);
    review_free(&notes.review);
    return status;
}

static int grade_cohort(const Request *request, const GradeReport *report) {
    require_room_for(report);
    if (!make_folders(request->out)) {
        fail(STATUS_FAILED, "cannot make %s (%s); name a folder that you may write to",
             request->out, strerror(errno));
    }
    if (request->is_merge) {
        return conclude(report, true, false);
    }
    // Whatever stops the checks then leaves files that say "pending", and no stale marks.
    WrittenReport so_far = write_report(report);
    review_free(&so_far.notes.review);
    return conclude(report, false, check_cohort(request, report->cohort));
}

int command_grade(Arguments *arguments) {
    Request request = read_request(arguments);
    Catalog course = open_catalog(request.course.exercises);
    Points points = load_points(request.points, request.course.exercises);
    note_unknown_labs(&points, &course);
    Catalog catalog = chosen_exercises(&request.course);
    keep_exercises(&course, &(Strings){0});
    Gradebook gradebook = {0};
    if (request.gradebook) {
        gradebook =
            read_gradebook(request.gradebook, request.column, points_in_all(&points, &catalog));
    }
    Strings canvas_users = {0};
    for (size_t i = 0; i < gradebook.count && gradebook.system == SYSTEM_CANVAS; i++) {
        strings_add(&canvas_users, gradebook.roster[i].number);
    }
    Download download = open_download(request.submissions, &canvas_users);
    strings_free(&canvas_users);
    require_a_class(request.submissions, &download, &course);
    require_out_elsewhere(&request);
    if (request.gradebook) {
        match_roster(&gradebook, &download);
    }
    Gradebook *book = request.gradebook ? &gradebook : NULL;
    People people = gather_people(&download, book, request.out);
    AdjustmentFile adjustments = {0};
    if (request.adjustments) {
        adjustments = read_adjustments(request.adjustments, &people);
    }
    const bool is_share = request.shares > 0;
    Cohort cohort = {
        .out = request.out, .catalog = &catalog, .points = &points, .download = &download};
    gather_work(&cohort, &course, is_share ? (size_t)request.share : 1,
                is_share ? (size_t)request.shares : 1);
    close_download_files(&download);

    const int status =
        grade_cohort(&request, &(GradeReport){&cohort, book, &people, &adjustments, is_share});
    cohort_free(&cohort);
    adjustment_file_free(&adjustments);
    people_free(&people);
    download_free(&download);
    gradebook_free(&gradebook);
    points_free(&points);
    catalog_free(&catalog);
    catalog_free(&course);
    return status;
}
