#include "base/arguments.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"
#include "base/terminal.h"

enum { HELP_COLUMN = 24 };

static bool is_row(const Option *option) {
    return option->name || option->help || option->text || option->words;
}

static bool is_value_optional(const Option *option) {
    return option->value && *option->value == '[';
}

bool take_flag(Arguments *arguments, const char *flag) {
    const bool matches = *arguments->next && same_string(*arguments->next, flag);
    arguments->next += matches;
    return matches;
}

bool take_help(Arguments *arguments) {
    return take_flag(arguments, "--help") || take_flag(arguments, "-h");
}

void reject_argument(const Arguments *arguments) {
    fail(STATUS_USAGE, "'%s' is not understood here; see `%s --help`", *arguments->next,
         arguments->command);
}

int32_t option_number(TypedOption option, int32_t lowest, int32_t highest) {
    int64_t number = 0;
    if (!parse_integer(option.value, lowest, highest, &number)) {
        fail(STATUS_USAGE, "%s takes a whole number from %d to %d, not '%s'", option.name, lowest,
             highest, option.value);
    }
    return (int32_t)number;
}

static bool matches(const Option *option, const char *word) {
    if (!option->name) {
        return *word != '-' && (option->words || (option->text && !*option->text));
    }
    return same_string(word, option->name) ||
           (option->value && !option->rest && starts_with(word, option->name) &&
            word[strlen(option->name)] == '=');
}

// `word` is the option itself, which has been taken.
static const char *take_value(Arguments *arguments, const Option *option, const char *word) {
    const char *equals = strchr(word, '=');
    if (!equals && (!option->value || option->rest || is_value_optional(option))) {
        return NULL;
    }
    const char *value = equals ? equals + 1 : *arguments->next;
    if (!value || (!option->allows_dashes && (!*value || (!equals && starts_with(value, "--"))))) {
        fail(STATUS_USAGE, "%s needs a value; see `%s --help`", option->name, arguments->command);
    }
    arguments->next += !equals;
    return value;
}

bool take_option(Arguments *arguments, const Option *options) {
    const char *word = *arguments->next;
    const Option *option = options;
    while (is_row(option) && !matches(option, word)) {
        option++;
    }
    if (!is_row(option)) {
        return false;
    }
    arguments->next++;
    const char *value = option->name ? take_value(arguments, option, word) : word;
    const TypedOption typed = {option->name, value, *arguments->next};
    if (option->flag) {
        *option->flag = true;
    } else if (option->text) {
        *option->text = value;
    } else if (option->words) {
        strings_add(option->words, value);
    } else if (option->number) {
        *option->number = option_number(typed, option->lowest, option->highest);
    } else if (option->rest) {
        *option->rest = arguments->next;
        while (*arguments->next) {
            arguments->next++;
        }
    } else {
        option->read(typed, option->target);
    }
    return true;
}

static void add_option_help(Text *help, const Option *option) {
    Text words = {0};
    text_add(&words, option->help);
    if (option->text && *option->text && **option->text) {
        text_printf(&words, " (default: %s)", *option->text);
    } else if (option->number && *option->number >= option->lowest) {
        text_printf(&words, " (default: %d)", *option->number);
    }
    char *usage = format_string("  %s%s%s", option->name, is_value_optional(option) ? "" : " ",
                                option->value ? option->value : "");
    char *first = format_string("%-*s ", HELP_COLUMN - 1, usage);
    char *rest = format_string("%*s", (int)strlen(first), "");
    text_add_wrapped(help, first, rest, text_string(&words));
    free(rest);
    free(first);
    free(usage);
    text_free(&words);
}

char *help_text(const Option *options) {
    Text help = {0};
    for (const Option *option = options; is_row(option); option++) {
        if (option->help && option->name) {
            add_option_help(&help, option);
        } else if (option->help) {
            text_printf(&help, "%s\n", option->help);
        }
    }
    return text_release(&help);
}

void exit_with_help(char *help) {
    fputs(help, stdout);
    free(help);
    exit(finish_output(STATUS_DONE));
}

void read_options(Arguments *arguments, const Option *options) {
    char *help = help_text(options); // Now, while the targets hold their defaults.
    while (*arguments->next) {
        if (take_help(arguments)) {
            exit_with_help(help);
        }
        if (!take_option(arguments, options)) {
            reject_argument(arguments);
        }
    }
    free(help);
}

Option device_option(int32_t *index) {
    return (Option){"--device", "N", "which GPU to use", .number = index, 0, 1023};
}

static Format format_named(const char *name, bool has_csv) {
    if (has_csv && same_string(name, "csv")) {
        return FORMAT_CSV;
    }
    if (!same_string(name, "table") && !same_string(name, "json")) {
        fail(STATUS_USAGE, "--format takes table%s or json, not '%s'", has_csv ? ", csv" : "",
             name);
    }
    return same_string(name, "json") ? FORMAT_JSON : FORMAT_TABLE;
}

static void read_format(TypedOption option, void *format) {
    *(Format *)format = format_named(option.value, true);
}

static void read_format_without_csv(TypedOption option, void *format) {
    *(Format *)format = format_named(option.value, false);
}

Option format_option(Format *format) {
    return (Option){"--format", "FORMAT", "table (the default), csv or json", .read = read_format,
                    format};
}

Option format_option_without_csv(Format *format) {
    return (Option){"--format", "FORMAT", "table (the default) or json",
                    .read = read_format_without_csv, format};
}
