#include "cli/grade/scoring.h"

#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "base/memory.h"
#include "cli/grade/people.h"
#include "cli/worksheet/marking.h"
#include "exercise/kernel_check.h"

enum { MOST_NAMED_FILES = 4 };

// One student's marks, as they are made lab by lab.
typedef struct {
    const Cohort *cohort;
    const Member *member;
    const char *name;
    ClassNotes *notes;
    size_t lab;
    const Exercise *exercise;
    Marks marks;
    Text missing;   // The parts for which nothing was found.
    Strings doubts; // The unreadable files that are already in the review.
} Scorer;

static void add_line(Text *feedback, const char *before, const char *words, const char *after) {
    text_add(feedback, before);
    text_add_printable(feedback, words);
    text_printf(feedback, "%s\n", after);
}

// Names the file that counts, and lists for review any rival versions and unreadable files. Returns
// true if an unreadable file may hold better work, so that lost marks must stay pending.
static bool start_feedback(Scorer *scorer, const char *what, const Versions *versions, size_t best,
                           size_t rivals, bool is_perfect, Text *feedback) {
    Review *review = &scorer->notes->review;
    const char *lab = scorer->exercise->lab;
    const bool is_in_doubt = versions->doubt && !is_perfect;
    scorer->notes->found += versions->count > 0 || is_in_doubt;
    if (versions->count > 0) {
        add_line(feedback, "File: ", versions->items[best].path, "");
    }
    if (rivals > 1) {
        text_printf(feedback, "That is the best of %zu different versions.\n", rivals);
        review_add(review, TOPIC_VERSIONS, "%s: %zu versions of %s's %s; %s counts", scorer->name,
                   rivals, lab, what, versions->items[best].path);
    }
    if (is_in_doubt) {
        add_line(feedback, "Marks are pending, since ", versions->doubt, ".");
    }
    if (is_in_doubt && !strings_contain(&scorer->doubts, versions->doubt)) {
        strings_add(&scorer->doubts, versions->doubt);
        review_add(review, TOPIC_PENDING, "%s: marks are pending, since %s", scorer->name,
                   versions->doubt);
    }
    return is_in_doubt;
}

typedef struct {
    WorksheetMarks marks;
    char *id;
    bool is_anothers;
} Attempt;

static Attempt try_worksheet(const Scorer *scorer, const Version *version) {
    const Points *points = scorer->cohort->points;
    Attempt attempt = {.id = worksheet_student(version->text)};
    attempt.is_anothers = points->has_personal_worksheets && !version->problem &&
                          !scorer->member->student->is_anonymous &&
                          !is_own_id(scorer->member->student, attempt.id);
    attempt.marks =
        mark_worksheet_text(scorer->exercise, version->text, version->problem,
                            (Marking){.student = attempt.is_anothers ? scorer->name : NULL,
                                      .shows_answers = points->shows_answers});
    return attempt;
}

static void attempt_free(Attempt *attempt) {
    text_free(&attempt->marks.feedback);
    free(attempt->id);
}

static bool is_better(const WorksheetMarks *a, const WorksheetMarks *b) {
    return a->right != b->right ? a->right > b->right : a->blank < b->blank;
}

// Returns whether the mark must wait: Canvas's and Moodle's downloads do not say a student's login.
static bool review_worksheet(const Scorer *scorer, const Attempt *attempt, Text *feedback) {
    Review *review = &scorer->notes->review;
    const WorksheetMarks *marks = &attempt->marks;
    const char *lab = scorer->exercise->lab;
    const bool must_wait =
        attempt->is_anothers && *attempt->id && scorer->member->student->logins.count == 0;
    if (attempt->is_anothers) {
        review_about(
            review, TOPIC_ID, scorer->name, "%s's worksheet has the ID '%s'; %s", lab, attempt->id,
            must_wait ? "it is pending until --gradebook shows that to be theirs" : "it scores 0");
    } else if (marks->is_refused || marks->unread > 0) {
        review_about(review, TOPIC_UNREAD, scorer->name, "%s's worksheet %s; see their feedback",
                     lab,
                     marks->is_refused ? "could not be marked"
                                       : "has answers that could not be read or matched");
    } else if (marks->blank == marks->asked) {
        review_about(review, TOPIC_STARTER, scorer->name, "%s's worksheet is blank", lab);
    }
    if (must_wait) {
        text_add(feedback, "This mark is pending until the worksheet's ID is known to be yours.\n");
    }
    return must_wait;
}

