// warplab run: each lab in a process of its own, so that one that breaks does not stop the rest.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/installation.h"
#include "base/memory.h"
#include "base/process.h"
#include "base/terminal.h"
#include "cli/commands.h"
#include "lab/options.h"
#include "results/export.h"
#include "results/html/wording.h"
#include "results/store.h"

typedef struct {
    LabOptions options;
    Strings labs;
    Strings experiments; // For each lab, where it begins, as in "4.2"; or "".
    Strings passed_on;   // The labs' options and knobs, as they were typed.
    const char *first_knob;
    bool wants_help;
} Request;

// Any other flag is one of a lab's knobs, and those all take a value.
static void skip_knob(Arguments *arguments) {
    const char *flag = *arguments->next;
    if (!starts_with(flag, "--") || (!strchr(flag, '=') && !arguments->next[1])) {
        reject_argument(arguments);
    }
    arguments->next += strchr(flag, '=') ? 1 : 2;
}

// An instructor's own exercise is a lab with nothing to run.
static bool has_experiment(const char *lab) {
    char *relative = format_string("labs/%s/lab.c", lab);
    char *path = share_path(relative);
    const bool is_there = is_file(path);
    free(path);
    free(relative);
    return is_there;
}

// `word` is a lab, and perhaps a dot and one of its experiments. Only the lab knows how many it
// has.
static void add_lab(const Strings *all_labs, const char *word, Request *request) {
    const size_t length = strings_contain(all_labs, word) ? strlen(word) : strcspn(word, ".");
    char *name = format_string("%.*s", (int)(length > 0 ? length : strlen(word)), word);
    const char *lab = find_lab(all_labs, name);
    free(name);
    if (!has_experiment(lab)) {
        fail(STATUS_USAGE, "%s has no experiment to run; `warplab start %.2s` begins its exercise",
             lab, lab);
    }
    char *experiment = word[length] ? format_string("%ld%s", strtol(lab, NULL, 10), word + length)
                                    : copy_string("");
    bool is_named_otherwise = false;
    for (size_t i = 0; i < request->labs.count; i++) {
        is_named_otherwise |= same_string(request->labs.items[i], lab) &&
                              !same_string(request->experiments.items[i], experiment);
    }
    if (!strings_contain(&request->labs, lab)) {
        strings_add(&request->labs, lab);
        strings_add(&request->experiments, experiment);
    }
    free(experiment);
    if (is_named_otherwise) {
        fail(STATUS_USAGE,
             "%s is named twice, but a lab runs once, from where it begins to its end; name only "
             "the earlier place. With --step, an experiment's number jumps to it",
             lab);
    }
}

static void read_request(Arguments *arguments, const Strings *all_labs, Request *request) {
    Option table[LAB_OPTION_COUNT + 3] = {
        {.help =
             "usage: warplab run [LAB...] [OPTION...]\n\n"
             "Runs the labs, or all of them. LAB is 3, 03, local_memory or lab03_local_memory.\n"
             "3.2 shows lab 3 from its second experiment on; all of it is still run and "
             "stored.\n"}};
    *add_lab_options(table + 1, &request->options) =
        (Option){.help = "\n`warplab run LAB --help` also lists that lab's knobs."};
    char *help = help_text(table);
    while (*arguments->next) {
        char **first = arguments->next;
        if (**first != '-') {
            add_lab(all_labs, *arguments->next++, request);
            continue;
        }
        if (take_help(arguments)) {
            request->wants_help = true;
        } else if (!take_option(arguments, table)) {
            request->first_knob = request->first_knob ? request->first_knob : *first;
            skip_knob(arguments);
        }
        for (; first < arguments->next; first++) {
            strings_add(&request->passed_on, *first);
        }
    }
    if (request->first_knob && request->labs.count == 0) {
        fail(STATUS_USAGE,
             "'%s' is not an option of every lab; name the lab that has it, or see `warplab run "
             "--help`",
             request->first_knob);
    }
    if (request->wants_help && request->labs.count == 0) {
        exit_with_help(help);
    }
    free(help);
}

