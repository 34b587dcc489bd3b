// The main() of every lab: question, prediction, measurement or replay, verdicts, files.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/installation.h"
#include "base/terminal.h"
#include "lab/as_results.h"
#include "lab/counters.h"
#include "lab/knobs.h"
#include "lab/lecture.h"
#include "lab/live.h"
#include "lab/options.h"
#include "lab/print.h"
#include "lab/provenance.h"
#include "lab/run_state.h"
#include "lab/what_if.h"
#include "results/export.h"
#include "results/gnuplot.h"
#include "results/store.h"

typedef struct {
    LabOptions options;
    KnobOption knobs[MOST_KNOBS];
    bool runs_key_kernels;
} Request;

static Request read_request(char **argv, RunState *state) {
    Request request = {.options = usual_lab_options()};
    bool wants_version = false;
    bool only_checks = false; // `warplab run` asks each lab, before it runs the first.
    char *command = format_string("warplab run %.2s", this_lab.name);
    char *experiments = list_experiments(&this_lab);
    char *usage =
        format_string("usage: %s [OPTION...]\n\n%s\n\nTo begin at an experiment, give its "
                      "number in place of the lab's:%s\n\nWhat if?",
                      command, this_lab.question, experiments);
    Option table[MOST_KNOBS + LAB_OPTION_COUNT + 8] = {{.help = usage},
                                                       {.text = &request.options.experiment}};
    Option *row = add_knob_options(table + 2, state, request.knobs);
    *row++ = (Option){.help = "  With no GPU, these give the prediction alone.\n\nOptions:"};
    row = add_lab_options(row, &request.options);
    *row++ = (Option){"--key-kernels",
                      .help = "only run the kernels that --counters profiles, for use under ncu",
                      .flag = &request.runs_key_kernels};
    *row++ = (Option){"--check-arguments", .flag = &only_checks};
    *row++ = (Option){"--one-of-several", .flag = &request.options.is_one_of_several};
    *row = (Option){"--version", .flag = &wants_version};
    read_options(&(Arguments){command, argv + 1}, table);
    free(usage);
    free(experiments);
    free(command);
    if (request.options.experiment) {
        find_experiment(&this_lab, &request.options, request.options.experiment);
    }
    if (wants_version) {
        printf("warplab %s\n", warplab_version());
    }
    if (wants_version || only_checks) {
        exit(finish_output(STATUS_DONE));
    }
    return request;
}

// A lab needs no shipped recording, but a folder that the user named should hold one.
static bool load(Run *run, const char *replay) {
    char *folder = find_recording(replay);
    const bool is_users_folder = same_string(folder, replay);
    const bool is_loaded = load_recording(run, folder);
    free(folder);
    if (!is_loaded && is_users_folder) {
        fail(STATUS_USAGE, "%s has no %s.csv; name a folder that this lab wrote its results to",
             replay, this_lab.name);
    }
    if (!is_loaded) {
        note("lab %s is not recorded for the %s; it needs a GPU", this_lab.name, replay);
    }
    return is_loaded;
}

static void read_counters(Run *run, const LabOptions *options) {
    char device[32];
    snprintf(device, sizeof device, "--device=%d", options->device);
    Strings arguments = {0};
    strings_add(&arguments, device);
    if (options->is_quick) {
        strings_add(&arguments, "--quick");
    }
    add_knob_arguments(run->state, &arguments);
    collect_counters(run, &arguments);
    strings_free(&arguments);
}

static Gpu *plan_and_predict(Run *run, const LabOptions *options, GpuMode mode) {
    run->is_quick = options->is_quick;
    Gpu *gpu = begin_live(run, options->device, mode);
    this_lab.predict(run);
    return gpu;
}

