#include "cli/grade/people.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/escape.h"
#include "base/files.h"
#include "base/memory.h"
#include "cli/grade/names.h"

static Person *add_person(People *people, const char *name, bool has_marks) {
    people->items = grow_array(people->items, people->count, sizeof(Person));
    Person *person = &people->items[people->count++];
    *person = (Person){.name = copy_string(name), .has_marks = has_marks};
    Text shown = {0};
    text_add_printable(&shown, name);
    strings_add_owned(&person->aliases, text_release(&shown));
    return person;
}

static void add_row(Person *person, const Gradebook *gradebook, const Enrolled *enrolled) {
    strings_add(&person->aliases, enrolled->name);
    strings_add(&person->aliases, enrolled->number);
    for (size_t i = 0; i < enrolled->logins.count; i++) {
        strings_add(&person->aliases, enrolled->logins.items[i]);
    }
    const char *comma = strchr(enrolled->name, ',');
    if (gradebook->system == SYSTEM_MOODLE) {
        strings_add_owned(&person->aliases, format_string("Participant %s", enrolled->number));
    } else if (comma) { // Canvas puts the family name first.
        strings_add_owned(
            &person->aliases,
            format_string("%s %.*s", comma + 1, (int)(comma - enrolled->name), enrolled->name));
    }
}

static const Person *named_exactly(const People *people, const char *name) {
    for (size_t i = 0; i < people->count; i++) {
        if (people->items[i].has_marks && same_string(people->items[i].name, name)) {
            return &people->items[i];
        }
    }
    return NULL;
}

static bool is_anonymous_name(const char *name) {
    return fnmatch("anon_?????", name, 0) == 0;
}

// `people` has those of the download so far.
static void add_graded_earlier(People *people, const char *out) {
    size_t anonymous = 0;
    for (size_t i = 0; i < people->count; i++) {
        anonymous += is_anonymous_name(people->items[i].name);
    }
    const bool hides_names = 2 * anonymous > people->count;
    Strings names = {0};
    list_folder(out, &names);
    for (size_t i = 0; i < names.count; i++) {
        char *results = format_string("%s/%s/results.json", out, names.items[i]);
        const bool is_graded = is_file(results);
        free(results);
        if (is_graded && !named_exactly(people, names.items[i])) {
            const Person *person = add_person(people, names.items[i], true);
            if (is_anonymous_name(person->name) != hides_names) {
                fail(STATUS_USAGE,
                     "%s/%s is from %s download, unlike this one, so students would be there "
                     "twice; choose another folder with --out, and give any adjustments again "
                     "under this download's names",
                     out, person->aliases.items[0], hides_names ? "a named" : "an anonymous");
            }
        }
    }
    strings_free(&names);
}

People gather_people(const Download *download, const Gradebook *gradebook, const char *out) {
    People people = {.download = download};
    for (size_t i = 0; i < download->count; i++) {
        const Student *student = &download->students[i];
        Person *person = add_person(&people, student->name, true);
        person->student = student;
        strings_add(&person->aliases, student->owner);
        strings_add(&person->aliases, student->number);
        for (size_t k = 0; k < student->logins.count; k++) {
            strings_add(&person->aliases, student->logins.items[k]);
        }
    }
    add_graded_earlier(&people, out);
    for (size_t i = 0; gradebook && !is_anonymous(download) && i < gradebook->count; i++) {
        const Enrolled *enrolled = &gradebook->roster[i];
        add_row(enrolled->claims == 1 ? &people.items[enrolled->student]
                                      : add_person(&people, enrolled->name, false),
                gradebook, enrolled);
    }
    return people;
}

void people_free(People *people) {
    for (size_t i = 0; i < people->count; i++) {
        free(people->items[i].name);
        strings_free(&people->items[i].aliases);
    }
    free(people->items);
}

// A spreadsheet drops the zeros at the start of a number.
static bool same_number(const char *a, const char *b) {
    return a[strspn(a, "0123456789")] == '\0' &&
           same_string(a + strspn(a, "0"), b + strspn(b, "0"));
}

static bool goes_by(const People *people, const Person *person, const char *name) {
    bool is_match = false;
    for (size_t i = 0; i < person->aliases.count && !is_match; i++) {
        const char *alias = person->aliases.items[i];
        is_match = *alias && (same_name(alias, name) || same_number(alias, name) ||
                              is_login_for(people->download, alias, name));
    }
    return is_match;
}

const Person *next_called(const People *people, const char *name, const Person *previous) {
    const Person *exact = named_exactly(people, name);
    if (exact) {
        return previous ? NULL : exact;
    }
    for (size_t i = previous ? (size_t)(previous - people->items) + 1 : 0; i < people->count; i++) {
        if (*name && goes_by(people, &people->items[i], name)) {
            return &people->items[i];
        }
    }
    return NULL;
}

static bool any_stands_for(const Strings *logins, const char *id) {
    bool is_found = false;
    for (size_t i = 0; i < logins->count; i++) {
        is_found |=
            stands_for(logins->items[i], id) || (*id && same_name(logins->items[i], id)) ||
            (strchr(id, '@') && !strchr(logins->items[i], '@') && stands_for(id, logins->items[i]));
    }
    return is_found;
}

bool is_own_id(const Student *student, const char *id) {
    const bool is_in_label = *id && *student->number &&
                             (same_string(id, student->number) || same_name(id, student->owner));
    return is_in_label || any_stands_for(&student->logins, id) ||
           any_stands_for(&student->team, id);
}