static void score_worksheet(Scorer *scorer, const Versions *versions) {
    const Version none = {.text = (char[]){""}, .problem = "none was found"};
    Attempt best = try_worksheet(scorer, versions->count ? versions->items : &none);
    size_t chosen = 0;
    size_t filled = best.marks.blank < best.marks.asked;
    for (size_t i = 1; i < versions->count; i++) {
        Attempt attempt = try_worksheet(scorer, &versions->items[i]);
        filled += attempt.marks.blank < attempt.marks.asked;
        if (is_better(&attempt.marks, &best.marks)) {
            attempt_free(&best);
            best = attempt;
            chosen = i;
        } else {
            attempt_free(&attempt);
        }
    }
    const bool is_perfect = best.marks.right == best.marks.asked;
    Text feedback = {0};
    bool is_pending =
        start_feedback(scorer, "worksheet", versions, chosen, filled, is_perfect, &feedback);
    const bool must_wait = versions->count > 0 && review_worksheet(scorer, &best, &feedback);
    if (!must_wait && !(is_pending && versions->count == 0)) {
        text_add(&feedback, text_string(&best.marks.feedback));
    }
    is_pending |= must_wait;
    const double most = points_for(scorer->cohort->points, scorer->exercise, PART_WORKSHEET);
    add_mark(
        &scorer->marks, scorer->exercise->lab,
        (Mark){.part = PART_WORKSHEET,
               .outcome = is_perfect   ? PASSED
                          : is_pending ? NOT_CHECKED
                                       : FAILED,
               .score = is_pending ? 0 : most * (double)best.marks.right / (double)best.marks.asked,
               .most = most,
               .feedback = text_release(&feedback)});
    attempt_free(&best);
}

static SavedCheck missing_check(const Versions *versions) {
    if (versions->doubt) {
        return (SavedCheck){.summary = copy_string("it could not be read")};
    }
    SavedCheck saved = {.output = FAILED, .goal = FAILED, .summary = copy_string("none was found")};
    text_add_wrapped(
        &saved.feedback, "", "",
        "There is no file with this lab's kernel in it. The kernel must keep its name; "
        "a link does not count, nor do the course's own starter and solution.");
    return saved;
}

static SavedCheck check_of_version(const Scorer *scorer, const Versions *versions, size_t version) {
    const HandedKernel kernel = {scorer->member, scorer->lab, version};
    SavedCheck saved = {0};
    if (versions->items[version].problem) {
        Verdict verdict = unreadable_verdict(versions->items[version].problem);
        saved = saved_check_of(&verdict, "");
        verdict_free(&verdict);
    } else if (!find_check(scorer->cohort, kernel, CURRENT_CHECK, &saved)) {
        saved = pending_check("no run has come to it");
    }
    scorer->notes->unchecked += saved.is_unchecked;
    return saved;
}

// Orders a student's versions by their goal and then their output. A pending mark may yet be
// earned, so it ranks above a failed one and below a passed one.
static int32_t rank_of(const SavedCheck *saved) {
    static const int32_t order[] = {[FAILED] = 0, [NOT_CHECKED] = 1, [PASSED] = 2};
    return 3 * order[saved->goal] + order[saved->output];
}

static void review_kernel(const Scorer *scorer, const Version *version, const SavedCheck *saved) {
    Review *review = &scorer->notes->review;
    const char *lab = scorer->exercise->lab;
    // With no toolkit, or with a goal that waits for a GPU, the whole class is pending alike.
    const bool is_open = saved->level == LEVEL_GPU
                             ? saved->goal == NOT_CHECKED
                             : saved->level == LEVEL_CPU && saved->output == NOT_CHECKED;
    if (version->is_starter) {
        review_about(review, TOPIC_STARTER, scorer->name, "%s is the unchanged starter",
                     version->path);
    }
    if (saved->is_unchecked || is_open) {
        review_add(review, TOPIC_PENDING, "%s: %s's kernel is pending: %s", scorer->name, lab,
                   saved->summary);
    } else if (version->problem || saved->hit_limit) {
        review_about(review, TOPIC_UNREAD, scorer->name, "%s: %s", version->path, saved->summary);
    }
}

static Outcome outcome_of(const Scorer *scorer, const SavedCheck *saved, Part part) {
    const bool awaits_gpu = saved->is_counted && scorer->cohort->points->goal_needs_gpu;
    return part == PART_OUTPUT ? saved->output : awaits_gpu ? NOT_CHECKED : saved->goal;
}

// "7", or "1 and 6 pending". The caller frees it.
static char *spell_kernel_points(const Scorer *scorer, const SavedCheck *saved) {
    double points[PASSED + 1] = {0};
    for (Part part = PART_OUTPUT; part <= PART_GOAL; part++) {
        points[outcome_of(scorer, saved, part)] +=
            points_for(scorer->cohort->points, scorer->exercise, part);
    }
    return points[NOT_CHECKED] > 0
               ? format_string("%.10g and %.10g pending", points[PASSED], points[NOT_CHECKED])
               : format_string("%.10g", points[PASSED]);
}