// With no lab named it is all of them; from a user's folder, all that it holds.
static void choose_labs(const Strings *all_labs, Request *request) {
    const char *replay = request->options.replay;
    char *folder = replay ? find_recording(replay) : NULL;
    const bool is_users_folder = folder && same_string(folder, replay);
    const bool takes_all = request->labs.count == 0;
    for (size_t i = 0; takes_all && i < all_labs->count; i++) {
        const char *lab = all_labs->items[i];
        char *path = is_users_folder ? table_path(folder, lab, "main") : NULL;
        if (has_experiment(lab) && (!path || is_file(path))) {
            strings_add(&request->labs, lab);
            strings_add(&request->experiments, "");
        }
        free(path);
    }
    free(folder);
    if (request->labs.count == 0 && !is_users_folder) {
        fail(STATUS_USAGE,
             "no lab here has an experiment to run; `warplab list` shows the exercises");
    }
    if (request->labs.count == 0) {
        fail(STATUS_USAGE, "%s holds no lab's results; name a folder that `warplab run` wrote",
             replay);
    }
}

// With no GPU a knob may ask for a what-if, which is printed and never stored. Only the lab knows.
static bool may_only_predict(const Request *request) {
    return request->first_knob && request->options.replay;
}

// `one_more` is an argument for this lab alone, or NULL.
static int run_lab(const Request *request, size_t index, const char *one_more) {
    char *name = format_string("lab%s", request->labs.items[index]);
    Strings command = {0};
    strings_add_owned(&command, program_path(name));
    if (*request->experiments.items[index]) {
        strings_add(&command, request->experiments.items[index]);
    }
    strings_add_all(&command, (const char *const[]){one_more, NULL});
    for (size_t i = 0; i < request->passed_on.count; i++) {
        strings_add(&command, request->passed_on.items[i]);
    }
    // CSV and JSON are printed at the end, as one document. Other output goes through this program
    // unless someone is watching, so that a closed pipe is one error and not one for each lab.
    Text output = {0};
    const bool is_shown =
        request->options.format == FORMAT_TABLE || request->wants_help || may_only_predict(request);
    const bool is_watched = is_shown && (isatty(STDOUT_FILENO) || request->options.steps);
    const int status = run_process(&(Process){.argv = (const char *const *)command.items,
                                              .output = is_watched ? NULL : &output});
    fputs(is_shown ? text_string(&output) : "", stdout);
    if (status == PROCESS_NOT_STARTED) {
        note("%s cannot be started; build warplab again", command.items[0]);
    } else if (status > PROCESS_SIGNALLED) {
        note("%s was ended by a signal (%s)", name, strsignal(status - PROCESS_SIGNALLED));
    }
    text_free(&output);
    strings_free(&command);
    free(name);
    return status;
}

static void print_labs_from(const Results *results, const char *origin) {
    char *heading = format_string("[%s]", origin);
    print_wrapped("", "", heading);
    free(heading);
    for (size_t i = 0; i < results->lab_count; i++) {
        const CsvTable *claims = &results->labs[i].claims;
        if (same_string(csv_get(claims, "caption"), origin)) {
            char *tally = claims_tally(claims);
            printf("  %-22s %s\n", csv_get(claims, "lab"), tally);
            free(tally);
        }
    }
}

// Labs with the same card and marks share a heading, since those would not fit beside each.
static void print_overview(const Results *results) {
    printf("\n%s==== Overview ====%s\n\n", style(STYLE_BOLD), style(STYLE_PLAIN));
    Strings origins = {0};
    for (size_t i = 0; i < results->lab_count; i++) {
        const char *origin = csv_get(&results->labs[i].claims, "caption");
        if (!strings_contain(&origins, origin)) {
            strings_add(&origins, origin);
            print_labs_from(results, origin);
        }
    }
    strings_free(&origins);
}

// A lab that has no recording ends well and writes nothing, so this goes by what is in the folder.
static void say_what_to_open(const Results *results, const char *folder) {
    if (results->lab_count == 1) {
        note("the results are in %s; open %s.html there, or index.html", folder,
             csv_get(&results->labs[0].claims, "lab"));
    } else if (results->lab_count > 1) {
        note("the results are in %s; open index.html there", folder);
    }
}

