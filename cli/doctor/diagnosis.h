// What a machine lacks, and the cure for each gap.
#ifndef WARPLAB_CLI_DOCTOR_DIAGNOSIS_H
#define WARPLAB_CLI_DOCTOR_DIAGNOSIS_H

#include "cli/doctor/survey.h"

typedef enum {
    HEALTH_GOOD,
    HEALTH_UNKNOWN, // It cannot be told here.
    HEALTH_GAP,     // Something is missing, and the labs do without it.
    HEALTH_FAULT,   // The labs cannot run, or cannot use a card that is here.
} Health;

typedef struct {
    Health health;
    Text found;
    const char *cure; // NULL if there is nothing to do, or `found` says it.
} Diagnosis;

Diagnosis diagnosis_of(Health health, const char *cure, const char *format, ...) PRINTF_LIKE(3, 4);

bool is_wsl(const Survey *survey);

// In card.c.
Diagnosis diagnose_gpu(const Survey *survey);
Diagnosis diagnose_driver(const Survey *survey);
Diagnosis diagnose_build(const Survey *survey);

// In tools.c.
Diagnosis diagnose_labs(const Survey *survey);
Diagnosis diagnose_toolkit(const Survey *survey);
Diagnosis diagnose_gnuplot(const Survey *survey);
Diagnosis diagnose_cmark(const Survey *survey);
Diagnosis diagnose_unzip(const Survey *survey);
Diagnosis diagnose_zip(const Survey *survey);
Diagnosis diagnose_counters(const Survey *survey);

// The length of the line that `text` starts with, for "%.*s".
int line_length(const char *text);

#endif