// The files come first, so that a closed pipe cannot cost a measurement.
static int conclude(Run *run, Lecture *lecture, const char *folder) {
    const LabOptions *options = lecture->options;
    this_lab.judge(run);
    if (has_counts(run)) {
        judge_counters(run);
    }
    LabResults results = run_as_results(run);
    const bool is_stored =
        store_results(folder, &results, options->plot_format, options->is_one_of_several);
    continue_lecture(lecture, &results);
    if (options->format != FORMAT_TABLE) {
        print_results(&(Results){&results, 1}, options->format);
    }
    if (is_noisy(run)) {
        note("these timings are NOISY: other processes had the GPU %.0f%% of the time, and %.0f%% "
             "of the timings scattered widely. Run again when nvidia-smi shows it idle",
             run->state->other_processes_pct, run->state->noisy_timings_pct);
    }
    if (is_throttled(run)) {
        note(
            "the card was THROTTLED: its clock fell from %.2f to %.2f GHz during the run, so later "
            "timings are slower than predicted. Let it cool, and run again",
            run->ceilings.clock_ghz, run->state->end_clock_ghz);
    }
    if (is_stored) {
        note("wrote %s/%s*", folder, this_lab.name);
    }
    if (is_stored && options->shows_plots && have_gnuplot()) {
        show_plots(this_lab.name, folder);
    }
    end_lecture(lecture);
    lab_results_free(&results);
    return is_stored ? STATUS_DONE : STATUS_FAILED;
}

// If a knob is set to another value than the recording's, only a prediction can be given.
static int replay(Run *run, const Request *request, const char *folder) {
    const LabOptions *options = &request->options;
    int32_t wanted[MOST_KNOBS];
    memcpy(wanted, run->state->knobs, sizeof wanted);
    if (!load(run, options->replay)) {
        return STATUS_DONE;
    }
    this_lab.predict(run);
    for (size_t i = 0; i < MOST_KNOBS; i++) {
        wanted[i] = request->knobs[i].is_given ? wanted[i] : run->state->knobs[i];
    }
    if (memcmp(wanted, run->state->knobs, sizeof wanted) != 0) {
        return answer_what_if(run, wanted, options, folder);
    }
    if (options->reads_counters && !has_counts(run)) {
        note("this lab's counters are not recorded in %s", options->replay);
    }
    Lecture lecture = begin_lecture(run, options);
    return conclude(run, &lecture, folder);
}

static int measure_and_conclude(Run *run, const LabOptions *options, const char *folder) {
    Gpu *gpu = plan_and_predict(run, options, options->is_quick ? GPU_QUICK : GPU_MEASURING);
    Lecture lecture = begin_lecture(run, options);
    finish_live(run, gpu);
    if (options->reads_counters) {
        read_counters(run, options);
    }
    round_as_stored(run);
    return conclude(run, &lecture, folder);
}

static int run_lab(Run *run, const Request *request) {
    const LabOptions *options = &request->options;
    char *folder = prepare_results_folder(options->out, options->replay != NULL);
    Strings tables = {0};
    for (const TableSpec *const *table = this_lab.tables; *table; table++) {
        strings_add(&tables, (*table)->name);
    }
    require_room_for_lab(folder, this_lab.name, &tables, options->plot_format);
    strings_free(&tables);
    warn_without_gnuplot();
    if (options->format == FORMAT_TABLE && !options->steps) { // With --step, it has a screen.
        print_lab_question(&this_lab);
    }
    const int status =
        options->replay ? replay(run, request, folder) : measure_and_conclude(run, options, folder);
    free(folder);
    return status;
}

int main(int argc, char **argv) {
    (void)argc;
    // A write that fails then says why, instead of killing the program.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    Run run;
    RunState state;
    start_run(&run, &state, &this_lab);
    Request request = read_request(argv, &state);
    run.device = choose_source(&request.options);
    int status = STATUS_DONE;
    if (!request.runs_key_kernels) {
        status = run_lab(&run, &request);
    } else if (request.options.replay) {
        fail(STATUS_USAGE, "--key-kernels needs a GPU");
    } else {
        finish_live(&run, plan_and_predict(&run, &request.options, GPU_PROFILING));
    }
    end_run(&run);
    return finish_output(status);
}
