// warplab hint: gives an exercise's hints, one at a time.
#include <stdio.h>

#include "base/key_values.h"
#include "base/terminal.h"
#include "cli/commands.h"
#include "cli/course_options.h"
#include "cli/progress.h"

static void read_hints(const char *path, Strings *hints) {
    KeyValues pairs = path ? must_read_key_values(path) : (KeyValues){0};
    for (size_t i = 0; i < pairs.count; i++) {
        const Entry *entry = &pairs.entries[i];
        if (same_string(entry->key, "hint")) {
            strings_add(hints, entry->value);
        } else if (!same_string(entry->key, "format")) {
            fail(STATUS_USAGE, "%s, line %zu: write each hint on one line, after `hint =`", path,
                 entry->line);
        }
    }
    key_values_free(&pairs);
}

static void print_hint(const Strings *hints, size_t index) {
    printf("Hint %zu of %zu\n", index + 1, hints->count);
    print_wrapped("  ", "  ", hints->items[index]);
}

int command_hint(Arguments *arguments) {
    CourseOptions options = default_course_options();
    const Option table[] = {
        {.help = "usage: warplab hint LAB [OPTION...]\n\n"
                 "Shows the exercise's next hint. Each gives more away than the one before. After\n"
                 "the last, it shows them all again.\n"},
        {.words = &options.labs},
        exercises_option(&options),
        {0},
    };
    read_options(arguments, table);
    Catalog catalog = the_one_exercise(arguments, &options);
    const Exercise *exercise = &catalog.items[0];
    Strings hints = {0};
    read_hints(exercise->hints, &hints);
    Progress progress = load_progress(exercise->lab);
    const size_t next = (size_t)progress.hints_shown++;
    for (size_t i = 0; i < hints.count; i++) {
        if (i == next || next >= hints.count) {
            print_hint(&hints, i);
        }
    }
    if (next < hints.count) {
        save_progress(exercise->lab, &progress);
    } else {
        printf("%s has no %shints.\n", exercise->lab, hints.count ? "more " : "");
    }
    strings_free(&hints);
    catalog_free(&catalog);
    return STATUS_DONE;
}
