// warplab self-check: proves that each starter fails, each solution passes, and wrong answers fail.
#include <stdio.h>
#include <stdlib.h>

#include "base/children.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/terminal.h"
#include "base/text_file.h"
#include "cli/commands.h"
#include "cli/course_options.h"
#include "cli/worksheet/questions.h"
#include "exercise/kernel_check.h"

// A lab's cases come in this order, and any number of wrong answers follow.
enum { STARTER, SOLUTION, FIRST_WRONG_ANSWER };

typedef struct {
    size_t lab;
    size_t role;
} Case;

typedef struct {
    Outcome proof; // Whether the case came out as it must.
    char remark[720];
} Result;

typedef struct {
    KernelCheck *checks;
    Case *cases;
    Strings names;
    Strings sources;
    Result *results; // Shared with the jobs.
} Cases;

static void add_lab(Cases *all, const Exercise *exercise, size_t lab) {
    if (!exercise->solution_folder) {
        fail(STATUS_USAGE,
             "there is no solutions/%s/exercise.cu to check with; a students' copy has "
             "none, and an instructor's own lies in the --exercises folder",
             exercise->lab);
    }
    if (exercise->questions) {
        QuestionSet questions = load_question_set(exercise->questions, exercise->lab, "");
        question_set_free(&questions); // Reading them is the check.
    }
    const size_t first = all->names.count;
    char *starter = must_read_text_file(exercise->starter);
    char *path = join_path(exercise->solution_folder, "exercise.cu");
    char *solution = must_read_text_file(path);
    strings_add(&all->names, "the starter");
    strings_add(&all->sources, starter);
    strings_add(&all->names, "the solution");
    strings_add(&all->sources, solution);
    make_wrong_answers(exercise->solution_folder, solution, &all->names, &all->sources);
    for (size_t i = first; i < all->names.count; i++) {
        all->cases = grow_array(all->cases, i, sizeof(Case));
        all->cases[i] = (Case){lab, i - first};
    }
    free(solution);
    free(path);
    free(starter);
}

// Failing for the wrong reason proves nothing: a wrong answer must be caught by its output, and a
// starter must compile, and be right if it launches.
static Outcome proof_of(size_t role, const Verdict *verdict) {
    if (role == SOLUTION) {
        return whole_outcome(verdict);
    }
    if (has_failed_at(verdict, STEP_COMPILE) ||
        (role == STARTER
             ? has_failed_at(verdict, STEP_OUTPUT) || has_failed_at(verdict, STEP_FAULTS)
             : has_failed_at(verdict, STEP_FIT))) {
        return FAILED;
    }
    const Outcome outcome = role == STARTER ? whole_outcome(verdict) : output_outcome(verdict);
    return outcome == FAILED ? PASSED : outcome == PASSED ? FAILED : NOT_CHECKED;
}

static void run_case(const void *context, size_t index) {
    const Cases *all = context;
    const KernelCheck *check = &all->checks[all->cases[index].lab];
    progress("%s: %s", check->exercise->lab, all->names.items[index]);
    Verdict verdict = check_kernel(check, all->sources.items[index]);
    char *summary = summarize(&verdict);
    Result *result = &all->results[index];
    result->proof = proof_of(all->cases[index].role, &verdict);
    char speed[32] = "";
    if (verdict.speed > 0) {
        snprintf(speed, sizeof speed, " (speed %.2f)", verdict.speed);
    }
    const char *gap =
        verdict.used_gpu && result->proof == NOT_CHECKED ? unchecked_clause(&verdict) : NULL;
    snprintf(result->remark, sizeof result->remark, "%s: %s%s", all->names.items[index],
             gap ? gap : summary, speed);
    free(summary);
    verdict_free(&verdict);
}

static int report(const Cases *all, const Machine *machine) {
    size_t counts[NOTED] = {0};
    Text text = {0};
    for (size_t i = 0; i < all->names.count; i++) {
        if (all->cases[i].role == STARTER) {
            text_printf(&text, "%s\n", all->checks[all->cases[i].lab].exercise->lab);
        }
        text_add_outcome(&text, all->results[i].proof, all->results[i].remark, true);
        counts[all->results[i].proof]++;
    }
    char *card = describe_card(machine);
    clear_progress();
    printf("%s\nFor %s: %zu as they must be, %zu not, %zu not checked.\n", text_string(&text), card,
           counts[PASSED], counts[FAILED], counts[NOT_CHECKED]);
    if (machine->shortfall) {
        printf("%s: %s.\n",
               machine->level == LEVEL_CPU ? "The kernels ran on the CPU, and nothing was timed"
                                           : "Nothing could be checked",
               machine->shortfall);
    }
    free(card);
    text_free(&text);
    const bool has_gap = machine->level == LEVEL_GPU && counts[NOT_CHECKED] > 0;
    return counts[FAILED] > 0 || has_gap ? STATUS_FAILED : STATUS_DONE;
}

int command_self_check(Arguments *arguments) {
    CourseOptions options = default_course_options();
    const Option table[] = {
        {.help = "usage: warplab self-check [LAB...] [OPTION...]\n\n"
                 "Checks the exercises themselves: each starter must fail, each solution must\n"
                 "pass, and wrong answers made from the solution must fail on their output.\n"
                 "Without a GPU the kernels run on the CPU, and their speed is predicted.\n"},
        {.words = &options.labs},
        exercises_option(&options),
        cc_option(&options),
        device_option(&options.machine.device_index),
        time_limit_option(&options),
        jobs_option(&options),
        {0},
    };
    read_options(arguments, table);
    Catalog catalog = chosen_exercises(&options);
    Cases all = {0};
    for (size_t lab = 0; lab < catalog.count; lab++) {
        add_lab(&all, &catalog.items[lab], lab);
    }
    Machine machine = open_course_machine(&options);
    all.checks = prepare_checks(&machine, &catalog, options.jobs);
    all.results = allocate_shared(all.names.count * sizeof(Result));
    run_jobs(run_case, &all, all.names.count, options.jobs);
    const int status = report(&all, &machine);

    free_shared(all.results, all.names.count * sizeof(Result));
    close_checks(all.checks, catalog.count);
    close_machine(&machine);
    strings_free(&all.sources);
    strings_free(&all.names);
    free(all.cases);
    catalog_free(&catalog);
    return status;
}
