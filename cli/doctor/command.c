// warplab doctor: what this machine has, and the cure for what it lacks.
#include <stdio.h>

#include "base/memory.h"
#include "base/terminal.h"
#include "cli/commands.h"
#include "cli/doctor/diagnosis.h"

static const char margin[] = "                    ";

static const struct {
    const char *name;
    Diagnosis (*diagnose)(const Survey *survey);
} topics[] = {
    {"GPU", diagnose_gpu},           {"driver", diagnose_driver},   {"build", diagnose_build},
    {"labs", diagnose_labs},         {"toolkit", diagnose_toolkit}, {"gnuplot", diagnose_gnuplot},
    {"cmark-gfm", diagnose_cmark},   {"unzip", diagnose_unzip},     {"zip", diagnose_zip},
    {"counters", diagnose_counters},
};

static const struct {
    const char *word;
    Style style;
} healths[] = {
    [HEALTH_GOOD] = {"ok", STYLE_GOOD},
    [HEALTH_UNKNOWN] = {"?", STYLE_DIM},
    [HEALTH_GAP] = {"gap", STYLE_BOLD},
    [HEALTH_FAULT] = {"FAULT", STYLE_BAD},
};

static Health report(const Survey *survey) {
    Health worst = HEALTH_GOOD;
    for (size_t i = 0; i < COUNT_OF(topics); i++) {
        Diagnosis diagnosis = topics[i].diagnose(survey);
        printf("  %-10s%s%-8s%s", topics[i].name, style(healths[diagnosis.health].style),
               healths[diagnosis.health].word, style(STYLE_PLAIN));
        print_wrapped("", margin, text_string(&diagnosis.found));
        if (diagnosis.cure) {
            print_wrapped("                 -> ", margin, diagnosis.cure);
        }
        worst = diagnosis.health > worst ? diagnosis.health : worst;
        text_free(&diagnosis.found);
    }
    return worst;
}

int command_doctor(Arguments *arguments) {
    int32_t device = 0;
    const Option table[] = {
        {.help =
             "usage: warplab doctor [--device N]\n\n"
             "Reports the GPU, its driver, this build, the toolkit, gnuplot, cmark-gfm, unzip,\n"
             "zip and access to the hardware's counters, with the cure for each gap. It changes\n"
             "nothing. The exit status is 1 after a FAULT: a lab is missing, or there is a\n"
             "card that the labs cannot use.\n"},
        device_option(&device),
        {0},
    };
    read_options(arguments, table);
    Survey survey = survey_machine(device);
    int status = STATUS_USAGE;
    if (survey.query.status == DEVICE_BAD_INDEX) {
        note("%s", survey.query.problem);
    } else {
        status = report(&survey) == HEALTH_FAULT ? STATUS_FAILED : STATUS_DONE;
        printf("\n%s\n", status == STATUS_FAILED ? "Mend each FAULT first."
                         : survey.query.status == DEVICE_READY
                             ? "`warplab run` will measure on this card."
                             : "`warplab run` will replay recordings.");
    }
    survey_free(&survey);
    return status;
}
