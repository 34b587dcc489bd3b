#include "cli/explain/request.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wordexp.h>

#include "base/files.h"
#include "base/memory.h"
#include "cli/occupancy/card.h"
#include "cli/rates.h"
#include "warplab/cards.h"

static SimCard choose_card(const char *name, const char *capability) {
    Card card;
    DeviceQuery query;
    if (!find_named_card(&(Request){.card = name, .capability = capability, .device = NOT_GIVEN},
                         &card) &&
        !find_installed_card(&card, &query)) {
        find_named_card(&(Request){.card = "H100"}, &card);
    }
    SimCard chosen = {.arch = card.arch,
                      .sm_count =
                          card.sm_count ? card.sm_count : typical_card(&card.arch)->sm_count};
    snprintf(chosen.name, sizeof chosen.name, "%s", *card.name ? card.name : card.target.name);
    return chosen;
}

static bool starts_with_any(const char *word, const char *const *prefixes) {
    while (*prefixes && !starts_with(word, *prefixes)) {
        prefixes++;
    }
    return *prefixes;
}

// People paste the flags of their own build, some of which are ours to choose.
static void take_flags(char **words, ExplainRequest *request) {
    static const char *const targets[] = {"-arch",    "--gpu-architecture", "-code", "--gpu-code",
                                          "-gencode", "--generate-code",    NULL};
    static const char *const separate[] = {"-rdc", "--relocatable-device-code", NULL};
    static const char *const steps[] = {"-dc",           "--device-c",       "-dlink", "-dlto",
                                        "--device-link", "--dlink-time-opt", NULL};
    for (; *words; words++) {
        if (starts_with_any(*words, separate)) {
            words += words[1] && !strchr(*words, '=');
            request->has_separate_code = ends_with(*words, "true");
        } else if (starts_with_any(*words, steps)) {
            request->has_separate_code = true;
        } else if (starts_with_any(*words, targets) || same_string(*words, "-o")) {
            note("%s is left out; --gpu or --cc chooses the card, and nothing is kept", *words);
            words += words[1] && !strchr(*words, '=');
        } else if (same_string(*words, "-G") || same_string(*words, "--device-debug")) {
            note("%s is left out; it turns the optimizer off, which makes any kernel slow", *words);
        } else {
            strings_add(&request->flags, *words);
        }
    }
}

static void take_program_arguments(const char *line, Strings *arguments) {
    wordexp_t words;
    if (wordexp(line, &words, WRDE_NOCMD) != 0) {
        fail(STATUS_USAGE, "--args is split as a shell would split it, but runs no command; close "
                           "its quotes, and quote any of |&;<>(){}`$");
    }
    strings_add_all(arguments, (const char *const *)words.we_wordv);
    wordfree(&words);
}

ExplainRequest read_explain_request(Arguments *arguments) {
    ExplainRequest request = {0};
    const char *name = NULL;
    const char *capability = NULL;
    const char *line = "";
    char **nvcc_flags = (char *[]){NULL};
    const Option table[] = {
        {.help =
             "usage: warplab explain FILE.cu... [OPTION...] [-- NVCC_FLAG...]\n\n"
             "Builds a CUDA program as it is, runs its main here and its kernels on the CPU,\n"
             "predicts their times, and says what is wrong or slow in them, line by line. It\n"
             "needs nvcc, and no GPU. The program's host code really runs, so give it only\n"
             "code that you trust.\n\n"
             "A file with no main needs --call, unless it is an exercise. In a call,\n"
             "random_array(n), random_array(n, low, high) and zero_array(n) are device arrays:\n\n"
             "  --call 'relu<<<4096, 256>>>(random_array(1 << 20), zero_array(1 << 20), 1 << "
             "20)'\n"},
        {.words = &request.files},
        {"--call", "CODE", "run this launch or function in place of main; may be repeated",
         .words = &request.calls},
        {"--gpu", "NAME",
         "a card such as T4, or a folder of results (default: the card here, or an H100)",
         .text = &name},
        {"--cc", "X", "or its compute capability, such as 8.6", .text = &capability},
        {"--args", "WORDS", "the program's arguments, quoted as one", .text = &line,
         .allows_dashes = true},
        {"--full", .help = "run every block of every launch, however long that takes",
         .flag = &request.runs_all},
        {"--counters",
         .help = "run it on the GPU too, and put Nsight Compute's figures beside ours",
         .flag = &request.wants_counters},
        {"--out", "DIR", "write DIR/index.html, with a timeline, a roofline and the worst warps",
         .text = &request.out},
        {"--exercises", "DIR", "also know an instructor's own exercises, from DIR",
         .text = &request.exercises},
        format_option_without_csv(&request.format),
        {"--", .rest = &nvcc_flags},
        {.help = "\nThe exit status is 0 if the program ran clean, 1 if it has a fault or failed,\n"
                 "and 2 if it could not be built or run, or launched no kernel."},
        {0},
    };
    read_options(arguments, table);
    if (request.files.count == 0) {
        fail(STATUS_USAGE, "name a program, as in `warplab explain program.cu`; --help says more");
    }
    take_flags(nvcc_flags, &request);
    strings_add(&request.arguments, request.files.items[0]);
    take_program_arguments(line, &request.arguments);
    if (name && capability) {
        fail(STATUS_USAGE, "--gpu and --cc both name the card; give one of them");
    }
    SimCard *card = &request.card;
    if (name && (strchr(name, '/') || (!wl_card_find(name) && is_folder(name)))) {
        request.rates = rates_of_run(name, card->name, sizeof card->name);
        request.has_measured_rates = true;
        card->arch = request.rates.arch;
        card->sm_count = request.rates.sm_count;
    } else {
        *card = choose_card(name, capability);
        request.rates = rates_of_card(card->name, &card->arch, card->sm_count);
        request.has_measured_rates = has_recorded_rates(card->name);
    }
    request.sheet_card = find_data_sheet(card->name, &card->arch, card->sm_count, &card->sheet);
    return request;
}

void explain_request_free(ExplainRequest *request) {
    strings_free(&request->files);
    strings_free(&request->flags);
    strings_free(&request->calls);
    free(request->exercise);
    strings_free(&request->arguments);
}
