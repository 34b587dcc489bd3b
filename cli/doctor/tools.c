// The programs that warplab runs: its own labs, nvcc, gnuplot, cmark-gfm, unzip, zip and ncu.
#include <stdlib.h>
#include <string.h>

#include "cli/doctor/diagnosis.h"
#include "results/gnuplot.h"

enum { CAP_SYS_ADMIN_BIT = 21, CAP_PERFMON_BIT = 38 };

// What follows `marker` in a text, or NULL.
static const char *after(const Text *text, const char *marker) {
    const char *found = strstr(text_string(text), marker);
    return found ? found + strlen(marker) : NULL;
}

Diagnosis diagnose_labs(const Survey *survey) {
    const Strings *missing = &survey->missing_labs;
    Diagnosis labs =
        diagnosis_of(missing->count ? HEALTH_FAULT : HEALTH_GOOD,
                     missing->count ? "Build or install warplab again." : NULL,
                     "%zu of %zu are built", survey->lab_count - missing->count, survey->lab_count);
    for (size_t i = 0; i < missing->count; i++) {
        text_printf(&labs.found, "%s %s", i ? "," : "; missing:", missing->items[i]);
    }
    return labs;
}

Diagnosis diagnose_toolkit(const Survey *survey) {
    const Toolkit *toolkit = &survey->toolkit;
    if (!toolkit->nvcc) {
        return diagnosis_of(
            HEALTH_GAP,
            "It takes one to check exercises, to explain and to measure. ./warplab "
            "fetches NVIDIA's compiler when a command needs it, with pip and no root. "
            "For an installed warplab, run `share/warplab/cmake/toolkit.sh fetch` "
            "under its prefix.",
            "%s", toolkit->problem);
    }
    const char *release = after(&survey->nvcc_version.output, "release ");
    release = release ? release : "?";
    Diagnosis nvcc =
        diagnosis_of(HEALTH_GOOD, NULL, "CUDA %.*s, %s%s", (int)strcspn(release, ",\n"), release,
                     toolkit->nvcc, toolkit->is_fetched ? ", fetched by warplab" : "");
    const WlDeviceSizes *card = &survey->query.device.sizes;
    if (!survey->nvcc_trial.has_worked) {
        const char *error = after(&survey->nvcc_trial.output, "error");
        const char *said =
            error ? error + strspn(error, ": ") : text_string(&survey->nvcc_trial.output);
        text_printf(&nvcc.found, "; it cannot compile: %.*s", line_length(said), said);
        nvcc.health = HEALTH_GAP;
        nvcc.cure =
            "nvcc needs a g++ that it supports. Install one, and if it is not the default, "
            "name it: export NVCC_PREPEND_FLAGS='-ccbin g++-12'. If parts of the toolkit are "
            "missing or do not match, `cmake/toolkit.sh fetch` gets a whole one to name in "
            "CUDACXX.";
    } else if (survey->query.status == DEVICE_READY &&
               nearest_target(toolkit, card->major * 10 + card->minor) == 0) {
        text_add(&nvcc.found, "; it no longer compiles for this card");
        nvcc.health = HEALTH_GAP;
        nvcc.cure = "Install CUDA 12, and name its nvcc in CUDACXX.";
    }
    return nvcc;
}

static bool has_terminal(const Survey *survey, const char *name) {
    char *word = format_string(" %s ", name);
    const bool is_there = after(&survey->gnuplot.output, word) != NULL;
    free(word);
    return is_there;
}

Diagnosis diagnose_gnuplot(const Survey *survey) {
    static const char cure[] =
        "For plots, " GNUPLOT_CURE ". Tables, CSV and index.html work without.";
    const ProgramReply *answer = &survey->gnuplot;
    const char *said = text_string(&answer->output);
    const char *number = after(&answer->output, "version ");
    if (!answer->is_installed) {
        return diagnosis_of(HEALTH_GAP, cure, "none found");
    }
    if (!answer->has_worked || !number) {
        return diagnosis_of(HEALTH_GAP, cure, "it does not run: %.*s", line_length(said), said);
    }
    const double version = strtod(number, NULL);
    if (version < 5.4) {
        return diagnosis_of(HEALTH_GAP, cure, "%.1f, and the plots need 5.4", version);
    }
    if (!has_terminal(survey, "svg") || !has_terminal(survey, "pngcairo") ||
        !has_terminal(survey, "pdfcairo")) {
        return diagnosis_of(HEALTH_GAP, cure,
                            "%.1f, but it lacks one of the terminals svg, pngcairo and pdfcairo",
                            version);
    }
    const bool has_window =
        has_terminal(survey, "qt") || has_terminal(survey, "wxt") || has_terminal(survey, "x11");
    return diagnosis_of(HEALTH_GOOD, NULL, "%.1f, with SVG, PNG and PDF; %s", version,
                        has_window ? "it has windows for --show" : "--show would need gnuplot-qt");
}

