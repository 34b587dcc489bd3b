// What this machine has. Nothing here judges; diagnosis.h does.
#ifndef WARPLAB_CLI_DOCTOR_SURVEY_H
#define WARPLAB_CLI_DOCTOR_SURVEY_H

#include "base/text.h"
#include "compiler/toolkit.h"
#include "gpu/device.h"
#include "gpu/probe.h"

// What a program printed when it was asked something.
typedef struct {
    bool is_installed;
    bool has_worked;
    Text output;
} ProgramReply;

typedef struct {
    DeviceQuery query;
    Probe probe;               // If the card is ready.
    const char *architectures; // Those that this build was compiled for.
    ProgramReply nvidia_smi;   // A line for each card: "NAME, DRIVER VERSION".
    Text kernel_release;       // Under WSL2 it names Microsoft.

    Toolkit toolkit;
    ProgramReply nvcc_version;
    ProgramReply nvcc_trial; // Compiling an empty file, which takes all of the compiler's parts.

    ProgramReply gnuplot; // Its version, and then its terminals.
    ProgramReply cmark;   // Its version.
    ProgramReply unzip;   // The usage of its listing mode, which BusyBox's lacks.
    ProgramReply zip;

    ProgramReply ncu;       // The metrics of the card, if one is ready.
    Text driver_parameters; // /proc/driver/nvidia/params
    Text process_status;    // /proc/self/status

    size_t lab_count;
    Strings missing_labs; // Those whose program is not there.
} Survey;

Survey survey_machine(int32_t device);
void survey_free(Survey *survey);

#endif