static size_t best_of(const SavedCheck *checks, size_t count) {
    size_t best = 0;
    for (size_t i = 1; i < count; i++) {
        best = rank_of(&checks[i]) > rank_of(&checks[best]) ? i : best;
    }
    return best;
}

// This goes by the saved checks alone, so it says the same after shares, a merge or a stopped run.
static void review_judges(const Scorer *scorer, const SavedCheck *now, size_t count) {
    Review *review = &scorer->notes->review;
    const char *lab = scorer->exercise->lab;
    SavedCheck *replaced = allocate(count, sizeof(SavedCheck));
    SavedCheck *before =
        allocate(count, sizeof(SavedCheck)); // It borrows from the other two lists.
    const SavedCheck *outdated = NULL;
    for (size_t i = 0; i < count; i++) {
        const HandedKernel kernel = {scorer->member, scorer->lab, i};
        const bool was_replaced = !now[i].is_unchecked &&
                                  find_check(scorer->cohort, kernel, REPLACED_CHECK, &replaced[i]);
        before[i] = was_replaced ? replaced[i] : now[i];
        outdated = is_outdated(&now[i]) ? &now[i] : outdated;
    }
    const size_t old_best = best_of(before, count);
    const size_t new_best = best_of(now, count);
    const bool has_fallen = rank_of(&now[new_best]) < rank_of(&before[old_best]);
    char *old_points = spell_kernel_points(scorer, &before[old_best]);
    char *new_points = spell_kernel_points(scorer, &now[new_best]);
    if (outcome_of(scorer, &before[old_best], PART_GOAL) !=
            outcome_of(scorer, &now[new_best], PART_GOAL) ||
        before[old_best].output != now[new_best].output) {
        review_about(review, TOPIC_CHANGED, scorer->name, "%s's kernel had %s, and now has %s: %s",
                     lab, old_points, new_points, now[has_fallen ? old_best : new_best].summary);
    }
    if (outdated) {
        review_add(review, TOPIC_OUTDATED, "%s: %s's kernel has %s%s", scorer->name, lab,
                   new_points,
                   outdated->level == LEVEL_GPU ? "; a GPU checked it, and may be needed" : "");
    }
    for (size_t i = 0; i < count; i++) {
        saved_check_free(&replaced[i]);
    }
    free(new_points);
    free(old_points);
    free(before);
    free(replaced);
}

static void add_kernel_marks(Scorer *scorer, const SavedCheck *saved, bool is_in_doubt,
                             Text *feedback) {
    const Points *points = scorer->cohort->points;
    const bool awaits_gpu = saved->is_counted && points->goal_needs_gpu;
    const bool is_predicted = saved->judge > 1;
    const char *verb = is_predicted ? "predicted" : "counted";
    char *how =
        awaits_gpu
            ? format_string(
                  " That was %s on the CPU; in this course the mark waits for a timing on a GPU.",
                  verb)
        : saved->is_counted ? format_string(" This mark was %s on the CPU.", verb)
                            : copy_string("");
    for (Part part = PART_OUTPUT; part <= PART_GOAL; part++) {
        Outcome outcome = outcome_of(scorer, saved, part);
        outcome = outcome == FAILED && is_in_doubt ? NOT_CHECKED : outcome;
        const double most = points_for(points, scorer->exercise, part);
        const bool is_counted = part == PART_GOAL && saved->is_counted && outcome != NOT_CHECKED;
        add_mark(&scorer->marks, scorer->exercise->lab,
                 (Mark){.part = part,
                        .outcome = outcome,
                        .score = outcome == PASSED ? most : 0,
                        .most = most,
                        .is_counted = is_counted,
                        .is_predicted = is_counted && is_predicted,
                        .feedback = part == PART_OUTPUT ? text_release(feedback)
                                                        : format_string("The kernel: %s.%s\n",
                                                                        saved->summary, how)});
    }
    free(how);
}