static void print_finished(const Request *request, const char *folder, const Strings *finished) {
    Text errors = {0};
    const int lock = lock_folder(folder, false);
    Results results = read_results(folder, finished, &errors);
    unlock_folder(lock);
    if (request->options.format != FORMAT_TABLE) {
        print_results(&results, request->options.format);
    } else if (results.lab_count > 1) {
        print_overview(&results);
    }
    say_what_to_open(&results, folder);
    results_free(&results);
    text_free(&errors); // Each lab has already named any file that it could not read.
}

static int run_labs(const Request *request, const char *folder) {
    Strings finished = {0};
    Text broken = {0};
    int worst = STATUS_DONE;
    const bool stores_several =
        request->labs.count > 1 && !request->options.steps && !may_only_predict(request);
    for (size_t i = 0; i < request->labs.count; i++) {
        const int status = run_lab(request, i, stores_several ? "--one-of-several" : NULL);
        if (status == STATUS_DONE) {
            strings_add(&finished, request->labs.items[i]);
        } else {
            text_printf(&broken, " %s", request->labs.items[i]);
            worst = status == STATUS_USAGE && worst != STATUS_FAILED ? STATUS_USAGE : STATUS_FAILED;
        }
    }
    if (finished.count > 0 && stores_several && !renew_pages(folder)) {
        worst = STATUS_FAILED;
    }
    if (finished.count > 0 && !may_only_predict(request)) {
        print_finished(request, folder, &finished);
    }
    if (broken.length > 0 && request->labs.count > 1) {
        note("these labs did not finish, for the reasons above:%s", text_string(&broken));
    }
    text_free(&broken);
    strings_free(&finished);
    return worst;
}

// Asks before any lab runs, so that a mistake does not come to light in the middle of a lecture.
static bool has_its_experiments(const Request *request) {
    for (size_t i = 0; i < request->labs.count; i++) {
        const char *experiment = request->experiments.items[i];
        if (*experiment && run_lab(request, i, "--check-arguments") == STATUS_USAGE) {
            return false;
        }
        if (*experiment && request->options.format != FORMAT_TABLE) {
            note("%s says where the screens begin, but CSV and JSON hold whole labs; name the lab "
                 "alone",
                 experiment);
            return false;
        }
    }
    return true;
}

// Looks for a GPU, a recording and gnuplot once, so that each lab does not repeat the same notes.
static int settle_and_run(const Strings *all_labs, Request *request) {
    choose_source(&request->options);
    choose_labs(all_labs, request);
    if (may_only_predict(request) && request->labs.count > 1 &&
        request->options.format != FORMAT_TABLE) {
        fail(STATUS_USAGE, "with no GPU, %s gives CSV or JSON for one lab at a time; name only one",
             request->first_knob);
    }
    const char *replay = request->options.replay;
    char *folder = prepare_results_folder(request->options.out, replay != NULL);
    for (size_t i = 0; i < request->labs.count; i++) {
        require_room_for_lab(folder, request->labs.items[i], NULL, request->options.plot_format);
    }
    warn_without_gnuplot();
    strings_add_owned(&request->passed_on, format_string("--out=%s", folder));
    if (replay) {
        strings_add_owned(&request->passed_on, format_string("--replay=%s", replay));
    }
    const int status = run_labs(request, folder);
    free(folder);
    return status;
}

int command_run(Arguments *arguments) {
    signal(SIGPIPE, SIG_IGN); // The labs still write their files; finish_output tells the rest.
    Strings all_labs = list_labs();
    Request request = {.options = usual_lab_options()};
    read_request(arguments, &all_labs, &request);
    int status = STATUS_DONE;
    if (request.wants_help) {
        status = run_lab(&request, 0, NULL) == 0 ? STATUS_DONE : STATUS_FAILED;
    } else if (!has_its_experiments(&request)) {
        status = STATUS_USAGE;
    } else {
        status = settle_and_run(&all_labs, &request);
    }
    strings_free(&request.passed_on);
    strings_free(&request.experiments);
    strings_free(&request.labs);
    strings_free(&all_labs);
    return status;
}
