// Command lines. A command declares its options once, in a table that is also its help:
//
//     const Option options[] = {
//         {.help = "usage: warplab greet NAME... [OPTION...]\n"},
//         {.words = &names},
//         {"--times", "N", "how often to greet", .number = &times, 1, 10},
//         {"--loudly", .help = "use capitals", .flag = &is_loud},
//         {0},
//     };
//     read_options(arguments, options);
//
// A value follows its option as `--times 3` or `--times=3`. A bad one ends the program with
// STATUS_USAGE. The help gives what a `text` or a `number` holds beforehand as its default.
#ifndef WARPLAB_BASE_ARGUMENTS_H
#define WARPLAB_BASE_ARGUMENTS_H

#include "base/text.h"

typedef struct {
    const char *command; // As the user would type it before --help.
    char **next;         // Ends with NULL.
} Arguments;

// An option as it was typed.
typedef struct {
    const char *name;
    const char *value;     // NULL if it may be left out, and was.
    const char *next_word; // Or NULL.
} TypedOption;

// A row with no name takes the words that are not options: a `text` the first of them, and `words`
// the others. A row that has only `help` is a paragraph of the help, printed as it is.
typedef struct {
    const char *name;
    const char *value; // Its name in the help. One such as "[=DIR]" may be left out.
    const char *help;

    // Where it goes: set one of these.
    bool *flag;
    const char **text;
    Strings *words; // It may be given several times.
    char ***rest;   // All that follows, which ends with NULL.
    int32_t *number;
    int32_t lowest, highest;
    void (*read)(TypedOption option, void *target);
    void *target;

    bool allows_dashes; // The next word is its value even if it looks like an option.
} Option;

// Reads the whole command line. --help or -h prints the help, and ends the program.
void read_options(Arguments *arguments, const Option *options);

// The steps of that, for a command that treats some words itself. A take_ function consumes the
// next word only if it matches.
bool take_option(Arguments *arguments, const Option *options);
bool take_flag(Arguments *arguments, const char *flag);
bool take_help(Arguments *arguments);
_Noreturn void reject_argument(const Arguments *arguments);
char *help_text(const Option *options);    // The caller frees it.
_Noreturn void exit_with_help(char *help); // Frees it.

// For an option's own `read`.
int32_t option_number(TypedOption option, int32_t lowest, int32_t highest);

typedef enum { FORMAT_TABLE, FORMAT_CSV, FORMAT_JSON } Format;

// Rows that several commands share.
Option device_option(int32_t *index);
Option format_option(Format *format);
Option format_option_without_csv(Format *format);

#endif