static void score_kernel(Scorer *scorer, const Versions *versions) {
    const size_t count = versions->count > 0 ? versions->count : 1;
    SavedCheck *checks = allocate(count, sizeof(SavedCheck));
    for (size_t i = 0; i < count; i++) {
        checks[i] =
            versions->count > 0 ? check_of_version(scorer, versions, i) : missing_check(versions);
    }
    const size_t chosen = best_of(checks, count);
    const SavedCheck *best = &checks[chosen];
    Text feedback = {0};
    const bool is_in_doubt = start_feedback(scorer, "kernel", versions, chosen, versions->count,
                                            best->goal == PASSED, &feedback);
    if (versions->count > 0) {
        review_kernel(scorer, &versions->items[chosen], best);
        review_judges(scorer, checks, count);
    }
    text_add(&feedback, text_string(&best->feedback));
    add_kernel_marks(scorer, best, is_in_doubt, &feedback);
    for (size_t i = 0; i < count; i++) {
        saved_check_free(&checks[i]);
    }
    free(checks);
}

static bool is_absent(const Versions *versions) {
    return versions->count == 0 && !versions->doubt;
}

static void note_missing(Scorer *scorer, const LabWork *work) {
    const bool lacks_kernel = is_absent(&work->kernels);
    const bool lacks_worksheet = scorer->exercise->questions && is_absent(&work->worksheets);
    if (lacks_kernel || lacks_worksheet) {
        text_printf(
            &scorer->missing, "%s%s%s%s", scorer->missing.length ? ", " : "", scorer->exercise->lab,
            !lacks_kernel      ? "'s worksheet"
            : !lacks_worksheet ? "'s kernel"
                               : "",
            lacks_kernel && work->has_our_starter ? " (only the unchanged starter in labs/)" : "");
    }
}

static void review_missing(Scorer *scorer) {
    const Strings *others = &scorer->member->submission.others;
    for (size_t i = 0; i < others->count && i < MOST_NAMED_FILES; i++) {
        text_printf(&scorer->missing, "%s%s", i ? ", " : "; their other files are ",
                    others->items[i]);
    }
    review_about(&scorer->notes->review, TOPIC_NOTHING, scorer->name, "nothing found for %s%s",
                 text_string(&scorer->missing),
                 others->count > MOST_NAMED_FILES ? " and more" : "");
}

// A download may be another week's, or hold only what a student has handed in again.
static bool keep_earlier_marks(Scorer *scorer, const LabWork *work, const Marks *earlier) {
    const char *lab = scorer->exercise->lab;
    double earned = 0;
    for (size_t i = 0; i < earlier->count; i++) {
        earned += same_string(earlier->items[i].lab, lab) ? earlier->items[i].score : 0;
    }
    if (earned <= 0 || !is_absent(&work->kernels) || !is_absent(&work->worksheets)) {
        return false;
    }
    for (size_t i = 0; i < earlier->count; i++) {
        Mark mark = earlier->items[i];
        if (same_string(mark.lab, lab)) {
            mark.feedback = copy_string(mark.feedback);
            add_mark(&scorer->marks, lab, mark);
        }
    }
    review_add(&scorer->notes->review, TOPIC_OTHER,
               "%s: nothing for %s in this download; their earlier %.10g points for it are kept",
               scorer->name, lab, earned);
    return true;
}

Marks score_member(const Cohort *cohort, const Member *member, ClassNotes *notes) {
    Scorer scorer = {
        .cohort = cohort, .member = member, .name = member->student->name, .notes = notes};
    Marks earlier = read_earlier_marks(member->folder);
    for (; scorer.lab < cohort->catalog->count; scorer.lab++) {
        scorer.exercise = &cohort->catalog->items[scorer.lab];
        const LabWork *work = work_for_lab(cohort, member, scorer.lab);
        if (keep_earlier_marks(&scorer, work, &earlier)) {
            continue;
        }
        if (scorer.exercise->questions) {
            score_worksheet(&scorer, &work->worksheets);
        }
        score_kernel(&scorer, &work->kernels);
        note_missing(&scorer, work);
    }
    if (scorer.missing.length > 0) {
        review_missing(&scorer);
    }
    if (member->student->is_late) {
        review_about(&notes->review, TOPIC_LATE, scorer.name, "handed in late");
    }
    marks_free(&earlier);
    strings_free(&scorer.doubts);
    text_free(&scorer.missing);
    return scorer.marks;
}

const Version *kernel_that_counts(const Cohort *cohort, const Member *member, size_t lab) {
    ClassNotes unused = {0};
    const Scorer scorer = {.cohort = cohort, .member = member, .notes = &unused, .lab = lab};
    const Versions *versions = &work_for_lab(cohort, member, lab)->kernels;
    SavedCheck checks[MOST_VERSIONS] = {0};
    for (size_t i = 0; i < versions->count; i++) {
        checks[i] = check_of_version(&scorer, versions, i);
    }
    const size_t best = best_of(checks, versions->count);
    for (size_t i = 0; i < versions->count; i++) {
        saved_check_free(&checks[i]);
    }
    return versions->count > 0 ? &versions->items[best] : NULL;
}
