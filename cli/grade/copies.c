// Only files that are the same are listed. Finding a disguised copy is JPlag's or MOSS's job.
//
// Many exercises have one obvious fix, such as a 1 added to an array's width, and honest students
// then hand in the same code. So code counts only if it has more than a few words that the starter
// lacks. Failing that, the whole file counts if its comments make up those words.
#include "cli/grade/copies.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/text_file.h"
#include "cli/grade/names.h"
#include "cli/worksheet/marking.h"

// Eight of our solutions add 5 names and numbers or fewer to their starters, and the rest 8 or
// more.
enum { MOST_OBVIOUS_WORDS = 7 };

static int by_spelling(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static Strings sorted_words(const char *text) {
    Strings words = {0};
    while (*text) {
        size_t length = 0;
        while (isalnum((unsigned char)text[length]) || text[length] == '_' ||
               (unsigned char)text[length] > 0x7F) {
            length++;
        }
        if (length > 0) {
            strings_add_owned(&words, format_string("%.*s", (int)length, text));
        }
        text += length ? length : 1;
    }
    if (words.count > 1) {
        qsort((void *)words.items, words.count, sizeof(char *), by_spelling);
    }
    return words;
}

// A word that stands three times in the text and once in the starter is two new words.
static bool goes_beyond(const char *text, const Strings *starter) {
    Strings words = sorted_words(text);
    size_t new_words = 0;
    for (size_t i = 0, k = 0; i < words.count; i++) {
        while (k < starter->count && strcmp(starter->items[k], words.items[i]) < 0) {
            k++;
        }
        const bool is_old = k < starter->count && same_string(starter->items[k], words.items[i]);
        k += is_old;
        new_words += !is_old;
    }
    strings_free(&words);
    return new_words > MOST_OBVIOUS_WORDS;
}

typedef struct {
    Strings code, all; // Without and with its comments.
} StarterWords;

// Files that are the same get the same number. One that proves nothing gets 0.
static uint64_t signature_of(const char *source, const StarterWords *starter) {
    char *bare = bare_code(source);
    uint64_t signature = 0;
    if (goes_beyond(bare, &starter->code)) {
        signature = fingerprint(0, bare);
    } else if (goes_beyond(source, &starter->all)) {
        for (const char *c = source; *c; c++) {
            signature = isspace((unsigned char)*c) ? signature : hash_bytes(signature, c, 1);
        }
    }
    free(bare);
    return signature;
}

typedef struct {
    const Student *student;
    uint64_t signature;
} SignedKernel;

static void review_twins(SignedKernel *kernels, size_t count, const char *lab, Review *review) {
    for (size_t i = 0; i < count; i++) {
        const Student *first = kernels[i].student;
        Strings others = {0};
        bool is_one_team = true;
        for (size_t k = i + 1; k < count && kernels[i].signature; k++) {
            const char *name = kernels[k].student->name;
            if (kernels[k].signature == kernels[i].signature) {
                kernels[k].signature = 0;
                if (kernels[k].student != first && !strings_contain(&others, name)) {
                    strings_add(&others, name);
                    is_one_team &= strings_contain(&first->team, name);
                }
            }
        }
        if (!is_one_team) {
            Text names = {0};
            for (size_t k = 0; k < others.count; k++) {
                text_printf(&names, "%s%s", k ? "; " : "", others.items[k]);
                review_offer_row(review, others.items[k]);
            }
            review_about(review, TOPIC_COPIES, first->name, "%s's kernel is the same as that of %s",
                         lab, text_string(&names));
            text_free(&names);
        }
        strings_free(&others);
    }
}

static uint64_t our_signature(const Exercise *exercise, const StarterWords *starter) {
    if (!exercise->solution_folder) {
        return 0;
    }
    char *path = join_path(exercise->solution_folder, "exercise.cu");
    char *solution = must_read_text_file(path);
    const uint64_t signature = signature_of(solution, starter);
    free(solution);
    free(path);
    return signature;
}

static void review_lab(const Cohort *cohort, size_t lab, Review *review) {
    const Exercise *exercise = &cohort->catalog->items[lab];
    char *source = must_read_text_file(exercise->starter);
    char *bare = bare_code(source);
    StarterWords starter = {sorted_words(bare), sorted_words(source)};
    const uint64_t ours = our_signature(exercise, &starter);
    SignedKernel *kernels = allocate(cohort->count * MOST_VERSIONS, sizeof(SignedKernel));
    size_t count = 0;
    for (size_t i = 0; i < cohort->count; i++) {
        const Student *student = cohort->members[i].student;
        const Versions *versions = &work_for_lab(cohort, &cohort->members[i], lab)->kernels;
        for (size_t k = 0; k < versions->count; k++) {
            const Version *version = &versions->items[k];
            const uint64_t signature =
                version->is_starter ? 0 : signature_of(version->text, &starter);
            const bool is_ours = signature != 0 && signature == ours;
            if (is_ours || has_solutions_heading(exercise, version->text)) {
                review_about(review, TOPIC_COPIES, student->name, "%s %s our solution of %s",
                             version->path, is_ours ? "is" : "has the opening comment of",
                             exercise->lab);
            }
            kernels[count++] = (SignedKernel){student, is_ours ? 0 : signature};
        }
    }
    review_twins(kernels, count, exercise->lab, review);
    free(kernels);
    strings_free(&starter.code);
    strings_free(&starter.all);
    free(bare);
    free(source);
}

void review_copied_kernels(const Cohort *cohort, Review *review) {
    for (size_t lab = 0; lab < cohort->catalog->count; lab++) {
        review_lab(cohort, lab, review);
    }
}

typedef struct {
    Strings ids, bearers; // In step: each ID, and the first student whose worksheet has it.
} SeenIds;

// Without a roster, and where an ID fits the ends of two folders' names, only this shows a copy.
static void review_shared_id(SeenIds *seen, const Student *student, const char *lab, const char *id,
                             Review *review) {
    for (size_t i = 0; i < seen->ids.count; i++) {
        const char *other = seen->bearers.items[i];
        if (same_name(seen->ids.items[i], id)) {
            if (!same_string(other, student->name) && !strings_contain(&student->team, other)) {
                review_about(review, TOPIC_ID, student->name,
                             "%s's worksheet has the ID '%s', as has that of %s", lab, id, other);
                review_offer_row(review, other);
            }
            return;
        }
    }
    strings_add(&seen->ids, id);
    strings_add(&seen->bearers, student->name);
}

// NULL if the ID may be the student's own, or is nobody's.
static const Person *other_owner(const People *people, const Student *student, const char *id) {
    const Person *first = is_own_id(student, id) ? NULL : next_called(people, id, NULL);
    for (const Person *person = first; person; person = next_called(people, id, person)) {
        if (person->student == student) {
            return NULL;
        }
    }
    return first;
}

static void review_ids(const Student *student, const char *lab, const Versions *worksheets,
                       const People *people, SeenIds *seen, Review *review) {
    Strings done = {0};
    for (size_t i = 0; i < worksheets->count; i++) {
        char *id = worksheet_student(worksheets->items[i].text);
        if (*id && !strings_contain(&done, id)) {
            const Person *owner = other_owner(people, student, id);
            if (owner) {
                review_about(review, TOPIC_ID, student->name,
                             "%s's worksheet has the ID '%s', which belongs to %s", lab, id,
                             owner->name);
            } else {
                review_shared_id(seen, student, lab, id, review);
            }
        }
        strings_add_owned(&done, id);
    }
    strings_free(&done);
}

void review_worksheet_ids(const Cohort *cohort, const People *people, Review *review) {
    SeenIds seen = {0};
    for (size_t i = 0; i < cohort->count; i++) {
        const Member *member = &cohort->members[i];
        for (size_t lab = 0; lab < cohort->catalog->count; lab++) {
            review_ids(member->student, cohort->catalog->items[lab].lab,
                       &work_for_lab(cohort, member, lab)->worksheets, people, &seen, review);
        }
    }
    if (cohort->points->has_personal_worksheets && is_anonymous(cohort->download)) {
        review_add(review, TOPIC_ID,
                   "the download is anonymous, so a personal worksheet counts whatever its ID");
    }
    strings_free(&seen.ids);
    strings_free(&seen.bearers);
}
