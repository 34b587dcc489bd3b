#include "cli/doctor/survey.h"

#include <stdlib.h>

#include "base/files.h"
#include "base/installation.h"
#include "base/memory.h"
#include "base/process.h"
#include "base/scratch.h"
#include "compiler/nvcc.h"

enum { MOST_PROC_BYTES = 1 << 20 };

// argv[0] is NULL for a program that is not installed.
static ProgramReply ask(const char *const *argv) {
    ProgramReply answer = {.is_installed = argv[0] != NULL};
    if (answer.is_installed) {
        const Process process = {.argv = argv, .output = &answer.output, .collects_errors = true};
        answer.has_worked = run_process(&process) == 0;
    }
    return answer;
}

static ProgramReply ask_nvcc(const char *nvcc, const char *const *words) {
    ProgramReply answer = {.is_installed = nvcc != NULL};
    answer.has_worked = nvcc && run_nvcc(nvcc, words, &answer.output) == 0;
    return answer;
}

static ProgramReply try_nvcc(const char *nvcc) {
    char *scratch = new_scratch_folder();
    char *cubin = join_path(scratch, "empty.cubin");
    const ProgramReply answer = ask_nvcc(
        nvcc, (const char *const[]){"--cubin", "-x", "cu", "/dev/null", "-o", cubin, NULL});
    free(cubin);
    remove_scratch_folder(scratch);
    return answer;
}

static ProgramReply ask_nvidia_smi(void) {
    static const char place_under_wsl[] = "/usr/lib/wsl/lib/nvidia-smi";
    char *found = find_program("nvidia-smi");
    const char *path = found || !is_file(place_under_wsl) ? found : place_under_wsl;
    const ProgramReply answer = ask((const char *const[]){path, "--query-gpu=name,driver_version",
                                                          "--format=csv,noheader", NULL});
    free(found);
    return answer;
}

// argv[0] is the program's name, and is used up.
static ProgramReply ask_on_path(const char **argv) {
    char *path = find_program(argv[0]);
    argv[0] = path;
    const ProgramReply answer = ask(argv);
    free(path);
    return answer;
}

static ProgramReply ask_gnuplot(void) {
    return ask_on_path((const char *[]){
        "gnuplot", "--default-settings", "-e",
        "print sprintf('version %.1f ', GPVAL_VERSION) . GPVAL_TERMINALS . ' '", NULL});
}

// Where the counters are closed to this user, even their list is refused.
static ProgramReply ask_ncu(int32_t device, bool is_ready) {
    char *path = find_toolkit_program("ncu");
    char *index = format_string("%d", device);
    const ProgramReply answer =
        is_ready ? ask((const char *const[]){path, "--query-metrics", "--devices", index, NULL})
                 : (ProgramReply){.is_installed = path != NULL};
    free(index);
    free(path);
    return answer;
}

static void look_for_labs(Survey *survey) {
    Strings labs = list_labs();
    survey->lab_count = labs.count;
    for (size_t i = 0; i < labs.count; i++) {
        char *name = format_string("lab%s", labs.items[i]);
        char *path = program_path(name);
        if (!is_file(path)) {
            strings_add(&survey->missing_labs, name);
        }
        free(path);
        free(name);
    }
    strings_free(&labs);
}

Survey survey_machine(int32_t device) {
    Survey survey = {.query = query_device(device),
                     .architectures = WARPLAB_ARCHITECTURES,
                     .nvidia_smi = ask_nvidia_smi(),
                     .toolkit = find_toolkit(),
                     .gnuplot = ask_gnuplot(),
                     .cmark = ask_on_path((const char *[]){"cmark-gfm", "--version", NULL}),
                     .unzip = ask_on_path((const char *[]){"unzip", "-Z", NULL}),
                     .zip = ask_on_path((const char *[]){"zip", "-h", NULL})};
    const bool is_ready = survey.query.status == DEVICE_READY;
    if (is_ready) {
        survey.probe = probe_device(device);
    }
    const char *nvcc = survey.toolkit.nvcc;
    survey.nvcc_version = ask_nvcc(nvcc, (const char *const[]){"--version", NULL});
    survey.nvcc_trial = try_nvcc(nvcc);
    survey.ncu = ask_ncu(device, is_ready);
    // A container or WSL2 may lack any of these files, and an empty text then says so.
    read_file("/proc/sys/kernel/osrelease", MOST_PROC_BYTES, &survey.kernel_release);
    read_file("/proc/driver/nvidia/params", MOST_PROC_BYTES, &survey.driver_parameters);
    read_file("/proc/self/status", MOST_PROC_BYTES, &survey.process_status);
    look_for_labs(&survey);
    return survey;
}

void survey_free(Survey *survey) {
    Text *const texts[] = {
        &survey->nvidia_smi.output, &survey->kernel_release, &survey->nvcc_version.output,
        &survey->nvcc_trial.output, &survey->gnuplot.output, &survey->ncu.output,
        &survey->driver_parameters, &survey->process_status, &survey->cmark.output,
        &survey->unzip.output,      &survey->zip.output};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        text_free(texts[i]);
    }
    toolkit_free(&survey->toolkit);
    strings_free(&survey->missing_labs);
}