static Diagnosis diagnose_helper(const ProgramReply *answer, const char *use, const char *cure) {
    const char *said = text_string(&answer->output);
    if (!answer->is_installed) {
        return diagnosis_of(HEALTH_GAP, cure, "none found");
    }
    return answer->has_worked
               ? diagnosis_of(HEALTH_GOOD, NULL, "%s", use)
               : diagnosis_of(HEALTH_GAP, cure, "it does not run: %.*s", line_length(said), said);
}

Diagnosis diagnose_cmark(const Survey *survey) {
    return diagnose_helper(&survey->cmark, "each lab's page will hold its handout",
                           "Install the package cmark-gfm. Without it, a lab's page links to its "
                           "handout's Markdown, and does not show the handout or its pictures.");
}

Diagnosis diagnose_unzip(const Survey *survey) {
    return diagnose_helper(&survey->unzip, "`warplab grade` can read zip files",
                           "Install the package unzip (Info-ZIP's). Only `warplab grade` needs it: "
                           "without it, a zipped download is refused, and the marks for a "
                           "student's own zip file stay pending.");
}

Diagnosis diagnose_zip(const Survey *survey) {
    return diagnose_helper(&survey->zip, "`warplab grade` can write return.zip",
                           "Install the package zip (Info-ZIP's). Without it, `warplab grade` "
                           "writes no return.zip, which takes feedback back to Canvas or Moodle.");
}

static bool is_administrator(const Survey *survey) {
    const char *digits = after(&survey->process_status, "CapEff:");
    const uint64_t capabilities = digits ? strtoull(digits, NULL, 16) : 0;
    return (capabilities >> CAP_SYS_ADMIN_BIT & 1) || (capabilities >> CAP_PERFMON_BIT & 1);
}

Diagnosis diagnose_counters(const Survey *survey) {
    const char *setting = after(&survey->driver_parameters, "RmProfilingAdminOnly: ");
    const bool is_restricted = setting && *setting != '0';
    const char *said = text_string(&survey->ncu.output);
    if (!survey->ncu.is_installed) {
        return diagnosis_of(
            HEALTH_GAP,
            "Only --counters needs it. Install Nsight Compute, which comes with the "
            "full CUDA Toolkit, and put ncu on the PATH.",
            "no ncu found%s", is_restricted ? "; the driver keeps them for administrators" : "");
    }
    if (survey->query.status != DEVICE_READY) {
        return diagnosis_of(HEALTH_UNKNOWN, NULL, "ncu is here, but there is no card to try it on");
    }
    if (strstr(said, "ERR_NVGPUCTRPERM") || (is_restricted && !is_administrator(survey))) {
        return diagnosis_of(
            HEALTH_GAP,
            is_wsl(survey)
                ? "In Windows, open them to all users in the NVIDIA Control Panel, under Developer."
                : "Run as root (a container needs --cap-add=SYS_ADMIN), or ask for the line "
                  "'options nvidia NVreg_RestrictProfilingToAdminUsers=0' in /etc/modprobe.d and "
                  "a reboot. Only --counters needs this.",
            "the driver keeps them for administrators");
    }
    if (!survey->ncu.has_worked) {
        const char *error = strstr(said, "==ERROR==") ? strstr(said, "==ERROR==") : said;
        return diagnosis_of(HEALTH_GAP, "Install a Nsight Compute that knows this card and driver.",
                            "ncu fails: %.*s", line_length(error), error);
    }
    if (!setting) {
        return diagnosis_of(HEALTH_UNKNOWN, "`warplab run 4 --counters` will tell.",
                            "ncu knows this card, but the driver does not say who may count");
    }
    return diagnosis_of(HEALTH_GOOD, NULL, "ncu knows this card, and %s",
                        is_restricted ? "you are an administrator" : "every user may count");
}
